// Sets of files and folders, as a sandbox grants them. Every path here is canonical.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace playproof {

using Path = std::filesystem::path;
using Paths = std::set<Path>;

// A file that does not exist yet has one too.
Path canonical_path(const Path& path);
// Whether it is the folder, or below it.
bool is_within(const Path& path, const Path& folder);
bool is_within_any(const Path& path, const Paths& folders);
std::optional<Path> first_below(const Path& folder, const Paths& paths);
// The first few, from the working folder.
std::string some_of(const Paths& paths);

struct Grants {
  Paths readable;  // With all that is below them.
  Paths listable;  // Folders whose names may be read.

  // All of `root` but `withheld`. Landlock cannot make an exception, so this lists the rest.
  void add(const Path& root, const Paths& withheld);
};

}  // namespace playproof
