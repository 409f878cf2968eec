// Running the real program in a folder and a home of its own.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "tests/support/games.hpp"

namespace playproof::test {

struct Ran {
  int status = -1;
  std::string out;
  std::string err;

  // Every line of the output that is a JSON object, and the last of them.
  std::vector<nlohmann::json> objects() const;
  nlohmann::json object() const;
  // One field of every object, with spaces between; "-" where it is absent.
  std::string column(const std::string& field) const;
};

class Sandbox : public ::testing::Test {
 protected:
  Sandbox();
  ~Sandbox() override;

  // A bash command line, in which `playproof` is the program under test.
  Ran run(const std::string& command, const std::string& input = "") const;
  // The same, failing the test unless it exits with 0.
  Ran ok(const std::string& command, const std::string& input = "") const;
  // The variables that run() sets, as shell commands.
  std::string environment() const;

  std::string path(const std::string& name) const { return folder_ + '/' + name; }
  void write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const;

 private:
  std::string folder_;
};

std::string shell_word(std::string_view text);
std::string read_file(const std::string& path);
std::string source_path(const std::string& name);
// A file of the original Calc's data, or "" where that folder is not beside the checkout.
std::string original_data(const std::string& name);
// A program that answers each turn with its first legal move; `fault` is Python that runs first.
std::string python_bot(const std::string& fault = "pass");
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string repeated(std::string_view text, std::size_t times);

}  // namespace playproof::test
