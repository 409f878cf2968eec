// The choice of a language, and that no text bypasses the catalogue.
#include <regex>
#include <set>

#include "common/text.hpp"
#include "tests/support/referee.hpp"

namespace playproof::test {
namespace {

// Words that are typed or that name something, and so are the same in every language.
constexpr std::string_view kUntranslated =
    "playproof Playproof verify play replay code rules web key new show tournament referee audit "
    "board season run invite add status rename remove close backup restore desk games passphrase "
    "search "
    "bot "
    "check compare en ko calc blackjack greedy "
    "random basic "
    "human exec draw bet hit stand "
    // What a record holds: the names of options and the default names of seats.
    "rounds classic shuffle ai seats Bot Player "
    // The names of arguments in --help.
    "inputs logs game event file command FILE KEY LOG ID SCORE TEXT NAME VALUE DATE GAME SEAT CODE "
    "MOVE HOST PORT PAGE URL EVENT DIR SEASON PUBLIC folder names name place first second LINE OLD "
    "NEW "
    // The tests' own names.
    "Weekly Cup cup Sample Ann Bo Greedy Late Steady Winter Week sample reason log replays";

class Languages : public RefereeProcess {
 protected:
  Languages() {
    ok(cat("cp -r ", shell_word(source_path("tests/corpus")), "/* .; chmod 600 keys/*"));
    write("cup.json", R"({"name": "봄", "rules": "calc-1", "games": 2, "entrants": [
        {"name": "Ann", "seat": "bot:greedy-1"}, {"name": "Bo", "seat": "exec:false"}]})");
  }

  static std::string english_in(std::string text) {
    static const std::regex kNoWords(
        R"(: (valid|invalid|untrusted|unproven|damaged|unsupported)\b)"  // A heading's verdict.
        R"(|\((?!crash|timeout|disconnected)[a-z-]+\))"                  // A reason word.
        R"(|\b[a-z]+(-[a-z]+)+\b(?=,|  |\.))"     // One in a table of findings.
        R"(|--[a-z-]+)"                           // A flag.
        R"(|(?=[\w+/=-]+[0-9A-Z])[\w+/=-]{12,})"  // A code or a key.
        R"(|[\w.~-]*[/.]\w[\w./-]*)");            // A path.
    text = std::regex_replace(text, kNoWords, " ");
    const auto allowed = split(kUntranslated, ' ');
    static const std::regex kWord("[A-Za-z]{2,}");
    std::set<std::string> found;
    for (std::sregex_iterator word(text.begin(), text.end(), kWord), end; word != end; ++word) {
      if (std::ranges::count(allowed, word->str()) == 0) found.insert(word->str());
    }
    return join(found, " ");
  }

  void expect_no_english(const std::string& command, const std::string& input = "") const {
    const Ran ran = run("export LANGUAGE=pseudo; " + command, input);
    EXPECT_THAT(ran.out + ran.err, HasSubstr("ж")) << command;
    EXPECT_EQ(english_in(ran.out + ran.err), "") << command;
  }

  // Each key leads to another screen, which is shown to `look`.
  void walk(const std::string& command, const std::vector<std::string>& keys,
            const std::function<void(const std::string&)>& look) {
    start(command);
    std::string shown;
    const auto look_at_next = [&] {
      wait_until([&] { return !trim(screen()).empty() && screen() != shown; }, "another screen");
      look(shown = wait_for(""));
    };
    look_at_next();
    for (const std::string& key : keys) {
      press(key);
      look_at_next();
    }
  }

  void walk_every_screen(const std::string& variables,
                         const std::function<void(const std::string&)>& look) {
    const std::string program = variables + " playproof ";
    ok("playproof key new --no-passphrase");
    walk(program + "play",
         {"Enter", "Escape", "Down", "Enter", "Escape", "Down", "Enter", "Escape", "Down", "Down",
          "Enter", "Space", "Enter", "Down", "Enter", "Space", "Enter"},
         look);
    walk(program + "play calc --seat human:Ann --seat human:Bo --seed 1",
         {"Space", "Enter", "Escape", "3", "d"}, look);
    run("playproof play calc --seat human:Ann --seat bot:greedy-1 --seed 1 --out 1.json", "draw\n");
    walk(program + "play --resume 1.json", {}, look);
    run("playproof play calc --seat human:Ann --seat human:Bo --seed 1 --out 2.json",
        repeated("draw\n", 112));
    walk(program + "play --resume 2.json", {"Space", "d"}, look);
    walk(program + "play blackjack --certify --name Ann --seed 1",
         {"Right", "Left", "Right", "Right", "L"}, look);
    walk(program + "play", {"Up", "Up", "Enter"}, look);
    walk(program + "replay --step replays/calc-win.json", {"Right", "End", "g"}, look);
    walk(program + "replay --step replays/blackjack-win.json", {"End"}, look);
    start(program + "replay --step --review replays/blackjack-win.json");
    look(wait_for("2, 1, 46."));
    press("Enter");
    look(wait_for(" ! "));
    walk(program + "replay --step replays/illegal-move.json", {}, look);
  }
};

