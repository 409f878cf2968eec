#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "tools/posix/address.hpp"

namespace playproof {

namespace asio = boost::asio;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using NetError = boost::system::error_code;

// What the limits count. One subscriber gets a whole /64 of IPv6.
std::string subscriber_of(const asio::ip::address& address);
void close_socket(Socket& socket);
// Only the sending half.
void shut_socket(Socket& socket);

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
