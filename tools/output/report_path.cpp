#include "tools/output/report_path.hpp"

#include <algorithm>

#include "engine/core/cat.hpp"
#include "tools/input/file_kind.hpp"
#include "tools/system/failure.hpp"
#include "tools/system/files.hpp"

namespace playproof {

void check_report_path(const std::string& path, const std::vector<std::string>& inputs) {
  if (!is_regular_file(path)) return;
  Input present = Input::open(path);
  const FileKind kind = kind_of(present);
  const bool is_input = std::ranges::any_of(
      inputs, [&](const std::string& input) { return is_same_file(input, path); });
  // A sheet of ours with keys in it also passes for a roster.
  const bool is_our_sheet =
      present.peek(1).starts_with("rank,") || present.peek(1).starts_with("source,");
  if (is_input || (kind != FileKind::kText && kind != FileKind::kEmpty && !is_our_sheet)) {
    throw Failure(cat(path, " is not an earlier report, so it is left alone; choose another name"));
  }
}

}  // namespace playproof