TEST_F(Languages, TheFlagComesBeforeTheVariablesAndOnlyUtf8IsTranslated) {
  for (const char* call : {"playproof --lang ko key -h", "playproof key --lang=ko -h",
                           "LANGUAGE=xx:ko playproof key -h", "LC_ALL=ko_KR.UTF-8 playproof key -h",
                           "LC_ALL= LANG=ko_KR.utf8 playproof key -h",
                           "LC_ALL= LANG=C.UTF-8 LC_MESSAGES=ko_KR playproof key -h"}) {
    EXPECT_THAT(ok(call).out, HasSubstr("사용법: playproof key")) << call;
  }
  for (const char* call :
       {"playproof key -h", "LANGUAGE=ko playproof key -h --lang en",
        "LANGUAGE=en:ko playproof key -h", "LANG=ko_KR.UTF-8 playproof key -h",
        "LC_ALL=ko_KR.EUC-KR playproof key -h", "LC_ALL=C playproof --lang ko key -h"}) {
    EXPECT_THAT(ok(call).out, HasSubstr("Usage: playproof key")) << call;
  }
  const Ran unknown = run("playproof --lang xx rules");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("the languages are en, ko"));
}

TEST_F(Languages, HelpListsTheFlagAndTheHelpFilesStayEnglish) {
  const std::string help = ok("playproof bot check --help").out;
  EXPECT_THAT(help, HasSubstr("Usage: playproof bot check [OPTIONS] command...\n"));
  EXPECT_THAT(help, HasSubstr("--lang en|ko"));
  for (const char* kind : {"man", "bash", "zsh"}) {
    const std::string file = ok(cat("playproof --help-file ", kind)).out;
    EXPECT_THAT(replaced(file, "\\-", "-"), HasSubstr("--lang"));
    EXPECT_EQ(ok(cat("LANGUAGE=ko playproof --help-file ", kind)).out, file);
  }
}

TEST_F(Languages, AHeadingKeepsItsWordsAndAddsTheReaders) {
  EXPECT_THAT(run("playproof verify replays/raised.json").out,
              HasSubstr("raised.json: invalid (altered-claim)\n"));
  EXPECT_THAT(run("playproof verify replays/raised.json --lang ko").out,
              HasSubstr("raised.json: invalid (altered-claim) · 무효\n"));
}

TEST_F(Languages, WhatScriptsReadIsTheSame) {
  for (const char* call :
       {"verify replays codes.txt --json", "verify replays --rank --json", "audit logs --json",
        "verify replays codes.txt --csv out.csv >/dev/null; cat out.csv",
        "verify replays --rank --csv out.csv >/dev/null; cat out.csv",
        "audit logs --csv out.csv >/dev/null; cat out.csv", "rules --json", "rules calc --json",
        "replay replays/abandoned.json --json", "replay replays/calc-win.json --at 9 --json",
        "bot check false --json", "key show a.key --json", "code replays/calc-win.json"}) {
    const std::string english = run(cat("playproof --lang en ", call)).out;
    EXPECT_NE(english, "") << call;
    EXPECT_EQ(run(cat("rm -f out.csv; playproof --lang ko ", call)).out, english) << call;
  }
}

