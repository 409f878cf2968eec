// From a command's arguments to the records and codes that they hold.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "playproof/verify.hpp"
#include "tools/input/input.hpp"
#include "tools/input/text_scanner.hpp"

namespace playproof {

struct Item {
  enum class Kind : std::uint8_t { kCode, kReplay, kOriginalReplay, kJudged };
  Kind kind = Kind::kCode;
  std::string file;
  std::size_t line = 0;  // 0 where the item is the whole file.
  std::string text;
  std::optional<Refusal> refusal;  // The verdict, where reading it has given one already.

  std::string source() const;
};

Report check_item(const Item& item, const Policy& policy = {});

// Takes codes, text, files, folders and "-".
class ItemReader {
 public:
  // Throws Failure for an argument that is none of those.
  explicit ItemReader(const std::vector<std::string>& arguments);

  std::optional<Item> next();
  // What could not be opened or is for another command, each as a message.
  const std::vector<std::string>& failures() const { return failures_; }

 private:
  struct Source {
    std::string name;
    std::optional<std::string> text;  // Of an argument that is itself a code.
    bool in_folder = false;
  };

  std::optional<Item> open(const Source& source);
  std::optional<Item> next_in_open_file();
  std::optional<Item> close();

  std::deque<Source> waiting_;
  Source current_;
  std::unique_ptr<Input> input_;
  std::optional<TextScanner> scanner_;
  std::optional<LineReader> lines_;
  std::optional<Item> if_nothing_is_found_;
  bool may_be_roster_ = false;
  bool found_any_ = false;
  std::vector<std::string> failures_;
};

// For a command that takes one game. Throws Failure.
Item read_one_item(const std::string& argument);

}  // namespace playproof
