#include "tools/posix/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <mutex>

#include "common/cat.hpp"
#include "tools/posix/command_error.hpp"

namespace playproof {
namespace {

// Leaves a watcher in the group, which ends it once our end of descriptor 3 closes. That works
// however this program ends, `kill -9` included.
constexpr std::string_view kWatcher =
    "( (read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec 3<&-; ";
constexpr int kLifeline = 3;

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);
  // So that we can reap a whole group, which a container's first process may never do.
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  raise_open_file_limit();
}

[[noreturn]] void cannot_start() {
  throw CommandError(
      msg("cannot start a program: {cause}; try fewer --jobs", std::strerror(errno)));
}

struct Pipe {
  Descriptor read;
  Descriptor write;

  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) cannot_start();
    read = Descriptor(ends[0]);
    write = Descriptor(ends[1]);
  }
};

}  // namespace

Child::Child(const std::string& command, const std::string& folder) {
  static std::once_flag prepared;
  std::call_once(prepared, prepare_process);
  std::vector<const char*> environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("PLAYPROOF_PASSPHRASE="))
      environment.push_back(*entry);
  }
  environment.push_back(nullptr);
  Pipe in;
  Pipe out;
  Pipe err;
  Pipe lifeline;
  const std::string script = cat(kWatcher, command);

  id_ = ::fork();
  if (id_ < 0) cannot_start();
  if (id_ == 0) {
    // Other threads may hold locks, so nothing here may allocate.
    ::setpgid(0, 0);
    for (const int signal_number : {SIGPIPE, SIGXFSZ}) std::signal(signal_number, SIG_DFL);
    ::dup2(in.read.get(), STDIN_FILENO);
    ::dup2(out.write.get(), STDOUT_FILENO);
    ::dup2(err.write.get(), STDERR_FILENO);
    ::dup2(lifeline.read.get(), kLifeline);
    ::fcntl(kLifeline, F_SETFD, 0);
    ::closefrom(kLifeline + 1);
    if (::chdir(folder.c_str()) == 0)
      ::execle("/bin/sh", "sh", "-c", script.c_str(), nullptr, environment.data());
    ::_exit(127);
  }
  ::setpgid(id_, id_);
  lifeline_ = std::move(lifeline.write);
  input = std::move(in.write);
  output = std::move(out.read);
  errors = std::move(err.read);
  for (const Descriptor* end : {&input, &output, &errors}) ::fcntl(end->get(), F_SETFL, O_NONBLOCK);
}

Child::~Child() {
  // It is not reaped before this, so its ID cannot have passed to another process.
  ::kill(-id_, SIGKILL);
  while (::waitpid(-id_, nullptr, 0) > 0 || errno == EINTR) {
  }
}

std::optional<Child::End> Child::how_it_ended(int wait_ms) const {
  for (int waited = 0;; ++waited) {
    siginfo_t info{};
    if (::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0) {
      return End{info.si_code != CLD_EXITED, info.si_status};
    }
    if (waited >= wait_ms) return {};
    ::usleep(1000);
  }
}

}  // namespace playproof
