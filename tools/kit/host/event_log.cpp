#include "tools/kit/host/event_log.hpp"

#include "common/text.hpp"
#include "libverify/json/record_json.hpp"

namespace playproof {

EventLog::EventLog(Auditor auditor, const SecretKey& key)
    : auditor_(std::move(auditor)),
      key_(&key),
      master_(master_secret(key, event().manifest().salt)) {
  auditor_.stop_checking_deals();
}

EventLog EventLog::begin(Manifest manifest, const SecretKey& key, const Registry& games,
                         std::int64_t time) {
  manifest.salt = random_bytes<Salt>();
  manifest.time = time;
  sign_manifest(manifest, key);
  return {Auditor(write_manifest(manifest), 1, games), key};
}

EventLog EventLog::resume(Auditor auditor, const Manifest& wanted, const SecretKey& key) {
  const Audit audit = auditor.result();
  if (!audit.event) throw Mistake(audit.message);
  const Manifest& present = audit.event->manifest();
  if (!present.key.same_key(key.public_key()))
    throw Mistake(msg("it was begun with the key {key}; give that one", present.key.text()));
  Manifest same = wanted.in_version(present.version);
  same.key = present.key;
  same.salt = present.salt;
  same.commitment = present.commitment;
  same.time = present.time;
  // The rules may have opened their moves since.
  same.record_version = present.record_version;
  for (std::size_t at = 0; at < std::min(same.entrants.size(), present.entrants.size()); ++at) {
    const Entrant& before = present.entrants[at];
    if (same.entrants[at].name != before.name || same.entrants[at].files == before.files) continue;
    throw Mistake(
        msg("the files of {name} have changed since it began; put them back, or start a new log",
            in_quotes(before.name)));
  }
  if (same.digest() != audit.event->digest()) {
    throw Mistake(
        msg("the event file or its roster has changed since it began; put it back, or start a new "
            "log"));
  }
  if (audit.verdict != Verdict::kValid && audit.verdict != Verdict::kUnproven)
    throw Mistake(msg("{finding}; `{program} audit` lists every finding", audit.message));
  EventLog log(std::move(auditor), key);
  const std::uint64_t starts =
      present.refereed() ? audit.games + log.auditor_.open_start_lines().size() : 0;
  log.lines_ += starts + audit.games + (audit.closed ? 1 : 0);
  if (present.season) log.lines_ += log.auditor_.member_lines();
  return log;
}

void EventLog::require_lines(std::uint64_t journalled) const {
  if (lines_ >= journalled) return;
  throw Mistake(msg(
      "it has {lines} of the {journalled} lines that its journal saw written, so it is an older "
      "copy, and would deal decks that players have seen. Put the newest log back, or begin a "
      "new event under another name",
      lines_, journalled));
}

void EventLog::count(const LogLine& line) {
  auditor_.add(line);
  ++lines_;
}

std::string EventLog::manifest_line() const {
  return write_manifest(event().manifest()) + '\n';
}

std::string EventLog::line_of(const Record& record) const {
  return write_record(record, event().rules(), Layout::kLine) + '\n';
}

std::string EventLog::admit(const std::string& name, const KeyBytes& key, std::int64_t time) {
  MemberLine line{auditor_.member_lines() + 1,
                  auditor_.latest_digest(),
                  name,
                  key,
                  auditor_.members().key_of(name),
                  time};
  sign_member_line(line, event().digest(), *key_);
  count(trusted_line(line, event()));
  return write_member_line(line, event().manifest()) + '\n';
}

std::string EventLog::close(std::int64_t time, bool ends_season) {
  const LogLine line{.kind = LogLine::Kind::kClosing,
                     .closing = std::make_unique<Closing>(auditor_.expected_closing())};
  line.closing->master = master_;
  line.closing->time = time;
  line.closing->last = ends_season;
  sign_closing(*line.closing, event().manifest(), *key_);
  count(line);
  return write_closing(*line.closing, event().manifest()) + '\n';
}

}  // namespace playproof
