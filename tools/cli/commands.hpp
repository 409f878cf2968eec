// Each command's arguments, as command_line.cpp fills them in. Each run() is in a file of its own,
// and returns the exit status or throws CommandError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/kit/app/command_error.hpp"
#include "tools/kit/app/commands.hpp"
#include "tools/kit/host/limits.hpp"
#include "tools/terminal/games.hpp"

namespace playproof {

struct KeyNewCommand {
  std::string out;
  bool no_passphrase = false;
  bool json = false;
  ExitStatus run(const TerminalGames& games) const;
};

struct KeyShowCommand {
  std::string file;
  bool json = false;
  ExitStatus run(const TerminalGames& games) const;
};

struct KeyPassphraseCommand {
  std::string file;
  bool no_passphrase = false;
  bool json = false;
  ExitStatus run(const TerminalGames& games) const;
};

struct GamesCommand {
  std::string place;
  std::optional<std::string> player;
  bool won = false;
  bool lost = false;
  bool json = false;
  ExitStatus run(const TerminalGames& games) const;
};

struct RulesCommand {
  std::optional<std::string> check;
  std::string game;
  bool json = false;
  ExitStatus run(TerminalGames& games) const;
};

struct PlayCommand {
  std::string game;
  std::vector<std::string> seats;
  bool shuffle_order = false;
  std::optional<std::string> seed;
  std::vector<std::string> options;  // As NAME=VALUE.
  Options
      flag_options;  // From the flags of one game, which is then the game unless another is named.
  std::string game_of_flags;
  bool certify = false;
  bool daily = false;
  std::optional<std::string> name;
  std::string key;
  std::string out;
  std::string resume;
  std::optional<std::string> connect;
  std::optional<std::string> referee;
  std::optional<std::string> event;
  bool no_sandbox = false;
  bool plain = false;
  bool json = false;
  ExitStatus run(const TerminalGames& games) const;
};

struct ReplayCommand : ReplayFlags {
  bool step = false;
  bool plain = false;
  ExitStatus run(const TerminalGames& games) const;
};

struct CodeCommand {
  std::string file;
  std::optional<std::size_t> number;
  bool json = false;
  ExitStatus run(const TerminalGames& games) const;
};

struct WebCommand {
  const char* page = nullptr;
  std::optional<std::string> out;
  std::optional<std::string> season;
  std::optional<std::string> referee;
  bool json = false;
  ExitStatus run(const TerminalGames& games) const;
};

struct VerifyCommand : VerifyFlags {
  ExitStatus run(const TerminalGames& games) const;
};

struct TournamentCommand {
  std::string event;
  std::string key;
  std::string out;
  std::optional<std::size_t> jobs;
  bool no_sandbox = false;
  bool no_trial = false;
  bool resume = false;
  bool json = false;
  ExitStatus run(TerminalGames& games) const;
};

// What `season run` and `board` share.
struct Serving {
  const char* page = nullptr;
  std::string out;
  std::optional<std::string> http;
  std::optional<std::string> listen;
  std::optional<std::string> url;
  bool trust_proxy = false;
  RefereeLimits limits;
};

struct SeasonRunCommand : Serving {
  std::string season;
  std::string key;
  std::optional<std::string> encoding;
  ExitStatus run(TerminalGames& games) const;
};

struct BoardCommand : Serving {
  std::string game;
  ExitStatus run(TerminalGames& games) const;
};

struct SeasonInviteCommand {
  std::string folder;
  std::vector<std::string> names;
  bool replace = false;
  bool json = false;
  ExitStatus run(TerminalGames& games) const;
};

struct SeasonAddCommand {
  std::string folder;
  std::string name;
  std::string key;
  bool replace = false;
  bool json = false;
  ExitStatus run(TerminalGames& games) const;
};

struct SeasonRenameCommand {
  std::string folder;
  std::string name;
  std::string new_name;
  ExitStatus run(TerminalGames& games) const;
};

struct SeasonRemoveCommand {
  std::string folder;
  std::string name;
  bool disqualify = false;
  std::optional<std::string> reason;
  ExitStatus run(TerminalGames& games) const;
};

struct SeasonStatusCommand {
  std::string folder;
  bool json = false;
  ExitStatus run(TerminalGames& games) const;
};

struct SeasonDeskCommand {
  std::string folder;
  bool replace = false;
  bool json = false;
  ExitStatus run(TerminalGames& games) const;
};

struct SeasonCloseCommand {
  std::string folder;
  ExitStatus run(TerminalGames& games) const;
};

struct SeasonBackupCommand {
  std::string folder;
  std::string file;
  ExitStatus run(TerminalGames& games) const;
};

struct SeasonRestoreCommand {
  std::string folder;
  std::string file;
  ExitStatus run(const TerminalGames& games) const;
};

struct RefereeCommand {
  std::string event;
  std::string key;
  std::string out;
  std::optional<std::string> listen;
  std::optional<std::string> encoding;
  RefereeLimits limits;
  bool resume = false;
  bool close = false;
  bool json = false;
  ExitStatus run(TerminalGames& games) const;
};

struct AuditCommand : AuditFlags {
  ExitStatus run(const TerminalGames& games) const;
};

struct BotCheckCommand {
  std::vector<std::string> command;
  std::string game;
  std::size_t games_each = 8;
  std::optional<std::string> trace;
  std::optional<std::size_t> move_time_ms;
  bool no_sandbox = false;
  bool json = false;
  ExitStatus run(const TerminalGames& games) const;
};

struct BotCompareCommand {
  std::string first;
  std::string second;
  std::string game;
  std::size_t most_games = 20'000;
  std::string seed;
  std::optional<std::size_t> move_time_ms;
  bool no_sandbox = false;
  std::optional<std::size_t> jobs;
  bool json = false;
  ExitStatus run(const TerminalGames& games) const;
};

}  // namespace playproof
