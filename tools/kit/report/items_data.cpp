// The items and the leaderboards of a page.
#include "libverify/record/canonical.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/view/outcome.hpp"

namespace playproof {
namespace {

// Its code, or where a page can show it, its replay file.
Spelling spelling_of(const Record& record, bool is_sound, bool as_file,
                     const Catalogue& catalogue) {
  Spelling game{is_sound ? code_for(record, catalogue.games()) : ""};
  if (game.code.empty() && as_file)
    game.file = replay_file(record, catalogue.rules_of(record.header));
  return game;
}

}  // namespace

void ItemsData::add(Checked item) {
  constexpr std::size_t kMostGameBytes = std::size_t{32} << 20;
  if (list_.holds_record_of(item)) return;
  if (list_.size() == GameList::kMostHeld) {
    ++left_out_;
    return;
  }
  if (const Report& report = item.report; report.record && item.code.empty()) {
    Spelling game = spelling_of(
        *report.record, report.verdict == Verdict::kValid || report.verdict == Verdict::kUntrusted,
        style_.holds_games && game_bytes_ < kMostGameBytes, *style_.catalogue);
    game_bytes_ += game.file.size();
    item.code = std::move(game.code);
    item.file = std::move(game.file);
  }
  list_.add(std::move(item));
}

Document ItemsData::document(const Survey& survey) {
  const std::vector<Leaderboard::Board> boards = survey.boards(style_.naming);
  std::set<Copies::Id> best;
  for (const Leaderboard::Board& board : boards) {
    for (const Leaderboard::Row& row : board.rows) best.insert(row.id);
  }
  const Message cut = plural("{count} more item is not listed here.",
                             "{count} more items are not listed here.", left_out_);
  Document document{.summary = list_of({survey.summary(), left_out_ > 0 ? cut : Message()}, " "),
                    .items_title = ranks_ ? msg("Not in the ranking") : msg("Verdicts")};
  while (list_.size() > 0) {
    Listed listed = list_.take_oldest(survey.copies(), style_.naming);
    if (ranks_ && listed.item.is_ranked) {
      if (best.contains(listed.item.sighting->id)) continue;
      listed.item.note =
          list_of({msg("Only this key's best game is ranked."), listed.item.note}, " ");
    }
    document.items.push_back(item_panel(listed, style_.phrasing()));
  }

  for (const Leaderboard::Board& board : boards) {
    Listing& listing = document.listings.emplace_back(board_listing(board, style_.phrasing()));
    for (const Leaderboard::Row& row : board.rows) {
      if (listing.extras.size() == GameList::kMostHeld) break;
      listing.extras.push_back(
          {spelling_of(decode(row.record), true, style_.holds_games, *style_.catalogue)});
    }
  }
  return document;
}

}  // namespace playproof
