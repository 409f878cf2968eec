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

std::string key_ending(const std::array<std::uint8_t, 32>& key) {
  const std::string text = PublicKey{.bytes = key}.text();
  return text.substr(text.size() - 12);
}

}  // namespace playproof
