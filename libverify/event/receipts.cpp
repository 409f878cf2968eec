#include "libverify/event/receipts.hpp"

#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/ending_words.hpp"

namespace playproof {
namespace {

Message why_unrelated(const Header& header, const Event* event) {
  const auto other = event_of(header);
  if (event != nullptr && other && sealing_key(header)->same_key(event->manifest().key)) {
    return msg("the same key signed it, but for the event {event}", to_hex(*other));
  }
  return msg("it is not from this event");
}

Message where_it_is(const LogLine& line) {
  if (!line.ending || line.ending->kind == Ending::Kind::kFinished) {
    return msg("game {slot} is on line {line}", line.slot, line.number);
  }
  return msg("game {slot} is on line {line}, as {ending} ({cause})", line.slot, line.number,
             ending_words(line.ending->kind), cause_words(line.ending->cause));
}

}  // namespace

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
      const Message problem =
          genuine ? why_unrelated(record->header, event) : message_of(receipt.report);
      results_.push_back(
          {receipt.source, Status::kUnrelated, msg("{problem}; this blames nobody", problem)});
      continue;
    }
    LogLine line = trusted_line(*record, {}, *event);
    const std::uint64_t slot = line.slot;
    by_slot_.emplace(slot, Binding{results_.size(), std::move(line)});
    results_.push_back(
        {receipt.source, Status::kNotYet, msg("game {slot} is not in the log yet", slot)});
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
      result.message = msg(
          "the log's game {slot} is not the one that the same key signed in a receipt", line.slot);
      findings.emplace_back(line.number, reason::kReceiptContradicted, result.message);
    } else if (kept.kind == line.kind || line.kind == LogLine::Kind::kGame) {
      result.status = Status::kInLog;
      result.message = where_it_is(line);
    }
  }
  return findings;
}

std::vector<Finding> Receipts::close(std::size_t line, bool signs_these_lines) {
  std::vector<Finding> findings;
  for (const auto& [slot, binding] : by_slot_) {
    ReceiptResult& result = results_[binding.result];
    if (result.status != Status::kNotYet) continue;
    result.status = Status::kMissing;
    if (!signs_these_lines) {
      result.message =
          msg("game {slot} is not in this copy, which is not the log that the closing line signed; "
              "this "
              "blames nobody, so ask for a whole copy",
              slot);
      continue;
    }
    result.message =
        msg("the log is closed without game {slot}, which its key signed in a receipt", slot);
    findings.emplace_back(line, reason::kReceiptMissing, result.message);
  }
  return findings;
}

}  // namespace playproof
