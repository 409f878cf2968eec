#include "engine/core/cat.hpp"
#include "tools/commands/commands.hpp"
#include "tools/event/program_game.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/output/json_output.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

constexpr std::size_t kGames = 8;

// The deals are fixed, so that a failure can be repeated.
std::optional<Forfeit> try_out(Program& program, const Rules& rules) {
  for (std::size_t game = 0; game < kGames; ++game) {
    Header header{.rules = rules.name, .deal = SharedDeal{cat("bot check ", game + 1)}};
    if (rules.certified) header.options = rules.certified->options;
    const std::size_t seats = rules.max_seats - game % (rules.max_seats - rules.min_seats + 1);
    header.seats.assign(seats,
                        {"Rival", Seat::Kind::kBot, rules.bots.at(game % rules.bots.size()).name});
    header.seats[game % seats] = {"Your bot"};
    std::vector<Program*> programs(seats);
    programs[game % seats] = &program;
    Match match(rules, header);
    if (auto forfeit = play_with_programs(match, programs)) return forfeit;
  }
  try {
    program.expect_silence(std::chrono::milliseconds(100));
    return std::nullopt;
  } catch (const Forfeit& forfeit) {
    return forfeit;
  }
}

}  // namespace

ExitStatus BotCheckCommand::run() const {
  std::vector<const Rules*> games;
  for (const GameEntry& entry : catalogue()) games.push_back(&rules_named(entry.name));
  if (!game.empty()) games = {&rules_named(game)};
  std::string line = join(command, " ");
  if (line.starts_with("exec:")) line.erase(0, std::string_view("exec:").size());
  ProgramLimits limits;
  if (move_time_ms) limits.move = std::chrono::milliseconds(*move_time_ms);

  std::size_t passed = 0;
  for (const Rules* rules : games) {
    Program program(line, ".", limits);
    const auto forfeit = try_out(program, *rules);
    passed += forfeit ? 0 : 1;
    if (json) {
      print_raw(bot_check_json(rules->name, forfeit ? &*forfeit : nullptr));
    } else {
      print(cat(rules->name,
                forfeit ? ": would forfeit by " + forfeit->account()
                        : cat(": ok, it played ", kGames, " games"),
                '\n'));
    }
  }
  if (passed > 0 && passed < games.size())
    note("If it is meant for one game only, name that game with --game.");
  return passed == games.size() ? kSuccess : kFoundInvalid;
}

}  // namespace playproof
