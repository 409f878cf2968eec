#include "tests/support/relay.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>

#include <csignal>

#include "common/cat.hpp"
#include "tests/support/web_client.hpp"

namespace playproof::test {
namespace {

// One side of a relay. Its bytes are as they come, unless it has TLS.
class RelayEnd {
 public:
  explicit RelayEnd(int socket) : socket_(socket) {}

  bool secure(SSL_CTX* settings, int (*shake_hands)(SSL*)) {
    tls_.reset(SSL_new(settings));
    return SSL_set_fd(tls_.get(), socket_) == 1 && shake_hands(tls_.get()) == 1;
  }

  int socket() const { return socket_; }

  // A whole TLS record, so that poll() misses nothing. Empty at the end.
  std::string receive() const {
    std::string bytes(SSL3_RT_MAX_PLAIN_LENGTH, '\0');
    const ssize_t count = tls_ ? SSL_read(tls_.get(), bytes.data(), SSL3_RT_MAX_PLAIN_LENGTH)
                               : ::recv(socket_, bytes.data(), bytes.size(), 0);
    return bytes.substr(0, std::max<ssize_t>(count, 0));
  }

  void send(std::string_view bytes) const {
    if (tls_) {
      SSL_write(tls_.get(), bytes.data(), static_cast<int>(bytes.size()));
    } else {
      ::send(socket_, bytes.data(), bytes.size(), 0);
    }
  }

 private:
  int socket_;
  std::unique_ptr<SSL, FreedBy<SSL_free>> tls_;
};

// Until either side ends, or `pass_down` returns false.
void carry(const RelayEnd& player, const RelayEnd& referee, std::string* from_player,
           const std::function<bool(const std::string&)>& pass_down) {
  std::array<pollfd, 2> ends{{{referee.socket(), POLLIN}, {player.socket(), POLLIN}}};
  while (::poll(ends.data(), ends.size(), -1) > 0) {
    const bool is_downward = ends[0].revents != 0;
    const std::string bytes = (is_downward ? referee : player).receive();
    if (bytes.empty() || (is_downward && !pass_down(bytes))) return;
    if (is_downward) continue;
    if (from_player != nullptr) *from_player += bytes;
    referee.send(bytes);
  }
}

}  // namespace

LoopbackPort::LoopbackPort(std::function<void(const Descriptor&)> serve)
    : listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in local{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof local;
  auto* generic = reinterpret_cast<sockaddr*>(&local);
  const int yes = 1;
  if (::setsockopt(listener_.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes) != 0 ||
      ::bind(listener_.get(), generic, size) != 0 || ::listen(listener_.get(), 8) != 0 ||
      ::getsockname(listener_.get(), generic, &size) != 0) {
    throw std::runtime_error("the relay cannot listen");
  }
  address_ = cat("127.0.0.1:", ntohs(local.sin_port));
  thread_ = std::jthread([listener = listener_.get(), serve = std::move(serve)] {
    // OpenSSL's writes can raise SIGPIPE, and the programs under test would inherit ignoring it.
    sigset_t signals;
    ::sigfillset(&signals);
    ::pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    while (const Descriptor player{::accept4(listener, nullptr, nullptr, SOCK_CLOEXEC)})
      serve(player);
  });
}

LoopbackPort::~LoopbackPort() {
  ::shutdown(listener_.get(), SHUT_RDWR);
}

Wiretap::Wiretap(const Address& referee, std::string& seen)
    : LoopbackPort([referee, &seen](const Descriptor& accepted) {
        const RawConnection upward(referee);
        const RelayEnd player(accepted.get());
        carry(player, RelayEnd(upward.descriptor()), &seen, [&](const std::string& bytes) {
          seen += bytes;
          player.send(bytes);
          return true;
        });
      }) {}

Relay::Relay(const Address& referee, const Filter& filter, const std::shared_ptr<SSL_CTX>& tls,
             std::string* from_players)
    : LoopbackPort([=](const Descriptor& accepted) {
        const RawConnection upward(referee);
        RelayEnd player(accepted.get());
        RelayEnd real(upward.descriptor());
        if (!player.secure(tls.get(), SSL_accept) || !real.secure(player_tls().get(), SSL_connect))
          return;
        std::string unpassed;
        carry(player, real, from_players, [&](const std::string& bytes) {
          unpassed += bytes;
          for (std::size_t end = 0; (end = unpassed.find('\n')) != std::string::npos;) {
            const auto line = filter(unpassed.substr(0, end));
            if (!line) return false;
            player.send(*line + '\n');
            unpassed.erase(0, end + 1);
          }
          return true;
        });
      }) {}

}  // namespace playproof::test
