// libplayproof.so, and the npm package as it is installed in an empty folder.
#include <playproof/playproof.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

class CContext {
 public:
  json call(const std::string& request, std::string_view bytes = {}) const {
    return json::parse(playproof_call(handle_.get(), request.c_str(), bytes.data(), bytes.size()));
  }

 private:
  std::unique_ptr<playproof_context, decltype(&playproof_close)> handle_{playproof_open(),
                                                                         playproof_close};
};

using CLibrary = Sandbox;

TEST_F(CLibrary, AnswersABadRequestWithAnErrorAndGoesOn) {
  const CContext context;
  for (const std::string& request : std::vector<std::string>{
           "", "[]", "{", "{}", R"({"ask":7})", R"({"ask":"dance"})", R"({"ask":"feed"})",
           R"({"ask":"play","move":"hit"})", R"({"ask":"verify","certified":"yes"})",
           R"({"ask":"verify","rooster":""})", R"({"ask":"audit","referee":[]})",
           R"({"ask":"watch"})", "\xff", repeated("[", 100'000)}) {
    EXPECT_TRUE(context.call(request).contains("error")) << request.substr(0, 50);
  }
  EXPECT_THAT(playproof_call(nullptr, "{}", nullptr, 0), HasSubstr("null pointer"));
  playproof_close(nullptr);
  const std::string game = read_file(source_path("samples/calc-win.json"));
  EXPECT_EQ(context.call(R"({"ask":"verify"})", game)["items"][0]["verdict"], "valid");
}

TEST_F(CLibrary, NoRequirementIsDroppedInSilence) {
  const CContext context;
  const std::string game = read_file(source_path("samples/calc-win.json"));
  EXPECT_TRUE(context.call(R"({"ask":"verify","referee":"RW","more":true})").contains("error"));
  EXPECT_TRUE(context.call(R"({"ask":"verify"})", game).contains("error"));
  EXPECT_EQ(context.call(R"({"ask":"verify"})", game)["items"].size(), 1U);
  const json request{{"ask", "audit"}, {"receipts", {game, "junk"}}};
  EXPECT_EQ(context.call(request.dump(), read_file(source_path("samples/event.jsonl")))["error"],
            "the receipt #2 holds no start line, replay file or code");
}

TEST_F(CLibrary, ContextsShareNothing) {
  const std::string log = read_file(source_path("samples/event.jsonl"));
  const json expected = CContext().call(R"({"ask":"audit"})", log);
  ASSERT_EQ(expected["report"]["verdict"], "valid");
  const auto audit_in = [&](const char* language, const char* word) {
    const CContext context;
    context.call(json{{"ask", "language"}, {"wishes", {language}}}.dump());
    for (std::size_t at = 0; at < log.size(); at += 100)
      context.call(R"({"ask":"audit","more":true})", std::string_view(log).substr(at, 100));
    EXPECT_EQ(context.call(R"({"ask":"audit"})"), expected);
    EXPECT_THAT(context.call("{}")["error"].get<std::string>(), HasSubstr(word));
  };
  const std::jthread other(audit_in, "ko", "요청");
  audit_in("en", "request");
}

TEST_F(CLibrary, ThePythonSampleChecksAThread) {
#ifdef PLAYPROOF_SANITIZED
  GTEST_SKIP() << "Python cannot load a sanitized library";
#endif
  const std::string thread = shell_word(source_path("samples/thread.txt"));
  const Ran ran = ok(cat("LD_LIBRARY_PATH=$(dirname $(which playproof)) python3 ",
                         shell_word(source_path("samples/check_thread.py")), ' ', thread,
                         " | awk '{print $2}' | xargs"));
  EXPECT_EQ(ran.out, run("playproof verify --json " + thread).column("verdict") + '\n');
}

class NpmPackage : public Sandbox {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(PLAYPROOF_NPM_PACKAGE)) GTEST_SKIP() << "run scripts/build-npm";
    write("package.json", "{}");
    ok(cat("npm install --offline --no-audit ", shell_word(PLAYPROOF_NPM_PACKAGE), " && cp -r ",
           shell_word(source_path("samples")), ' ', shell_word(source_path("tests/package")),
           " ."));
  }
};

TEST_F(NpmPackage, TheProgramAndTheLibraryGiveTheSameJson) {
  ok(shell_word(source_path("tests/support/copy-files")) + " files");
  const std::string names = ok("ls files/*").out;
  const auto files = split(trim(names), '\n');
  const auto of_package = ok("node package/answers.mjs files/*").objects();
  ASSERT_EQ(of_package.size(), files.size());
  const CContext library;
  std::set<std::string> verdicts;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const std::string file(files[index]);
    for (const auto& [ask, command, field] : {std::array{"verify", "verify", "items"},
                                              {"rank", "verify --rank", "rows"},
                                              {"audit", "audit", "report"}}) {
      SCOPED_TRACE(cat(command, ' ', file));
      json of_program = run(cat("playproof ", command, " --json - <", file)).objects();
      // The program's status says that its rows are not all, and the others must refuse.
      if (file.ends_with(".cut.gz") && ask == std::string("rank")) of_program = json::array();
      const json answer = library.call(json{{"ask", ask}, {"name", "stdin"}}.dump(), read(file));
      const json of_library = answer.value(field, json::array());
      EXPECT_EQ(of_library.is_array() ? of_library : json::array({of_library}), of_program);
      EXPECT_EQ(of_package[index][ask], of_program);
      for (const json& object : of_program) verdicts.insert(object["verdict"].get<std::string>());
    }
  }
  EXPECT_THAT(verdicts, testing::IsSupersetOf({"valid", "invalid", "damaged", "unproven"}));
}

