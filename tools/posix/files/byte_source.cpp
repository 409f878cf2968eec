#include "tools/posix/files/byte_source.hpp"

#include <unistd.h>

#include <cerrno>
#include <utility>

#include "common/cat.hpp"

namespace playproof {
namespace {

constexpr std::size_t kChunk = std::size_t{64} << 10;
// Logs shrink about 4 times. Past both of these, the file was made to waste the reader's time.
constexpr std::size_t kFreelyUnpacked = std::size_t{128} << 20;
constexpr std::size_t kMostExpansion = 100;

}  // namespace

ByteSource::ByteSource(Descriptor file, std::string name, std::size_t most_bytes)
    : file_(std::move(file)), name_(std::move(name)), most_bytes_(most_bytes) {}

ByteSource::ByteSource(std::string bytes) : in_memory_(std::move(bytes)) {}

ByteSource::~ByteSource() {
  if (gzip_) inflateEnd(&*gzip_);
}

// Always a whole chunk, so that a slow pipe cannot hide the first bytes of gzip.
bool ByteSource::read_stored(std::string& out) {
  const std::size_t before = out.size();
  if (file_) {
    out.resize(before + std::min(kChunk, most_bytes_ - stored_bytes_));
    std::size_t filled = before;
    while (filled < out.size() && file_) {
      const ssize_t count = ::read(file_.get(), &out[filled], out.size() - filled);
      if (count < 0 && errno != EINTR) fail_on_file(FileAction::kRead, name_);
      if (count == 0) file_ = Descriptor();
      if (count > 0) filled += count;
    }
    out.resize(filled);
  } else if (stored_bytes_ < in_memory_.size()) {
    out.append(in_memory_, stored_bytes_, kChunk);
  }
  stored_bytes_ += out.size() - before;
  return out.size() > before;
}

bool ByteSource::inflate_more(std::string& out) {
  const std::size_t before = out.size();
  out.resize(before + kChunk);
  z_stream& stream = *gzip_;
  stream.next_out = reinterpret_cast<Bytef*>(&out[before]);
  stream.avail_out = kChunk;
  while (stream.avail_out > 0 && !damage_) {
    if (packed_.empty() && !read_stored(packed_) && between_members_) break;
    // Tapes and some uploaders fill the last block with zeros, which gzip itself ignores.
    if (between_members_ && packed_.erase(0, packed_.find_first_not_of('\0')).empty()) continue;
    stream.next_in = reinterpret_cast<Bytef*>(packed_.data());
    stream.avail_in = static_cast<uInt>(packed_.size());
    const int status = inflate(&stream, Z_NO_FLUSH);
    packed_.erase(0, packed_.size() - stream.avail_in);
    between_members_ = status == Z_STREAM_END;
    if (between_members_) {
      inflateReset(&stream);
    } else if (status == Z_BUF_ERROR) {
      damage_ = {reason::kCutOff, msg("the gzip file is cut short; ask for it again")};
    } else if (status != Z_OK) {
      damage_ = {reason::kGarbled, msg("the gzip file is garbled; ask for it again")};
    }
  }
  out.resize(out.size() - stream.avail_out);
  unpacked_bytes_ += out.size() - before;
  if (unpacked_bytes_ > kFreelyUnpacked && unpacked_bytes_ / stored_bytes_ > kMostExpansion) {
    damage_ = {reason::kPastLimit, msg("the gzip file unpacks to over {size} MiB and {ratio} times "
                                       "its size, which is the limit; unpack it yourself",
                                       kFreelyUnpacked >> 20, kMostExpansion)};
  }
  return out.size() > before;
}

bool ByteSource::read(std::string& out) {
  if (!std::exchange(started_, true)) {
    read_stored(packed_);
    if (!packed_.starts_with("\x1F\x8B")) {
      out += packed_;
      return !packed_.empty();
    }
    if (inflateInit2(&gzip_.emplace(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  return gzip_ ? inflate_more(out) : read_stored(out);
}

}  // namespace playproof
