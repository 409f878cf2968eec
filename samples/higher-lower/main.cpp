// Higher or Lower: thirteen cards, twelve guesses, and nine right ones win.
// `--option goal=N` asks for another number of right guesses.
#include <numeric>
#include <playproof/cli.hpp>

using namespace playproof;

constexpr Move kHigher = 0;
constexpr Move kLower = 1;

// All that a bot would be given: the open card, and not the deck.
struct OpenCard : View {
  Card card = 0;
  void legal_moves(MoveList& moves) const override {
    moves.add(kHigher);
    moves.add(kLower);
  }
};

class HigherLower : public Game {
 public:
  HigherLower(const Options& options, Dealer dealer) {
    if (options.contains("goal")) goal_ = std::get<std::int64_t>(options.at("goal"));
    std::iota(deck_.begin(), deck_.end(), Card{0});
    dealer.shuffle(deck_);
    open_.card = deck_[0];
  }
  bool over() const override { return turned_ == deck_.size(); }
  std::size_t turn() const override { return 0; }
  const View& view() override { return open_; }
  bool play(Move move) override {
    const Card next = deck_[turned_++];
    if ((next > open_.card) == (move == kHigher)) ++right_;
    open_.card = next;
    return true;
  }
  Score score(std::size_t /*seat*/) const override { return right_; }
  bool won(std::size_t /*seat*/) const override { return right_ >= goal_; }
  Table table(std::size_t /*viewer*/) const override {
    return {.shared = {{"open", {open_.card}}, {"deck", {}, deck_.size() - turned_}},
            .facts = {{"right", std::to_string(right_)}, {"goal", std::to_string(goal_)}}};
  }

 private:
  std::array<Card, 13> deck_{};
  std::size_t turned_ = 1;
  OpenCard open_;
  int right_ = 0;
  std::int64_t goal_ = 9;
};

Rules higher_lower() {
  Rules rules{.name = "higher-lower-1", .code_word = "HILO"};
  rules.cards = Names({"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"});
  rules.moves = Names({"higher", "lower"});
  rules.certified = CertifiedSetup{};
  rules.start = [](const Options& options, Dealer dealer) -> std::unique_ptr<Game> {
    return std::make_unique<HigherLower>(options, std::move(dealer));
  };
  rules.check_options = [](const Options& options, std::size_t /*seats*/) -> std::string {
    for (const auto& [name, value] : options) {
      const auto* goal = std::get_if<std::int64_t>(&value);
      if (name != "goal" || goal == nullptr || *goal < 1 || *goal > 12)
        return "the only option is goal, from 1 to 12";
    }
    return "";
  };
  return rules;
}

int main(int argc, char** argv) {
  Registry games;
  games.add(higher_lower());
  return run_cli(argc, argv, games);
}
