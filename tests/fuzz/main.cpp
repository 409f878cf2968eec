// One libFuzzer program for every target: PLAYPROOF_FUZZ names the target, and PLAYPROOF_SEEDS a
// folder to put its seeds in.
#include <cstdio>
#include <cstdlib>

#include "tests/fuzz/fuzz.hpp"
#include "tests/support/logs.hpp"
#include "tools/games/builtin.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof::fuzz {
namespace {

std::vector<Target>& targets() {
  static std::vector<Target> all;
  return all;
}

const Target* chosen = nullptr;

void choose_target() {
  const char* name = std::getenv("PLAYPROOF_FUZZ");
  for (const Target& target : targets()) {
    if (name == nullptr) std::puts(std::string(target.name).c_str());
    if (name != nullptr && target.name == name) chosen = &target;
  }
  if (chosen == nullptr) std::exit(name == nullptr ? 0 : 2);
  const char* folder = std::getenv("PLAYPROOF_SEEDS");
  if (folder == nullptr) return;
  std::size_t number = 0;
  for (const std::string& seed : chosen->seeds()) write_file(cat(folder, "/seed-", ++number), seed);
}

}  // namespace

bool add_target(Target target) noexcept {
  targets().push_back(target);
  return true;
}

void require(bool holds, std::source_location where) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: this must hold for any input\n", where.file_name(), where.line());
  std::abort();
}

const Catalogue& catalogue() {
  static const Catalogue games(builtin_games(), builtin_entries());
  return games;
}

const std::vector<Record>& honest_records() {
  static const std::vector<Record> records = [] {
    const SecretKey player = test::key_of(1);
    const test::Organiser referee(test::sample_manifest(true));
    return std::vector{test::certified_game(true, player),
                       test::certified_game(true, player, 0, "blackjack-1"),
                       referee.game(referee.header(1, player), referee.secret(1), &player)};
  }();
  return records;
}

}  // namespace playproof::fuzz

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  playproof::fuzz::choose_target();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  playproof::fuzz::chosen->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
