
#include "engine/core/extras.hpp"
#include "tools/cli/commands.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/posix/program.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

constexpr std::size_t kGames = 8;

// The deals are fixed, so that a failure can be repeated.
std::optional<Forfeit> try_out(Program& program, const Rules& rules) {
  const std::vector<Bot> bots = quick_bots(rules);
  for (std::size_t game = 0; game < kGames; ++game) {
    Header header{.rules = rules.name, .deal = SharedDeal{cat("bot check ", game + 1)}};
    if (rules.certified) header.options = rules.certified->options;
    const std::size_t seats = rules.max_seats - game % (rules.max_seats - rules.min_seats + 1);
    // In a game without bots, the rivals are guests who move at random.
    BotChooser guest(random_bot(),
                     Random(Seed{}, Random::Purpose::kBot, static_cast<std::uint32_t>(game)));
    const bool has_bots = !bots.empty();
    header.seats.assign(seats, has_bots
                                   ? Seat{"Rival", Seat::Kind::kBot, bots[game % bots.size()].name}
                                   : Seat{"Rival"});
    header.seats[game % seats] = {"Your bot"};
    std::vector<Chooser*> choosers(seats, has_bots ? nullptr : &guest);
    choosers[game % seats] = &program;
    Match match(rules, header);
    MatchHost host(match);
    if (auto forfeit = drive(host, choosers)) return forfeit;
  }
  try {
    program.expect_silence(std::chrono::milliseconds(100));
    return std::nullopt;
  } catch (const Forfeit& forfeit) {
    return forfeit;
  }
}

}  // namespace

ExitStatus BotCheckCommand::run(const TerminalGames& games) const {
  std::vector<const Rules*> tried;
  for (const GameEntry& entry : games.entries()) tried.push_back(&games.current_rules(entry));
  if (!game.empty()) tried = {&games.rules_named(game)};
  std::string line = join(command, " ");
  if (line.starts_with("exec:")) line.erase(0, std::string_view("exec:").size());
  ProgramLimits limits;
  if (move_time_ms) limits.move = std::chrono::milliseconds(*move_time_ms);

  std::size_t passed = 0;
  for (const Rules* rules : tried) {
    Program program(line, ".", limits);
    const auto forfeit = try_out(program, *rules);
    passed += forfeit ? 0 : 1;
    if (json) {
      print_raw(bot_check_json(rules->name, forfeit ? &*forfeit : nullptr));
    } else if (forfeit) {
      print_line(msg("{rules}: would forfeit by {account}", rules->name, forfeit->account()));
    } else {
      print_line(plural("{rules}: ok, it played {count} game",
                        "{rules}: ok, it played {count} games", kGames, rules->name));
    }
  }
  if (passed > 0 && passed < tried.size())
    note(msg("If it is meant for one game only, name that game with --game."));
  return passed == tried.size() ? kSuccess : kFoundInvalid;
}

}  // namespace playproof
