#include "tools/kit/report/logged_games.hpp"

#include <algorithm>

#include "libverify/crypto/crypto.hpp"
#include "libverify/record/canonical.hpp"
#include "tools/kit/report/verdict_words.hpp"

namespace playproof {

void LoggedGames::add(const LogLine& line) {
  if (line.kind != LogLine::Kind::kGame || line.fault) return;
  games_.push_back(
      {line.slot, first_bytes<16>(line.digest), line.ending->kind == Ending::Kind::kVoided});
}

void LoggedGames::finish(const Audit& audit) {
  std::ranges::sort(games_, {}, &Logged::slot);
  verdict_ = audit.verdict;
  reason_ = audit.reason;
}

Message LoggedGames::compare(Report& report) const {
  const bool is_open = reason_ == reason::kMissingClose;
  if (verdict_ != Verdict::kValid && !is_open) {
    return msg("The event's log is {verdict} ({reason}), so it cannot show that this game counts.",
               verdict_words(verdict_), reason_);
  }
  const std::uint64_t slot = std::get<CommittedDeal>(report.record->header.deal).slot;
  const auto logged = std::ranges::lower_bound(games_, slot, {}, &Logged::slot);
  const bool has_slot = logged != games_.end() && logged->slot == slot;
  const bool has_game = has_slot && logged->digest == first_bytes<16>(seal_digest(*report.record));
  if (is_open) {
    return has_game ? msg("The event's log has this game, but is not closed yet.")
                    : msg("The event's log lacks this game so far, and is not closed yet; check "
                          "again once it is.");
  }
  if (has_game) return {};
  const Message difference =
      !has_slot        ? msg("the event's closed log has no game {slot}", slot)
      : logged->voided ? msg("the event's closed log gives game {slot} as voided", slot)
                       : msg("the event's closed log has another game as game {slot}", slot);
  conclude(report, reason::kNotInLog,
           msg("the record is sound, but {difference}. The referee's key "
               "signed both, so ask the referee; this is no evidence against the player",
               difference));
  return {};
}

}  // namespace playproof
