// A game for two with no cards, bots, options or certified set-up, but with a look. Each takes one
// or two of five stones, and whoever takes the last wins.
#include <playproof/cli.hpp>

namespace playproof {
namespace {

struct Heap : View {
  int stones = 5;
  void legal_moves(MoveList& moves) const override {
    moves.add(0);
    if (stones > 1) moves.add(1);
  }
};

class TakeAway : public Game {
 public:
  bool over() const override { return heap_.stones == 0; }
  std::size_t turn() const override { return turn_; }
  const View& view() override { return heap_; }
  bool play(Move move) override {
    if (move >= heap_.stones) return false;
    heap_.stones -= move + 1;
    turn_ = 1 - turn_;
    return true;
  }
  Score score(std::size_t seat) const override { return over() && won(seat) ? 1 : 0; }
  bool won(std::size_t seat) const override { return seat != turn_; }
  Table table(std::size_t /*viewer*/) const override {
    return {.facts = {{"stones", std::to_string(heap_.stones)}}};
  }

 private:
  Heap heap_;
  std::size_t turn_ = 0;
};

Rules take_away() {
  Rules rules{.name = "take-away-1", .code_word = "TAKE", .min_seats = 2, .max_seats = 2};
  if (const char* word = std::getenv("CODE_WORD")) rules.code_word = word;
  rules.moves = Names({"one", "two"});
  rules.open_moves = true;
  rules.start = [](const Options&, const Dealer&) -> std::unique_ptr<Game> {
    return std::make_unique<TakeAway>();
  };
  return rules;
}

GameLook look() {
  GameLook look{.game = "take-away", .title = "Take Away", .summary = "a race for the last stone"};
  look.manual = "# Take Away\n\nWhoever takes the last stone wins.";
  look.describe = [](const Header& header, std::size_t seat, Move move) {
    return header.seats[seat].name + (move == 0 ? " took a stone" : " took a pair");
  };
  look.table = [](const Header&, const Table& table) {
    return std::vector{"Heap: " + std::string(std::stoul(table.facts.at("stones")), 'o')};
  };
  look.news = [](const Header&, const Table& table) {
    return table.facts.at("stones") == "1" ? "One is left!" : "";
  };
  look.parse_move = [](std::string_view typed) {
    return typed == "2" ? std::optional<Move>(1) : std::nullopt;
  };
  return look;
}

}  // namespace
}  // namespace playproof

int main(int argc, char** argv) {
  playproof::Registry games;
  games.add(playproof::take_away());
  return playproof::run_cli(argc, argv, games, {playproof::look()});
}
