#include "tools/posix/server.hpp"

#include <fcntl.h>
#include <sys/resource.h>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>
#include <asio/write.hpp>

#include "common/cat.hpp"
#include "common/system_words.hpp"
#include "tools/kit/event/waking_time.hpp"
#include "tools/posix/clock.hpp"
#include "tools/posix/command_error.hpp"
#include "tools/posix/log_queue.hpp"
#include "tools/posix/shortage.hpp"

namespace playproof {
namespace {

using asio::ip::tcp;
using Clock = std::chrono::steady_clock;

// The standard's steady clock stands while a laptop sleeps, so it would not show that it has.
WakingTime::Time steady_time() {
  timespec time{};
  ::clock_gettime(CLOCK_BOOTTIME, &time);
  return WakingTime::Time(time.tv_sec * 1000 + time.tv_nsec / 1'000'000);
}

// Refused connections that may stay open for their last line. A flood must not use up the files.
std::size_t most_lingering(std::size_t connections) {
  return std::clamp<std::size_t>(connections / 4, 1, 64);
}

std::size_t descriptors_in_use() {
  constexpr int kLookedAt = 1024;
  std::size_t count = 0;
  for (int number = 0; number < kLookedAt; ++number) count += ::fcntl(number, F_GETFD) >= 0 ? 1 : 0;
  return count;
}

// One subscriber gets a whole /64 of IPv6, so that is what the limits count.
std::string address_of(const asio::ip::address& address) {
  if (address.is_v4() || address.to_v6().is_v4_mapped()) return address.to_string();
  return to_hex(first_bytes<8>(address.to_v6().to_bytes()));
}

Message why_not_listening(const std::error_code& error) {
  if (error == asio::error::host_not_found) return msg("Name or service not known");
  if (error == asio::error::host_not_found_try_again)
    return msg("Temporary failure in name resolution");
  return error.category() == asio::system_category() ? system_words(error.value())
                                                     : verbatim(error.message());
}

}  // namespace

class Server::Loop {
 public:
  explicit Loop(const std::optional<Address>& address) {
    if (!address) return;
    try {
      const tcp::endpoint endpoint =
          *tcp::resolver(io_).resolve(address->host, address->port, tcp::resolver::passive).begin();
      acceptor_ = tcp::acceptor(io_, endpoint);
    } catch (const std::system_error& error) {
      if (limit_behind(error.code().value())) throw;
      throw CommandError(msg("cannot listen on {address}: {cause}; choose another with --listen",
                             address->text(), why_not_listening(error.code())));
    }
  }

  Moment moment() {
    const Moment present{waking_time_.at(steady_time()), now()};
    if (waking_time_.take_long_stop() && referee_ != nullptr) referee_->woke(present);
    return present;
  }

  void run(Referee& referee, RefereeFiles& files, const RefereeLimits& limits,
           const std::function<void(const std::string&)>& ready) {
    LogQueue queue(files, [this](LogQueue::Task task) { asio::post(io_, std::move(task)); });
    queue_ = &queue;
    referee_ = &referee;
    limits_ = limits;
    carry_out_orders();
    asio::signal_set signals(io_, SIGINT, SIGTERM);
    signals.async_wait([&](std::error_code error, int) {
      if (error) return;
      acceptor_.close();
      referee.pause(moment());
      carry_out_orders();
    });
    // Players come only once the games that were left open are settled on disk.
    queue.add({}, [&] {
      if (!acceptor_.is_open()) return;
      const tcp::endpoint endpoint = acceptor_.local_endpoint();
      ready(Address{endpoint.address().to_string(), cat(endpoint.port())}.text());
      serving_ = true;
      accept_next();
    });
    tick();
    io_.run();
  }

 private:
  void send(ConnectionId id, SharedLine line) {
    const auto found = links_.find(id);
    if (found == links_.end()) return;
    found->second->unsent.push_back(std::move(line));
    if (found->second->unsent.size() == 1) write_next(found->second);
  }

  void hang_up(ConnectionId id) {
    const auto found = links_.find(id);
    if (found == links_.end()) return;
    // Closing with unread input would reset the connection, and the refusal could be lost.
    found->second->drop_at = Clock::now() + std::chrono::seconds(2);
    lingering_.insert(id);
    if (found->second->unsent.empty()) write_next(found->second);
  }

  void carry_out_orders() {
    RefereeOrders orders = referee_->take_orders();
    for (auto& [to, line] : orders.sends) line ? send(to, std::move(line)) : hang_up(to);
    for (const RefereeOrders::Write& write : orders.writes) {
      queue_->add(write, [this] {
        referee_->stored(moment());
        carry_out_orders();
      });
    }
  }

  struct Link {
    ConnectionId id;
    tcp::socket socket;
    std::array<char, 1024> buffer{};
    std::string received;
    std::deque<SharedLine> unsent;
    std::optional<Clock::time_point> drop_at;
  };
  using SharedLink = std::shared_ptr<Link>;

