// Each run is capped, so that a quadratic path or a hoarded input fails and does not just crawl.
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

#ifdef PLAYPROOF_SANITIZED
constexpr bool kSanitized = true;  // Its own memory and time would be all that is measured.
#else
constexpr bool kSanitized = false;
#endif

class Limits : public Sandbox {
 protected:
  // `source` is a shell command whose output is piped in.
  Ran capped(const std::string& source, const std::string& arguments) const {
    Ran ran = run(cat("(", source, ") | (ulimit -t 120; /usr/bin/time -q -f %M -o peak playproof ",
                      arguments, ") | tail -n 3"));
    if (!kSanitized) {
      EXPECT_LT(std::stoi(read("peak")), 72 * 1024) << source;
    }
    return ran;
  }

  static std::string endless(const std::string& text, int megabytes) {
    return cat("yes -- ", shell_word(text), " | tr -d '\\n' | head -c ", megabytes,
               kSanitized ? "0000" : "000000");
  }

  std::string code = code_of(certified_game(true, key_of(1)));
};

TEST_F(Limits, AHundredMegabyteThreadIsScannedInLittleMemory) {
  for (const char* filler : {"PP1-", "보통의 글 and some text, "}) {
    EXPECT_EQ(capped(cat(endless(filler, 100), "; echo ' ", code, "'"), "verify - --json")
                  .column("verdict"),
              "valid")
        << filler;
  }
}

TEST_F(Limits, ALongMailBodyOrPageIsScannedInLittleMemory) {
  const std::string mail = cat("printf 'Content-Transfer-Encoding: base64\\n\\n'; (",
                               endless("some text, ", 70), "; echo ' ", code, "') | base64 -w 0");
  EXPECT_EQ(capped(mail, "verify - --json").column("verdict"), "valid");
  const std::string page = cat("echo '<html>'; ", endless("PP1-CALC-1-0 ", 6));
  EXPECT_THAT(capped(page, "verify - --json").column("verdict"), HasSubstr("damaged"));
}

TEST_F(Limits, NoFillerMakesTheScanQuadratic) {
  for (const char* filler :
       {"PP1-CALC-", "PP1-x-ZZZY", "P<", "P<a P>", "PP1-CALC-1-ZZZY<a ", "=", "&amp;", "\\", "|",
        "1||", "1|a", "ZZZY04", "P\",{\"a\":\"", "p<a playproof"}) {
    EXPECT_THAT(capped(cat(endless(filler, 4), "; echo ' ", code, "'"), "verify - --json")
                    .column("verdict"),
                ::testing::ContainsRegex("(^| )valid$"))
        << filler;
  }
}

TEST_F(Limits, PastEachOneTheRefusalIsClear) {
  const std::string start = R"({"playproof":1,"rules":"calc-1","deal":{"decks":[[]]},)";
  const std::string seats = R"("seats":[{"name":"A"},{"name":"B"}],)";
  for (const auto& [text, words] : std::map<std::string, std::string>{
           {cat(start, seats, "\"moves\":[", repeated("\"draw\",", 100000), "\"draw\"]}"),
            "more than 100000 moves"},
           {cat(start, "\"seats\":", repeated("[", 100000), repeated("]", 100000), '}'),
            "deeper than the limit of 16"},
           {cat(start, replaced(seats, "\"A\"", cat('"', repeated("가", 65), '"')),
                "\"moves\":[]}"),
            "longer than 64 characters"},
           {cat(start, "\"seats\":[", repeated("0,", 2000000), "0]}"), "more than 100000 items"},
           {start + std::string(5 << 20, ' '), "limit of 4 MiB"},
           {cat("<java class=\"java.beans.XMLDecoder\">", repeated("<a>", 1000000)),
            "more than 200000 tags"},
           {cat(std::string("\xAC\xED\0\5", 4), std::string(100000, 's')), "deeper than 400"}}) {
    write("input", text);
    for (const char* source : {"cat input", "gzip <input"}) {
      const Ran ran = capped(source, "verify - --json");
      EXPECT_EQ(ran.column("reason"), "past-limit") << words;
      EXPECT_THAT(ran.out, HasSubstr(words));
    }
  }
}

TEST_F(Limits, AnEndlessLineOrAGzipBombEndsTheRun) {
  const Organiser organiser(sample_manifest(false));
  const Lines log = organiser.closed(organiser.open_log());
  write("head", log[0] + '\n');
  write("rest", text_of({log.begin() + 1, log.end()}));
  const Ran long_line =
      capped("cat head; head -c 9000000 /dev/zero | tr '\\0' x; echo; cat rest", "audit - --json");
  EXPECT_EQ(cat(long_line.column("reason"), ' ', long_line.column("games")), "past-limit 8");
  EXPECT_THAT(capped("cat head; tr '\\0' x </dev/zero", "audit - --json").out,
              HasSubstr("this line does not end"));
  ok("head -c 16000000 /dev/zero | tr '\\0' ' ' | gzip >spaces.gz; gzip <head >head.gz");
  for (const char* command : {"verify", "audit"}) {
    const std::string bomb =
        cat(command[0] == 'a' ? "cat head.gz; " : "", "while cat spaces.gz; do :; done");
    EXPECT_THAT(capped(bomb, cat(command, " - --json")).column("reason"), HasSubstr("past-limit"))
        << command;
  }
}

}  // namespace
}  // namespace playproof::test
