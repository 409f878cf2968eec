// The command line. CLI11 is slow to compile, so every command's flags are declared here.
#include <csignal>
#include <cstdio>

#include "engine/core/cat.hpp"
#include "playproof/key.hpp"
#include "tools/cli/arguments.hpp"
#include "tools/commands/commands.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

class CommandLine {
 public:
  explicit CommandLine(std::string_view first_argument) {
    app_.set_version_flag("--version", "playproof " PLAYPROOF_VERSION);
    // For the build, and in no group so that --help leaves it out.
    app_.add_option("--help-file", help_file_)
        ->check(CLI::IsMember({"man", "bash", "zsh"}))
        ->group("");
    app_.require_subcommand(0, 1);
    app_.footer("Run `playproof COMMAND --help` for a command's flags.");
    using Adder = std::pair<std::string_view, void (CommandLine::*)()>;
    constexpr std::array<Adder, 10> kCommands{{
        {"verify", &CommandLine::add_verify},
        {"play", &CommandLine::add_play},
        {"replay", &CommandLine::add_replay},
        {"code", &CommandLine::add_code},
        {"rules", &CommandLine::add_rules},
        {"key", &CommandLine::add_key},
        {"tournament", &CommandLine::add_tournament},
        {"referee", &CommandLine::add_referee},
        {"audit", &CommandLine::add_audit},
        {"bot", &CommandLine::add_bot},
    }};
    // Describing every command would be a tenth of the time that checking one code takes.
    const bool is_named = std::ranges::count(kCommands, first_argument, &Adder::first) > 0;
    for (const auto& [name, add_command] : kCommands) {
      if (!is_named || name == first_argument) (this->*add_command)();
    }
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(shielded(argc, argv));
    } catch (const CLI::ParseError& error) {
      if (error.get_exit_code() == 0) return app_.exit(error);
      std::string mistake = error.what();
      std::erase(mistake, kShield);
      throw Failure(cat(mistake, "; see `playproof ", command_given(), "--help`"));
    }
    if (chosen_) return chosen_();
    if (help_file_.empty()) {
      note(app_.help());
      return kWrongCall;
    }
    std::vector<CommandHelp> commands;
    describe(app_, "", commands);
    print_raw(help_file(help_file_, commands));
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

  template <typename Command>
  CLI::App& add(CLI::App& parent, const char* name, const char* summary, Command& command) {
    CLI::App& app = *parent.add_subcommand(name, summary);
    app.callback([this, &command] { chosen_ = [&command] { return command.run(); }; });
    app.add_flag("--json", command.json, "Print JSON, one object a line");
    return app;
  }

  static void add_jobs(CLI::App& app, std::optional<std::size_t>& jobs) {
    number(app, "--jobs", "N", jobs, 1, 256, "Threads to use; one a core if left out");
  }

  template <typename Command>
  static void add_checking_flags(CLI::App& app, Command& command) {
    text(app, "--referee", "KEY", command.referee,
         "Require this referee's or organiser's signature");
    text(app, "--event", "LOG|ID", command.event, "Require this event");
    text(app, "--csv", "FILE", command.csv, "Also write the results for a spreadsheet");
    text(app, "--html", "FILE", command.html, "Also write the results as a web page");
    add_jobs(app, command.jobs);
  }

  template <typename Command>
  static void add_log_flags(CLI::App& app, Command& command) {
    text(app, "event", "EVENT.json", command.event, "The event file")->required();
    text(app, "--key", "FILE", command.key, "Your secret key")->required();
    text(app, "--out", "LOG", command.out, "The log to write")->required();
    app.add_flag("--resume", command.resume, "Go on with a log that was interrupted");
  }

