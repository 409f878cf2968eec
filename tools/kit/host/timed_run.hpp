// A player's side of a timed run: the game itself, and the ticks that have yet to be sent.
#pragma once

#include <utility>
#include "libverify/record/canonical.hpp"
#include "playproof/match.hpp"
#include "tools/kit/host/wire.hpp"

namespace playproof {

class TimedRun {
 public:
  TimedRun(const Rules& rules, Header header, const SlotSecret& secret)
      : match_(rules, std::move(header), secret) {}

  const Game& game() const { return match_.game(); }
  const View& view() { return match_.view(); }
  std::size_t ticks() const { return match_.record().moves.size(); }
  bool has_stopped() const { return has_stopped_; }

  // An input that is not legal now is no input.
  void tick(Move input) {
    if (!game().over() && !match_.play(input)) match_.play(0);
  }
  // About once a second, and before a line could grow too long.
  bool is_due() const {
    constexpr std::size_t kMostUnsent = 60;
    return game().over() ||
           ticks() - sent_ >= std::min<std::size_t>(match_.rules().ticks_per_second, kMostUnsent);
  }
  wire::Ticks take_unsent(const SecretKey& key, bool stops) {
    const Record& record = match_.record();
    has_stopped_ = stops || game().over();
    const auto unsent = std::span(record.moves).subspan(std::exchange(sent_, ticks()));
    return {{unsent.begin(), unsent.end()}, sign_moves(record, {}, key).signature, stops};
  }

 private:
  Match match_;
  std::size_t sent_ = 0;
  bool has_stopped_ = false;
};

}  // namespace playproof
