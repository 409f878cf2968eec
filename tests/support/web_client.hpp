// HTTP and WebSocket by hand, so that the server is tested against the standards and not against
// its own library. All of it throws ConnectionLost.
#pragma once

#include "common/descriptor.hpp"
#include "tools/posix/net/line_socket.hpp"

namespace playproof::test {

// From one loopback address to another.
class RawConnection {
 public:
  explicit RawConnection(const Address& to, const std::string& from = "127.0.0.1");

  void send(std::string_view bytes) const;
  std::string take(std::size_t count);
  std::string take_through(std::string_view end);
  // Until the other side closes.
  std::string take_rest();
  int descriptor() const { return socket_.get(); }

 private:
  bool receive_more();

  Descriptor socket_;
  std::string received_;
};

struct HttpAnswer {
  int status = 0;
  std::string head;
  std::string body;
};

HttpAnswer read_answer(RawConnection& connection);
// `headers` holds whole lines.
HttpAnswer ask(const Address& server, std::string_view method, std::string_view target,
               std::string_view body = "", std::string_view headers = "");

class WebSocket {
 public:
  explicit WebSocket(const Address& server, const std::string& from = "127.0.0.1",
                     std::string_view headers = "");

  // Without its newline, as one message. An empty line is not sent.
  void send(std::string_view line) const;
  std::string receive();
  // As LineSocket's.
  RemoteSeat::Next converse(RemoteSeat& seat);

 private:
  void send_frame(char opcode, std::string_view payload) const;

  RawConnection connection_;
};

}  // namespace playproof::test
