#pragma once

#include <stdexcept>
#include <string>

#include "tools/net/address.hpp"
#include "tools/system/files.hpp"

namespace playproof {

struct ConnectionLost : std::runtime_error {
  using runtime_error::runtime_error;
};

// A player's end of a connection. It waits, but never for ever, and throws ConnectionLost.
class LineSocket {
 public:
  explicit LineSocket(const Address& address);
  explicit LineSocket(Descriptor connected);

  // A failure shows at the next receive(), which may still find the other side's last words.
  void send(std::string_view line) const;
  std::string receive();
  int descriptor() const { return socket_.get(); }

 private:
  Descriptor socket_;
  std::string received_;
};

}  // namespace playproof
