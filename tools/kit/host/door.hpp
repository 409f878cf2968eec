// Who may play in an open season. Keys are free, so its limits are on addresses.
#pragma once

#include "tools/kit/host/book.hpp"
#include "tools/kit/host/limits.hpp"
#include "tools/kit/host/rations.hpp"
#include "tools/kit/host/refereed_game.hpp"

namespace playproof {

class Door {
 public:
  using Time = Ration::Time;

  // All that it is given must outlive it.
  Door(Book& book, Disk& disk, const RefereeLimits& limits, std::function<void(Message)> warn);

  std::string site() const { return book_->site(); }
  std::optional<Objection> objection_to_name(const std::string& name);
  // `new_name` is empty for a member.
  std::optional<Objection> objection_to_game(const std::string& address,
                                             const std::string& new_name, Time now);
  // The caller signs the member line.
  void let_in(const std::string& name, const KeyBytes& key, const std::string& address, Time now);
  bool takes_line(const std::string& address, Time now);
  // A message of a long run costs the server as much as many others.
  void count_work(const std::string& address, std::size_t bytes, Time now) {
    lines_.spend(address, bytes / 4096, now);
  }
  void count_logged(const std::string& address, std::size_t bytes, Time now) {
    bytes_.spend(address, bytes, now);
  }

 private:
  void warn_hourly(Message words, Time& last, Time now);

  Book* book_;
  Disk* disk_;
  std::function<void(Message)> warn_;
  Ration names_;
  Ration bytes_;
  Ration lines_;
  Time tidied_at_{};
  Time warned_of_address_ = -std::chrono::hours(1);
  Time warned_of_room_ = -std::chrono::hours(1);
};

}  // namespace playproof
