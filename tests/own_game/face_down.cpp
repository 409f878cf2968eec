// A game whose moves are secret. Two seats each lay three cards face down, and the higher card of
// each pair scores.
#include <playproof/cli.hpp>

namespace playproof {
namespace {

struct AnyCard : View {
  void legal_moves(MoveList& moves) const override {
    for (std::size_t card = 0; card < 3; ++card) moves.add(card);
  }
};

class FaceDown : public Game {
 public:
  bool over() const override { return laid_.size() == 6; }
  std::size_t turn() const override { return laid_.size() % 2; }
  const View& view() override { return view_; }
  bool play(Move move) override {
    laid_.push_back(move);
    return true;
  }
  Score score(std::size_t seat) const override {
    Score points = 0;
    for (std::size_t at = 0; over() && at < laid_.size(); at += 2)
      points += laid_[at + seat] >= laid_[at + 1 - seat] ? 1 : 0;
    return points;
  }
  bool won(std::size_t seat) const override { return score(seat) >= score(1 - seat); }
  Table table(std::size_t /*viewer*/) const override {
    return {.shared = {{.name = "laid", .hidden = laid_.size()}}};
  }

 private:
  AnyCard view_;
  std::vector<Move> laid_;
};

}  // namespace
}  // namespace playproof

int main(int argc, char** argv) {
  using namespace playproof;
  Rules rules{.name = "face-down-1", .code_word = "DOWN", .min_seats = 2, .max_seats = 2};
  rules.moves = Names({"pawn", "rook", "king"});
  rules.bots = {random_bot(), {"rooks-1", [](const View&, Random&) { return Move{1}; }}};
  rules.certified = CertifiedSetup{{"rooks-1"}};
  rules.start = [](const Options&, const Dealer&) -> std::unique_ptr<Game> {
    return std::make_unique<FaceDown>();
  };
  Registry games;
  games.add(rules);
  return run_cli(argc, argv, games);
}
