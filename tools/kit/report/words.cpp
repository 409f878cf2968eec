#include "tools/kit/report/words.hpp"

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

Message blamed_key(const PublicKey& key) {
  return msg("the key that ends in {ending} (anyone can copy a key's start): {key}",
             key_ending(key.bytes), key.text());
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

std::string key_ending(const std::array<std::uint8_t, 32>& key) {
  const std::string text = PublicKey{.bytes = key}.text();
  return text.substr(text.size() - 12);
}

}  // namespace playproof
