// A game with all that the built-in ones have: a review, a costly bot, translations, a look of its
// own class, and bots that can play against a referee. Each of two seats takes one or two stones,
// and whoever takes the last wins. The heap's size is known only at run time, from $STONES.
#include <cstdlib>
#include <playproof/cli.hpp>

namespace playproof {
namespace {

struct Heap : View {
  explicit Heap(int size) : stones(size) {}
  void legal_moves(MoveList& moves) const override {
    moves.add(0);
    if (stones > 1) moves.add(1);
  }
  Wording why_illegal(Move move) const override {
    return msg("{wanted} stones cannot be taken from {held}", move + 1, stones);
  }

  int stones;
};

// It leaves a multiple of three where it can.
Move best_move(const View& view) {
  return static_cast<const Heap&>(view).stones % 3 == 2 ? 1 : 0;
}

class LastStone : public Game {
 public:
  explicit LastStone(int stones) : heap_(stones) {}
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

Rules last_stone(int stones) {
  Rules rules{.name = "last-stone-1", .code_word = "STONE", .min_seats = 2, .max_seats = 2};
  rules.moves = Names({"one", "two"});
  rules.open_moves = true;
  rules.ranks_by_wins = true;
  rules.bots = {{.name = "timid-1", .choose = [](const View&, Random&) { return Move{0}; }},
                {.name = "perfect-1",
                 .choose = [](const View& view, Random&) { return best_move(view); },
                 .costly = true}};
  rules.certified = CertifiedSetup{{"timid-1"}};
  rules.start = [stones](const Options&, const Dealer&) {
    return std::make_unique<LastStone>(stones);
  };
  rules.check_options = [](const Options& options, std::size_t /*seats*/) {
    return options.empty() ? Message() : msg("stones need no options");
  };
  rules.view_of = [](const Table& table, std::size_t /*seat*/) {
    return std::make_unique<Heap>(
        static_cast<int>(parse_score(table.facts.at("stones")).value_or(0)));
  };
  return rules;
}

struct HeapLook : Look {
  using Look::Look;
  std::string hint(const View& /*view*/) const override { return voice().say("Take one or two."); }
};

struct HeapCoach : Coach {
  Weighing weigh(const View& view, const Table& /*table*/, Move played) override {
    const bool is_lost = static_cast<const Heap&>(view).stones % 3 == 0;
    if (is_lost || played == best_move(view)) return {.best = played};
    return {.best = best_move(view), .loss = 1, .is_clear = true};
  }
  Wording move_name(Move move) const override {
    return plural("{count} stone", "{count} stones", move + 1);
  }
  Wording loss_words(double /*loss*/) const override { return msg("a sure win"); }
  Wording method() const override { return "Exact."; }
};

GameLook look() {
  GameLook look{.game = "last-stone", .title = msg("Last Stone")};
  look.manual = "# Last Stone\n\nWhoever takes the last stone wins.\n";
  look.make_look = [](Sitting sitting) { return std::make_unique<HeapLook>(std::move(sitting)); };
  look.make_coach = [](const Look&) { return std::make_unique<HeapCoach>(); };
  look.translations["ko"] = {
      {"Last Stone", "마지막 돌"},
      {"Whoever takes the last stone wins.", "마지막 돌을 가져가는 사람이 이깁니다."},
      {"{wanted} stones cannot be taken from {held}",
       "돌 {held}개에서 {wanted}개를 가져갈 수 없습니다"},
      {"stones need no options", "이 게임에는 옵션이 없습니다"},
      {"Take one or two.", "한 개나 두 개를 가져가세요."},
      {"{count} stone", "돌 {count}개"},
      {"a sure win", "확실한 승리"}};
  return look;
}

}  // namespace
}  // namespace playproof

int main(int argc, char** argv) {
  const char* stones = std::getenv("STONES");
  playproof::Registry games;
  games.add(playproof::last_stone(stones != nullptr ? std::stoi(stones) : 5));
  return playproof::run_cli(argc, argv, games, {playproof::look()});
}
