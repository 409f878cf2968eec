#include "engine/calc/calc.hpp"

#include <utility>

#include "common/cat.hpp"
#include "engine/calc/view.hpp"

namespace playproof::calc {
namespace {

struct Hand {
  std::array<std::uint8_t, kKinds> copies{};
  CardSet kinds = 0;
  std::size_t size = 0;

  void add(Card card) {
    ++copies[card];
    kinds |= only(card);
    ++size;
  }
  void remove(Card card) {
    kinds ^= CardSet{--copies[card] == 0} << card;
    --size;
  }
  std::vector<Card> sorted() const {
    std::vector<Card> cards;
    for (Card card = 0; card < kKinds; ++card) cards.insert(cards.end(), copies[card], card);
    return cards;
  }
};

// Where the original program departs from its own rules.
struct Quirks {
  bool original = false;
  std::array<bool, kSeats> ai{};
};

class Calc final : public Game {
 public:
  Calc(Dealer dealer, Quirks quirks) : quirks_(quirks) {
    view_.seats = dealer.turn_order().size();
    view_.ones_beat_own_seven = quirks.original;
    for (std::size_t place = 0; place < kPackSize; ++place) {
      deck_[place] = static_cast<Card>(place / 4);
    }
    dealer.shuffle(deck_);
    for (std::size_t place = 0; place < view_.seats; ++place) {
      order_[place] = dealer.turn_order()[place];
      for (std::size_t i = 0; i < kHandSize; ++i) hands_[order_[place]].add(deck_[dealt_++]);
    }
    show_hand_to_move();
  }

  bool over() const override { return over_; }
  std::size_t turn() const override { return view_.seat; }
  const View& view() override { return view_; }

  bool play(Move move) override {
    const std::size_t seat = view_.seat;
    if (move == kDraw) {
      hands_[seat].add(deck_[dealt_++]);
      over_ = dealt_ == kPackSize;
      if (quirks_.ai[seat]) pass_turn();
    } else if (!lay_card(seat, card_laid(move), target_of(move))) {
      return false;
    }
    pass_turn();
    show_hand_to_move();
    return true;
  }

  Score score(std::size_t seat) const override {
    return view_.piles[seat].value + (over_ && seat == bonus_seat() ? kBonus : 0);
  }

  bool won(std::size_t seat) const override {
    return seat == earliest_best([&](std::size_t other) { return score(other); });
  }

  Table table(std::size_t viewer) const override {
    Table table;
    const auto zone = [](const char* name, std::vector<Card> cards, bool visible) {
      return visible ? Zone{name, std::move(cards), 0, {}} : Zone{name, {}, cards.size(), {}};
    };
    const bool all = viewer == Table::kAllSeeing;
    table.shared.push_back(zone("deck", {deck_.begin() + dealt_, deck_.end()}, all));
    for (std::size_t seat = 0; seat < view_.seats; ++seat) {
      const auto& laid = laid_[seat];
      table.seats.push_back(
          {zone("hand", hands_[seat].sorted(), all || viewer == seat),
           {"pile", {laid.begin(), laid.begin() + laid_count_[seat]}, 0, view_.piles[seat].value}});
    }
    table.facts["order"] =
        join(std::span(order_).first(view_.seats), " ", [](std::size_t seat) { return seat + 1; });
    if (over_) table.facts["bonus"] = cat(bonus_seat() + 1);
    return table;
  }

 private:
  bool lay_card(std::size_t seat, Card card, std::size_t target) {
    if (target >= view_.seats || (view_.playable_on(target) & only(card)) == 0) return false;
    Pile& pile = view_.piles[target];
    hands_[seat].remove(card);
    over_ = hands_[seat].size == 0;
    const bool forgets_to_swap = quirks_.original && !quirks_.ai[seat] && pile.top == kNoCard;
    if (card == kSwapCard && !forgets_to_swap) {
      std::swap(hands_[seat], hands_[target]);
    }
    pile = pile.with(card);
    laid_[target][laid_count_[target]++] = card;
    return true;
  }

  void pass_turn() { place_ = place_ + 1 == view_.seats ? 0 : place_ + 1; }

  void show_hand_to_move() {
    view_.seat = order_[place_];
    view_.hand = hands_[view_.seat].kinds;
  }

  template <typename Merit>
  std::size_t earliest_best(const Merit& merit) const {
    std::size_t best = order_[0];
    for (std::size_t place = 1; place < view_.seats; ++place) {
      if (merit(order_[place]) > merit(best)) best = order_[place];
    }
    return best;
  }

  std::size_t bonus_seat() const {
    return earliest_best([&](std::size_t seat) { return kPackSize - hands_[seat].size; });
  }

  SeatView view_;
  Quirks quirks_;
  std::array<Card, kPackSize> deck_{};
  std::size_t dealt_ = 0;
  std::array<Hand, kSeats> hands_{};
  std::array<std::array<Card, kPackSize>, kSeats> laid_{};
  std::array<std::size_t, kSeats> laid_count_{};
  std::array<std::size_t, kSeats> order_{};
  std::size_t place_ = 0;
  bool over_ = false;
};

Rules common_rules(std::string name) {
  std::vector<std::string> cards;
  cards.reserve(kKinds);
  for (Card card = 0; card < kKinds; ++card) cards.push_back(card_name(card));
  std::vector<std::string> moves{"draw"};
  for (Move move = 1; move < kMoves; ++move) {
    moves.push_back(cat(cards[card_laid(move)], '@', target_of(move) + 1));
  }
  Rules rules;
  rules.name = std::move(name);
  rules.code_word = "CALC";
  rules.min_seats = 2;
  rules.max_seats = kSeats;
  rules.cards = Names(std::move(cards));
  rules.moves = Names(std::move(moves));
  rules.bots = {random_bot()};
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

constexpr Rules::Extras kExtras{.view_of = view_of};
constexpr Rules::Extras kOriginalExtras{.options_problem = ai_seats_problem};

}  // namespace

std::string card_name(Card card) {
  return cat("+-xS"[static_cast<int>(symbol_of(card))], number_of(card));
}

Rules rules() {
  Rules rules = common_rules("calc-1");
  rules.bots.push_back({"greedy-1", [](const View& view, Random&) {
                          return greedy_move(static_cast<const SeatView&>(view));
                        }});
  rules.extras = &kExtras;
  rules.certified = CertifiedSetup{{"greedy-1", "greedy-1", "greedy-1"}, {}, true};
  rules.start = [](const Options&, Dealer dealer) -> std::unique_ptr<Game> {
    return std::make_unique<Calc>(std::move(dealer), Quirks{});
  };
  return rules;
}

Rules original_rules() {
  Rules rules = common_rules("calc-original-1");
  rules.extras = &kOriginalExtras;
  rules.check_options = [](const Options& options, std::size_t seats) {
    return ai_seats_problem(options, seats).english();
  };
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
