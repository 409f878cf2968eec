// The referee's two files: the log, and the journal beside it.
#pragma once

#include "tools/kit/event/referee.hpp"
#include "tools/posix/log_writer.hpp"

namespace playproof {

// Every member throws CommandError. The log's lock covers the journal too.
class RefereeFiles {
 public:
  explicit RefereeFiles(LogWriter& log) : log_(&log), journal_path_(log.path() + ".journal") {}

  const std::string& journal_path() const { return journal_path_; }
  // What the two files hold. A journal of another event is moved aside.
  Referee::Past read_past(const Registry& games, const Tell& tell);
  // Returns once it is on disk. The first must replace the journal. It may run on another thread.
  void store(const RefereeOrders::Write& write);
  // The journal stays, so that no older copy of the log can be served with its decks opened.
  void close();

 private:
  journal::Contents read_journal(const Tell& tell);

  LogWriter* log_;
  std::string journal_path_;
  Descriptor journal_;
};

}  // namespace playproof
