#include "tests/benchmark/process.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>

#include <fstream>
#include "playproof/key.hpp"

namespace playproof::bench {
namespace {

struct Folder {
  std::string path = std::filesystem::temp_directory_path() / "playproof-benchmark-XXXXXX";

  Folder() {
    if (::mkdtemp(path.data()) == nullptr) throw std::runtime_error("no temporary folder");
  }
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }
};

}  // namespace

std::string scratch(const std::string& name) {
  static const Folder folder;
  return folder.path + '/' + name;
}

std::string organiser_key() {
  std::string path = scratch("organiser.key");
  if (!std::filesystem::exists(path)) SecretKey::generate().save(path);
  return path;
}

double peak_mib_with_children(pid_t id) {
  const std::filesystem::path folder = "/proc/" + std::to_string(id);
  double kib = 0;
  std::ifstream status(folder / "status");
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kib;
  }
  double mib = kib / 1024;
  for (const auto& thread : std::filesystem::directory_iterator(folder / "task")) {
    std::ifstream children(thread.path() / "children");
    for (pid_t child = 0; children >> child;) mib += peak_mib_with_children(child);
  }
  return mib;
}

Process::Process(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), PLAYPROOF_PROGRAM);
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  const int out = ::open(scratch("out").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  id_ = ::fork();
  if (id_ == 0) {
    ::dup2(out, STDOUT_FILENO);
    ::execv(PLAYPROOF_PROGRAM, pointers.data());
    ::_exit(127);
  }
  ::close(out);
}

Usage Process::wait() const {
  int status = 0;
  rusage usage{};
  if (::wait4(id_, &status, 0, &usage) != id_ || status != 0)
    throw std::runtime_error("playproof failed");
  return {seconds_since(started_), static_cast<double>(usage.ru_maxrss) / 1024};
}

}  // namespace playproof::bench
