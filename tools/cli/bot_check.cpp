#include "common/text.hpp"
#include "libverify/json/json_writer.hpp"
#include "tools/cli/commands.hpp"
#include "tools/kit/host/trial.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/posix/process/planner.hpp"
#include "tools/posix/process/program.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/program_shell.hpp"

namespace playproof {
namespace {

bool is_trace(std::string_view start) {
  return start.starts_with(kHelloLine);
}

// Shows a program's standard error as it comes, and writes the trace.
class Eavesdropper {
 public:
  explicit Eavesdropper(std::unique_ptr<Shell::Writing>& trace) : trace_(&trace) {}

  void hear(Program::Stream stream, std::string_view bytes) {
    if (stream == Program::Stream::kInput) {
      if (*trace_) (*trace_)->add(bytes);
      return;
    }
    std::string& text = stream == Program::Stream::kOutput ? answers_ : errors_;
    text += bytes;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string::npos; text.erase(0, end + 1))
      take_line(stream, std::string_view(text).substr(0, end));
  }

  // For last lines that lack their newline.
  void finish() {
    if (!answers_.empty()) hear(Program::Stream::kOutput, "\n");
    if (!errors_.empty()) hear(Program::Stream::kErrors, "\n");
  }

 private:
  // A bot ignores types that it does not know, so the trace can be fed back to it as it is.
  void take_line(Program::Stream stream, std::string_view line) {
    const bool is_error = stream == Program::Stream::kErrors;
    const std::string shown =
        printable(line.ends_with('\r') ? line.substr(0, line.size() - 1) : line);
    if (is_error) note(verbatim("  | " + shown));
    if (*trace_)
      (*trace_)->add(
          JsonObject().text("type", is_error ? "stderr" : "answer").text("line", shown).close() +
          '\n');
  }

  std::unique_ptr<Shell::Writing>* trace_;
  std::string answers_;
  std::string errors_;
};

// The deals are fixed, so that a failure can be repeated.
std::optional<Forfeit> try_out(Program& program, const Rules& rules, std::size_t games) {
  for (std::size_t game = 0; game < games; ++game) {
    if (auto forfeit = Trial::varied(rules, game).play(program).forfeit) return forfeit;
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
  if (trim(line).empty()) throw CommandError(msg("give the program's shell command, in quotes"));
  ProgramLimits limits;
  if (move_time_ms) limits.move = std::chrono::milliseconds(*move_time_ms);
  std::unique_ptr<Shell::Writing> trace_file;
  if (trace) trace_file = ProgramShell(games).report(*trace, {}, is_trace);
  Eavesdropper ear(trace_file);
  const auto tap = [&](Program::Stream stream, std::string_view bytes) { ear.hear(stream, bytes); };

  const Launch launch = plan_launches({{line}}, {.has_sandbox = !no_sandbox})[0];
  const std::optional<Digest> digest = launch.digest();
  std::size_t passed = 0;
  for (const Rules* rules : tried) {
    std::optional<Forfeit> forfeit;
    {
      Program program(launch, limits, tap);
      forfeit = try_out(program, *rules, games_each);
    }
    ear.finish();
    passed += forfeit ? 0 : 1;
    if (json) {
      print_raw(bot_check_json(rules->name, forfeit ? &*forfeit : nullptr, digest));
    } else if (forfeit) {
      forfeit->last_errors.clear();  // They were shown as they came.
      print_line(msg("{rules}: would forfeit by {account}", rules->name, forfeit->account()));
    } else {
      print_line(plural("{rules}: ok, it played {count} game",
                        "{rules}: ok, it played {count} games", games_each, rules->name));
    }
  }
  if (digest && !json) {
    Paths files;
    for (const auto& [file, stamp] : launch.own) files.insert(file);
    print_line(plural("The digest of its {count} file is {digest}",
                      "The digest of its {count} files is {digest}", files.size(),
                      to_hex(*digest)));
    print_line(verbatim("  " + some_of(files)));
  }
  if (trace_file) trace_file->finish({});
  if (passed > 0 && passed < tried.size())
    note(msg("If it is meant for one game only, name that game with --game."));
  return passed == tried.size() ? kSuccess : kFoundInvalid;
}

}  // namespace playproof
