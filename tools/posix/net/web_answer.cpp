#include "tools/posix/net/web_answer.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <boost/beast/http/rfc7230.hpp>
#include <charconv>

#include "common/descriptor.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

namespace http = boost::beast::http;

bool accepts_gzip(const HttpRequest& request) {
  http::ext_list codings(request[http::field::accept_encoding]);
  const auto gzip = codings.find("gzip");
  return gzip != codings.end() &&
         std::none_of(gzip->second.begin(), gzip->second.end(), [](const auto& quality) {
           return plain_view(quality.second).find_first_not_of("0.") == std::string_view::npos;
         });
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

}  // namespace

WebAnswer::WebAnswer(WebReply reply, const HttpRequest& request)
    : reply_(std::move(reply)), end_(reply_.body ? reply_.body->size() : reply_.file_bytes) {
  next_ = reply_.file_start;
  response_.result(reply_.status);
  response_.set(http::field::content_type, reply_.type);
  // Nothing here depends on who asks, so any origin may read it.
  response_.set(http::field::access_control_allow_origin, "*");
  response_.set(http::field::access_control_expose_headers, "Content-Range");
  response_.set(http::field::cache_control, "no-cache");
  response_.set("Content-Security-Policy", "frame-ancestors 'none'");
  response_.set("X-Content-Type-Options", "nosniff");
  if (response_.result() == http::status::upgrade_required)
    response_.set(http::field::upgrade, "websocket");
  response_.keep_alive(false);

  bool has_body = request.method() != http::verb::head;
  if (!reply_.tag.empty()) {
    const bool is_known =
        plain_view(request[http::field::if_none_match]).find(reply_.tag) != std::string_view::npos;
    const bool is_packed =
        (is_known || next_ > 0 || !take_range(request)) && has_body && accepts_gzip(request);
    response_.set(http::field::etag, cat('"', reply_.tag, is_packed ? "gzip" : "", '"'));
    response_.set(http::field::accept_ranges, "bytes");
    response_.set(http::field::vary, "Accept-Encoding");
    if (is_known) {
      response_.result(http::status::not_modified);
      next_ = end_ = 0;
      return;
    }
    if (is_packed) response_.set(http::field::content_encoding, "gzip");
    if (is_packed && reply_.gzipped) end_ = (reply_.body = reply_.gzipped)->size();
    if (is_packed && !reply_.gzipped) gzip_.emplace(Gzip::Effort::kLeast);
  }
  // In HTTP/1.0, as nginx speaks it unless told otherwise, the connection's end is the body's.
  gzip_ ? response_.chunked(request.version() >= 11) : response_.content_length(end_ - next_);
  if (!has_body) end_ = next_;
}

bool WebAnswer::take_range(const HttpRequest& request) {
  constexpr std::string_view kUnit = "bytes=";
  const std::string_view asked = plain_view(request[http::field::range]);
  const std::string_view only_if = plain_view(request[http::field::if_range]);
  if (!asked.starts_with(kUnit) || (!only_if.empty() && only_if != cat('"', reply_.tag, '"')))
    return false;
  const auto ends = split(asked.substr(kUnit.size()), '-');
  if (ends.size() != 2) return false;
  const auto first = whole_number(ends[0]);
  const auto last = whole_number(ends[1]);
  if (first ? !ends[1].empty() && last < first : !ends[0].empty() || !last) return false;
  const std::uint64_t size = end_;
  next_ = first ? std::min(*first, size) : size - std::min(*last, size);
  if (first && last && *last < size) end_ = *last + 1;
  response_.result(next_ < end_ ? http::status::partial_content
                                : http::status::range_not_satisfiable);
  response_.set(http::field::content_range,
                cat("bytes ", next_ < end_ ? cat(next_, '-', end_ - 1) : "*", '/', size));
  return true;
}

// The file is opened for each piece, so that a slow reader holds only its socket.
bool WebAnswer::take_piece() {
  constexpr std::uint64_t kPieceBytes = 16384;
  piece_.resize(std::min(end_ - next_, kPieceBytes));
  const std::uint64_t offset = std::exchange(next_, next_ + piece_.size());
  if (reply_.body) {
    reply_.body->copy(piece_.data(), piece_.size(), offset);
  } else if (!piece_.empty()) {
    const Descriptor file(::open(reply_.file.c_str(), O_RDONLY | O_CLOEXEC));
    if (!file || std::cmp_not_equal(piece_.size(), ::pread(file.get(), piece_.data(), piece_.size(),
                                                           static_cast<off_t>(offset))))
      return false;
  }
  if (gzip_) piece_ = gzip_->pack(piece_, next_ == end_);
  response_.body() = {piece_.empty() ? nullptr : piece_.data(), piece_.size(), next_ < end_};
  return true;
}

}  // namespace playproof
