// From a command's arguments to the records and codes that they hold.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/kit/scan/items.hpp"
#include "tools/posix/files/input.hpp"

namespace playproof {

// Takes codes, text, files, folders and "-".
class ItemReader {
 public:
  using TakeNotice = std::function<void(const Notice&)>;

  // Throws CommandError for an argument that is none of those. `take_notice` gets the remarks and
  // the warnings.
  ItemReader(const std::vector<std::string>& arguments, const Catalogue& catalogue,
             TakeNotice take_notice, std::string encoding = {});

  // As ItemFinder::keep_manifests().
  void keep_manifests() { keeps_manifests_ = true; }
  std::optional<Item> next();
  // What could not be opened, or is for another command.
  const std::vector<Message>& failures() const { return failures_; }

 private:
  struct Source {
    std::string name;
    ItemFinder::Origin origin;
    std::string text;  // Of an argument that is itself a code.
  };

  std::optional<Item> next_in_open_file();

  const Catalogue* catalogue_;
  TakeNotice take_notice_;
  std::string encoding_;
  bool keeps_manifests_ = false;
  std::deque<Source> waiting_;
  std::optional<Input> input_;
  std::optional<ItemFinder> finder_;
  std::vector<Message> failures_;
};

// For a command that takes one game. Throws CommandError.
Item read_one_item(const std::string& argument, const Catalogue& catalogue,
                   ItemReader::TakeNotice take_notice);

}  // namespace playproof
