// The steps of the one verifier. Every spelling of a record goes through examine().
#pragma once

#include "libverify/record/judgement.hpp"
#include "playproof/verify.hpp"

namespace playproof {

// Whoever assumes that a seal holds must show it in another way before giving a verdict. Until
// then a sound record is only `unproven`, and its report has no words.
enum class Seals : std::uint8_t {
  kChecked,
  kAssumed,
  // Also the player's signature on a start line, since the one on its game covers the same header.
  kAssumedWithStarts,
};

// Judges a record on its own. `digest` receives what its seal signs, if it gets that far.
Report examine(Record record, const Registry& games, Digest* digest = nullptr,
               Seals seals = Seals::kChecked);

// As verify(), for one of many replays that nobody chose. It replays no costly bot.
Report verify_one_of_many(std::string_view text, const Registry& games, const Policy& policy);

// Names the assurance and the roster's player, and demotes a sound report that misses a
// requirement.
void apply_policy(Report& report, const Policy& policy);

// For a claim that anyone could have typed beside someone else's honest record.
void blame_nobody(Report& report, Reason reason, Message message);
void report_altered_claim(Report& report, const Message& signed_score);

// The report of `read`, or of the BadData that it throws.
template <typename Read>
Report catching_bad_data(const Read& read) {
  try {
    return read();
  } catch (const BadData& bad) {
    return report_of(bad.judgement());
  } catch (const Dealer::BadDeck& deck) {
    return report_of({deck.missing ? reason::kMalformed : reason::kBadDeck, message_of(deck)});
  }
}

}  // namespace playproof
