#pragma once

#include <zlib.h>

#include <optional>
#include <string>

#include "libverify/record/judgement.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof {

// The bytes of a file, unpacked if they are gzip.
class ByteSource {
 public:
  ByteSource(Descriptor file, std::string name, std::size_t most_bytes);
  explicit ByteSource(std::string bytes);
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  ~ByteSource();

  // Appends some more. False at the end. Throws CommandError if the file cannot be read.
  bool read(std::string& out);
  const std::optional<Judgement>& damage() const { return damage_; }

 private:
  bool read_stored(std::string& out);
  bool inflate_more(std::string& out);

  Descriptor file_;
  std::string name_;
  std::string in_memory_;
  std::size_t most_bytes_ = SIZE_MAX;
  std::size_t stored_bytes_ = 0;
  bool started_ = false;

  std::optional<z_stream> gzip_;
  std::string packed_;
  std::size_t unpacked_bytes_ = 0;
  bool between_members_ = false;
  std::optional<Judgement> damage_;
};

}  // namespace playproof
