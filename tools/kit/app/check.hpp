// Files to verdicts, for the program, the C interface and the page alike.
#pragma once

#include "tools/kit/app/requirements.hpp"
#include "tools/kit/report/survey.hpp"

namespace playproof {

struct CheckPlan {
  enum class Reads : std::uint8_t { kGames, kLogs, kBoth };

  Reads reads = Reads::kGames;
  Requirements::Given requirements;
  std::vector<Source> inputs;
  bool ranks = false;
  bool is_quick = false;  // It skips the seals on single lines of a log that is closed and sound.
  bool takes_digests = false;
  // Gets each log's lines after the first, in order.
  std::function<void(const std::string& log, const LogLine&)> see;
};

// Hears of the results in the order of the inputs.
class CheckOutput {
 public:
  virtual ~CheckOutput() = default;
  virtual void begin(const Requirements& /*required*/) {}
  virtual void notice(const Notice& notice) = 0;
  virtual void note(const Message& /*remark*/) {}
  virtual void unread(const Source& file, const Message& why) = 0;
  virtual void add_item(Checked&& /*item*/, const Survey& /*so_far*/) {}
  virtual void add_log(const Source& /*file*/, AuditedLog&& /*log*/) {}
  virtual void finish(const Requirements& /*required*/, const Survey& /*survey*/) {}
};

class Check {
 public:
  // Queues the plan's files. The references must outlive it. Throws CommandError or Mistake.
  Check(CheckPlan plan, const Catalogue& catalogue, Machine machine, Intake& intake,
        CheckOutput& output);
  Check(const Check&) = delete;
  Check& operator=(const Check&) = delete;

  // One more input, once the intake has run dry. It is finished when that happens again.
  void add(Source input, std::string encoding);
  const Survey& survey() const { return *survey_; }

 private:
  void read(Source input, bool is_quick);
  std::unique_ptr<Reader> reader_for(const Source& file, std::string_view start, bool is_quick);
  std::unique_ptr<Reader> audit(const Source& file, bool is_quick);
  void take_quick_audit(const Source& file, AuditedLog log);
  void take(Item item);
  void hand_over();
  void in_order(Workers::Step step);
  void finish();

  CheckPlan plan_;
  const Catalogue* catalogue_;
  Intake* intake_;
  CheckOutput* output_;
  Requirements required_;
  std::optional<Survey> survey_;
  std::vector<Item> batch_;
  std::size_t batch_bytes_ = 0;
  Machine machine_;  // Last, so that its threads end before what they use.
};

}  // namespace playproof
