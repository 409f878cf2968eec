#include "tests/support/web_client.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <bit>

#include "common/text.hpp"

namespace playproof::test {
namespace {

constexpr char kText = 1;
constexpr char kClose = 8;
constexpr char kPing = 9;
constexpr char kPong = 10;

sockaddr loopback_at(const std::string& host, int port) {
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port))};
  if (!host.starts_with("127.") || ::inet_pton(AF_INET, host.c_str(), &address.sin_addr) != 1)
    throw std::logic_error(host + " is not loopback");
  return std::bit_cast<sockaddr>(address);
}

[[noreturn]] void connection_failed(const char* why) {
  throw ConnectionLost(verbatim(why));
}

std::size_t big_endian(std::string_view bytes) {
  std::size_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

}  // namespace

RawConnection::RawConnection(const Address& to, const std::string& from)
    : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval patience{30, 0};
  const int yes = 1;
  ::setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  ::setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  ::setsockopt(socket_.get(), IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &yes, sizeof yes);
  const sockaddr near = loopback_at(from, 0);
  const sockaddr far = loopback_at(to.host, std::stoi(to.port));
  if (::bind(socket_.get(), &near, sizeof near) != 0 ||
      ::connect(socket_.get(), &far, sizeof far) != 0) {
    connection_failed("could not connect");
  }
}

void RawConnection::send(std::string_view bytes) const {
  ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

bool RawConnection::receive_more() {
  std::array<char, 16384> buffer;
  const ssize_t count = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
  if (count < 0 && errno != EINTR) connection_failed("could not receive");
  if (count > 0) received_.append(buffer.data(), count);
  return count != 0;
}

std::string RawConnection::take(std::size_t count) {
  while (received_.size() < count) {
    if (!receive_more()) connection_failed("closed early");
  }
  std::string taken = received_.substr(0, count);
  received_.erase(0, count);
  return taken;
}

std::string RawConnection::take_through(std::string_view end) {
  while (received_.find(end) == std::string::npos) {
    if (!receive_more()) connection_failed("closed early");
  }
  return take(received_.find(end) + end.size());
}

std::string RawConnection::take_rest() {
  for (bool more = true; more;) more = receive_more();
  return take(received_.size());
}

HttpAnswer read_answer(RawConnection& connection) {
  HttpAnswer answer{.head = connection.take_through("\r\n\r\n")};
  answer.status = std::stoi(answer.head.substr(answer.head.find(' ')));
  if (answer.status != 101) answer.body = connection.take_rest();
  return answer;
}

HttpAnswer ask(const Address& server, std::string_view method, std::string_view target,
               std::string_view body, std::string_view headers) {
  RawConnection connection(server);
  connection.send(cat(method, ' ', target, " HTTP/1.1\r\nHost: ", server.text(),
                      "\r\nConnection: close\r\nContent-Length: ", body.size(), "\r\n", headers,
                      "\r\n", body));
  HttpAnswer answer = read_answer(connection);
  if (method != "HEAD" && answer.status == 200 &&
      answer.head.find(cat("Content-Length: ", answer.body.size(), '\r')) == std::string::npos) {
    connection_failed("the body is cut short");
  }
  return answer;
}

WebSocket::WebSocket(const Address& server, const std::string& from, std::string_view headers)
    : connection_(server, from) {
  connection_.send(cat("GET /play HTTP/1.1\r\nHost: ", server.text(),
                       "\r\nOrigin: null\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                       "Sec-WebSocket-Version: 13\r\n"
                       "Sec-WebSocket-Key: UGxheXByb29mIHNhbXBsZQ==\r\n",
                       headers, "\r\n"));
  if (read_answer(connection_).status != 101) connection_failed("no upgrade");
}

void WebSocket::send_frame(char opcode, std::string_view payload) const {
  constexpr std::string_view kMask = "mask";
  const std::size_t size = payload.size();
  if (size > 0xffff) throw std::logic_error("too long for this client");
  std::string frame{static_cast<char>(0x80 | opcode),
                    static_cast<char>(0x80 | std::min<std::size_t>(size, 126))};
  if (size >= 126) frame += {static_cast<char>(size >> 8), static_cast<char>(size)};
  frame += kMask;
  for (std::size_t at = 0; at < size; ++at) frame += static_cast<char>(payload[at] ^ kMask[at % 4]);
  connection_.send(frame);
}

void WebSocket::send(std::string_view line) const {
  if (!line.empty()) send_frame(kText, trim(line));
}

std::string WebSocket::receive() {
  for (;;) {
    const std::string head = connection_.take(2);
    std::size_t size = big_endian(head.substr(1));
    if (size >= 126) size = big_endian(connection_.take(size == 126 ? 2 : 8));
    std::string payload = connection_.take(size);
    const int opcode = head[0] & 0xf;
    if (opcode == kClose) connection_failed("closed");
    if (opcode == kText) return payload;
    if (opcode == kPing) send_frame(kPong, payload);
  }
}

RemoteSeat::Next WebSocket::converse(RemoteSeat& seat) {
  for (;;) {
    const RemoteSeat::Step step = seat.receive(receive());
    send(step.reply);
    if (step.next != RemoteSeat::Next::kListen) return step.next;
  }
}

}  // namespace playproof::test
