// What the commands that hold a host's store share.
#pragma once

#include "tools/kit/app/moderation.hpp"
#include "tools/kit/host/host.hpp"
#include "tools/posix/store/folder_disk.hpp"
#include "tools/terminal/games.hpp"

namespace playproof {

Host::Setting host_setting(const SecretKey& key, const Registry& games);

// A store or a log that cannot be gone on from is no fault in the call.
template <typename Work>
auto hosting(const Work& work) {
  try {
    return work();
  } catch (const Mistake& mistake) {
    throw CommandError(mistake.message, kInconclusive);
  }
}

// A season's store as a moderator's command has it, whether or not the server runs. The server
// waits until commit(), so print nothing before that.
class SeasonDesk {
 public:
  // Throws CommandError.
  SeasonDesk(const std::string& folder, TerminalGames& games);

  FolderDisk& disk() { return disk_; }
  const Ledger& ledger() const { return ledger_; }
  Book& book() { return *book_; }
  Moderation moderation() { return {disk_, ledger_, *book_}; }
  void commit() { disk_.commit(); }

 private:
  FolderDisk disk_;
  Ledger ledger_;
  std::optional<Book> book_;
};

}  // namespace playproof
