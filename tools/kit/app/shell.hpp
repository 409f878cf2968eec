// What `verify`, `audit` and `replay` need of the place where they run: the program, or Node.js.
#pragma once

#include "tools/kit/app/requirements.hpp"
#include "tools/kit/report/tally.hpp"
#include "tools/kit/report/text.hpp"

namespace playproof {

class Shell {
 public:
  struct Entry {
    enum class Kind : std::uint8_t { kMissing, kFile, kFolder, kOther };
    Kind kind = Kind::kMissing;
    std::string identity;  // The same for all the paths of one file.
  };

  // A file that takes its place only once it is whole.
  class Writing {
   public:
    virtual ~Writing() = default;
    virtual void add(std::string_view bytes) = 0;
    virtual void finish(std::string_view last_bytes) = 0;
  };

  virtual ~Shell() = default;

  virtual Entry look_up(const std::string& path) const = 0;
  // In the order of their paths, without the hidden ones and a host's private part.
  virtual std::vector<std::string> files_below(const std::string& folder) const = 0;
  virtual std::unique_ptr<Writing> write(const std::string& path) = 0;
  // Loses nothing that is there.
  virtual void save_replay(const std::string& path, std::string_view text) = 0;

  virtual const TextStyle& style() const = 0;
  // Whatever could steer a terminal is replaced in this one.
  virtual void print(std::string_view text) = 0;
  // For what kit/report/text.hpp gives.
  virtual void print_report(const std::string& text) = 0;
  virtual void print_json(std::string_view lines) = 0;
  // To standard error.
  virtual void note(const Message& line) = 0;

  virtual Machine machine(std::optional<std::size_t> threads) const = 0;

  std::string say(const Message& words) const { return style().voice.say(words); }
  void print_line(const Message& line) { print(say(line) + '\n'); }
  void complain(const Message& line) { note(msg("{program}: {line}", line)); }
  void show(const Notice& notice);
  bool has(const std::string& path, Entry::Kind kind) const { return look_up(path).kind == kind; }
  bool exists(const std::string& path) const { return !has(path, Entry::Kind::kMissing); }
};

// From a command's arguments to sources. These throw CommandError.

// "-" is standard input.
Source file_at(const Shell& shell, const std::string& path);
// Files, and the files in folders.
std::vector<Source> files_at(const Shell& shell, const std::vector<std::string>& paths);
// Those, and text that holds a code.
std::vector<Source> games_at(const Shell& shell, const std::vector<std::string>& arguments,
                             const Catalogue& catalogue);
Source key_at(const Shell& shell, const std::string& file_or_text);
Source event_at(const Shell& shell, const std::string& log_or_id);

using IsEarlierReport = bool (*)(std::string_view start_of_file);
bool is_page_or_sheet(std::string_view start_of_file);
// Sets `report` once the intake has seen that it would destroy neither one of `inputs` nor anything
// but an earlier report.
void open_report(Shell& shell, Intake& intake, const std::string& path,
                 const std::vector<std::string>& inputs, std::unique_ptr<Shell::Writing>& report,
                 IsEarlierReport is_earlier = is_page_or_sheet);

// The address of --link, without what follows its #.
std::string checked_link(const std::optional<std::string>& link);

// Reports what could not be read, and gives the exit status of `verify` or `audit`.
ExitStatus conclude_run(Shell& shell, const Tally& tally, const std::vector<Message>& failures,
                        const Message& if_nothing);

}  // namespace playproof
