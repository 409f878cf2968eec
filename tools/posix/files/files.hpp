// Writing files, and where the user's own are kept.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/new_file.hpp"
#include "common/system_words.hpp"

namespace playproof {

// file_problem(), from errno.
Message problem_with_file(FileAction action, const std::string& path);
[[noreturn]] void fail_on_file(FileAction action, const std::string& path);

bool exists(const std::string& path);
bool is_folder(const std::string& path);
bool is_regular_file(const std::string& path);
bool is_same_file(const std::string& one, const std::string& other);
// It changes when the file does.
std::string stamp_of(const std::string& path);
std::string folder_of(const std::string& path);
std::string file_name_of(const std::string& path);
// A path that a file names, from that file's folder; also as Windows or macOS would spell it.
std::string find_beside(const std::string& file, const std::string& named);
constexpr std::string_view kStoreName = "store.sqlite";
// It holds invitations and hidden cards, which no report may quote and no program may read.
bool is_hosts_private_part(const std::string& folder);
// Every regular file below it, in order of their paths, but for the hidden ones and a host's
// private part.
std::vector<std::string> files_below(const std::string& folder);

// These throw CommandError.
void make_folder(const std::string& path);
void write_all(int descriptor, std::string_view bytes, const std::string& path);

// Takes the place and the mode of a file at commit(), so a crash leaves either the old content or
// the new. A device or a pipe is simply written to.
class Draft {
 public:
  explicit Draft(std::string path);

  void write(std::string_view bytes) const;
  void commit();
  // Like commit(), but returns false and leaves it alone if a file has that name.
  bool commit_as_new();
  // The file, with an exclusive flock that it had before it took its place.
  Descriptor release() { return file_ ? file_->release() : Descriptor(); }

 private:
  std::string path_;
  std::string target_;
  Descriptor device_;
  std::optional<NewFile> file_;  // Unless it is a device.
};

void write_file(const std::string& path, std::string_view bytes);

// So that a new name in it survives a power cut, where the file system can.
void sync_folder(const std::string& path);

void raise_open_file_limit();

std::string config_folder();
std::string games_folder();

}  // namespace playproof