TEST_F(Languages, HelpAndErrorsAreAllMessages) {
  for (const char* command : {"",
                              "verify",
                              "play",
                              "replay",
                              "code",
                              "rules",
                              "key",
                              "key new",
                              "key show",
                              "tournament",
                              "referee",
                              "audit",
                              "bot",
                              "bot check",
                              "season",
                              "board",
                              "season run",
                              "season invite",
                              "season add",
                              "games",
                              "key passphrase",
                              "bot compare",
                              "season status",
                              "season rename",
                              "season remove",
                              "season close",
                              "season backup",
                              "season restore"}) {
    expect_no_english(cat("playproof ", command, " --help"));
  }
  for (const char* call :
       {"", "--zzz", "rules 1 2 3", "key", "verify", "verify 1 --claim", "verify 1 --link 1",
        "verify 1 --claim 1 --claim 2", "verify 1 --json=가", "verify 1 --jobs 0", "rules 1",
        "play calc --resume 1", "replay ./none.json", "audit ./none.json", "key new --out a.key",
        "key new --no-passphrase --out a.key/b.key", "code replays/lost.json",
        "key show cup.json"}) {
    expect_no_english(cat("playproof ", call));
  }
}

TEST_F(Languages, ReportsAreAllMessages) {
  for (const char* call : {"verify replays",
                           "verify codes.txt",
                           "verify replays --rank",
                           "audit logs",
                           "verify replays --referee a.key.pub --claim 1",
                           "verify replays --event logs/refereed.jsonl",
                           "audit logs --season",
                           "audit --season logs/season-?.jsonl",
                           ("audit logs/refereed.jsonl --receipt replays/abandoned.json "
                            "--receipt replays/start-line.json"),
                           "replay replays/calc-win.json",
                           "replay replays/blackjack-win.json --at 5",
                           "replay replays/calc-win.json --review",
                           "replay replays/blackjack-win.json --review",
                           "games replays",
                           "games logs/calc-tournament.jsonl",
                           "games logs/torn-line.jsonl",
                           "games logs/refereed.jsonl",
                           "replay logs/calc-tournament.jsonl --game 2",
                           "audit logs --quick",
                           "bot compare bot:greedy-1 bot:random-1",
                           "replay replays/abandoned.json",
                           "replay replays/voided.json",
                           "rules",
                           "rules calc",
                           "rules blackjack",
                           "key new --no-passphrase",
                           "bot check false",
                           "bot check 'yes 1'",
                           "tournament cup.json --key ref.key --out cup.log"}) {
    expect_no_english(cat("playproof ", call));
  }
}

TEST_F(Languages, LineModeIsAllMessages) {
  expect_no_english("playproof play calc --certify --name Ann --seed 1",
                    "help\nrules\n?\n가\n+1@9\n" + repeated("draw\n", 93));
  expect_no_english("playproof play blackjack --certify --name Ann --seed 1",
                    "help\nhit\n가\nbet3\nstand\nleave\n");
  expect_no_english("playproof play calc --name Ann --seed 1", "quit\n");
  expect_no_english("playproof replay --step --plain replays/blackjack-win.json", "\n\n가\nq\n");
}

TEST_F(Languages, ARefereeAndItsRefusalsAreAllMessages) {
  write_event(R"("roster": "players.txt", "attempts": 1)");
  start_referee("", "LANGUAGE=pseudo ");
  expect_no_english(connect() + "--key a.key --seat bot:random-1");
  expect_no_english(connect() + "--key a.key");
  expect_no_english(connect() + "--key keys/sample.key");
  expect_no_english(connect() + "--key b.key", "quit\n");
  expect_no_english("playproof referee event.json --key ref.key --out 2.log --listen " +
                    address.text());
  EXPECT_THAT(run(connect() + "--key a.key").err,
              HasSubstr("no attempts left; the event allows 1"));
  stop_referee();
  EXPECT_EQ(english_in(replaced(read("referee.out"), "listening on ", "") + read("referee.err")),
            "");
  expect_no_english(connect() + "--key a.key");
  expect_no_english("playproof referee event.json --key ref.key --out log --close");
}

TEST_F(Languages, EveryScreenIsAllMessages) {
  walk_every_screen("LANGUAGE=pseudo",
                    [](const std::string& shown) { EXPECT_EQ(english_in(shown), "") << shown; });
}

TEST_F(Languages, KoreanScreensAreNotCutEvenWithoutTheLocale) {
  walk_every_screen("LC_ALL=ko_KR.UTF-8", [](const std::string& shown) {
    EXPECT_THAT(shown, Not(HasSubstr("…")));
    EXPECT_THAT(shown, Not(HasSubstr("??")));
  });
}

}  // namespace
}  // namespace playproof::test
