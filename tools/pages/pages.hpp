// Self-contained HTML reports. The data goes in as JSON, and the page's script draws it.
#pragma once

#include <string>
#include <vector>

#include "libverify/event/auditor.hpp"
#include "tools/games/timeline.hpp"
#include "tools/output/leaderboard.hpp"

namespace playproof {

using Cells = std::vector<std::vector<std::string>>;

// `arguments` are those that check the same thing again. `timeline` may be null.
std::string replay_page(const Report& report, Timeline* timeline,
                        const std::vector<std::string>& arguments);
std::string audit_page(const std::vector<std::pair<std::string, Audit>>& logs,
                       const std::vector<std::string>& arguments);

// The items of `verify` that a page lists one by one, up to a limit that keeps it small.
struct ListedItems {
  Cells rows{{"verdict", "name", "score", "end of key", "source", "why"}};
  std::size_t total = 0;

  void add(const std::string& source, const Report& report, const std::string& duplicate_of);
};
// Without `boards`, it lists every item and does not rank.
std::string verify_page(const std::vector<Leaderboard::Board>* boards, const ListedItems& items,
                        const std::string& summary, const std::vector<std::string>& arguments);

// Adds a flag and its value, if it was given.
void add_flag(std::vector<std::string>& arguments, const char* flag,
              const std::optional<std::string>& value);

}  // namespace playproof
