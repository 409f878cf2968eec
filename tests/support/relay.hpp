// What can stand on loopback between players and a referee.
#pragma once

#include <functional>
#include <optional>
#include <thread>

#include "common/descriptor.hpp"
#include "tests/support/games.hpp"
#include "tools/posix/net/address.hpp"
#include "tools/posix/net/tls.hpp"

namespace playproof::test {

// Serves one connection after another, on a thread that ends with it.
class LoopbackPort {
 public:
  explicit LoopbackPort(std::function<void(const Descriptor& player)> serve);
  ~LoopbackPort();

  const std::string& address() const { return address_; }

 private:
  Descriptor listener_;
  std::string address_;
  std::jthread thread_;
};

// Passes the bytes on as they are. Once it has ended, `seen` holds those of both ways.
class Wiretap : public LoopbackPort {
 public:
  Wiretap(const Address& referee, std::string& seen);
};

// Ends the players' TLS, by default with the referee's own key. So it can listen in, drop the
// connection, or act as a referee that lies.
class Relay : public LoopbackPort {
 public:
  // Gets each line from the referee. Returns the line to pass on, or nothing to hang up.
  using Filter = std::function<std::optional<std::string>(const std::string& line)>;

  Relay(const Address& referee, const Filter& filter,
        const std::shared_ptr<SSL_CTX>& tls = referee_tls(key_of(100)),
        std::string* from_players = nullptr);
};

}  // namespace playproof::test
