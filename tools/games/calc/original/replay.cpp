// From what the original saved to an unsigned `calc-original-1` record.
#include "tools/games/calc/original/replay.hpp"

#include <algorithm>
#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "engine/calc/cards.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/names.hpp"
#include "libverify/record/shape.hpp"
#include "libverify/verifier/examine.hpp"
#include "playproof/match.hpp"
#include "tools/games/calc/original/saved_game.hpp"

namespace playproof::original {
namespace {

constexpr const char* kRules = "calc-original-1";

// The original takes any name, and a record does not.
std::string usable_name(std::string_view saved, std::size_t seat) {
  std::string name;
  for (std::size_t length = 0; !saved.empty() && length < kMaxNameLength; ++length) {
    const char32_t letter = take_code_point(saved);
    append_utf8(name, is_printable(letter) ? letter : '?');
  }
  name = nfc(trim(name));
  return is_name(name) ? name : cat("Player ", seat + 1);
}

Header header_of(const SavedGame& game) {
  Header header{.rules = kRules};
  std::vector<std::int64_t> ai_seats;
  std::vector<Card> deck;
  for (const SavedSeat& seat : game.seats) {
    if (seat.hand.size() != calc::kHandSize)
      refuse(msg("a hand in it was not dealt ten cards, as in a scenario"));
    header.seats.push_back({usable_name(seat.name, header.seats.size())});
    if (seat.ai) ai_seats.push_back(std::ssize(header.seats));
    deck.insert(deck.end(), seat.hand.begin(), seat.hand.end());
  }
  deck.insert(deck.end(), game.deck.begin(), game.deck.end());
  header.options["ai_seats"] = ai_seats;
  header.deal = ListedDeal{{deck}};
  return header;
}

// Follows the hands in the original's own order, since a card in the wrong place of a hand can be
// the first sign of a missing move.
class Follower {
 public:
  Follower(const SavedGame& game, const Rules& rules)
      : match(rules, header_of(game)), game_(&game) {
    for (const SavedSeat& seat : game.seats) hands_.push_back(seat.hand);
  }

  // What does not fit about the move, or nothing once it is made.
  Message follow(const SavedMove& saved) {
    if (match.game().over()) return msg("the game is over already");
    const std::size_t seat = match.game().turn();
    if (std::cmp_not_equal(saved.seat, seat))
      return msg("it is seat {seat}'s turn, and the next recorded move is not theirs", seat + 1);
    std::vector<Card>& hand = hands_[seat];
    if (!saved.is_lay) {
      if (saved.card != game_->deck.at(drawn_++))
        return msg("the card drawn is not the deck's top one");
      hand.push_back(saved.card);
      match.play(calc::kDraw);
      return {};
    }
    const auto target = static_cast<std::size_t>(saved.target);
    const auto place = static_cast<std::size_t>(saved.place_in_hand);
    if (std::cmp_not_equal(saved.target, target) || target >= hands_.size() ||
        std::cmp_not_equal(saved.place_in_hand, place) || place >= hand.size() ||
        hand[place] != saved.card)
      return msg("the card laid is not at that place in the hand");
    if (!game_->seats[seat].ai && !started_.at(target))
      return msg("a person lays on a pile that nothing recorded has begun");
    const Move move = calc::lay(saved.card, target);
    if (!match.play(move)) return match.view().why_illegal(move);
    started_.at(target) = true;
    hand.erase(hand.begin() + static_cast<std::ptrdiff_t>(place));
    if (saved.card == calc::kSwapCard) std::swap(hand, hands_[target]);
    return {};
  }

  Match match;

 private:
  const SavedGame* game_;
  std::vector<std::vector<Card>> hands_;
  std::array<bool, calc::kSeats> started_{};
  std::size_t drawn_ = 0;
};

Report check_game(const SavedGame& game, const Registry& games) {
  Follower follower(game, find_rules(games, kRules));
  Message misfit;
  for (auto move = game.moves.begin(); move != game.moves.end() && !misfit; ++move)
    misfit = follower.follow(*move);
  if (!misfit && !follower.match.game().over())
    misfit = msg("the recorded moves stop before the game ends");
  const bool has_person = !std::ranges::all_of(game.seats, &SavedSeat::ai);
  if (!misfit && has_person && !game.scores.empty() && game.scores != follower.match.scores()) {
    misfit = msg("the recorded moves do not give the recorded scores");
  }

  Record record = follower.match.record();
  if (!misfit) {
    if (!game.scores.empty()) record.ending = Ending{.scores = game.scores};
    return verify(std::move(record), games);
  }
  Report report;
  report.move = record.moves.size() + 1;
  if (has_person) {
    conclude(report, reason::kUnrecordedMove,
             msg("the original Calc does not record a person's lay on an empty pile, and a move is "
                 "missing here. It first shows at move {number}: {problem}",
                 *report.move, misfit));
  } else {
    conclude(
        report, reason::kMalformed,
        msg("this replay of the original Calc does not hold together at move {number}: {problem}",
            *report.move, misfit));
  }
  report.record = std::move(record);
  return report;
}

}  // namespace

void refuse(const Message& problem) {
  throw BadData(reason::kMalformed,
                msg("this cannot be read as a replay of the original Calc: {problem}", problem));
}

Card card_of(char32_t sign, std::int64_t number) {
  if (sign == U'§') return calc::kSwapCard;
  const std::size_t symbol = std::u32string_view(U"+-*").find(sign == U'×' ? '*' : sign);
  if (symbol == std::u32string_view::npos || number < -1 || number > 9)
    refuse(msg("it holds a card that Calc does not have"));
  return calc::make_card(static_cast<calc::Symbol>(symbol), static_cast<int>(number));
}

bool is_replay(std::string_view start_of_file) {
  const std::string_view start = trim(start_of_file.substr(0, 1024));
  return start_of_file.starts_with("\xAC\xED") ||
         ((start.starts_with("<?xml") || start.starts_with("<java")) &&
          start.find("java.beans.XMLDecoder") != std::string_view::npos);
}

Report check_replay(std::string_view file, const Registry& games) {
  return catching_bad_data([&] {
    if (file.size() > limits::kRecordBytes) {
      throw BadData(reason::kPastLimit, msg("it is over the limit of {limit} MiB for a replay",
                                            limits::kRecordBytes >> 20));
    }
    return check_game(file.starts_with("\xAC\xED") ? read_crep(file) : read_crex(file), games);
  });
}

}  // namespace playproof::original
