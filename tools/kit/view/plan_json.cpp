#include "tools/kit/view/plan_json.hpp"

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "libverify/json/json.hpp"
#include "libverify/record/names.hpp"

namespace playproof {

GamePlan read_plan(std::string_view text, const Catalogue& catalogue) {
  const JsonDocument document(text);
  const Fields fields = document.root().fields(
      {"game", "certify", "shuffleOrder", "keepReplay", "phrase", "seats", "options"});
  GamePlan plan{.rules = &catalogue.rules_named(fields["game"].text()),
                .shuffle_order = fields["shuffleOrder"].boolean(),
                .certify = fields["certify"].boolean()};
  if (const auto keep = fields.find("keepReplay")) plan.keep_replay = keep->boolean();
  for (const Json& item : fields["seats"].items()) {
    const Fields seat = item.fields({"kind", "name"});
    Driver driver = Driver::parse(std::string(seat["kind"].text()), *plan.rules);
    if (driver.kind == Driver::Kind::kProgram)
      throw Mistake(msg("a set-up form has no seats for programs"));
    driver.name = seat["name"].text();
    plan.seats.push_back(std::move(driver));
  }
  if (plan.certify && plan.seats.size() != 1)
    throw Mistake(msg("a certified set-up lists only the player's seat"));
  for (const Json& option : fields["options"].items())
    plan.options.insert(parse_option(option.text()));
  if (const auto phrase = fields.find("phrase"); phrase && !phrase->text().empty())
    plan.phrase = make_name(phrase->text(), msg("the phrase"));
  return plan;
}

std::string write_plan(const GamePlan& plan) {
  using nlohmann::json;
  json object{{"game", plan.rules->name},
              {"certify", plan.certify},
              {"shuffleOrder", plan.shuffle_order},
              {"keepReplay", plan.keep_replay},
              {"seats", json::array()},
              {"options", json::array()}};
  for (const Driver& seat : plan.seats)
    object["seats"].push_back({{"kind", seat_word(seat)}, {"name", seat.name}});
  for (const auto& [name, value] : plan.options)
    object["options"].push_back(cat(name, '=', join(split(option_text(value), ' '), ",")));
  return object.dump() + '\n';
}

std::string seat_word(const Driver& driver) {
  return driver.kind == Driver::Kind::kBot ? "bot:" + driver.detail : "human";
}

}  // namespace playproof
