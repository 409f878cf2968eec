#include "tools/posix/net/web_port.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <sstream>

#include "common/text.hpp"
#include "tools/posix/net/web_answer.hpp"

namespace playproof {
namespace {

namespace http = boost::beast::http;
using WebClock = std::chrono::steady_clock;

constexpr std::size_t kMostHeaderBytes = 8192;
constexpr std::size_t kMostBodyBytes = 4096;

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
      std::ostringstream text;
      text << WebAnswer({.status = status}, {}).response().base();
      const std::string head = std::move(text).str();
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
    const http::verb verb = request.method();
    const WebRequest asked{verb == http::verb::post, std::string(plain_view(request.target())),
                           request.body(), port_->board_->moment()};
    if (asked.path() == "/play" && boost::beast::websocket::is_upgrade(request)) {
      link_web_socket(*port_->board_, std::move(socket_), request, subscriber_);
      port_->visits_.erase(number_);
    } else if (verb != http::verb::get && verb != http::verb::head && verb != http::verb::post) {
      answer({.status = 501});
    } else {
      port_->board_->after_commit(
          [self = shared_from_this(), reply = port_->site_(asked)] { self->answer(reply); });
    }
  }

  void answer(WebReply reply) {
    serializer_.emplace(answer_.emplace(std::move(reply), parser_.get()).response());
    write_piece();
  }

  void write_piece() {
    allow(port_->board_->limits().idle_seconds);
    if (!answer_->take_piece()) {
      end();
      return;
    }
    http::async_write(socket_, *serializer_,
                      [self = shared_from_this()](NetError error, std::size_t) {
                        error == http::error::need_buffer ? self->write_piece()
                        : error                           ? self->end()
                                                          : self->linger();
                      });
  }

  // Closing with unread input would reset the connection, and the answer could be lost.
  void linger() {
    is_answered_ = true;
    shut_socket(socket_);
    allow(2);
    discard_input();
  }

  void discard_input() {
    socket_.async_read_some(asio::buffer(discarded_),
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
  std::optional<WebAnswer> answer_;
  std::optional<http::response_serializer<http::buffer_body>> serializer_;
  std::array<char, 512> discarded_{};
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
