#include "tools/kit/host/event_file.hpp"

#include <algorithm>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "engine/core/bots.hpp"
#include "libverify/record/names.hpp"
#include "libverify/record/shape.hpp"
#include "tools/kit/view/game_plan.hpp"

namespace playproof {
namespace {

constexpr std::int64_t kOneDayMs = 86'400'000;

std::int64_t number_or(const Fields& fields, std::string_view key, std::int64_t least,
                       std::int64_t most, std::int64_t usual) {
  const auto value = fields.find(key);
  return value ? value->integer(least, most) : usual;
}

// In version 1 a player signs the rivals' moves too, so those cannot be withheld.
std::uint64_t record_version_of(const Rules& rules) {
  return rules.open_moves && !rules.packed ? 1 : 2;
}

// The certified rival, since the others should not gain from an easy seat.
std::string stand_in_of(const Rules& rules) {
  if (rules.certified && !rules.certified->bots.empty()) return rules.certified->bots.front();
  const std::vector<Bot> bots = quick_bots(rules);
  return bots.empty() ? "" : bots.back().name;
}

}  // namespace

const Rules& read_event_basics(const Fields& fields, const Catalogue& catalogue,
                               Manifest& manifest) {
  manifest.name = make_name(fields["name"].text(), msg("the event's name"));
  const Rules* rules = nullptr;
  try {
    rules = &catalogue.rules_named(fields["rules"].text());
  } catch (const Mistake& unknown) {
    throw Mistake(msg("in \"rules\", {problem}", unknown.message));
  }
  manifest.rules = rules->id();
  manifest.record_version = record_version_of(*rules);
  // The certified options make every game end, such as by a limit on its rounds.
  if (const auto options = fields.find("options")) manifest.options = options->options();
  if (rules->certified)
    manifest.options.insert(rules->certified->options.begin(), rules->certified->options.end());
  return *rules;
}

Manifest certified_event(const Rules& rules) {
  return {.rules = rules.id(),
          .options = rules.certified->options,
          .scoring = Scoring::kBest,
          .record_version = record_version_of(rules)};
}

void read_scoring(const Fields& fields, Manifest& manifest) {
  manifest.attempts = number_or(fields, "attempts", 1, 1'000'000'000, 0);
  const auto named = fields.find("scoring");
  if (!named) return;
  if (named->text() != "wins" && named->text() != "best")
    named->refuse("{place} must be wins or best");
  manifest.scoring = named->text() == "wins" ? Scoring::kWins : Scoring::kBestWin;
}

Manifest with_usual_scoring(Manifest manifest, const Registry& games) {
  const Rules& rules = find_rules(games, manifest.rules);
  if (manifest.scoring != Scoring::kBest || rules.high_score) return manifest;
  const bool by_wins = manifest.attempts > 0 && rules.ranks_by_wins;
  manifest.scoring = by_wins ? Scoring::kWins : Scoring::kBestWin;
  return manifest;
}

void require_same_event(const Manifest& wanted, const Manifest& present, const PublicKey& key) {
  if (!present.key.same_key(key))
    throw Mistake(msg("it was begun with the key {key}; give that one", present.key.text()));
  Manifest same = wanted.in_version(present.version);
  same.key = present.key;
  same.salt = present.salt;
  same.commitment = present.commitment;
  same.time = present.time;
  // The rules may have opened their moves since.
  same.record_version = present.record_version;
  if (wanted.scoring == Scoring::kBest && present.refereed()) same.scoring = present.scoring;
  for (std::size_t at = 0; at < std::min(same.entrants.size(), present.entrants.size()); ++at) {
    const Entrant& before = present.entrants[at];
    if (same.entrants[at].name != before.name || same.entrants[at].files == before.files) continue;
    throw Mistake(
        msg("the files of {name} have changed since it began; put them back, or start a new log",
            in_quotes(before.name)));
  }
  if (same.digest() != present.digest()) {
    throw Mistake(
        msg("the event file or its roster has changed since it began; put it back, or start a new "
            "log"));
  }
}

TournamentFile parse_tournament_file(std::string_view text, const Catalogue& catalogue) {
  const JsonDocument document(text);
  const Json json = document.root();
  if (!json.peek("entrants") && !json.peek("games") && !json.peek("table") && json.peek("name") &&
      json.peek("rules")) {
    json.refuse(
        "{place} has no \"entrants\" or \"games\"; add them, or run it with `{program} referee`");
  }
  const Fields fields = json.fields({"name", "rules", "options", "table", "games", "move_time_ms",
                                     "startup_ms", "memory_mib", "wrapper", "entrants"});
  TournamentFile event;
  Manifest& manifest = event.manifest;
  const Rules& rules = read_event_basics(fields, catalogue, manifest);
  if (const auto wrapper = fields.find("wrapper")) event.wrapper = wrapper->text();
  event.memory_mib =
      static_cast<std::size_t>(number_or(fields, "memory_mib", 16, 1 << 20, kUsualMemoryMib));
  for (const Json& item : fields["entrants"].items()) {
    const Fields entrant = item.fields({"name", "seat", "files"});
    const Driver driver = Driver::parse(std::string(entrant["seat"].text()), rules);
    if (driver.kind == Driver::Kind::kPerson)
      entrant["seat"].refuse(
          "{place} must be bot:NAME or exec:COMMAND; people play with `{program} referee`");
    const bool is_bot = driver.kind == Driver::Kind::kBot;
    manifest.entrants.push_back(
        {make_name(entrant["name"].text()), is_bot ? driver.detail : "", {}});
    ProgramSeat& program = event.programs.emplace_back(ProgramSeat{is_bot ? "" : driver.detail});
    const auto files = entrant.find("files");
    if (!files) continue;
    if (is_bot) files->refuse("{place} is for programs; a built-in bot reads no files");
    for (const Json& file : files->is_text() ? std::vector{*files} : files->items())
      program.files.emplace_back(file.text());
  }
  const auto fullest = static_cast<std::int64_t>(
      std::clamp(manifest.entrants.size(), rules.min_seats, rules.max_seats));
  manifest.table = static_cast<std::size_t>(
      number_or(fields, "table", static_cast<std::int64_t>(rules.min_seats),
                static_cast<std::int64_t>(rules.max_seats), fullest));
  manifest.scoring = manifest.table == 1 ? Scoring::kMean : Scoring::kPlacement;
  manifest.record_version = 2;
  if (manifest.table > 1) manifest.stand_in = stand_in_of(rules);
  manifest.games = fields["games"].integer(1, 1'000'000'000'000);
  event.limits.move = std::chrono::milliseconds(
      number_or(fields, "move_time_ms", 1, kOneDayMs, event.limits.move.count()));
  event.limits.startup = std::chrono::milliseconds(
      number_or(fields, "startup_ms", 0, kOneDayMs, event.limits.startup.count()));
  manifest.move_time_ms = event.limits.move.count();
  check_manifest(manifest, catalogue.games());
  return event;
}

Manifest parse_referee_file(std::string_view text, const Catalogue& catalogue,
                            const ReadRoster& read_roster) {
  const JsonDocument document(text);
  const Json json = document.root();
  if (json.peek("events"))
    json.refuse("{place} has \"events\", so `{program} season run` reads it");
  if (json.peek("entrants"))
    json.refuse("{place} has \"entrants\", so `{program} tournament` reads it");
  const Fields fields =
      json.fields({"name", "rules", "options", "roster", "attempts", "scoring", "move_time_ms"});
  Manifest manifest{.scoring = Scoring::kBest};
  const Rules& rules = read_event_basics(fields, catalogue, manifest);
  read_scoring(fields, manifest);
  manifest.move_time_ms = number_or(fields, "move_time_ms", 1, kOneDayMs, 300'000);
  if (const auto roster = fields.find("roster")) {
    for (const auto& [key, name] : read_roster(std::string(roster->text())))
      manifest.entrants.push_back({name, {}, key});
    std::ranges::sort(manifest.entrants, {}, &Entrant::name);
  }
  check_manifest(manifest, catalogue.games());
  check_setup(rules, manifest.options, rules.certified->bots.size() + 1);
  return manifest;
}

}  // namespace playproof
