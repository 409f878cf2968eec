// Where a season stands, for its moderator.
#pragma once

#include "tools/kit/host/calendar.hpp"
#include "tools/kit/report/text.hpp"

namespace playproof {

struct SeasonStatus {
  struct Member {
    std::string name;
    bool has_joined = false;
    std::uint64_t attempts = 0;  // Used in `event`.
    Membership membership = Membership::kActive;
  };

  SeasonStatus(CalendarEntry present, const Ledger& ledger, const Book& book);

  std::string json() const;
  std::string text(const TextStyle& style) const;

  CalendarEntry event;
  bool is_board;
  std::vector<Member> members;
};

// A closed event's result in plain lines, with the names and the disqualifications of today.
std::string result_to_post(const Manifest& event, const Rules& rules, std::vector<Standing> rows,
                           const Members& members, const Voice& voice);

}  // namespace playproof
