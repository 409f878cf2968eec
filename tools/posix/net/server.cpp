#include "tools/posix/net/server.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <list>

#include "tools/posix/net/links.hpp"
#include "tools/posix/net/tls.hpp"
#include "tools/posix/net/web_port.hpp"

namespace playproof {
namespace {

std::size_t descriptors_in_use() {
  constexpr int kLookedAt = 1024;
  std::size_t count = 0;
  for (int number = 0; number < kLookedAt; ++number) count += ::fcntl(number, F_GETFD) >= 0 ? 1 : 0;
  return count;
}

RefereeLimits within_file_limit(RefereeLimits limits, std::size_t files_each, const Tell& warn) {
  constexpr std::size_t kForOwnUse = 10;  // Signals, a log being written or served, one newcomer.
  rlimit files{};
  if (::getrlimit(RLIMIT_NOFILE, &files) != 0) return limits;
  const std::size_t taken = descriptors_in_use() + kForOwnUse;
  const auto needed = [&](std::size_t connections) {
    return taken + files_each * connections + most_lingering(connections);
  };
  const std::size_t wanted = limits.connections;
  if (needed(wanted) <= files.rlim_cur) return limits;
  if (needed(1) > files.rlim_cur) {
    throw CommandError(
        msg("this process may open only {limit} files, too few for one player; raise "
            "the limit with `ulimit -n {enough}`",
            files.rlim_cur, needed(wanted)));
  }
  limits.connections = std::min<std::size_t>(wanted, files.rlim_cur);
  while (needed(limits.connections) > files.rlim_cur) --limits.connections;
  warn(msg(
      "this process may open only {limit} files, so it serves {connections} connections at "
      "once; for {wanted}, root must raise the limit: `ulimit -n {enough}`, or LimitNOFILE in a "
      "systemd service",
      files.rlim_cur, limits.connections, wanted, needed(wanted)));
  return limits;
}

// Boost's errors are not the standard's, by which the command line names a limit of the machine.
template <typename Work>
auto with_standard_errors(const Work& work) {
  try {
    return work();
  } catch (const boost::system::system_error& error) {
    throw std::system_error(error.code().value(), std::system_category());
  }
}

}  // namespace

struct Server::Loop {
  explicit Loop(Host& served) : host(&served) {}

  void stop_serving() {
    for (Listener& listener : listeners) listener.close();
    listeners_are_open = false;
    if (web) web->close();
    board.pause();
  }

  void tick(const std::function<void()>& also) {
    if (!listeners_are_open && board.is_idle()) {
      io.stop();
      return;
    }
    board.check_deadlines();
    if (web) web->check_deadlines();
    if (serving && listeners_are_open) {
      if (also) also();
      for (Listener& listener : listeners) listener.accept();
    }
    timer.expires_after(std::chrono::milliseconds(50));
    timer.async_wait([this, &also](NetError) { tick(also); });
  }

  void run(const std::function<void()>& ready, const std::function<void()>& also) {
    asio::basic_signal_set<Executor> signals(io, SIGINT, SIGTERM);
    signals.async_wait([this](NetError error, int) {
      if (!error) stop_serving();
    });
    // Players come only once the games that were left open are settled on disk.
    board.after_commit([&] {
      if (!listeners_are_open) return;
      ready();
      serving = true;
      for (Listener& listener : listeners) listener.accept();
    });
    tick(also);
    io.run();
  }

  std::string listen(const Address& address, const char* flag, Listener::Arrival arrival) {
    listeners_are_open = true;
    return with_standard_errors(
        [&] { return listeners.emplace_back(io, address, flag, std::move(arrival)).address(); });
  }

  Host* host;
  asio::io_context io;
  NetTimer timer{io};
  Switchboard board{*host, [this](Switchboard::Task task) { asio::post(io, std::move(task)); }};
  std::optional<asio::ssl::context> tls;
  std::optional<WebPort> web;
  std::list<Listener> listeners;
  bool listeners_are_open = false;
  bool serving = false;
};

Server::Server(Host& host)
    : loop_(with_standard_errors([&] { return std::make_unique<Loop>(host); })) {}

Server::~Server() = default;

std::string Server::listen(const Address& address, const SecretKey& referee) {
  loop_->tls.emplace(referee_tls(referee).release());
  return loop_->listen(address, "--listen", [this](Socket socket, const std::string& subscriber) {
    link_lines(loop_->board, std::move(socket), *loop_->tls, subscriber);
  });
}

std::string Server::serve(const Address& address, Site site, bool trust_proxy) {
  loop_->web.emplace(loop_->board, std::move(site), trust_proxy);
  return loop_->listen(address, "--http", [this](Socket socket, const std::string& subscriber) {
    loop_->web->take(std::move(socket), subscriber);
  });
}

Moment Server::moment() {
  return loop_->board.moment();
}

void Server::set_limits(RefereeLimits limits, const Tell& warn) {
  // The web port has as many connections again as the referee.
  loop_->host->set_limits(within_file_limit(limits, loop_->web ? 2 : 1, warn));
}

void Server::run(const std::function<void()>& ready, const std::function<void()>& tick) {
  with_standard_errors([&] { loop_->run(ready, tick); });
}

}  // namespace playproof
