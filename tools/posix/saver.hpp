#pragma once

#include <string>

#include "playproof/record.hpp"
#include "tools/kit/view/catalogue.hpp"
#include "tools/posix/command_error.hpp"

namespace playproof {

// Keeps a game on disk: where it was asked to, or failing that wherever it can.
class Saver {
 public:
  // With no path, a new file in the user's data folder.
  explicit Saver(std::string path) : path_(std::move(path)) {}

  void save(const Record& record, const Rules& rules, const Tell& warn);
  // Empty if the last save failed everywhere.
  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Makes sure that writing a replay to `path` will work and will lose nothing: an earlier replay
// there is copied to the data folder, and any other file is refused. Throws CommandError.
void make_room_for_replay(const std::string& path, const Catalogue& catalogue, const Tell& tell);

}  // namespace playproof
