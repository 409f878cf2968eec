// What a referee could sign in sound lines and yet against its own manifest: a game outside the
// dates, two games at once for one player, or an ending that the event does not have.
#pragma once

#include "libverify/event/log_line.hpp"

namespace playproof {

class Conduct {
 public:
  explicit Conduct(const Manifest& manifest);

  // Takes each line that counts, in order. `member` is whom a member line concerns, before it.
  std::vector<Finding> see(const LogLine& line, const Entrant* member = nullptr);

  // These two are for a season: as amended so far, and the earliest that it could be amended to.
  std::int64_t closes() const { return closes_; }
  std::int64_t earliest_closes() const { return latest_finish_; }

 private:
  std::optional<Finding> see_game(const LogLine& line);
  std::optional<Finding> see_early_ending(const LogLine& line);
  std::optional<Finding> settle_excuse(const LogLine& line, const Entrant* member);

  // A game that was abandoned for a change, which the next line must make.
  struct Excuse {
    KeyBytes player;
    bool is_new_key;
    Finding otherwise;
  };

  bool in_season_;
  bool has_clock_;
  std::int64_t opens_ = 0;
  std::int64_t closes_ = INT64_MAX;
  std::int64_t latest_finish_ = 0;
  std::multiset<KeyBytes> playing_;
  std::optional<Excuse> excuse_;
  std::optional<Finding>
      closed_game_;  // It is wrong unless only its like and the closing line follow.
};

}  // namespace playproof
