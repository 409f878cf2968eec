#include <csignal>

#include "common/cat.hpp"
#include "libverify/json/record_json.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/user_files.hpp"
#include "tools/posix/input.hpp"
#include "tools/posix/parallel.hpp"
#include "tools/posix/server.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

std::vector<Record> open_games_in(LogWriter& writer, const Registry& games) {
  const std::set<std::size_t> lines = writer.log().auditor().open_start_lines();
  std::vector<Record> starts;
  Input input = Input::open(writer.path());
  LineReader reader(input);
  for (auto line = reader.next(); line && starts.size() < lines.size(); line = reader.next()) {
    if (!lines.contains(reader.line_number())) continue;
    const JsonDocument document(*line);
    starts.push_back(read_record(document.root(), games));
  }
  return starts;
}

void announce(const Event& event, const std::string& address) {
  print(cat("listening on ", address, '\n'));  // Scripts wait for this line.
  const std::size_t players = event.manifest().entrants.size();
  note(players == 0
           ? msg("There is no roster, so any key may play.")
           : plural("The roster has {count} player.", "The roster has {count} players.", players));
  note(msg("Players run:\n  {program} play --event {id} --connect {address} --referee {key}",
           to_hex(event.id()), address, event.manifest().key.text()));
  note(msg("Ctrl-C pauses the event."));
}

}  // namespace

ExitStatus RefereeCommand::run(const TerminalGames& games) const {
  const Manifest manifest = load_referee_file(event, games);
  const SecretKey secret = load_secret_key(key, games);
  if (std::ranges::count(manifest.entrants, secret.public_key().bytes, &Entrant::key) > 0) {
    warn(
        msg("the referee's own key is on the roster, and will be refused: a key cannot referee its "
            "own game"));
  }
  if (close && !exists(out)) throw CommandError(msg("there is no log {file} to close", out));
  std::signal(SIGPIPE, SIG_IGN);
  raise_open_file_limit();

  // A running referee holds both its log and its port, and the log is the better thing to name.
  LogWriter::Opening opening{manifest, secret, games.games(), resume || close, core_count(), note};
  std::optional<LogWriter> writer;
  if (exists(out)) writer.emplace(out, opening);
  if (writer && writer->log().closed() && !close)
    throw CommandError(msg("{file} is closed; start the next event with a new log", out),
                       kInconclusive);
  Server server(close ? std::nullopt
                      : std::optional(Address::parse(listen.value_or(cat(':', kUsualPort)))));
  if (!writer) {
    if (resume)
      warn(msg(
          "there is no log {file} to resume, so a NEW event begins; stop it if that is a mistake",
          out));
    opening.resume = false;
    writer.emplace(out, opening);
  }

  std::vector<Record> open_games = open_games_in(*writer, games.games());
  if (!open_games.empty()) {
    note(plural("Voiding {count} game left open; the attempts are given back.",
                "Voiding {count} games left open; the attempts are given back.",
                open_games.size()));
  }
  server.run(*writer, limits, std::move(open_games),
             [&](const std::string& address) { announce(writer->log().event(), address); });
  if (!close) {
    note(msg("Paused. Go on with --resume, or end the event with --close."));
    return kSuccess;
  }
  if (!writer->log().closed()) writer->close();
  print_closed_event(out, writer->log().auditor().result(), json);
  return kSuccess;
}

}  // namespace playproof
