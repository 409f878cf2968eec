#pragma once

#include <string>

namespace playproof {

constexpr std::string_view kUsualPort = "7575";
constexpr std::string_view kUsualWebPort = "7576";

struct Address {
  std::string host;
  std::string port;

  // "HOST:PORT" or "[IPV6]:PORT". With no host it is loopback. Throws CommandError.
  static Address parse(const std::string& text);
  std::string text() const;
};

}  // namespace playproof