TEST_F(NpmPackage, NpxGivesTheProgramsTextAndStatus) {
  ok(cat("cp -r ", shell_word(source_path("tests/corpus")), " corpus"));
  for (const char* arguments :
       {"verify samples/thread.txt",
        "verify --json - <samples/thread.txt",
        "verify samples/thread.txt --roster samples/roster.txt --rank --csv report",
        "verify corpus/ --problems --since 2020-01-01 --html report --link https://sample.test/",
        "verify \"see $(head -c 90 corpus/codes.txt)\"",
        "verify missing.txt",
        "verify samples/thread.txt --csv samples/roster.txt",
        "verify samples --since soon",
        "verify samples --seed",
        "verify samples --seed a --seed b",
        "verify samples --link x",
        "audit corpus/logs --csv report",
        "audit samples/event.jsonl --quick --json",
        "audit corpus/logs --referee samples/organiser.pub --problems --html report",
        "audit samples/thread.txt",
        "replay samples/calc-win.json --at 3",
        "replay samples/blackjack-win.json --review",
        "replay samples/event.jsonl:3 --json",
        "replay samples/event.jsonl --game 2 --out report",
        "verify corpus/rules/codes.txt",
        "verify corpus/rules/codes.txt --rules corpus/rules --rank --csv report",
        "verify samples --rules samples/chat-bot.mjs"}) {
    for (const char* language : {"LANGUAGE=en", "LANGUAGE=ko TZ=Asia/Seoul"}) {
      SCOPED_TRACE(cat(language, ' ', arguments));
      const auto outcome = [&](const char* program) {
        const Ran ran = run(cat("rm -f report; ", language, ' ', program, ' ', arguments));
        return std::tuple(ran.status, ran.out, ran.err, read("report"));
      };
      EXPECT_EQ(outcome("node_modules/.bin/playproof"), outcome("playproof"));
    }
  }
  EXPECT_THAT(ok("npx playproof verify --lang ko --help").out, HasSubstr("코드"));
  EXPECT_EQ(run("npx playproof season").status, 2);
  EXPECT_EQ(run("TZ=Asia/Seol npx playproof verify samples --since 2020-01-01").status, 2);
}

TEST_F(NpmPackage, ItsCallsDoWhatItsReadmeSays) {
  ok("node package/calls.mjs samples");
  const json manifest = json::parse(read("node_modules/playproof/package.json"));
  EXPECT_FALSE(manifest.contains("scripts") || manifest.contains("dependencies"));
  EXPECT_THAT(read("node_modules/playproof/NOTICES.txt"), HasSubstr("GNU LESSER"));
}

TEST_F(NpmPackage, ItsTypesHoldTheChatBot) {
  const std::string tools = shell_word(source_path("node_modules"));
  const std::string check = cat(tools, "/.bin/tsc --noEmit --strict --allowJs --checkJs ",
                                "--module nodenext --typeRoots ", tools, "/@types --types node ");
  ok(check + "samples/chat-bot.mjs");
  write("wrong.mts", "import { verify } from 'playproof'; await verify('', { rooster: '' });");
  EXPECT_THAT(run(check + "wrong.mts").out, HasSubstr("'rooster' does not exist"));
}

TEST_F(NpmPackage, TheChatBotGivesARepostNothing) {
  const auto chat = [&](const std::string& lines) {
    return ok("node samples/chat-bot.mjs", lines).out;
  };
  const auto win = [&](const std::string& name) {
    return ok(cat("until playproof play calc --certify --seat bot:greedy-1 --out game.json --name ",
                  shell_word(name), " >/dev/null && playproof code game.json; do :; done"))
        .out;
  };
  const std::string untagged = win("Sample");
  const std::string advice = chat("owner " + untagged);
  const std::string tagged = win(cat("Sample ", trim(advice.substr(advice.find('#')))));
  // The thief is first, and still cannot show that the key is theirs.
  EXPECT_THAT(chat(cat("thief ", tagged, "thief !top\n")),
              testing::MatchesRegex("to thief: valid. To show [^\n]*\n"));
  EXPECT_THAT(chat(cat("owner ", tagged, "owner ", untagged)),
              testing::MatchesRegex("(to owner: valid, -?[0-9]+ points\n){2}"));
  EXPECT_THAT(chat(cat("thief ", untagged, "thief hello\nthief %PDF-1.4\nthief {\nthief\nthief ",
                       "PP1-CALC-999999", tagged.substr(tagged.rfind('-')), "thief !top\n")),
              testing::MatchesRegex("to thief: valid, but it is another account's game\n"
                                    "to thief: invalid .altered-claim.\n"
                                    "to thief: calc-1: owner -?[0-9]+\n"));
}

}  // namespace
}  // namespace playproof::test
