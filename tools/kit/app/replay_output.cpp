// `replay`: one game as text, JSON, a replay file and a page.
#include "tools/kit/app/commands.hpp"
#include "tools/kit/app/stored_games.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/report/words.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/outcome.hpp"

namespace playproof {
namespace {

std::string game_text(const Look& look, Timeline& timeline, const Report& report) {
  const bool is_real_time = look.rules().ticks_per_second > 0;
  std::size_t width = 7;
  for (const Played played : timeline.moves())
    width = std::max(width, look.rules().moves[played.move].size() + 1);
  std::string text;
  for (std::size_t move = 1; move <= timeline.moves().size(); ++move) {
    const Played played = timeline.moves()[move - 1];
    if (is_real_time && played.move == 0) continue;
    text += cat(align_right(cat(move), is_real_time ? 6 : 4), ". ",
                fit(look.rules().moves[played.move], width), look.describe(played), '\n');
    if (!look.rules().pin.empty()) continue;  // It has no news, and each table takes time.
    const std::string news = look.news(timeline.after(move, Table::kOnlooker).table);
    if (!news.empty()) text += cat("      ", news, '\n');
  }
  if (only_stops_at_move(report)) text += look.voice().say(move_words(report)) + '\n';
  if (!report.scores.empty()) {
    if (const auto working = working_lines(report, look); !working.empty())
      text += cat('\n', join(working, "\n"), '\n');
    text += cat('\n', join(result_lines(report, look.voice()), "\n"), '\n');
  }
  return text + '\n';
}

ExitStatus exit_status_of(const Report& report) {
  if (report.verdict == Verdict::kInvalid) return kFoundInvalid;
  const bool replays = report.verdict == Verdict::kValid || report.verdict == Verdict::kUnproven;
  return replays && report.record && (report.finished || report.record->ending) ? kSuccess
                                                                                : kInconclusive;
}

class ReplayJob final : public Job {
 public:
  ReplayJob(ReplayFlags flags, const Catalogue& catalogue, Shell& shell, Stepper stepper)
      : flags_(std::move(flags)),
        catalogue_(&catalogue),
        shell_(&shell),
        stepper_(std::move(stepper)) {
    choose_game(intake, shell, flags_.game, flags_.number, catalogue, chosen_);
    if (flags_.referee) {
      intake.read(public_key_in(key_at(shell, *flags_.referee), "--referee", catalogue,
                                [this](const PublicKey& key) { policy_.referee = key; }));
    }
    if (flags_.html) open_report(shell, intake, *flags_.html, {flags_.game}, page_file_);
    intake.then([this] { run(); });
  }

 private:
  void run() {
    checked_ = {chosen_.item.source(), check_item(chosen_.item, catalogue_->games(), policy_)};
    const Report& report = checked_.report;
    checked_.rarity = rarity_of(report, *catalogue_);
    const Rules* rules = report.record ? &catalogue_->rules_of(report.record->header) : nullptr;
    if (rules != nullptr) follow_game(*rules);
    const Message refusal = flags_.review ? make_review() : Message();
    if (flags_.json) {
      shell_->print_json(replay_json(checked_, review(), rules));
    } else {
      if (timeline_ && (!flags_.html || stepper_.run || flags_.at)) show();
      shell_->print_report(item_text(Listed::alone(checked_), shell_->style()));
    }
    if (refusal) shell_->note(refusal);
    if (chosen_.is_from_log) shell_->note(log_is_unchecked_note());
    if (!flags_.out.empty()) write_replay(rules);
    if (flags_.html) write_page();
    status = exit_status_of(report);
    if (refusal && status == kSuccess) status = kInconclusive;
  }

  void follow_game(const Rules& rules) {
    const Report& report = checked_.report;
    if (!timeline_.emplace(*report.record, rules, report.move).has_start())
      return timeline_.reset();
    look_ = catalogue_->make_look(report.record->header, shell_->style().voice);
    if (flags_.at > timeline_->moves().size()) {
      throw CommandError(
          msg("--at {move} is past the last move that can be shown; give 0 to {last}", *flags_.at,
              timeline_->moves().size()));
    }
  }

