// The bytes of a file, unpacked if they are gzip.
#pragma once

#include <functional>
#include <memory>

#include "libverify/record/judgement.hpp"

struct z_stream_s;  // NOLINT(readability-identifier-naming)

namespace playproof {

class Unpacker {
 public:
  using Take = std::function<bool(std::string_view bytes)>;  // False if it wants no more.

  // The first piece must hold the first two bytes. False once there is no use in more.
  bool feed(std::string_view stored, const Take& take);
  // Why the bytes ended before the file did, once all have been fed or feed() has refused.
  std::optional<Judgement> damage() const;

 private:
  bool unpack(std::string_view packed, const Take& take);

  std::shared_ptr<z_stream_s> gzip_;
  std::uint64_t stored_bytes_ = 0;
  std::uint64_t unpacked_bytes_ = 0;
  bool is_inside_member_ = false;
  std::optional<Judgement> damage_;
};

}  // namespace playproof
