#include "tools/kit/report/leaderboard.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/view/look.hpp"

namespace playproof {

Message Leaderboard::Group::title() const {
  const Message dealt = !phrase.empty()  ? msg("shared deal \"{phrase}\"", phrase)
                        : !event.empty() ? msg("committed deal of event {event}", event)
                                         : msg("keyed deal");
  return list_of({verbatim(rules_text(rules, options)), dealt, assurance_words(assurance)});
}

Message Leaderboard::Group::caveat() const {
  if (assurance == Assurance::kRefereed) {
    return msg(
        "Played blind, if the referee is honest. A program may have chosen the moves, and only the "
        "event's log shows how many attempts each player made.");
  }
  if (!phrase.empty()) {
    return msg(
        "Copying cannot be ruled out: on a shared deal anyone can sign another's moves, look at "
        "the deck, or retry.");
  }
  return msg("A player may have looked at the deck, or tried many deals.");
}

bool Leaderboard::add(const std::string& source, const Report& report) {
  if (report.verdict != Verdict::kValid || !report.finished || !report.record->header.certified)
    return false;
  const Header& header = report.record->header;
  const auto* shared = std::get_if<SharedDeal>(&header.deal);
  const auto event = event_of(header);
  const Group group{header.rules,
                    header.options,
                    std::string(deal_name(header.deal)),
                    shared != nullptr ? shared->phrase : "",
                    event ? to_hex(*event) : "",
                    report.assurance};
  const Row row{0,
                source,
                header.seats[*report.seat].name,
                report.player,
                *header.player_key,
                report.scores[*report.seat],
                report.won(),
                false,
                game_identity(*report.record, report.seed),
                arrivals_++};
  if (shared != nullptr) {
    Signers& signers = shared_games_.emplace(row.game, Signers{row.key.bytes, false}).first->second;
    signers.several = signers.several || signers.first != row.key.bytes;
  }
  Row& best = best_[group].emplace(row.key.bytes, row).first->second;
  if (row.score > best.score) best = row;
  return true;
}

std::vector<Leaderboard::Board> Leaderboard::boards() const {
  std::vector<Board> boards;
  for (const auto& [group, by_key] : best_) {
    std::vector<Row>& rows = boards.emplace_back(Board{group, {}}).rows;
    for (const auto& [key, row] : by_key) rows.push_back(row);
    std::ranges::sort(rows, [](const Row& one, const Row& other) {
      return one.score != other.score ? one.score > other.score : one.arrival < other.arrival;
    });
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i].rank = i > 0 && rows[i].score == rows[i - 1].score ? rows[i - 1].rank : i + 1;
      const auto signers = shared_games_.find(rows[i].game);
      rows[i].same_moves = signers != shared_games_.end() && signers->second.several;
    }
  }
  return boards;
}

Cells board_cells(const Leaderboard::Board& board, const Voice& voice) {
  const bool by_roster = board.rows.front().player.has_value();
  Cells cells{{"#", voice.say(by_roster ? msg("name") : msg("claimed name")), voice.say("score"),
               voice.say("end of key"), voice.say("source"), ""}};
  for (const Leaderboard::Row& row : board.rows) {
    const Message remarks =
        list_of({row.won ? Message() : msg("not a win"),
                 row.same_moves ? msg("same moves as another key") : Message()});
    cells.push_back({cat(row.rank), row.name(), cat(row.score), key_ending(row.key.bytes),
                     printable(row.source), voice.say(remarks)});
  }
  return cells;
}

}  // namespace playproof
