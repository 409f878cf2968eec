#include "tools/kit/script/script.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/code/code.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/json/json_writer.hpp"
#include "libverify/record/shape.hpp"
#include "tools/kit/view/grid.hpp"

namespace playproof {
namespace {

// The pinned build of QuickJS, with tools/script/guest.js. Records name it, so it may never change.
constexpr std::string_view kScriptEngine = "quickjs-1";

// A seat's only zone holds its score.
class ScriptLook final : public Look {
 public:
  using Look::Look;

  std::vector<std::string> table_lines(const Table& table) const override {
    std::vector<std::string> lines = grid_lines(table.grid);
    for (std::string& fact : facts(table)) lines.push_back(std::move(fact));
    for (std::size_t seat = 0; seat < header().seats.size(); ++seat)
      lines.push_back(voice().say("Score of {name}: {score}", name(seat), score(table, seat)));
    return lines;
  }

  Picture picture(const Table& table, std::span<const Played> recent) const override {
    Picture shown = Look::picture(table, recent);
    for (Picture::Place& place : shown.places) place.rows.clear();
    return shown;
  }
};

// Unlabelled, so that `b2sum -l 256` gives the same.
std::string digest_of_source(const std::string& source) {
  start_sodium();
  Digest digest{};
  crypto_generichash(digest.data(), digest.size(), bytes_of(source).data(), source.size(), nullptr,
                     0);
  return to_hex(digest);
}

std::string normalised(std::string_view bytes) {
  if (bytes.size() > kMostRulesBytes) throw Mistake(msg("a file of rules may have at most 1 MiB"));
  std::string source = replace_all(without_bom(bytes), "\r\n", "\n");
  for (std::string_view rest = source; !rest.empty();) {
    const std::size_t left = rest.size();
    const char32_t letter = take_code_point(rest);
    if (letter != 0 && (letter != 0xFFFD || left - rest.size() == 3)) continue;
    const auto line =
        1 + std::count(source.begin(), source.end() - static_cast<std::ptrdiff_t>(left), '\n');
    throw Mistake(msg("line {line} is not UTF-8; save the file as UTF-8", line));
  }
  return source;
}

Rules rules_of(const std::shared_ptr<const script::Script>& script, std::string pin) {
  const script::Description& given = script->description();
  Rules rules{.name = given.name,
              .code_word = given.code_word,
              .min_seats = given.seats,
              .max_seats = given.seats,
              .moves = Names(given.moves),
              .bots = {random_bot()},
              .certified = CertifiedSetup{std::vector(given.seats - 1, random_bot().name)},
              .open_moves = given.open_moves || given.seats == 1,
              .high_score = !given.lines.contains("won"),
              .ticks_per_second = given.ticks_per_second,
              .packed = true,
              .pin = std::move(pin)};
  rules.start = [script](const Options& /*options*/, Dealer dealer) {
    return script::start_game(script, dealer.random());
  };
  return rules;
}

// Otherwise a code of a file's easy rules would read as one of Calc.
void refuse_built_in_names(const Rules& rules, const Registry& games) {
  for (const Rules& other : games.all()) {
    if (other.pin.empty() && (game_name_of(other) == game_name_of(rules) ||
                              fold_letters(other.code_word) == fold_letters(rules.code_word)))
      throw Mistake(
          msg("the built-in rules {name} have that name or code word; choose another", other.name));
  }
}

}  // namespace

script::Script::Script(std::shared_ptr<ScriptEngine> engine, std::string_view bytes)
    : engine_(std::move(engine)), source_(normalised(bytes)), loaded_(engine_->new_state()) {
  description_ = load();
}

script::Description script::Script::load() const {
  const std::string request =
      JsonObject().text("do", "load").text("source", source_).number("to", loaded_).close();
  const Answer answer(engine_->ask(request), description_, 0);
  if (answer.is_lost())
    throw failure(description_, "", 0, 0, msg("the engine that runs them stopped"));
  return answer.description();
}

const Rules& load_rules(Catalogue& catalogue, const std::shared_ptr<ScriptEngine>& engine,
                        std::string_view bytes) {
  const std::string pin = cat(kScriptEngine, ':', digest_of_source(normalised(bytes)));
  const auto& known = catalogue.games().all();
  if (const auto same = std::ranges::find(known, pin, &Rules::pin); same != known.end())
    return *same;
  const auto script = std::make_shared<const script::Script>(engine, bytes);
  Rules rules = rules_of(script, pin);
  refuse_built_in_names(rules, catalogue.games());
  GameEntry entry;
  if (!script->description().title.empty()) entry.title = script->description().title;
  entry.manual = script->description().manual;
  entry.keys = script->description().keys;
  entry.make_look = [](Sitting sitting) {
    return std::make_unique<ScriptLook>(std::move(sitting));
  };
  entry.source = script->source();
  return catalogue.add(std::move(rules), std::move(entry));
}

std::string rules_file_name(std::string_view id) {
  return cat(name_in_id(id), '.', digest_in_id(id).substr(0, kShownDigest), ".js");
}

}  // namespace playproof
