// Listing a log's games, and taking one game out of a log or a thread.
#include <nlohmann/json.hpp>

#include "tests/support/logs.hpp"
#include "tests/support/terminal.hpp"

namespace playproof::test {
namespace {

class InsideALog : public Terminal {
 protected:
  InsideALog() { write("log", text_of(lines)); }

  Organiser organiser{sample_manifest(false)};
  Lines lines = organiser.closed(organiser.open_log());
};

TEST_F(InsideALog, GamesAreListedAndFilteredAsTheStandingsCountThem) {
  const auto listed = ok("playproof games log --json").objects();
  ASSERT_EQ(listed.size(), 8U);
  for (std::uint64_t slot = 1; slot <= 8; ++slot) {
    const Record game = organiser.game(slot);
    EXPECT_EQ(listed[slot - 1]["game"], slot);
    EXPECT_EQ(listed[slot - 1]["names"][2], game.header.seats[2].name);
    EXPECT_EQ(listed[slot - 1]["scores"][2], cat(game.ending->scores[2]));
  }
  for (const Standing& row : audit_of(lines).standings) {
    const std::string call = "playproof games log --json --player " + row.name;
    EXPECT_EQ(ok(call + " --won").objects().size(), row.wins);
    EXPECT_EQ(ok(call + " --lost").objects().size(), row.games - row.wins);
  }
  EXPECT_THAT(run("playproof games log --won").err, HasSubstr("--player NAME"));
  EXPECT_THAT(ok("playproof games log --player Nobody").err,
              HasSubstr("No game in log fits.\nAmong its players are: A, B, C, D"));
  EXPECT_EQ(ok("gzip <log | playproof games - --json").column("game"), "1 2 3 4 5 6 7 8");
  EXPECT_THAT(ok("playproof games log").out,
              ::testing::ContainsRegex("  3  [A-D] won: C -?[0-9]+, "));
}

TEST_F(InsideALog, OneGameIsCheckedAloneAndSaysSo) {
  lines.erase(lines.begin() + 1);
  write("log", text_of(lines));
  const Ran ran = ok("playproof replay log --game 5 --json --out five.json");
  EXPECT_EQ(ran.column("source"), "log:5");
  EXPECT_EQ(ran.column("assurance"), "self-signed");
  EXPECT_THAT(ran.err, HasSubstr("Only this game was checked"));
  EXPECT_EQ(read("five.json"), file_of(organiser.game(5)));
  EXPECT_EQ(ok("playproof replay log:5 --json").out, ran.out);
  EXPECT_EQ(
      ok("playproof replay log --game 5 --json --referee " + organiser.key.public_key().text())
          .column("assurance"),
      "organiser-attested");
  EXPECT_THAT(run("playproof replay log --game 1").err, HasSubstr("log has no game 1"));
  EXPECT_THAT(run("playproof replay log").err, HasSubstr("--game N takes one"));
  EXPECT_THAT(run("playproof replay log:1").err, HasSubstr("no game begins on line 1"));
  EXPECT_THAT(run("playproof replay five.json --game 5").err,
              HasSubstr("only the games of a log or a folder"));
}

TEST_F(InsideALog, ADoctoredLineIsNeverPassedOffAsTheLogsGame) {
  Record raised = organiser.game(2);
  raised.ending->scores[0] += 1;
  lines[2] = line_of(raised);
  lines[3] = Organiser(sample_manifest(false), 7).open_log()[3];
  lines[4].resize(200);
  lines[8].insert(1, R"("type":"close",)");
  lines.push_back(lines[5]);
  write("log", text_of(lines));
  EXPECT_EQ(run("playproof replay log --game 2 --json").column("verdict"), "invalid");
  for (const int game : {3, 4}) {
    const Ran ran = run(cat("playproof replay log --game ", game));
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, HasSubstr("from line 4 on"));
  }
  EXPECT_THAT(run("playproof replay log --game 5").err,
              HasSubstr("on line 6 and again on line 11"));
  const Ran listed = run("playproof games log --json");
  EXPECT_EQ(listed.status, 3);
  EXPECT_EQ(listed.column("game"), "1 2 5 6 7 5");
  EXPECT_THAT(listed.err, HasSubstr("log:9 is not listed"));
  EXPECT_THAT(listed.err, HasSubstr("log:4 is not listed: this game is not from the event"));
  EXPECT_THAT(listed.err, HasSubstr("log:5 is not listed: it is not JSON"));
}

TEST_F(InsideALog, ARefereesGamesGoByTheirSlotsAndAWinGivesItsCode) {
  const Organiser referee(sample_manifest(true));
  const SecretKey player = key_of(1);
  Lines refereed{write_manifest(referee.event.manifest())};
  std::uint64_t slot = 0;
  Record game;
  for (bool won = false; !won; won = check(game).won()) {
    const Header header = referee.header(++slot, player);
    game = referee.game(header, referee.secret(slot), &player);
    refereed.insert(refereed.end(), {line_of(referee.start(header, player)), line_of(game)});
  }
  refereed.push_back(line_of(referee.start(referee.header(slot + 1, player), player)));
  write("log", text_of(refereed));
  const Ran wins = ok("playproof games log --won --json");
  EXPECT_EQ(wins.column("game"), cat(slot));
  EXPECT_THAT(wins.err, HasSubstr("1 game has begun and not ended"));
  EXPECT_EQ(ok(cat("playproof code log --game ", slot)).out, code_of(game) + '\n');
  EXPECT_THAT(run(cat("playproof code log --game ", slot + 1)).err, HasSubstr("but has not ended"));
}

TEST_F(InsideALog, EverySourceThatVerifyPrintsOpensItsGame) {
  ok(cat("cp ", shell_word(source_path("samples/thread.txt")), " ."));
  const auto items = run("playproof verify thread.txt --json").objects();
  ASSERT_GT(items.size(), 3U);
  for (const nlohmann::json& item : items) {
    const auto replayed =
        run("playproof replay --json " + item["source"].get<std::string>()).object();
    for (const char* field : {"source", "verdict", "reason"})
      EXPECT_EQ(replayed[field], item[field]);
  }
  EXPECT_THAT(run("playproof replay thread.txt:1").err,
              HasSubstr("no game begins on line 1 of thread.txt"));

  const std::string first = code_of(certified_game(true, key_of(1)));
  const std::string second = code_of(certified_game(true, key_of(2)));
  write("page.html", cat("<p>", first, "</p><p>", first, "</p><p>", second, "</p>\n"));
  EXPECT_THAT(run("playproof code page.html:1").err,
              HasSubstr("holds 2 games; choose one with --game"));
  EXPECT_EQ(ok("playproof code page.html:1 --game 2").out, second + '\n');
  write("page.html:1", first);
  EXPECT_EQ(ok("playproof code page.html:1").out, first + '\n');
}

TEST_F(InsideALog, APipedGameIsSteppedFromTheTerminal) {
  start("cat log | playproof replay - --game 3 --step");
  wait_for("Move 0 of");
  press("End");
  wait_for(cat(organiser.game(3).moves.size(), " of ", organiser.game(3).moves.size()));
  press("q");
  wait_for("exit 0");
  // A script has nobody to wait for.
  EXPECT_THAT(ok("cat log | playproof replay - --game 3 --step").out,
              HasSubstr("before the first move"));
}

}  // namespace
}  // namespace playproof::test
