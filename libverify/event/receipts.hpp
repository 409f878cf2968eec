// Start lines and records that players kept, to compare with a log.
#pragma once

#include <map>

#include "libverify/event/log_line.hpp"

namespace playproof {

struct Receipt {
  std::string source;
  Report report;  // As verify() gives it.
};

struct ReceiptResult {
  enum class Status : std::uint8_t { kInLog, kNotYet, kMissing, kContradicted, kUnrelated };
  std::string source;
  Status status = Status::kUnrelated;
  Message message;
};

std::string_view to_string(ReceiptResult::Status status);

class Receipts {
 public:
  // Only a receipt that the event's own key sealed for this manifest can count against the log.
  Receipts(const std::vector<Receipt>& receipts, const Event* event);

  // The findings that this start line or game gives rise to.
  std::vector<Finding> compare(const LogLine& line);
  // Unless the closing line signed the very lines above it, anyone may have cut a game out.
  std::vector<Finding> close(std::size_t line, bool signs_these_lines);
  const std::vector<ReceiptResult>& results() const { return results_; }

 private:
  struct Binding {
    std::size_t result;
    LogLine line;
  };
  std::vector<ReceiptResult> results_;
  std::multimap<std::uint64_t, Binding> by_slot_;
};

}  // namespace playproof
