#include "tools/event/event_file.hpp"

#include <algorithm>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/input/file_kind.hpp"
#include "tools/input/roster.hpp"
#include "tools/play/game_plan.hpp"
#include "tools/system/failure.hpp"

namespace playproof {
namespace {

constexpr std::int64_t kOneDayMs = 86'400'000;

std::int64_t number_or(const Fields& fields, std::string_view key, std::int64_t least,
                       std::int64_t most, std::int64_t usual) {
  const auto value = fields.find(key);
  return value ? value->integer(least, most) : usual;
}

template <typename Read>
auto read_event_file(const std::string& path, const Read& read) {
  Input input = Input::open(path);
  const FileKind kind = kind_of(input);
  if (kind != FileKind::kEventFile && kind != FileKind::kText) {
    throw Failure(cat("an event file is needed, but ", what_it_is(path, kind)));
  }
  try {
    return read(Json::parse(read_all(input)));
  } catch (const std::invalid_argument& mistake) {
    throw Failure(cat(path, ": ", mistake.what()));
  }
}

const Rules& read_basics(const Fields& fields, Manifest& manifest) {
  manifest.name = make_name(fields["name"].text(), "the event's name");
  const Rules* rules = nullptr;
  try {
    rules = &rules_named(fields["rules"].text());
  } catch (const Failure& unknown) {
    throw std::invalid_argument(cat("in \"rules\", ", unknown.what()));
  }
  manifest.rules = rules->name;
  // The certified options make every game end, such as Blackjack's 20 rounds.
  if (const auto options = fields.find("options")) manifest.options = options->options();
  if (rules->certified)
    manifest.options.insert(rules->certified->options.begin(), rules->certified->options.end());
  return *rules;
}

}  // namespace

EventFile read_tournament_file(const std::string& path) {
  return read_event_file(path, [&](const Json& json) {
    if (!json.peek("entrants") && !json.peek("games") && !json.peek("table") && json.peek("name") &&
        json.peek("rules")) {
      json.refuse("has no \"entrants\" or \"games\"; add them, or run it with `playproof referee`");
    }
    const Fields fields = json.fields({"name", "rules", "options", "table", "games", "move_time_ms",
                                       "startup_ms", "wrapper", "entrants"});
    EventFile event{.folder = folder_of(path)};
    Manifest& manifest = event.manifest;
    const Rules& rules = read_basics(fields, manifest);
    const auto wrapper = fields.find("wrapper");
    event.has_wrapper = wrapper.has_value();
    for (const Json& item : fields["entrants"].items()) {
      const Fields entrant = item.fields({"name", "seat"});
      const Driver driver = Driver::parse(std::string(entrant["seat"].text()), rules);
      if (driver.kind == Driver::Kind::kPerson)
        entrant["seat"].refuse(
            "must be bot:NAME or exec:COMMAND; people play with `playproof referee`");
      const bool is_bot = driver.kind == Driver::Kind::kBot;
      manifest.entrants.push_back(
          {make_name(entrant["name"].text()), is_bot ? driver.detail : "", {}});
      event.commands.push_back(is_bot    ? ""
                               : wrapper ? cat(wrapper->text(), ' ', driver.detail)
                                         : driver.detail);
    }
    const auto fullest = static_cast<std::int64_t>(
        std::clamp(manifest.entrants.size(), rules.min_seats, rules.max_seats));
    manifest.table = number_or(fields, "table", static_cast<std::int64_t>(rules.min_seats),
                               static_cast<std::int64_t>(rules.max_seats), fullest);
    manifest.scoring = manifest.table == 1 ? Scoring::kMean : Scoring::kPlacement;
    manifest.games = fields["games"].integer(1, 1'000'000'000'000);
    event.limits.move = std::chrono::milliseconds(
        number_or(fields, "move_time_ms", 1, kOneDayMs, event.limits.move.count()));
    event.limits.startup = std::chrono::milliseconds(
        number_or(fields, "startup_ms", 0, kOneDayMs, event.limits.startup.count()));
    manifest.move_time_ms = event.limits.move.count();
    check_manifest(manifest, builtin_games());
    return event;
  });
}

Manifest read_referee_file(const std::string& path) {
  return read_event_file(path, [&](const Json& json) {
    if (json.peek("entrants")) json.refuse("has \"entrants\", so `playproof tournament` reads it");
    const Fields fields =
        json.fields({"name", "rules", "options", "roster", "attempts", "move_time_ms"});
    Manifest manifest{.scoring = Scoring::kBest};
    read_basics(fields, manifest);
    manifest.attempts = number_or(fields, "attempts", 1, 1'000'000'000, 0);
    manifest.move_time_ms = number_or(fields, "move_time_ms", 1, kOneDayMs, 300'000);
    if (const auto roster = fields.find("roster")) {
      const std::string roster_path = find_beside(path, std::string(roster->text()));
      for (const auto& [key, name] : read_roster(roster_path))
        manifest.entrants.push_back({name, {}, key});
      std::ranges::sort(manifest.entrants, {}, &Entrant::name);
    }
    check_manifest(manifest, builtin_games());
    return manifest;
  });
}

}  // namespace playproof
