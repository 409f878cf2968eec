#include "tools/posix/net/line_socket.hpp"

#include <fcntl.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include <poll.h>
#include "libverify/record/limits.hpp"
#include "tools/posix/net/socket.hpp"
#include "tools/posix/net/tls.hpp"
#include "tools/posix/process/shortage.hpp"

namespace playproof {
namespace {

[[noreturn]] void fail_on_network(const NetError& error) {
  if (error == asio::error::no_descriptors || error == asio::error::no_memory ||
      error == boost::system::errc::too_many_files_open_in_system) {
    throw Shortage(msg("cannot use the network: {limit}", limit_behind(error.value())));
  }
  if (error == asio::error::timed_out) throw ConnectionLost(msg("there was no answer in time"));
  throw ConnectionLost(is_end_of_input(error) ? msg("it closed the connection")
                                              : network_words(error));
}

// What OpenSSL takes for the header of the first record shows what else may have answered.
void keep_first_bytes(int is_sent, int /*version*/, int kind, const void* bytes, std::size_t size,
                      SSL* /*connection*/, void* kept) {
  auto& first = *static_cast<std::string*>(kept);
  if (is_sent == 0 && kind == SSL3_RT_HEADER && first.empty())
    first.assign(static_cast<const char*>(bytes), size);
}

[[noreturn]] void fail_on_handshake(const NetError& error, std::string_view first_bytes) {
  if (error.category() != asio::error::get_ssl_category()) fail_on_network(error);
  if (first_bytes.starts_with("HTTP/")) {
    throw Mistake(
        msg("that address serves a web page; open it in a browser, or ask the moderator for the "
            "port for terminals"));
  }
  if (first_bytes.starts_with('{')) {
    throw HandshakeFailed(
        msg("it answered without encryption, as a referee of release 1.1.0 or earlier does; ask "
            "the moderator to upgrade it"));
  }
  throw HandshakeFailed(
      msg("the TLS handshake failed ({cause}); check that this is the referee's port for terminals",
          error.message()));
}

asio::ssl::context& shared_player_tls() {
  static asio::ssl::context context(player_tls().release());
  return context;
}

}  // namespace

class LineSocket::Channel {
 public:
  void connect(const Address& address) {
    const auto found = Resolver(io_).resolve(address.host, address.port);
    const NetError error =
        within([&](const Done& done) { asio::async_connect(socket(), found, done); });
    if (error) fail_on_network(error);
    ::fcntl(socket().native_handle(), F_SETFD, FD_CLOEXEC);
    socket().set_option(asio::ip::tcp::no_delay(true));
  }

  void shake_hands(const PublicKey& referee) {
    SSL_set_msg_callback(stream_.native_handle(), keep_first_bytes);
    SSL_set_msg_callback_arg(stream_.native_handle(), &first_bytes_);
    const NetError error =
        within([&](const Done& done) { stream_.async_handshake(TlsStream::client, done); });
    if (error) fail_on_handshake(error, first_bytes_);
    if (!peer_holds(*stream_.native_handle(), referee)) {
      throw HandshakeFailed(
          msg("the key that answers there is not the one given with --referee, so nothing was "
              "sent; check the address and the key"));
    }
  }

  void write(std::string_view bytes) {
    std::ignore =
        within([&](const Done& done) { asio::async_write(stream_, asio::buffer(bytes), done); });
  }

  bool has_news() {
    pollfd waiting{socket().native_handle(), POLLIN, 0};
    return received_.find('\n') != std::string::npos || ::poll(&waiting, 1, 0) > 0;
  }

  std::string read_line() {
    const NetError error = within([&](const Done& done) {
      asio::async_read_until(
          stream_, asio::dynamic_buffer(received_, limits::kRecordBytes + kRoomAroundRecord), '\n',
          done);
    });
    if (error == asio::error::not_found) throw ConnectionLost(msg("it sent a line without end"));
    if (error) fail_on_network(error);
    std::string line = received_.substr(0, received_.find('\n'));
    received_.erase(0, line.size() + 1);
    return line;
  }

 private:
  static constexpr std::size_t kRoomAroundRecord = 1024;

  struct Done {
    void operator()(NetError error, const auto&... /*result*/) const { channel->error_ = error; }
    Channel* channel;
  };

  Socket& socket() { return stream_.next_layer(); }

  // Runs one operation. One that is cut short leaves half a record, so it closes the socket.
  template <typename Begin>
  NetError within(const Begin& begin) {
    begin(Done{this});
    io_.restart();
    io_.run_for(app::Seat::kPatience);
    if (!io_.stopped()) {
      close_socket(socket());
      io_.run();
    }
    const bool was_cut =
        error_ == asio::error::operation_aborted || error_ == asio::error::bad_descriptor;
    return was_cut ? asio::error::timed_out : error_;
  }

  asio::io_context io_;
  std::string first_bytes_;
  TlsStream stream_{io_, shared_player_tls()};
  NetError error_;
  std::string received_;
};

LineSocket::LineSocket(const Address& address, const PublicKey& referee) {
  try {
    channel_ = std::make_unique<Channel>();
    channel_->connect(address);
    channel_->shake_hands(referee);
  } catch (const boost::system::system_error& error) {
    fail_on_network(error.code());
  }
}

LineSocket::LineSocket(LineSocket&&) noexcept = default;
LineSocket& LineSocket::operator=(LineSocket&&) noexcept = default;
LineSocket::~LineSocket() = default;

void LineSocket::send(std::string_view line) {
  if (!line.empty()) channel_->write(line);
}

std::string LineSocket::receive() {
  return channel_->read_line();
}

bool LineSocket::has_news() {
  return channel_->has_news();
}

RemoteSeat::Next LineSocket::converse(RemoteSeat& seat) {
  for (;;) {
    const RemoteSeat::Step step = seat.receive(receive());
    send(step.reply);
    if (step.next != RemoteSeat::Next::kListen) return step.next;
  }
}

}  // namespace playproof
