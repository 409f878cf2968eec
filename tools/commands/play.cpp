#include <algorithm>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/input/encoding.hpp"
#include "tools/input/keys.hpp"
#include "tools/output/json_output.hpp"
#include "tools/play/local_game.hpp"
#include "tools/system/files.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

std::vector<Driver> parse_seats(const std::vector<std::string>& seats, const Rules& rules) {
  std::vector<Driver> drivers;
  drivers.reserve(seats.size());
  for (const std::string& seat : seats) drivers.push_back(Driver::parse(to_utf8(seat), rules));
  return drivers;
}

GamePlan plan_of(const PlayCommand& command) {
  GamePlan plan;
  plan.rules = &rules_named(command.game.empty() ? catalogue().front().name : command.game);
  plan.certify = command.certify;
  plan.shuffle_order = command.shuffle_order;
  if (command.seed) plan.phrase = to_utf8(*command.seed);
  plan.seats = parse_seats(command.seats, *plan.rules);
  if (plan.certify && plan.seats.size() > 1) {
    throw Failure("--certify locks the seats; give at most one --seat, for who chooses your moves");
  }
  if (plan.seats.empty()) {
    plan.seats = plan.certify ? std::vector<Driver>(1) : GamePlan::usual_seats(*plan.rules);
  }
  if (command.name) {
    auto own = std::ranges::find(plan.seats, Driver::Kind::kPerson, &Driver::kind);
    if (own == plan.seats.end()) own = plan.seats.begin();
    own->name = make_name(to_utf8(*command.name));
  }
  return plan;
}

std::vector<Driver> drivers_to_resume(const PlayCommand& command, const Header& header) {
  const std::size_t open_seats =
      header.seats.size() - std::ranges::count(header.seats, Seat::Kind::kBot, &Seat::kind);
  if (command.seats.empty()) return std::vector<Driver>(open_seats);
  if (command.seats.size() != open_seats) {
    throw Failure(cat("that game has ", counted(open_seats, "seat"),
                      " besides its bots; give one --seat for each, or none"));
  }
  return parse_seats(command.seats, rules_of(header));
}

ExitStatus report_outcome(const PlayCommand& command, const Outcome& outcome) {
  if (outcome.ended()) {
    print(cat(join(result_lines(outcome.report), "\n"), "\n\n"));
    print(outcome.code.empty() ? why_no_code(outcome.report) + '\n'
                               : cat("You won. Post this code:\n\n", outcome.code, "\n\n"));
  }
  if (outcome.file.empty()) {
    print("This is the replay file; copy it somewhere safe:\n");
    print(replay_file(*outcome.report.record, rules_of(outcome.report.record->header)));
  } else if (outcome.ended()) {
    print(cat("Replay saved: ", outcome.file, '\n'));
  } else {
    note(cat("The game is saved unfinished. Go on with: playproof play --resume ", outcome.file,
             command.key.empty() ? "" : cat(" --key ", command.key)));
  }
  if (command.json) print_raw(play_json(outcome));
  return outcome.ended() && !outcome.file.empty() ? kSuccess : kRefused;
}

}  // namespace

ExitStatus PlayCommand::run() const {
  std::optional<GamePlan> plan;
  if (resume.empty()) {
    plan = plan_of(*this);
    plan->header({});  // Refuses a wrong set-up before a key is made or a passphrase asked for.
  }
  const SecretKey secret = load_player_key(key);
  const Record record = plan ? Record{.header = plan->header(secret.public_key())}
                             : load_unfinished(resume, secret.public_key());
  const auto drivers = plan ? drivers_of(*plan) : drivers_to_resume(*this, record.header);
  if (!out.empty() && !is_same_file(out, resume)) make_room_for_replay(out);
  Saver saver(out.empty() ? resume : out);
  return report_outcome(*this, play_locally(record, drivers, secret, &saver, *make_line_mode()));
}

}  // namespace playproof
