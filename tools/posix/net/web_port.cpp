#include "tools/posix/net/web_port.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "common/text.hpp"
#include "tools/posix/net/links.hpp"

namespace playproof {
namespace {

namespace http = boost::beast::http;
using WebClock = std::chrono::steady_clock;

constexpr std::size_t kMostHeaderBytes = 8192;
constexpr std::size_t kMostBodyBytes = 1024;
constexpr std::size_t kPieceBytes = 16384;

std::string_view plain_view(boost::beast::string_view text) {
  return {text.data(), text.size()};
}

std::string head_of(const WebReply& reply) {
  const std::string_view phrase =
      plain_view(http::obsolete_reason(http::int_to_status(reply.status)));
  // Nothing here depends on who asks, so any origin may read it.
  return cat("HTTP/1.1 ", reply.status, ' ', phrase, "\r\nContent-Type: ", reply.type,
             "\r\nContent-Length: ", reply.body ? reply.body->size() : reply.file_bytes,
             reply.tag.empty() ? "" : cat("\r\nETag: \"", reply.tag, '"'),
             "\r\nAccess-Control-Allow-Origin: *\r\nCache-Control: no-cache\r\n"
             "Content-Security-Policy: frame-ancestors 'none'\r\n"
             "X-Content-Type-Options: nosniff\r\nConnection: close\r\n\r\n");
}

// A proxy adds the address that it saw after whatever the client claimed.
std::optional<std::string> forwarded_for(const HttpRequest& request) {
  const auto [first, end] = request.equal_range("X-Forwarded-For");
  if (first == end) return std::nullopt;
  const std::string_view last = trim(split(plain_view(std::prev(end)->value()), ',').back());
  NetError error;
  const auto address = asio::ip::make_address(std::string(last), error);
  return error ? std::nullopt : std::optional(subscriber_of(address));
}

}  // namespace

class WebPort::Visit : public std::enable_shared_from_this<Visit> {
 public:
  Visit(WebPort& port, Socket socket, std::string peer)
      : port_(&port),
        number_(++port.last_number_),
        socket_(std::move(socket)),
        subscriber_(std::move(peer)) {
    parser_.header_limit(kMostHeaderBytes);
    parser_.body_limit(kMostBodyBytes);
    allow(port.board_->limits().idle_seconds);
  }

  std::uint64_t number() const { return number_; }
  const std::string& subscriber() const { return subscriber_; }
  // Behind a proxy, nobody knows whose a connection is until it has asked.
  bool has_subscriber() const { return has_asked_ || !port_->trust_proxy_; }
  bool is_being_answered() const { return has_asked_ && !is_answered_; }
  bool is_overdue(WebClock::time_point time) const { return time > deadline_; }

  void read() {
    http::async_read(socket_, buffer_, parser_,
                     [self = shared_from_this()](NetError error, std::size_t) {
                       if (self->socket_.is_open()) self->take(error);
                     });
  }

