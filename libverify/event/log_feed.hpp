// Audits a log whose text comes piece by piece.
#pragma once

#include "common/line_splitter.hpp"
#include "common/workers.hpp"
#include "libverify/event/auditor.hpp"
#include "libverify/record/limits.hpp"

namespace playproof {

class LogFeed {
 public:
  struct Options {
    const std::vector<Receipt>* receipts =
        nullptr;  // They must last until the first line has come.
    Seals seals = Seals::kChecked;
    std::unique_ptr<Spool> spool;
    std::function<bool(const Event&)> wants_games;  // If not, only the first line is read.
    std::function<void(const LogLine&)> see;        // Gets the lines after the first, in order.
  };

  LogFeed(const Registry& games, Workers& workers, Options options);

  // False once the rest of the file can change nothing.
  bool feed(std::string_view text);
  // Call it once. `damage` says why the text ended before the file did. The workers call `take`.
  void finish(const std::optional<Judgement>& damage, std::function<void(Auditor&)> take);

 private:
  // What the workers go on with after this object has gone.
  struct Shared {
    std::optional<Auditor> auditor;
    std::function<void(const LogLine&)> see;
  };
  struct Batch {
    std::string text;
    std::vector<std::pair<std::size_t, std::size_t>> numbers_and_sizes;
  };

  bool wants_lines() const;
  void take_lines();
  void begin(std::string_view first_line);
  void hand_over();

  const Registry* games_;
  Workers* workers_;
  Options options_;
  std::shared_ptr<Shared> shared_;
  LineSplitter lines_{limits::kRecordBytes};
  Batch batch_;
  std::size_t lines_a_batch_ = 64;
  bool skips_games_ = false;
};

}  // namespace playproof
