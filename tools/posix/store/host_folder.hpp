// Where a host's files are. Every member throws CommandError.
#pragma once

#include <cstdint>
#include <string>

#include "common/descriptor.hpp"

namespace playproof {

class HostFolder {
 public:
  static HostFolder of_season(const std::string& folder) { return {folder, true}; }
  // For `referee`, whose store is beside its one log.
  static HostFolder of_log(const std::string& log) { return {log, false}; }

  // Empty for an event that there cannot be.
  std::string log(std::uint64_t event) const;
  std::string private_part() const { return path_ + (is_season_ ? "/private" : ".private"); }
  std::string store() const;
  // What release 1.1.0 kept in place of the store.
  std::string old_book() const { return private_part() + "/members.jsonl"; }
  std::string old_journal(std::uint64_t event) const;

  // Makes the folders, and keeps every other server out for as long as the result lives.
  Descriptor take() const;
  // The same for one file, as release 1.1.0 did it. It holds nothing if there is no such file.
  Descriptor lock(const std::string& file, int open_flags = 0) const;

 private:
  HostFolder(std::string path, bool is_season) : path_(std::move(path)), is_season_(is_season) {}

  std::string path_;
  bool is_season_;
};

// Renames it to `wanted`, with a number added if that is taken, and returns the name.
std::string move_aside(const std::string& path, const std::string& wanted);

}  // namespace playproof
