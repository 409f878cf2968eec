#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

class Verify : public Sandbox {
 protected:
  // "valid ok 0": the verdict, the reason and the exit status.
  std::string judged(const std::string& arguments, const std::string& variables = "") {
    const Ran ran = run(cat(variables, " playproof verify --json ", arguments));
    return cat(ran.column("verdict"), ' ', ran.column("reason"), ' ', ran.status);
  }

  SecretKey key = key_of(1);
  Record win = certified_game(true, key);
  std::string code = code_of(win);
  std::string score = format_score(win.ending->scores[0]);
};

TEST_F(Verify, ACodeGivesEveryDocumentedField) {
  nlohmann::json item = ok("playproof verify --json " + code).object();
  EXPECT_THAT(item["proves"].get<std::string>(),
              HasSubstr("Does not rule out looking at the deck"));
  item.erase("proves");
  item.erase("message");
  const nlohmann::json expected{{"source", "argument 1"},
                                {"verdict", "valid"},
                                {"reason", "ok"},
                                {"rules", "calc-1"},
                                {"options", nlohmann::json::object()},
                                {"deal", "keyed"},
                                {"certified", true},
                                {"timed", false},
                                {"assurance", "self-signed"},
                                {"claimed_name", "민지"},
                                {"key", key.public_key().text()},
                                {"key_bytes", to_hex(key.public_key().bytes)},
                                {"signer", key.public_key().text()},
                                {"score", score},
                                {"won", true},
                                {"finished", true},
                                {"blind_one_in", 14},
                                {"time", "2026-12-25T12:00:00Z"}};
  EXPECT_EQ(item, expected);
}

TEST_F(Verify, AThreadNamesEachFakeAndAccusesNobody) {
  const std::string raised = "PP1-CALC-99999" + code.substr(code.rfind('-'));
  const std::string thread = cat("Post your PP1-CALC-… codes\n", raised, "\n\nmine: ", code, "!\n",
                                 code.substr(0, 150), " sorry it was cut\nagain ", code);
  write("thread.txt", thread);
  const Ran ran = run("playproof verify thread.txt --json");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.column("source"), "thread.txt:2 thread.txt:4 thread.txt:5 thread.txt:6");
  EXPECT_EQ(ran.column("reason"), "altered-claim ok cut-off ok");
  EXPECT_EQ(ran.column("claimed_name"), "- 민지 - 민지");
  EXPECT_EQ(ran.column("at_fault"), "- - - -");
  EXPECT_EQ(ran.column("duplicate_of"), "- - - thread.txt:4");
  EXPECT_THAT(ran.out, HasSubstr(cat("it has ", 150 - code.rfind('-') - 1, " of the")));
  EXPECT_EQ(run("playproof verify - --json", thread).column("source"),
            "stdin:2 stdin:4 stdin:5 stdin:6");

  const std::string plain = run("playproof verify " + raised).out;
  EXPECT_THAT(plain, HasSubstr("by someone unknown; the signed score is " + score));
  EXPECT_THAT(plain, Not(HasSubstr("민지")));
  EXPECT_THAT(plain, Not(HasSubstr(key.public_key().text())));
}

TEST_F(Verify, AClaimThatReadsAsAnotherNumberIsNeitherValidNorPassedOver) {
  const std::string payload = code.substr(code.rfind('-'));
  for (const std::string& start :
       {cat("CALC-&#x202E;", score, "&#x202C;"), cat("CALC-", score, "&000;"),
        cat("CALC-", score, "[OOO]"), cat("CALC--", score), cat("CALC-+99999"), cat("CALC-(9999)"),
        cat("CALC-𝟗𝟗𝟗"), cat("C\u0410LC-9999")}) {
    const Ran ran =
        run("playproof verify - --json", cat("PP1-", start, payload, '\n', code, "\nPP1-CALC-\n"));
    EXPECT_THAT(ran.column("verdict"),
                ::testing::AnyOf("damaged valid damaged", "invalid valid damaged"))
        << start;
  }
  EXPECT_EQ(judged(shell_word(cat("[b]I won, look: ", code, "[/b]"))), "valid ok 0");
  EXPECT_THAT(ok("playproof verify -", code + '\n' + file_of(win)).err,
              HasSubstr("stdin:3: a replay inside"));
}

