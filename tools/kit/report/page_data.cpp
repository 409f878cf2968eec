// A document, for a page.
#include "tools/kit/report/page_data.hpp"

#include "common/text.hpp"
#include "tools/kit/report/verdict_words.hpp"
#include "tools/kit/view/columns.hpp"
#include "tools/kit/view/lookalikes.hpp"

namespace playproof {

using nlohmann::json;

namespace {

// Versions of a name mostly differ at the end, so the cut is in the middle.
std::string short_name(std::string_view name) {
  constexpr std::size_t kStart = 11;
  constexpr std::size_t kEnd = 5;
  if (width_of(name) <= kStart + kEnd) return std::string(name);
  std::string_view end = name;
  while (width_of(end) > kEnd) take_code_point(end);
  return cat(trim(fit(name, kStart)), trim(end));
}

void add_spelling(json& data, const Spelling& game) {
  if (!game.code.empty()) data["code"] = game.code;
  if (!game.file.empty()) data["file"] = game.file;
}

json panel_data(const Panel& panel, const PageStyle& style) {
  json data{{"verdict", to_string(panel.verdict)},
            {"word", style.say(verdict_words(panel.verdict))},
            {"reason", panel.reason},
            {"headline", style.say(panel.headline)},
            {"facts", json::array()},
            {"message", style.say(panel.message)},
            {"details", json::array()}};
  if (panel.name) data["name"] = *panel.name;
  if (panel.score) data["score"] = format_score(*panel.score);
  if (panel.subject) data["facts"].push_back(style.say(panel.subject));
  std::vector meaning{panel.meaning};
  for (const auto& [label, words, role] : panel.fields) {
    if (role == Field::Role::kFact)
      data["facts"].push_back(style.say(list_of({label, words}, ": ")));
    if (role == Field::Role::kDetail)
      data["details"].push_back(json::array({style.say(label), style.say(words)}));
    if (role == Field::Role::kAside) meaning.push_back(words);
  }
  data["proves"] = style.say(list_of(std::move(meaning), " "));
  return data;
}

json game_panel_data(const Panel& panel, const PageStyle& style) {
  json data = panel_data(panel, style);
  data["places"] = style.say(some_places(panel.places, panel.places.size()));
  if (!panel.places.empty()) data["at"] = printable(panel.places.front());
  data["plays"] = panel.plays;
  add_spelling(data, panel.game);
  return data;
}

json listing_data(const Listing& listing, const PageStyle& style) {
  const std::size_t held = listing.cells.empty() ? 0 : listing.cells.size() - 1;
  const std::size_t shown = std::min(held, GameList::kMostHeld);
  json data{{"title", style.say(listing.title)},
            {"columns", listing.cells.empty() ? json::array() : json(listing.cells[0])},
            {"main", listing.main_columns},
            {"rows", json::array()}};
  for (std::size_t index = 0; index < shown; ++index) {
    json& row = data["rows"].emplace_back();
    for (const std::string& cell : listing.cells[index + 1])
      row["cells"].push_back(printable(cell));
    if (index >= listing.extras.size()) continue;
    const auto& [game, interval, log] = listing.extras[index];
    add_spelling(row, game);
    if (interval) row["interval"] = {interval->low, interval->high};
    if (log) row["log"] = *log;
  }
  std::vector<std::string> notes;
  if (const auto total = std::max<std::uint64_t>(listing.total, held); total > shown)
    notes.push_back(style.say(msg("The first {shown} of {total}.", shown, total)));
  for (const Message& note : listing.notes) {
    if (note) notes.push_back(style.say(note));
  }
  data["note"] = join(notes, "\n");
  if (listing.banner) data["banner"] = style.say(listing.banner);
  return data;
}

}  // namespace

std::string PageStyle::say(const Message& words) const {
  return printable(voice->say(words));
}

std::unique_ptr<Look> PageStyle::look_of(Header header) const {
  const std::vector<Seat> seats = header.seats;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    std::string& name = header.seats[seat].name;
    name = short_name(name);
    const auto is_mistaken_for_it = [&](const Seat& other) {
      return other.name != seats[seat].name && looks_of(short_name(other.name)) == looks_of(name);
    };
    if (std::ranges::any_of(seats, is_mistaken_for_it)) name += cat(" (", seat + 1, ')');
  }
  return catalogue->make_look(header, *voice);
}

json document_data(const Document& document, const PageStyle& style) {
  json data{{"title", printable(document.title)}, {"listings", json::array()}};
  if (document.panel) data["judged"] = panel_data(*document.panel, style);
  if (document.summary) data["summary"] = style.say(document.summary);
  for (const bool main : {true, false}) {
    for (const Listing& listing : document.listings) {
      if ((listing.role == Listing::Role::kMain) == main)
        data["listings"].push_back(listing_data(listing, style));
    }
  }
  if (!document.items_title) return data;
  data["itemsTitle"] = style.say(document.items_title);
  data["items"] = json::array();
  for (const Panel& item : document.items) data["items"].push_back(game_panel_data(item, style));
  return data;
}

json item_data(const Listed& listed, const PageStyle& style) {
  return game_panel_data(item_panel(listed, style.phrasing()), style);
}

json audit_data(const std::string& source, const Audit& audit, const PageStyle& style) {
  return document_data(audit_document(source, audit, style.phrasing()), style);
}

json season_data(const SeasonAudit& season, const PageStyle& style) {
  return document_data(season_document({}, season, style.phrasing()), style);
}

}  // namespace playproof
