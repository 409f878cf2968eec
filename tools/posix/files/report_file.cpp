#include "tools/posix/files/report_file.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/report/csv.hpp"
#include "tools/kit/report/pages.hpp"
#include "tools/posix/files/input.hpp"

namespace playproof {

namespace {

std::string harmless_to_replace(const std::string& path, const std::vector<std::string>& inputs,
                                ReportFile::IsEarlier is_earlier) {
  if (!is_regular_file(path)) return path;
  if (std::ranges::any_of(inputs,
                          [&](const std::string& input) { return is_same_file(input, path); }))
    throw CommandError(
        msg("{file} is also read by this command, so it is left alone; choose another name", path));
  Input present = Input::open(path);
  const std::string_view start = present.peek(limits::kRecordBytes);
  const bool is_blank = trim(start).empty() && start.size() < limits::kRecordBytes;
  if (!is_blank && !is_earlier(start))
    throw CommandError(
        msg("{file} is not an earlier report, so it is left alone; choose another name", path));
  return path;
}

}  // namespace

bool ReportFile::is_page_or_sheet(std::string_view start_of_file) {
  return is_page(start_of_file) || Csv::is_sheet(start_of_file);
}

ReportFile::ReportFile(const std::string& path, const std::vector<std::string>& inputs,
                       IsEarlier is_earlier)
    : draft_(harmless_to_replace(path, inputs, is_earlier)) {}

void ReportFile::add(std::string_view bytes) {
  gathered_ += bytes;
  if (gathered_.size() <= 65536) return;
  draft_.write(gathered_);
  gathered_.clear();
}

void ReportFile::finish(std::string_view last_bytes) {
  draft_.write(gathered_.append(last_bytes));
  draft_.commit();
}

}  // namespace playproof
