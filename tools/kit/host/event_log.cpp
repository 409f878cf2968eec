#include "tools/kit/host/event_log.hpp"

#include "libverify/json/record_json.hpp"
#include "tools/kit/host/event_file.hpp"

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
  require_same_event(wanted, audit.event->manifest(), key.public_key());
  if (audit.verdict != Verdict::kValid && audit.verdict != Verdict::kUnproven)
    throw Mistake(msg("{finding}; `{program} audit` lists every finding", audit.message));
  return {std::move(auditor), key};
}

std::string EventLog::manifest_line() const {
  return write_manifest(event().manifest()) + '\n';
}

std::string EventLog::line_of(const Record& record) const {
  return write_record(record, event().rules(), Layout::kLine) + '\n';
}

std::string EventLog::close(std::int64_t time) {
  const LogLine line{.kind = LogLine::Kind::kClosing,
                     .closing = std::make_unique<Closing>(auditor_.expected_closing())};
  line.closing->master = master_;
  line.closing->time = time;
  sign_closing(*line.closing, event().manifest(), *key_);
  count(line);
  return write_closing(*line.closing, event().manifest()) + '\n';
}

}  // namespace playproof
