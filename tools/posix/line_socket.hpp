#pragma once

#include <stdexcept>
#include <string>

#include "tools/kit/event/remote_seat.hpp"
#include "tools/posix/address.hpp"
#include "tools/posix/files.hpp"

namespace playproof {

struct ConnectionLost : WithMessage<std::runtime_error> {
  using WithMessage::WithMessage;
};

// A player's end of a connection. It waits, but never for ever, and throws ConnectionLost.
class LineSocket {
 public:
  explicit LineSocket(const Address& address);
  explicit LineSocket(Descriptor connected);

  // A failure shows at the next receive(), which may still find the other side's last words.
  void send(std::string_view line) const;
  std::string receive();
  // Gives the seat each line that comes, and sends its replies, until something is up to the
  // caller.
  RemoteSeat::Next converse(RemoteSeat& seat);

  int descriptor() const { return socket_.get(); }

 private:
  Descriptor socket_;
  std::string received_;
};

}  // namespace playproof
