#include "tools/posix/line_socket.hpp"

#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <array>
#include <memory>

#include "common/system_words.hpp"
#include "libverify/record/limits.hpp"
#include "tools/posix/shortage.hpp"

namespace playproof {
namespace {

void set_timeouts(const Descriptor& socket) {
  const timeval to_connect_or_send{10, 0};
  const timeval to_receive{30, 0};
  const int yes = 1;
  ::setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &to_connect_or_send, sizeof(timeval));
  ::setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &to_receive, sizeof(timeval));
  ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
}

[[noreturn]] void lost() {
  if (errno == EMFILE || errno == ENFILE || errno == ENOMEM)
    throw Shortage(msg("cannot use the network: {limit}", limit_behind(errno)));
  throw ConnectionLost(errno == EAGAIN || errno == EINPROGRESS ? msg("there was no answer in time")
                                                               : system_words(errno));
}

}  // namespace

LineSocket::LineSocket(Descriptor connected) : socket_(std::move(connected)) {
  set_timeouts(socket_);
}

LineSocket::LineSocket(const Address& address) {
  const addrinfo wanted{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  errno = 0;
  if (const int error =
          ::getaddrinfo(address.host.c_str(), address.port.c_str(), &wanted, &found)) {
    if (error == EAI_SYSTEM || errno == EMFILE) lost();
    if (error == EAI_NONAME) throw ConnectionLost(msg("Name or service not known"));
    if (error == EAI_AGAIN) throw ConnectionLost(msg("Temporary failure in name resolution"));
    throw ConnectionLost(verbatim(::gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, ::freeaddrinfo);
  for (const addrinfo* each = found; each != nullptr; each = each->ai_next) {
    socket_ = Descriptor(::socket(each->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (!socket_) continue;
    set_timeouts(socket_);
    if (::connect(socket_.get(), each->ai_addr, each->ai_addrlen) == 0) return;
  }
  lost();
}

void LineSocket::send(std::string_view line) const {
  while (!line.empty()) {
    const ssize_t sent = ::send(socket_.get(), line.data(), line.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    if (sent > 0) line.remove_prefix(sent);
  }
}

std::string LineSocket::receive() {
  std::size_t end = received_.find('\n');
  while (end == std::string::npos) {
    if (received_.size() > limits::kRecordBytes)
      throw ConnectionLost(msg("it sent a line without end"));
    std::array<char, 16384> buffer;
    const ssize_t count = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
    if (count == 0) throw ConnectionLost(msg("it closed the connection"));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) lost();
    received_.append(buffer.data(), count);
    end = received_.find('\n', received_.size() - count);
  }
  std::string line = received_.substr(0, end);
  received_.erase(0, end + 1);
  return line;
}

RemoteSeat::Next LineSocket::converse(RemoteSeat& seat) {
  for (;;) {
    const RemoteSeat::Step step = seat.receive(receive());
    send(step.reply);
    if (step.next != RemoteSeat::Next::kListen) return step.next;
  }
}

}  // namespace playproof
