#include "libverify/event/log_feed.hpp"

#include <utility>

namespace playproof {

LogFeed::LogFeed(const Registry& games, Workers& workers, Options options)
    : games_(&games),
      workers_(&workers),
      options_(std::move(options)),
      shared_(std::make_shared<Shared>()) {
  shared_->see = std::move(options_.see);
}

bool LogFeed::wants_lines() const {
  return !skips_games_ && !(shared_->auditor && shared_->auditor->gave_up());
}

bool LogFeed::feed(std::string_view text) {
  if (!text.empty() && wants_lines() && !lines_.gave_up()) {
    lines_.feed(text);
    take_lines();
  }
  return wants_lines() && !lines_.gave_up();
}

void LogFeed::finish(const std::optional<Judgement>& damage, std::function<void(Auditor&)> take) {
  lines_.finish();
  take_lines();
  if (!shared_->auditor) begin("");
  hand_over();
  std::vector<Finding> at_end;
  if (damage) at_end.emplace_back(lines_.line_number(), damage->reason, damage->message);
  if (lines_.gave_up()) at_end.push_back(endless_line(lines_.line_number()));
  workers_->then([shared = shared_, at_end, use = std::move(take)] {
    Auditor& auditor = *shared->auditor;
    for (const Finding& finding : at_end) {
      if (!auditor.gave_up()) auditor.add(finding);
    }
    use(auditor);
  });
}

void LogFeed::take_lines() {
  constexpr std::size_t kBytesABatch = std::size_t{96} << 10;
  while (const auto line = wants_lines() ? lines_.next() : std::nullopt) {
    if (!shared_->auditor) {
      begin(*line);
      continue;
    }
    batch_.text += *line;
    batch_.numbers_and_sizes.emplace_back(lines_.line_number(), line->size());
    if (batch_.numbers_and_sizes.size() == lines_a_batch_ || batch_.text.size() >= kBytesABatch)
      hand_over();
  }
}

void LogFeed::begin(std::string_view first_line) {
  const std::vector<Receipt> none;
  const Event* event =
      shared_->auditor
          .emplace(first_line, std::max<std::size_t>(lines_.line_number(), 1), *games_,
                   options_.receipts != nullptr ? *options_.receipts : none,
                   std::move(options_.spool))
          .event();
  if (event == nullptr) return;
  if (event->has_costly_bot()) lines_a_batch_ = 1;
  skips_games_ = options_.wants_games && !options_.wants_games(*event);
}

void LogFeed::hand_over() {
  if (batch_.numbers_and_sizes.empty()) return;
  workers_->add(
      [shared = shared_, batch = std::exchange(batch_, {}), games = games_,
       seals = options_.seals](std::size_t /*worker*/) {
        std::vector<NumberedLine> lines;
        lines.reserve(batch.numbers_and_sizes.size());
        std::string_view rest = batch.text;
        for (const auto& [number, size] : batch.numbers_and_sizes) {
          lines.push_back({number, rest.substr(0, size)});
          rest.remove_prefix(size);
        }
        return check_lines(lines, shared->auditor->event(), *games, seals);
      },
      [shared = shared_](const std::vector<LogLine>& checked) {
        for (const LogLine& line : checked) {
          if (shared->auditor->gave_up()) return;
          shared->auditor->add(line);
          if (shared->see) shared->see(line);
        }
      });
}

}  // namespace playproof
