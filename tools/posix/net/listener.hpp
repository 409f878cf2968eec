#pragma once

#include "tools/posix/net/address.hpp"
#include "tools/posix/net/socket.hpp"

namespace playproof {

// What the limits count. One subscriber gets a whole /64 of IPv6.
std::string subscriber_of(const asio::ip::address& address);

class Listener {
 public:
  using Arrival = std::function<void(Socket socket, const std::string& subscriber)>;

  // Listens at once. Throws CommandError, which names `flag`.
  Listener(asio::io_context& io, const Address& address, const char* flag, Arrival arrival);

  std::string address() const;  // As HOST:PORT.
  // Begins to accept, or tries again after a failure such as too many open files.
  void accept();
  void close() { acceptor_.close(); }

 private:
  asio::basic_socket_acceptor<asio::ip::tcp, Executor> acceptor_;
  Arrival arrival_;
  bool accepting_ = false;
};

}  // namespace playproof
