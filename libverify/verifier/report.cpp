#include <algorithm>

#include "engine/core/words.hpp"
#include "libverify/record/judgement.hpp"
#include "libverify/record/pace.hpp"
#include "libverify/record/shape.hpp"
#include "playproof/verify.hpp"

namespace playproof {
namespace {

Message what_a_certified_game_proves(const Report& report) {
  if (report.record->header.seats.size() > 1) {
    return report.won() ? msg("Proves a legal win against honest bots")
                        : msg("Proves a legal game against honest bots");
  }
  return report.won() ? msg("Proves a legal win on the locked set-up")
                      : msg("Proves a legal game on the locked set-up");
}

Message what_a_sound_record_proves(const Report& report) {
  const Header& header = report.record->header;
  if (!header.certified) {
    if (report.assurance == Assurance::kSelfSigned) {
      return msg(
          "The signer may have chosen the cards and played every seat. This proves only that the "
          "moves are legal and give these scores.");
    }
    return msg(
        "The signer may have chosen the cards and played every seat. This proves only that the "
        "moves are legal and give these scores, and that the key you named vouches for the game.");
  }
  if (!report.has_result()) {
    return msg(
        "Proves that this game was begun and not finished, which is a loss. The score is only "
        "where it stood, and is no result.");
  }
  const Message proved = what_a_certified_game_proves(report);
  if (report.assurance == Assurance::kRefereed && header.timed) {
    return msg(
        "{proved}. If the referee you named is honest, it dealt and logged the run, and the inputs "
        "kept within {seconds} seconds of its clock. "
        "Does not rule out a program, a look at the random numbers to come, a rewind within those "
        "seconds or many attempts, nor prove that the poster holds the key.",
        proved, kSlackMs / 1000);
  }
  if (report.assurance == Assurance::kRefereed) {
    return msg(
        "{proved}, played blind if the referee you named is honest. Does not show how many "
        "attempts it took, which the event's log does; nor does it prove that no program chose the "
        "moves, or that the poster holds the key.",
        proved);
  }
  if (std::holds_alternative<SharedDeal>(header.deal)) {
    return msg(
        "{proved}, on the shared deal. Does not rule out looking at the deck, retrying or copying "
        "another's moves, or trying many phrases unless you required this one; nor does it "
        "prove that the poster holds the key.",
        proved);
  }
  if (!digest_in_id(header.rules).empty()) {
    return msg(
        "{proved}, under the rules with this digest, signed with this key. Does not rule out "
        "looking at the random numbers to come or trying many games, nor prove that the poster "
        "holds the key.",
        proved);
  }
  return msg(
      "{proved}, signed with this key. Does not rule out looking at the deck or trying many deals, "
      "nor prove that the poster holds the key.",
      proved);
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  constexpr std::array<std::string_view, 6> kNames{"valid",    "invalid", "untrusted",
                                                   "unproven", "damaged", "unsupported"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view to_string(Assurance assurance) {
  constexpr std::array<std::string_view, 3> kNames{"self-signed", "organiser-attested", "refereed"};
  return kNames.at(static_cast<std::size_t>(assurance));
}

bool Report::won() const {
  return seat && std::ranges::find(winners, *seat) != winners.end();
}

bool Report::has_result() const {
  return finished || (!scores.empty() && record && record->ending &&
                      record->ending->kind == Ending::Kind::kCut);
}

Message meaning_of(const Report& report) {
  if (report.reason == reason::kRulesFailed)
    return msg("Proves nothing either way. The fault is in the rules, and not with the player.");
  if (lacks_rules(report.reason)) return lacking_rules_words();
  if (report.reason == reason::kNotInLog) {
    return msg(
        "Proves a legal game that the referee's key signed. Does not prove that it counts, or that "
        "it was played blind: a deal that is used twice is no secret.");
  }
  switch (report.verdict) {
    case Verdict::kValid:
    case Verdict::kUntrusted:
      return list_of(
          {what_a_sound_record_proves(report),
           report.real_time && report.assurance != Assurance::kRefereed
               ? msg("Nothing shows that it was played at full speed, or without pauses.")
               : Message()},
          " ");
    case Verdict::kInvalid:
      return report.at_fault
                 ? msg("Proves that the key at fault signed a false record. Does not "
                       "prove who holds that key, or who posted this.")
                 : msg("Proves that this is false as it stands. Does not show who made it "
                       "so, and is no evidence against any player.");
    case Verdict::kUnproven:
      return report.attributed
                 ? msg("Proves that the game was begun. Does not prove any score.")
                 : msg("Anyone could have made this. It proves neither a score nor cheating.");
    case Verdict::kDamaged:
      return msg("Proves nothing either way. Damage is no sign of cheating.");
    default:
      return msg("Proves nothing either way. This release cannot check it.");
  }
}

std::string what_it_proves(const Report& report) {
  return meaning_of(report).english();
}

}  // namespace playproof
