// HTTP, one request a connection. The path /play leads to the referee, and all else to the site.
#pragma once

#include <map>

#include "tools/kit/host/site.hpp"
#include "tools/posix/net/listener.hpp"
#include "tools/posix/net/switchboard.hpp"

namespace playproof {

class WebPort {
 public:
  // With `trust_proxy`, the limits count the last address in X-Forwarded-For.
  WebPort(Switchboard& board, Site site, bool trust_proxy)
      : board_(&board), site_(std::move(site)), trust_proxy_(trust_proxy) {}

  void take(Socket socket, const std::string& subscriber);
  void check_deadlines();
  void close();

 private:
  class Visit;

  void make_room(const Visit& newcomer);

  Switchboard* board_;
  Site site_;
  bool trust_proxy_;
  std::map<std::uint64_t, std::shared_ptr<Visit>> visits_;  // Oldest first.
  std::uint64_t last_number_ = 0;
};

}  // namespace playproof
