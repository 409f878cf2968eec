#include "tools/kit/view/summary.hpp"

#include <algorithm>

#include "libverify/json/record_json.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/ending_words.hpp"
#include "libverify/record/shape.hpp"
#include "libverify/record/stand_ins.hpp"
#include "playproof/match.hpp"

namespace playproof {
namespace {

void follow_moves(GameSummary& game, const Rules& rules) {
  Match match(rules, game.record.header, opened_secret(game.record));
  match.expect(game.record.moves);
  for (const Move move : game.record.moves) {
    if (match.play(move)) continue;
    throw BadData(reason::kIllegalMove,
                  msg("its move {number} cannot be made", match.record().moves.size() + 1));
  }
  game.scores = match.scores();
  game.winners = winners_of(match, game.record.stand_ins);
  game.finished = match.game().over();
  game.has_only_score = rules.high_score && game.scores.size() == 1 && game.winners.empty();
}

// Whom a casual game was against, since wins against different bots do not compare.
Message rivals_of(const Header& header) {
  std::vector<std::string> bots;
  for (const Seat& seat : header.seats) {
    if (seat.kind == Seat::Kind::kBot) bots.push_back(seat.bot);
  }
  std::ranges::sort(bots);
  std::vector<std::string> kinds;
  for (auto bot = bots.begin(); bot != bots.end();) {
    const auto count = std::ranges::count(bots, *bot);
    kinds.push_back(count > 1 ? cat(count, "×", *bot) : *bot);
    bot += count;
  }
  return kinds.empty() ? Message() : msg("against {bots}", join(kinds, " + "));
}

bool has_lost(const GameSummary& game, std::size_t seat) {
  const std::optional<Ending>& ending = game.record.ending;
  if (game.finished || (ending && ending->kind == Ending::Kind::kCut))
    return !game.won_by(seat) && !game.has_only_score;
  return ending && ending->kind != Ending::Kind::kVoided && ending->seat == seat;
}

}  // namespace

GameSummary GameSummary::of(Record record, const Catalogue& catalogue) {
  const Rules& rules = catalogue.rules_of(record.header);
  check_body(record, rules);
  check_header(record.header, rules);
  GameSummary game{std::move(record)};
  const std::vector<Seat>& seats = game.record.header.seats;
  if (std::ranges::count(seats, Seat::Kind::kPlayer, &Seat::kind) == 1)
    game.seat = std::ranges::find(seats, Seat::Kind::kPlayer, &Seat::kind) - seats.begin();
  try {
    if (!game.record.header.referee_key || game.record.ending) follow_moves(game, rules);
  } catch (const Dealer::BadDeck& deck) {
    throw BadData(reason::kBadDeck, message_of(deck));
  }
  return game;
}

GameSummary GameSummary::of_file(std::string_view text, const Catalogue& catalogue) {
  const JsonDocument document(text);
  return of(read_record(document.root(), catalogue.games()), catalogue);
}

bool GameSummary::won_by(std::size_t some_seat) const {
  return std::ranges::count(winners, some_seat) > 0;
}

Message GameSummary::title(const Catalogue& catalogue) const {
  const Header& header = record.header;
  return list_of(
      {catalogue.title_of(header.rules, header.options),
       header.referee_key ? msg("with a referee")
       : header.certified ? msg("certified")
                          : rivals_of(header),
       // A deal that can be learnt gives other scores than a fresh one.
       std::holds_alternative<SharedDeal>(header.deal) ? msg("on a shared deal") : Message()});
}

Message GameSummary::result() const {
  if (!record.ending) {
    if (record.header.referee_key) return msg("not finished yet");
    return plural("unfinished after {count} move", "unfinished after {count} moves",
                  record.moves.size());
  }
  if (record.ending->kind == Ending::Kind::kCut && has_only_score)
    return msg("scored {score}", scores[0]);
  if (record.ending->kind != Ending::Kind::kFinished) return ending_words(record.ending->kind);
  if (!finished) return msg("stopped early");
  if (!seat) return msg("finished");
  if (has_only_score) return msg("scored {score}", scores[*seat]);
  return won_by(*seat) ? msg("won with {score}", scores[*seat])
                       : msg("lost with {score}", scores[*seat]);
}

Message GameSummary::account() const {
  const std::vector<Seat>& seats = record.header.seats;
  const Ending& ending = *record.ending;
  std::vector<Message> each;
  each.reserve(scores.size());
  for (std::size_t index = 0; index < scores.size(); ++index) {
    const StandIn* stand_in = stand_in_for(record.stand_ins, index);
    each.push_back(stand_in != nullptr ? msg("{name} forfeited ({cause})", seats[index].name,
                                             cause_words(stand_in->cause))
                                       : verbatim(cat(seats[index].name, ' ', scores[index])));
  }
  Message outcome = finished ? msg("nobody won") : msg("stopped early");
  if (ending.kind != Ending::Kind::kFinished) {
    outcome = msg("{name}, {ending} ({cause})", seats[ending.seat].name, ending_words(ending.kind),
                  cause_words(ending.cause));
  } else if (finished && winners.empty() && seats.size() == 1) {
    outcome = has_only_score ? msg("finished") : msg("{name} lost", seats[0].name);
  } else if (!winners.empty()) {
    outcome = msg("{names} won",
                  join(winners, ", ", [&](std::size_t winner) { return seats[winner].name; }));
  }
  return msg("{outcome}: {scores}", outcome, list_of(std::move(each)));
}

bool GameFilter::passes(const GameSummary& game) const {
  if (!name && !won && !lost) return true;
  const std::vector<Seat>& seats = game.record.header.seats;
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    if ((name ? seats[seat].name == *name : game.seat == seat) && (!won || game.won_by(seat)) &&
        (!lost || has_lost(game, seat)))
      return true;
  }
  return false;
}

void PersonalFigures::add(const GameSummary& summary, std::size_t game,
                          const Catalogue& catalogue) {
  const std::optional<Ending>& ending = summary.record.ending;
  if (!summary.seat || !ending || ending->kind == Ending::Kind::kVoided) return;
  const Message title = summary.title(catalogue);
  Figures& figures = by_title_[title.english()];
  figures.title = title;
  ++figures.played;
  if (!figures.best) figures.game = game;
  const bool has_score =
      summary.has_only_score && (summary.finished || ending->kind == Ending::Kind::kCut);
  if (!has_score && !summary.won_by(*summary.seat)) return;
  figures.won += summary.has_only_score ? 0 : 1;
  if (figures.best >= summary.scores[*summary.seat]) return;
  figures.best = summary.scores[*summary.seat];
  figures.game = game;
}

std::vector<PersonalFigures::Line> PersonalFigures::lines() const {
  std::vector<Line> lines;
  for (const auto& [english, figures] : by_title_) {
    const auto& [played, won, best, game, title] = figures;
    lines.push_back(
        {list_of({won == 0 && best
                      ? plural("{game}: {count} game", "{game}: {count} games", played, title)
                      : msg("{game}: won {won} of {played} ({percent}%)", title, won, played,
                            (200 * won + played) / (2 * played)),
                  best ? msg("best {score}", *best) : Message()}),
         game});
  }
  return lines;
}

}  // namespace playproof
