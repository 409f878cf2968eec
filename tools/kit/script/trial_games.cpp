#include "tools/kit/script/trial_games.hpp"

#include <algorithm>

#include "engine/core/table.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/shape.hpp"

namespace playproof::script {
namespace {

constexpr std::size_t kTrialGames = 20;
constexpr std::size_t kEnoughMoves = 5000;  // No further game begins after these.
constexpr std::size_t kShownMoves = 1000;   // After these, a game is looked at only now and then.

struct Sighting {
  std::size_t moves;
  Digest all;
  bool operator==(const Sighting&) const = default;
};

Sighting sighting_of(Game& game, std::size_t seats, std::size_t moves) {
  std::string text = game.over() ? "" : cat(game.turn(), ':', join(legal_moves(game.view()), " "));
  for (std::size_t seat = 0; seat < seats; ++seat) {
    const Table table = game.table(seat);
    text += cat('\n', game.score(seat));
    for (const auto& [name, value] : table.facts) text += cat('\n', name, '\n', value);
    for (const auto& row : table.grid)
      text += join(row, "\n", [](const Cell& cell) { return cat(cell.text, '\n', cell.colour); });
  }
  return {moves, Hasher("sighting").add(bytes_of(text)).digest()};
}

struct TrialGame {
  Seed seed;
  std::vector<Move> moves;
  std::vector<Sighting> sightings;
};

// A person lets most ticks pass, and some games end only if they do.
Move random_move(const Rules& rules, std::span<const Move> legal, Random& random) {
  const bool idles = rules.ticks_per_second > 0 && random.below(rules.ticks_per_second / 4 + 2) > 0;
  return idles ? Move{0} : legal[random.below(legal.size())];
}

// Guessing many moves at once makes a long game quick. Returns how many were legal.
std::size_t play_a_stretch(Game& game, const Rules& rules, Random& random, std::size_t length,
                           std::vector<Move>& made) {
  const std::vector<Move> legal = legal_moves(game.view());
  std::vector<Move> guessed(std::min(length, most_moves(rules) - made.size()));
  for (Move& move : guessed) move = random_move(rules, legal, random);
  game.expect(guessed);
  std::size_t played = 0;
  while (played < guessed.size() && !game.over() && game.play(guessed[played]))
    made.push_back(guessed[played++]);
  return played;
}

void play_first(const std::shared_ptr<const Script>& script, const Rules& rules, TrialGame& trial,
                TrialResult& result) {
  const auto game = start_game(script, Random(trial.seed, Random::Purpose::kDraw, 0));
  Random random(trial.seed, Random::Purpose::kBot, 0);
  for (std::size_t due = 0, stretch = 0;;) {
    const std::size_t made = trial.moves.size();
    if (made >= due || game->over()) {
      trial.sightings.push_back(sighting_of(*game, rules.max_seats, made));
      due = made + (made < kShownMoves ? 1 + rules.ticks_per_second / 8 : kShownMoves);
    }
    if (game->over()) break;
    if (made == most_moves(rules))
      throw failure(script->description(), "over", 0, made,
                    msg("the game has not ended after as many moves as a record holds. Note that "
                        "play() must change the state, since what it returns is ignored"));
    stretch =
        play_a_stretch(*game, rules, random, std::min(2 * stretch + 1, due - made), trial.moves);
  }
  const Score score = game->score(0);
  result.lowest = result.games == 1 ? score : std::min(result.lowest, score);
  result.highest = result.games == 1 ? score : std::max(result.highest, score);
  result.wins += game->won(0) ? 1 : 0;
  result.moves += trial.moves.size();
  result.longest = std::max(result.longest, trial.moves.size());
}

// This time what a view does remains, as it would where an author's own page calls it.
void play_again(const std::shared_ptr<const Script>& script, const Rules& rules,
                const TrialGame& trial) {
  const auto game = start_game(script, Random(trial.seed, Random::Purpose::kDraw, 0), Views::kKept);
  std::size_t made = 0;
  for (const Sighting& first : trial.sightings) {
    game->expect(std::span(trial.moves).subspan(made, first.moves - made));
    while (made < first.moves && !game->over() && game->play(trial.moves[made])) ++made;
    if (sighting_of(*game, rules.max_seats, made) != first) {
      throw failure(script->description(), "view", 0, std::min(made + 1, first.moves),
                    msg("two plays of the same game differ here, since it changes the state or a "
                        "variable; it must only read them"));
    }
  }
}

}  // namespace

TrialResult try_rules(const std::shared_ptr<const Script>& script, const Rules& rules) {
  TrialResult result;
  std::vector<TrialGame> trials;
  try {
    while (trials.size() < kTrialGames && result.moves < kEnoughMoves) {
      trials.push_back({Hasher("rules-check").add(bytes_of(cat(++result.games))).digest()});
      play_first(script, rules, trials.back(), result);
    }
    script->engine().start_afresh();
    result.games = 0;
    for (const TrialGame& trial : trials) {
      ++result.games;
      play_again(script, rules, trial);
    }
  } catch (const RulesFailed& failed) {
    result.failure = failed;
  }
  return result;
}

}  // namespace playproof::script
