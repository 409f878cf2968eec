// Each ordinary way for a code or a file to travel must give what the clean one gives.
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

std::string every(std::string_view text, std::size_t step, std::string_view between) {
  std::string spread;
  for (std::size_t at = 0; at < text.size(); at += step)
    spread += cat(at == 0 ? "" : between, text.substr(at, step));
  return spread;
}

std::string each_letter(std::string_view text, const std::function<std::string(char)>& spell) {
  return join(text, "", spell);
}

std::string full_width(std::string_view text) {
  std::string wide;
  for (const char letter : text) append_utf8(wide, letter + 0xFEE0);
  return wide;
}

std::string quoted_printable(std::string_view text) {
  const std::string escaped = each_letter(text, [](char byte) {
    return byte >= ' ' && byte != '=' && byte < 0x7F
               ? std::string(1, byte)
               : '=' + upper_ascii(to_hex(bytes_of({&byte, 1})));
  });
  std::string wrapped;
  for (std::size_t at = 0, column = 0; at < escaped.size(); ++at, ++column) {
    if (column >= 70 && escaped[at - 1] != '=' && escaped[at - 2] != '=') {
      wrapped += "=\r\n";
      column = 0;
    }
    wrapped += escaped[at];
  }
  return wrapped;
}

class Travel : public Sandbox {
 protected:
  std::vector<std::string> forms_of(const std::string& text) const {
    std::vector<std::string> forms{
        lower_ascii(text),
        full_width(text),
        full_width(lower_ascii(text)),
        replaced(replaced(text, "0", "O"), "1", "I"),
        replaced(replaced(text, "0", "o"), "1", "l"),
        each_letter(text, [](char letter) { return cat("&#", int{letter}, ';'); }),
        each_letter(
            text,
            [](char letter) { return cat("<span style=\"color: red\">", letter, "</span>"); }),
        nlohmann::json{{"channel", "playproof"},
                       {"text", every(full_width(text), 90, "\r\n\u200B")}}
            .dump(-1, ' ', true),
        cat("2026-12-25,\"민지\",\"won: ", every(text, 50, "\r\n"), "\",3"),
        quoted_printable(
            cat("이겼어요 <p class=\"x\">", every(text, 30, "\u200B<br class=\"y\">"))),
        cat("<a href=\"https://example.org/?code=", text, "\">my code</a>")};
    for (const char* between : {"\n",
                                "\r\n",
                                "\r",
                                " ",
                                " \r\n",
                                "\n> ",
                                "\n>> > ",
                                "\n    ",
                                "\n\n",
                                "\n| ",
                                "-\n",
                                "  \n",
                                "\\\n",
                                "\u00A0",
                                "\u3000",
                                "\u200B",
                                "\u200C",
                                "\u200D",
                                "\u2060",
                                "\uFEFF",
                                "\u00AD",
                                "\u200E",
                                "\uFE0F",
                                "<wbr>",
                                "<br />\n&gt; ",
                                "</div><div>",
                                "<!-- x -->",
                                "&shy;",
                                "&#x200b;",
                                "&amp;#8203;",
                                "&ZeroWidthSpace;",
                                "&nbsp;",
                                "\\n",
                                "\\r\\n> ",
                                "\\u200b",
                                "\\u003cbr\\u003e",
                                "[/b][b]",
                                "[color=#ff0000]",
                                "**",
                                "||\n||",
                                "=\n",
                                "=20\r\n",
                                "%0A"}) {
      for (const std::size_t step : {1, 7, 64}) {
        // A dash at a line's end is hyphenation only after the score.
        if (between[0] != '-' || step == 64) forms.push_back(every(text, step, between));
      }
    }
    for (const char* dash :
         {"–", "—", "‑", "−", "－", " - ", " – ", "--", "\\-", "&ndash;", "&#45;", "&#8209;", "ㅡ"})
      forms.push_back(replaced(text, "-", dash));
    for (const auto& [left, right] :
         std::vector<std::pair<std::string, std::string>>{{"코드는", "입니다"},
                                                          {"「", "」"},
                                                          {"(", ")."},
                                                          {"`", "`"},
                                                          {"```\n", "\n```"},
                                                          {"**", "**"},
                                                          {"_", "_"},
                                                          {"||", "||"},
                                                          {"[code]", "[/code]"},
                                                          {"<", ">"},
                                                          {"[", "](link)"},
                                                          {"code:", "lol"},
                                                          {"“", "”"},
                                                          {"if a < b then ", " > c"}}) {
      forms.push_back(cat(left, text, right));
    }
    return forms;
  }

