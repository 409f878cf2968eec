#include "tools/posix/net/address.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "playproof/game.hpp"
#include "tools/kit/app/command_error.hpp"

namespace playproof {

Address Address::parse(const std::string& text) {
  if (const std::size_t scheme = text.find("://"); scheme != std::string::npos) {
    throw CommandError(msg("{text} is not HOST:PORT; leave out {scheme}", in_quotes(text),
                           in_quotes(text.substr(0, scheme + 3))));
  }
  const std::size_t colon = text.rfind(':');
  const auto port = colon == std::string::npos ? std::nullopt : parse_score(text.substr(colon + 1));
  if (!port || *port < 0 || *port > 65535) {
    throw CommandError(
        msg("{text} is not HOST:PORT, such as 127.0.0.1:{port}", in_quotes(text), kUsualPort));
  }
  std::string host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  return {host.empty() ? "127.0.0.1" : host, cat(*port)};
}

std::string Address::text() const {
  return host.find(':') == std::string::npos ? cat(host, ':', port) : cat('[', host, "]:", port);
}

}  // namespace playproof
