// Timed runs: the referee reveals the deal, and takes only the ticks that keep pace with its clock.
#include "libverify/record/pace.hpp"
#include "tools/kit/host/referee.hpp"

namespace playproof {

void Referee::begin_run(ConnectionId id, OpenGame& open) {
  open.pacing = {now_.uptime, now_.steady + Time(kSlackMs)};
  send(id, wire::Run{open.game.begin_run(now_.utc)});
  keep(open.game);
}

void Referee::handle(ConnectionId id, const wire::Ticks& ticks) {
  const KeyBytes player = connections_.at(id).player->bytes;
  OpenGame& open = games_.at(player);
  const auto cut = [&](const char* cause) { end_game(player, Ending::Kind::kCut, cause); };
  Pacing& pacing = *open.pacing;
  wire::Ticks& all = pacing.late;
  all.moves.insert(all.moves.end(), ticks.moves.begin(), ticks.moves.end());
  all.signature = ticks.signature;
  const std::size_t count = open.game.moves() + all.moves.size();
  const unsigned rate = event_->rules().ticks_per_second;
  const std::int64_t elapsed = (now_.uptime - pacing.began).count();
  const Timing timing = timing_of(count, rate, elapsed);
  if (timing == Timing::kEarly) {
    cut("early");
  } else if (timing == Timing::kLate) {
    if (now_.steady > pacing.due) cut("late");
  } else if (!open.game.has_room_for(all.moves)) {
    cut("full");
  } else if (const auto objection = open.game.play(std::exchange(all, {}), {elapsed, now_.utc})) {
    refuse(id, objection->reason, objection->message);
  } else if (open.game.over() || ticks.is_last) {
    cut("stopped");
  } else {
    pacing.due = now_.steady + Time(ms_of_ticks(count, rate) + kSlackMs - elapsed);
    keep(open.game);
    send(id, wire::Taken{count});
  }
}

void Referee::cut_overdue_runs() {
  for (auto next = games_.begin(); next != games_.end();) {
    const auto& [player, open] = *next++;
    if (!open.pacing) continue;
    if (!online_.contains(player)) {
      end_game(player, Ending::Kind::kCut, "disconnected");
    } else if (now_.steady > open.pacing->due) {
      // The two clocks have parted only if the server stalled.
      const Time behind = now_.uptime - open.pacing->began -
                          Time(ms_of_ticks(open.game.moves(), event_->rules().ticks_per_second));
      end_game(player, Ending::Kind::kCut,
               behind.count() > kSlackMs + kCountdownMs ? "server" : "late");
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