  void add_referee() {
    CLI::App& app = add(app_, "referee", "Hold the deck for remote players", referee_);
    add_log_flags(app, referee_);
    text(app, "--listen", "HOST:PORT", referee_.listen,
         "Where to listen; 127.0.0.1:7575 if left out");
    app.add_flag("--close", referee_.close, "End the event: write the closing line and exit");
    const auto limit = [&](const char* flag, std::size_t& value, std::size_t least,
                           const char* help) {
      number(app, flag, "N", value, least, 1'000'000, cat(help, "; ", value, " if left out"));
    };
    RefereeLimits& limits = referee_.limits;
    limit("--max-connections", limits.connections, 1, "Connections at once");
    limit("--max-per-address", limits.connections_per_address, 1, "Connections from one address");
    limit("--games-per-minute", limits.games_per_minute, 1, "New games from one address");
    limit("--max-line-bytes", limits.line_bytes, 1024, "Length of a player's line");
    limit("--idle-seconds", limits.idle_seconds, 1, "Time to begin a game after connecting");
    limit("--grace-seconds", limits.grace_seconds, 0, "Time to rejoin after a drop");
  }

  void add_tournament() {
    CLI::App& tournament = add(app_, "tournament", "Run an event among programs", tournament_);
    add_log_flags(tournament, tournament_);
    add_jobs(tournament, tournament_.jobs);
    tournament.footer("Programs are not sandboxed, unless the event file gives a \"wrapper\".");
  }

  void add_audit() {
    CLI::App& audit = add(app_, "audit", "Check an event's log", audit_);
    positionals(audit, "logs", audit_.inputs, "Logs, folders, or - for standard input");
    add_checking_flags(audit, audit_);
    repeated(audit, "--receipt", "FILE|CODE", audit_.receipts, "A game that the log must hold");
  }

  void add_bot() {
    CLI::App& bot = *app_.add_subcommand("bot", "Help for authors of bots")->require_subcommand(1);
    CLI::App& check = add(bot, "check", "Find what would make a program forfeit", bot_check_);
    positionals(check, "command", bot_check_.command, "The program's shell command, in quotes");
    text(check, "--game", "GAME", bot_check_.game, "Try only this game");
    number(check, "--move-time-ms", "N", bot_check_.move_time_ms, 1, 86'400'000,
           "Time for a move; 1000 if left out");
  }

  void add_verify() {
    CLI::App& app = add(app_, "verify", "Check codes, replay files and threads", verify_);
    positionals(app, "inputs", verify_.inputs,
                "Codes, text, files, folders, or - for standard input");
    text(app, "--claim", "SCORE", verify_.claim, "Require this score");
    app.add_flag("--certified", verify_.certified, "Require the locked set-up");
    text(app, "--seed", "TEXT", verify_.seed, "Require the shared deal of this phrase");
    text(app, "--roster", "FILE", verify_.roster, "Require a key from these NAME KEY lines");
    text(app, "--since", "DATE", verify_.since, "Require a signed time from this date on");
    text(app, "--until", "DATE", verify_.until, "Require a signed time up to this date");
    add_checking_flags(app, verify_);
    app.add_flag("--rank", verify_.rank, "Print a leaderboard of the valid, certified games");
  }

  void add_play() {
    CLI::App& app = add(app_, "play", "Play a game, and earn a code", play_);
    auto* game = text(app, "game", "GAME", play_.game, "calc or blackjack; without it, a menu");
    auto* certify = app.add_flag("--certify", play_.certify,
                                 "Play the locked set-up, where a win earns a code");
    const std::array set_up{
        number(app, "--rounds", "N", play_.rounds, 1, 10'000,
               "Blackjack: end after this many rounds"),
        app.add_flag("--classic-shuffle", play_.classic_shuffle,
                     "Blackjack: the phone game's biased shuffle"),

        app.add_flag("--shuffle-order", play_.shuffle_order, "Shuffle the turn order"),
        text(app, "--seed", "TEXT", play_.seed, "Play the shared deal of this phrase"),
    };
    repeated(app, "--seat", "SEAT", play_.seats,
             "human[:NAME], bot:NAME or exec:COMMAND, once a seat");
    auto* name = text(app, "--name", "NAME", play_.name, "Your name in the record");
    text(app, "--key", "FILE", play_.key, "Your secret key, if not the usual one");
    text(app, "--out", "FILE", play_.out, "Where to save the replay");
    app.add_flag("--plain", play_.plain, "Play by typing lines");
    auto* resume = text(app, "--resume", "FILE", play_.resume, "Go on with a saved game");
    auto* connect = text(app, "--connect", "HOST:PORT", play_.connect, "Play against a referee");
    auto* referee = text(app, "--referee", "KEY", play_.referee, "That referee's public key");
    text(app, "--event", "LOG|ID", play_.event, "Play only if the referee runs this event")
        ->needs(connect);
    connect->needs(referee);
    referee->needs(connect);
    resume->excludes(name)->excludes(game)->excludes(certify);
    for (CLI::Option* option : set_up) option->excludes(resume)->excludes(connect);
  }

