// Rules in one file of JavaScript: playing, checking, and rules that misbehave.
#include "common/text.hpp"
#include "libverify/code/code.hpp"
#include "libverify/record/canonical.hpp"
#include "tests/support/games.hpp"
#include "tests/support/script_games.hpp"
#include "tests/support/terminal.hpp"

namespace playproof::test {
namespace {

using ::testing::AllOf;

class JavaScript : public Terminal {
 protected:
  JavaScript() {
    ok(cat("cp ", shell_word(source_path("samples/games")), "/*.js .; cp -r ",
           shell_word(source_path("tests/corpus/rules")), " corpus"));
  }

  std::string code_under(const std::string& file, const std::string& moves = "go\ngo\ngo\n") const {
    ok(cat("playproof play --certify --out game.json --rules ", file), moves);
    return ok(cat("playproof code game.json --rules ", file)).out;
  }

  // A signed game of that many random moves, finished or not.
  void write_long_game(const std::string& name, std::size_t length) const {
    const Rules& loaded = load(read(name + ".js"));
    Match match(loaded, certified_header(loaded, "Sample", key_of(1).public_key()));
    Random random(seed_of(1), Random::Purpose::kBot, 0);
    std::vector<Move> moves(length);
    for (Move& move : moves) move = static_cast<Move>(random.below(loaded.moves.size()));
    match.expect(moves);
    for (const Move move : moves) match.play(move);
    write(name + ".json",
          replay_file(sealed(match.game().over() ? match.finish(kNoon) : match.record(), key_of(1)),
                      loaded));
  }

