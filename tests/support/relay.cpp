#include "tests/support/relay.hpp"

#include <netinet/in.h>
#include <sys/socket.h>

#include "common/cat.hpp"

namespace playproof::test {
namespace {

void pass_on(LineSocket& from, LineSocket& to, const Relay::Filter& filter) {
  try {
    while (const auto line = filter(from.receive())) to.send(*line + '\n');
    ::shutdown(from.descriptor(), SHUT_RDWR);
  } catch (const ConnectionLost&) {
    ::shutdown(from.descriptor(), SHUT_RD);
  }
  ::shutdown(to.descriptor(), SHUT_WR);
}

}  // namespace

Relay::Relay(Address referee, Filter filter)
    : referee_(std::move(referee)),
      filter_(std::move(filter)),
      listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in local{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof local;
  auto* generic = reinterpret_cast<sockaddr*>(&local);
  if (::bind(listener_.get(), generic, size) != 0 || ::listen(listener_.get(), 8) != 0 ||
      ::getsockname(listener_.get(), generic, &size) != 0) {
    throw std::runtime_error("the relay cannot listen");
  }
  address_ = cat("127.0.0.1:", ntohs(local.sin_port));
  thread_ = std::jthread([this] { serve(); });
}

Relay::~Relay() {
  ::shutdown(listener_.get(), SHUT_RDWR);
}

void Relay::serve() {
  while (Descriptor accepted{::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
    LineSocket player(std::move(accepted));
    LineSocket referee(referee_);
    const std::jthread upward(
        [&] { pass_on(player, referee, [](const std::string& line) { return line; }); });
    pass_on(referee, player, filter_);
  }
}

}  // namespace playproof::test
