#include <cstdlib>

#include "playproof/cli.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/embedded.hpp"
#include "tools/cli/language.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

std::terminate_handler usual_end = nullptr;

// Registry::add() throws in an author's main(), before run_cli() can catch anything.
[[noreturn]] void end_with_message() {
  try {
    if (std::current_exception()) throw;
  } catch (const Mistake& mistake) {
    complain(mistake.message);
    std::_Exit(kWrongCall);
  } catch (...) {  // NOLINT(bugprone-empty-catch): it ends as usual.
  }
  if (usual_end != nullptr) usual_end();
  std::abort();
}

__attribute__((constructor)) void explain_uncaught_mistakes() {
  usual_end = std::set_terminate(end_with_message);
}

}  // namespace

int run_cli(int argc, char** argv, const Registry& games) {
  return run_cli(argc, argv, games, {});
}

int run_cli(int argc, char** argv, const Registry& games, const std::vector<GameLook>& looks) {
  set_voice(Voice(argc > 0 ? file_name_of(argv[0]) : Voice().program()));
  try {
    return run_command_line(argc, argv, TerminalGames(authors_catalogue(games, looks)),
                            builtin_page != nullptr ? builtin_page() : nullptr);
  } catch (const Mistake& mistake) {
    complain(mistake.message);
    return kWrongCall;
  }
}

}  // namespace playproof
