#include "tools/posix/net/gzip.hpp"

#include <zlib.h>

#include <new>

namespace playproof {

Gzip::Gzip(Effort effort)
    : stream_(new z_stream{}, [](z_stream* stream) {
        ::deflateEnd(stream);
        delete stream;
      }) {
  constexpr int kWithGzipHeader = 16;
  // The least takes 48 KiB, which a server may need for thousands of readers at once.
  const bool is_most = effort == Effort::kMost;
  if (deflateInit2(stream_.get(), is_most ? 6 : 1, Z_DEFLATED,
                   kWithGzipHeader + (is_most ? 15 : 13), is_most ? 8 : 5,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
}

std::string Gzip::pack(std::string_view piece, bool is_last) {
  constexpr std::size_t kRoomToFlush = 64;
  std::string packed(::deflateBound(stream_.get(), piece.size()) + kRoomToFlush, '\0');
  stream_->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(piece.data()));
  stream_->avail_in = static_cast<uInt>(piece.size());
  stream_->next_out = reinterpret_cast<Bytef*>(packed.data());
  stream_->avail_out = static_cast<uInt>(packed.size());
  ::deflate(stream_.get(), is_last ? Z_FINISH : Z_SYNC_FLUSH);
  packed.resize(packed.size() - stream_->avail_out);
  return packed;
}

}  // namespace playproof
