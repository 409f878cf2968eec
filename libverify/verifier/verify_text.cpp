// Apart from the rest of the verifier, which needs no JSON library.
#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/verifier/examine.hpp"

namespace playproof {

Report verify(std::string_view text, const Registry& games, const Policy& policy) {
  const std::string_view content = trim(without_bom(text));
  if (upper_ascii(content.substr(0, 2)) == "PP") return verify_code(content, games, policy);
  return catching_bad_data([&] {
    const JsonDocument document(text);
    return verify(read_record(document.root(), games), games, policy);
  });
}

}  // namespace playproof
