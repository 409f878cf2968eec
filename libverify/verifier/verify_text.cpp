// Apart from the rest of the verifier, which needs no JSON library.
#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/shape.hpp"
#include "libverify/verifier/examine.hpp"

namespace playproof {

namespace {

Report verify_text(std::string_view text, const Registry& games, const Policy& policy,
                   bool replays_costly_bots) {
  const std::string_view content = trim(without_bom(text));
  if (upper_ascii(content.substr(0, 2)) == "PP") return verify_code(content, games, policy);
  return catching_bad_data([&] {
    const JsonDocument document(text);
    Record record = read_record(document.root(), games);
    const std::string_view bot = costly_bot_in(record, find_rules(games, record.header.rules));
    if (!bot.empty() && !replays_costly_bots) {
      throw BadData(reason::kPastLimit,
                    msg("the bot {bot} takes seconds to check, so this game is checked only if you "
                        "name it, in a file of its own",
                        bot));
    }
    return verify(std::move(record), games, policy);
  });
}

}  // namespace

Report verify(std::string_view text, const Registry& games, const Policy& policy) {
  return verify_text(text, games, policy, true);
}

Report verify_one_of_many(std::string_view text, const Registry& games, const Policy& policy) {
  return verify_text(text, games, policy, false);
}

}  // namespace playproof
