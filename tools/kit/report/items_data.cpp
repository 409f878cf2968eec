// The items and the leaderboards of a page.
#include "common/text.hpp"
#include "libverify/code/code.hpp"
#include "libverify/record/canonical.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/view/outcome.hpp"

namespace playproof {

using nlohmann::json;

namespace {

Message item_headline(const Report& report) {
  switch (report.verdict) {
    case Verdict::kValid:
      return !report.finished ? msg("A true record of a game that was not finished.")
             : !report.record->header.certified ? msg("A legal game, but not a certified one.")
             : report.won()                     ? msg("A legal win, with this score.")
                                                : msg("A legal game, but not a win.");
    case Verdict::kInvalid:
      return msg("This is false as it stands.");
    case Verdict::kUntrusted:
      return msg("A legal game, but it misses what you require.");
    case Verdict::kUnproven:
      return msg("Nothing proves this score.");
    case Verdict::kDamaged:
      return msg("This is damaged, and cannot be checked.");
    default:
      return msg("This release cannot check it.");
  }
}

// What the item says of itself, which for a fake is what a reader saw in the post.
std::optional<Score> claimed_score(const Checked& item) {
  if (const auto parts = split(item.code, '-'); parts.size() > 3) {
    std::string claim = fold_letters(parts[2]);
    return parse_score(claim.starts_with("NEG") ? claim.replace(0, 3, "-") : claim);
  }
  const auto& record = item.report.record;
  if (!record || !record->ending) return std::nullopt;
  const auto& seats = record->header.seats;
  if (std::ranges::count(seats, Seat::Kind::kPlayer, &Seat::kind) != 1) return std::nullopt;
  return record->ending->scores.at(std::ranges::find(seats, Seat::Kind::kPlayer, &Seat::kind) -
                                   seats.begin());
}

// What follows the name.
Message who_and_what(const Checked& item, const PageStyle& style) {
  const Report& report = item.report;
  const Message who = report.player                      ? msg("(by the roster)")
                      : report.attributed && report.seat ? msg("(unconfirmed)")
                                                         : Message();
  Message score;
  if (report.verdict != Verdict::kInvalid && !report.scores.empty()) {
    score = score_words(report);
  } else if (const auto claimed = claimed_score(item)) {
    score = msg("claims {score}", *claimed);
  }
  const Header* header = report.record ? &report.record->header : nullptr;
  return list_of(
      {who,
       header != nullptr ? style.catalogue->title_of(header->rules, header->options) : Message(),
       score},
      " · ");
}

Message board_title(const Leaderboard::Group& group, const PageStyle& style) {
  const Message game = style.catalogue->title_of(group.rules, group.options);
  if (!group.phrase.empty())
    return msg("{game}, on the shared deal \"{phrase}\"", game, group.phrase);
  if (group.event.empty()) return msg("{game}, each on their own deal", game);
  return group.assurance == Assurance::kRefereed
             ? msg("{game}, refereed, in the event {event}", game, group.event)
             : msg("{game}, in the event {event}, whose referee was not named", game, group.event);
}

// Its code, or where a page can show it, its replay file.
void spell_game(Checked& item, const Record& record, bool is_sound, bool as_file,
                const Catalogue& catalogue) {
  if (item.code.empty() && is_sound) item.code = code_for(record, catalogue.games());
  if (item.code.empty() && as_file)
    item.file = replay_file(record, catalogue.rules_of(record.header));
}

void add_spelling(json& data, const Checked& item) {
  if (!item.code.empty()) data["code"] = item.code;
  if (!item.file.empty()) data["file"] = item.file;
}

}  // namespace

json item_data(const Listed& listed, const PageStyle& style) {
  const Report& report = listed.item.report;
  Panel panel{report.verdict,        report.reason,
              item_headline(report), {who_and_what(listed.item, style)},
              message_of(report),    meaning_of(report)};
  if (listed.item.rarity)
    panel.meaning = list_of({panel.meaning, listed.item.rarity->words()}, " ");
  if (report.at_fault) panel.facts.push_back(msg("At fault: {key}", blamed_key(*report.at_fault)));
  if (listed.copies) panel.facts.push_back(msg("This is {copies}.", listed.copies));
  if (listed.same_moves) panel.facts.push_back(msg("Note: {same_moves}.", listed.same_moves));
  panel.facts.push_back(listed.item.note);
  if (report.attributed) panel.details = signer_fields(report);
  if (report.record && !report.attributed)
    panel.details.emplace_back(msg("Who"), msg("nothing vouches for the names in this game"));
  if (report.record && report.verdict != Verdict::kInvalid) {
    panel.details.emplace_back(msg("Game"), game_words(report));
    if (report.attributed && report.record->ending) {
      panel.details.emplace_back(msg("Ended"), msg("{time}, by the signer's clock",
                                                   format_time(*report.record->ending->time)));
    }
  }
  json data = panel_data(panel, style);
  data["places"] = style.say(some_places(listed.places, listed.places.size()));
  if (report.player) {
    data["name"] = *report.player;
  } else if (report.attributed && report.seat) {
    data["name"] = report.record->header.seats[*report.seat].name;
  }
  data["plays"] = report.record.has_value();
  add_spelling(data, listed.item);
  return data;
}

void ItemsData::add(Checked item) {
  constexpr std::size_t kMostGameBytes = std::size_t{32} << 20;
  if (list_.holds_record_of(item)) return;
  if (list_.size() == GameList::kMostHeld) {
    ++left_out_;
    return;
  }
  if (const Report& report = item.report; report.record) {
    spell_game(item, *report.record,
               report.verdict == Verdict::kValid || report.verdict == Verdict::kUntrusted,
               style_.holds_games && game_bytes_ < kMostGameBytes, *style_.catalogue);
    game_bytes_ += item.file.size();
  }
  list_.add(std::move(item));
}

json ItemsData::finish(const Survey& survey) {
  const std::vector<Leaderboard::Board> boards = survey.boards(style_.naming);
  std::set<Copies::Id> best;
  for (const Leaderboard::Board& board : boards) {
    for (const Leaderboard::Row& row : board.rows) best.insert(row.id);
  }
  json items = json::array();
  std::map<Copies::Id, std::size_t> numbers;
  while (list_.size() > 0) {
    Listed listed = list_.take_oldest(survey.copies(), style_.naming);
    if (ranks_ && listed.item.is_ranked) {
      if (best.contains(listed.item.sighting->id)) continue;
      listed.item.note =
          list_of({msg("Only this key's best game is ranked."), listed.item.note}, " ");
    }
    if (listed.item.sighting) numbers[listed.item.sighting->id] = items.size();
    items.push_back(item_data(listed, style_));
  }

  json listings = json::array();
  for (const Leaderboard::Board& board : boards) {
    json& listing = listings.emplace_back(listing_data(
        board_title(board.group, style_), board_cells(board, *style_.voice), 3, board.rows.size(),
        list_of({board.caveat(), list_of(board.notes(), " ")}, " "), style_));
    if (const Message banner = board.group.banner()) listing["banner"] = style_.say(banner);
    for (std::size_t index = 0; index < listing["rows"].size(); ++index) {
      const Leaderboard::Row& row = board.rows[index];
      Checked game;
      spell_game(game, decode(row.record), true, style_.holds_games, *style_.catalogue);
      add_spelling(listing["rows"][index], game);
      if (numbers.contains(row.id)) listing["rows"][index]["item"] = numbers.at(row.id);
    }
  }
  const Message cut = plural("{count} more item is not listed here.",
                             "{count} more items are not listed here.", left_out_);
  return {
      {"summary", style_.say(list_of({survey.summary(), left_out_ > 0 ? cut : Message()}, " "))},
      {"listings", std::move(listings)},
      {"itemsTitle", style_.say(ranks_ ? msg("Not in the ranking") : msg("Verdicts"))},
      {"items", std::move(items)}};
}

}  // namespace playproof
