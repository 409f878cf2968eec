#include "libverify/event/log_feed.hpp"

namespace playproof {

void LogFeed::feed(std::string_view bytes) {
  // A large piece is taken in slices, so that it is never copied whole.
  constexpr std::size_t kSlice = std::size_t{64} << 10;
  for (std::size_t at = 0; at < bytes.size() && wants_more(); at += kSlice) {
    decoder_.feed(bytes.substr(at, kSlice), decoded_);
    split_decoded();
  }
}

Auditor LogFeed::finish(const std::optional<Judgement>& damage) {
  decoder_.finish(decoded_);
  split_decoded();
  lines_.finish();
  check_lines();
  if (!auditor_) begin("");
  if (damage) auditor_->add(Finding(lines_.line_number(), damage->reason, damage->message));
  if (lines_.gave_up()) auditor_->add(endless_line(lines_.line_number()));
  return std::move(*auditor_);
}

void LogFeed::split_decoded() {
  if (decoded_.empty()) return;
  lines_.feed(decoded_);
  decoded_.clear();
  check_lines();
}

void LogFeed::check_lines() {
  while (const auto text = lines_.next()) {
    if (!auditor_) {
      begin(*text);
      continue;
    }
    if (auditor_->gave_up()) return;
    const LogLine line = check_line(*text, lines_.line_number(), auditor_->event(), *games_);
    auditor_->add(line);
    if (see_) see_(line);
  }
}

void LogFeed::begin(std::string_view first_line) {
  auditor_.emplace(first_line, std::max<std::size_t>(lines_.line_number(), 1), *games_, receipts_);
}

}  // namespace playproof