TEST_F(Verify, AnUnsignedCopyDoesNotMakeTheRealGameARepost) {
  win.seal.reset();
  write("copy.json", file_of(win));
  EXPECT_EQ(
      run(cat("playproof verify --json copy.json ", code, " copy.json")).column("duplicate_of"),
      "- - argument 2");
}

TEST_F(Verify, AGameGivenUpWhileAheadHasNoValidScore) {
  Match match(rules(), win.header);
  match.play_bots();
  write("stopped.json", file_of(sealed(match.stop(Ending::Kind::kAbandoned, "left", kNoon), key)));
  EXPECT_EQ(judged("stopped.json --certified"), "unproven stopped 3");
}

TEST_F(Verify, AFolderIsReadInOrderAndItsOtherFilesAreSkipped) {
  write("posts/b.json", file_of(win));
  write("posts/a/note.txt", code_of(certified_game(true, key_of(2))));
  write("posts/readme.txt", "no codes here");
  key.save(path("posts/my.key"));
  EXPECT_EQ(ok("playproof verify posts --json").column("source"),
            "posts/a/note.txt:1 posts/b.json");
}

TEST_F(Verify, EachRequirementCanBeMetOrMissed) {
  write("on.txt", cat("# players\nKim Min Ji ", key.public_key().text(), '\n'));
  write("off.txt", cat("민지 ", key_of(2).public_key().text(), '\n'));
  Header casual = certified(0, key);
  casual.certified = false;
  casual.deal = SharedDeal{"daily 25"};
  write("casual.json", file_of(play_and_seal(casual, key)));

  EXPECT_EQ(judged(cat(code, " --certified --roster on.txt --claim ", score)), "valid ok 0");
  EXPECT_EQ(ok("playproof verify --json --roster on.txt " + code).column("player"), "Kim Min Ji");
  EXPECT_EQ(judged(code + " --claim -7"), "invalid wrong-claim 1");
  EXPECT_EQ(judged(code + " --roster off.txt"), "untrusted not-on-roster 3");
  EXPECT_EQ(judged(code + " --seed 'daily 25'"), "untrusted other-deal 3");
  EXPECT_EQ(judged("casual.json --seed 'daily 25'"), "valid ok 0");
  EXPECT_EQ(judged("casual.json --seed 'daily 26'"), "untrusted other-deal 3");
  EXPECT_EQ(judged("casual.json --certified"), "untrusted not-certified 3");
  EXPECT_THAT(ok("playproof verify casual.json").out,
              HasSubstr("Meaning  The signer may have chosen the cards"));
  for (const char* flag : {"--roster", "--seed", "--claim", "--since"}) {
    EXPECT_EQ(run(cat("playproof verify ", code, ' ', flag, " ''")).status, 2) << flag;
  }
}

TEST_F(Verify, DatesAreWholeLocalDaysWithBothEndsIncluded) {
  EXPECT_EQ(judged(code + " --since 2026-12-25 --until 2026-12-25"), "valid ok 0");
  EXPECT_EQ(judged(code + " --since 2026-12-25T21:00+09:00 --until 2026-12-25T12:00:00Z"),
            "valid ok 0");
  EXPECT_EQ(judged(code + " --since 2026-12-25T12:00:01"), "untrusted outside-dates 3");
  EXPECT_EQ(judged(code + " --until 2026-12-24"), "untrusted outside-dates 3");
  EXPECT_EQ(judged(code + " --until 2026-12-25", "TZ=EAST-12"), "untrusted outside-dates 3");
  EXPECT_EQ(judged(code + " --since 2026-12-26", "TZ=EAST-12"), "valid ok 0");
  EXPECT_THAT(ok("TZ=KST-9 playproof verify --until 2026-12-25 " + code).out,
              HasSubstr("2026-12-25 23:59:59 +0900"));
  for (const char* date : {"25/12/2026", "2026-02-30", "2026-12-25T25:00"}) {
    EXPECT_EQ(run(cat("playproof verify ", code, " --since ", date)).status, 2) << date;
  }
}

TEST_F(Verify, WithoutOnePlayerThereAreScoresAndNoClaim) {
  ok("playproof play calc --seat bot:greedy-1 --seat bot:random-1 --out bots.json");
  const nlohmann::json item = ok("playproof verify bots.json --json").object();
  EXPECT_EQ(item["scores"].size(), 2U);
  EXPECT_EQ(item["winners"].size(), 1U);
  EXPECT_FALSE(item.contains("score") || item.contains("claimed_name"));
  EXPECT_EQ(judged("bots.json --claim 5"), "untrusted no-single-score 3");
}

