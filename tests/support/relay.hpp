#pragma once

#include <functional>
#include <optional>
#include <thread>

#include "tools/posix/line_socket.hpp"

namespace playproof::test {

// Stands on loopback between players and a referee, to listen in, drop the connection, or act as
// a referee that lies.
class Relay {
 public:
  // Gets each line from the referee. Returns the line to pass on, or nothing to hang up.
  using Filter = std::function<std::optional<std::string>(const std::string& line)>;

  Relay(Address referee, Filter filter);
  ~Relay();

  const std::string& address() const { return address_; }

 private:
  void serve();

  Address referee_;
  Filter filter_;
  Descriptor listener_;
  std::string address_;
  std::jthread thread_;
};

}  // namespace playproof::test
