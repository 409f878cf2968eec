#include "tools/kit/host/season_file.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/json/json_writer.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/host/event_file.hpp"

namespace playproof {
namespace {

Manifest read_season_event(const Json& json, SeasonPlace place, const Catalogue& catalogue,
                           const LocalZone& in_local_zone) {
  const Fields fields = json.fields({"name", "rules", "attempts", "scoring", "opens", "closes"});
  Manifest event{.scoring = Scoring::kBest};
  read_event_basics(fields, catalogue, event);
  read_scoring(fields, event);
  place.opens = parse_moment(fields["opens"].text(), Edge::kStart, "\"opens\"", in_local_zone);
  place.closes = parse_moment(fields["closes"].text(), Edge::kEnd, "\"closes\"", in_local_zone);
  if (place.opens < 0 || place.closes > kLastTime)
    throw Mistake(msg("its dates must lie in the years 1970 to 9999"));
  if (place.closes < place.opens) {
    throw Mistake(
        msg("an event cannot close before it opens, but it opens {opens} and closes {closes}",
            in_quotes(fields["opens"].text()), in_quotes(fields["closes"].text())));
  }
  event.season = SeasonPlace{.name = place.name, .is_open = place.is_open};
  check_manifest(event, catalogue.games());
  event.season = std::move(place);
  return event;
}

// `items` are the events as they were typed.
void check_follows(const Manifest& event, const std::vector<Manifest>& earlier,
                   const std::vector<Json>& items) {
  if (std::ranges::count(earlier, event.name, &Manifest::name) > 0)
    throw Mistake(msg("two events are called {name}; rename one", in_quotes(event.name)));
  if (earlier.empty() || event.season->opens >= earlier.back().season->closes) return;
  throw Mistake(msg(
      "it cannot open before {other} closes, but {opens} is earlier than {closes}; a date alone "
      "means all of that day",
      in_quotes(earlier.back().name), in_quotes(items[earlier.size()].peek("opens")->text()),
      in_quotes(items[earlier.size() - 1].peek("closes")->text())));
}

Message as_signed(const Manifest& event,
                  const std::function<std::string(std::int64_t)>& time_text) {
  JsonObject object;
  object.text("name", event.name).text("rules", name_in_id(event.rules));
  if (event.attempts != 0) object.number("attempts", event.attempts);
  if (event.scoring != Scoring::kBest)
    object.text("scoring", event.scoring == Scoring::kWins ? "wins" : "best");
  object.text("opens", time_text(event.season->opens));
  return verbatim(object.text("closes", time_text(event.season->closes)).close());
}

void keep_signed_spaces(std::string& name, const std::string& signed_name) {
  if (name == trim(replace_all(signed_name, "\u00A0", " "))) name = signed_name;
}

}  // namespace

SeasonPlan parse_season_file(std::string_view text, const Catalogue& catalogue,
                             const ZoneNamed& zone_named) {
  const JsonDocument document(text);
  const Json json = document.root();
  if (json.peek("rules") && !json.peek("events"))
    json.refuse("{place} describes one event; a season lists its own under \"events\"");
  const Fields fields = json.fields({"name", "members", "time_zone", "open", "events"});
  SeasonPlan plan{make_name(fields["name"].text(), msg("the season's name"))};
  if (const auto members = fields.find("members")) plan.members = members->text();
  plan.is_open = fields.find("open") && fields["open"].boolean();
  const auto zone = fields.find("time_zone");
  if (zone && trim(zone->text()).empty())
    zone->refuse("{place} is empty; name a zone, such as Asia/Seoul");
  if (zone) plan.time_zone = trim(zone->text());
  const LocalZone in_local_zone = zone_named(plan.time_zone);
  const std::vector<Json> events = fields["events"].items();
  if (events.empty() || events.size() > kMaxSeasonEvents)
    fields["events"].refuse("{place} must list 1 to {most} events", kMaxSeasonEvents);
  for (const Json& item : events) {
    const SeasonPlace place{
        .name = plan.name, .position = plan.events.size() + 1, .is_open = plan.is_open};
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

void check_plan_keeps(SeasonPlan& plan, std::span<const Manifest> opened, bool last_is_open,
                      const std::function<std::string(std::int64_t)>& time_text) {
  if (opened.empty()) return;
  if (opened.front().season->is_board)
    throw Mistake(msg("that folder holds a board; go on with it by `{program} board`"));
  if (opened.front().is_open() != plan.is_open)
    throw Mistake(
        msg("\"open\" cannot change once an event has opened; put it back, or give a new season "
            "another folder with --out"));
  keep_signed_spaces(plan.name, opened.front().season->name);
  for (Manifest& event : plan.events) event.season->name = plan.name;
  if (opened.front().season->name != plan.name) {
    throw Mistake(
        msg("the season in that folder is called {name}; keep that name, or give a new "
            "season another folder with --out",
            in_quotes(opened.front().season->name)));
  }
  for (std::size_t index = 0; index < opened.size(); ++index) {
    const Manifest& signed_as = opened[index];
    const bool is_fixed = signed_as.version < 3 && last_is_open && index + 1 == opened.size();
    if (index < plan.events.size()) {
      Manifest& planned = plan.events[index];
      keep_signed_spaces(planned.name, signed_as.name);
      // An event goes on under the file as it was when it opened.
      if (name_in_id(planned.rules) == name_in_id(signed_as.rules)) planned.rules = signed_as.rules;
      if (planned.rules == signed_as.rules && planned.attempts == signed_as.attempts &&
          planned.season->opens == signed_as.season->opens &&
          (planned.scoring == Scoring::kBest || planned.scoring == signed_as.scoring) &&
          (!is_fixed ||
           (planned.name == signed_as.name && planned.season->closes == signed_as.season->closes)))
        continue;
    }
    throw Mistake(is_fixed
                      ? msg("event {position} opened under release 1.1.0, and cannot be changed or "
                            "removed. Put it back, "
                            "or check that the time zone is the same; it was signed as {event}",
                            index + 1, as_signed(signed_as, time_text))
                      : msg("event {position} has opened, so only its \"name\" and \"closes\" can "
                            "change. Put the rest back, "
                            "or check that the time zone is the same; it was signed as {event}",
                            index + 1, as_signed(signed_as, time_text)));
  }
}

}  // namespace playproof
