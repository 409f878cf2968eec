#include "tools/posix/process/installations.hpp"

#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include <span>
#include "common/cat.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

// Not all of /etc, whose secrets a program that root starts could read; and not all of /proc,
// which shows every process's arguments.
constexpr std::array kSystem{
    "/{bin,sbin,lib*,nix/store}",
    "/usr/{,local/}{bin,sbin,lib*,share,include,games}",
    "/etc/{ld.so.*,localtime,timezone,locale.alias,passwd,group,nsswitch.conf,hosts,os-release}",
    "/etc/{python*,java*,perl,php,R,mime.types,crypto-policies,ssl/openssl.cnf,pki/tls/"
    "openssl.cnf}",
    "/dev/{zero,random,urandom}",
    "/proc/{cpuinfo,meminfo,stat,loadavg,version}",
    "/sys/{devices/system/cpu,kernel/mm/transparent_hugepage}"};

// What an installation or a version manager keeps beside its programs. The rest, as in ~/.local or
// ~/.cargo, may be the user's own.
constexpr std::string_view kLibraries = "lib lib64 libexec";
constexpr std::string_view kInterpreterParts = " bin pyvenv.cfg release ssl/openssl.cnf";
constexpr std::string_view kManagerParts =
    " shims conf version versions installs plugins tools pyenv.d rbenv.d Cellar";
constexpr std::string_view kInterpreters =
    " sh bash dash zsh python pypy node nodejs deno bun java ruby perl php lua luajit julia "
    "dotnet ";

constexpr int kMostSteps = 8;

bool is_program(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

void add_if_there(const Path& path, Paths& found) {
  if (::access(path.c_str(), F_OK) == 0) found.insert(canonical_path(path));
}

// An entrant may have made any link, `#!` line or bin/ that is not on the organiser's PATH.
enum class Origin : std::uint8_t { kPath, kAnyone };

void add_parts_around(const Path& program, Origin origin, Paths& found) {
  const Path folder = canonical_path(program.parent_path());
  const Path top = folder.parent_path();
  const bool is_shim = folder.filename() == "shims";
  if (is_within_any(folder, system_paths()) || (folder.filename() != "bin" && !is_shim)) return;
  const char* home = std::getenv("HOME");
  const bool is_home = home != nullptr && top == canonical_path(home);
  const bool interprets = is_interpreter(program);
  const bool is_managed = !is_home && (is_shim || (interprets && origin == Origin::kPath));
  const std::string parts =
      cat(kLibraries, interprets || origin == Origin::kPath ? kInterpreterParts : "",
          is_managed                     ? kManagerParts
          : program.filename() == "java" ? " conf"
                                         : "");
  for (const std::string_view part : split(parts, ' ')) {
    if (origin == Origin::kPath || is_within(canonical_path(top / part), top))
      add_if_there(top / part, found);
  }
}

void add_installation(const Path& program, Origin origin, int steps_left, Paths& found);

// As both are in `#!/usr/bin/env python3`.
void add_runners(const Path& script, Origin origin, int steps_left, Paths& found) {
  std::array<char, 256> start{};
  std::ifstream(script).getline(start.data(), start.size());
  const std::string_view line = trim(start.data());
  if (!line.starts_with("#!")) return;
  for (const std::string_view word : split(line.substr(2), ' ')) {
    if (const auto program = find_on_path(std::string(word))) {
      add_installation(*program, Origin::kPath, steps_left, found);
    } else if (word.starts_with('/') && (origin == Origin::kPath || is_interpreter(word))) {
      add_installation(word, origin, steps_left, found);
    }
  }
}

void add_installation(const Path& program, Origin origin, int steps_left, Paths& found) {
  if (steps_left == 0 || !is_program(program)) return;
  std::error_code is_no_link;
  const Path next = program.parent_path() / std::filesystem::read_symlink(program, is_no_link);
  add_parts_around(program, origin, found);
  if (is_no_link) {
    found.insert(canonical_path(program));
    add_runners(program, origin, steps_left - 1, found);
  } else if (origin == Origin::kPath || is_interpreter(next)) {
    add_installation(next, origin, steps_left - 1, found);
  }
}

}  // namespace

const Paths& system_paths() {
  static const Paths paths = [] {
    Paths all;
    for (const char* pattern : kSystem) {
      glob_t found{};
      ::glob(pattern, GLOB_BRACE, nullptr, &found);
      for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) add_if_there(path, all);
      ::globfree(&found);
    }
    return all;
  }();
  return paths;
}

bool is_interpreter(const Path& program) {
  const std::string name = program.filename();
  const std::string bare = name.substr(0, name.find_last_not_of("0123456789.") + 1);
  return kInterpreters.find(cat(' ', bare, ' ')) != std::string_view::npos && is_program(program);
}

std::optional<Path> find_on_path(const std::string& name) {
  const char* folders = std::getenv("PATH");
  if (name.empty() || name.find('/') != std::string::npos) return std::nullopt;
  for (const std::string_view folder : split(folders != nullptr ? folders : "/usr/bin:/bin", ':')) {
    if (const Path program = Path(folder) / name; is_program(program))
      return std::filesystem::absolute(program);
  }
  return std::nullopt;
}

Paths installation_of(const Path& program) {
  Paths found;
  const bool is_on_path = find_on_path(program.filename()) == program;
  add_installation(program, is_on_path ? Origin::kPath : Origin::kAnyone, kMostSteps, found);
  return found;
}

Paths runners_of(const Path& script) {
  Paths found;
  if (is_program(script)) add_runners(script, Origin::kAnyone, kMostSteps, found);
  return found;
}

Paths usual_interpreters(const Path& folder) {
  Paths found;
  for (const char* name : {"python3", "python", "node", "java"}) {
    if (const auto program = find_on_path(name)) found.merge(installation_of(*program));
  }
  std::vector<Path> choices;
  if (const char* home = std::getenv("HOME")) {
    add_if_there(Path(home) / ".local/lib", found);  // Where `pip install --user` puts things.
    choices.push_back(Path(home) / ".tool-versions");
  }
  for (Path above = folder; above.has_relative_path(); above = above.parent_path()) {
    for (const char* name :
         {".python-version", ".node-version", ".java-version", ".tool-versions", "package.json"})
      choices.push_back(above / name);
  }
  for (const Path& file : choices) {
    std::error_code ignored;
    if (is_regular_file(symlink_status(file, ignored))) add_if_there(file, found);
  }
  return found;
}

}  // namespace playproof
