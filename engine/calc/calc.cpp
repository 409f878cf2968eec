#include "engine/calc/calc.hpp"

#include <utility>

#include "common/cat.hpp"
#include "engine/calc/search.hpp"

namespace playproof::calc {
namespace {

std::vector<Card> sorted_cards(const Hand& hand) {
  std::vector<Card> cards;
  for (Card card = 0; card < kKinds; ++card) cards.insert(cards.end(), hand.copies[card], card);
  return cards;
}

constexpr auto kPack = [] {
  std::array<Card, kPackSize> pack{};
  for (std::size_t place = 0; place < kPackSize; ++place)
    pack[place] = static_cast<Card>(place / 4);
  return pack;
}();

// Where the original program departs from its own rules.
struct Quirks {
  bool original = false;
  std::array<bool, kSeats> ai{};
};

class Calc final : public Game {
 public:
  Calc(Dealer dealer, Quirks quirks) : quirks_(quirks) {
    SeatView& view = now_.view;
    view.seats = dealer.turn_order().size();
    view.ones_beat_own_seven = quirks.original;
    now_.deck = kPack;
    dealer.shuffle(now_.deck);
    for (std::size_t place = 0; place < view.seats; ++place) {
      view.order[place] = static_cast<std::uint8_t>(dealer.turn_order()[place]);
      for (std::size_t i = 0; i < kHandSize; ++i) now_.deal_to(view.order[place]);
    }
    now_.give_turn(0);
  }

  bool over() const override { return now_.over; }
  std::size_t turn() const override { return now_.view.seat; }
  Score score(std::size_t seat) const override { return now_.score(seat); }
  bool won(std::size_t seat) const override { return seat == now_.winner(); }

  const View& view() override {
    now_.view.held = now_.hands[turn()].copies;
    for (std::size_t seat = 0; seat < kSeats; ++seat)
      now_.view.hand_sizes[seat] = static_cast<std::uint8_t>(now_.hands[seat].size);
    return now_.view;
  }

  bool play(Move move) override {
    SeatView& view = now_.view;
    const bool by_ai = quirks_.ai[view.seat];
    if (move == kDraw) {
      now_.make(move);
      if (by_ai) now_.pass_turn();
      return true;
    }
    const Card card = card_laid(move);
    const std::size_t target = target_of(move);
    if (target >= view.seats || (view.playable_on(target) & only(card)) == 0) return false;
    const bool forgets_to_swap = quirks_.original && !by_ai && view.piles[target].top == kNoCard;
    now_.make(move, !forgets_to_swap);
    laid_[target][laid_count_[target]++] = card;
    ++view.laid[card];
    return true;
  }

  Table table(std::size_t viewer) const override {
    Table table;
    const SeatView& view = now_.view;
    const auto zone = [](const char* name, std::vector<Card> cards, bool visible) {
      return visible ? Zone{name, std::move(cards), 0, {}} : Zone{name, {}, cards.size(), {}};
    };
    const bool all = viewer == Table::kAllSeeing;
    table.shared.push_back(zone("deck", {now_.deck.begin() + now_.dealt, now_.deck.end()}, all));
    for (std::size_t seat = 0; seat < view.seats; ++seat) {
      const auto& laid = laid_[seat];
      table.seats.push_back(
          {zone("hand", sorted_cards(now_.hands[seat]), all || viewer == seat),
           {"pile", {laid.begin(), laid.begin() + laid_count_[seat]}, 0, view.piles[seat].value}});
    }
    table.facts["order"] = join(std::span(view.order).first(view.seats), " ",
                                [](std::size_t seat) { return seat + 1; });
    if (now_.over) table.facts["bonus"] = cat(now_.bonus_seat() + 1);
    return table;
  }

 private:
  Position now_;
  Quirks quirks_;
  std::array<std::array<Card, kPackSize>, kSeats> laid_;
  std::array<std::size_t, kSeats> laid_count_{};
};

Rules common_rules(std::string name) {
  std::vector<std::string> cards;
  cards.reserve(kKinds);
  for (Card card = 0; card < kKinds; ++card) cards.push_back(card_name(card));
  std::vector<std::string> moves{"draw"};
  moves.reserve(kMoves);
  for (Move move = 1; move < kMoves; ++move) {
    moves.push_back(cat(cards[card_laid(move)], '@', static_cast<char>('1' + target_of(move))));
  }
  Rules rules;
  rules.name = std::move(name);
  rules.code_word = "CALC";
  rules.open_moves = true;
  rules.min_seats = 2;
  rules.max_seats = kSeats;
  rules.cards = Names(std::move(cards));
  rules.moves = Names(std::move(moves));
  rules.bots = {{"random-1", [](const View& view, Random& random) {
                   return random_move(static_cast<const SeatView&>(view), random);
                 }}};
  return rules;
}

Message ai_seats_problem(const Options& options, std::size_t seats) {
  for (const auto& [name, value] : options) {
    if (name != "ai_seats") return msg("there is no option \"{name}\", only \"ai_seats\"", name);
    const auto* list = std::get_if<std::vector<std::int64_t>>(&value);
    if (list == nullptr) return msg("\"ai_seats\" must be a list of seats, such as [2, 3]");
    std::array<bool, kSeats + 1> seen{};
    for (const std::int64_t seat : *list) {
      if (seat < 1 || std::cmp_greater(seat, seats) ||
          std::exchange(seen[static_cast<std::size_t>(seat)], true)) {
        return msg("\"ai_seats\" must list seats from 1 to {last}, each once", seats);
      }
    }
  }
  return {};
}

}  // namespace

std::string card_name(Card card) {
  return cat("+-xS"[static_cast<int>(symbol_of(card))], number_of(card));
}

Rules rules() {
  Rules rules = common_rules("calc-1");
  rules.bots.push_back({"greedy-1", [](const View& view, Random&) {
                          return greedy_move(static_cast<const SeatView&>(view));
                        }});
  rules.bots.push_back({"search-1", [](const View& view, Random& random) {
                          return best_of(static_cast<const SeatView&>(view), random, kSearchBudget);
                        }});
  rules.bots.back().costly = true;
  rules.ranks_by_wins = true;
  rules.view_of = view_of;
  rules.certified = CertifiedSetup{{"greedy-1", "greedy-1", "greedy-1"}, {}, true};
  rules.start = [](const Options&, Dealer dealer) -> std::unique_ptr<Game> {
    return std::make_unique<Calc>(std::move(dealer), Quirks{});
  };
  return rules;
}

Rules original_rules() {
  Rules rules = common_rules("calc-original-1");
  rules.check_options = ai_seats_problem;
  rules.start = [](const Options& options, Dealer dealer) -> std::unique_ptr<Game> {
    Quirks quirks{.original = true};
    if (const auto found = options.find("ai_seats"); found != options.end()) {
      for (const std::int64_t seat : std::get<std::vector<std::int64_t>>(found->second)) {
        quirks.ai[static_cast<std::size_t>(seat - 1)] = true;
      }
    }
    return std::make_unique<Calc>(std::move(dealer), quirks);
  };
  return rules;
}

}  // namespace playproof::calc
