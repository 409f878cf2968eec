#include "tools/kit/host/calendar.hpp"

#include "common/text.hpp"

namespace playproof {

std::string_view phase_name(Phase phase) {
  constexpr std::array<std::string_view, 4> kNames{"coming", "open", "held", "closed"};
  return kNames.at(static_cast<std::size_t>(phase));
}

void store_calendar(Disk& disk, std::span<const Manifest> planned) {
  disk.put("calendar", json_list(planned, [](const Manifest& event) {
             JsonObject object;
             return object.text("name", event.name)
                 .number("opens", event.season->opens)
                 .number("closes", event.season->closes)
                 .close();
           }));
}

std::uint64_t events_in_calendar(Disk& disk) {
  const JsonDocument calendar(disk.fact("calendar").value_or("[]"));
  return calendar.root().items().size();
}

std::optional<CalendarEntry> present_event(Disk& disk, const Ledger& ledger, std::int64_t now) {
  if (ledger.is_open() || ledger.has_ended()) {
    const Manifest& event = ledger.outlines().back();
    const SeasonPlace& place = *event.season;
    const bool is_on = place.opens <= now && now <= place.closes;
    return CalendarEntry{place.position, event.name, place.opens, place.closes,
                         ledger.has_ended() ? Phase::kClosed
                         : is_on            ? Phase::kOpen
                                            : Phase::kHeld};
  }
  const JsonDocument calendar(disk.fact("calendar").value_or("[]"));
  const std::vector<Json> events = calendar.root().items();
  if (events.size() <= ledger.position()) return std::nullopt;
  const Fields next =
      events[static_cast<std::size_t>(ledger.position())].fields({"name", "opens", "closes"});
  const std::int64_t closes = next["closes"].integer(0, kLastTime);
  return CalendarEntry{ledger.position() + 1, std::string(next["name"].text()),
                       next["opens"].integer(0, kLastTime), closes,
                       now > closes ? Phase::kHeld : Phase::kComing};
}

}  // namespace playproof
