// Audits a log whose bytes come piece by piece, on one thread.
#pragma once

#include <functional>

#include "common/encoding.hpp"
#include "common/line_splitter.hpp"
#include "libverify/event/auditor.hpp"
#include "libverify/record/limits.hpp"

namespace playproof {

class LogFeed {
 public:
  // `see` gets the lines after the first, in order.
  LogFeed(const Registry& games, std::vector<Receipt> receipts,
          std::function<void(const LogLine&)> see = {})
      : games_(&games), receipts_(std::move(receipts)), see_(std::move(see)) {}

  void feed(std::string_view bytes);
  // False once the rest of the file can change nothing.
  bool wants_more() const { return !lines_.gave_up() && !(auditor_ && auditor_->gave_up()); }
  // Call it once. `damage` says why the bytes ended before the file did.
  Auditor finish(const std::optional<Judgement>& damage = {});

 private:
  void split_decoded();
  void check_lines();
  void begin(std::string_view first_line);

  std::optional<Auditor> auditor_;
  const Registry* games_;
  std::vector<Receipt> receipts_;
  std::function<void(const LogLine&)> see_;
  Decoder decoder_;
  std::string decoded_;
  LineSplitter lines_{limits::kRecordBytes};
};

}  // namespace playproof
