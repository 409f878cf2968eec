#include "tools/posix/process/program_pool.hpp"

#include <algorithm>

namespace playproof {

void ProgramPool::seat(const std::vector<std::size_t>& entrants, std::size_t worker,
                       const Game& game, const Tell& tell) {
  for (;;) {
    std::unique_lock door(door_);
    const Thrift tried = thrift_;
    if (tried == Thrift::kOneGameAtATime) return game(seats_of(entrants, kept_[0]));
    try {
      const std::shared_lock beside_others(games_);
      door.unlock();
      return game(seats_of(entrants, kept_[worker]));
    } catch (const Shortage& shortage) {
      door.lock();
      const std::scoped_lock alone(games_);
      if (thrift_ == tried) make_room(shortage, tell);
    }
  }
}

std::vector<Chooser*> ProgramPool::seats_of(const std::vector<std::size_t>& entrants,
                                            Programs& programs) {
  if (thrift_ != Thrift::kNone) {
    const auto is_idle = [&](const auto& kept) {
      return std::ranges::count(entrants, kept.first) == 0;
    };
    for (auto& kept : programs) {
      if (is_idle(kept)) kept.second.dismiss();
    }
    std::erase_if(programs, is_idle);
  }
  std::vector<Chooser*> seats;
  for (const std::size_t entrant : entrants) {
    const Launch& launch = launches_[entrant];
    seats.push_back(launch.command.empty()
                        ? nullptr
                        : &programs.try_emplace(entrant, launch, limits_).first->second);
  }
  return seats;
}

void ProgramPool::make_room(const Shortage& shortage, const Tell& tell) {
  retire_all();
  const bool is_first = thrift_ == Thrift::kNone;
  thrift_ = is_first && kept_.size() > 1 ? Thrift::kNoIdlePrograms : Thrift::kOneGameAtATime;
  tell(is_first ? msg("{problem}. Programs now run only during their games, which is slower.",
                      shortage.message)
                : msg("{problem}. Games are now played one at a time.", shortage.message));
}

void ProgramPool::retire_all() {
  // All are told first, so that their times to exit run together.
  for (Programs& programs : kept_) {
    for (auto& [entrant, program] : programs) program.dismiss();
  }
  for (Programs& programs : kept_) programs.clear();
}

}  // namespace playproof
