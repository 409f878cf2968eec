#pragma once

#include <cstdio>
#include <memory>

#include "libverify/event/deal_spool.hpp"

namespace playproof {

// A file without a name, made at the first append(). Members throw CommandError.
class TemporaryFile final : public Spool {
 public:
  void append(std::span<const std::byte> bytes) override;
  std::size_t read(std::span<std::byte> into) override;

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::unique_ptr<std::FILE, Close> file_;
  bool reading_ = false;
};

}  // namespace playproof
