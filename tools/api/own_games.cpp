// In the page of an author's own program, run_cli() only hands the games over.
#include <optional>

#include "playproof/cli.hpp"
#include "tools/api/context.hpp"

// The build gives the author's main() this name.
int authors_main(int argc, char** argv);

namespace playproof {
namespace {

std::optional<Catalogue> handed_over;

}  // namespace

int run_cli(int argc, char** argv, const Registry& games) {
  return run_cli(argc, argv, games, {});
}

int run_cli(int /*argc*/, char** /*argv*/, const Registry& games,
            const std::vector<GameLook>& looks) {
  handed_over.emplace(authors_catalogue(games, looks));
  return 0;
}

Catalogue api::own_catalogue() {
  std::string name = "playproof";
  std::array<char*, 2> arguments{name.data(), nullptr};
  authors_main(1, arguments.data());
  return std::move(handed_over).value();
}

}  // namespace playproof
