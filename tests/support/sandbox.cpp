#include "tests/support/sandbox.hpp"

#include <sys/wait.h>

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "common/text.hpp"

namespace playproof::test {

namespace fs = std::filesystem;

std::vector<nlohmann::json> Ran::objects() const {
  std::vector<nlohmann::json> found;
  for (const std::string_view line : split(out, '\n')) {
    if (line.starts_with('{')) found.push_back(nlohmann::json::parse(line));
  }
  return found;
}

nlohmann::json Ran::object() const {
  const auto all = objects();
  if (all.empty()) throw std::runtime_error(cat("no JSON in: ", out, err));
  return all.back();
}

std::string Ran::column(const std::string& field) const {
  return join(objects(), " ", [&](const nlohmann::json& item) -> std::string {
    if (!item.contains(field)) return "-";
    return item[field].is_string() ? item[field].get<std::string>() : item[field].dump();
  });
}

Sandbox::Sandbox() : folder_(fs::temp_directory_path() / "playproof-test-XXXXXX") {
  if (::mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("no temporary folder");
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Sandbox::environment() const {
  // A test links further programs into .bin.
  // A sanitizer's own exit status must not pass for one of ours.
  return cat("cd ", shell_word(folder_),
             "; export HOME=$PWD/home TZ=UTC LC_ALL=C.UTF-8 PATH=$PWD/.bin:",
             shell_word(fs::path(PLAYPROOF_PROGRAM).parent_path().string()),
             ":$PATH ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99; "
             "unset LANGUAGE LANG LC_CTYPE LC_MESSAGES; "
             "unset XDG_CONFIG_HOME XDG_DATA_HOME NO_COLOR PLAYPROOF_PASSPHRASE TMUX\n");
}

Ran Sandbox::run(const std::string& command, const std::string& input) const {
  write(".in", input);
  write(".command", cat(environment(), "exec <.in >.out 2>.err\n", command, '\n'));
  const int status = std::system(cat("bash ", shell_word(path(".command"))).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

Ran Sandbox::ok(const std::string& command, const std::string& input) const {
  Ran ran = run(command, input);
  EXPECT_EQ(ran.status, 0) << command << '\n' << ran.err << ran.out.substr(0, 2000);
  return ran;
}

void Sandbox::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Sandbox::read(const std::string& name) const {
  return read_file(path(name));
}

std::string shell_word(std::string_view text) {
  return cat('\'', replaced(std::string(text), "'", "'\\''"), '\'');
}

std::string read_file(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

std::string source_path(const std::string& name) {
  return cat(PLAYPROOF_SOURCE, '/', name);
}

std::string original_data(const std::string& name) {
  const std::string folder = source_path("../shared/original-calc");
  return fs::exists(folder) ? cat(folder, '/', name) : "";
}

std::string python_bot(const std::string& fault) {
  return cat(
      "import json, os, subprocess, sys, time\nfor line in sys.stdin:\n  message = "
      "json.loads(line)\n"
      "  if message['type'] != 'turn': continue\n  ",
      fault, "\n  print(message['legal'][0], flush=True)\n");
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  if (from.empty()) throw std::logic_error("nothing to replace");
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace playproof::test
