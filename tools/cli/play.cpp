#include <algorithm>
#include <cstdio>
#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/names.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/local_game.hpp"
#include "tools/terminal/program_shell.hpp"
#include "tools/terminal/remote_game.hpp"
#include "tools/terminal/screens.hpp"

namespace playproof {
namespace {

std::vector<Driver> parse_seats(const std::vector<std::string>& seats, const Rules& rules) {
  std::vector<Driver> drivers;
  drivers.reserve(seats.size());
  for (const std::string& seat : seats) drivers.push_back(Driver::parse(seat, rules));
  return drivers;
}

GamePlan plan_of(const PlayCommand& command, const Catalogue& catalogue,
                 const Preferences& preferences) {
  GamePlan plan;
  const std::string& game = command.game.empty() ? command.game_of_flags : command.game;
  // Whoever names a file of rules means to play it.
  const auto& entries = catalogue.entries();
  plan.rules = game.empty() ? &catalogue.current_rules(
                                  entries.back().source.empty() ? entries.front() : entries.back())
                            : &catalogue.rules_named(game);
  plan.certify = command.certify || command.daily;
  plan.shuffle_order = command.shuffle_order;
  plan.options = command.flag_options;
  for (const std::string& text : command.options) {
    const auto [option, is_new] = plan.options.insert(parse_option(text));
    if (!is_new)
      throw CommandError(
          msg("the option {option} is given twice; keep one", in_quotes(option->first)));
  }
  if (command.seed) plan.phrase = *command.seed;
  if (command.daily) plan.phrase = daily_phrase(now());
  plan.seats = parse_seats(command.seats, *plan.rules);
  if (plan.certify && plan.seats.size() > 1) {
    throw CommandError(
        msg("--certify locks the seats; give at most one --seat, for who chooses your moves"));
  }
  if (plan.seats.empty()) {
    plan.seats = plan.certify ? std::vector<Driver>(1) : GamePlan::usual_seats(*plan.rules);
  }
  if (command.name) {
    Driver* own = own_seat(plan);
    (own != nullptr ? *own : plan.seats[0]).name = make_name(*command.name);
  } else if (command.seats.empty()) {
    plan.seats[0].name = preferences.name();
  }
  return plan;
}

// The unfinished game in a file, if `key` signed it.
Record load_unfinished(const std::string& path, const Catalogue& catalogue, const SecretKey& key,
                       bool refereed) {
  const Report report = check_item(ProgramShell(catalogue).game(path).item, catalogue.games());
  const auto refuse = [&](const Message& why) {
    throw CommandError(msg("cannot resume {file}: {why}", path, why), kInconclusive);
  };
  if (report.verdict == Verdict::kValid)
    refuse(msg("that game is over; see it with `{program} replay`"));
  if (report.reason != reason::kUnfinished) refuse(message_of(report));
  const Header& header = report.record->header;
  if (header.referee_key.has_value() != refereed || !header.player_key) {
    refuse(refereed ? msg("no referee holds that game; leave out --connect")
                    : msg("a referee holds that game; add --connect and --referee"));
  }
  if (!header.player_key->same_key(key.public_key()) &&
      !(refereed &&
        header.player_key->same_key(link_key(own_link(key, *header.referee_key)).public_key())))
    refuse(msg("it was begun with the key {key}; name its file with --key",
               header.player_key->text()));
  return *report.record;
}

std::vector<Driver> drivers_to_resume(const PlayCommand& command, const Header& header,
                                      const Rules& rules) {
  const std::size_t open_seats =
      header.seats.size() - std::ranges::count(header.seats, Seat::Kind::kBot, &Seat::kind);
  if (command.seats.empty()) return std::vector<Driver>(open_seats);
  if (command.seats.size() != open_seats) {
    throw CommandError(
        plural("that game has {count} seat besides its bots; give one --seat for each, or none",
               "that game has {count} seats besides its bots; give one --seat for each, or none",
               open_seats));
  }
  return parse_seats(command.seats, rules);
}

// The menu or the set-up form, where the flags leave the game open.
std::optional<MenuChoice> choose_on_screen(const PlayCommand& command, Screen& screen,
                                           const TerminalGames& games, const GamePlan& from_flags,
                                           const Preferences& preferences, const PublicKey& key) {
  if (command.game.empty()) return run_menu(screen, games, from_flags, preferences, key);
  GamePlan plan = preferences.form_for(*from_flags.rules, from_flags);
  return set_up(screen, games, plan) ? std::optional<MenuChoice>(plan) : std::nullopt;
}

bool leaves_game_open(const PlayCommand& command, const GamePlan& plan) {
  return !plan.certify && command.seats.empty() && plan.options.empty() &&
         (command.game.empty() || plan.rules->max_seats > 1);
}

// Says what could not be kept, for when the screen is gone.
Message keep_preferences(const GamePlan& plan, bool is_from_form) {
  try {
    Preferences::keep_name(plan);
    // A shared deal is for one occasion, and so is its set-up.
    if (is_from_form && !plan.phrase) Preferences::keep_set_up(plan);
    return {};
  } catch (const CommandError& error) {
    return msg("your name and set-up are not remembered: {problem}", error.message);
  }
}

// The chosen game, and each that the player then asks for. Those are saved in the games folder.
std::vector<Outcome> play_choice(const PlayCommand& command, const MenuChoice& choice,
                                 const Playing& with) {
  const PublicKey& key = with.key.public_key();
  const auto* plan = std::get_if<GamePlan>(&choice);
  const Record first = plan != nullptr ? Record{.header = plan->header(key)}
                                       : load_unfinished(std::get<GameToResume>(choice).path,
                                                         with.catalogue, with.key, false);
  const std::vector<Driver> drivers =
      plan != nullptr
          ? app::Play::drivers_of(*plan)
          : drivers_to_resume(command, first.header, with.catalogue.rules_of(first.header));
  std::vector outcomes{play_locally(first, drivers, with)};
  while (with.frontend.wants_rematch()) {
    with.saver = Saver({});
    outcomes.push_back(play_locally({.header = rematch_of(first.header)}, drivers, with));
  }
  return outcomes;
}

RemotePlan remote_plan_of(const PlayCommand& command, const Catalogue& catalogue,
                          const Preferences& preferences, const SecretKey& key) {
  if (command.seats.size() > 1)
    throw CommandError(
        msg("a referee locks the seats; give at most one --seat, for who chooses your moves"));
  RemotePlan plan{Address::parse(*command.connect),
                  command.seats.empty() ? "human" : command.seats[0],
                  {load_public_key(*command.referee, "--referee", catalogue)}};
  app::Seat::Wish& wish = plan.wish;
  if (command.seats.empty() && !preferences.name().empty()) wish.name = preferences.name();
  if (plan.seat.starts_with("human:"))
    wish.name = make_name(plan.seat.substr(plan.seat.find(':') + 1));
  if (command.name) wish.name = make_name(*command.name);
  if (!command.game.empty()) wish.rules = &catalogue.rules_named(command.game);
  if (command.event) {
    fetch_for(event_id_in(event_at(ProgramShell(catalogue), *command.event), catalogue,
                          [&](const EventId& id) { wish.event = id; }));
  }
  if (!command.resume.empty()) wish.start = load_unfinished(command.resume, catalogue, key, true);
  wish.wants_link =
      wish.start ? !wish.start->header.player_key->same_key(key.public_key()) : command.key.empty();
  return plan;
}

Message how_to_go_on(const PlayCommand& command, const std::string& file,
                     const std::string& rules_flags) {
  const std::string arguments = cat(
      "play --resume ", file, rules_flags,
      command.connect ? cat(" --connect ", *command.connect, " --referee ", *command.referee) : "",
      command.key.empty() ? "" : cat(" --key ", command.key));
  const auto is_program = [](const std::string& seat) { return seat.starts_with("exec:"); };
  if (std::ranges::none_of(command.seats, is_program))
    return msg("The game is saved unfinished. Go on with: {program} {arguments}", arguments);
  return msg(
      "The game is saved unfinished. Go on with: {program} {arguments}, and a --seat for each "
      "person and program",
      arguments);
}

// A referee keeps two clients of one game in step, so the second one only saves elsewhere.
Saver saver_for(const std::string& path, bool refereed) {
  Saver saver(path);
  if (saver.is_locked_out() && !refereed) {
    throw CommandError(
        msg("another `{program} play` is using {file}; go on there, or quit it first", path),
        kInconclusive);
  }
  return saver;
}

ExitStatus report_outcome(const PlayCommand& command, const TerminalGames& catalogue,
                          Outcome outcome, bool keep_replay) {
  const Rules& rules = catalogue.rules_of(outcome.report.record->header);
  const bool saved = !outcome.file.empty();
  if (outcome.ended() && !keep_replay && is_regular_file(outcome.file)) {
    std::remove(std::exchange(outcome.file, {}).c_str());
  }
  if (outcome.ended()) {
    print(cat(join(result_lines(outcome.report, voice()), "\n"), "\n\n"));
    print(outcome.code.empty()
              ? say(why_no_code(outcome.report, rules)) + '\n'
              : cat(say(code_words(outcome.report)), "\n\n", outcome.code, "\n\n"));
    if (outcome.rarity) print_line(outcome.rarity->words());
  }
  if (!saved) {
    print_line(msg("This is the replay file; copy it somewhere safe:"));
    print_raw(replay_file(*outcome.report.record, rules));
  } else if (outcome.ended()) {
    print_line(outcome.file.empty() ? msg("The replay was not kept.")
                                    : msg("Replay saved: {file}", outcome.file));
  } else {
    note(how_to_go_on(command, outcome.file, catalogue.rules_flags));
  }
  if (outcome.caution) note(outcome.caution);
  if (command.json) print_raw(play_json(outcome));
  return outcome.ended() && saved && outcome.report.record->ending->kind != Ending::Kind::kVoided
             ? kSuccess
             : kInconclusive;
}

}  // namespace

ExitStatus PlayCommand::run(const TerminalGames& games) const {
  const bool is_new_and_local = resume.empty() && !connect;
  // A script must play the same game whatever a person last chose.
  const Preferences preferences = is_interactive() ? Preferences::load(games) : Preferences();
  const GamePlan plan = is_new_and_local ? plan_of(*this, games, preferences) : GamePlan();
  // A wrong set-up is refused before a key is made or a passphrase asked for.
  if (is_new_and_local) plan.header({});
  const SecretKey secret = load_player_key(key, games);
  // The file is locked before it is read, so that what is resumed is its latest state.
  Saver saver = saver_for(out.empty() ? resume : out, connect.has_value());
  auto remote =
      connect ? std::optional(remote_plan_of(*this, games, preferences, secret)) : std::nullopt;
  if (!out.empty() && !is_same_file(out, resume) && !saver.is_locked_out())
    make_room_for_replay(out, games, note);

  const auto is_person = [](const std::string& seat) { return seat.starts_with("human"); };
  const bool has_person = seats.empty() || std::ranges::any_of(seats, is_person);
  std::optional<Screen> screen;
  if (!plain && has_person && Screen::is_possible()) screen.emplace();
  std::optional<MenuChoice> choice =
      resume.empty() ? MenuChoice(plan) : MenuChoice(GameToResume{resume});
  const bool asks = screen && is_new_and_local && leaves_game_open(*this, plan);
  if (asks)
    choice = choose_on_screen(*this, *screen, games, plan, preferences, secret.public_key());
  if (!choice) return kSuccess;
  const auto* played = std::get_if<GamePlan>(&*choice);
  const bool is_own_choice =
      played != nullptr && is_new_and_local && is_interactive() && seats.empty();
  const Message not_kept = is_own_choice ? keep_preferences(*played, asks) : Message();

  const auto* saved_game = std::get_if<GameToResume>(&*choice);
  if (saved_game != nullptr && out.empty() && resume.empty())
    saver = saver_for(saved_game->path, saved_game->address.has_value());
  PlayCommand as_chosen = *this;
  if (saved_game != nullptr && saved_game->address) {
    as_chosen.resume = saved_game->path;
    as_chosen.connect = saved_game->address;
    as_chosen.referee = saved_game->referee;
    remote = remote_plan_of(as_chosen, games, preferences, secret);
  }
  const auto frontend = screen ? make_screen_mode(*screen, games) : make_line_mode();
  ErrorFile program_errors(saver);
  // A saved game gives away its deal.
  const Venue venue{!no_sandbox, {key, out, resume}};
  const Playing with{games, secret, saver, program_errors, *frontend, venue};
  std::vector<Outcome> outcomes =
      remote ? std::vector{play_remotely(*remote, with)} : play_choice(*this, *choice, with);
  screen.reset();
  if (not_kept) warn(not_kept);
  if (const Message where = program_errors.finish()) note(where);
  ExitStatus status = kSuccess;
  for (Outcome& outcome : outcomes) {
    if (&outcome != outcomes.data()) print("\n");
    status = report_outcome(as_chosen, games, std::move(outcome),
                            played == nullptr || played->keep_replay);
  }
  return status;
}

}  // namespace playproof
