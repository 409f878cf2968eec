// The log files, which are copies of what the store holds. Whatever is done to one is mended.
#pragma once

#include "tools/kit/host/ledger.hpp"

namespace playproof {

// Every member throws Mistake for a log that has a soundly signed line against the store's.
class LogCopies {
 public:
  LogCopies(Disk& disk, Ledger& ledger, const Registry& games)
      : disk_(&disk), ledger_(&ledger), games_(&games) {}

  // Stores the soundly signed lines that only the logs have, so that a store which is lost or
  // behind erases nothing. Returns whether there were any.
  bool take_in();
  // After a commit: writes the new lines, and with `checks_all` mends the earlier events' logs too.
  std::vector<Message> write(bool checks_all);
  // Notes in the store which files are known to be right, so that the next start need not read
  // them.
  void remember();
  std::uint64_t bytes_of(std::uint64_t event) const {
    return event <= copies_.size() ? copies_[static_cast<std::size_t>(event - 1)].bytes : 0;
  }

 private:
  struct Copy {
    std::uint64_t lines = 0;  // The file begins with that many of the store's.
    std::uint64_t bytes = 0;
    std::string stamp;  // Of the file when it had nothing more.
  };

  Copy compare(std::uint64_t event);
  // Looks at what follows the part that is the same. Returns whether it stored any line.
  bool inspect(std::uint64_t event, const Copy& same, bool may_take_in);
  void mend(std::uint64_t event, std::vector<Message>& news);
  void append(std::uint64_t event);

  Disk* disk_;
  Ledger* ledger_;
  const Registry* games_;
  std::vector<Copy> copies_;
};

}  // namespace playproof
