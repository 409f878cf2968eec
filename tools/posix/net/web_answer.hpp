// A site's reply as HTTP sends it: compressed, in part or not at all, as the request asks.
#pragma once

#include <boost/beast/http/buffer_body.hpp>

#include "tools/kit/host/site.hpp"
#include "tools/posix/net/gzip.hpp"
#include "tools/posix/net/links.hpp"

namespace playproof {

inline std::string_view plain_view(boost::beast::string_view text) {
  return {text.data(), text.size()};
}

class WebAnswer {
 public:
  using Response = boost::beast::http::response<boost::beast::http::buffer_body>;

  WebAnswer(WebReply reply, const HttpRequest& request);

  Response& response() { return response_; }
  // Puts the next piece in the response. False if the file cannot give it.
  bool take_piece();

 private:
  // Returns whether the request names one range that applies.
  bool take_range(const HttpRequest& request);

  WebReply reply_;
  Response response_;
  std::optional<Gzip> gzip_;
  std::string piece_;
  std::uint64_t next_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace playproof
