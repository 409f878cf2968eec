#include "tools/posix/process/named_files.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <wordexp.h>

#include <algorithm>

#include "common/descriptor.hpp"
#include "common/text.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/process/installations.hpp"

namespace playproof {
namespace {

// With quotes, variables and patterns taken as the shell takes them. No command is run.
std::vector<std::string> shell_words(std::string text) {
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    char& letter = text[at];
    if (letter == '\\' && quote != '\'') {
      ++at;
    } else if (quote != 0 ? letter == quote : letter == '"' || letter == '\'') {
      quote = quote == 0 ? letter : '\0';
    } else if (quote == 0 &&
               std::string_view("|&;<>()`\n").find(letter) != std::string_view::npos) {
      letter = ' ';  // wordexp() takes no operator.
    }
  }
  wordexp_t found{};
  if (::wordexp(text.c_str(), &found, WRDE_NOCMD) != 0) return {};
  std::vector<std::string> words(found.we_wordv, found.we_wordv + found.we_wordc);
  ::wordfree(&found);
  return words;
}

class CommandReader {
 public:
  explicit CommandReader(Path folder) : folder_(std::move(folder)) {}

  void read(const std::string& text, int depth) {
    std::string before;
    for (const std::string& word : shell_words(text)) {
      if (before == "cd" && ::chdir(word.c_str()) == 0) {
        named.folders.insert(canonical_path("."));
      } else if (!word.empty()) {
        take(word, before, depth);
      }
      before = word;
    }
  }

  NamedFiles named;

 private:
  void take(const std::string& word, const std::string& before, int depth) {
    if (Path(word).filename() == "java") is_java_ = true;
    const auto program = find_on_path(word);
    if (program) take_program(*program);
    // A folder may well be called java or node.
    if (exists(word) && !(program && is_folder(word))) {
      take_path(std::filesystem::absolute(word));
    } else if (word.find_first_of(" =:,*") != std::string::npos) {
      // As in `sh -c "…"`, --model=FILE or a class path.
      std::string parts = word;
      std::ranges::replace_if(
          parts, [](char letter) { return letter == '=' || letter == ':' || letter == ','; }, ' ');
      if (depth < 2) read(parts, depth + 1);
    }
    if (!program) take_module(word, before);
  }

  void take_program(const Path& program) {
    named.programs.insert(program);
    named.installed.merge(installation_of(program));
  }

  void take_path(const Path& path) {
    const Path real = canonical_path(path);
    const bool is_installed = is_within_any(real, system_paths());
    if (is_interpreter(path) || (is_installed && real.parent_path().filename() == "bin")) {
      take_program(path);
    } else if (is_symlink(path)) {
      if (is_within(real, folder_) && is_regular_file(real.string())) named.linked.insert(real);
    } else if (is_folder(real)) {
      if (!is_installed) named.folders.insert(real);
    } else if (is_regular_file(real.string()) && !is_within_any(real, {"/proc", "/sys"})) {
      named.files.insert(real);
      // In the event's folder, what lies around a bin/ may be a rival's.
      const bool is_entry = is_within(real, folder_);
      named.installed.merge(is_entry ? runners_of(real) : installation_of(real));
      if (const Path top = real.parent_path().parent_path();
          is_entry && real.parent_path().filename() == "bin" && top != folder_)
        named.folders.insert(top);
    }
  }

  // As in `java Bot`, `python3 -m bot` or `node bot`.
  void take_module(const std::string& word, const std::string& before) {
    const std::string stem = join(split(word, '.'), "/");
    if (before == "-m" && exists(stem + ".py")) take_path(std::filesystem::absolute(stem + ".py"));
    if (before == "node" && exists(word + ".js"))
      take_path(std::filesystem::absolute(word + ".js"));
    if (!is_java_ || stem.starts_with('/')) return;
    Paths class_path = named.folders;
    class_path.insert(canonical_path("."));
    for (const Path& top : class_path) {
      const Path main = top / stem;
      std::error_code error;
      for (std::filesystem::directory_iterator entry(main.parent_path(), error), end; entry != end;
           entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (name.ends_with(".class") && name.substr(0, name.find_first_of(".$")) == main.filename())
          take_path(entry->path());
      }
    }
  }

  Path folder_;
  bool is_java_ = false;
};

}  // namespace

NamedFiles NamedFiles::in(const std::string& command, const Path& folder) {
  const Descriptor here(::open(".", O_PATH | O_CLOEXEC));
  if (!here || ::chdir(folder.c_str()) != 0) fail_on_file(FileAction::kOpen, folder);
  CommandReader reader(folder);
  reader.read(command, 0);
  if (::fchdir(here.get()) != 0) fail_on_file(FileAction::kOpen, ".");
  return std::move(reader.named);
}

}  // namespace playproof