  void add_replay() {
    CLI::App& app = add(app_, "replay", "Play a recorded game again", replay_);
    text(app, "game", "FILE|CODE", replay_.game, "A replay file or a code")->required();
    app.add_flag("--step", replay_.step, "Step through it on the game's table");
    app.add_flag("--plain", replay_.plain, "With --step, step by typing lines");
    number(app, "--at", "MOVE", replay_.at, 0, 100'000, "Print the position after this move");
    text(app, "--out", "FILE", replay_.out, "Write it as a replay file");
    text(app, "--html", "FILE", replay_.html, "Write it as a web page");
  }

  void add_code() {
    CLI::App& code = add(app_, "code", "Print the code of a certified win", code_);
    text(code, "file", "FILE", code_.file, "A replay file")->required();
  }

  void add_rules() {
    CLI::App& rules = add(app_, "rules", "List the games, or print one's rules", rules_);
    text(rules, "game", "GAME", rules_.game, "The game");
  }

  void add_key() {
    CLI::App& key =
        *app_.add_subcommand("key", "Make or show a signing key")->require_subcommand(1);
    CLI::App& make = add(key, "new", "Make a key: FILE and FILE.pub", key_new_);
    text(make, "--out", "FILE", key_new_.out, "Where to write it, if not the usual place");
    make.add_flag("--no-passphrase", key_new_.no_passphrase, "Do not lock it with a passphrase");
    CLI::App& show = add(key, "show", "Print a public key", key_show_);
    text(show, "file", "FILE", key_show_.file, "A secret or public key file; yours if left out");
  }

  CLI::App app_{"Check a game score without trusting whoever posted it.", "playproof"};
  std::function<ExitStatus()> chosen_;
  std::string help_file_;
  VerifyCommand verify_;
  PlayCommand play_;
  ReplayCommand replay_;
  TournamentCommand tournament_;
  RefereeCommand referee_;
  AuditCommand audit_;
  BotCheckCommand bot_check_;
  CodeCommand code_;
  RulesCommand rules_;
  KeyNewCommand key_new_;
  KeyShowCommand key_show_;
};

int run(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file-size limit is then an error that we can handle.
  try {
    const int status = CommandLine(argc > 1 ? argv[1] : "").run(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw Failure("cannot write all of the output; check the disk or the pipe");
    }
    return status;
  } catch (const Failure& failure) {
    note(cat("playproof: ", failure.what()));
    return failure.status;
  } catch (const KeyError& error) {
    note(cat("playproof: ", error.what()));
  } catch (const std::invalid_argument& error) {
    note(cat("playproof: ", error.what()));
  } catch (const std::system_error& error) {
    note(cat("playproof: ", error.what()));
  } catch (const std::bad_alloc&) {
    note("playproof: there is not enough memory");
    return kRefused;
  } catch (const std::exception& bug) {
    note(cat("playproof: internal error, please report it: ", bug.what()));
    return kRefused;
  }
  return kWrongCall;
}

}  // namespace
}  // namespace playproof

int main(int argc, char** argv) {
  return playproof::run(argc, argv);
}
