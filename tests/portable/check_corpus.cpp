// Checks the fingerprints and the corpus's codes. It needs only the engine, the way from a code to
// its verdict, and C libraries, so it can be built for any CPU and standard library.
#include <algorithm>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "common/cat.hpp"
#include "playproof/verify.hpp"
#include "tools/games/fingerprints.hpp"

namespace playproof {
namespace {

int check(const std::string& corpus) {
  int passed = 0;
  int failed = 0;
  const auto expect = [&](bool holds, const std::string& what) {
    ++(holds ? passed : failed);
    if (!holds) std::printf("differs from the corpus: %s\n", what.c_str());
  };

  std::ostringstream frozen;
  frozen << std::ifstream(corpus + "/fingerprints.txt").rdbuf();
  std::istringstream found(builtin_fingerprints());
  for (std::string line; std::getline(found, line);)
    expect(frozen.str().find(line) != std::string::npos, line);
  expect(std::ranges::count(frozen.str(), '\n') == passed + failed,
         "the number of rule sets and bots");

  std::ifstream codes(corpus + "/codes.txt");
  expect(codes.is_open(), "codes.txt is missing");
  for (std::string label, verdict, reason, code; codes >> label >> verdict >> reason >> code;) {
    const Report report = verify_code(code, builtin_games());
    expect(to_string(report.verdict) == verdict && report.reason == reason,
           cat(label, " is ", to_string(report.verdict), ' ', report.reason));
  }
  std::printf("corpus: %d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace playproof

int main(int argc, char** argv) {
  try {
    return playproof::check(argc == 2 ? argv[1] : "tests/corpus");
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
  }
}
