// Writing files, and where the user's own are kept.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace playproof {

// Closes its descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

enum class FileAction : std::uint8_t { kOpen, kRead, kWrite, kList, kMakeFolder };
// "cannot write PATH: why; what to do", from errno.
[[noreturn]] void fail_on_file(FileAction action, const std::string& path);

bool exists(const std::string& path);
bool is_folder(const std::string& path);
bool is_regular_file(const std::string& path);
bool is_same_file(const std::string& one, const std::string& other);
std::string folder_of(const std::string& path);
std::string file_name_of(const std::string& path);
// A path that a file names, from that file's folder; also as Windows or macOS would spell it.
std::string find_beside(const std::string& file, const std::string& named);
// Every regular file below it but the hidden ones, in order of their paths.
std::vector<std::string> files_below(const std::string& folder);

// These throw CommandError.
void make_folder(const std::string& path);
void write_all(int descriptor, std::string_view bytes, const std::string& path);

// Takes the place of a file at commit(), so a crash leaves either the old content or the new. A
// device or a pipe is simply written to.
class Draft {
 public:
  explicit Draft(std::string path);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  void write(std::string_view bytes) const { write_all(file_.get(), bytes, path_); }
  void commit();

 private:
  std::string path_;
  std::string target_;
  std::string draft_;  // Empty once there is none.
  Descriptor file_;
};

void write_file(const std::string& path, std::string_view bytes);

void raise_open_file_limit();

std::string config_folder();
std::string games_folder();

}  // namespace playproof
