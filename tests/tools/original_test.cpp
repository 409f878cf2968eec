#include <nlohmann/json.hpp>

#include "tests/support/logs.hpp"
#include "tests/support/original_files.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

class Original : public Sandbox {
 protected:
  std::string verdicts(const std::string& text) const {
    return run("playproof verify - --json", text).column("verdict");
  }
  const std::string code{kOriginalCode};
};

TEST_F(Original, EveryRealCodeGetsItsExpectedVerdict) {
  if (original_data("").empty()) GTEST_SKIP() << "the original Calc's data is not here";
  std::vector<json> cases;
  for (const std::string& line : lines_of(read_file(original_data("codes.jsonl"))))
    cases.push_back(json::parse(line));
  ASSERT_EQ(cases.size(), 103U);
  // Bare, within a sentence, and as JSON spells them with and without \u.
  const std::vector<std::function<std::string(const json&)>> spellings{
      [](const json& text) { return text.get<std::string>(); },
      [](const json& text) { return cat("내 점수는 ", text.get<std::string>(), "입니다!"); },
      [](const json& text) { return text.dump(); },
      [](const json& text) { return text.dump(-1, ' ', true); }};
  for (const auto& spell : spellings) {
    std::map<std::string, std::string> found;
    for (const json& item :
         run("playproof verify - --json",
             join(cases, "\n", [&](const json& each) { return spell(each["code"]); }))
             .objects()) {
      found[item["source"]] += item["verdict"].get<std::string>();
    }
    for (std::size_t index = 0; index < cases.size(); ++index) {
      const std::string verdict = found[cat("stdin:", index + 1)];
      EXPECT_TRUE(cases[index]["expect"].is_null() ? verdict != "valid"
                                                   : cases[index]["expect"] == verdict)
          << spell(cases[index]["code"]) << " is " << verdict;
    }
  }
}

TEST_F(Original, EveryRealReplayConvertsOrSaysWhereAMoveIsMissing) {
  if (original_data("").empty()) GTEST_SKIP() << "the original Calc's data is not here";
  for (const std::string ending : {".crex", ".crep"}) {
    for (const std::string name : {"ai-2-no-draw", "ai-3-skips", "mixed-3-times-sign"}) {
      const json played = json::parse(read_file(original_data(cat("replays/", name, ".json"))));
      const Ran ran = ok(cat("playproof replay --json --out game.json ",
                             shell_word(original_data(cat("replays/", name, ending)))));
      EXPECT_EQ(ran.object()["scores"], played["result"]["scores"]);
      const json converted = json::parse(read("game.json"));
      for (const char* key : {"rules", "options", "seats", "deal", "moves"})
        EXPECT_EQ(converted[key], played[key]) << name << ending;
    }
    for (const auto& [name, move] :
         std::map<std::string, int>{{"human-2", 1}, {"certified-4", 4}}) {
      const Ran ran = run("playproof replay --json " +
                          shell_word(original_data(cat("replays/", name, ending))));
      EXPECT_EQ(cat(ran.column("verdict"), ' ', ran.column("reason"), ' ', ran.column("move"), ' ',
                    ran.status),
                cat("damaged unrecorded-move ", move, " 3"));
    }
  }
}

TEST_F(Original, ACodeThatAddsUpIsUnprovenAndNeverRanks) {
  const Ran ran = run("playproof verify --json " + shell_word(code));
  EXPECT_EQ(cat(ran.column("reason"), ' ', ran.status), "original-code 3");
  EXPECT_THAT(ran.out, HasSubstr("anyone can forge one"));
  EXPECT_EQ(run("playproof verify - --rank --json", code).out, "");
  EXPECT_EQ(verdicts(cat('9', code, '\n', replaced(code, "샘플 A", "Sample"))), "invalid invalid");
  EXPECT_THAT(run("playproof verify - --json", replaced(code, "샘플", "**")).out,
              HasSubstr("a forum that rewrites a name"));
  EXPECT_EQ(verdicts(cat(code.substr(0, code.size() - 3), '\n', code.substr(0, 48), '\n', code)),
            "damaged damaged unproven");
  EXPECT_EQ(verdicts("|1|2|3|4|5|6|7|8|9|10|11|12|13|14|total|\n||spoiler|| if (a || b)"), "");
}

TEST_F(Original, ACodeSurvivesItsTravelsToo) {
  for (const std::string& text :
       {cat("||", code, "||"), cat("<td>", replaced(code, "샘플 ", "&#49368;플&nbsp;"), "</td>"),
        replaced(code, "2026", "20\u200B26"),
        replaced(code, "샘플", "\u1109\u1162\u11B7\u1111\u1173\u11AF"),
        replaced(replaced(code, "샘", "=EC=83=98"), "||calc", "||ca=\r\nlc"),
        cat("> ", replaced(code, "||25", "||2\n> 5")), replaced(code, " A", "\nA"),
        cat(code.substr(0, code.size() - 4), '\n', code.substr(code.size() - 4))}) {
    EXPECT_EQ(verdicts(text), "unproven") << text;
  }
  EXPECT_EQ(verdicts(cat(code, " and ", code, ' ', code_of(certified_game(true, key_of(1))))),
            "unproven unproven valid");
}

TEST_F(Original, ANameInOtherBytesNeedsItsEncodingAndBlamesNobody) {
  const std::string korean = ok("iconv -t CP949", code).out;
  const auto verdict_in = [&](const char* encoding, const std::string& text) {
    return run(cat("playproof verify - --json --encoding ", encoding), text).column("verdict");
  };
  EXPECT_EQ(verdict_in("cp949", korean), "unproven");
  EXPECT_EQ(verdict_in("cp949", code), "unproven");
  EXPECT_EQ(verdict_in("windows-1252", korean), "damaged");
  // The last is a Korean name whose bytes in CP949 are also well-formed UTF-8.
  for (const std::string& text : {korean, replaced(code, "샘플", "=BB=F9=C7=C3"),
                                  replaced(code, "샘플", "\xC3\xB5\xC8\xA3")}) {
    const Ran ran = run("playproof verify - --json", text);
    EXPECT_EQ(ran.column("verdict"), "damaged") << text;
    EXPECT_THAT(ran.column("message"), HasSubstr("--encoding")) << text;
  }
}

TEST_F(Original, StrayBytesBeforeACodeDoNotHideItsTags) {
  const std::string tagged =
      replaced(replaced(code, "샘플", "&#49368;&#54540;"), "2026", "20<wbr>26");
  EXPECT_EQ(verdicts(cat(repeated("보통의 글", 100), '\n', repeated("\xFF", 100), ' ', tagged)),
            "unproven");
}

TEST_F(Original, BothReplayFormatsAreReadAndTheirDamageIsNamed) {
  for (const auto& save : {crex_of, crep_of}) {
    const auto judged = [&](const std::string& bytes) {
      write("game", bytes);
      const Ran ran = run("playproof replay game --json");
      return cat(ran.column("verdict"), ' ', ran.column("move"), ' ', ran.column("scores"));
    };
    const std::string whole = save(original_game(false));
    EXPECT_EQ(judged(whole), R"(unproven null ["3","19"])");
    EXPECT_THAT(ok("playproof replay game").out, HasSubstr("샘플 A laid"));
    EXPECT_EQ(judged(save(original_game(true))), "damaged 2 []");
    EXPECT_EQ(judged(whole.substr(0, whole.size() / 2)), "damaged null []");
  }
}

}  // namespace
}  // namespace playproof::test
