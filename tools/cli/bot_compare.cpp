
#include "common/text.hpp"
#include "libverify/event/standings.hpp"
#include "tools/cli/commands.hpp"
#include "tools/kit/host/trial.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/view/game_plan.hpp"
#include "tools/posix/process/parallel.hpp"
#include "tools/posix/process/planner.hpp"
#include "tools/posix/process/program_pool.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/progress.hpp"

namespace playproof {
namespace {

// Without --game, the first that has the built-in bots that were named.
const Rules& rules_to_compare(const BotCompareCommand& command, const Catalogue& catalogue) {
  if (!command.game.empty()) return catalogue.rules_named(command.game);
  for (const GameEntry& entry : catalogue.entries()) {
    const Rules& rules = catalogue.current_rules(entry);
    const auto fits = [&](std::string_view seat) {
      return !seat.starts_with("bot:") || rules.find_bot(seat.substr(4)) != nullptr;
    };
    if (fits(command.first) && fits(command.second)) return rules;
  }
  return catalogue.current_rules(catalogue.entries().front());
}

std::string percent(double share) {
  return decimal(100 * share, 1);
}

std::string points(double share) {
  return cat(share > 0 ? "+" : "", decimal(100 * share, 2));
}

class Comparison {
 public:
  Comparison(const BotCompareCommand& command, const Rules& rules)
      : command_(&command), rules_(&rules), seats_{command.first, command.second} {
    for (std::size_t side = 0; side < 2; ++side) {
      if (!seats_[side].starts_with("bot:") && !seats_[side].starts_with("exec:")) {
        throw CommandError(
            msg("the seat {text} is not bot:NAME or exec:COMMAND", in_quotes(seats_[side])));
      }
      const Driver driver = Driver::parse(seats_[side], rules);
      if (driver.kind == Driver::Kind::kBot) {
        bots_[side] = rules.find_bot(driver.detail);
      } else {
        programs_[side].command = driver.detail;
      }
    }
  }

  void run() {
    const std::size_t jobs = command_->jobs.value_or(core_count());
    ProgramLimits limits;
    if (command_->move_time_ms) limits.move = std::chrono::milliseconds(*command_->move_time_ms);
    const Venue venue{.has_sandbox = !command_->no_sandbox};
    ProgramPool programs(plan_launches({programs_.begin(), programs_.end()}, venue), limits, jobs);
    Progress progress(0, command_->most_games);
    bool is_done = false;
    // Games that finish after the deciding one are left out, so the threads change nothing.
    const auto take = [&](Pair& pair) {
      if (is_done) return;
      count(pair, progress);
      progress.show(wins_.games());
      is_done = wins_.games() % kGamesALook == 0 && wins_.estimate().is_clear();
    };
    const auto workers = make_threads(jobs);
    for (std::uint64_t game = 1; game <= command_->most_games && !is_done; ++game)
      workers->add([&, game](std::size_t worker) { return play(game, programs, worker); }, take);
    if (!is_done) workers->wait();
  }

  void report() const {
    if (command_->json) {
      print_raw(bot_compare_json(rules_->name, wins_, forfeits_));
      return;
    }
    print_line(plural("{rules}: each played {count} game, on the same deal and seat.",
                      "{rules}: each played {count} games, on the same deals and seats.",
                      wins_.games(), rules_->name));
    for (std::size_t side = 0; side < 2; ++side) {
      const double rate = static_cast<double>(wins_.of(side)) / static_cast<double>(wins_.games());
      const Message forfeited = plural("{count} forfeit", "{count} forfeits", forfeits_[side]);
      print(cat("  ", side + 1, "  ", seats_[side], ": ",
                say(list_of({msg("won {games} ({percent}%)", wins_.of(side), percent(rate)),
                             forfeits_[side] > 0 ? forfeited : Message()})),
                '\n'));
    }
    const PairedWins::Estimate estimate = wins_.estimate();
    print_line(
        msg("Bot 1 minus bot 2: {difference} percentage points, 95% interval {low} to {high}.",
            points(estimate.difference), points(estimate.low), points(estimate.high)));
    print_line(answer(estimate));
    if (const auto unpaired = wins_.unpaired_games(); unpaired > wins_.games())
      print_line(
          msg("On separate deals, this would have taken about {number} games each.", *unpaired));
  }

 private:
  static constexpr std::uint64_t kGamesALook = 20;
  static constexpr std::uint64_t kHopelessForfeits = 3;

  struct Pair {
    std::array<Trial::Result, 2> results;
    std::vector<Message> warnings;
  };

  Pair play(std::uint64_t game, ProgramPool& programs, std::size_t worker) const {
    const Trial trial = Trial::drawn(*rules_, command_->seed, game);
    Pair pair;
    const auto play_both = [&](const std::vector<Chooser*>& choosers) {
      for (std::size_t side = 0; side < 2; ++side) {
        pair.results[side] =
            bots_[side] != nullptr ? trial.play(*bots_[side], side) : trial.play(*choosers[side]);
      }
    };
    programs.seat({0, 1}, worker, play_both,
                  [&](const Message& warning) { pair.warnings.push_back(warning); });
    return pair;
  }

  void count(const Pair& pair, Progress& progress) {
    for (const Message& warning : pair.warnings) {
      progress.clear();
      warn(warning);
    }
    wins_.add(pair.results[0].won, pair.results[1].won);
    for (std::size_t side = 0; side < 2; ++side) {
      const std::optional<Forfeit>& forfeit = pair.results[side].forfeit;
      if (!forfeit) continue;
      if (++forfeits_[side] == 1) {
        progress.clear();
        warn(msg("{name} forfeits game {slot} by {account}", seats_[side], wins_.games(),
                 forfeit->account()));
      }
      if (forfeits_[side] == kHopelessForfeits && wins_.games() == kHopelessForfeits) {
        throw CommandError(
            msg("{name} forfeited each of its first {number} games; the warning above says why. If "
                "it is meant for another game, name that with --game",
                seats_[side], kHopelessForfeits),
            kFoundInvalid);
      }
    }
  }

  Message answer(const PairedWins::Estimate& estimate) const {
    if (const auto better = estimate.better())
      return msg("Bot {number} is better: {name}", *better + 1, seats_[*better]);
    return estimate.is_level()
               ? msg("Neither is better by more than 1 percentage point.")
               : msg("These games cannot tell them apart; allow more with --games.");
  }

  const BotCompareCommand* command_;
  const Rules* rules_;
  std::array<std::string, 2> seats_;
  std::array<const Bot*, 2> bots_{};  // Null for a program.
  std::array<ProgramSeat, 2> programs_;
  PairedWins wins_;
  std::array<std::uint64_t, 2> forfeits_{};
};

}  // namespace

ExitStatus BotCompareCommand::run(const TerminalGames& games) const {
  Comparison comparison(*this, rules_to_compare(*this, games));
  comparison.run();
  comparison.report();
  return kSuccess;
}

}  // namespace playproof
