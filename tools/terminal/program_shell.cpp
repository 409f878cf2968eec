#include "tools/terminal/program_shell.hpp"

#include <sys/stat.h>

#include "common/text.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/files/saver.hpp"
#include "tools/posix/files/temporary_file.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/posix/process/parallel.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

class DraftWriting final : public Shell::Writing {
 public:
  explicit DraftWriting(const std::string& path) : draft_(path) {}

  void add(std::string_view bytes) override {
    if (gathered_.append(bytes).size() > 65536) draft_.write(std::exchange(gathered_, {}));
  }
  void finish(std::string_view last_bytes) override {
    draft_.write(gathered_.append(last_bytes));
    draft_.commit();
  }

 private:
  Draft draft_;
  std::string gathered_;
};

}  // namespace

Shell::Entry ProgramShell::look_up(const std::string& path) const {
  struct stat info{};
  if (::stat(path.c_str(), &info) != 0) return {};
  return {S_ISREG(info.st_mode)   ? Entry::Kind::kFile
          : S_ISDIR(info.st_mode) ? Entry::Kind::kFolder
                                  : Entry::Kind::kOther,
          cat(info.st_dev, ':', info.st_ino)};
}

std::vector<std::string> ProgramShell::files_below(const std::string& folder) const {
  return playproof::files_below(folder);
}

std::unique_ptr<Shell::Writing> ProgramShell::write(const std::string& path) {
  return std::make_unique<DraftWriting>(path);
}

void ProgramShell::save_replay(const std::string& path, std::string_view text) {
  make_room_for_replay(path, *catalogue_, playproof::note);
  write_file(path, text);
}

const TextStyle& ProgramShell::style() const {
  return text_style();
}

void ProgramShell::print(std::string_view text) {
  playproof::print(text);
}

void ProgramShell::print_report(const std::string& text) {
  playproof::print_report(text);
}

void ProgramShell::print_json(std::string_view lines) {
  print_raw(lines);
}

void ProgramShell::note(const Message& line) {
  playproof::note(line);
}

Machine ProgramShell::machine(std::optional<std::size_t> threads) const {
  return {in_local_zone, [] { return std::make_unique<TemporaryFile>(); },
          make_threads(threads.value_or(core_count()))};
}

std::unique_ptr<Shell::Writing> ProgramShell::report(const std::string& path,
                                                     const std::vector<std::string>& inputs,
                                                     IsEarlierReport is_earlier) {
  Intake intake;
  std::unique_ptr<Writing> file;
  open_report(*this, intake, path, inputs, file, is_earlier);
  fetch_for(intake);
  return file;
}

ChosenGame ProgramShell::game(const std::string& argument, std::optional<std::size_t> number) {
  Intake intake;
  ChosenGame chosen;
  choose_game(intake, *this, argument, number, *catalogue_, chosen);
  fetch_for(intake);
  return chosen;
}

void ProgramShell::list(const std::string& folder,
                        const std::function<void(StoredGame)>& take) const {
  Intake intake;
  list_games(intake, *this, folder, games_folder(), *catalogue_, take);
  fetch_for(intake);
}

const TextStyle& text_style() {
  static const TextStyle style{voice(), output_is_terminal() && colour_wanted(), is_interactive(),
                               [](std::int64_t time) { return local_time_text(time); }};
  return style;
}

void print_report(const std::string& text) {
  print_raw(is_ascii(text) ? text : with_local_signs(text));
}

ExitStatus run_job(const std::unique_ptr<Job>& job) {
  fetch_for(job->intake);
  return job->status;
}

}  // namespace playproof
