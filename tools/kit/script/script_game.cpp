// A game whose state lies in an engine. It keeps its own moves, so that it can make that state
// again.
#include <algorithm>

#include "engine/core/table.hpp"
#include "libverify/json/json_writer.hpp"
#include "tools/kit/script/script.hpp"

namespace playproof::script {
namespace {

constexpr int kMostLosses = 3;

// The engine keeps a state for as long as this lives.
class HeldState {
 public:
  explicit HeldState(std::shared_ptr<const Script> script)
      : script_(std::move(script)), number_(script_->engine().new_state()) {}
  HeldState(const HeldState&) = delete;
  HeldState& operator=(const HeldState&) = delete;
  ~HeldState() { script_->engine().tell(cat(R"({"do":"forget","from":)", number_, '}')); }

  std::uint64_t number() const { return number_; }

 private:
  std::shared_ptr<const Script> script_;
  std::uint64_t number_;
};

// The game after some of its moves.
struct Point {
  Random random;
  std::vector<std::uint32_t> undrawn;      // Taken from `random` already.
  std::shared_ptr<const HeldState> state;  // None before the start.
  std::size_t moves = 0;
  Position position;
  std::vector<Score> scores;
  std::vector<bool> won;
};

class ScriptGame final : public Game {
 public:
  ScriptGame(std::shared_ptr<const Script> script, const Random& random, Views views)
      : script_(std::move(script)), origin_{random}, views_(views), here_(run(origin_, 0)) {}

  bool over() const override { return position().legal.empty(); }
  std::size_t turn() const override { return position().turn; }
  const View& view() override {
    if (between_.empty()) settle();
    return view_.emplace(position().legal);
  }

  bool play(Move move) override {
    if (!ahead_ || moves_[made_] != move) {
      settle();
      if (!std::ranges::binary_search(here_.position.legal, move)) return false;
      expect({&move, 1});
      if (!ahead_) return false;
    }
    if (++made_ == ahead_->moves) arrive(std::move(*ahead_));
    return true;
  }

  void expect(std::span<const Move> moves) override {
    settle();
    const auto is_unknown = [this](Move move) { return move >= rules().moves.size(); };
    moves_.resize(made_);
    moves_.insert(moves_.end(), moves.begin(),
                  std::find_if(moves.begin(), moves.end(), is_unknown));
    if (moves_.size() == made_) return;
    std::vector<Position> passed;
    Point last = run(here_, moves_.size(), &passed);
    if (last.moves == made_) return;
    ahead_ = std::move(last);
    between_ = std::move(passed);
  }

  Score score(std::size_t seat) const override { return settle().scores.at(seat); }

  // In a high-score game the best of several seats wins, and one seat alone does not.
  bool won(std::size_t seat) const override {
    const Point& end = settle();
    if (rules().lines.contains("won")) return end.won.at(seat);
    return rules().seats > 1 &&
           end.scores.at(seat) == *std::max_element(end.scores.begin(), end.scores.end());
  }

  // The rules have a view only for a seat, so an onlooker gets none that may hold a secret.
  Table table(std::size_t viewer) const override {
    const bool is_shown = viewer != Table::kOnlooker || rules().seats == 1 || over();
    Table table = is_shown ? seen_by(viewer < rules().seats ? viewer : 0) : Table();
    for (const Score each : settle().scores)
      table.seats.push_back({{.name = "score", .value = each}});
    return table;
  }

  std::unique_ptr<Game> copy() const override {
    settle();
    return std::make_unique<ScriptGame>(*this);
  }

 private:
  const Description& rules() const { return script_->description(); }

  // With one seat, any position that has a move to come will do for the turn.
  const Position& position() const {
    return between_.empty() ? here_.position : between_[made_ - here_.moves];
  }

  void arrive(Point point) const {
    here_ = std::move(point);
    ahead_.reset();
    between_.clear();
    seen_.reset();
  }

  // Gives up the moves that were only expected.
  const Point& settle() const {
    if (ahead_) arrive(made_ == here_.moves ? here_ : run(here_, made_));
    return here_;
  }

