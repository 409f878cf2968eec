// The command line. CLI11 is slow to compile, so every command's flags are declared here.
#include "tools/cli/command_line.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>

#include "common/cat.hpp"
#include "libverify/crypto/key_system_error.hpp"
#include "libverify/record/limits.hpp"
#include "tools/cli/arguments.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/language.hpp"
#include "tools/cli/rules_files.hpp"
#include "tools/cli/usage.hpp"
#include "tools/kit/script/messages.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/posix/process/shortage.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

std::string version_line() {
  const std::string& program = voice().program();
  return program == Voice().program()
             ? cat(program, ' ', PLAYPROOF_VERSION)
             : say("{program}, built on Playproof {version}", PLAYPROOF_VERSION);
}

class CommandLine {
 public:
  CommandLine(TerminalGames& games, const char* page)
      : games_(&games), web_{.page = page}, season_run_{{.page = page}}, board_{{.page = page}} {
    app_.set_help_flag("-h,--help", say("Print this help message and exit"));
    app_.set_version_flag("--version", version_line(),
                          say("Display program version information and exit"));
    list_general_flags(app_);
    // For the build, and in no group so that --help leaves it out.
    app_.add_option("--help-file", help_file_)
        ->check(CLI::IsMember({"man", "bash", "zsh"}))
        ->group("");
    app_.require_subcommand(0, 1);
    app_.footer(say("Run `{program} COMMAND --help` for a command's flags."));
    add_verify();
    add_play();
    add_replay();
    add_games();
    add_code();
    add_rules();
    add_web();
    add_key();
    add_tournament();
    add_referee();
    add_season();
    add_board();
    add_audit();
    add_bot();
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(shielded(argc, argv));
    } catch (const CLI::CallForHelp&) {
      print(help());
      return kSuccess;
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return app_.exit(error);
      throw CommandError(msg("{mistake}; see `{program} {arguments}`", mistake_in_call(error),
                             command_given() + "--help"));
    }
    if (chosen_) return chosen_();
    if (help_file_.empty()) {
      note(verbatim(help()));
      return kWrongCall;
    }
    std::vector<CommandHelp> commands;
    describe(app_, "", commands);
    print_raw(help_file(help_file_, commands, *games_));
    return kSuccess;
  }

 private:
  std::string command_given() const {
    std::string words;
    for (auto given = app_.get_subcommands(); !given.empty();
         given = given.front()->get_subcommands()) {
      words += given.front()->get_name() + ' ';
    }
    return words;
  }

  std::string help() const {
    const CLI::App* app = &app_;
    while (!app->get_subcommands().empty()) app = app->get_subcommands().front();
    return help_text(*app, std::string(trim(cat(voice().program(), ' ', command_given()))));
  }

  // Only to be listed, since they have been taken from the arguments.
  void list_general_flags(CLI::App& app) const {
    if (games_->engine) {
      app.add_option("--rules", CLI::callback_t(),
                     say("Also load these rules in JavaScript; may be repeated"))
          ->type_name("FILE.js|DIR");
    }
    app.add_option("--lang", CLI::callback_t(), say("The language; the locale's if left out"))
        ->type_name(language_codes("|"));
  }

  template <typename Command>
  CLI::App& add(CLI::App& parent, const char* name, const Message& summary, Command& command) {
    CLI::App& app = *parent.add_subcommand(name, say(summary));
    app.callback([this, &command] { chosen_ = [this, &command] { return command.run(*games_); }; });
    if constexpr (requires { command.json; })
      switch_flag(app, "--json", command.json, msg("Print JSON, one object a line"));
    if constexpr (requires { command.no_sandbox; }) {
      switch_flag(app, "--no-sandbox", command.no_sandbox,
                  msg("Let exec: programs do all that you can, such as reading your key"));
    }
    list_general_flags(app);
    return app;
  }

  static void add_jobs(CLI::App& app, std::optional<std::size_t>& jobs) {
    number(app, "--jobs", "N", jobs, 1, 256, msg("Threads to use; one a core if left out"));
  }

  template <typename Command>
  static void add_checking_flags(CLI::App& app, Command& command) {
    repeated(app, "--referee", "KEY", command.referees,
             msg("Require this referee's or organiser's signature; repeat it for any of several"));
    if constexpr (std::is_same_v<Command, VerifyCommand>) {
      repeated(app, "--event", "LOG|DIR|ID", command.event,
               msg("Require this event, or an event of this season"));
    } else {
      text(app, "--event", "LOG|ID", command.event, msg("Require this event"));
    }
    text(app, "--csv", "FILE", command.csv, msg("Also write the results for a spreadsheet"));
    text(app, "--html", "FILE", command.html, msg("Also write the results as a web page"));
    text(app, "--link", "PAGE-URL", command.link,
         msg("With --html, link the games to the page at this address"))
        ->needs("--html");
    switch_flag(app, "--problems", command.problems, msg("Show only what is not valid"));
    add_jobs(app, command.jobs);
  }

  template <typename Command>
  static void add_log_flags(CLI::App& app, Command& command) {
    text(app, "event", "EVENT.json", command.event, msg("The event file"))->required();
    text(app, "--key", "FILE", command.key, msg("Your secret key"))->required();
    text(app, "--out", "LOG", command.out, msg("The log to write"))->required();
    switch_flag(app, "--resume", command.resume, msg("Go on with a log that was interrupted"));
  }

  void add_referee() {
    CLI::App& app = add(app_, "referee", msg("Hold the deck for remote players"), referee_);
    add_log_flags(app, referee_);
    text(app, "--encoding", "NAME", referee_.encoding,
         msg("Read the roster in this encoding, such as cp949"));
    text(app, "--listen", "HOST:PORT", referee_.listen,
         msg("Where to listen; 127.0.0.1:7575 if left out"));
    switch_flag(app, "--close", referee_.close,
                msg("End the event: write the closing line and exit"));
    add_limits(app, referee_.limits);
    add_limit(app, "--grace-seconds", referee_.limits.grace_seconds, 0,
              msg("Time to rejoin after a drop"));
  }

  static void add_limit(CLI::App& app, const char* flag, std::size_t& value, std::size_t least,
                        const Message& help) {
    number(app, flag, "N", value, least, 1'000'000,
           msg("{help}; {number} if left out", help, value));
  }

  static void add_limits(CLI::App& app, RefereeLimits& limits) {
    add_limit(app, "--max-connections", limits.connections, 1, msg("Connections at once"));
    add_limit(app, "--max-per-address", limits.connections_per_address, 1,
              msg("Connections from one address"));
    add_limit(app, "--games-per-minute", limits.games_per_minute, 1,
              msg("New games from one address"));
    add_limit(app, "--max-line-bytes", limits.line_bytes, 1024, msg("Length of a player's line"));
    add_limit(app, "--idle-seconds", limits.idle_seconds, 1,
              msg("Time to begin a game after connecting"));
  }

  static void add_serving(CLI::App& app, Serving& command, const Message& folder) {
    text(app, "--out", "DIR", command.out, folder)->required();
    text(app, "--http", "HOST:PORT", command.http,
         msg("Where to serve the page; 127.0.0.1:7576 if left out"));
    text(app, "--listen", "HOST:PORT", command.listen, msg("Also serve terminal players here"));
    text(app, "--url", "PUBLIC-URL", command.url, msg("The address that members open"));
    switch_flag(app, "--trust-proxy", command.trust_proxy,
                msg("Take each member's address from the proxy in front"));
    add_limits(app, command.limits);
    add_limit(app, "--names-per-day", command.limits.names_per_day, 1,
              msg("New names from one address, where anyone may join"));
  }

  void add_board() {
    CLI::App& app = add(app_, "board", msg("Serve a leaderboard that anyone can join"), board_);
    text(app, "game", "FILE.js|GAME", board_.game, msg("A file of rules, or a built-in game"))
        ->required();
    add_serving(app, board_, msg("The board's folder"));
  }

  void add_season() {
    CLI::App& season =
        *app_.add_subcommand("season", say("Run refereed events that members join by a link"))
             ->require_subcommand(1);
    CLI::App& run = add(season, "run", msg("Serve a season, or go on with one"), season_run_);
    text(run, "season", "SEASON.json", season_run_.season, msg("The season file"))->required();
    text(run, "--key", "FILE", season_run_.key, msg("Your secret key"))->required();
    add_serving(run, season_run_, msg("The season's folder"));
    text(run, "--encoding", "NAME", season_run_.encoding,
         msg("Read the roster in this encoding, such as cp949"));

    const auto add_for_folder = [&](const char* name, const Message& summary,
                                    auto& command) -> CLI::App& {
      CLI::App& app = add(season, name, summary, command);
      text(app, "folder", "DIR", command.folder, msg("The season's folder"))->required();
      return app;
    };
    add_for_folder("status", msg("Show who has not joined or played, and the last result"),
                   season_status_);

    switch_flag(add_for_folder("desk", msg("Print the link of the moderator's desk"), season_desk_),
                "--replace", season_desk_.replace,
                msg("End the earlier link and the members' unused ones, and make new ones"));

    CLI::App& invite =
        add_for_folder("invite", msg("Print a link for each member"), season_invite_);
    positionals(invite, "names", season_invite_.names,
                msg("Whom to invite; all who have not joined if left out"))
        ->required(false);
    switch_flag(invite, "--replace", season_invite_.replace,
                msg("Make a new link, in place of an earlier link or key"));

    CLI::App& member = add_for_folder("add", msg("Add a member who has a key"), season_add_);
    text(member, "name", "NAME", season_add_.name, msg("The member's name"))->required();
    text(member, "key", "PUBLIC-KEY", season_add_.key, msg("The member's public key"))->required();
    switch_flag(member, "--replace", season_add_.replace, msg("Retire the key that they have"));

    CLI::App& rename = add_for_folder("rename", msg("Give a member another name"), season_rename_);
    text(rename, "name", "OLD", season_rename_.name, msg("The member's name"))->required();
    text(rename, "new", "NEW", season_rename_.new_name, msg("Their new name"))->required();

    CLI::App& remove = add_for_folder("remove", msg("Stop a member from playing"), season_remove_);
    text(remove, "name", "NAME", season_remove_.name, msg("The member's name"))->required();
    switch_flag(remove, "--disqualify", season_remove_.disqualify,
                msg("Also take away their places in every event"));
    text(remove, "--reason", "TEXT", season_remove_.reason, msg("Why, for everyone to read"));

    add_for_folder("close", msg("Close the event that is open or held"), season_close_);
    text(
        add_for_folder("backup", msg("Write a backup, also while the server runs"), season_backup_),
        "file", "FILE", season_backup_.file, msg("The backup"))
        ->required();
    text(add_for_folder("restore", msg("Make a season's folder from a backup"), season_restore_),
         "file", "FILE", season_restore_.file, msg("The backup"))
        ->required();
  }

  void add_tournament() {
    CLI::App& tournament = add(app_, "tournament", msg("Run an event among programs"), tournament_);
    add_log_flags(tournament, tournament_);
    add_jobs(tournament, tournament_.jobs);
    switch_flag(tournament, "--no-trial", tournament_.no_trial,
                msg("Play no trial games, so that a broken program forfeits its games"));
  }

  void add_audit() {
    CLI::App& audit = add(app_, "audit", msg("Check an event's log"), audit_);
    positionals(audit, "logs", audit_.inputs, msg("Logs, folders, or - for standard input"));
    add_checking_flags(audit, audit_);
    repeated(audit, "--receipt", "FILE|CODE", audit_.receipts,
             msg("A game that the log must hold, or a manifest that a member kept"));
    switch_flag(audit, "--season", audit_.season,
                msg("Check the logs as one season, and add them up"));
    switch_flag(audit, "--quick", audit_.quick,
                msg("Skip the seals on single lines, if the log is closed and sound"));
  }

  void add_bot() {
    CLI::App& bot =
        *app_.add_subcommand("bot", say("Help for authors of bots"))->require_subcommand(1);
    CLI::App& check = add(bot, "check", msg("Find what would make a program forfeit"), bot_check_);
    positionals(check, "command", bot_check_.command,
                msg("The program's shell command, in quotes"));
    text(check, "--game", "GAME", bot_check_.game, msg("Try only this game"));
    add_limit(check, "--games", bot_check_.games_each, 1, msg("Games to play under each rule set"));
    text(check, "--trace", "FILE", bot_check_.trace, msg("Write every line that goes either way"));
    add_move_time(check, bot_check_.move_time_ms);

    CLI::App& compare = add(bot, "compare", msg("Find which of two bots wins more"), bot_compare_);
    text(compare, "first", "SEAT", bot_compare_.first, msg("bot:NAME or exec:COMMAND"))->required();
    text(compare, "second", "SEAT", bot_compare_.second, msg("bot:NAME or exec:COMMAND"))
        ->required();
    text(compare, "--game", "GAME", bot_compare_.game, msg("The game"));
    add_limit(compare, "--games", bot_compare_.most_games, 1, msg("The most games for each bot"));
    text(compare, "--seed", "TEXT", bot_compare_.seed, msg("Play other deals than the usual ones"));
    add_move_time(compare, bot_compare_.move_time_ms);
    add_jobs(compare, bot_compare_.jobs);
  }

  static void add_move_time(CLI::App& app, std::optional<std::size_t>& time) {
    number(app, "--move-time-ms", "N", time, 1, 86'400'000,
           msg("Time for a move; 1000 if left out"));
  }

  void add_verify() {
    CLI::App& app = add(app_, "verify", msg("Check codes, replay files and threads"), verify_);
    positionals(app, "inputs", verify_.inputs,
                msg("Codes, text, files, folders, or - for standard input"));
    text(app, "--claim", "SCORE", verify_.claim, msg("Require this score"));
    switch_flag(app, "--certified", verify_.certified, msg("Require the locked set-up"));
    text(app, "--seed", "TEXT", verify_.seed, msg("Require the shared deal of this phrase"));
    text(app, "--roster", "FILE", verify_.roster, msg("Require a key from these NAME KEY lines"));
    text(app, "--encoding", "NAME", verify_.encoding,
         msg("Read the roster and other files in this encoding, such as cp949"));
    text(app, "--since", "DATE", verify_.since, msg("Require a signed time from this date on"));
    text(app, "--until", "DATE", verify_.until, msg("Require a signed time up to this date"));
    add_checking_flags(app, verify_);
    switch_flag(app, "--rank", verify_.rank,
                msg("Print a leaderboard of the valid, certified games"));
  }

  Message game_names() const {
    std::vector<std::string> names;
    for (const GameEntry& game : games_->entries()) names.push_back(game.game);
    if (names.size() == 1) return verbatim(names[0]);
    return msg("{some} or {last}", join(std::span(names).first(names.size() - 1), ", "),
               names.back());
  }

  std::vector<CLI::Option*> add_flags_of_games(CLI::App& app) {
    std::vector<CLI::Option*> added;
    for (const GameEntry& game : games_->entries()) {
      for (const OptionFlag& flag : game.flags) {
        const auto set = [this, &game, &flag](const OptionValue& value) {
          play_.flag_options[flag.option] = value;
          play_.game_of_flags = game.game;
        };
        const auto set_number = [set](std::size_t given) { set(static_cast<std::int64_t>(given)); };
        added.push_back(flag.value
                            ? app.add_flag_callback(
                                  flag.flag, [set, &flag] { set(*flag.value); }, say(flag.help))
                            : on_number(app, flag.flag, "N", set_number, 1, flag.most, flag.help));
      }
    }
    return added;
  }

  void add_play() {
    CLI::App& app = add(app_, "play", msg("Play a game, and earn a code"), play_);
    auto* game =
        text(app, "game", "GAME", play_.game, msg("{games}; without it, a menu", game_names()));
    auto* certify = switch_flag(app, "--certify", play_.certify,
                                msg("Play the locked set-up, where a win earns a code"));
    std::vector<CLI::Option*> set_up = add_flags_of_games(app);
    auto* daily = switch_flag(app, "--daily", play_.daily,
                              msg("Play today's challenge: certified, on everyone's deal"));
    auto* seed =
        text(app, "--seed", "TEXT", play_.seed, msg("Play the shared deal of this phrase"));
    daily->excludes(seed);
    set_up.insert(set_up.end(), {repeated(app, "--option", "NAME=VALUE", play_.options,
                                          msg("Set one of the game's options")),
                                 switch_flag(app, "--shuffle-order", play_.shuffle_order,
                                             msg("Shuffle the turn order")),
                                 seed, daily});
    repeated(app, "--seat", "SEAT", play_.seats,
             msg("human[:NAME], bot:NAME or exec:COMMAND, once a seat"));
    auto* name = text(app, "--name", "NAME", play_.name, msg("Your name in the record"));
    text(app, "--key", "FILE", play_.key, msg("Your secret key, if not the usual one"));
    text(app, "--out", "FILE", play_.out, msg("Where to save the replay"));
    switch_flag(app, "--plain", play_.plain, msg("Play by typing lines"));
    auto* resume = text(app, "--resume", "FILE", play_.resume, msg("Go on with a saved game"));
    auto* connect =
        text(app, "--connect", "HOST:PORT", play_.connect, msg("Play against a referee"));
    auto* referee = text(app, "--referee", "KEY", play_.referee, msg("That referee's public key"));
    text(app, "--event", "LOG|ID", play_.event, msg("Play only if the referee runs this event"))
        ->needs(connect);
    connect->needs(referee);
    referee->needs(connect);
    resume->excludes(name)->excludes(game)->excludes(certify);
    for (CLI::Option* option : set_up) option->excludes(resume)->excludes(connect);
  }

  void add_replay() {
    CLI::App& app = add(app_, "replay", msg("Play a recorded game again"), replay_);
    // Not "game": from CLI11 2.4 on, that would clash with --game.
    text(app, "file", "FILE|CODE", replay_.game,
         msg("A replay file, a code, FILE:LINE, or with --game a log or folder"))
        ->required();
    add_game_number(app, replay_.number);
    switch_flag(app, "--review", replay_.review, msg("Weigh each of the player's moves"));
    switch_flag(app, "--step", replay_.step, msg("Step through it on the game's table"));
    switch_flag(app, "--plain", replay_.plain, msg("With --step, step by typing lines"));
    number(app, "--at", "MOVE", replay_.at, 0, limits::kTicks,
           msg("Print the position after this move"));
    text(app, "--referee", "KEY", replay_.referee,
         msg("Require this referee's or organiser's signature"));
    text(app, "--out", "FILE", replay_.out, msg("Write it as a replay file"));
    text(app, "--html", "FILE", replay_.html, msg("Write it as a web page"));
  }

  void add_code() {
    CLI::App& code = add(app_, "code", msg("Print the code of a certified win"), code_);
    text(code, "file", "FILE", code_.file,
         msg("A replay file, FILE:LINE, or with --game a log or folder"))
        ->required();
    add_game_number(code, code_.number);
  }

  static void add_game_number(CLI::App& app, std::optional<std::size_t>& game) {
    number(app, "--game", "N", game, 1, 1'000'000'000'000,
           msg("Take this game, as `games` numbers them"));
  }

  void add_games() {
    CLI::App& app =
        add(app_, "games", msg("List your games, or those of a log or folder"), listing_);
    text(app, "place", "LOG|DIR", listing_.place, msg("Where they are; your own if left out"));
    text(app, "--player", "NAME", listing_.player, msg("Only this player's games"));
    switch_flag(app, "--won", listing_.won, msg("Only the games that the player won"))
        ->excludes(
            switch_flag(app, "--lost", listing_.lost, msg("Only the games that the player lost")));
  }

  void add_rules() {
    CLI::App& rules = add(app_, "rules", msg("List the games, or print one's rules"), rules_);
    auto* game = text(rules, "game", "GAME", rules_.game, msg("The game"));
    if (games_->engine)
      text(rules, "--check", "FILE.js", rules_.check,
           msg("Play random games under these rules, and find what is wrong with them"))
          ->excludes(game);
  }

  void add_web() {
    if (web_.page == nullptr) return;
    CLI::App& web =
        add(app_, "web", msg("Write the page, which checks and plays in a browser"), web_);
    text(web, "--out", "FILE", web_.out, msg("Where to write it; playproof.html if left out"));
    auto* season = text(web, "--season", "URL", web_.season,
                        msg("Make it a member's own copy for this season"));
    auto* referee = text(web, "--referee", "KEY", web_.referee, msg("That referee's public key"));
    season->needs(referee);
    referee->needs(season);
  }

  void add_key() {
    CLI::App& key =
        *app_.add_subcommand("key", say("Make, show or lock a signing key"))->require_subcommand(1);
    CLI::App& make = add(key, "new", msg("Make a key: FILE and FILE.pub"), key_new_);
    text(make, "--out", "FILE", key_new_.out, msg("Where to write it, if not the usual place"));
    switch_flag(make, "--no-passphrase", key_new_.no_passphrase,
                msg("Do not lock it with a passphrase"));
    CLI::App& show = add(key, "show", msg("Print a public key"), key_show_);
    text(show, "file", "FILE", key_show_.file,
         msg("A secret or public key file; yours if left out"));
    CLI::App& lock =
        add(key, "passphrase", msg("Add, change or remove a key's passphrase"), key_passphrase_);
    text(lock, "file", "FILE", key_passphrase_.file, msg("A secret key file; yours if left out"));
    switch_flag(lock, "--no-passphrase", key_passphrase_.no_passphrase,
                msg("Remove the passphrase"));
  }

  TerminalGames* games_;
  CLI::App app_{say("Check a game score without trusting whoever posted it."), voice().program()};
  std::function<ExitStatus()> chosen_;
  std::string help_file_;
  VerifyCommand verify_;
  PlayCommand play_;
  ReplayCommand replay_;
  TournamentCommand tournament_;
  RefereeCommand referee_;
  AuditCommand audit_;
  BotCheckCommand bot_check_;
  BotCompareCommand bot_compare_;
  CodeCommand code_;
  RulesCommand rules_;
  WebCommand web_;
  SeasonRunCommand season_run_;
  BoardCommand board_;
  SeasonInviteCommand season_invite_;
  SeasonAddCommand season_add_;
  SeasonRenameCommand season_rename_;
  SeasonRemoveCommand season_remove_;
  SeasonStatusCommand season_status_;
  SeasonDeskCommand season_desk_;
  SeasonCloseCommand season_close_;
  SeasonBackupCommand season_backup_;
  SeasonRestoreCommand season_restore_;
  KeyNewCommand key_new_;
  KeyShowCommand key_show_;
  KeyPassphraseCommand key_passphrase_;
  GamesCommand listing_;
};

}  // namespace

