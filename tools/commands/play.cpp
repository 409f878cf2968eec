#include <algorithm>
#include <cstdio>
#include <utility>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/commands/commands.hpp"
#include "tools/event/log_reader.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/input/encoding.hpp"
#include "tools/input/keys.hpp"
#include "tools/output/json_output.hpp"
#include "tools/play/local_game.hpp"
#include "tools/play/remote_game.hpp"
#include "tools/screen/screens.hpp"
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
  const char* implied_game = command.rounds || command.classic_shuffle ? "blackjack" : "calc";
  plan.rules = &rules_named(command.game.empty() ? implied_game : command.game);
  plan.certify = command.certify;
  plan.shuffle_order = command.shuffle_order;
  if (command.rounds) plan.options["rounds"] = static_cast<std::int64_t>(*command.rounds);
  if (command.classic_shuffle) plan.options["shuffle"] = "classic";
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

// The menu or the set-up form, where the flags leave the game open.
std::optional<MenuChoice> choose_on_screen(const PlayCommand& command, Screen& screen,
                                           GamePlan plan, const PublicKey& key) {
  if (command.certify || !command.seats.empty() || !plan.options.empty()) return plan;
  if (command.game.empty()) return run_menu(screen, plan, key);
  if (plan.rules->max_seats > 1 && !set_up(screen, plan)) return std::nullopt;
  return plan;
}

Outcome play_choice(const PlayCommand& command, const MenuChoice& choice, const SecretKey& key,
                    Saver& saver, Frontend& frontend) {
  if (const auto* plan = std::get_if<GamePlan>(&choice)) {
    return play_locally({.header = plan->header(key.public_key())}, drivers_of(*plan), key, saver,
                        frontend);
  }
  const auto& path = std::get<std::string>(choice);
  const Record record = load_unfinished(path, key.public_key(), false);
  return play_locally(record, drivers_to_resume(command, record.header), key, saver, frontend);
}

RemotePlan remote_plan_of(const PlayCommand& command, const PublicKey& key) {
  if (command.seats.size() > 1)
    throw Failure("a referee locks the seats; give at most one --seat, for who chooses your moves");
  RemotePlan plan{Address::parse(*command.connect), load_public_key(*command.referee, "--referee"),
                  "Player", command.seats.empty() ? "human" : to_utf8(command.seats[0])};
  if (plan.seat.starts_with("human:"))
    plan.name = make_name(plan.seat.substr(plan.seat.find(':') + 1));
  if (command.name) plan.name = make_name(to_utf8(*command.name));
  if (!command.game.empty()) plan.rules = &rules_named(command.game);
  if (command.event) plan.event = load_event_id(*command.event);
  if (!command.resume.empty()) plan.start = load_unfinished(command.resume, key, true);
  return plan;
}

ExitStatus report_outcome(const PlayCommand& command, Outcome outcome, bool keep_replay) {
  const bool saved = !outcome.file.empty();
  if (outcome.ended() && !keep_replay && is_regular_file(outcome.file)) {
    std::remove(std::exchange(outcome.file, {}).c_str());
  }
  if (outcome.ended()) {
    print(cat(join(result_lines(outcome.report), "\n"), "\n\n"));
    print(outcome.code.empty() ? why_no_code(outcome.report) + '\n'
                               : cat("You won. Post this code:\n\n", outcome.code, "\n\n"));
  }
  if (!saved) {
    print("This is the replay file; copy it somewhere safe:\n");
    print_raw(replay_file(*outcome.report.record, rules_of(outcome.report.record->header)));
  } else if (outcome.ended()) {
    print(outcome.file.empty() ? "The replay was not kept.\n"
                               : cat("Replay saved: ", outcome.file, '\n'));
  } else {
    note(cat("The game is saved unfinished. Go on with: playproof play --resume ", outcome.file,
             command.connect ? cat(" --connect ", *command.connect, " --referee ", *command.referee)
                             : "",
             command.key.empty() ? "" : cat(" --key ", command.key),
             std::ranges::any_of(command.seats,
                                 [](const std::string& seat) { return seat.starts_with("exec:"); })
                 ? ", and a --seat for each person and program"
                 : ""));
  }
  if (!outcome.caution.empty()) note(outcome.caution);
  if (command.json) print_raw(play_json(outcome));
  return outcome.ended() && saved && outcome.report.record->ending->kind != Ending::Kind::kVoided
             ? kSuccess
             : kRefused;
}

}  // namespace

ExitStatus PlayCommand::run() const {
  const bool is_new_and_local = resume.empty() && !connect;
  const GamePlan plan = is_new_and_local ? plan_of(*this) : GamePlan();
  // A wrong set-up is refused before a key is made or a passphrase asked for.
  if (is_new_and_local) plan.header({});
  const SecretKey secret = load_player_key(key);
  const auto remote =
      connect ? std::optional(remote_plan_of(*this, secret.public_key())) : std::nullopt;
  if (!out.empty() && !is_same_file(out, resume)) make_room_for_replay(out);

  const auto is_person = [](const std::string& seat) { return seat.starts_with("human"); };
  const bool has_person = seats.empty() || std::ranges::any_of(seats, is_person);
  std::optional<Screen> screen;
  if (!plain && has_person && Screen::is_possible()) screen.emplace();
  std::optional<MenuChoice> choice = resume.empty() ? MenuChoice(plan) : MenuChoice(resume);
  if (screen && is_new_and_local)
    choice = choose_on_screen(*this, *screen, plan, secret.public_key());
  if (!choice) return kSuccess;

  const auto* saved_game = std::get_if<std::string>(&*choice);
  Saver saver(out.empty() && saved_game != nullptr ? *saved_game : out);
  const auto frontend = screen ? make_screen_mode(*screen) : make_line_mode();
  Outcome outcome = remote ? play_remotely(*remote, secret, saver, *frontend)
                           : play_choice(*this, *choice, secret, saver, *frontend);
  screen.reset();
  const auto* played = std::get_if<GamePlan>(&*choice);
  return report_outcome(*this, std::move(outcome), played == nullptr || played->keep_replay);
}

}  // namespace playproof
