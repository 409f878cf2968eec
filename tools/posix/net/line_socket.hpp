#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "tools/kit/app/seat.hpp"
#include "tools/posix/net/address.hpp"

namespace playproof {

struct ConnectionLost : WithMessage<std::runtime_error> {
  using WithMessage::WithMessage;
};

// Something answered, and did not prove that it is the referee. Anyone on the path can cause that,
// so it blames nobody. The message says what to do.
struct HandshakeFailed : ConnectionLost {
  using ConnectionLost::ConnectionLost;
};

// A player's end of a connection. It waits as long as a seat has patience, and throws
// ConnectionLost.
class LineSocket {
 public:
  // Returns only once the other end has proved that it holds the referee's key. Throws Mistake if
  // that is a web server.
  LineSocket(const Address& address, const PublicKey& referee);
  LineSocket(LineSocket&&) noexcept;
  LineSocket& operator=(LineSocket&&) noexcept;
  ~LineSocket();

  // A failure shows at the next receive(), which may still find the other side's last words.
  void send(std::string_view line);
  std::string receive();
  // Whether receive() would not have to wait.
  bool has_news();
  // Gives the seat each line that comes, and sends its replies, until something is up to the
  // caller.
  RemoteSeat::Next converse(RemoteSeat& seat);

 private:
  class Channel;
  std::unique_ptr<Channel> channel_;
};

}  // namespace playproof