  void accept_next() {
    if (!serving_ || accepting_ || !acceptor_.is_open()) return;
    accepting_ = true;
    acceptor_.async_accept([this](std::error_code error, tcp::socket socket) {
      accepting_ = false;
      if (error || !acceptor_.is_open())
        return;  // Such as too many open files; the next tick tries again.
      const tcp::endpoint from = socket.remote_endpoint(error);
      if (!error && !socket.set_option(tcp::no_delay(true), error)) {
        const auto link = std::make_shared<Link>(Link{++last_id_, std::move(socket)});
        links_[link->id] = link;
        referee_->connected(link->id, address_of(from.address()), moment());
        carry_out_orders();
        read_next(link);
      }
      while (lingering_.size() > most_lingering(limits_.connections)) drop(*lingering_.begin());
      accept_next();
    });
  }

  void read_next(const SharedLink& link) {
    link->socket.async_read_some(asio::buffer(link->buffer),
                                 [this, link](std::error_code error, std::size_t size) {
                                   if (error) {
                                     // A client may close its half right after its last line, and
                                     // still read the answer.
                                     referee_->lost(link->id, moment());
                                     if (error == asio::error::eof && !link->unsent.empty()) {
                                       hang_up(link->id);
                                     } else {
                                       drop(link->id);
                                     }
                                     return;
                                   }
                                   if (!link->drop_at)
                                     take_lines(*link, {link->buffer.data(), size});
                                   read_next(link);
                                 });
  }

  void take_lines(Link& link, std::string_view bytes) {
    while (!bytes.empty() && !link.drop_at) {
      const std::size_t end = bytes.find('\n');
      link.received += bytes.substr(0, end);
      if (link.received.size() > limits_.line_bytes) {
        referee_->received_too_much(link.id, moment());
      } else if (end != std::string_view::npos) {
        referee_->received(link.id, std::exchange(link.received, {}), moment());
      }
      carry_out_orders();
      bytes.remove_prefix(end == std::string_view::npos ? bytes.size() : end + 1);
    }
  }

  void write_next(const SharedLink& link) {
    if (link->unsent.empty()) {
      std::error_code error;
      if (link->drop_at && link->socket.shutdown(tcp::socket::shutdown_send, error))
        link->drop_at = Clock::now();
      return;
    }
    asio::async_write(link->socket, asio::buffer(*link->unsent.front()),
                      [this, link](std::error_code error, std::size_t) {
                        link->unsent.pop_front();
                        if (error) {
                          drop(link->id);
                        } else {
                          write_next(link);
                        }
                      });
  }

  void drop(ConnectionId id) {
    referee_->lost(id, moment());
    lingering_.erase(id);
    const auto gone = links_.extract(id);
    std::error_code ignored;
    if (gone) ignored = gone.mapped()->socket.close(ignored);
  }

  void tick() {
    referee_->check_deadlines(moment());
    carry_out_orders();
    std::vector<ConnectionId> overdue;
    for (const ConnectionId id : lingering_) {
      if (*links_.at(id)->drop_at <= Clock::now()) overdue.push_back(id);
    }
    for (const ConnectionId id : overdue) drop(id);
    accept_next();
    if (!acceptor_.is_open() && !referee_->waits_for_disk() && links_.empty()) io_.stop();
    timer_.expires_after(std::chrono::milliseconds(50));
    timer_.async_wait([this](std::error_code) { tick(); });
  }

  asio::io_context io_;
  tcp::acceptor acceptor_{io_};
  asio::steady_timer timer_{io_};
  LogQueue* queue_ = nullptr;
  Referee* referee_ = nullptr;
  RefereeLimits limits_;
  WakingTime waking_time_{steady_time()};
  std::map<ConnectionId, SharedLink> links_;
  std::set<ConnectionId> lingering_;  // Hung up on, and not yet closed.
  ConnectionId last_id_ = 0;

  bool serving_ = false;
  bool accepting_ = false;
};

Server::Server(const std::optional<Address>& address) : loop_(std::make_unique<Loop>(address)) {}

Server::~Server() = default;

Moment Server::moment() {
  return loop_->moment();
}

void Server::run(Referee& referee, RefereeFiles& files, const RefereeLimits& limits,
                 const std::function<void(const std::string&)>& ready) {
  loop_->run(referee, files, limits, ready);
}

RefereeLimits within_file_limit(RefereeLimits limits, const Tell& warn) {
  constexpr std::size_t kForOwnUse = 10;  // Signals, the journal and its rewriting, one newcomer.
  rlimit files{};
  if (::getrlimit(RLIMIT_NOFILE, &files) != 0) return limits;
  const std::size_t taken = descriptors_in_use() + kForOwnUse;
  const auto needed = [&](std::size_t connections) {
    return taken + connections + most_lingering(connections);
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

}  // namespace playproof
