#include "tools/cli/verify_outputs.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/cli/output.hpp"
#include "tools/kit/report/csv.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/report/pages.hpp"
#include "tools/posix/files/report_file.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

std::vector<std::string> arguments_of(const VerifyCommand& command, const Policy& policy) {
  std::vector<std::string> arguments{"verify"};
  arguments.insert(arguments.end(), command.inputs.begin(), command.inputs.end());
  if (command.rank) arguments.emplace_back("--rank");
  if (command.certified) arguments.emplace_back("--certified");
  add_flag(arguments, "--claim", command.claim);
  add_flag(arguments, "--seed", policy.phrase);
  add_flag(arguments, "--roster", command.roster);
  add_flag(arguments, "--encoding", command.encoding);
  // Spelled out, so that they mean the same on another machine and in another time zone.
  if (policy.referee) add_flag(arguments, "--referee", policy.referee->text());
  // An ID in place of a log would check less.
  for (const std::string& event : command.event)
    add_flag(arguments, "--event", exists(event) ? event : to_hex(*policy.event));
  if (policy.since)
    add_flag(arguments, "--since", format_time(std::max<std::int64_t>(*policy.since, 0)));
  if (policy.until)
    add_flag(arguments, "--until", format_time(std::max<std::int64_t>(*policy.until, 0)));
  return arguments;
}

Message required_times(const Policy& policy) {
  if (!policy.since && !policy.until) return {};
  const std::string since = local_time_text(policy.since.value_or(0));
  const std::string until = local_time_text(policy.until.value_or(0));
  return list_of(
      {!policy.until   ? msg("Required: a signed time from {since}.", since)
       : !policy.since ? msg("Required: a signed time up to {until}.", until)
                       : msg("Required: a signed time from {since} up to {until}.", since, until),
       msg("In a self-signed game the time is the player's word.")},
      " ");
}

class TextOutput final : public VerifyOutput {
 public:
  TextOutput(bool ranks, const Policy& policy) : ranks_(ranks) {
    if (const Message required = required_times(policy)) print(say(required) + "\n\n");
  }
  void add(const Checked& item, const Survey& so_far) override {
    if (!ranks_) list_.add(item);
    print_all_but(GameList::kMostHeld, so_far);
  }
  void finish(const Survey& survey) override {
    print_all_but(0, survey);
    for (const Leaderboard::Board& board : survey.boards())
      print_part(board_text(board, text_style()));
    if (survey.tally().total() > 1) print(cat('\n', say(survey.summary()), '\n'));
  }

 private:
  void print_all_but(std::size_t held, const Survey& survey) {
    while (list_.size() > held)
      print_part(item_text(list_.take_oldest(survey.copies()), text_style()));
  }
  void print_part(const std::string& text) {
    if (std::exchange(has_printed_, true)) print("\n");
    print_report(text);
  }

  bool ranks_;
  GameList list_;
  bool has_printed_ = false;
};

class JsonOutput final : public VerifyOutput {
 public:
  JsonOutput(bool ranks, const Policy& policy) : ranks_(ranks) {
    if (const Message required = required_times(policy)) note(required);
  }
  void add(const Checked& item, const Survey& /*so_far*/) override {
    if (!ranks_) print_raw(verify_json(item));
  }
  void finish(const Survey& survey) override {
    std::size_t number = 0;
    for (const Leaderboard::Board& board : survey.boards()) print_raw(board_json(board, ++number));
  }

 private:
  bool ranks_;
};

// Says on standard error what a leaderboard leaves out.
class UnrankedNotes final : public VerifyOutput {
 public:
  void add(const Checked& item, const Survey& /*so_far*/) override {
    any_ranked_ = any_ranked_ || item.is_ranked;
    if (!item.is_ranked) note(why_not_ranked(item));
  }
  void finish(const Survey& /*survey*/) override {
    if (!any_ranked_) note(msg("Nothing ranks: only valid, certified games do."));
  }

 private:
  bool any_ranked_ = false;
};

class SheetOutput final : public VerifyOutput {
 public:
  SheetOutput(bool ranks, const std::string& path, const std::vector<std::string>& inputs)
      : ranks_(ranks), file_(path, inputs) {}
  void add(const Checked& item, const Survey& /*so_far*/) override {
    if (ranks_) return;
    sheet_.add_item(item);
    file_.add(sheet_.take());
  }
  void finish(const Survey& survey) override {
    for (const Leaderboard::Board& board : survey.boards()) sheet_.add_board(board);
    file_.finish(sheet_.take());
  }

 private:
  bool ranks_;
  ReportFile file_;
  Csv sheet_;
};

class PageOutput final : public VerifyOutput {
 public:
  PageOutput(const VerifyCommand& command, const PageRequest& request,
             const std::vector<Message>& failures)
      : file_(*command.html, request.paths), page_(command.rank, request), failures_(&failures) {}
  void add(const Checked& item, const Survey& /*so_far*/) override { page_.add(item); }
  void finish(const Survey& survey) override {
    file_.finish(page_.finish(survey, failures_->size()));
  }

 private:
  ReportFile file_;
  VerifyPage page_;
  const std::vector<Message>* failures_;
};

std::string checked_link(const std::optional<std::string>& link) {
  if (!link) return {};
  // Any other scheme, such as javascript:, could run when a reader follows the link.
  const std::string start = lower_ascii(link->substr(0, 8));
  if (!start.starts_with("http://") && start != "https://") {
    throw CommandError(
        msg("--link {address} must begin with https:// or http://; give the address at which "
            "you put the file of `{program} web`",
            in_quotes(*link)));
  }
  return link->substr(0, link->find('#'));
}

}  // namespace

std::vector<std::unique_ptr<VerifyOutput>> outputs_of(const VerifyCommand& command,
                                                      const Policy& policy,
                                                      const Catalogue& catalogue,
                                                      const std::vector<Message>& failures) {
  std::vector<std::string> inputs = command.inputs;
  if (command.roster) inputs.push_back(*command.roster);
  inputs.insert(inputs.end(), command.event.begin(), command.event.end());
  std::vector<std::unique_ptr<VerifyOutput>> outputs;
  if (command.html) {
    const PageRequest request{&catalogue, &voice(), arguments_of(command, policy), inputs,
                              checked_link(command.link)};
    outputs.push_back(std::make_unique<PageOutput>(command, request, failures));
  }
  if (command.csv)
    outputs.push_back(std::make_unique<SheetOutput>(command.rank, *command.csv, inputs));
  if (command.rank) outputs.push_back(std::make_unique<UnrankedNotes>());
  if (command.json) {
    outputs.push_back(std::make_unique<JsonOutput>(command.rank, policy));
  } else {
    outputs.push_back(std::make_unique<TextOutput>(command.rank, policy));
  }
  return outputs;
}

}  // namespace playproof
