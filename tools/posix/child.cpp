#include "tools/posix/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <mutex>

#include "common/system_words.hpp"
#include "tools/posix/keeper.hpp"
#include "tools/posix/shortage.hpp"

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

Child::Child(const std::string& command, const std::string& folder) {
  static std::once_flag prepared;
  std::call_once(prepared, prepare_process);
  std::vector<char*> environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("PLAYPROOF_PASSPHRASE="))
      environment.push_back(*entry);
  }
  environment.push_back(nullptr);
  Pipe in;
  Pipe out;
  Pipe err;
  Pipe line(true);

  keeper_ = ::fork();
  if (keeper_ < 0) cannot_start(errno);
  if (keeper_ == 0) {
    ::dup2(in.read.get(), STDIN_FILENO);
    ::dup2(out.write.get(), STDOUT_FILENO);
    ::dup2(err.write.get(), STDERR_FILENO);
    ::dup2(line.write.get(), kKeeperSocket);
    ::fcntl(kKeeperSocket, F_SETFD, FD_CLOEXEC);
    ::closefrom(kKeeperSocket + 1);
    keep(command.c_str(), folder.c_str(), environment.data());
  }
  line.write = Descriptor();
  socket_ = std::move(line.read);
  // Only the kernel, when it is out of memory, ends a keeper that has started nothing.
  if (const int error = hear(-1).value_or(ENOMEM); error != 0) {
    end_all();
    cannot_start(error);
  }
  input = std::move(in.write);
  output = std::move(out.read);
  errors = std::move(err.read);
  for (const Descriptor* end : {&input, &output, &errors}) ::fcntl(end->get(), F_SETFL, O_NONBLOCK);
}

void Child::end_all() {
  if (socket_) ::shutdown(socket_.get(), SHUT_RDWR);
  ::kill(keeper_, SIGCONT);
  while (::waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::optional<int> Child::hear(int wait_ms) {
  pollfd news{socket_.get(), POLLIN, 0};
  if (!socket_ || TEMP_FAILURE_RETRY(::poll(&news, 1, wait_ms)) <= 0) return {};
  if (int number = 0; ::read(socket_.get(), &number, sizeof number) == sizeof number) return number;
  socket_ = Descriptor();
  return {};
}

std::optional<Child::End> Child::how_it_ended(int wait_ms) {
  if (const auto status = end_ ? std::nullopt : hear(wait_ms))
    end_ = WIFEXITED(*status) ? End{false, WEXITSTATUS(*status)} : End{true, WTERMSIG(*status)};
  return end_;
}

bool Child::is_gone(int wait_ms) {
  if (how_it_ended(wait_ms)) hear(wait_ms);
  return !socket_;
}

}  // namespace playproof
