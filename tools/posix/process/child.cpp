#include "tools/posix/process/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <mutex>

#include "common/system_words.hpp"
#include "tools/posix/process/keeper.hpp"
#include "tools/posix/process/shortage.hpp"

namespace playproof {
namespace {

void prepare_process() {
  std::signal(SIGPIPE, SIG_IGN);
  raise_open_file_limit();
}

[[noreturn]] void cannot_start(int error) {
  if (const Message limit = limit_behind(error))
    throw Shortage(msg("cannot start a program: {limit}", limit));
  throw CommandError(
      msg("cannot start a program: {cause}; check its folder, its command and /bin/sh",
          system_words(error)));
}

std::vector<std::string> open_environment() {
  std::vector<std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("PLAYPROOF_PASSPHRASE="))
      variables.emplace_back(*entry);
  }
  return variables;
}

struct Pipe {
  Descriptor read;
  Descriptor write;

  explicit Pipe(bool both_ways = false) {
    std::array<int, 2> ends{};
    if ((both_ways ? ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                   : ::pipe2(ends.data(), O_CLOEXEC)) != 0)
      cannot_start(errno);
    read = Descriptor(ends[0]);
    write = Descriptor(ends[1]);
  }
};

}  // namespace

Child::Child(const Launch& launch) {
  static std::once_flag prepared;
  std::call_once(prepared, prepare_process);
  Pipe in;
  Pipe out;
  Pipe err;
  Pipe line(true);
  std::optional<ProgramSandbox> sandbox;
  if (launch.sandbox) sandbox.emplace(*launch.sandbox);
  std::vector<std::string> variables = sandbox ? sandbox->environment() : open_environment();
  std::vector<char*> environment(variables.size() + 1);
  std::ranges::transform(variables, environment.begin(),
                         [](std::string& each) { return each.data(); });

  const int spare = std::max(out.read.get(), err.read.get());  // The keeper needs neither.
  keeper_ = ::fork();
  if (keeper_ < 0) {
    const int error = errno;
    if (sandbox) ::rmdir(sandbox->scratch().c_str());
    cannot_start(error);
  }
  if (keeper_ == 0) {
    ::dup2(in.read.get(), STDIN_FILENO);
    ::dup2(out.write.get(), STDOUT_FILENO);
    ::dup2(err.write.get(), STDERR_FILENO);
    // Another thread may have freed the socket's number for the ruleset, so that moves away first.
    if (sandbox) ::dup2(sandbox->descriptor(), spare);
    ::dup2(line.write.get(), kKeeperSocket);
    if (sandbox) ::dup2(spare, kKeeperRuleset);
    for (const int own : {kKeeperSocket, kKeeperRuleset}) ::fcntl(own, F_SETFD, FD_CLOEXEC);
    ::closefrom(sandbox ? kKeeperRuleset + 1 : kKeeperRuleset);
    keep(launch.command.c_str(), launch.folder.c_str(), environment.data(),
         sandbox ? &*sandbox : nullptr);
  }
  line.write = Descriptor();
  socket_ = std::move(line.read);
  // Only the kernel, when it is out of memory, ends a keeper that has started nothing.
  const int shell = hear(-1).value_or(-ENOMEM);
  try {
    if (shell < 0 && sandbox && !limit_behind(-shell) && is_folder(launch.folder))
      refuse_without_sandbox(system_words(-shell));
    if (shell < 0) cannot_start(-shell);
    if (sandbox) watch(shell, *launch.sandbox, sandbox->scratch());
  } catch (...) {
    end_all();
    throw;
  }
  input = std::move(in.write);
  output = std::move(out.read);
  errors = std::move(err.read);
  for (const Descriptor* end : {&input, &output, &errors}) ::fcntl(end->get(), F_SETFL, O_NONBLOCK);
}

void Child::watch(pid_t group, const Confinement& confinement, const std::string& scratch) {
  try {
    // The keeper does the killing, since it alone knows that these processes are still ours.
    watch_.emplace(group, confinement.memory_mib, scratch,
                   [this] { ::shutdown(socket_.get(), SHUT_RDWR); });
  } catch (const std::system_error& no_thread) {
    cannot_start(no_thread.code().value());
  }
}

void Child::end_all() {
  watch_.reset();
  ::shutdown(socket_.get(), SHUT_RDWR);
  ::kill(keeper_, SIGCONT);
  while (::waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::optional<int> Child::hear(int wait_ms) {
  pollfd news{socket_.get(), POLLIN, 0};
  if (keeper_is_gone_ || TEMP_FAILURE_RETRY(::poll(&news, 1, wait_ms)) <= 0) return {};
  // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): poll() has found it ready.
  if (int number = 0; ::read(socket_.get(), &number, sizeof number) == sizeof number) return number;
  keeper_is_gone_ = true;
  return {};
}

std::optional<Child::End> Child::how_it_ended(int wait_ms) {
  if (const auto status = end_ ? std::nullopt : hear(wait_ms))
    end_ = WIFEXITED(*status) ? End{false, WEXITSTATUS(*status)} : End{true, WTERMSIG(*status)};
  return end_;
}

bool Child::is_gone(int wait_ms) {
  if (how_it_ended(wait_ms)) hear(wait_ms);
  return keeper_is_gone_;
}

}  // namespace playproof
