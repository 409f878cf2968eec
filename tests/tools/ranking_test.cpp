#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

class Ranking : public Sandbox {};

TEST_F(Ranking, ListsEachKeysBestAndOnlyLikeWithLike) {
  std::vector<Record> own{certified_game(true, key_of(1), 0), certified_game(true, key_of(1), 100),
                          certified_game(true, key_of(1), 200)};
  own[2].header.player_key->id = {};
  seal(own[2], key_of(1));
  const auto score = [](const Record& record) { return record.ending->scores[0]; };
  const Record rival = certified_game(true, key_of(2), 0, "calc-1", "Rival");
  const std::string cheat = code_of(certified_game(true, key_of(3)));
  write("thread.txt", cat(join(own, "\n", code_of), '\n', code_of(rival), "\nPP1-CALC-99999999",
                          cheat.substr(cheat.rfind('-')), '\n',
                          code_of(certified_game(true, key_of(1), 0, "blackjack-1"))));
  ok("playproof play calc --seat human --seat bot:random-1 --out casual.json",
     repeated("draw\n", 113));
  const Ran ran = run("playproof verify thread.txt casual.json --rank --json");
  const Score best = score(std::ranges::max(own, {}, score));
  EXPECT_EQ(ran.column("rules"), "blackjack-1 calc-1 calc-1");
  EXPECT_EQ(ran.column("rank"), "1 1 2");
  EXPECT_THAT(ran.column("score"), ::testing::EndsWith(cat(' ', std::max(best, score(rival)), ' ',
                                                           std::min(best, score(rival)))));
  EXPECT_THAT(ran.err, HasSubstr("Not ranked: thread.txt:5 is invalid"));
  EXPECT_THAT(ran.err, HasSubstr("Not ranked: casual.json"));
}

TEST_F(Ranking, CopiedMovesOnASharedDealAreTiedAndMarked) {
  for (const int number : {1, 2, 3}) {
    Header header = certified(0, key_of(number), "calc-1", cat("Sample ", number));
    header.deal = SharedDeal{number < 3 ? "monday" : "tuesday"};
    write(cat("games/", number, ".json"), file_of(play_and_seal(header, key_of(number))));
  }
  const Ran ran = ok("playproof verify games --rank --json");
  EXPECT_EQ(cat(ran.column("board"), " / ", ran.column("rank"), " / ", ran.column("same_moves")),
            "1 1 2 / 1 1 1 / true true false");
  EXPECT_THAT(ok("playproof verify games --rank").out, HasSubstr("Copying cannot be ruled out"));
}

TEST_F(Ranking, SheetsOpenSafelyInExcel) {
  write("a.json", file_of(certified_game(true, key_of(1), 0, "calc-1", "=민지(\"a\",1)")));
  Header header = listed(
      "calc-1", 3,
      {"x9 x9 x9 x9 x8 x8 x8 x8 x7 x7 x6 x6 x6 x6 +0 +0 +0 +0 -0 -0 x5 x5 x5 x5 x4 x4 x4 x4"});
  header.player_key = key_of(1).public_key();
  header.seats[0].kind = Seat::Kind::kPlayer;
  Match match(rules(), header);
  play_moves(match, repeated("x9@1 x6@1 x5@1 ", 4) + repeated("x8@1 draw x4@1 ", 4) +
                        "x7@1 draw draw x7@1");
  write("b.json", file_of(sealed(match.finish(kNoon), key_of(1))));
  ok("playproof verify a.json b.json --csv items.csv; playproof verify a.json --rank --csv "
     "rank.csv");
  EXPECT_THAT(read("items.csv"), ::testing::StartsWith("\xEF\xBB\xBFsource,"));
  EXPECT_THAT(read("items.csv"), HasSubstr(",'273055576227840005,"));
  for (const char* sheet : {"items.csv", "rank.csv"})
    EXPECT_THAT(read(sheet), HasSubstr(R"x(,"'=민지(""a"",1)",)x"));

  Manifest manifest = sample_manifest(false);
  manifest.entrants[0].name = "@SUM(1)";
  const Organiser organiser(manifest);
  write("log", text_of(organiser.closed(organiser.open_log())));
  ok("playproof audit log --csv standings.csv");
  EXPECT_THAT(read("standings.csv"), HasSubstr(",'@SUM(1),"));
  EXPECT_EQ(run("playproof audit log --csv log").status, 2);
  ok("playproof audit log");
}

}  // namespace
}  // namespace playproof::test
