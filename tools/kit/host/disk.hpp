// What a host keeps: its store, and the logs that are written from it. docs/protocol.md says
// what each holds. Events and lines count from 1.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace playproof {

class Disk {
 public:
  // No backup holds a fact whose key begins so.
  static constexpr std::string_view kSecret = "secret/";
  // Only a backup has this one, and a store that was restored from it.
  static constexpr const char* kBackupFact = "is-backup";
  // And then a member's key in hex, whose link others may have seen.
  static constexpr const char* kLeakedFacts = "leaked/";
  // And then a Rules::id(). It holds the text of that file.
  static constexpr const char* kRulesFacts = "rules/";

  struct Line {
    std::string_view text;         // Without its newline.
    std::string_view gist;         // What a host needs of it to start again.
    std::uint64_t ended_slot = 0;  // If it is the record of a game that has ended.
  };
  enum class Part : std::uint8_t { kText, kGist };
  using TakeLine = std::function<bool(std::string_view part)>;  // False to stop.

  virtual ~Disk() = default;

  // All changes between these two land together or not at all, and no other process makes any
  // meanwhile. begin() tells whether one has since the last.
  virtual bool begin() = 0;
  virtual void commit() = 0;

  // By the rest of their keys.
  virtual std::map<std::string, std::string> facts_below(std::string_view prefix) = 0;
  virtual std::optional<std::string> fact(const std::string& key) = 0;
  virtual void put(const std::string& key, std::string_view value) = 0;
  virtual void erase(const std::string& key) = 0;

  virtual std::uint64_t events() = 0;
  virtual void add_line(std::uint64_t event, std::uint64_t number, const Line& line) = 0;
  virtual void read_lines(std::uint64_t event, std::uint64_t from, Part part,
                          const TakeLine& take) = 0;
  virtual std::optional<std::string> ended_game(std::uint64_t event, std::uint64_t slot) = 0;
  virtual std::string last_line(std::uint64_t event) = 0;

  virtual std::uint64_t free_bytes() { return UINT64_MAX; }

  // Anyone may change the logs, and a crash may lose their latest lines.
  virtual std::string log_name(std::uint64_t event) = 0;
  // It changes when the file does, and is empty if there is none.
  virtual std::string log_stamp(std::uint64_t event) = 0;
  virtual std::string read_log(std::uint64_t event, std::uint64_t offset, std::size_t size) = 0;
  // Makes the file if need be, and returns its new size.
  virtual std::uint64_t append_to_log(std::uint64_t event, std::string_view text) = 0;
  // Moves it out of public sight, and says where to.
  virtual std::string set_log_aside(std::uint64_t event) = 0;
};

}  // namespace playproof
