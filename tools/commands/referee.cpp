#include <csignal>

#include "engine/core/cat.hpp"
#include "libverify/json/record_json.hpp"
#include "tools/commands/commands.hpp"
#include "tools/event/event_file.hpp"
#include "tools/input/input.hpp"
#include "tools/input/keys.hpp"
#include "tools/net/server.hpp"
#include "tools/output/audit_report.hpp"
#include "tools/system/parallel.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

std::vector<Record> open_games_in(const LogWriter& log) {
  const std::set<std::size_t> lines = log.auditor().open_start_lines();
  std::vector<Record> starts;
  Input input = Input::open(log.path());
  LineReader reader(input);
  for (auto line = reader.next(); line && starts.size() < lines.size(); line = reader.next()) {
    if (lines.contains(reader.line_number()))
      starts.push_back(read_record(Json::parse(*line), builtin_games()));
  }
  return starts;
}

}  // namespace

ExitStatus RefereeCommand::run() const {
  const Manifest manifest = read_referee_file(event);
  const SecretKey secret = load_secret_key(key);
  if (std::ranges::count(manifest.entrants, secret.public_key().bytes, &Entrant::key) > 0) {
    warn(
        "the referee's own key is on the roster, and will be refused: a key cannot referee its own "
        "game");
  }
  if (close && !exists(out)) throw Failure(cat("there is no log ", out, " to close"));
  std::signal(SIGPIPE, SIG_IGN);
  raise_open_file_limit();

  // A running referee holds both its log and its port, and the log is the better thing to name.
  std::optional<LogWriter> log;
  if (exists(out)) log.emplace(out, manifest, secret, resume || close, core_count());
  if (log && log->closed() && !close)
    throw Failure(cat(out, " is closed; start the next event with a new log"), kRefused);
  Server server(close ? std::nullopt
                      : std::optional(Address::parse(listen.value_or(cat(':', kUsualPort)))));
  if (!log && resume)
    warn(cat("there is no log ", out,
             " to resume, so a NEW event begins; stop it if that is a mistake"));
  if (!log) log.emplace(out, manifest, secret, false, 1);

  std::vector<Record> open_games = open_games_in(*log);
  if (!open_games.empty())
    note(cat("Voiding ", counted(open_games.size(), "game"),
             " left open; the attempts are given back."));
  server.run(*log, secret, limits, std::move(open_games), [&](const std::string& address) {
    print(cat("listening on ", address, '\n'));
    note(manifest.entrants.empty()
             ? "There is no roster, so any key may play."
             : cat("The roster has ", counted(manifest.entrants.size(), "player"), '.'));
    note(cat("Players run:\n  playproof play --event ", to_hex(log->event().id()), " --connect ",
             address, " --referee ", secret.public_key().text(), "\nCtrl-C pauses the event."));
  });

  if (!close) {
    note("Paused. Go on with --resume, or end the event with --close.");
    return kSuccess;
  }
  if (!log->closed()) log->close();
  print_closed_event(out, log->auditor().result(), json);
  return kSuccess;
}

}  // namespace playproof
