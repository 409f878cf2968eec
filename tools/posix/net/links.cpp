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
    static_cast<Derived*>(this)->read();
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
  LineLink(Switchboard& switchboard, Socket socket)
      : SocketLink(switchboard), socket_(std::move(socket)) {}

  void write(SharedLine line) override {
    asio::async_write(socket_, asio::buffer(*line), once_written(line));
  }
  void shut() override { shut_socket(socket_); }
  void close() override { close_socket(socket_); }

  void read() {
    socket_.async_read_some(asio::buffer(buffer),
                            [self = shared_from_this()](NetError error, std::size_t size) {
                              self->take(error, {self->buffer.data(), size});
                            });
  }

 private:
  void take(NetError error, std::string_view bytes) {
    if (error) {
      error == asio::error::eof ? board->fell_silent(id) : board->drop(id);
      return;
    }
    while (!bytes.empty()) {
      const std::size_t end = bytes.find('\n');
      board->received(id, bytes.substr(0, end), end != std::string_view::npos);
      bytes.remove_prefix(end == std::string_view::npos ? bytes.size() : end + 1);
    }
    read();
  }

  Socket socket_;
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
      if (!error) self->open(subscriber);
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

void link_lines(Switchboard& board, Socket socket, const std::string& subscriber) {
  std::make_shared<LineLink>(board, std::move(socket))->open(subscriber);
}

void link_web_socket(Switchboard& board, Socket socket, const HttpRequest& upgrade,
                     const std::string& subscriber) {
  std::make_shared<WebLink>(board, std::move(socket))->accept(upgrade, subscriber);
}

}  // namespace playproof
