#pragma once

#include <string>
#include <vector>

#include "tools/posix/files/files.hpp"

namespace playproof {

// A report that is written piece by piece. Members throw CommandError.
class ReportFile {
 public:
  using IsEarlier = bool (*)(std::string_view start_of_file);
  static bool is_page_or_sheet(std::string_view start_of_file);

  // Refuses a path where a report would destroy one of `inputs`, or anything but an earlier report.
  ReportFile(const std::string& path, const std::vector<std::string>& inputs,
             IsEarlier is_earlier = is_page_or_sheet);

  void add(std::string_view bytes);
  void finish(std::string_view last_bytes);

 private:
  Draft draft_;
  std::string gathered_;
};

}  // namespace playproof
