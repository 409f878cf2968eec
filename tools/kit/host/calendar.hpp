// A season's events as the store last heard of them, and where the season stands among them.
#pragma once

#include "tools/kit/host/book.hpp"

namespace playproof {

enum class Phase : std::uint8_t { kComing, kOpen, kHeld, kClosed };
std::string_view phase_name(Phase phase);

struct CalendarEntry {
  std::uint64_t position = 0;
  std::string name;
  std::int64_t opens = 0;
  std::int64_t closes = 0;
  Phase phase = Phase::kComing;
};

// The name that the season file gives, or nothing for the machine's zone.
constexpr const char* kTimeZoneFact = "time-zone";

// For the moderator's commands, which do not read the season file.
void store_calendar(Disk& disk, std::span<const Manifest> planned);
std::uint64_t events_in_calendar(Disk& disk);
// The event that is open, or else the next, or else the last, as far as the wall clock tells.
// Nothing until the server has stored its calendar.
std::optional<CalendarEntry> present_event(Disk& disk, const Ledger& ledger, std::int64_t now);

}  // namespace playproof
