// Whatever looks like a code or a replay gets a verdict or a warning, in any wrapping and encoding.
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "playproof/scan.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

std::string in_lines(std::string_view text, std::size_t width, std::string_view line_end) {
  std::string lines;
  for (std::size_t at = 0; at < text.size(); at += width)
    lines += cat(text.substr(at, width), line_end);
  return lines;
}

std::string mail_of(std::string_view body, std::string_view header = ": base64",
                    std::string_view line_end = "\r\n") {
  return cat("Content-Transfer-Encoding", header, "\r\n\r\n",
             in_lines(to_base64(bytes_of(body)), 75, line_end));
}

class Wrapping : public Sandbox {
 protected:
  // The verdicts, which must not depend on the size of the pieces. Sets `warnings`.
  std::string verdicts(const std::string& bytes, const std::string& encoding = "") {
    std::vector<std::string> results;
    for (const std::size_t size : {bytes.size(), std::size_t{7}}) {
      Scan scan(builtin_games());
      if (!encoding.empty()) scan.set_encoding(encoding);
      scan.open("file");
      for (std::size_t at = 0; at < bytes.size(); at += size)
        scan.feed(std::string_view(bytes).substr(at, size));
      scan.close();
      results.push_back(join(scan.take_items(), " ", [](const Scan::Item& item) {
        return std::string(to_string(item.report.verdict));
      }));
      warnings = join(scan.take_warnings(), "\n");
    }
    EXPECT_EQ(results[0], results[1]);
    return results[0];
  }

  const Record win = certified_game(true, key_of(1));
  const std::string code = code_of(win);
  const std::string payload = code.substr(code.rfind('-') + 1);
  const std::string score = cat(win.ending->scores[0]);
  const std::string forged = "PP1-CALC-987654-" + payload;
  std::string warnings;
};

TEST_F(Wrapping, AReplayInsideOtherTextIsMentionedAndHidesNoCode) {
  const std::string replay = file_of(win);
  for (const std::string& wrapped :
       {cat(R"({"messages": [{"content": ")", replaced(replay, "\"", "\\\""), "\"}]}"),
        cat(R"({"messages": [{"game": )", replay, "}]}"),
        cat("<pre>", replaced(replay, "\"", "&quot;"), "</pre>"),
        cat("<pre>", replaced(replay, "\":", "\"</span><span class=\"p\">:</span>"), "</pre>"),
        cat("1,\"", replaced(replay, "\"", "\"\""), "\""), "see " + replaced(replay, "\"", "”"),
        mail_of(replay) + "--end\n", replay}) {
    EXPECT_EQ(verdicts(cat(wrapped, "\n", forged)), "invalid") << wrapped;
    EXPECT_THAT(warnings, HasSubstr("a replay inside other text is not checked")) << wrapped;
  }
  verdicts(repeated("mine: " + replay, 23));
  EXPECT_THAT(warnings, HasSubstr("3 more replays"));
  verdicts(mail_of("PK\x03\x04 packed"));
  EXPECT_THAT(warnings, HasSubstr("file:3: this attachment is not checked"));
  EXPECT_EQ(verdicts(cat(R"({"playproof": [{"text": ")", code, "\"}]}")), "valid");
  EXPECT_EQ(warnings, "");
}

TEST_F(Wrapping, ACodeSplitByStylingIsJudgedAsItShows) {
  for (const std::string& form :
       {std::string(R"({"text": ["PP1-CALC-", {"type": "bold", "text": "@"}, "-$"]})"),
        std::string(R"([{"text":"P"},{"text":"P1-CALC-@","style":{"bold":true}},{"text":"-$"}])"),
        std::string(R"({\rtf1 \f0 PP1\endash CALC\'96{\b @}\u8203?\_\line $\par})")}) {
    EXPECT_EQ(verdicts(replaced(replaced(form, "@", score), "$", payload)), "valid") << form;
    EXPECT_EQ(verdicts(replaced(replaced(form, "@", score + "0"), "$", payload)),
              form.starts_with("{\\rtf") ? "invalid" : "damaged")
        << form;
  }
  EXPECT_EQ(verdicts(cat("{\\rtf1 ", in_lines(code, 50, "\\par\r\n"), '}')), "valid");
  EXPECT_EQ(verdicts(cat("P<w:t>P1-CALC-<w:t>", score, "</w:t>-<w:t>", payload)), "damaged");
  EXPECT_EQ(verdicts(cat(R"({\rtf1 PP1-CALC\u8209-)", score, R"({\*\bkmkstart _1}-)", payload)),
            "valid");
  EXPECT_THAT(
      verdicts(cat(R"([{"text":"PP1-CALC-)", score, R"("},{"emoji":"zero"},{"text":"-)", payload)),
      Not(HasSubstr("valid")));
  // The digits of a field that nobody sees are not part of the score.
  EXPECT_EQ(verdicts(cat(R"([{"text":"PP1-CALC-)", score, R"(","id":"7"},{"n":7,"text":"-)",
                         payload, "\"}]")),
            "valid");
  EXPECT_EQ(verdicts(cat(R"([{"text":"PP1-CALC-7","href":")", forged, R"("},{"text":"x"}])")),
            "damaged invalid");
}

