#include "libverify/event/receipts.hpp"

#include "engine/core/cat.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"

namespace playproof {

using Status = ReceiptResult::Status;

std::string_view to_string(Status status) {
  constexpr std::array<std::string_view, 5> kNames{"in-log", "not-yet", "missing", "contradicted",
                                                   "unrelated"};
  return kNames.at(static_cast<std::size_t>(status));
}

Receipts::Receipts(const std::vector<Receipt>& receipts, const Event* event) {
  for (const Receipt& receipt : receipts) {
    const auto& record = receipt.report.record;
    const bool genuine = record && record->seal &&
                         check_seal(*record, seal_digest(*record)) == SignatureCheck::kGood;
    if (!genuine || event == nullptr || event_of(record->header) != event->id()) {
      const std::string problem =
          !genuine ? receipt.report.message
          : event != nullptr && sealing_key(record->header)->same_key(event->manifest().key) &&
                  event_of(record->header)
              ? cat("the same key signed it, but for the event ", to_hex(*event_of(record->header)))
              : "it is not from this event";
      results_.push_back({receipt.source, Status::kUnrelated, problem + "; this blames nobody"});
      continue;
    }
    LogLine line = trusted_line(*record, {}, *event);
    const std::uint64_t slot = line.slot;
    by_slot_.emplace(slot, Binding{results_.size(), std::move(line)});
    results_.push_back(
        {receipt.source, Status::kNotYet, cat("game ", slot, " is not in the log yet")});
  }
}

std::vector<Finding> Receipts::compare(const LogLine& line) {
  std::vector<Finding> findings;
  const auto [first, end] = by_slot_.equal_range(line.slot);
  for (auto entry = first; entry != end; ++entry) {
    const LogLine& kept = entry->second.line;
    ReceiptResult& result = results_[entry->second.result];
    if (result.status == Status::kContradicted) continue;
    if (kept.header_digest != line.header_digest ||
        (kept.kind == line.kind && kept.digest != line.digest)) {
      result.status = Status::kContradicted;
      result.message = cat("the log's game ", line.slot,
                           " is not the one that the same key signed in ", result.source);
      findings.emplace_back(line.number, reason::kReceiptContradicted, result.message);
    } else if (kept.kind == line.kind || line.kind == LogLine::Kind::kGame) {
      const bool cut_short = line.ending && line.ending->kind != Ending::Kind::kFinished;
      result.status = Status::kInLog;
      result.message = cat(
          "game ", line.slot, " is on line ", line.number,
          cut_short ? cat(", as ", ending_name(line.ending->kind), " (", line.ending->cause, ')')
                    : "");
    }
  }
  return findings;
}

std::vector<Finding> Receipts::close(std::size_t line) {
  std::vector<Finding> findings;
  for (const auto& [slot, binding] : by_slot_) {
    ReceiptResult& result = results_[binding.result];
    if (result.status != Status::kNotYet) continue;
    result.status = Status::kMissing;
    result.message =
        cat("the log is closed without game ", slot, ", which its key signed in ", result.source);
    findings.emplace_back(line, reason::kReceiptMissing, result.message);
  }
  return findings;
}

}  // namespace playproof
