#include "engine/blackjack/blackjack.hpp"

#include <numeric>
#include <utility>

#include "common/cat.hpp"
#include "engine/blackjack/view.hpp"

namespace playproof::blackjack {
namespace {

constexpr std::size_t kPackSize = 52;
constexpr std::int64_t kMostRounds = 10'000;  // So that any game fits a record.

Zone open_zone(const char* name, const Hand& hand) {
  return {name, {hand.cards().begin(), hand.cards().end()}, 0, hand.total()};
}

class Blackjack final : public Game {
 public:
  Blackjack(const Options& options, Dealer dealer)
      : shuffler_(std::move(dealer)),
        shuffle_(options.contains("shuffle") ? classic_shuffle : fisher_yates) {
    if (options.contains("rounds")) rounds_ = std::get<std::int64_t>(options.at("rounds"));
    deal_round();
  }

  bool over() const override { return over_; }
  std::size_t turn() const override { return 0; }
  const View& view() override { return view_; }
  Score score(std::size_t /*seat*/) const override { return view_.chips; }
  bool won(std::size_t /*seat*/) const override { return view_.chips > kStartingChips; }

  bool play(Move move) override {
    if (!view_.allows(move)) return false;
    last_.reset();
    Hand& hand = view_.hand;
    if (move == kLeave) {
      over_ = true;
      return true;
    }
    if (move < kLeave) view_.stake = move + 1;
    if (move != kStand) hand.add(deck_[dealt_++]);
    if (hand.total() > 21 || hand.is_blackjack() || dealer_.is_blackjack()) {
      settle();
    } else if (move == kStand || hand.size() == Hand::kMost) {
      while (dealer_.total() < 17 && dealer_.size() < Hand::kMost) dealer_.add(deck_[dealt_++]);
      settle();
    }
    return true;
  }

  Table table(std::size_t viewer) const override {
    const bool all = viewer == Table::kAllSeeing;
    Table table;
    table.shared = {Zone{"deck", {}, kPackSize - dealt_, {}}, open_zone("dealer", dealer_)};
    if (all) table.shared[0] = {"deck", {deck_.begin() + dealt_, deck_.end()}, 0, {}};
    if (!all && !(over_ && last_)) table.shared[1] = {"dealer", {view_.dealer_card}, 1, {}};
    table.seats = {{open_zone("hand", view_.hand)}};
    table.facts = {{"chips", cat(view_.chips)}, {"bet", cat(view_.stake)}, {"round", cat(round_)}};
    if (last_) {
      table.previous = {open_zone("dealer", last_->dealer), open_zone("hand", last_->hand)};
      table.facts["last_round"] = cat(last_->number);
      table.facts["last_bet"] = cat(last_->stake);
      table.facts["last_gain"] = cat(last_->gain);
    }
    return table;
  }

 private:
  // The round that the latest move ended.
  struct Round {
    std::int64_t number;
    Hand hand;
    Hand dealer;
    int stake;
    std::int64_t gain;
  };

  void deal_round() {
    std::iota(deck_.begin(), deck_.end(), Card{0});
    shuffler_.shuffle(deck_, shuffle_);
    ++round_;
    dealer_ = view_.hand = {};
    dealer_.add(deck_[0]);
    dealer_.add(deck_[1]);
    view_.dealer_card = deck_[0];
    view_.hand.add(deck_[2]);
    dealt_ = 3;
  }

  void settle() {
    // A blackjack is settled before anyone draws, so it never meets another 21.
    const auto strength = [](const Hand& hand) { return hand.total() > 21 ? 0 : hand.total(); };
    const auto prize = [&](const Hand& winner) {
      return view_.stake * (winner.is_blackjack() || winner.size() >= 5 ? 2 : 1);
    };
    std::int64_t gain = 0;
    if (strength(view_.hand) > strength(dealer_)) gain = prize(view_.hand);
    if (strength(view_.hand) < strength(dealer_))
      gain = -std::min<std::int64_t>(prize(dealer_), view_.chips);
    view_.chips += gain;
    last_ = {round_, view_.hand, dealer_, std::exchange(view_.stake, 0), gain};
    over_ = view_.chips == 0 || round_ == rounds_;
    if (!over_) deal_round();
  }

  Dealer shuffler_;
  Shuffle shuffle_;
  std::int64_t rounds_ = 0;  // 0 for no limit.
  std::int64_t round_ = 0;
  std::array<Card, kPackSize> deck_{};
  std::size_t dealt_ = 0;
  SeatView view_;
  Hand dealer_;
  std::optional<Round> last_;
  bool over_ = false;
};

Message problem_with(const Options& options, std::size_t /*seats*/) {
  for (const auto& [name, value] : options) {
    if (name == "rounds") {
      const auto* rounds = std::get_if<std::int64_t>(&value);
      if (rounds == nullptr || *rounds < 1 || *rounds > kMostRounds) {
        return msg("\"rounds\" must be a whole number from 1 to {most}", kMostRounds);
      }
    } else if (name != "shuffle") {
      return msg("there is no option \"{name}\", only \"rounds\" and \"shuffle\"", name);
    } else if (value != OptionValue("classic")) {
      return msg("\"shuffle\" must be \"classic\", or left out");
    }
  }
  return {};
}

}  // namespace

void classic_shuffle(std::span<Card> cards, Random& random) {
  for (int swaps = 0; swaps < 100; ++swaps) {
    const std::size_t one = random.below(cards.size());
    const std::size_t other = random.below(cards.size());
    std::swap(cards[one], cards[one == other ? 0 : other]);
  }
}

Rules rules() {
  std::vector<std::string> cards;
  for (const char suit : {'S', 'D', 'H', 'C'}) {
    for (const char* rank : {"A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"}) {
      cards.push_back(cat(rank, suit));
    }
  }
  std::vector<std::string> moves;
  for (int chips = 1; chips <= kLargestBet; ++chips) moves.push_back(cat("bet", chips));
  moves.insert(moves.end(), {"leave", "hit", "stand"});

  Rules rules;
  rules.name = "blackjack-1";
  rules.code_word = "BLACKJACK";
  rules.cards = Names(std::move(cards));
  rules.moves = Names(std::move(moves));
  rules.bots = {random_bot(), {"basic-1", [](const View& view, Random&) {
                                 return basic_move(static_cast<const SeatView&>(view));
                               }}};
  rules.certified = CertifiedSetup{{}, {{"rounds", 20}}, false};
  rules.open_moves = true;
  rules.ranks_by_wins = true;
  rules.view_of = view_of;
  rules.check_options = problem_with;
  rules.start = [](const Options& options, Dealer dealer) -> std::unique_ptr<Game> {
    return std::make_unique<Blackjack>(options, std::move(dealer));
  };
  return rules;
}

}  // namespace playproof::blackjack