TEST_F(Wrapping, RunsAreJoinedOnlyBetweenTheStringsOfJson) {
  for (const char* hidden : {R"(":55},")", R"(""55"},")", R"(","n":55},{"text":")"}) {
    const std::string shown = cat("PP1-CALC-", score, hidden, '-', payload);
    for (const char* before : {"", "[1] ", "{\"a\": 1}\n", "see [{\"text\":\""})
      EXPECT_EQ(verdicts(before + shown), "damaged") << before << hidden;
    for (const char* quote : {"\\\"", "\\u0022", "&quot;"}) {
      EXPECT_EQ(verdicts(cat(R"([{"text":")", replaced(shown, "\"", quote), "\"}]")), "damaged")
          << quote << hidden;
    }
  }
  for (const char* hidden : {R"(":55},")", R"(""55"},")"}) {
    for (const char* before : {"[\"", "[{\"", "[{\"text\":\""})
      EXPECT_EQ(verdicts(cat(before, "PP1-CALC-", score, hidden, '-', payload)), "damaged")
          << before;
  }
  EXPECT_EQ(verdicts(cat("\xEF\xBB\xBF", R"({"a":[-1.5e3,{},[],null,"\"\\"]})", '\n',
                         R"(["PP1-CALC-",{"text":")", score, R"("},"-)", payload, "\"]")),
            "valid");
}

