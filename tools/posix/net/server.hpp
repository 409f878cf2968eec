#pragma once

#include <functional>
#include <string>

#include "tools/kit/app/command_error.hpp"
#include "tools/kit/host/site.hpp"
#include "tools/posix/net/address.hpp"
#include "tools/posix/net/switchboard.hpp"

namespace playproof {

// A host's ports, all served by one thread. Every member throws CommandError, or the host's
// Mistake.
class Server {
 public:
  explicit Server(Host& host);
  ~Server();

  // These listen at once, so that a wrong address is found before a log is begun. They return it
  // as HOST:PORT.
  std::string listen(const Address& address, const SecretKey& referee);
  std::string serve(const Address& address, Site site, bool trust_proxy);

  Moment moment();
  // Lowers the limit on connections to what the limit on open files leaves room for, and says so.
  // Otherwise the descriptors would run out first, and silent connections would never make way.
  void set_limits(RefereeLimits limits, const Tell& warn);

  // Calls `ready` once players can come, and `tick` many times a second, until SIGINT or SIGTERM.
  void run(const std::function<void()>& ready, const std::function<void()>& tick = {});

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace playproof
