#include <set>
#include "common/text.hpp"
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
    // A server is stopped once it serves, and leaves the usual port to others.
    const std::string command = line.starts_with("./run board")
                                    ? cat(line.substr(0, line.find('#')),
                                          " --http 127.0.0.1:0 >out & until [ -s out ] || ! kill "
                                          "-0 $!; do sleep 0.1; done; cat out; kill $!; wait $!")
                                    : line;
    // Moves that end each game, and leave a replay.
    const Ran ran = run(command, line.find("snake") != std::string::npos
                                     ? repeated("\n", 400)
                                     : repeated("draw\n", 93) + "leave\nq\n");
    const bool meets_the_fakes = line.find("samples/thread.txt") != std::string::npos;
    EXPECT_EQ(ran.status, meets_the_fakes ? 1 : 0) << line << '\n' << ran.err;
    EXPECT_NE(ran.out, "") << line;
  }
  EXPECT_GE(commands, 8);
}

// As GitHub names them.
std::set<std::string> anchors_of(const std::string& page) {
  std::set<std::string> anchors{""};
  for (const std::string& line : lines_of(read_file(page))) {
    if (!line.starts_with('#')) continue;
    std::string anchor = replace_all(lower_ascii(line.substr(line.find(' ') + 1)), " ", "-");
    std::erase_if(anchor,
                  [](unsigned char sign) { return sign != '-' && std::ispunct(sign) != 0; });
    anchors.insert('#' + anchor);
  }
  return anchors;
}

TEST(Manual, LinksOnlyToFilesAndHeadingsThatExist) {
  int links = 0;
  std::vector<std::string> pages = files_below(source_path("docs"));
  for (const char* name : {"README.md", "README.ko.md", "CHANGELOG.md"})
    pages.push_back(source_path(name));
  for (const std::string& page : pages) {
    const std::string text = page.ends_with(".md") ? read_file(page) : "";
    for (std::size_t at = text.find("]("); at != std::string::npos;
         at = text.find("](", at + 1), ++links) {
      const std::string link = text.substr(at + 2, text.find(')', at) - at - 2);
      const std::string file = link.substr(0, link.find('#'));
      const std::string target = file.empty() ? page : cat(folder_of(page), '/', file);
      EXPECT_TRUE(exists(target) &&
                  (file == link || anchors_of(target).contains(link.substr(file.size()))))
          << page << " links to " << link;
    }
  }
  EXPECT_GT(links, 30);
}

}  // namespace
}  // namespace playproof::test
