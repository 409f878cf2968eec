#include "tools/kit/host/host.hpp"

#include <utility>

namespace playproof {

Host::Host(Disk& disk, const Setting& setting)
    : disk_(&disk),
      setting_(setting),
      ledger_(disk, setting.games),
      copies_(disk, ledger_, setting.games),
      holds_store_(true) {
  disk.begin();
  ledger_.catch_up();
  if (copies_.take_in()) {
    // Its open games are behind too, and to go on with them would take moves back.
    for (const auto& [slot, game] : disk.facts_below(KeptGame::kFacts))
      disk.erase(cat(KeptGame::kFacts, slot));
    warn(
        msg("the store was lost or behind, so its lines were taken from the logs. Open games are "
            "gone, and so are the links that it lacked"));
  }
}

void Host::hold_store() {
  if (!std::exchange(holds_store_, true) && disk_->begin()) reread();
}

bool Host::enter(Moment now) {
  hold_store();
  return advance(now);
}

void Host::connected(ConnectionId id, const std::string& address, Moment now) {
  if (enter(now)) {
    referee_->connected(id, address, now);
    return;
  }
  const wire::Refused refusal =
      referee_ ? wire::Refused{"paused", msg("the event is paused; try again later").english()}
               : wire::no_event();
  outbox_.insert(outbox_.end(),
                 {{id, std::make_shared<const std::string>(wire::write(refusal))}, {id, nullptr}});
}

void Host::received(ConnectionId id, std::string_view line, Moment now) {
  if (!enter(now)) return;
  referee_->received(id, line, now);
  for (Message& failure : referee_->take_failures()) warn(std::move(failure));
}

void Host::received_too_much(ConnectionId id, Moment now) {
  if (enter(now)) referee_->received_too_much(id, now);
}

void Host::lost(ConnectionId id, Moment now) {
  if (referee_) referee_->lost(id, now);
}

void Host::tick(Moment now) {
  if (enter(now)) referee_->check_deadlines(now);
  if (now.uptime - logs_checked_at_ >= std::chrono::seconds(1)) {
    logs_checked_at_ = now.uptime;
    checks_logs_ = true;
  }
  if (now.uptime - noted_at_ < std::chrono::minutes(1)) return;
  noted_at_ = now.uptime;
  copies_.remember();
  make_notes();
}

void Host::woke(Moment now) {
  if (referee_) referee_->woke(now);
}

void Host::pause(Moment now) {
  if (enter(now)) referee_->pause(now);
  copies_.remember();
  make_notes();
}

std::vector<Send> Host::commit() {
  if (std::exchange(holds_store_, false)) disk_->commit();
  for (Message& mended : copies_.write(std::exchange(checks_logs_, false))) warn(std::move(mended));
  for (const auto& [is_warning, news] : std::exchange(news_, {}))
    (is_warning ? setting_.warn : setting_.tell)(news);
  return std::exchange(outbox_, {});
}

void Host::open_event(Manifest manifest, Moment now) {
  manifest.salt = random_bytes<Salt>();
  manifest.time = now.utc;
  sign_manifest(manifest, setting_.key);
  ledger_.begin_event(write_manifest(manifest));
  seat_referee(now);
}

std::size_t Host::seat_referee(Moment now) {
  const Referee::Recovery found =
      referee_.emplace(ledger_, *disk_, setting_.key, limits_, outbox_, door()).recover(now);
  if (found.voided > 0) {
    tell(
        plural("Voiding {count} game left open, since the store lacks its cards or moves; the "
               "attempt is given back.",
               "Voiding {count} games left open, since the store lacks their cards or moves; the "
               "attempts are given back.",
               found.voided));
  }
  return found.waiting;
}

void Host::close_event(Ending::Kind kind, const std::string& cause, bool ends_season, Moment now) {
  referee_->close(kind, cause, ends_season, now);
  referee_.reset();
}

}  // namespace playproof
