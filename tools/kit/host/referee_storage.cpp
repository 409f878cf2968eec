// What the referee has stored, and how it goes on from that after a pause or a crash.
#include "libverify/record/canonical.hpp"
#include "tools/kit/host/referee.hpp"

namespace playproof {

Referee::Recovery Referee::recover(Past past, Moment now) {
  now_ = now;
  log_->require_lines(past.journal.log_lines);
  for (Record& record : past.ended) remember(std::move(record));
  std::vector<Record> unknown;
  for (Record& start : past.open) {
    const auto journalled = past.journal.games.find(slot_of(start));
    OpenGame& open = open_game(start);
    if (journalled != past.journal.games.end() && open.game.restore(journalled->second)) {
      open.on_disk = open.waits = true;
    } else {
      games_.erase(start.header.player_key->bytes);
      unknown.push_back(std::move(start));
    }
  }
  const Recovery recovery{games_.size(), unknown.size()};
  rewrite_journal();
  // To begin these again would let a player take back moves whose cards they have seen.
  for (const Record& start : unknown) {
    open_game(start);
    end_game(start.header.player_key->bytes, Ending::Kind::kVoided, "crash");
  }
  return recovery;
}

void Referee::remember(Record ended) {
  if (recently_ended_.size() == kMostRemembered) {
    recently_ended_.erase(order_of_ending_.front());
    order_of_ending_.pop_front();
  }
  order_of_ending_.push_back(slot_of(ended));
  recently_ended_[order_of_ending_.back()] = std::move(ended);
}

void Referee::log(const Record& record, std::vector<std::size_t> winners,
                  const std::string& first_moves, std::function<void()> then) {
  log_->count(trusted_line(record, std::move(winners), *event_));
  store({log_->line_of(record), first_moves + journal::log_length_line(log_->lines()), false,
         first_moves},
        std::move(then));
}

void Referee::store(RefereeOrders::Write write, std::function<void()> then) {
  journal_bytes_ += write.foreword.size() + write.journal.size();
  orders_.writes.push_back(std::move(write));
  after_writes_.push_back(std::move(then));
}

void Referee::rewrite_journal() {
  std::string text = journal::first_line(*event_) + journal::log_length_line(log_->lines());
  for (const auto& [player, open] : games_) {
    if (open.ending) continue;
    text +=
        journal::moves_line(slot_of(open.game.start()), open.game.signed_moves(), event_->rules());
  }
  journal_bytes_ = 0;
  // Each rewrite waits for as many new bytes as it wrote, so the cost of all stays linear.
  journal_limit_ = 2 * text.size() + kJournalSlack;
  store({.journal = std::move(text), .replaces_journal = true}, [] {});
}

void Referee::stored(Moment now) {
  now_ = now;
  const std::function<void()> then = std::move(after_writes_.front());
  after_writes_.pop_front();
  then();
  if (journal_bytes_ > journal_limit_) rewrite_journal();
}

}  // namespace playproof
