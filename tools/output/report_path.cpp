#include "tools/output/report_path.hpp"

#include <algorithm>
#include <array>

#include "engine/core/cat.hpp"
#include "tools/input/file_kind.hpp"
#include "tools/system/failure.hpp"
#include "tools/system/files.hpp"

namespace playproof {
namespace {

bool is_report(std::string_view start) {
  constexpr std::array kSheetTitles{"source,verdict,reason,claimed_name,",
                                    "rank,claimed_name,player,", "rank,name,score,scoring,"};
  // A saved thread may quote a page, so only the head counts.
  const bool is_page =
      start.starts_with("<!doctype html>") &&
      start.substr(0, 512).find(R"(<meta name="generator" content="Playproof">)") !=
          std::string_view::npos;
  return is_page || std::ranges::any_of(kSheetTitles, [&](const char* titles) {
           return start.starts_with(titles);
         });
}

}  // namespace

void check_report_path(const std::string& path, const std::vector<std::string>& inputs) {
  if (!is_regular_file(path)) return;
  if (std::ranges::any_of(inputs,
                          [&](const std::string& input) { return is_same_file(input, path); }))
    throw Failure(
        cat(path, " is also read by this command, so it is left alone; choose another name"));
  Input present = Input::open(path);
  if (kind_of(present) != FileKind::kEmpty && !is_report(present.peek(512))) {
    throw Failure(cat(path, " is not an earlier report, so it is left alone; choose another name"));
  }
}

}  // namespace playproof
