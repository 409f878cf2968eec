// A game's positions and its end, for a page.
#include <utility>
#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/ending_words.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/view/grid.hpp"
#include "tools/kit/view/outcome.hpp"

namespace playproof {

using nlohmann::json;

namespace {

// What is empty is left out, since a long game has very many rows.
json row_data(const Picture::Row& row, const Picture::Row* open) {
  constexpr std::array kKinds{"laid", "large", "hand"};
  const std::size_t seen = open != nullptr ? std::min(open->cards.size(), row.cards.size()) : 0;
  json data{{"kind", kKinds.at(static_cast<std::size_t>(row.kind))}, {"cards", row.cards}};
  if (!row.label.empty()) data["label"] = row.label;
  if (row.hidden > 0) data["hidden"] = row.hidden;
  if (row.fresh > 0) data["fresh"] = row.fresh;
  if (seen < row.cards.size()) data["secret"] = row.cards.size() - seen;
  if (row.value) data["value"] = format_score(*row.value);
  return data;
}

// Each kind of cell stands once, since a replay has many grids with few kinds.
json grid_data(const Grid& grid) {
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> numbers;
  json data{{"kinds", json::array()}};
  for (const auto& row : grid) {
    json& cells = data["rows"].emplace_back(json::array());
    for (const Cell& cell : row) {
      const auto [kind, is_new] = numbers.try_emplace({cell.text, cell.colour}, numbers.size());
      if (is_new) data["kinds"].push_back(json::array({cell.text, cell.colour}));
      cells.push_back(kind->second);
    }
  }
  return data;
}

// A long game on a grid has a position only every so many moves, which keeps its report small.
std::size_t stride_of(Timeline& timeline, const Rules& rules, std::size_t most_cells) {
  std::size_t cells = 0;
  for (const auto& row : timeline.after(0, timeline.widest_viewer()).table.grid)
    cells += row.size();
  if (cells == 0 && rules.ticks_per_second == 0) return 1;
  constexpr std::size_t kCellsForTheRest = 150;  // Of a position, which costs about as much.
  return 1 + timeline.moves().size() / (1 + most_cells / (cells + kCellsForTheRest));
}

const Picture::Row* same_row(const Picture& picture, const Picture::Place& place,
                             const Picture::Row& row) {
  for (const Picture::Place& other : picture.places) {
    if (other.seat != place.seat || other.title != place.title) continue;
    for (const Picture::Row& twin : other.rows) {
      if (twin.kind == row.kind && twin.label == row.label) return &twin;
    }
  }
  return nullptr;
}

Message result_words(const Report& report, const Look& look) {
  const std::optional<Ending>& ending = report.record->ending;
  if (!report.finished) {
    if (!ending || ending->kind == Ending::Kind::kFinished)
      return msg("The game stops here, unfinished.");
    if (report.has_result())
      return msg("The run was cut: {cause}. {name} scores {score}.", cause_words(ending->cause),
                 look.name(0), report.scores[0]);
    return msg("The game was not finished. {name}: {how}.", look.name(ending->seat),
               remark_on(report, ending->seat));
  }
  std::vector<Message> sentences{msg("Game over.")};
  for (const std::size_t seat : report.winners)
    sentences.push_back(msg("{name} wins with {score}.", look.name(seat), report.scores[seat]));
  // A game of one seat is lost, whether a player or a bot sat there.
  const auto own = report.scores.size() == 1 ? std::optional<std::size_t>(0) : report.seat;
  if (has_only_score(report)) {
    sentences.push_back(msg("{name} scores {score}.", look.name(0), report.scores[0]));
  } else if (own && std::ranges::count(report.winners, *own) == 0) {
    sentences.push_back(msg("{name} loses with {score}.", look.name(*own), report.scores[*own]));
  } else if (report.winners.empty()) {
    sentences.push_back(msg("Nobody wins."));
  }
  return list_of(sentences, " ");
}

json stop_data(const Report& report, const Look& look, std::size_t last) {
  const Voice& voice = look.voice();
  if (only_stops_at_move(report))
    return {{"entry", voice.say("cannot be followed further")},
            {"status", voice.say(move_words(report))}};
  const std::vector<Move>& moves = report.record->moves;
  const std::string move =
      last < moves.size() ? look.rules().moves[moves[last]] : voice.say("not recorded");
  return {{"entry", voice.say("{move}: at fault", move)},
          {"status", voice.say("Move {number}, {move}, is at fault.", last + 1, move)}};
}

}  // namespace

json game_data(const Header& header, const Look& look) {
  json game{{"title", look.voice().say(look.game().title)}, {"faces", json::array()}};
  if (const auto* shared = std::get_if<SharedDeal>(&header.deal);
      shared != nullptr && header.certified)
    game["seed"] = shared->phrase;
  game["name"] = look.game().game;
  if (look.rules().ticks_per_second > 0) game["ticks"] = look.rules().ticks_per_second;
  for (Move move = 0; std::cmp_less(move, look.rules().moves.size()); ++move) {
    if (const std::string key = look.key_of(move); !key.empty())
      game["keys"][key] = {{"move", move}, {"label", look.rules().moves[move]}};
  }
  for (const Seat& seat : header.seats) game["names"].push_back(seat.name);
  for (const Seat& seat : look.header().seats) game["shortNames"].push_back(seat.name);
  for (std::size_t number = 0; number < look.rules().cards.size(); ++number) {
    const auto card = static_cast<Card>(number);
    game["faces"].push_back({{"text", look.card(card)}, {"red", look.is_red(card)}});
  }
  return game;
}

json position_data(const Look& look, const Timeline::Position& all, const Table& open,
                   std::span<const Played> recent) {
  const Picture picture = look.picture(all.table, recent);
  const Picture seen = look.picture(open, recent);
  json position{{"turn", all.turn ? json(*all.turn) : json(-1)},
                {"facts", picture.facts},
                {"news", recent.empty() ? "" : look.news(open)},
                {"places", json::array()}};
  if (!picture.grid.empty()) position["grid"] = grid_data(picture.grid);
  for (const Score score : all.scores) position["scores"].push_back(format_score(score));
  for (const Picture::Place& place : picture.places) {
    json data{{"rows", json::array()}};
    if (place.seat) data["seat"] = *place.seat;
    if (!place.title.empty()) data["title"] = place.title;
    if (!place.remark.empty()) data["remark"] = place.remark;
    if (!place.unit.empty()) data["unit"] = place.unit;
    for (const Picture::Row& row : place.rows)
      data["rows"].push_back(row_data(row, same_row(seen, place, row)));
    position["places"].push_back(std::move(data));
  }
  return position;
}

json ending_data(const Report& report, const Look& look) {
  const bool is_false = report.verdict == Verdict::kInvalid;
  const Message result = result_words(report, look);
  return {{"text", look.voice().say(
                       is_false ? msg("The record is false; its moves give this. {result}", result)
                                : result)},
          {"tone", is_false || !report.finished || !report.seat || has_only_score(report) ? ""
                   : report.won()                                                         ? "won"
                                                                                          : "lost"},
          {"winners", report.winners},
          {"working", working_lines(report, look)}};
}

json review_data(const Review& review, const PageStyle& style) {
  json data{{"summary", style.say(review.summary())},
            {"method", style.say(review.method)},
            {"worst", review.worst}};
  for (const Review::Entry& entry : review.entries)
    data["advice"][cat(entry.number)] = style.say(entry.advice);
  return data;
}

json position_after(Timeline& timeline, const Look& look, std::size_t move) {
  const auto moves = std::span(timeline.moves()).first(move);
  json position = position_data(look, timeline.after(move, timeline.widest_viewer()),
                                timeline.after(move, Table::kOnlooker).table,
                                moves.last(std::min<std::size_t>(move, 1)));
  const unsigned ticks = look.rules().ticks_per_second;
  position["move"] = move;
  position["text"] = ticks > 0 ? cat(move / ticks / 60, ':', cat(100 + move / ticks % 60).substr(1))
                     : move == 0 ? look.voice().say("The deal")
                                 : look.describe(moves.back());
  // The move that ends a round also deals the next, on whose cards the next move is chosen.
  if (move < timeline.moves().size() && !position["news"].get<std::string>().empty()) {
    position["next"] = position_data(look, timeline.after(move, timeline.widest_viewer()),
                                     timeline.after(move, Table::kOnlooker).table, {});
  }
  return position;
}

json replay_data(const Checked& item, Timeline* timeline, const PageStyle& style,
                 std::size_t most_cells) {
  const Report& report = item.report;
  json data{{"title", style.say(msg("Replay"))},
            {"judged", item_data(Listed::alone(item), style)},
            {"positions", json::array()}};
  for (const char* field : {"places", "at"}) data["judged"].erase(field);
  if (timeline == nullptr) return data;
  const Header& header = report.record->header;
  const auto look = style.look_of(header);
  const Message game = style.catalogue->title_of(header.rules, header.options);
  data["title"] = style.say(header.certified && report.verdict == Verdict::kValid
                                ? msg("A certified game of {game}", game)
                                : msg("A game of {game}", game));
  data["game"] = game_data(header, *look);
  data["reviewable"] = !why_no_review(*timeline, *look);
  if (timeline->keeps_secrets()) data["secrets"] = style.say(secrets_note());
  const std::span moves(timeline->moves());
  const std::size_t stride = stride_of(*timeline, look->rules(), most_cells);
  for (std::size_t move = 0; move < moves.size() + stride; move += stride)
    data["positions"].push_back(position_after(*timeline, *look, std::min(move, moves.size())));
  if (report.move) {
    data["stop"] = stop_data(report, *look, moves.size());
  } else if (!report.scores.empty()) {
    data["ending"] = ending_data(report, *look);
  }
  return data;
}

}  // namespace playproof
