// A season's folder: logs/ is for publishing, and private/ holds the member book and the journals.
#pragma once

#include "tools/kit/host/member_book.hpp"
#include "tools/posix/command_error.hpp"
#include "tools/posix/files.hpp"

namespace playproof {

// "logs/event-001.jsonl", in the folder and on the site.
std::string season_log_name(std::uint64_t position);

// Every member throws CommandError.
class SeasonFolder {
 public:
  SeasonFolder(std::string path, Tell warn) : path_(std::move(path)), warn_(std::move(warn)) {}

  // For the moderator's commands: the season must have begun.
  void open();
  // For the server, of which there can be only one. It makes the folders, and returns whether the
  // book has begun.
  bool take();

  const std::string& path() const { return path_; }
  std::string log_path(std::uint64_t position) const;
  std::string journal_path(std::uint64_t position) const;
  std::string book_path() const { return path_ + "/private/members.jsonl"; }

  const MemberBook& book() const { return book_; }
  // Reads what anyone has appended since.
  void catch_up();
  // Returns once the lines are on disk and have been read back.
  void append(const std::string& lines);

 private:
  void take_line(std::string_view line);

  std::string path_;
  Tell warn_;
  Descriptor file_;
  MemberBook book_;
  std::uint64_t bytes_read_ = 0;
  std::size_t lines_read_ = 0;
  std::string unfinished_line_;
};

}  // namespace playproof
