#include "tools/kit/report/leaderboard.hpp"

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/view/look.hpp"
#include "tools/kit/view/lookalikes.hpp"
#include "tools/kit/view/outcome.hpp"

namespace playproof {
namespace {

struct Footnote {
  std::size_t number;
  Message message;
};

std::map<std::string, Footnote> numbered_notes(const Leaderboard::Board& board) {
  std::map<std::string, Footnote> notes;
  for (const Leaderboard::Row& row : board.rows) {
    if (row.note) notes.emplace(row.note.english(), Footnote{notes.size() + 1, row.note});
  }
  return notes;
}

Message sharing_words(Leaderboard::Shared shared) {
  if (shared == Leaderboard::Shared::kNone) return {};
  return shared == Leaderboard::Shared::kThisGame
             ? msg("same moves as another key")
             : msg("same moves as another key, in another game");
}

}  // namespace

Message Leaderboard::Group::title() const {
  const Message dealt = !phrase.empty()  ? msg("shared deal \"{phrase}\"", phrase)
                        : !event.empty() ? msg("committed deal of event {event}", event)
                                         : msg("keyed deal");
  return list_of({rules_words(rules, options), dealt, assurance_words(assurance)});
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

Message Leaderboard::Group::banner() const {
  if (assurance != Assurance::kSelfSigned) return {};
  return event.empty()
             ? msg("This board is an honour system: a cheat who reads the deck also gets valid "
                   "codes. For scores that were played blind, run a season.")
             : msg("This board is an honour system until you name the event's referee, as a "
                   "season does: anyone can sign as one.");
}

const BlindScale* Leaderboard::Board::scale() const {
  const auto scaled =
      std::ranges::find_if(rows, [](const Row& row) { return row.rarity.has_value(); });
  return scaled == rows.end() ? nullptr : scaled->rarity->scale;
}

Message Leaderboard::Board::caveat() const {
  if (!has_twin) return group.caveat();
  return list_of({group.caveat(), msg("The phrase {phrase} only looks like another board's, and "
                                      "gives another deal.",
                                      spelled_out(group.phrase))},
                 " ");
}

std::vector<Message> Leaderboard::Board::notes() const {
  std::vector<Message> notes;
  for (const auto& [words, note] : numbered_notes(*this)) {
    notes.resize(std::max(notes.size(), note.number));
    notes[note.number - 1] = msg("Note {number}: {note}", note.number, note.message);
  }
  if (const BlindScale* blind = scale()) {
    notes.insert(notes.begin(),
                 msg("\"Blind odds\" says in about how many games {strategy} wins once with that "
                     "score or more. It changes no verdict: skilled players beat that strategy, "
                     "and a modest cheat passes.",
                     blind->strategy));
  }
  return notes;
}

bool Leaderboard::add(const Report& report, const Copies::Id& id, const Message& note,
                      const std::optional<Rarity>& rarity, const std::optional<Key>& latest_key) {
  if (report.verdict != Verdict::kValid || !report.has_result() || !report.record->header.certified)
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
  const Row row{.claimed_name = header.seats[*report.seat].name,
                .player = report.player,
                .key = *header.player_key,
                .score = report.scores[*report.seat],
                .won = report.won(),
                .lost = !report.won() && !has_only_score(report),
                .note = note,
                .rarity = rarity,
                .id = id,
                .arrival = arrivals_++};
  Entries& entries = groups_[group];
  if (shared != nullptr) {
    const Key& first = entries.first_signers.emplace(id.game, row.key.bytes).first->second;
    if (first != row.key.bytes) {
      entries.shared_games.insert(id.game);
      entries.sharers.insert({first, row.key.bytes});
    }
  }
  Row& best = entries.best.emplace(latest_key.value_or(row.key.bytes), row).first->second;
  if (row.score > best.score) best = row;
  if (best.record.empty()) best.record = encode(*report.record);
  return true;
}

std::vector<Leaderboard::Board> Leaderboard::boards(const Copies& copies,
                                                    const Naming& naming) const {
  std::map<std::string, std::set<std::string_view>> phrases;
  for (const auto& [group, entries] : groups_) {
    if (!group.phrase.empty()) phrases[looks_of(group.phrase)].insert(group.phrase);
  }
  std::vector<Board> boards;
  for (const auto& [group, entries] : groups_) {
    const bool has_twin = !group.phrase.empty() && phrases[looks_of(group.phrase)].size() > 1;
    std::vector<Row>& rows = boards.emplace_back(Board{group, {}, has_twin}).rows;
    for (const auto& [key, row] : entries.best) rows.push_back(row);
    std::ranges::sort(rows, [](const Row& one, const Row& other) {
      return one.score != other.score ? one.score > other.score : one.arrival < other.arrival;
    });
    for (std::size_t i = 0; i < rows.size(); ++i) {
      Row& row = rows[i];
      row.rank = i > 0 && row.score == rows[i - 1].score ? rows[i - 1].rank : i + 1;
      row.places = copies.places_of(row.id, 0, naming);
      // Or a copier who also posts a better game would leave only their victim marked.
      if (entries.sharers.contains(row.key.bytes)) row.shared = Shared::kAnotherGame;
      if (entries.shared_games.contains(row.id.game)) row.shared = Shared::kThisGame;
    }
  }
  return boards;
}

Cells board_cells(const Leaderboard::Board& board, const Voice& voice) {
  const bool by_roster =
      std::ranges::all_of(board.rows, [](const auto& row) { return row.player.has_value(); });
  const auto notes = numbered_notes(board);
  Cells cells{{"#", voice.say(by_roster ? msg("name") : msg("claimed name")), voice.say("score"),
               voice.say("end of key"), voice.say("found at"), ""}};
  for (const Leaderboard::Row& row : board.rows) {
    const Message remarks =
        list_of({row.lost ? msg("not a win") : Message(), sharing_words(row.shared),
                 row.note ? msg("note {number}", notes.at(row.note.english()).number) : Message()});
    cells.push_back({cat(row.rank), row.name(), cat(row.score), key_ending(row.key.bytes),
                     voice.say(some_places(row.places, row.places.size())), voice.say(remarks)});
  }
  if (board.scale() == nullptr) return cells;
  const auto after_score = [&](std::size_t row) { return cells[row].begin() + 3; };
  cells[0].insert(after_score(0), voice.say("blind odds"));
  for (std::size_t row = 1; row < cells.size(); ++row) {
    const std::optional<Rarity>& rarity = board.rows[row - 1].rarity;
    cells[row].insert(after_score(row), rarity ? voice.say(rarity->cell()) : "");
  }
  return cells;
}

}  // namespace playproof