  // The same file as Windows, macOS and editors save it, by name.
  std::vector<std::string> saved_forms(const std::string& name, const std::string& text) const {
    const std::string crlf = replaced(text, "\n", "\r\n");
    const std::string folder = "내 문서/new folder/";
    const std::map<std::string, std::string> plain{
        {"bom", "\xEF\xBB\xBF" + crlf},
        {"crlf", crlf},
        {"blank", cat("\n\n", replaced(text, "\n", "\n \r\n"))},
        {"unended", std::string(trim(text))},
        {"nfd", replaced(text, "민지", "\u1106\u1175\u11AB\u110C\u1175")}};
    std::vector<std::string> names;
    for (const auto& [form, bytes] : plain)
      write(names.emplace_back(cat(folder, form, ' ', name)), bytes);
    for (const char* encoding : {"UTF-16", "UTF-32"}) {
      ok(cat("iconv -t ", encoding, " >",
             shell_word(names.emplace_back(cat(folder, encoding, ' ', name)))),
         crlf);
    }
    ok("gzip >" + shell_word(names.emplace_back(cat(folder, name, ".gz"))), text);
    return names;
  }

  SecretKey key = key_of(1);
  Record win = certified_game(true, key);
  std::string code = code_of(win);
};

TEST_F(Travel, ACodeInAnyFormIsValidAndAFakeOneIsStillCaught) {
  const std::string blackjack = code_of(certified_game(true, key, 0, "blackjack-1"));
  for (const auto& [text, verdict] : std::map<std::string, std::string>{
           {code, "valid"},
           {blackjack, "valid"},
           {"PP1-CALC-NEG7" + code.substr(code.rfind('-')), "invalid"},
           {code.substr(0, 200), "damaged"}}) {
    const std::vector<std::string> forms = forms_of(text);
    for (std::size_t index = 0; index < forms.size(); ++index)
      write(cat("posts/", index), "Hello,\n\n" + forms[index] + "\nBye");
    std::map<std::string, std::string> found;
    for (const auto& item : run("playproof verify posts --json").objects())
      found[item["source"]] += item["verdict"].get<std::string>();
    for (std::size_t index = 0; index < forms.size(); ++index) {
      EXPECT_EQ(found[cat("posts/", index, forms[index].starts_with("```") ? ":4" : ":3")], verdict)
          << forms[index].substr(0, 120);
    }
  }
}

TEST_F(Travel, ACodeThatAWordFilterMaskedIsDamagedWhereverTheMaskIs) {
  for (const std::string& text : {code, code_of(certified_game(true, key, 0, "blackjack-1"))}) {
    std::string thread;
    std::vector<std::string> expected;
    for (const char* mask : {"*", "_", "?", "#", "♡"}) {
      for (std::size_t at = 4; at < text.rfind('-'); ++at) {
        for (std::size_t size = 1; at + size <= text.find('-', at); ++size) {
          thread += cat(text.substr(0, at), repeated(mask, size), text.substr(at + size), '\n');
          expected.emplace_back("damaged");
        }
      }
    }
    EXPECT_EQ(run("playproof verify - --json", thread).column("verdict"), join(expected, " "));
  }
  const std::string raised =
      cat("PP1-CALC-**", win.ending->scores[0], "0**", code.substr(code.rfind('-')));
  EXPECT_EQ(run("playproof verify - --json", raised).column("reason"), "altered-claim");
}

TEST_F(Travel, ACodeCutAnywhereNeverSwallowsTheNext) {
  for (const char* between : {"", " ", "\n", "... "}) {
    std::string thread;
    std::string expected;
    for (std::size_t length = 10; length < code.size(); ++length) {
      thread += cat(code.substr(0, length), between, code, '\n');
      expected += "damaged valid ";
    }
    EXPECT_EQ(run("playproof verify - --json", thread).column("verdict") + ' ', expected)
        << between;
  }
  EXPECT_EQ(ok("playproof verify - --json", cat(code, code, ',', code)).column("source"),
            "stdin:1 stdin:1 stdin:1");
}

TEST_F(Travel, ABase64MailAndACodeAcrossEveryChunkBoundaryAreRead) {
  write("mail.eml",
        cat("Content-Transfer-Encoding: base64\r\n",
            "Subject: x\r\nContent-Transfer-Encoding: BASE64\r\n\r\n",
            every(to_base64(bytes_of(cat("안녕하세요 ", code))), 76, "\r\n"), "\r\n--end--\r\n"));
  EXPECT_EQ(ok("playproof verify mail.eml --json").column("source"), "mail.eml:5");
  const std::string thread =
      repeated(cat("가나다", every(full_width(code), 99, "\n"), "라\n"), 700);
  for (const char* encoding : {"UTF-8", "UTF-16", "CP949"}) {
    EXPECT_THAT(ok(cat("iconv -t ", encoding, " | playproof verify - | tail -n 1"), thread).out,
                HasSubstr("700 checked: 700 valid"))
        << encoding;
  }
}

