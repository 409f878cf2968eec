#pragma once

#include <functional>
#include <string>

#include "tools/posix/address.hpp"
#include "tools/posix/site.hpp"
#include "tools/posix/switchboard.hpp"

namespace playproof {

// The referee's ports. One thread serves every connection, and another waits for the disk. Every
// member throws CommandError.
class Server {
 public:
  Server();
  ~Server();

  // These listen at once, so that a wrong address is found before a log is begun. They return it
  // as HOST:PORT. With no port at all, the server only carries out the referee's writes.
  std::string listen(const Address& address, const SecretKey& referee);
  std::string serve(const Address& address, Site site, bool trust_proxy);

  Switchboard& switchboard();
  // Lowers the limit on connections to what the limit on open files leaves room for, and says so.
  // Otherwise the descriptors would run out first, and silent connections would never make way.
  void set_limits(RefereeLimits limits, const Tell& warn);

  // Calls `ready` once players can come, and `tick` many times a second, until SIGINT or SIGTERM.
  // It leaves the switchboard without a referee.
  void run(const std::function<void()>& ready, const std::function<void()>& tick = {});

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace playproof
