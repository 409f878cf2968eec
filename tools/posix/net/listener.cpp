#include "tools/posix/net/listener.hpp"

#include "common/system_words.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/posix/shortage.hpp"

namespace playproof {
namespace {

using asio::ip::tcp;

Message why_not_listening(const NetError& error) {
  if (error == asio::error::host_not_found) return msg("Name or service not known");
  if (error == asio::error::host_not_found_try_again)
    return msg("Temporary failure in name resolution");
  return error.category() == boost::system::system_category() ? system_words(error.value())
                                                              : verbatim(error.message());
}

}  // namespace

std::string subscriber_of(const asio::ip::address& address) {
  if (address.is_v4()) return address.to_string();
  if (address.to_v6().is_v4_mapped())
    return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
  return to_hex(first_bytes<8>(address.to_v6().to_bytes()));
}

void close_socket(Socket& socket) {
  NetError ignored;
  socket.close(ignored);  // NOLINT(bugprone-unused-return-value)
}

void shut_socket(Socket& socket) {
  NetError ignored;
  socket.shutdown(Socket::shutdown_send, ignored);  // NOLINT(bugprone-unused-return-value)
}

Listener::Listener(asio::io_context& io, const Address& address, const char* flag, Arrival arrival)
    : acceptor_(io), arrival_(std::move(arrival)) {
  try {
    asio::ip::basic_resolver<tcp, Executor> resolver(io);
    const tcp::endpoint endpoint =
        *resolver.resolve(address.host, address.port, asio::ip::resolver_base::passive).begin();
    acceptor_ = decltype(acceptor_)(io, endpoint);
  } catch (const boost::system::system_error& error) {
    if (limit_behind(error.code().value())) throw;
    throw CommandError(msg("cannot listen on {address}: {cause}; choose another with {flag}",
                           address.text(), why_not_listening(error.code()), flag));
  }
}

std::string Listener::address() const {
  const tcp::endpoint endpoint = acceptor_.local_endpoint();
  return Address{endpoint.address().to_string(), cat(endpoint.port())}.text();
}

void Listener::accept() {
  if (accepting_ || !acceptor_.is_open()) return;
  accepting_ = true;
  acceptor_.async_accept([this](NetError error, Socket socket) {
    accepting_ = false;
    if (error || !acceptor_.is_open()) return;
    const tcp::endpoint from = socket.remote_endpoint(error);
    // NOLINTNEXTLINE(bugprone-unused-return-value)
    if (!error) socket.set_option(tcp::no_delay(true), error);
    if (!error) arrival_(std::move(socket), subscriber_of(from.address()));
    accept();
  });
}

}  // namespace playproof
