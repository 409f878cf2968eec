#include "tools/posix/net/links.hpp"

#include <boost/asio/write.hpp>
#include <boost/beast/websocket/stream.hpp>

namespace playproof {
namespace {

namespace websocket = boost::beast::websocket;

template <typename Derived>
class SocketLink : public Link, public std::enable_shared_from_this<Derived> {
 public:
  void open(const std::string& subscriber) {
    board->open(this->shared_from_this(), id, subscriber);
  }

 protected:
  auto once_written(SharedLine line) {
    return [self = this->shared_from_this(), line = std::move(line)](NetError error, std::size_t) {
      error ? self->board->drop(self->id) : self->board->written(self->id);
    };
  }

  Switchboard* board;
  ConnectionId id = 0;
  std::array<char, 1024> buffer{};

 private:
  friend Derived;
  explicit SocketLink(Switchboard& switchboard) : board(&switchboard) {}
};

class LineLink final : public SocketLink<LineLink> {
 public:
  LineLink(Switchboard& switchboard, Socket socket, asio::ssl::context& tls)
      : SocketLink(switchboard),
        stream_(std::move(socket), tls),
        silence_(stream_.get_executor()) {}

  // In TLS the client speaks first. One that expects plain lines would wait, and never learn why.
  void await_first_byte() {
    silence_.expires_after(std::chrono::seconds(3));
    silence_.async_wait([self = shared_from_this()](NetError error) {
      // The byte may have come while the referee itself was stopped.
      if (!self->has_spoken_ && self->socket().available(error) == 0 && !error)
        self->socket().cancel();
    });
    socket().async_receive(
        asio::buffer(buffer, 1), Socket::message_peek,
        [self = shared_from_this()](NetError error, std::size_t) { self->greet(error); });
  }

  void write(SharedLine line) override {
    if (is_secure_) {
      asio::async_write(stream_, asio::buffer(*line), once_written(line));
    } else {
      held_ = std::move(line);
    }
  }
  void shut() override {
    is_shut_ = true;
    // So Asio only sends our notice. Waiting for the player's would fail on their unread lines.
    SSL_set_shutdown(stream_.native_handle(), SSL_RECEIVED_SHUTDOWN);
    stream_.async_shutdown([self = shared_from_this()](NetError) { shut_socket(self->socket()); });
  }
  void close() override { close_socket(socket()); }

 private:
  Socket& socket() { return stream_.next_layer(); }

  void greet(NetError error) {
    has_spoken_ = true;
    silence_.cancel();
    if (error || buffer[0] != SSL3_RT_HANDSHAKE) {
      refuse_plain_text();
      return;
    }
    stream_.async_handshake(TlsStream::server, [self = shared_from_this()](NetError failure) {
      failure ? self->board->drop(self->id) : self->begin();
    });
  }

  void refuse_plain_text() {
    static const std::string line = wire::write(wire::Refused{
        "tls-required", "this port speaks only TLS 1.3; play with a release later than 1.1.0"});
    asio::async_write(socket(), asio::buffer(line),
                      [self = shared_from_this()](NetError, std::size_t) {
                        shut_socket(self->socket());
                        self->discard_input();
                      });
  }

  void begin() {
    is_secure_ = true;
    if (held_) write(std::exchange(held_, {}));
    read();
  }

  // Closing with unread input would reset the connection, and the last line could be lost.
  // Asio's own read would never finish if the one before it had met the end.
  void discard_input() {
    socket().async_wait(Socket::wait_read, [self = shared_from_this()](NetError error) {
      !error && self->discard_some() ? self->discard_input() : self->board->drop(self->id);
    });
  }

  // False at the end.
  bool discard_some() {
    const ssize_t count =
        ::recv(socket().native_handle(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    return count > 0 || (count < 0 && errno == EAGAIN);
  }

  void read() {
    stream_.async_read_some(asio::buffer(buffer),
                            [self = shared_from_this()](NetError error, std::size_t size) {
                              self->take(error, {self->buffer.data(), size});
                            });
  }

  void take(NetError error, std::string_view bytes) {
    if (is_shut_) {
      discard_input();
      return;
    }
    if (error) {
      is_end_of_input(error) ? board->fell_silent(id) : board->drop(id);
      return;
    }
    while (!bytes.empty()) {
      const std::size_t end = bytes.find('\n');
      board->received(id, bytes.substr(0, end), end != std::string_view::npos);
      bytes.remove_prefix(end == std::string_view::npos ? bytes.size() : end + 1);
    }
    read();
  }

  TlsStream stream_;
  NetTimer silence_;
  SharedLine held_;  // Until the handshake is done.
  bool has_spoken_ = false;
  bool is_secure_ = false;
  bool is_shut_ = false;
};

class WebLink final : public SocketLink<WebLink> {
 public:
  WebLink(Switchboard& switchboard, Socket socket)
      : SocketLink(switchboard), stream_(std::move(socket)) {
    // The pings keep a proxy from hanging up on a player who thinks, and find a phone that is gone.
    stream_.set_option(websocket::stream_base::timeout{
        std::chrono::seconds(board->limits().idle_seconds), std::chrono::seconds(100), true});
    stream_.auto_fragment(false);
    // The referee has its own limit, and tells the player of it.
    stream_.read_message_max(0);
  }

  void accept(const HttpRequest& upgrade, const std::string& subscriber) {
    stream_.async_accept(upgrade, [self = shared_from_this(), subscriber](NetError error) {
      if (error) return;
      self->open(subscriber);
      self->read();
    });
  }

  void write(SharedLine line) override {
    stream_.async_write(asio::const_buffer(line->data(), line->size() - 1), once_written(line));
  }
  void shut() override {
    stream_.async_close(websocket::close_code::normal, [self = shared_from_this()](NetError) {});
  }
  void close() override { close_socket(stream_.next_layer()); }

  void read() {
    stream_.async_read_some(asio::buffer(buffer), [self = shared_from_this()](NetError error,
                                                                              std::size_t size) {
      if (error) {
        self->board->drop(self->id);
        return;
      }
      self->board->received(self->id, {self->buffer.data(), size}, self->stream_.is_message_done());
      self->read();
    });
  }

 private:
  websocket::stream<Socket, false> stream_;
};

}  // namespace

void link_lines(Switchboard& board, Socket socket, asio::ssl::context& tls,
                const std::string& subscriber) {
  const auto link = std::make_shared<LineLink>(board, std::move(socket), tls);
  link->open(subscriber);
  link->await_first_byte();
}

void link_web_socket(Switchboard& board, Socket socket, const HttpRequest& upgrade,
                     const std::string& subscriber) {
  std::make_shared<WebLink>(board, std::move(socket))->accept(upgrade, subscriber);
}

}  // namespace playproof
