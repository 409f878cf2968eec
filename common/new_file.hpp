#pragma once

#include <sys/types.h>

#include <string>
#include <utility>

#include "common/descriptor.hpp"

namespace playproof {

// A file that gets its name only once it is whole and on disk, so that a kill leaves no part of it.
// Where a file cannot be without a name it has a hidden one, which the next program to make a
// NewFile in that folder removes. Like system calls, members report a failure in errno.
class NewFile {
 public:
  NewFile(const std::string& folder, mode_t mode);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  explicit operator bool() const { return static_cast<bool>(file_); }
  int descriptor() const { return file_.get(); }

  // `path` must be in the folder. create() fails with EEXIST where replace() would replace.
  bool create(const std::string& path) { return publish(path, false); }
  bool replace(const std::string& path) { return publish(path, true); }

  // It holds an exclusive flock, which was there before the file had a name.
  Descriptor release() { return std::move(file_); }

 private:
  bool publish(const std::string& path, bool may_replace);
  bool take_name(const std::string& path, bool may_replace);

  std::string folder_;
  std::string hidden_name_;  // Empty while it has none.
  Descriptor file_;
};

}  // namespace playproof
