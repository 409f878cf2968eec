// A host's disk in the test's hands.
#pragma once

#include <vector>

#include "tools/kit/host/disk.hpp"

namespace playproof::test {

class MemoryDisk final : public Disk {
 public:
  struct Store {
    struct Stored {
      std::string text;
      std::string gist;
      std::uint64_t ended_slot;
    };
    std::map<std::string, std::string> facts;
    std::vector<std::vector<Stored>> events;
  };

  bool begin() override;
  void commit() override { committed = store_; }
  // Loses all that is not committed.
  void crash() { store_ = committed; }
  // As `season backup` writes it.
  Store backup() const;

  std::map<std::string, std::string> facts_below(std::string_view prefix) override;
  std::optional<std::string> fact(const std::string& key) override;
  void put(const std::string& key, std::string_view value) override { store_.facts[key] = value; }
  void erase(const std::string& key) override { store_.facts.erase(key); }

  std::uint64_t events() override { return store_.events.size(); }
  void add_line(std::uint64_t event, std::uint64_t number, const Line& line) override;
  std::string last_line(std::uint64_t event) override {
    return store_.events.at(event - 1).back().text;
  }
  void read_lines(std::uint64_t event, std::uint64_t from, Part part,
                  const TakeLine& take) override;
  std::optional<std::string> ended_game(std::uint64_t event, std::uint64_t slot) override;

  std::string log_name(std::uint64_t event) override { return "log-" + std::to_string(event); }
  std::string log_stamp(std::uint64_t event) override;
  std::string read_log(std::uint64_t event, std::uint64_t offset, std::size_t size) override;
  std::uint64_t append_to_log(std::uint64_t event, std::string_view text) override {
    return (logs[event] += text).size();
  }
  std::string set_log_aside(std::uint64_t event) override;

  std::uint64_t free_bytes() override { return room; }

  Store committed;
  std::uint64_t room = UINT64_MAX;
  bool has_had_another_writer = false;
  std::map<std::uint64_t, std::string> logs;

 private:
  Store store_;
};

}  // namespace playproof::test