TEST_F(Travel, EveryKindOfFileIsReadAsWindowsOrMacOsSavesIt) {
  for (const std::string& text : {file_of(win), cat("민지의 코드\n", code, '\n')}) {
    for (const std::string& name : saved_forms("game", text)) {
      EXPECT_EQ(ok("playproof verify --json " + shell_word(name)).column("claimed_name"), "민지")
          << name;
    }
  }
  for (const std::string& name :
       saved_forms("roster", cat("민지 ", key.public_key().text(), '\n'))) {
    EXPECT_EQ(
        ok(cat("playproof verify --json ", code, " --roster ", shell_word(name))).column("player"),
        "민지")
        << name;
  }
  key.save(path("a.key"));
  for (const char* file : {"a.key", "a.key.pub"}) {
    for (const std::string& name : saved_forms(file, read(file))) {
      EXPECT_EQ(ok("playproof key show " + shell_word(name)).out, key.public_key().text() + '\n')
          << name;
    }
  }
  const std::string event = R"({"name": "민지", "rules": "blackjack", "games": 2,
    "entrants": [{"name": "민지", "seat": "bot:basic-1"}]})";
  for (const std::string& name : saved_forms("event", event)) {
    EXPECT_EQ(ok("rm -f log; playproof tournament --json --key a.key --out log " + shell_word(name))
                  .column("name"),
              "민지")
        << name;
  }
  const std::string clean = ok("playproof audit - --json <log").out;
  for (const std::string& name : saved_forms("log", read("log"))) {
    EXPECT_EQ(ok("playproof audit - --json <" + shell_word(name)).out, clean) << name;
  }
  EXPECT_EQ(ok("playproof play calc --certify --seat bot:greedy-1 --out nfd.json --name "
               "\u1106\u1175\u11AB\u110C\u1175 >/dev/null; "
               "playproof verify nfd.json --json")
                .column("claimed_name"),
            "민지");
}

TEST_F(Travel, ARosterIsReadAsASpreadsheetExportsIt) {
  const auto with_roster = [&](const std::string& text) {
    write("roster.csv", replaced(replaced(text, "KEY", key.public_key().text()), "OTHER",
                                 key_of(2).public_key().text()));
    const Ran ran = run(cat("playproof verify --json --roster roster.csv ", code));
    return ran.status == 0 ? ran.column("player") : ran.err;
  };
  for (const char* text :
       {"Kim, \"MJ\" KEY # captain\nB OTHER", "\"Kim, \"\"MJ\"\"\",KEY\r\nB,OTHER",
        "Kim, \"MJ\";KEY;\n;;\nB;OTHER;", "KEY\tKim, \"MJ\"\nOTHER\tB",
        "Spring Cup,,\n,,\nNo,Name,Key\n1,B,OTHER\n2, \"Kim, \"\"MJ\"\"\" , \"KEY\"\n",
        "sep=;\n타임스탬프;공개 키;이름;메모\n2026-12-25;KEY;Kim, \"MJ\";\"two\nlines\"\n",
        "# a\nKim, \"MJ\"\u00A0KEY\nKim, \"MJ\" KEY"}) {
    EXPECT_EQ(with_roster(text), "Kim, \"MJ\"") << text;
  }
  EXPECT_THAT(with_roster("A KEY\nB KEY"), HasSubstr("roster.csv:2: one key has two names"));
  EXPECT_THAT(with_roster("A KEY\n\nA OTHER"),
              HasSubstr("roster.csv:3: \"A\" has two keys, here and on line 1"));
  EXPECT_THAT(with_roster("A KEY\nB"), HasSubstr("roster.csv:2: it has no public key"));
  EXPECT_THAT(with_roster("A " + key.public_key().text().substr(0, 40) + "\nB OTHER"),
              HasSubstr("roster.csv:1: the key cannot be used"));
  EXPECT_THAT(with_roster("Cup,\n이름,공개 키\nB,\nA,KEY"),
              HasSubstr("roster.csv:3: it has no public key"));
  EXPECT_EQ(with_roster("Player keys\nDecember\nA KEY"), "A");
  EXPECT_THAT(run("playproof verify --roster roster.csv " + code).err,
              HasSubstr("roster.csv:2: read as a title"));
  EXPECT_THAT(with_roster("A,Seoul,KEY"), HasSubstr("several columns could be the name"));
}

