// Rosters, dates, passphrases and packed files, as people and their programs write them.
#include "common/text.hpp"
#include "playproof/audit.hpp"
#include "playproof/scan.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/kit/scan/requirements.hpp"

namespace playproof::test {
namespace {

class RealFiles : public Sandbox {
 protected:
  static std::string with_keys(const std::string& text) {
    return replaced(replaced(text, "KEY1", key_of(1).public_key().text()), "KEY2",
                    key_of(2).public_key().text());
  }

  // The first key's name, or the error. Sets `warnings`.
  std::string name_in(const std::string& text) {
    std::vector<std::string> said;
    try {
      Roster roster = read_roster("roster", with_keys(text), said);
      warnings = join(said, "\n");
      return roster[key_of(1).public_key().bytes];
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
  }

  const std::string code = code_of(certified_game(true, key_of(1)));
  std::string warnings;
};

TEST_F(RealFiles, ARostersCellsMayHoldAnything) {
  for (const char* text :
       {"Name,Key,Note\r\nB,KEY2,\"one\r\n\r\n# two, \"\"2\"\"\r\nthree\"\r\nSample A,KEY1,\r\n",
        "Note;Name;Key\n\"one\ntwo\nthree\";Sample A;KEY1\n",
        "Name,Key,Note\nSample A,\"untrusted comment: minisign public key 0A\nKEY1\n\",hi\n",
        "#,Name,Team,Key\n1,Sample A,Red,KEY1\n",
        "\"#\"\tName\tTeam\tKey\n1\tSample A\tRed\tKEY1\n",
        "Username,Team name,Name,Key\nsample@example.org,Red,Sample A,KEY1\n",
        "팀 이름,이름,공개 키\nRed,Sample A,KEY1\n", "\"# old, KEY2\",\nSample A,KEY1\n",
        "# one, \"two\nB KEY2 # three, \"\nSample A KEY1 # \"\n", "\"Sample A\" KEY1\n",
        "\"Sample\" A KEY1\n", "```csv\nSample A,KEY1\n```\n"}) {
    EXPECT_EQ(name_in(text), "Sample A") << text;
    EXPECT_EQ(warnings, "") << text;
  }
  for (const char* text : {"\"#1 Fan\",KEY1", "\"#1 Fan\" KEY1", "2,\"#1 Fan\",KEY1"})
    EXPECT_EQ(name_in(text), "#1 Fan") << text;
  EXPECT_EQ(name_in("#1 Fan,KEY2\nA,KEY1"), "A");
  EXPECT_THAT(warnings, HasSubstr("roster:1: read as a comment"));
  EXPECT_THAT(name_in("First name,Last name,Key\nA,B,KEY1"),
              HasSubstr("roster:1: the columns \"First name\" and \"Last name\""));
  EXPECT_THAT(name_in("Name,Key,Note\nA,KEY1,\"a\nb\nc\"\nB,,\n"),
              HasSubstr("roster:5: it has no"));
  EXPECT_THAT(name_in("A,KEY1,\"note\nB,KEY2,6\""), HasSubstr("two keys"));
}

TEST_F(RealFiles, ARosterIsUtf8UnlessItsEncodingIsNamed) {
  EXPECT_EQ(name_in("René KEY1"), "René");
  EXPECT_EQ(warnings, "");
  EXPECT_THAT(name_in("Ren\xE9 KEY1"), HasSubstr("roster:1: this line is not in UTF-8"));
  write("roster", with_keys("\xC3\xB5\xC8\xA3 KEY1\n"));
  const std::string command = cat("playproof verify --json --roster roster ", code);
  const Ran named = ok(command + " --encoding cp949 --html page");
  EXPECT_EQ(named.column("player"), "천호");
  EXPECT_THAT(named.err, Not(HasSubstr("--encoding")));
  EXPECT_THAT(read("page"), HasSubstr("--encoding"));
  const Ran unknown = run(command + " --encoding no-such");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("\"no-such\" is unknown"));

