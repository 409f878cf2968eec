#pragma once

#include <string>

#include "playproof/record.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/view/catalogue.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof {

// Keeps a game on disk: where it was asked to, or failing that wherever it can. It keeps its file
// locked, and never saves over what anyone else has written there since it began.
class Saver {
 public:
  // With no path, a new file in the user's data folder.
  explicit Saver(std::string path);

  // Whether another Saver has the file, so that this one would save elsewhere.
  bool is_locked_out() const { return locked_out_; }

  void save(const Record& record, const Rules& rules, const Tell& warn);
  // Empty if the last save failed everywhere.
  const std::string& path() const { return path_; }

 private:
  void write(const std::string& path, const std::string& text);

  std::string path_;
  Descriptor lock_;
  bool locked_out_ = false;
  std::string known_;  // What the file held when it was locked or last saved.
};

// Makes sure that writing a replay to `path` will work and will lose nothing: an earlier replay
// there is copied to the data folder, and any other file is refused. Throws CommandError.
void make_room_for_replay(const std::string& path, const Catalogue& catalogue, const Tell& tell);

}  // namespace playproof