TEST_F(Wrapping, AGuessedJoinAccusesNobody) {
  for (const std::string& start :
       {cat(R"([{"text":"PP1-CALC-"},{"user":"b","text":"5"},{"text":")", score, '-'),
        cat(R"([{"text":"PP1-CALC-","poll":{"text":"5"}},{"text":")", score, '-'),
        cat(R"([{"text":"PP1-CALC-987654-"},{"user":"b","text":")")})
    EXPECT_EQ(verdicts(cat(start, payload, "\"}]")), "damaged") << start;
  EXPECT_EQ(verdicts(cat(R"([{"text":"see "},{"text":")", forged, R"("},{"text":"!"}])")),
            "invalid");
}

TEST_F(Wrapping, AGarbledPayloadBehindAnUnreadableClaimIsDamage) {
  std::string garbled = payload;
  garbled[70] = garbled[70] == 'X' ? 'Y' : 'X';
  for (const char* prefix :
       {"PP1-CАLC-55-", "PP1-KALC-55-", "PP1-CALC-#55-", "PP1-KALC-5-5-", "PP1-KALC-55 ", "PP1-"})
    EXPECT_EQ(verdicts(cat(prefix, garbled, '\n', code)), "damaged valid") << prefix;
  EXPECT_EQ(verdicts(cat("app1-test-0001-nightly: post your PP1-CALC-... code",
                         repeated(" of your win", 3000), ' ', code)),
            "valid");
}

TEST_F(Wrapping, ACodeThatGoesOnIsNoExcerpt) {
  const std::string page = cat("<p>", code, "</p><p>");
  const std::string talk = repeated("<p>Well done, how did you do it?</p>", 30);
  std::string garbled = code;
  garbled[150] = garbled[150] == 'X' ? 'Y' : 'X';
  for (const char* gap : {"<wbr>", " ", "</p><p>", "…", "é"}) {
    for (const std::string& text : {garbled, lower_ascii(garbled), garbled.substr(0, 200)}) {
      EXPECT_EQ(verdicts(cat(page, text.substr(0, 30), gap, in_lines(text.substr(30), 10, gap),
                             "</p>", talk)),
                "valid damaged")
          << gap << text;
    }
  }
  for (const char* stop : {"…", "...", " &hellip;", "</p>", "\">"}) {
    for (const std::size_t size : {10, 90})
      EXPECT_EQ(verdicts(cat(page, code.substr(0, size), stop, talk)), "valid") << stop << size;
  }
}

TEST_F(Wrapping, Base64IsReadAsTheStandardAllowsAndToItsEnd) {
  const std::string body = cat("안녕 ", code, '\n', forged);
  for (const char* header : {":base64", " :\t BASE64 ", ":\r\n base64", ": (packed) base64"})
    EXPECT_EQ(verdicts(mail_of(body, header)), "valid invalid") << header;
  for (const char* line_end : {" \r\n", "\t\n", "\r\n\r\n", "!\n"})
    EXPECT_EQ(verdicts(mail_of(body, ": base64", line_end)), "valid invalid") << line_end;
  EXPECT_EQ(verdicts(mail_of(mail_of(body))), "valid invalid");
  write("long.eml", mail_of(cat(code, repeated("\nsome talk", 500000), forged)));
  EXPECT_EQ(run("playproof verify long.eml --json").column("verdict"), "valid invalid");
}

TEST_F(Wrapping, APagesExcerptOfAWholeCodeIsNotDamage) {
  const auto summary = [](const std::string& text) {
    return cat("<meta name=\"description\" content=\"", text.substr(0, 90), "…\">\n");
  };
  EXPECT_EQ(verdicts(cat(summary(code), "<p>", code, "</p>", summary(code))), "valid");
  EXPECT_EQ(verdicts(cat(summary(forged), "<p>", code, "</p>")), "damaged valid");
  EXPECT_EQ(verdicts(summary(code)), "damaged");
}

TEST_F(Wrapping, JsonThatIsNotOursIsNotDamage) {
  write("export/day.json", cat(R"([{"text": ")", code, "\"}]"));
  write("export/users.json", R"([{"name": "Sample A"}])");
  write("export/empty.json", "[]");
  write("export/about.json", R"({"channel": {"name": "cards", "rules": "be kind"}})");
  EXPECT_EQ(ok("playproof verify export --json").column("verdict"), "valid");
  EXPECT_THAT(run("playproof verify export/about.json").err, HasSubstr("holds no code"));
  EXPECT_EQ(verdicts(replaced(file_of(win), "playproof", "play")), "damaged");
  EXPECT_EQ(verdicts("{\"play"), "damaged");
}

TEST_F(Wrapping, NoEncodingHidesACode) {
  const std::string wide = "\xA3\xD0\xA3\xD0\xA3\xB1";  // PP1 in CP949's full-width letters.
  for (const char* encoding : {"", "cp949", "shift_jis", "windows-1252", "utf-16le"}) {
    EXPECT_EQ(verdicts("mine:\xA0" + forged, encoding), "invalid") << encoding;
    EXPECT_EQ(verdicts("코드는" + forged, encoding), "invalid") << encoding;
    EXPECT_EQ(verdicts(in_lines(code, 9, "\xAD"), encoding), "valid") << encoding;
    EXPECT_EQ(verdicts(cat("caf\xE9 ", wide, forged.substr(3)), encoding), "invalid") << encoding;
    EXPECT_EQ(verdicts(file_of(win), encoding), "valid") << encoding;
  }
}

TEST_F(Wrapping, AReplayIsReadInTheEncodingThatIsNamed) {
  // In CP949 this name is also well-formed UTF-8.
  const Record game = certified_game(true, key_of(1), 0, "calc-1", "천호");
  EXPECT_EQ(verdicts(ok("iconv -t CP949", file_of(game)).out, "cp949"), "valid");
  EXPECT_EQ(verdicts(ok("iconv -t UTF-32", file_of(game)).out, "utf-32"), "valid");
  const std::string korean = ok("iconv -t CP949", file_of(win)).out;
  EXPECT_EQ(verdicts(korean, "cp949"), "valid");
  EXPECT_EQ(verdicts(korean), "damaged");
  EXPECT_EQ(verdicts(korean, "windows-1252"), "damaged");
  EXPECT_THAT(run("playproof verify -", korean).out, HasSubstr("--encoding"));
  const std::string wide = ok("iconv -t UTF-16BE", file_of(win)).out;
  EXPECT_EQ(verdicts(wide, "utf-16be"), "valid");
  EXPECT_EQ(verdicts(file_of(certified_game(true, key_of(1), 0, "calc-1", "René"))), "valid");
  EXPECT_EQ(warnings, "");
  EXPECT_THROW(verdicts(code, "no-such"), std::invalid_argument);
}

}  // namespace
}  // namespace playproof::test
