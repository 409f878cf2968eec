#include "tools/posix/referee_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <deque>
#include <fstream>
#include <sstream>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "tools/posix/clock.hpp"
#include "tools/posix/input.hpp"

namespace playproof {

journal::Contents RefereeFiles::read_journal(const Tell& tell) {
  if (!exists(journal_path_)) return {};
  std::ifstream file(journal_path_, std::ios::binary);
  if (!file) fail_on_file(FileAction::kRead, journal_path_);
  std::ostringstream text;
  text << file.rdbuf();
  journal::Contents contents = journal::read(std::move(text).str(), log_->log().event());
  if (contents.state != journal::Contents::State::kOfAnotherEvent) return contents;
  const std::string aside =
      cat(journal_path_, '-', to_hex(first_bytes<4>(log_->log().event().id())));
  if (std::rename(journal_path_.c_str(), aside.c_str()) != 0)
    fail_on_file(FileAction::kWrite, aside);
  tell(msg("{journal} belonged to another event, and is kept as {file}.", journal_path_, aside));
  return {};
}

Referee::Past RefereeFiles::read_past(const Registry& games, const Tell& tell) {
  const auto record_in = [&](std::string_view line) {
    const JsonDocument document(line);
    return read_record(document.root(), games);
  };
  log_->sync();  // A killed referee may have left a line that is not on disk yet.
  Referee::Past past{.journal = read_journal(tell)};
  const std::set<std::size_t> open_lines = log_->log().auditor().open_start_lines();
  // A game takes two lines, so these hold at least as many ends as the referee remembers.
  std::deque<std::string> latest;
  Input input = Input::open(log_->path());
  LineReader reader(input);
  reader.next();
  while (const auto line = reader.next()) {
    if (open_lines.contains(reader.line_number())) {
      past.open.push_back(record_in(*line));
      continue;
    }
    if (latest.size() == 2 * Referee::kMostRemembered) latest.pop_front();
    latest.emplace_back(*line);
  }
  for (const std::string& line : latest) {
    // A member line is no game.
    if (const JsonDocument document(line); document.root().peek("type")) continue;
    if (Record record = record_in(line); record.ending) past.ended.push_back(std::move(record));
  }
  return past;
}

std::size_t RefereeFiles::hand_over(Referee& referee, const Registry& games, Moment now,
                                    const Tell& tell) {
  Referee::Recovery found;
  try {
    found = referee.recover(read_past(games, tell), now);
  } catch (const Mistake& mistake) {
    throw CommandError(msg("cannot resume {file}: {why}", log_->path(), mistake.message),
                       kInconclusive);
  }
  if (found.voided > 0) {
    tell(
        plural("Voiding {count} game left open, since {journal} is missing or damaged, or lacks "
               "its moves; the attempt is given back.",
               "Voiding {count} games left open, since {journal} is missing or damaged, or lacks "
               "their moves; the attempts are given back.",
               found.voided, journal_path_));
  }
  // At once, so that no game can begin before there is a journal for its foreword.
  const RefereeOrders first = referee.take_orders();
  for (const RefereeOrders::Write& write : first.writes) {
    store(write);
    referee.stored(now);
  }
  return found.waiting;
}

// The log goes first, so that only a copy of it can ever be behind the journal.
void RefereeFiles::store(const RefereeOrders::Write& write) {
  if (!write.foreword.empty()) add_to_journal(write.foreword);
  if (!write.log.empty()) {
    log_->write(write.log);
    log_->sync();
  }
  if (write.replaces_journal) {
    replace_journal(write.journal);
  } else if (!write.journal.empty()) {
    add_to_journal(write.journal);
    if (::fdatasync(journal_.get()) != 0) fail_on_file(FileAction::kWrite, journal_path_);
  }
}

void RefereeFiles::add_to_journal(std::string_view lines) const {
  try {
    write_all(journal_.get(), lines, journal_path_);
  } catch (const CommandError& error) {
    throw log_->with_way_on(error);
  }
}

void RefereeFiles::replace_journal(std::string_view lines) {
  try {
    write_file(journal_path_, lines);
  } catch (const CommandError& error) {
    throw log_->with_way_on(error);
  }
  journal_ = Descriptor(::open(journal_path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (!journal_) fail_on_file(FileAction::kWrite, journal_path_);
}

void RefereeFiles::close(bool ends_season) {
  const std::string closing = log_->log().close(now(), ends_season);
  store({closing, journal::log_length_line(log_->log().lines())});
}

}  // namespace playproof
