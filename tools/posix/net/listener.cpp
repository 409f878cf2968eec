#include "tools/posix/net/listener.hpp"

#include "libverify/crypto/crypto.hpp"
#include "tools/posix/process/shortage.hpp"

namespace playproof {

using asio::ip::tcp;

std::string subscriber_of(const asio::ip::address& address) {
  if (address.is_v4()) return address.to_string();
  if (address.to_v6().is_v4_mapped())
    return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
  return to_hex(first_bytes<8>(address.to_v6().to_bytes()));
}

Listener::Listener(asio::io_context& io, const Address& address, const char* flag, Arrival arrival)
    : acceptor_(io), arrival_(std::move(arrival)) {
  try {
    Resolver resolver(io);
    const tcp::endpoint endpoint =
        *resolver.resolve(address.host, address.port, asio::ip::resolver_base::passive).begin();
    acceptor_ = decltype(acceptor_)(io, endpoint);
  } catch (const boost::system::system_error& error) {
    if (limit_behind(error.code().value())) throw;
    throw CommandError(msg("cannot listen on {address}: {cause}; choose another with {flag}",
                           address.text(), network_words(error.code()), flag));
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