  key_of(3).save(path("referee.key"));
  write("event.json", R"({"name": "겨울", "rules": "calc-1", "roster": "roster"})");
  ok("playproof referee event.json --key referee.key --out log --encoding cp949 --listen "
     "127.0.0.1:0 "
     ">said 2>&1 & until grep -q listening said || ! kill -0 $!; do sleep 0.05; done; kill $!; "
     "wait");
  EXPECT_THAT(read("log"), ::testing::AllOf(HasSubstr("천호"), HasSubstr("겨울")));
}

TEST_F(RealFiles, ANewCharacterStopsSigningButNotVerifying) {
  const std::string name = "A\U0001FFF0";  // Unassigned in every Unicode so far.
  write("roster", with_keys(name + " KEY1\n"));
  EXPECT_EQ(ok("playproof verify --json --roster roster " + code).column("player"), name);
  EXPECT_EQ(run(cat("playproof verify --json --seed ", name, ' ', code)).column("verdict"),
            "untrusted");
  EXPECT_THAT(run("playproof play calc --seed " + name).err, HasSubstr("newer than"));
  key_of(3).save(path("referee.key"));
  write("event.json", R"({"name": "W", "rules": "calc-1", "roster": "roster"})");
  EXPECT_THAT(run("playproof referee event.json --key referee.key --out log --close").err,
              ::testing::ContainsRegex("roster:1: .*newer than"));
}

TEST(Moments, AreReadWholeOrRefused) {
  const auto moment = [](const std::string& time, Edge edge = Edge::kStart) {
    return parse_moment("2026-12-25 " + time, edge, "--since",
                        [](std::int64_t wall_clock) { return wall_clock - 3600; });
  };
  for (const char* time : {"12:00:00.000 UTC", "12:00 gmt", "12:00:00,0Z", "21:00:00.0 GMT+9",
                           "06:30 UTC-5:30", "21:00:00 +0900", "13:00:00.000", "11:59:59.5Z"})
    EXPECT_EQ(moment(time), kNoon) << time;
  EXPECT_EQ(moment("12:00:00.999Z", Edge::kEnd), kNoon);
  for (const char* time : {"12:00:00.000 KST", "12:00:00.0 PM", "12:00.5", "12:00:00.",
                           "12:00:00.1.2", "12:00 UTC9", "12:00Z+09", "12:00+"})
    EXPECT_THROW(moment(time), std::invalid_argument) << time;
}

TEST(Moments, BeginWithTheYearHoweverTheyAreDivided) {
  const auto moment = [](const std::string& text, Edge edge = Edge::kStart) {
    return format_time(
        parse_moment(text, edge, "--since", [](std::int64_t wall_clock) { return wall_clock; }));
  };
  for (const char* day : {"2027.1.4", "2027. 1. 4.", "2027/01/04", "2027-1-4", "2027 1 4",
                          "20270104", "2027년 1월 4일", "2027年1月4日", "2027–01–04"}) {
    EXPECT_EQ(moment(day), "2027-01-04T00:00:00Z") << day;
    EXPECT_EQ(moment(cat(day, " 9:00")), "2027-01-04T09:00:00Z") << day;
    EXPECT_EQ(moment(cat(day, " 24:00")), "2027-01-05T00:00:00Z") << day;
    EXPECT_EQ(moment(cat(day, " 24:00"), Edge::kEnd), "2027-01-04T23:59:59Z") << day;
  }
  EXPECT_EQ(moment("2027-01-04T24:00:00+09:00"), "2027-01-04T15:00:00Z");
  for (const char* text :
       {"01/04/2027", "27.1.4", "2027111", "2027-0104", "2027-13-01", "2027-2-30", "2027-1 9:00",
        "2027-１1-04", "2027년 1월 4주", "2027-01-04 9", "2027-01-04 9:0", "2027-01-04 24:01",
        "2027-01-04 9:00 PM"})
    EXPECT_THROW(moment(text), std::invalid_argument) << text;
}

TEST_F(RealFiles, AnUnknownTimeZoneIsNotTakenForUtc) {
  const auto verify_in = [&](const char* zone, const char* since = "2026-12-01") {
    return run(cat("TZ=", shell_word(zone), " playproof verify --since ", since, ' ', code));
  };
  for (const char* zone : {"Asia/Soeul", "KST", "Asia", "+09:00", "zone.tab"}) {
    const Ran ran = verify_in(zone);
    EXPECT_EQ(ran.status, 2) << zone;
    EXPECT_THAT(ran.err, HasSubstr(cat('"', zone, "\" in the variable TZ is unknown")));
  }
  for (const char* zone :
       {"", "UTC", "Asia/Seoul", ":Asia/Seoul", "<+09>-9", "CET-1CEST,M3.5.0,M10.5.0/3"})
    EXPECT_EQ(verify_in(zone).status, 0) << zone;
  EXPECT_EQ(verify_in("Asia/Soeul", "2026-12-01T00:00+09:00").status, 0);
}

TEST_F(RealFiles, AMistakeInJsonIsNamedWithItsLine) {
  for (const auto& [line, expected] : std::vector<std::pair<std::string, std::string>>{
           {R"("games": 2,)", "line 2, column 11, a comma follows the last item"},
           {R"(“games”: 2)", "line 2, column 1, there are curly"},
           {R"("games”: 2, "table": 1)", "line 2, column 15, there are curly"},
           {R"('games': 2)", "line 2, column 1, there are curly or single quotes"},
           {R"("games": 2 // two)", "line 2, column 12, there is a comment"},
           {R"("games": 2 "table": 1)", "line 2, column 12, a comma or a colon is missing"},
           {R"("wrapper": "C:\users")", "line 2, column 17, a backslash"},
           {R"("wrapper": "nice)", "line 2, column 17, a closing quote is missing"},
           {R"("games": many)", R"(line 2, column 10, "many" cannot stand there)"},
           {"\"wrapper\": \"caf\xE9\"", "the text is not in UTF-8"},
           {R"("games": {"a": 1)", "lacks a closing bracket"},
           {R"("games": "2", "entrants": [])", "without quotes"},
           {R"("games": 2.0, "entrants": [])", "without a decimal point"}}) {
    write("cup.json", cat(R"({"name": "Cup", "rules": "calc-1",)", '\n', line, "\n}\n"));
    const Ran ran = run("playproof tournament cup.json --key a.key --out log");
    EXPECT_EQ(ran.status, 2) << line;
    EXPECT_THAT(ran.err, ::testing::AllOf(HasSubstr("cup.json: "), HasSubstr(expected))) << line;
  }
}

TEST_F(RealFiles, ALogInAnotherEncodingBlamesNobody) {
  Manifest manifest = sample_manifest(false);
  manifest.entrants[0].name = "샘플";
  const Organiser organiser(manifest);
  const std::string log = ok("iconv -t CP949", text_of(organiser.closed(organiser.open_log()))).out;
  const Ran ran = run("playproof audit - --json", log);
  EXPECT_EQ(ran.column("verdict"), "damaged");
  EXPECT_THAT(ran.out, HasSubstr("save the file as UTF-8"));
  LogAudit audit(builtin_games());
  audit.feed(log);
  EXPECT_EQ(audit.finish().verdict, Verdict::kDamaged);
}

TEST_F(RealFiles, ABomIsNoPartOfAPassphraseButOldKeysOpen) {
  const std::string bom = "\xEF\xBB\xBF";
  ok("playproof key new --out new.key", bom + "sesame\r\n");
  EXPECT_NO_THROW(SecretKey::parse(read("new.key"), "sesame"));
  key_of(1).save(path("old.key"), bom + "sesame");
  ok("playproof play calc --certify --seat bot:greedy-1 --key old.key --out game.json",
     bom + "sesame\n");
}

TEST_F(RealFiles, OnlyZerosMayFollowGzip) {
  const std::string padded = ok("gzip", code).out + std::string(100000, '\0');
  EXPECT_EQ(ok("playproof verify - --json", padded).column("verdict"), "valid");
  EXPECT_EQ(run("playproof verify - --json", padded + "more").column("verdict"), "valid damaged");
}

TEST_F(RealFiles, ALinePastTheLimitMakesALogUnsupported) {
  const Organiser organiser(sample_manifest(false));
  Lines log = organiser.closed(organiser.open_log());
  log[3].insert(1, 5 << 20, ' ');
  EXPECT_EQ(run("playproof audit - --json", text_of(log)).column("verdict"), "unsupported");
  LogAudit audit(builtin_games());
  audit.feed(text_of(log));
  EXPECT_EQ(audit.finish().reason, "past-limit");
  log[5] = "garbled";
  EXPECT_EQ(run("playproof audit - --json", text_of(log)).column("verdict"), "damaged");
}

}  // namespace
}  // namespace playproof::test
