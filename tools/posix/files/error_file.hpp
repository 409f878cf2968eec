// Keeps what the programs of `play` write to standard error, beside the game that they play.
#pragma once

#include "tools/posix/files/saver.hpp"

namespace playproof {

class ErrorFile {
 public:
  explicit ErrorFile(const Saver& saver) : saver_(&saver) {}

  // It never throws, since a game must not end for want of this file.
  void add(std::string_view bytes);
  // What to tell the user; nothing if no program wrote anything.
  Message finish();

 private:
  void write_to(const std::string& path);

  const Saver* saver_;
  std::string waiting_;  // Until the game has a file.
  std::string path_;
  Descriptor file_;
  Message problem_;
};

}  // namespace playproof
