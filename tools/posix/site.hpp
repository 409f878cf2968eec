// What a web port serves besides the referee's WebSocket.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

namespace playproof {

struct WebRequest {
  bool is_post = false;
  std::string path;  // As it was sent, without the query.
  std::string body;
};

struct WebReply {
  unsigned status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::shared_ptr<const std::string> body;
  // Without a body, the first bytes of this file.
  std::string file;
  std::uint64_t file_bytes = 0;
  std::string tag;  // If not empty, it changes whenever the content does.

  static WebReply of_text(unsigned status, std::string text) {
    return {.status = status, .body = std::make_shared<const std::string>(std::move(text))};
  }
};

// It may answer later.
using Site = std::function<void(const WebRequest&, const std::function<void(WebReply)>& answer)>;

}  // namespace playproof
