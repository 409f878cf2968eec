#pragma once

#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's own.

namespace playproof {

// Compresses one stream, a piece at a time.
class Gzip {
 public:
  enum class Effort : bool { kLeast, kMost };

  explicit Gzip(Effort effort);
  // Gives all that belongs to the piece, which is never nothing.
  std::string pack(std::string_view piece, bool is_last);

 private:
  std::unique_ptr<z_stream_s, void (*)(z_stream_s*)> stream_;
};

}  // namespace playproof
