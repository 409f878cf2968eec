#include "tools/kit/host/season_file.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "libverify/json/json_writer.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/host/event_file.hpp"

namespace playproof {
namespace {

Manifest read_season_event(const Json& json, SeasonPlace place, const Catalogue& catalogue,
                           const LocalZone& in_local_zone) {
  const Fields fields = json.fields({"name", "rules", "attempts", "opens", "closes"});
  Manifest event{.scoring = Scoring::kBest};
  read_event_basics(fields, catalogue, event);
  check_manifest(event, catalogue.games());
  if (const auto attempts = fields.find("attempts"))
    event.attempts = attempts->integer(1, 1'000'000'000);
  place.opens = parse_moment(fields["opens"].text(), Edge::kStart, "\"opens\"", in_local_zone);
  place.closes = parse_moment(fields["closes"].text(), Edge::kEnd, "\"closes\"", in_local_zone);
  if (place.opens < 0 || place.closes > kLastTime)
    throw Mistake(msg("its dates must lie in the years 1970 to 9999"));
  if (place.closes < place.opens) {
    throw Mistake(
        msg("an event cannot close before it opens, but it opens {opens} and closes {closes}",
            in_quotes(fields["opens"].text()), in_quotes(fields["closes"].text())));
  }
  event.season = std::move(place);
  return event;
}

// `items` are the events as they were typed.
void check_follows(const Manifest& event, const std::vector<Manifest>& earlier,
                   const std::vector<Json>& items) {
  if (std::ranges::count(earlier, event.name, &Manifest::name) > 0)
    throw Mistake(msg("two events are called {name}; rename one", in_quotes(event.name)));
  if (earlier.empty() || event.season->opens > earlier.back().season->closes) return;
  throw Mistake(
      msg("it must open after {other} closes, but {opens} is not later than {closes}; a date alone "
          "means all of that day",
          in_quotes(earlier.back().name), in_quotes(items[earlier.size()].peek("opens")->text()),
          in_quotes(items[earlier.size() - 1].peek("closes")->text())));
}

Message as_signed(const Manifest& event,
                  const std::function<std::string(std::int64_t)>& time_text) {
  JsonObject object;
  object.text("name", event.name).text("rules", event.rules);
  if (event.attempts != 0) object.number("attempts", event.attempts);
  object.text("opens", time_text(event.season->opens));
  return verbatim(object.text("closes", time_text(event.season->closes)).close());
}

void keep_signed_spaces(std::string& name, const std::string& signed_name) {
  if (name == trim(replace_all(signed_name, "\u00A0", " "))) name = signed_name;
}

}  // namespace

Manifest outline_of(const Manifest& manifest) {
  const SeasonPlace& place = *manifest.season;
  return {.name = manifest.name,
          .rules = manifest.rules,
          .options = manifest.options,
          .scoring = manifest.scoring,
          .attempts = manifest.attempts,
          .season = SeasonPlace{.name = place.name,
                                .position = place.position,
                                .opens = place.opens,
                                .closes = place.closes}};
}

SeasonPlan parse_season_file(std::string_view text, const Catalogue& catalogue,
                             const ZoneNamed& zone_named) {
  const JsonDocument document(text);
  const Json json = document.root();
  if (json.peek("rules") && !json.peek("events"))
    json.refuse("{place} describes one event; a season lists its own under \"events\"");
  const Fields fields = json.fields({"name", "members", "time_zone", "events"});
  SeasonPlan plan{make_name(fields["name"].text(), msg("the season's name"))};
  if (const auto members = fields.find("members")) plan.members = members->text();
  const auto zone = fields.find("time_zone");
  if (zone && trim(zone->text()).empty())
    zone->refuse("{place} is empty; name a zone, such as Asia/Seoul");
  const LocalZone in_local_zone = zone_named(zone ? std::string(trim(zone->text())) : "");
  const std::vector<Json> events = fields["events"].items();
  if (events.empty() || events.size() > kMaxSeasonEvents)
    fields["events"].refuse("{place} must list 1 to {most} events", kMaxSeasonEvents);
  for (const Json& item : events) {
    const SeasonPlace place{.name = plan.name, .position = plan.events.size() + 1};
    try {
      Manifest event = read_season_event(item, place, catalogue, in_local_zone);
      check_follows(event, plan.events, events);
      plan.events.push_back(std::move(event));
    } catch (const Mistake& mistake) {
      throw Mistake(msg("in event {position}, {problem}", place.position, mistake.message));
    }
  }
  return plan;
}

void check_plan_keeps(SeasonPlan& plan, std::span<const Manifest> opened,
                      const std::function<std::string(std::int64_t)>& time_text) {
  if (opened.empty()) return;
  keep_signed_spaces(plan.name, opened.front().season->name);
  for (Manifest& event : plan.events) event.season->name = plan.name;
  if (opened.front().season->name != plan.name) {
    throw Mistake(
        msg("the season in that folder is called {name}; keep that name, or give a new "
            "season another folder with --out",
            in_quotes(opened.front().season->name)));
  }
  for (std::size_t index = 0; index < opened.size(); ++index) {
    if (index < plan.events.size()) {
      keep_signed_spaces(plan.events[index].name, opened[index].name);
      if (outline_of(plan.events[index]) == opened[index]) continue;
    }
    throw Mistake(
        msg("event {position} has opened, and cannot be changed or removed. Put it back, "
            "or check that the time zone is the same; it was signed as {event}",
            index + 1, as_signed(opened[index], time_text)));
  }
}

}  // namespace playproof
