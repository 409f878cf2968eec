#include "tools/kit/report/words.hpp"

#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/view/look.hpp"
#include "tools/kit/view/outcome.hpp"

namespace playproof {

Message assurance_words(Assurance assurance) {
  switch (assurance) {
    case Assurance::kSelfSigned:
      return msg("self-signed");
    case Assurance::kOrganiserAttested:
      return msg("organiser-attested");
    default:
      return msg("refereed");
  }
}

Message assurance_words(const Report& report) {
  const Header& header = report.record->header;
  if (report.assurance != Assurance::kSelfSigned || !header.referee_key)
    return assurance_words(report.assurance);
  return header.player_key ? msg("signed by a referee that you did not name with --referee")
                           : msg("signed by an organiser that you did not name with --referee");
}

std::vector<std::pair<Message, Message>> signer_fields(const Report& report) {
  const Header& header = report.record->header;
  if (!report.seat) {
    const std::string key = sealing_key(header)->text();
    return {{msg("Signer"), report.player ? msg("{key} ({name} by the roster)", key, *report.player)
                                          : verbatim(key)}};
  }
  const std::string& claimed = header.seats[*report.seat].name;
  return {{msg("Who"),
           !report.player ? msg("unconfirmed; the signer gives the name \"{name}\"", claimed)
           : claimed == *report.player
               ? msg("{name} (by the roster)", claimed)
               : msg("{name} (by the roster), signing as \"{claimed}\"", *report.player, claimed)},
          {msg("Key"), verbatim(header.player_key->text())}};
}

Message score_words(const Report& report) {
  if (report.seat) {
    const Score score = report.scores[*report.seat];
    if (!report.finished) return msg("{score} when the game stopped", score);
    if (has_only_score(report)) return verbatim(format_score(score));
    return report.won() ? msg("{score}, a win", score) : msg("{score}, not a win", score);
  }
  std::vector<Message> parts;
  for (std::size_t seat = 0; seat < report.scores.size(); ++seat) {
    const bool won = std::ranges::find(report.winners, seat) != report.winners.end();
    const std::string& name = report.record->header.seats[seat].name;
    parts.push_back(won ? msg("\"{name}\" {score} (won)", name, report.scores[seat])
                        : msg("\"{name}\" {score}", name, report.scores[seat]));
  }
  return report.finished ? list_of(parts) : msg("{scores}, when the game stopped", list_of(parts));
}

static Message deal_words(const Header& header) {
  if (const auto* shared = std::get_if<SharedDeal>(&header.deal))
    return msg("shared deal \"{phrase}\"", shared->phrase);
  if (const auto event = event_of(header))
    return list_of({header.timed ? msg("timed") : Message(), msg("event {id}", to_hex(*event))});
  return std::holds_alternative<KeyedDeal>(header.deal) ? msg("keyed deal") : msg("listed cards");
}

Message game_words(const Report& report) {
  const Header& header = report.record->header;
  return list_of({rules_words(header.rules, header.options),
                  header.certified ? msg("certified") : msg("not certified"), deal_words(header),
                  report.attributed ? assurance_words(report) : Message()});
}

Message blamed_key(const PublicKey& key) {
  return msg("the key that ends in {ending} (anyone can copy a key's start): {key}",
             key_ending(key.bytes), key.text());
}

Message replaced_note() {
  return msg(
      "Where a key was replaced, only the referee's word shows that the new key is the same "
      "member's.");
}

bool only_stops_at_move(const Report& report) {
  return report.move && report.record && report.record->seal && !report.at_fault;
}

Message move_words(const Report& report) {
  if (!only_stops_at_move(report)) return msg("At fault: move {number}.", *report.move);
  return *report.move == 1
             ? msg("The game cannot be followed past the deal.")
             : msg("The game cannot be followed past move {number}.", *report.move - 1);
}

}  // namespace playproof
