#pragma once

#include <functional>
#include <string>

#include "tools/kit/event/referee.hpp"
#include "tools/posix/address.hpp"
#include "tools/posix/referee_files.hpp"

namespace playproof {

// Lowers the limit on connections to what the limit on open files leaves room for, and says so.
// Otherwise the descriptors would run out first, and silent connections would never make way.
RefereeLimits within_file_limit(RefereeLimits limits, const Tell& warn);

// The referee's sockets and its disk. One thread serves every connection, and another waits for
// the disk. Every member throws CommandError.
class Server {
 public:
  // Listens at once, so that a wrong address is found before a log is begun. With no address, the
  // server only carries out the referee's writes.
  explicit Server(const std::optional<Address>& address);
  ~Server();

  // The referee's time, which stands while the process is stopped.
  Moment moment();
  // Calls `ready` with HOST:PORT, and serves until SIGINT or SIGTERM.
  void run(Referee& referee, RefereeFiles& files, const RefereeLimits& limits,
           const std::function<void(const std::string&)>& ready);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace playproof
