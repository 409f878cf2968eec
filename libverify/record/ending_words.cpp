#include "libverify/record/ending_words.hpp"

namespace playproof {

Message ending_words(Ending::Kind kind) {
  if (kind == Ending::Kind::kForfeit) return msg("forfeit");
  if (kind == Ending::Kind::kAbandoned) return msg("abandoned");
  if (kind == Ending::Kind::kCut) return msg("cut");
  return kind == Ending::Kind::kVoided ? msg("voided") : msg("finished");
}

Message cause_words(std::string_view cause) {
  if (cause == "crash") return msg("crash");
  if (cause == "timeout") return msg("timeout");
  if (cause == "illegal-move") return msg("illegal-move");
  if (cause == "out-of-turn") return msg("out-of-turn");
  if (cause == "flood") return msg("flood");
  if (cause == "over-limit") return msg("over-limit");
  if (cause == "disconnected") return msg("disconnected");
  if (cause == "paused") return msg("paused");
  if (cause == "closed") return msg("the event closed");
  if (cause == "key-replaced") return msg("the key was replaced");
  if (cause == "removed") return msg("the member was removed");
  if (cause == "late") return msg("it fell behind the referee's clock");
  if (cause == "early") return msg("it ran ahead of the referee's clock");
  if (cause == "stopped") return msg("the player stopped");
  if (cause == "server") return msg("the server stalled or stopped");
  if (cause == "full") return msg("its record was full");
  if (cause == "secret-lost") return msg("its secret was lost");
  return verbatim(std::string(cause));
}

}  // namespace playproof
