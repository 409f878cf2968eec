#pragma once

#include <functional>
#include <string>

#include "tools/kit/event/referee.hpp"
#include "tools/posix/address.hpp"
#include "tools/posix/log_writer.hpp"

namespace playproof {

// The referee's sockets and its disk. One thread serves every connection, and another waits for
// the disk. Every member throws CommandError.
class Server {
 public:
  // Listens at once, so that a wrong address is found before a log is begun. With no address, the
  // server only settles the games that a crash left open.
  explicit Server(const std::optional<Address>& address);
  ~Server();

  // Voids `open_games`, calls `ready` with HOST:PORT, and serves until SIGINT or SIGTERM.
  void run(LogWriter& log, const RefereeLimits& limits, std::vector<Record> open_games,
           const std::function<void(const std::string&)>& ready);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace playproof
