// `verify`: its flags as a plan, and its results as text, JSON, a sheet and a page.
#include <utility>

#include "common/text.hpp"
#include "tools/kit/app/check.hpp"
#include "tools/kit/app/commands.hpp"
#include "tools/kit/report/csv.hpp"
#include "tools/kit/report/game_list.hpp"
#include "tools/kit/report/json.hpp"

namespace playproof {
namespace {

Message required_times(const Policy& policy, const TextStyle& style) {
  if (!policy.since && !policy.until) return {};
  const std::string since = style.local_time(policy.since.value_or(0));
  const std::string until = style.local_time(policy.until.value_or(0));
  return list_of(
      {!policy.until   ? msg("Required: a signed time from {since}.", since)
       : !policy.since ? msg("Required: a signed time up to {until}.", until)
                       : msg("Required: a signed time from {since} up to {until}.", since, until),
       msg("In a self-signed game the time is the player's word.")},
      " ");
}

class VerifyJob final : public Job, CheckOutput {
 public:
  VerifyJob(VerifyFlags flags, const Catalogue& catalogue, Shell& shell)
      : flags_(std::move(flags)),
        catalogue_(&catalogue),
        shell_(&shell),
        link_(checked_link(flags_.link)),
        check_(plan(), catalogue, shell.machine(flags_.jobs), intake, *this) {}

 private:
  CheckPlan plan() const {
    Requirements::Given given{.policy = {.certified = flags_.certified},
                              .claim = flags_.claim,
                              .seed = flags_.seed,
                              .since = flags_.since,
                              .until = flags_.until,
                              .encoding = flags_.encoding};
    if (flags_.roster) given.roster = file_at(*shell_, *flags_.roster);
    for (const std::string& key : flags_.referees) given.referees.push_back(key_at(*shell_, key));
    if (flags_.event.size() == 1 && !shell_->has(flags_.event[0], Shell::Entry::Kind::kFolder)) {
      given.events = {event_at(*shell_, flags_.event[0])};
    } else {
      given.events = files_at(*shell_, flags_.event);
      given.events_as_given = join(flags_.event, " ");
    }
    return {.requirements = std::move(given),
            .inputs = games_at(*shell_, flags_.inputs, *catalogue_),
            .ranks = flags_.rank};
  }

  Arguments arguments(const Policy& policy) const {
    Arguments again{"verify"};
    again.insert(again.end(), flags_.inputs.begin(), flags_.inputs.end());
    if (flags_.rank) again.emplace_back("--rank");
    if (flags_.certified) again.emplace_back("--certified");
    if (flags_.problems) again.emplace_back("--problems");
    add_flag(again, "--claim", flags_.claim);
    add_flag(again, "--seed", policy.phrase);
    add_flag(again, "--roster", flags_.roster);
    add_flag(again, "--encoding", flags_.encoding);
    add_referees(again, policy);
    // An ID in place of a log would check less.
    for (const std::string& event : flags_.event)
      add_flag(again, "--event", shell_->exists(event) ? event : to_hex(*policy.event));
    // In UTC, so that they mean the same in another time zone.
    for (const auto& [flag, time] :
         {std::pair("--since", policy.since), {"--until", policy.until}}) {
      if (time) add_flag(again, flag, format_time(std::max<std::int64_t>(*time, 0)));
    }
    return again;
  }

  void begin(const Requirements& required) override {
    std::vector<std::string> paths = flags_.inputs;
    if (flags_.roster) paths.push_back(*flags_.roster);
    paths.insert(paths.end(), flags_.event.begin(), flags_.event.end());
    if (flags_.html) {
      open_report(*shell_, intake, *flags_.html, paths, page_file_);
      page_.emplace(flags_.rank, PageRequest{catalogue_, &shell_->style().voice,
                                             arguments(required.policy), paths, link_});
    }
    if (flags_.csv) open_report(*shell_, intake, *flags_.csv, paths, sheet_file_);
    if (const Message times = required_times(required.policy, shell_->style()))
      flags_.json ? shell_->note(times) : shell_->print(shell_->say(times) + "\n\n");
  }

  void notice(const Notice& notice) override { shell_->show(notice); }
  void unread(const Source& /*file*/, const Message& why) override { failures_.push_back(why); }

  void add_item(Checked&& item, const Survey& so_far) override {
    const bool is_shown = !flags_.problems || item.report.verdict != Verdict::kValid;
    if (page_ && is_shown) page_->add(item);
    if (flags_.rank) {
      any_ranked_ = any_ranked_ || item.is_ranked;
      if (!item.is_ranked && is_shown) shell_->note(why_not_ranked(item));
      return;
    }
    if (sheet_file_) {
      sheet_.add_item(item);
      sheet_file_->add(sheet_.take());
    }
    if (!is_shown) return;
    flags_.json ? shell_->print_json(verify_json(item)) : list_.add(std::move(item));
    print_all_but(GameList::kMostHeld, so_far);
  }

  void finish(const Requirements& /*required*/, const Survey& survey) override {
    const std::vector<Leaderboard::Board> boards = survey.boards();
    if (page_) page_file_->finish(page_->finish(survey, failures_.size()));
    if (sheet_file_) {
      for (const Leaderboard::Board& board : boards) sheet_.add_board(board);
      sheet_file_->finish(sheet_.take());
    }
    if (flags_.rank && !any_ranked_)
      shell_->note(msg("Nothing ranks: only valid, certified games do."));
    print_all_but(0, survey);
    for (std::size_t index = 0; index < boards.size(); ++index) {
      flags_.json ? shell_->print_json(board_json(boards[index], index + 1))
                  : print_part(board_text(boards[index], shell_->style()));
    }
    if (!flags_.json && survey.tally().total() > (flags_.problems ? 0 : 1))
      shell_->print(
          cat(has_printed_ || !flags_.problems ? "\n" : "", shell_->say(survey.summary()), '\n'));
    status = conclude_run(*shell_, survey.tally(), failures_, msg("found nothing to verify"));
  }

  void print_all_but(std::size_t held, const Survey& survey) {
    while (list_.size() > held)
      print_part(item_text(list_.take_oldest(survey.copies()), shell_->style()));
  }

  void print_part(const std::string& text) {
    shell_->print_report(std::exchange(has_printed_, true) ? '\n' + text : text);
  }

  VerifyFlags flags_;
  const Catalogue* catalogue_;
  Shell* shell_;
  std::string link_;
  std::vector<Message> failures_;
  GameList list_;
  bool has_printed_ = false;
  bool any_ranked_ = false;
  Csv sheet_;
  std::optional<VerifyPage> page_;
  std::unique_ptr<Shell::Writing> sheet_file_;
  std::unique_ptr<Shell::Writing> page_file_;
  Check check_;
};

}  // namespace

std::unique_ptr<Job> verify_job(VerifyFlags flags, const Catalogue& catalogue, Shell& shell) {
  return std::make_unique<VerifyJob>(std::move(flags), catalogue, shell);
}

}  // namespace playproof
