#include "tools/posix/process/paths.hpp"

#include <algorithm>

#include "common/cat.hpp"
#include "common/text.hpp"

namespace playproof {

Path canonical_path(const Path& path) {
  std::error_code ignored;
  const Path whole =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  return whole.has_filename() ? whole : whole.parent_path();
}

bool is_within(const Path& path, const Path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool is_within_any(const Path& path, const Paths& folders) {
  return std::ranges::any_of(folders, [&](const Path& folder) { return is_within(path, folder); });
}

std::optional<Path> first_below(const Path& folder, const Paths& paths) {
  const auto next = paths.upper_bound(folder);
  return next != paths.end() && is_within(*next, folder) ? std::optional(*next) : std::nullopt;
}

std::string some_of(const Paths& paths) {
  constexpr std::size_t kMostShown = 10;
  const Path here = canonical_path(".");
  std::vector<std::string> shown;
  for (auto path = paths.begin(); path != paths.end() && shown.size() < kMostShown; ++path)
    shown.push_back(printable(path->lexically_proximate(here).string()));
  if (paths.size() > kMostShown) shown.emplace_back("…");
  return join(shown, ", ");
}

void Grants::add(const Path& root, const Paths& withheld) {
  if (withheld.contains(root)) return;
  if (!first_below(root, withheld)) {
    readable.insert(root);
    return;
  }
  listable.insert(root);
  std::error_code error;
  for (std::filesystem::directory_iterator entry(root, error), end; entry != end;
       entry.increment(error)) {
    if (!entry->is_symlink(error)) add(entry->path(), withheld);
  }
}

}  // namespace playproof