  Point made_again(const Point& lost, int losses) const {
    if (losses >= kMostLosses)
      throw failure(rules(), "", 0, lost.moves, msg("the engine that runs them stopped"));
    script_->load();
    return lost.state ? run(origin_, lost.moves, nullptr, losses + 1) : origin_;
  }

  // Plays on to that many moves, or to the first that is illegal.
  Point run(Point point, std::size_t end, std::vector<Position>* passed = nullptr,
            int losses = 0) const {
    // With several seats the answer lists every position, and must not grow too long.
    std::size_t most_moves = rules().seats > 1 ? 64 : 4096;
    std::size_t words = 256;
    for (;;) {
      const auto moves =
          std::span(moves_).subspan(point.moves, std::min(end - point.moves, most_moves));
      words = std::min(std::max(words, rules().ticks_per_second > 0 ? 0 : 4 * moves.size()),
                       kMostWords);
      while (point.undrawn.size() < words) point.undrawn.push_back(point.random.word());
      const auto next = std::make_shared<const HeldState>(script_);
      const auto spelled = [](auto number) { return number; };
      JsonObject request;
      request.text("do", "play")
          .number("from", point.state ? point.state->number() : script_->loaded());
      request.number("to", next->number()).json("moves", json_list(moves, spelled));
      request.json("words", json_list(std::span(point.undrawn).first(words), spelled));
      const bool has_more = point.moves + moves.size() < end;
      if (has_more) request.json("more", "true");
      // A failure names the move that was being made.
      const Answer answer(script_->engine().ask(request.close()), rules(),
                          point.moves + (moves.empty() ? 0 : 1));
      if (answer.is_lost()) {
        point = made_again(point, losses++);
      } else if (!answer.is_short()) {
        if (!take(answer.advance(moves.size(), words, has_more), next, point, passed,
                  moves.size()) ||
            point.moves == end)
          return point;
      } else if (words < kMostWords) {
        words *= 8;
      } else if (moves.size() > 1) {
        most_moves = (moves.size() + 7) / 8;
      } else {
        throw failure(rules(), moves.empty() ? "start" : "play", 0, point.moves + moves.size(),
                      msg("it draws more than {most} random numbers at once", kMostWords));
      }
    }
  }

  // Returns whether all that was asked for was played.
  static bool take(Advance made, std::shared_ptr<const HeldState> state, Point& point,
                   std::vector<Position>* passed, std::size_t asked) {
    point.undrawn.erase(point.undrawn.begin(),
                        point.undrawn.begin() + static_cast<std::ptrdiff_t>(made.drawn));
    point.state = std::move(state);
    point.moves += made.played;
    point.position = std::move(made.positions.back());
    point.scores = std::move(made.scores);
    point.won = std::move(made.won);
    if (passed != nullptr)
      std::move(made.positions.begin(), made.positions.end() - 1, std::back_inserter(*passed));
    return made.played == asked;
  }

  Table seen_by(std::size_t seat) const {
    settle();
    for (int losses = 0; !seen_ || seen_->first != seat;) {
      const auto next =
          views_ == Views::kKept ? std::make_shared<const HeldState>(script_) : here_.state;
      JsonObject request;
      request.text("do", "view").number("from", here_.state->number()).number("seat", seat);
      if (next != here_.state) request.number("to", next->number());
      const Answer answer(script_->engine().ask(request.close()), rules(), made_);
      if (answer.is_lost()) {
        here_ = made_again(here_, losses++);
      } else {
        seen_.emplace(seat, answer.view());
        here_.state = next;
      }
    }
    return seen_->second;
  }

  std::shared_ptr<const Script> script_;
  Point origin_;
  Views views_;
  std::vector<Move> moves_;  // Those that were made, and then those that are expected.
  std::size_t made_ = 0;
  // The engine has been asked for `here_` and `ahead_`, and `made_` lies from the one to the other.
  mutable Point here_;
  mutable std::optional<Point> ahead_;
  mutable std::vector<Position> between_;
  mutable std::optional<std::pair<std::size_t, Table>> seen_;
  std::optional<ListedMoves> view_;
};

}  // namespace

std::unique_ptr<Game> start_game(std::shared_ptr<const Script> script, const Random& random,
                                 Views views) {
  return std::make_unique<ScriptGame>(std::move(script), random, views);
}

}  // namespace playproof::script