  nlohmann::json checked(const std::string& members) const {
    write("odd.js", counting_rules(members));
    const Ran ran = run("playproof rules --check odd.js --json");
    EXPECT_EQ(ran.status, 1) << members << ran.err;
    return ran.object();
  }
};

TEST_F(JavaScript, TheTutorialEndsInACheckedCode) {
  std::string page = read_file(source_path("docs/your-own-game.md"));
  page.resize(page.find("\n## The file"));
  const std::size_t rules_start = page.find("```js\n") + 6;
  write("dice.js", page.substr(rules_start, page.find("```", rules_start) - rules_start));
  Lines printed;
  for (const std::string& line : lines_of(page)) {
    if (!line.starts_with("   ./run ") || line.find(" web ") != std::string::npos) continue;
    printed.push_back(ok(replaced(line, "./run", "playproof"), repeated("roll\nhold\n", 3)).out);
  }
  ASSERT_EQ(printed.size(), 4U);
  EXPECT_THAT(printed[0], HasSubstr("nothing is wrong"));
  EXPECT_THAT(printed[1], HasSubstr(read("thread.txt")));
  const std::string digest = ok("b2sum -l 256 dice.js").out.substr(0, 64);
  EXPECT_THAT(printed[3], AllOf(HasSubstr("Sample"), HasSubstr(digest.substr(0, 24))));
  EXPECT_EQ(ok("playproof verify thread.txt --json --rules dice.js").column("rules_digest"),
            digest);
  EXPECT_EQ(run("sed s/DICE-/DICE-9/ thread.txt | playproof verify - --json --rules dice.js")
                .column("reason"),
            "altered-claim");
}

TEST_F(JavaScript, TheSamplesPassTheirCheck) {
  for (const char* game : {"merge", "snake", "auction"})
    ok(cat("playproof rules --check ", game, ".js"));
}

TEST_F(JavaScript, TheCorpusKeepsItsScoresAndLongGamesFitACode) {
  const Lines codes = lines_of(read("corpus/codes.txt"));
  EXPECT_EQ(ok("playproof verify corpus/codes.txt --json --rules corpus").objects().size(),
            codes.size());
  std::map<std::string, Record> longest;
  for (const std::string& code : codes) {
    EXPECT_LT(code.size(), 2000U);
    const Record record = decode(read_code(code).record);
    Record& kept = longest[record.header.rules.substr(0, 5)];
    if (record.moves.size() > kept.moves.size()) kept = record;
  }
  EXPECT_GE(longest["merge"].moves.size(), 1700U);
  const std::vector<Move>& ticks = longest["snake"].moves;
  EXPECT_GE(ticks.size(), 36'000U);
  EXPECT_GE(ticks.size() - std::ranges::count(ticks, 0), 500U);
}

TEST_F(JavaScript, AnHourOfTicksFitsAFileAndItsReportStaysSmall) {
  write("hour.js", counting_rules(R"(moves: ["none", "a", "b"], ticksPerSecond: 60,
    over: (state) => state.count === 216000, view: () => ({ grid: Array(20).fill("x".repeat(20)) }),)"));
  write_long_game("hour", 216'000);
  EXPECT_THAT(run("playproof code hour.json --rules hour.js 2>&1").out,
              HasSubstr("too long for a code"));
  EXPECT_EQ(ok("playproof verify hour.json --json --rules hour.js").column("score"), "216000");
  ok("playproof replay hour.json --rules hour.js --at 200000 --html hour.html");
  EXPECT_LT(read("hour.html").size(), 3'000'000U);
}

TEST_F(JavaScript, AVerdictDoesNotDependOnWhereTheCheckSplitsTheMoves) {
  write("odd.js", counting_rules("over: (state) => state.count === 5000, score: (state) => "
                                 "state.count === 4096 ? 0.5 : state.count,"));
  write_long_game("odd", 5000);
  EXPECT_EQ(ok("playproof verify odd.json --json --rules odd.js").column("score"), "5000");
}

TEST_F(JavaScript, WithoutItsOwnRulesACodeIsUnsupportedAndBoardsKeepDigestsApart) {
  write("fair.js", counting_rules());
  write("easy.js", counting_rules("score: () => 999,"));
  const std::string fair = code_under("fair.js");
  write("thread.txt", fair + code_under("easy.js"));
  const Ran without = run("playproof verify thread.txt --json");
  EXPECT_EQ(cat(without.status, ' ', without.column("reason")), "3 unknown-rules unknown-rules");
  const Ran with_one = run("playproof verify thread.txt --json --rules fair.js");
  EXPECT_EQ(with_one.column("verdict"), "valid unsupported");
  EXPECT_EQ(with_one.column("reason"), "ok other-rules");
  EXPECT_THAT(with_one.column("message"), HasSubstr(ok("b2sum -l 256 easy.js").out.substr(0, 24)));
  EXPECT_EQ(ok("playproof verify thread.txt --rank --json --rules fair.js --rules easy.js")
                .column("rank"),
            "1 1");

  write("windows.js", "\xEF\xBB\xBF" + replaced(read("fair.js"), "\n", "\r\n"));
  ok("playproof verify - --rules windows.js", fair);
}

TEST_F(JavaScript, AGlobalGivesEveryCodeTheSameVerdictInAnyOrder) {
  write("global.js", "let made = 0;\n" + counting_rules(R"(play(state) { state.count++; made++; },
    view() { made += 10; return {}; }, score: () => made++,)"));
  write("thread.txt", code_under("global.js") + code_under("global.js") + code_under("global.js"));
  for (const char* order : {"cat", "tac"})
    EXPECT_EQ(
        ok(cat(order, " thread.txt | playproof verify - --json --rules global.js")).column("score"),
        "3 3 3");
}

TEST_F(JavaScript, RulesReachNothingAndWhatTheyShowStaysText) {
  write(
      "nosy.js",
      counting_rules(
          R"js(title: "<b>\x1b[31m", view: () => ({ grid: [[{ text: "</script><img src=x>\x1b[2J", colour: "url(x)" }]],
    facts: { found: ["process", "require", "fetch", "std", "os", "Date", "performance", "WeakRef", "crypto", "console", "WebAssembly", "setTimeout"]
      .filter((name) => name in globalThis).concat(typeof Math.random).join() } }),)js"));
  const Ran played = ok("playproof play --rules nosy.js --out game.json", "go\ngo\ngo\n");
  EXPECT_THAT(played.out, AllOf(HasSubstr("found: undefined\n"), Not(HasSubstr("\x1b"))));
  ok("playproof replay game.json --rules nosy.js --html game.html");
  EXPECT_THAT(read("game.html"), AllOf(Not(HasSubstr("<img src=x")), Not(HasSubstr("url(x)"))));
  write("imports.js", "import fs from 'node:fs';\n" + counting_rules());
  EXPECT_EQ(run("playproof rules --check imports.js").status, 2);
}

TEST_F(JavaScript, RulesThatFailAreUnsupportedAndTheNextCodeIsStillChecked) {
  for (const char* fault :
       {"throw new Error('no')", "for (;;);",
        "for (const all = []; ;) all.push(Array(9999).fill(1))",
        "(function again() { again(); })()", "[].includes.call({ length: 2 ** 53 }, 1)"}) {
    write("odd.js", counting_rules(cat(
                        R"(moves: ["go", "break"], play(state, move) { if (move === "break") { )",
                        fault, " } state.count++; },")));
    const std::string honest = code_under("odd.js");
    Code broken = read_code(trim(honest));
    Record record = decode(broken.record);
    record.moves[1] = 1;
    broken.record = encode(record);
    const Ran ran =
        run("playproof verify - --json --rules odd.js", cat(write_code(broken), '\n', honest));
    EXPECT_EQ(ran.column("reason"), "rules-failed ok") << fault;
    EXPECT_EQ(ran.column("at_fault"), "- -");
    EXPECT_EQ(ran.status, 3);
  }
}

TEST_F(JavaScript, TheCheckNamesEachFaultWithItsLine) {
  for (const auto& [member, words] : std::map<std::string, std::string>{
           {"play(state) { if (++state.count === 2) state.missing.field++; },",
            "at move 2, in play()"},
           {"play(state) { state.count += Math.random(); },", "not a function"},
           {"play() { for (;;); },", "budget for work"},
           {"over: () => false,", "has not ended"},
           {"score: () => 0.5,", "whole number"},
           {"legal: () => [\"fly\"],", "list of names"},
           {"view() { throw new Error(\"no view\"); },", "no view"},
           {"view(state) { return { facts: { seen: state.seen = (state.seen ?? 0) + 1 } }; },",
            "differ here"}}) {
    const nlohmann::json result = checked(member);
    EXPECT_EQ(result["line"], kLineOfMembers) << member;
    EXPECT_THAT(result.value("message", ""), HasSubstr(words));
  }
}

TEST_F(JavaScript, AFileThatCannotBeUsedIsNamedWithItsMistake) {
  for (const auto& [member, words] : std::map<std::string, std::string>{
           {"codeWord: \"my-game\",", "codeWord must be 1 to 16 capital letters"},
           {"name: \"calc-2\",", "choose another"},
           {"ticks_per_second: 60,", "must be spelt \"ticksPerSecond\""},
           {"tickPerSecond: 60,", "must be spelt \"ticksPerSecond\""},
           {"keys: { go: [\"g\", \"up\"] },", "\"go\" must be text"},
           {"keys: { goo: \"g\" },", "not in \"moves\""},
           {"title: (<string>name),", "bundle TypeScript"},
           {"seats: 2,", "\"turn\" must be a function"},
           {"oops oops", cat("line ", kLineOfMembers)},
           {"title: \"\xB0\xD4\xC0\xD3\",", "save the file as UTF-8"}}) {
    write("odd.js", counting_rules(member));
    const Ran ran = run("playproof play --rules odd.js");
    EXPECT_EQ(ran.status, 2) << member;
    EXPECT_THAT(ran.err, AllOf(HasSubstr("odd.js"), HasSubstr(words)));
  }
}

TEST_F(JavaScript, AGamePastTheLimitStopsThereAndSaysSo) {
  write("endless.js", counting_rules("over: () => false,"));
  write_long_game("endless", 99'990);
  key_of(1).save(path("a.key"));
  const Ran ran = run("playproof play --rules endless.js --resume endless.json --key a.key",
                      repeated("go\n", 20));
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("not over after 100000 moves"));
}

TEST_F(JavaScript, QuickKeysEachGetATick) {
  write("slow.js", counting_rules(R"(moves: ["none", "left"], ticksPerSecond: 5,
    play(state, move) { if (move === "left") state.count++; },)"));
  start("playproof play --rules slow.js --certify --name Sample");
  wait_for("Paused");
  tmux("send-keys Left Left Left");
  wait_for("PP2-COUNT-3-");
}

TEST_F(JavaScript, OnTheScreenTilesSlideAndTheSnakeRunsByItself) {
  start("playproof play --rules merge.js --certify --name Sample");
  wait_for("moves: 0");
  press("Left Up Right Down");
  wait_until([&] { return screen().find("moves: 0") == std::string::npos; }, "a move");
  press("q");
  wait_for("--rules merge.js");

  start("playproof play --rules snake.js --certify --name Sample");
  wait_for("Paused");
  press("Up");
  wait_for("PP2-SNAKE-");
}

}  // namespace
}  // namespace playproof::test