TEST_F(Verify, BadFilesGetAClearVerdict) {
  write("empty.json", "");
  write("prose.json", "hello");
  write("comma.json", replaced(file_of(win), "\"calc-1\",", "\"calc-1\""));
  write("newer.json", replaced(file_of(win), "\"playproof\": 1", "\"playproof\": 3, \"new\": 0"));
  write("rules.json", replaced(file_of(win), "calc-1", "calc-2"));
  write("bot.json", replaced(file_of(win), "greedy-1", "greedy-2"));
  EXPECT_EQ(judged("empty.json"), "damaged empty 3");
  EXPECT_EQ(judged("prose.json"), "damaged not-json 3");
  EXPECT_THAT(run("playproof replay comma.json").out,
              HasSubstr("at line 4, column 3, a comma or a colon is missing"));
  EXPECT_EQ(judged("newer.json"), "unsupported newer-format 3");
  EXPECT_EQ(judged("rules.json"), "unsupported unknown-rules 3");
  EXPECT_EQ(judged("bot.json"), "unsupported unknown-bot 3");
  EXPECT_EQ(judged("PP3" + code.substr(3)), "unsupported newer-format 3");
  EXPECT_EQ(judged("PP1-CAL"), "damaged cut-off 3");
  EXPECT_EQ(run("playproof verify -", "no codes").status, 3);
  const Ran missing = run("playproof verify missing.json");
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.err, HasSubstr("missing.json"));
  EXPECT_THAT(run(R"(playproof verify 'C:\Users\me\a.txt')").err,
              HasSubstr("/mnt/c/Users/me/a.txt"));
  EXPECT_EQ(run("playproof verify --nonsense").status, 2);
}

TEST_F(Verify, TheSampleThreadHasItsRealCodesAndItsFakes) {
  const Ran ran = run("playproof verify --json " + shell_word(source_path("samples/thread.txt")));
  EXPECT_EQ(ran.column("reason"), "ok ok altered-claim cut-off ok");
  EXPECT_THAT(ran.column("duplicate_of"), ::testing::StartsWith("- - - - /"));
}

TEST(Manual, HasTheWorkedExampleRight) {
  const std::string manual = read_file(source_path("docs/format.md"));
  const Record record = play_and_seal(certified(6, key_of(0), "calc-1", "Sample"), key_of(0));
  for (const std::string& part : {file_of(record), code_of(record), to_hex(seal_digest(record)),
                                  to_hex(check(record).seed)}) {
    EXPECT_THAT(manual, HasSubstr(part));
  }
  std::string hex;
  for (const std::string_view line :
       split(std::string_view(manual).substr(manual.find("Its bytes:")), '\n')) {
    const std::string_view first_word = line.substr(0, line.find(' '));
    if (first_word.find_first_not_of("0123456789abcdef") == std::string::npos) hex += first_word;
  }
  EXPECT_EQ(hex, to_hex(encode(record)));
}

TEST(Manual, ListsEveryReason) {
  const std::string manual = read_file(source_path("docs/verdicts.md"));
  const std::string reasons = read_file(source_path("libverify/include/playproof/reasons.hpp"));
  int count = 0;
  for (const std::string_view line : split(reasons, '\n')) {
    if (!line.starts_with("inline constexpr Reason")) continue;
    EXPECT_THAT(manual, HasSubstr(cat('`', split(line, '"').at(1), '`')));
    ++count;
  }
  EXPECT_GT(count, 30);
}

TEST_F(Verify, AnArgumentInBracketsStaysOneText) {
  const std::string posted =
      cat("[code]", code_of(certified_game(true, key_of(1))), " hi, all[/code]");
  EXPECT_EQ(ok("playproof verify --json " + shell_word(posted)).column("verdict"), "valid");
  for (const std::string name : {"[a,b]", "[[aabb]]"}) {
    ok(cat("playproof play calc --certify --seat bot:greedy-1 --out g.json --name=",
           shell_word(name)));
    EXPECT_EQ(ok("playproof verify --json g.json").column("claimed_name"), name);
  }
}

}  // namespace
}  // namespace playproof::test
