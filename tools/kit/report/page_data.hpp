// The JSON that the scripts in pages/ draw, in an --html report and in the page alike.
#pragma once

#include <nlohmann/json.hpp>

#include "libverify/event/auditor.hpp"
#include "tools/kit/report/document.hpp"
#include "tools/kit/view/review.hpp"

namespace playproof {

struct PageStyle {
  const Catalogue* catalogue;
  const Voice* voice;
  Naming naming;             // A page for posting must not show its maker's folders.
  bool holds_games = false;  // Whether a game without a code goes in as its replay file.

  std::string say(const Message& words) const;
  Phrasing phrasing() const { return {voice, naming, catalogue}; }
  // With long names cut short, so that no sentence pushes the table off a phone.
  std::unique_ptr<Look> look_of(Header header) const;
};

// Its main listings come first.
nlohmann::json document_data(const Document& document, const PageStyle& style);
nlohmann::json item_data(const Listed& listed, const PageStyle& style);
nlohmann::json audit_data(const std::string& source, const Audit& audit, const PageStyle& style);
// In the same shape. If there is an event, the first listing is the table, with the rows of
// `season.standings`, and the second has `season.events`.
nlohmann::json season_data(const SeasonAudit& season, const PageStyle& style);

// The title, the names and the cards' faces.
nlohmann::json game_data(const Header& header, const Look& look);
// `all` holds every card that may be shown, and `open` those that are not private.
nlohmann::json position_data(const Look& look, const Timeline::Position& all, const Table& open,
                             std::span<const Played> recent);
// Who won, with what, and how each score adds up.
nlohmann::json ending_data(const Report& report, const Look& look);
nlohmann::json review_data(const Review& review, const PageStyle& style);
// `timeline` is null where no position can be shown.
nlohmann::json replay_data(const Checked& item, Timeline* timeline, const PageStyle& style,
                           std::size_t most_cells = 300'000);
// One of its positions.
nlohmann::json position_after(Timeline& timeline, const Look& look, std::size_t move);

// The leaderboards and the items of `verify`, up to a limit that keeps a page small.
class ItemsData {
 public:
  // With `ranks`, a game that stands in a leaderboard is not listed again.
  ItemsData(bool ranks, PageStyle style) : ranks_(ranks), style_(std::move(style)) {}
  void add(Checked item);
  // Call one of these, once.
  Document document(const Survey& survey);
  nlohmann::json finish(const Survey& survey) { return document_data(document(survey), style_); }

 private:
  bool ranks_;
  PageStyle style_;
  GameList list_;
  std::size_t left_out_ = 0;
  std::size_t game_bytes_ = 0;
};

}  // namespace playproof
