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
  members_ = audit.members;
  served_client_ = audit.served_client();
}

const LoggedGames::Logged* LoggedGames::in_slot(std::uint64_t slot) const {
  const auto logged = std::ranges::lower_bound(games_, slot, {}, &Logged::slot);
  return logged != games_.end() && logged->slot == slot ? &*logged : nullptr;
}

bool LoggedGames::holds(const Record& record) const {
  const Logged* logged = in_slot(std::get<CommittedDeal>(record.header.deal).slot);
  return logged != nullptr && logged->digest == first_bytes<16>(seal_digest(record));
}

const Entrant* LoggedGames::member_who_played(const Record& record) const {
  // The audit has checked that the key was this member's when the game was played.
  const Entrant* member = members_.known_as(record.header.seats[0].name);
  return member != nullptr && is_sound() && holds(record) ? member : nullptr;
}

Message LoggedGames::compare(Report& report) const {
  if (!is_sound()) {
    return msg("The event's log is {verdict} ({reason}), so it cannot show that this game counts.",
               verdict_words(verdict_), reason_);
  }
  const std::uint64_t slot = std::get<CommittedDeal>(report.record->header.deal).slot;
  const Logged* logged = in_slot(slot);
  const bool has_game = holds(*report.record);
  if (is_open()) {
    return has_game ? msg("The event's log has this game, but is not closed yet.")
                    : msg("The event's log lacks this game so far, and is not closed yet; check "
                          "again once it is.");
  }
  if (has_game) return {};
  const Message difference =
      logged == nullptr ? msg("the event's closed log has no game {slot}", slot)
      : logged->voided  ? msg("the event's closed log gives game {slot} as voided", slot)
                        : msg("the event's closed log has another game as game {slot}", slot);
  conclude(report, reason::kNotInLog,
           msg("the record is sound, but {difference}. The referee's key "
               "signed both, so ask the referee; this is no evidence against the player",
               difference));
  return {};
}

}  // namespace playproof