TEST_F(Travel, AReportReplacesOnlyAnEarlierReport) {
  const Organiser organiser(sample_manifest(false));
  write("log", text_of(organiser.closed(organiser.open_log())));
  write("game.json", file_of(win));
  for (const char* command :
       {"verify game.json --csv", "verify game.json --rank --csv", "audit log --csv",
        "verify game.json --html", "audit log --html", "replay game.json --html"}) {
    ok(cat("playproof ", command, " report && playproof ", command, " report"));
    for (const std::string& text : {cat("<!doctype html><title>Playproof</title>", code),
                                    std::string("rank,name\n1,A\n"), std::string("PK\x03\x04")}) {
      write("mine", text);
      EXPECT_THAT(run(cat("playproof ", command, " mine")).err,
                  HasSubstr("mine is not an earlier report"))
          << command;
      EXPECT_EQ(read("mine"), text) << command;
    }
  }
}

TEST_F(Travel, AWrongFileIsSentToItsCommandAndASecretIsNeverPrinted) {
  key.save(path("a.key"));
  const Organiser organiser(sample_manifest(false));
  write("log", text_of(organiser.closed(organiser.open_log())));
  write("game.json", file_of(win));
  write("thread.txt", code);
  write("weekly.json", R"({"name": "W", "rules": "calc-1", "roster": "r.txt"})");
  write("typo.json", R"({"name": "W", "rules": "calc-1", "games": 1, "entrance": []})");
  write("typo2.json", R"({"name": "W", "rules": "calc-1", "atempts": 1})");
  write("cup.json", read_file(source_path("samples/event.json")));
  const std::string secret = lines_of(read("a.key")).at(1);
  write("leak.txt", "A " + secret);
  write("a.xlsx", "PK\x03\x04" + std::string(26, '\0'));
  write("a.hwp", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1" + std::string(16, '\0'));
  write("season.json", R"({"name": "W", "events": [{"name": "A", "rules": "calc-1"}]})");
  write("weekly2.json", R"({"name": "W", "rules": "calc-1"})");
  write("typo3.json", R"({"game": "calc", "name": "W", "rules": "calc-1"})");
  const std::string event = " --key a.key --out out.jsonl";
  for (const auto& [command, words] : std::vector<std::pair<std::string, std::string>>{
           {"verify log", "`playproof audit`"},
           {"replay log", "`playproof audit`"},
           {"audit game.json", "`playproof verify`"},
           {"audit thread.txt", "`playproof verify`"},
           {"verify cup.json", "`playproof tournament`"},
           {"audit cup.json", "`playproof tournament`"},
           {"verify season.json", "`playproof season run`"},
           {"replay season.json", "`playproof season run`"},
           {"audit season.json", "`playproof season run`"},
           {"tournament season.json" + event, "`playproof season run`"},
           {"referee season.json" + event, "`playproof season run`"},
           {"verify game.json --roster season.json", "`playproof season run`"},
           {"tournament log" + event, "`playproof audit`"},
           {"tournament weekly.json" + event, "`playproof referee`"},
           {"referee cup.json" + event, "`playproof tournament`"},
           {"play calc --key game.json", "`playproof replay`"},
           {"tournament typo.json" + event,
            "typo.json: it has the unknown key \"entrance\"; did you mean \"entrants\"?"},
           {"referee typo2.json" + event, "did you mean \"attempts\"?"},
           {"referee typo3.json" + event, "\"game\"; its keys are name, rules"},
           {"verify a.hwp", "save it as text"},
           {"audit a.xlsx", "save it as text"},
           {"verify game.json --roster a.xlsx", "save it as text or CSV"},
           {"referee weekly2.json --listen http://127.0.0.1:0" + event, "leave out \"http://\""},
           {"verify a.key", "secret key"},
           {"audit a.key", "secret key"},
           {"verify game.json --referee a.key", "secret key"},
           {"audit log --referee " + secret, "secret key"},
           {"verify game.json --roster a.key", "secret key"},
           {"verify game.json --roster leak.txt", "secret key"},
           {"verify " + secret, "secret key"}}) {
    const Ran ran = run("playproof " + command);
    EXPECT_EQ(ran.status, 2) << command;
    EXPECT_THAT(ran.err, HasSubstr(words)) << command;
    EXPECT_THAT(ran.out + ran.err, Not(HasSubstr(secret.substr(80, 20)))) << command;
  }
}

}  // namespace
}  // namespace playproof::test
