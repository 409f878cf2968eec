// The public face of the Auditor.
#include <algorithm>
#include <utility>

#include "common/encoding.hpp"
#include "libverify/event/log_feed.hpp"
#include "playproof/audit.hpp"

namespace playproof {
namespace {

constexpr std::string_view kGzipStart = "\x1F\x8B";

Audit audit_of_gzip(const std::vector<Receipt>& receipts) {
  const Finding finding(1, reason::kNotJson, msg("the log is packed with gzip; unpack it first"));
  return {.verdict = finding.verdict,
          .reason = finding.reason,
          .message = finding.message,
          .findings = {finding},
          .findings_total = 1,
          .receipts = Receipts(receipts, nullptr).results()};
}

AuditReport public_report(const Audit& audit) {
  AuditReport report{.verdict = audit.verdict,
                     .reason = audit.reason,
                     .message = audit.message.english(),
                     .proves = meaning_of(audit).english(),
                     .assurance = audit.assurance,
                     .closed = audit.closed,
                     .games = audit.games,
                     .findings_total = audit.findings_total,
                     .at_fault = audit.at_fault};
  if (audit.event) {
    const Manifest& manifest = audit.event->manifest();
    report.event = AuditReport::Event{audit.title, audit.event->id(), manifest.key, manifest.rules};
    const std::vector<std::size_t> ranks = ranks_of(audit);
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      const Standing& row = audit.standings[i];
      report.standings.push_back({ranks[i], row.name, row.key, merit_text(row, manifest.scoring),
                                  row.games, row.wins, row.forfeits, row.voided});
    }
  }
  for (const Finding& finding : audit.findings) {
    report.findings.push_back({finding.line, finding.reason, finding.message.english()});
  }
  for (const ReceiptResult& receipt : audit.receipts) {
    report.receipts.push_back(
        {receipt.source, std::string(to_string(receipt.status)), receipt.message.english()});
  }
  for (const Judgement& missed : audit.missed) {
    report.missed.push_back({std::string(missed.reason.word), missed.message.english()});
  }
  return report;
}

}  // namespace

class LogAudit::State {
 public:
  State(const Registry& games, Policy policy) : games_(&games), policy_(std::move(policy)) {}

  void add_receipt(std::string name, std::string_view text) {
    if (log_) throw std::logic_error("receipts must be added before the log is fed");
    receipts_.push_back({std::move(name), verify(to_utf8(text), *games_)});
  }

  void feed(std::string_view bytes) {
    if (!log_) log_.emplace(*games_, workers_, LogFeed::Options{.receipts = &receipts_});
    first_bytes_ += bytes.substr(0, kGzipStart.size() - first_bytes_.size());
    // A large piece is taken in slices, so that it is never copied whole.
    constexpr std::size_t kSlice = std::size_t{64} << 10;
    for (std::size_t at = 0; at < bytes.size() && first_bytes_ != kGzipStart; at += kSlice) {
      std::string text;
      decoder_.feed(bytes.substr(at, kSlice), text);
      if (!log_->feed(text)) return;
    }
  }

  Audit finish() {
    feed({});
    if (first_bytes_ == kGzipStart) return audit_of_gzip(receipts_);
    std::string text;
    decoder_.finish(text);
    log_->feed(text);
    Audit audit;
    log_->finish({}, [&](const Auditor& auditor) { audit = auditor.result(policy_); });
    return audit;
  }

 private:
  const Registry* games_;
  Policy policy_;
  std::vector<Receipt> receipts_;
  std::string first_bytes_;
  Decoder decoder_;
  Workers workers_;
  std::optional<LogFeed> log_;
};

LogAudit::LogAudit(const Registry& games, Policy policy)
    : state_(std::make_unique<State>(games, std::move(policy))) {}
LogAudit::LogAudit(LogAudit&& other) noexcept = default;
LogAudit& LogAudit::operator=(LogAudit&& other) noexcept = default;
LogAudit::~LogAudit() = default;

LogAudit::State& LogAudit::state() {
  if (!state_) throw std::logic_error("the audit is finished, or was moved from");
  return *state_;
}

void LogAudit::add_receipt(std::string name, std::string_view text) {
  state().add_receipt(std::move(name), text);
}

void LogAudit::feed(std::string_view bytes) {
  state().feed(bytes);
}

AuditReport LogAudit::finish() {
  const Audit audit = state().finish();
  state_.reset();
  return public_report(audit);
}

}  // namespace playproof
