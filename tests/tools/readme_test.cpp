#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof::test {
namespace {

class Readme : public Sandbox {};

TEST_F(Readme, EveryCommandWorks) {
  ok(cat("ln -s ", shell_word(source_path("samples")), " samples"));
  write("run", cat("#!/bin/sh\nexec ", shell_word(source_path("run")), " \"$@\"\n"));
  ok("chmod +x run");
  int commands = 0;
  for (const std::string& line : lines_of(read_file(source_path("README.md")))) {
    if (!line.starts_with("./run") || line.starts_with("./run-tests")) continue;
    ++commands;
    // Moves that end either game, and leave a replay.
    const Ran ran = run(line, repeated("draw\n", 93) + "leave\nq\n");
    const bool meets_the_fakes = line.find("samples/thread.txt") != std::string::npos;
    EXPECT_EQ(ran.status, meets_the_fakes ? 1 : 0) << line << '\n' << ran.err;
    EXPECT_NE(ran.out, "") << line;
  }
  EXPECT_GE(commands, 8);
}

TEST(Manual, LinksOnlyToFilesThatExist) {
  int links = 0;
  std::vector<std::string> pages = files_below(source_path("docs"));
  pages.push_back(source_path("README.md"));
  for (const std::string& page : pages) {
    const std::string text = page.ends_with(".md") ? read_file(page) : "";
    for (std::size_t at = text.find("]("); at != std::string::npos;
         at = text.find("](", at + 1), ++links) {
      const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
      EXPECT_TRUE(exists(cat(folder_of(page), '/', target))) << page << " links to " << target;
    }
  }
  EXPECT_GT(links, 30);
}

}  // namespace
}  // namespace playproof::test
