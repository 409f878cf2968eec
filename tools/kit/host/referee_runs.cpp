// Timed runs: the referee reveals the deal, and takes only the ticks that keep pace with its clock.
#include "libverify/record/pace.hpp"
#include "tools/kit/host/referee.hpp"

namespace playproof {

void Referee::begin_run(ConnectionId id, OpenGame& open) {
  open.pacing = {now_.uptime, now_.uptime - now_.steady};
  send(id, wire::Run{open.game.begin_run(now_.utc)});
  keep(open.game);
}

Timing Referee::timing_of_run(const OpenGame& open, std::size_t more_ticks) const {
  return timing_of(open.game.moves() + more_ticks, event_->rules().ticks_per_second,
                   (now_.uptime - open.pacing->began).count());
}

// The two clocks part only when the server stalls, or by a rounding.
const char* Referee::cause_of_delay(const OpenGame& open) const {
  return now_.uptime - now_.steady > open.pacing->stalled + Time(100) ? "server" : "late";
}

void Referee::handle(ConnectionId id, const wire::Ticks& ticks) {
  if (ticks.moves.empty() && !ticks.is_last) return;
  const KeyBytes player = connections_.at(id).player->bytes;
  OpenGame& open = games_.at(player);
  const auto cut = [&](const char* cause) { end_game(player, Ending::Kind::kCut, cause); };
  if (timing_of_run(open, 0) == Timing::kLate) {
    cut(cause_of_delay(open));
  } else if (timing_of_run(open, ticks.moves.size()) == Timing::kEarly) {
    cut("early");
  } else if (!open.game.has_room_for(ticks.moves)) {
    cut("full");
  } else if (const auto objection =
                 open.game.play(ticks, {(now_.uptime - open.pacing->began).count(), now_.utc})) {
    refuse(id, objection->reason, objection->message);
  } else if (open.game.over() || ticks.is_last) {
    cut("stopped");
  } else {
    open.pacing->stalled = now_.uptime - now_.steady;
    const std::size_t bytes = keep(open.game);
    if (door_ != nullptr)
      door_->count_work(open.address, bytes + open.game.moves() / 4, now_.uptime);
    send(id, wire::Taken{open.game.moves()});
  }
}

void Referee::cut_overdue_runs() {
  for (auto next = games_.begin(); next != games_.end();) {
    const auto& [player, open] = *next++;
    if (!open.pacing) continue;
    if (!online_.contains(player)) {
      end_game(player, Ending::Kind::kCut, "disconnected");
    } else if (timing_of_run(open, 0) == Timing::kLate) {
      end_game(player, Ending::Kind::kCut, cause_of_delay(open));
    }
  }
}

void Referee::cut_runs(const std::string& cause, Moment now) {
  now_ = now;
  for (auto next = games_.begin(); next != games_.end();) {
    const auto& [player, open] = *next++;
    if (open.game.run()) end_game(player, Ending::Kind::kCut, cause);
  }
}

}  // namespace playproof
