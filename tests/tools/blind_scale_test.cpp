// `blind_one_in`, and the boards that rest on their players' word.
#include <cmath>
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "engine/blackjack/view.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/games/builtin.hpp"

namespace playproof::test {
namespace {

class Scale : public Sandbox {
 protected:
  static std::optional<std::uint32_t> one_in(Report report, Score score) {
    static const Catalogue catalogue(builtin_games(), builtin_entries());
    report.scores[0] = score;
    return rarity_of(report, catalogue).value().one_in;
  }

  // A cheat, who reads the deck and bets the most only on rounds that standing wins.
  static Record blackjack_with_the_deck_known() {
    for (std::uint64_t number = 0;; ++number) {
      Match match(rules("blackjack-1"),
                  certified(number, key_of(2), "blackjack-1", "Sample cheat"));
      while (!match.game().over()) match_best_round(match);
      if (match.game().score(0) > 240) return sealed(match.finish(kNoon), key_of(2));
    }
  }

 private:
  static void match_best_round(Match& match) {
    std::vector<Move> best;
    Score most = -1;
    for (const int stake : {1, 10}) {
      for (int hits = 0; hits <= 5; ++hits) {
        Match trial(match.rules(), match.header());
        for (const Move move : match.record().moves) trial.play(move);
        if (!trial.play(blackjack::bet(stake))) continue;
        for (int hit = 0; hit < hits; ++hit) trial.play(blackjack::kHit);
        trial.play(blackjack::kStand);
        if (trial.game().score(0) <= most) continue;
        most = trial.game().score(0);
        best = trial.record().moves;
      }
    }
    for (const Move move : std::span(best).subspan(match.record().moves.size())) match.play(move);
  }
};

TEST_F(Scale, AgreesWithOtherGamesOfTheSameStrategy) {
  constexpr std::size_t kGames = 8000;
  const std::map<std::string, std::vector<Score>> scores{{"calc-1", {5, 90, 1000, 36'000}},
                                                         {"blackjack-1", {21, 60, 100}}};
  for (const auto& [name, thresholds] : scores) {
    const Bot bot = usual_bot(rules(name));
    Header header = certified(0, key_of(1), name);
    std::vector<Score> wins;
    for (std::size_t game = 0; game < kGames; ++game) {
      header.deal = SharedDeal{cat("another sample ", game)};
      Match match(rules(name), header);
      for (match.play_bots(); !match.game().over(); match.play_bots()) {
        const Move move = match.ask(bot);
        const bool bets = name == "blackjack-1" && move < blackjack::kLeave;
        match.play(
            bets ? blackjack::bet(static_cast<int>(std::min<Score>(match.game().score(0), 10)))
                 : move);
      }
      if (match.game().won(0)) wins.push_back(match.game().score(0));
    }
    const Report win = check(certified_game(true, key_of(1), 0, name));
    for (const Score least : thresholds) {
      const auto seen = static_cast<double>(
          std::ranges::count_if(wins, [&](Score score) { return score >= least; }));
      const double rounding = 0.5 + 0.05 * kGames / seen;
      EXPECT_NEAR(one_in(win, least).value(), kGames / seen,
                  rounding + 3 * kGames / seen / std::sqrt(seen))
          << name << ' ' << format_score(least);
    }
    EXPECT_EQ(one_in(win, Score{1} << 70), std::nullopt);
  }
}

TEST_F(Scale, IsGivenOnlyToASelfSignedCertifiedWinAndChangesNoVerdict) {
  const Record win = certified_game(true, key_of(1));
  write("1-win.json", file_of(win));
  write("2-loss.json", file_of(certified_game(false, key_of(1))));
  write("3-cheat.json", file_of(blackjack_with_the_deck_known()));
  write("4-raised.txt", replaced(code_of(win), "PP1-CALC-", "PP1-CALC-9"));
  const Ran ran = run("playproof verify ?-* --json --csv items.csv");
  const std::string expected = cat(one_in(check(win), win.ending->scores[0]).value());
  EXPECT_EQ(ran.column("verdict"), "valid valid valid invalid");
  EXPECT_EQ(ran.column("blind_one_in"), expected + " - null -");
  EXPECT_THAT(read("items.csv"), HasSubstr(cat(',', expected, "\r\n")));
  EXPECT_THAT(ok("playproof verify 1-win.json").out,
              HasSubstr(cat("about once in ", expected, " games")));
  EXPECT_THAT(ok("playproof verify 3-cheat.json").out, HasSubstr("not once in a million"));
  EXPECT_EQ(ok("playproof verify 1-win.json 3-cheat.json --rank --json").column("blind_one_in"),
            "null " + expected);
  EXPECT_THAT(
      ok("playproof verify 3-cheat.json --rank").out,
      ::testing::ContainsRegex("^[^\n]*\n  This board is an honour system[^\n]*run a "
                               "season.\n(.|\n)*Sample cheat +[0-9]+ +not once in a million"));
}

TEST_F(Scale, ANamedRefereesBoardHasNeitherScaleNorWarning) {
  ok(cat("grep -h '\"result\"' ", shell_word(source_path("tests/corpus/logs")),
         "/season-?.jsonl >games.jsonl"));
  EXPECT_THAT(run("playproof verify games.jsonl --rank").out, HasSubstr("honour system until"));
  const std::string signer = run("playproof verify games.jsonl --json").object()["signer"];
  const std::string board = run("playproof verify games.jsonl --rank --referee " + signer).out;
  EXPECT_THAT(board, HasSubstr("Played blind"));
  EXPECT_THAT(board, Not(::testing::ContainsRegex("honour|blind odds")));
}

}  // namespace
}  // namespace playproof::test
