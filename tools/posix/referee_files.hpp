// The referee's two files: the log, and the journal.
#pragma once

#include "tools/kit/host/referee.hpp"
#include "tools/posix/log_writer.hpp"

namespace playproof {

// Every member throws CommandError. The log's lock covers the journal too.
class RefereeFiles {
 public:
  RefereeFiles(LogWriter& log, std::string journal_path)
      : log_(&log), journal_path_(std::move(journal_path)) {}

  const std::string& journal_path() const { return journal_path_; }
  // Gives the referee what the two files hold, and begins the journal afresh. Returns how many
  // games wait for their players.
  std::size_t hand_over(Referee& referee, const Registry& games, Moment now, const Tell& tell);
  // After hand_over(). Returns once it is on disk. It may run on another thread.
  void store(const RefereeOrders::Write& write);
  // The journal stays, so that no older copy of the log can be served with its decks opened.
  void close(bool ends_season = false);

 private:
  Referee::Past read_past(const Registry& games, const Tell& tell);
  // A journal of another event is moved aside.
  journal::Contents read_journal(const Tell& tell);
  void add_to_journal(std::string_view lines) const;
  void replace_journal(std::string_view lines);

  LogWriter* log_;
  std::string journal_path_;
  Descriptor journal_;
};

}  // namespace playproof
