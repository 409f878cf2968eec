// Higher or Lower: thirteen cards, twelve guesses, and nine right ones win.
#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>
#include <numeric>
#include <playproof/match.hpp>
#include <playproof/verify.hpp>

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
  explicit HigherLower(Dealer dealer) {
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
  bool won(std::size_t /*seat*/) const override { return right_ >= 9; }
  Table table(std::size_t /*viewer*/) const override {
    return {.shared = {{"open", {open_.card}}}};
  }

 private:
  std::array<Card, 13> deck_{};
  std::size_t turned_ = 1;
  OpenCard open_;
  int right_ = 0;
};

Rules higher_lower() {
  Rules rules{.name = "higher-lower-1", .code_word = "HILO"};
  rules.cards = Names({"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"});
  rules.moves = Names({"higher", "lower"});
  rules.certified = CertifiedSetup{};
  rules.start = [](const Options&, Dealer dealer) -> std::unique_ptr<Game> {
    return std::make_unique<HigherLower>(std::move(dealer));
  };
  return rules;
}

int play(const Registry& games, const Rules& rules, const std::string& key_path) {
  if (!std::ifstream(key_path)) SecretKey::generate().save(key_path);
  std::ifstream key_file(key_path);
  const SecretKey key = SecretKey::parse(std::string(std::istreambuf_iterator(key_file), {}));

  Match match(rules, certified_header(rules, "Sample player", key.public_key()));
  for (std::string typed; !match.game().over();) {
    std::cout << rules.cards[match.game().table(0).shared[0].cards[0]] << ": higher or lower? ";
    if (!(std::cin >> typed)) return 1;
    if (const auto move = rules.moves.find(typed)) match.play(*move);
  }
  Record record = match.finish(std::time(nullptr));
  seal(record, key);
  std::ofstream("higher-lower.json") << replay_file(record, rules);
  const Report report = certify(record, games);
  std::cout << '\n' << (report.code.empty() ? report.message : report.code) << '\n';
  return 0;
}

int main(int argc, char** argv) try {
  Registry games;
  const Rules& rules = games.add(higher_lower());
  const std::string command = argc == 3 ? argv[1] : "";
  if (command == "play") return play(games, rules, argv[2]);
  if (command != "verify")
    throw std::invalid_argument("usage: higher-lower play KEY-FILE | verify CODE");
  const Report report = verify(argv[2], games);
  std::cout << to_string(report.verdict) << ": " << report.message << '\n'
            << what_it_proves(report) << '\n';
  return report.verdict == Verdict::kValid ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
