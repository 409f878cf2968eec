#include "tools/posix/process/keeper.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "common/descriptor.hpp"

namespace playproof {
namespace {

void send_number(int number) {
  ::send(kKeeperSocket, &number, sizeof number, MSG_NOSIGNAL);
}

[[noreturn]] void become_shell(const char* command, char* const* environment,
                               const ProgramSandbox* sandbox) {
  // A session of its own also keeps it from the user's terminal.
  sandbox != nullptr ? ::setsid() : ::setpgid(0, 0);
  const int error = sandbox != nullptr ? sandbox->enter(kKeeperRuleset) : 0;
  send_number(error == 0 ? ::getpid() : -error);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  if (error == 0) ::execle("/bin/sh", "sh", "-c", "--", command, nullptr, environment);
  ::_exit(127);
}

void remove_folder(const char* folder) {
  if (::rmdir(folder) != 0) ::execl("/bin/rm", "rm", "-rf", "--", folder, nullptr);
}

// Whether there was one that it may kill. Not every kernel lists a process's children.
bool kill_children() {
  const Descriptor processes(::open("/proc", O_RDONLY | O_DIRECTORY));
  bool killed = false;
  alignas(dirent64) std::array<char, 8192> entries;
  for (ssize_t size = 0; (size = ::getdents64(processes.get(), &entries, entries.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      at += entry->d_reclen;
      const auto id = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
      siginfo_t unused{};
      if (id <= 1 || ::waitid(P_PID, id, &unused, WEXITED | WNOHANG | WNOWAIT) != 0) continue;
      if (const pid_t group = ::getpgid(id); group > 1 && group != ::getpid())
        ::kill(-group, SIGKILL);
      killed = ::kill(id, SIGKILL) == 0 || killed;
    }
  }
  return killed;
}

// Whether any child still runs. Sets `shell` to 0 once its ID may pass to another process.
bool reap(pid_t& shell) {
  for (int status = 0;;) {
    const pid_t ended = ::waitpid(-1, &status, WNOHANG);
    if (ended <= 0) return ended == 0;
    if (ended != shell) continue;
    send_number(status);
    shell = 0;
  }
}

}  // namespace

void keep(const char* command, const char* folder, char* const* environment,
          const ProgramSandbox* sandbox) {
  // What ends the program above, be it Ctrl-C or `killall`, must leave this one to tidy up.
  sigset_t signals;
  ::sigfillset(&signals);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  ::setpgid(0, 0);
  ::prctl(PR_SET_NAME, "keeper");
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (const int signal_number : {SIGPIPE, SIGXFSZ}) std::signal(signal_number, SIG_DFL);
  std::signal(SIGCHLD, [](int) {});
  ::sigdelset(&signals, SIGCHLD);

  pid_t shell = ::chdir(folder) == 0 ? ::fork() : -1;
  if (shell == 0) become_shell(command, environment, sandbox);
  if (shell < 0) send_number(-errno);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) ::close(stream);

  pollfd hung_up{kKeeperSocket, POLLIN, 0};
  while (reap(shell) && ::ppoll(&hung_up, 1, nullptr, &signals) <= 0) {
  }
  if (shell > 0) ::kill(-shell, SIGKILL);
  // The children of each one that ends become ours.
  while (reap(shell) && kill_children()) ::wait(nullptr);
  if (sandbox != nullptr) remove_folder(sandbox->scratch().c_str());
  ::_exit(0);
}

}  // namespace playproof
