#include "tools/kit/app/unpacker.hpp"

#include <zlib.h>

namespace playproof {
namespace {

// Logs shrink about 4 times. Past both of these, the file was made to waste the reader's time.
constexpr std::uint64_t kFreelyUnpacked = std::uint64_t{128} << 20;
constexpr std::uint64_t kMostExpansion = 100;

}  // namespace

bool Unpacker::feed(std::string_view stored, const Take& take) {
  if (stored_bytes_ == 0 && stored.starts_with("\x1F\x8B")) {
    gzip_.reset(new z_stream{}, [](z_stream* stream) {
      inflateEnd(stream);
      delete stream;
    });
    if (inflateInit2(gzip_.get(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  stored_bytes_ += stored.size();
  return gzip_ ? unpack(stored, take) : take(stored);
}

bool Unpacker::unpack(std::string_view packed, const Take& take) {
  std::string piece(std::size_t{64} << 10, '\0');
  z_stream& stream = *gzip_;
  do {
    if (!is_inside_member_) {
      // Tapes and some uploaders fill the last block with zeros, which gzip itself ignores.
      packed.remove_prefix(std::min(packed.find_first_not_of('\0'), packed.size()));
      if (packed.empty()) break;
    }
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = static_cast<uInt>(piece.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    packed.remove_prefix(packed.size() - stream.avail_in);
    const std::size_t size = piece.size() - stream.avail_out;
    unpacked_bytes_ += size;
    is_inside_member_ = status != Z_STREAM_END;
    if (!is_inside_member_) inflateReset(&stream);
    if (!take(std::string_view(piece).substr(0, size))) {
      is_inside_member_ = false;
      return false;
    }
    if (is_inside_member_ && status != Z_OK && status != Z_BUF_ERROR) {
      damage_ = {reason::kGarbled, msg("the gzip file is garbled; ask for it again")};
    } else if (unpacked_bytes_ > kFreelyUnpacked &&
               unpacked_bytes_ / stored_bytes_ > kMostExpansion) {
      damage_ = {reason::kPastLimit,
                 msg("the gzip file unpacks to over {size} MiB and {ratio} times "
                     "its size, which is the limit; unpack it yourself",
                     kFreelyUnpacked >> 20, kMostExpansion)};
    }
  } while (!damage_ && (!packed.empty() || stream.avail_out == 0));
  return !damage_;
}

std::optional<Judgement> Unpacker::damage() const {
  if (damage_ || !is_inside_member_) return damage_;
  return Judgement{reason::kCutOff, msg("the gzip file is cut short; ask for it again")};
}

}  // namespace playproof
