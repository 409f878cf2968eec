// Prints a game's table for tools/kit/view/blind_scale.hpp. scripts/make-blind-tables runs it.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "common/cat.hpp"
#include "engine/blackjack/view.hpp"
#include "libverify/record/shape.hpp"
#include "playproof/match.hpp"

namespace playproof {
namespace {

constexpr std::size_t kGames = 1'000'000;

Move blind_move(Match& match) {
  const auto* seat = dynamic_cast<const blackjack::SeatView*>(&match.view());
  if (seat == nullptr) return match.ask(*match.rules().find_bot("greedy-1"));
  if (seat->stake > 0) return blackjack::basic_move(*seat);
  return blackjack::bet(
      static_cast<int>(std::min<std::int64_t>(seat->chips, blackjack::kLargestBet)));
}

// To two digits, which is all that "about" promises.
long rounded(double number) {
  long step = 1;
  while (number >= 100 * static_cast<double>(step)) step *= 10;
  return std::lround(number / static_cast<double>(step)) * step;
}

void print_table(const Rules& rules) {
  std::vector<Score> wins;
  Header header = locked_header(rules, "Sample", {});
  for (std::size_t game = 0; game < kGames; ++game) {
    header.deal = SharedDeal{cat("blind ", game)};
    Match match(rules, header);
    for (match.play_bots(); !match.game().over(); match.play_bots()) match.play(blind_move(match));
    if (match.game().won(0)) wins.push_back(match.game().score(0));
  }
  std::ranges::sort(wins);
  std::map<long, Score> highest;
  for (auto win = wins.begin(); win != wins.end(); win = std::upper_bound(win, wins.end(), *win))
    highest[rounded(kGames / static_cast<double>(wins.end() - win))] = *win;
  for (const auto& [one_in, score] : highest) std::puts(cat(score, ' ', one_in).c_str());
}

}  // namespace
}  // namespace playproof

int main(int argc, char** argv) {
  try {
    playproof::print_table(
        playproof::find_rules(playproof::builtin_games(), argc > 1 ? argv[1] : ""));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