  // It waits for nothing, so the status may not arrive.
  void turn_away(unsigned status) {
    if (!has_asked_) {
      const std::string head = head_of({.status = status});
      ::send(socket_.native_handle(), head.data(), head.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    end();
  }

 private:
  void allow(std::size_t seconds) { deadline_ = WebClock::now() + std::chrono::seconds(seconds); }

  void end() {
    close_socket(socket_);
    port_->visits_.erase(number_);
  }

  void take(NetError error) {
    has_asked_ = true;
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      answer({.status = 431});
    } else if (error) {
      answer({.status = error == http::error::body_limit ? 413U : 400U});
    } else {
      route(parser_.get());
    }
  }

  void route(const HttpRequest& request) {
    if (port_->trust_proxy_) {
      subscriber_ = forwarded_for(request).value_or(subscriber_);
      port_->make_room(*this);
    }
    const std::string_view target = plain_view(request.target());
    const std::string path(target.substr(0, target.find('?')));
    const http::verb verb = request.method();
    if (path == "/play" && boost::beast::websocket::is_upgrade(request)) {
      link_web_socket(*port_->board_, std::move(socket_), request, subscriber_);
      port_->visits_.erase(number_);
    } else if (verb != http::verb::get && verb != http::verb::head && verb != http::verb::post) {
      answer({.status = 501});
    } else {
      port_->site_({verb == http::verb::post, path, request.body()},
                   [self = shared_from_this()](WebReply reply) { self->answer(std::move(reply)); });
    }
  }

  void answer(WebReply reply) {
    const HttpRequest& request = parser_.get();
    const std::string_view known = plain_view(request[http::field::if_none_match]);
    if (!reply.tag.empty() && known.find(reply.tag) != std::string_view::npos) reply.status = 304;
    if (reply.status != 304 && request.method() != http::verb::head)
      unsent_ = reply.body ? reply.body->size() : reply.file_bytes;
    reply_ = std::move(reply);
    piece_ = head_of(reply_);
    write_piece();
  }

  void write_piece() {
    allow(port_->board_->limits().idle_seconds);
    asio::async_write(socket_, asio::buffer(piece_),
                      [self = shared_from_this()](NetError error, std::size_t) {
                        error ? self->end() : self->go_on();
                      });
  }

  void go_on() {
    if (unsent_ == 0) {
      // Closing with unread input would reset the connection, and the answer could be lost.
      is_answered_ = true;
      shut_socket(socket_);
      allow(2);
      discard_input();
    } else if (take_piece()) {
      write_piece();
    } else {
      end();
    }
  }

  // The file is opened for each piece, so that a slow reader holds only its socket.
  bool take_piece() {
    piece_.resize(std::min<std::uint64_t>(unsent_, kPieceBytes));
    const std::uint64_t offset = std::exchange(sent_, sent_ + piece_.size());
    unsent_ -= piece_.size();
    if (reply_.body) return reply_.body->copy(piece_.data(), piece_.size(), offset) > 0;
    const Descriptor file(::open(reply_.file.c_str(), O_RDONLY | O_CLOEXEC));
    return file && std::cmp_equal(piece_.size(), ::pread(file.get(), piece_.data(), piece_.size(),
                                                         static_cast<off_t>(offset)));
  }

  void discard_input() {
    socket_.async_read_some(asio::buffer(piece_),
                            [self = shared_from_this()](NetError error, std::size_t) {
                              error ? self->end() : self->discard_input();
                            });
  }

  WebPort* port_;
  std::uint64_t number_;
  Socket socket_;
  std::string subscriber_;
  WebClock::time_point deadline_;
  boost::beast::flat_buffer buffer_{kMostHeaderBytes + kMostBodyBytes};
  http::request_parser<http::string_body> parser_;
  bool has_asked_ = false;
  bool is_answered_ = false;
  WebReply reply_;
  std::string piece_;
  std::uint64_t sent_ = 0;
  std::uint64_t unsent_ = 0;
};

void WebPort::take(Socket socket, const std::string& subscriber) {
  const auto visit = std::make_shared<Visit>(*this, std::move(socket), subscriber);
  visits_[visit->number()] = visit;
  make_room(*visit);
  visit->read();
}

// At a limit the oldest gives way, and a silent one first, so that slowness locks nobody out.
void WebPort::make_room(const Visit& newcomer) {
  const RefereeLimits& limits = board_->limits();
  if (visits_.size() <= std::min(limits.connections, limits.connections_per_address)) return;
  const auto is_neighbour = [&](const auto& entry) {
    return newcomer.has_subscriber() && entry.second->has_subscriber() &&
           entry.second->subscriber() == newcomer.subscriber();
  };
  const bool address_is_full = std::cmp_greater(std::ranges::count_if(visits_, is_neighbour),
                                                limits.connections_per_address);
  if (!address_is_full && visits_.size() <= limits.connections) return;
  std::shared_ptr<Visit> chosen;
  for (const auto& entry : visits_) {
    if (entry.second.get() == &newcomer || (address_is_full && !is_neighbour(entry))) continue;
    if (!chosen || !entry.second->is_being_answered()) chosen = entry.second;
    if (!chosen->is_being_answered()) break;
  }
  chosen->turn_away(503);
}

void WebPort::check_deadlines() {
  const auto time = WebClock::now();
  std::vector<std::shared_ptr<Visit>> overdue;
  for (const auto& [number, visit] : visits_) {
    if (visit->is_overdue(time)) overdue.push_back(visit);
  }
  for (const auto& visit : overdue) visit->turn_away(408);
}

void WebPort::close() {
  for (const auto& [number, visit] : std::exchange(visits_, {})) visit->turn_away(503);
}

}  // namespace playproof
