#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <shared_mutex>

#include "tools/posix/process/program.hpp"
#include "tools/posix/process/shortage.hpp"

namespace playproof {

// The entrants' programs. Each worker keeps its own from game to game while the machine has room.
// After a first Shortage idle programs are retired, and after a second games are played one by one.
class ProgramPool {
 public:
  // `launches` is by entrant.
  ProgramPool(std::vector<Launch> launches, ProgramLimits limits, std::size_t workers)
      : launches_(std::move(launches)), limits_(limits), kept_(workers) {}
  ProgramPool(const ProgramPool&) = delete;
  ProgramPool& operator=(const ProgramPool&) = delete;
  ~ProgramPool() { retire_all(); }

  using Game = std::function<void(const std::vector<Chooser*>& seats)>;
  // Calls `game` with the entrants' programs, null for a built-in bot. After a Shortage it makes
  // room, tells of it, and calls `game` again. It throws that Shortage if no more room can be made.
  void seat(const std::vector<std::size_t>& entrants, std::size_t worker, const Game& game,
            const Tell& tell);

 private:
  enum class Thrift : std::uint8_t { kNone, kNoIdlePrograms, kOneGameAtATime };
  using Programs = std::map<std::size_t, Program>;  // By entrant.

  std::vector<Chooser*> seats_of(const std::vector<std::size_t>& entrants, Programs& programs);
  void make_room(const Shortage& shortage, const Tell& tell);
  void retire_all();

  std::vector<Launch> launches_;
  ProgramLimits limits_;
  std::mutex door_;          // Keeps new games out while someone waits to be alone.
  std::shared_mutex games_;  // Shared by the games that run side by side.
  Thrift thrift_ = Thrift::kNone;
  std::vector<Programs> kept_;  // By worker.
};

}  // namespace playproof