int run_command_line(int argc, char** argv, TerminalGames games, const char* page) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file-size limit is then an error that we can handle.
  try {
    std::vector<char*> arguments = take_rules_flags(choose_language(argc, argv), games);
    set_voice(games.with_translations(voice()));
    const std::string_view first = arguments.size() > 1 ? arguments[1] : "";
    // What is installed must not depend on the builder's locale.
    if (first.starts_with("--help-file")) set_voice(Voice(voice().program()));
    const int status =
        CommandLine(games, page).run(static_cast<int>(arguments.size()), arguments.data());
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw CommandError(msg("cannot write all of the output; check the disk or the pipe"));
    }
    return status;
  } catch (const CommandError& error) {
    complain(error.message);
    return error.status;
  } catch (const KeySystemError& error) {
    complain(list_of({error.message, limit_behind(error.error)}, "; "));
  } catch (const KeyError& error) {
    complain(message_of(error));
  } catch (const script::RulesFailed& failure) {
    complain(failure.message);
    return kInconclusive;
  } catch (const std::invalid_argument& error) {
    complain(message_of(error));
  } catch (const std::system_error& error) {
    const Message limit = limit_behind(error.code().value());
    complain(limit ? msg("cannot go on: {limit}", limit) : message_of(error));
  } catch (const std::bad_alloc&) {
    complain(msg("cannot go on: {limit}", limit_behind(ENOMEM)));
    return kInconclusive;
  } catch (const std::exception& bug) {
    complain(msg("internal error, please report it: {error}", bug.what()));
    return kInconclusive;
  }
  return kWrongCall;
}

}  // namespace playproof