  // Says why there is none.
  Message make_review() {
    if (!timeline_) return msg("There is no game to review.");
    Message refusal = why_no_review(*timeline_, *look_);
    if (!refusal && (flags_.html || !stepper_.makes_own_review))
      review_ = review_of(*timeline_, *look_);
    return refusal;
  }
  const Review* review() const { return review_ ? &*review_ : nullptr; }

  void show() {
    const Report& report = checked_.report;
    const auto start = report.move ? flags_.at.value_or(timeline_->moves().size()) : flags_.at;
    if (!stepper_.run && !flags_.at) {
      shell_->print(game_text(*look_, *timeline_, report));
      if (review_) shell_->print_report(review_text(*review_, shell_->style()) + '\n');
      return;
    }
    if (review_ && !stepper_.makes_own_review)
      shell_->print(
          cat(shell_->say(review_->summary()), '\n', shell_->say(review_->method), "\n\n"));
    if (timeline_->keeps_secrets() && !flags_.review && !stepper_.makes_own_review)
      shell_->note(secrets_note());
    stepper_.run ? stepper_.run(report, *timeline_, review(), start)
                 : shell_->print(position_text(*look_, *timeline_, review(), start.value_or(0)));
  }

  void write_replay(const Rules* rules) {
    const Report& report = checked_.report;
    if (rules == nullptr)
      return shell_->complain(msg("there is no game to write to {file}", flags_.out));
    shell_->save_replay(flags_.out, replay_file(*report.record, *rules));
    shell_->note(
        report.verdict == Verdict::kDamaged
            ? msg("Saved the replay file {file}, as far as the game could be followed.", flags_.out)
            : msg("Saved the replay file {file}.", flags_.out));
  }

  void write_page() {
    const Report& report = checked_.report;
    const Item& item = chosen_.item;
    // With its code in it, a page can be checked without the file.
    const std::string code =
        report.verdict == Verdict::kValid ? code_for(*report.record, catalogue_->games()) : "";
    Arguments again{"verify", code.empty() ? flags_.game : code};
    if (code.empty() && item.line > 0 && item.source() == flags_.game) again[0] = "replay";
    if (code.empty() && flags_.number)
      again = {"replay", flags_.game, "--game", cat(*flags_.number)};
    add_referees(again, policy_);
    checked_.code = item.kind == Item::Kind::kCode ? item.text : code;
    page_file_->finish(replay_page(checked_, timeline_ ? &*timeline_ : nullptr, review(), flags_.at,
                                   {catalogue_, &shell_->style().voice, again, {flags_.game}}));
    shell_->note(msg("Saved the page {file}.", *flags_.html));
  }

  ReplayFlags flags_;
  const Catalogue* catalogue_;
  Shell* shell_;
  Stepper stepper_;
  ChosenGame chosen_;
  Policy policy_;
  Checked checked_;
  std::optional<Timeline> timeline_;
  std::unique_ptr<Look> look_;
  std::optional<Review> review_;
  std::unique_ptr<Shell::Writing> page_file_;
};

}  // namespace

std::string position_text(const Look& look, Timeline& timeline, const Review* review,
                          std::size_t move, bool shows_hands) {
  const Voice& voice = look.voice();
  const auto position =
      timeline.after(move, shows_hands ? timeline.widest_viewer() : Table::kOnlooker);
  std::vector<std::string> lines{move == 0 ? voice.say("The deal, before the first move.")
                                           : voice.say("After move {number} of {last}: {what}.",
                                                       move, timeline.moves().size(),
                                                       look.describe(timeline.moves()[move - 1]))};
  if (std::string news = look.news(position.table); !news.empty()) lines.push_back(std::move(news));
  lines.push_back(join(look.table_lines(position.table), "\n"));
  lines.push_back(position.turn ? voice.say("{name} is to move.", look.name(*position.turn))
                                : voice.say("The game is over."));
  if (const Review::Entry* next = review != nullptr ? review->find(move + 1) : nullptr)
    lines.push_back(cat(next->is_marked ? "! " : "", voice.say(next->advice)));
  return join(lines, "\n") + "\n\n";
}

std::unique_ptr<Job> replay_job(ReplayFlags flags, const Catalogue& catalogue, Shell& shell,
                                Stepper stepper) {
  return std::make_unique<ReplayJob>(std::move(flags), catalogue, shell, std::move(stepper));
}

}  // namespace playproof
