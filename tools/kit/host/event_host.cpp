#include "tools/kit/host/event_host.hpp"

#include "tools/kit/host/event_file.hpp"

namespace playproof {

void EventHost::start(const Manifest& wanted, Moment now) {
  hold_store();
  if (ledger().position() == 0) {
    open_event(with_usual_scoring(wanted, setting().games), now);
    return;
  }
  try {
    require_same_event(wanted, ledger().event().manifest(), setting().key.public_key());
  } catch (const Mistake& mistake) {
    throw Mistake(msg("cannot resume {file}: {why}", disk().log_name(1), mistake.message));
  }
  if (const std::size_t waiting = ledger().is_open() ? seat_referee(now) : 0)
    tell(plural("{count} open game waits for its player.",
                "{count} open games wait for their players.", waiting));
}

void EventHost::close(Moment now) {
  if (!enter(now)) return;
  if (const std::size_t waiting = referee().open_games()) {
    tell(plural("Voiding {count} game that still waits for its player.",
                "Voiding {count} games that still wait for their players.", waiting));
  }
  close_event(Ending::Kind::kVoided, "paused", false, now);
}

}  // namespace playproof
