// What checked items say together: their verdicts, the games in several places, and the ranking.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/kit/report/copies.hpp"
#include "tools/kit/report/event_logs.hpp"
#include "tools/kit/report/leaderboard.hpp"
#include "tools/kit/report/tally.hpp"

namespace playproof {

struct Checked {
  std::string source;
  Report report;
  std::optional<Copies::Sighting> sighting;
  Message note;  // Whole sentences that a reader should weigh beside the verdict.
  bool is_ranked = false;
  std::string code;  // As it was posted, if the item is one.
  std::string file;  // As a replay file, for a page that needs it.
  std::optional<Rarity> rarity;
  bool is_damaged_file = false;

  std::string duplicate_of() const { return sighting ? sighting->duplicate_of : ""; }
};

class Survey {
 public:
  // Without `ranks` it keeps no leaderboard, which saves memory. What it is handed must outlive it.
  Survey(const Catalogue& catalogue, bool ranks, const Policy& policy,
         const EventLogs* logs = nullptr);

  Checked add(const Item& item, Report report);

  const Tally& tally() const { return tally_; }
  const Copies& copies() const { return copies_; }
  std::vector<Leaderboard::Board> boards(const Naming& naming = as_given) const {
    return leaderboard_.boards(copies_, naming);
  }
  // "4 checked: 3 valid, 1 invalid."
  Message summary() const;

 private:
  EventLogs::Comparison compare_with_event(Report& report) const;
  Message namesake_on_roster(const Report& report) const;
  Message twin_of_phrase(const Report& report) const;

  const Catalogue* catalogue_;
  bool ranks_;
  const Policy* policy_;
  const EventLogs* logs_;
  std::multimap<std::string, const Roster::value_type*> members_by_looks_;
  Tally tally_;
  Copies copies_;
  Leaderboard leaderboard_;
};

}  // namespace playproof
