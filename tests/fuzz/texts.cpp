// Threads, rosters and the original Calc's formats.
#include "common/text.hpp"
#include "libverify/code/code.hpp"
#include "libverify/record/names.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/games.hpp"
#include "tests/support/original_files.hpp"
#include "tools/games/calc/original/code.hpp"
#include "tools/games/calc/original/replay.hpp"
#include "tools/kit/scan/file_kind.hpp"
#include "tools/kit/scan/roster.hpp"
#include "tools/kit/scan/text_scanner.hpp"
#include "tools/posix/files/input.hpp"

namespace playproof::fuzz {
namespace {

using Seeds = std::vector<std::string>;

const std::string& honest_code() {
  static const std::string code = test::code_of(honest_records()[0]);
  return code;
}

std::vector<TextScanner::Found> scan(std::string text) {
  struct Scanning final : Reader {
    explicit Scanning(std::vector<TextScanner::Found>& found) : all(&found) {}
    bool feed(std::string_view piece) override {
      scanner.feed(piece);
      while (auto found = scanner.next()) all->push_back(std::move(*found));
      return true;
    }
    void finish(const FileEnd& /*end*/) override {
      scanner.finish();
      feed({});
    }
    TextScanner scanner{catalogue()};
    std::vector<TextScanner::Found>* all;
  };
  std::vector<TextScanner::Found> all;
  fetch_for({{.name = "thread", .bytes = std::move(text)},
             [&](const Source& /*file*/, std::string_view start) {
               type_of(start, catalogue());
               return std::make_unique<Scanning>(all);
             },
             Decoder({}, Decoder::EightBit::kLeave)});
  return all;
}

void fuzz_scanner(std::string_view input) {
  for (const auto& found : scan(std::string(input))) {
    if (found.judged) require(found.judged->reason.verdict != Verdict::kValid);
    if (verify_code(found.code, builtin_games()).verdict != Verdict::kValid) continue;
    const auto again = scan(found.code);
    require(again.size() == 1 && again[0].code == found.code);
  }
  // Whatever text comes before a code, it must not swallow it.
  std::string before = "a thread\n";
  for (const std::string_view line : split(input, '\n')) before += printable(line) + '\n';
  // It need not come last: what a mail body holds is reported where that body ends.
  require(std::ranges::any_of(scan(cat(before, '\n', honest_code())), [&](const auto& found) {
    return fold_letters(found.code) == fold_letters(honest_code()) &&
           std::cmp_equal(found.line, std::ranges::count(before, '\n') + 2);
  }));
}

Seeds scanner_seeds() {
  const std::string& code = honest_code();
  return {code,
          cat("> ", code.substr(0, 60), "=\r\n&#8203;<wbr>\\u200b[b]=E2=80=8B%0A", code.substr(60)),
          code.substr(0, 40),
          std::string(test::kOriginalCode),
          "\nContent-Transfer-Encoding: base64\n\nUFAxLUNBTEMtMS0=\n",
          cat("Content-Transfer-Encoding:\r\n (a) base64\r\n\r\n", to_base64(bytes_of(code)),
              " \r\n--"),
          cat(R"({"text": ["P", {"type": "bold", "text": "P1", "style": {"a": true}}, ")",
              code.substr(3), "\"]}"),
          cat(R"({\rtf1 P{\b P}\u8203?\'a31\endash )", code.substr(4), "\\par}"),
          "\xA3\xD0P1\x96" + code.substr(4),
          R"({"a": "{\"playproof\": 1}", "playproof": []})",
          std::string("\xFF\xFEP\0P\0", 6)};
}

void fuzz_roster(std::string_view input) {
  const auto roster = accepted<Mistake>([&] { return parse_roster(input, "roster").roster; });
  if (!roster) return;
  std::string written = "key,public name\n";
  for (const auto& [key, name] : *roster) {
    require(is_name(name));
    written += cat(PublicKey{.bytes = key}.text(), ",\"", join(split(name, '"'), "\"\""), "\"\n");
  }
  require(parse_roster(written, "again").roster == *roster);
}

Seeds roster_seeds() {
  const std::string one = test::key_of(1).public_key().text();
  const std::string two = test::key_of(2).public_key().text();
  return {cat("# a\n김 민지 ", one, "\nB ", two, " # b\n"),
          cat("Title\r\nno;이름;key\r\n1;\"A;\"\"a\";", one, "\r\n;;\r\n"),
          cat("#,Username,Name,Key\n1,a,\"#1 Fan\",\"untrusted comment: a\n", one, "\n\"\n")};
}

void fuzz_original_code(std::string_view input) {
  std::u32string line;
  while (!input.empty()) line += take_code_point(input);
  const auto codes = original::check_codes(line);
  for (const auto& code : codes) {
    const std::string message = code.message.english();
    require(code.reason.verdict != Verdict::kValid && printable(message) == message);
  }
  std::u32string genuine = U" . ";
  for (std::string_view rest = test::kOriginalCode; !rest.empty();)
    genuine += take_code_point(rest);
  const auto with_genuine = original::check_codes(line + genuine);
  require(std::ranges::any_of(with_genuine, original::is_consistent));
}

// What is read converts to a replay file that reads back the same.
void fuzz_original_replay(std::string_view input) {
  const Report report = original::check_replay(input, builtin_games());
  require(report.verdict != Verdict::kValid && !report.attributed &&
          printable(report.message) == report.message);
  if (report.record) require(test::check(*report.record).record == report.record);
}

const bool texts_added =
    add_target({"scanner", fuzz_scanner, scanner_seeds}) &&
    add_target({"roster", fuzz_roster, roster_seeds}) &&
    add_target({"original-code", fuzz_original_code,
                [] { return Seeds{std::string(test::kOriginalCode)}; }}) &&
    add_target({"crex", fuzz_original_replay,
                [] { return Seeds{test::crex_of(test::original_game(false))}; }}) &&
    add_target({"crep", fuzz_original_replay,
                [] { return Seeds{test::crep_of(test::original_game(true))}; }});

}  // namespace
}  // namespace playproof::fuzz
