// A host's disk as real files: the SQLite store, and the logs. Every member throws CommandError.
#pragma once

#include "playproof/game.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/host/disk.hpp"
#include "tools/posix/store/database.hpp"
#include "tools/posix/store/host_folder.hpp"

namespace playproof {

class FolderDisk final : public Disk {
 public:
  // Makes the store if need be, from the files of release 1.1.0 where they are there.
  FolderDisk(HostFolder folder, const Registry& games, const Tell& warn);

  bool begin() override;
  void commit() override { store_.run("COMMIT"); }

  std::map<std::string, std::string> facts_below(std::string_view prefix) override;
  std::optional<std::string> fact(const std::string& key) override;
  void put(const std::string& key, std::string_view value) override;
  void erase(const std::string& key) override;

  std::uint64_t events() override;
  void add_line(std::uint64_t event, std::uint64_t number, const Line& line) override;
  void read_lines(std::uint64_t event, std::uint64_t from, Part part,
                  const TakeLine& take) override;
  std::optional<std::string> ended_game(std::uint64_t event, std::uint64_t slot) override;
  std::string last_line(std::uint64_t event) override;

  std::uint64_t free_bytes() override;
  std::string log_name(std::uint64_t event) override { return folder_.log(event); }
  std::string log_stamp(std::uint64_t event) override;
  std::string read_log(std::uint64_t event, std::uint64_t offset, std::size_t size) override;
  std::uint64_t append_to_log(std::uint64_t event, std::string_view text) override;
  std::string set_log_aside(std::uint64_t event) override;

  // One moment of the store, without its secrets. It replaces only an earlier backup.
  void back_up(const std::string& file);
  // Into a folder that has no store.
  static void restore(const std::string& file, const HostFolder& folder);

 private:
  void take_old_files(const Registry& games, const Tell& warn);

  HostFolder folder_;
  Database store_;
  std::uint64_t data_version_ = 0;
};

}  // namespace playproof
