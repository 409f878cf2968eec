#include <algorithm>

#include "common/text.hpp"
#include "playproof/audit.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

std::string corpus_file(std::string_view name) {
  return read_file(source_path(cat("tests/corpus/", name)));
}

AuditReport audit_in_pieces(std::string_view bytes, std::size_t piece = SIZE_MAX,
                            const Policy& policy = {}) {
  LogAudit audit(builtin_games(), policy);
  while (!bytes.empty()) {
    audit.feed(bytes.substr(0, piece));
    bytes.remove_prefix(std::min(piece, bytes.size()));
  }
  return audit.finish();
}

std::string outcome(const AuditReport& report) {
  return cat(to_string(report.verdict), ' ', report.reason);
}

std::string summary(const AuditReport& report) {
  std::string text = cat(outcome(report), ' ', report.games);
  for (const auto& finding : report.findings) text += cat(' ', finding.reason, '@', finding.line);
  for (const auto& row : report.standings) text += cat(' ', row.rank, row.name, '=', row.score);
  return text;
}

std::string as_utf16(std::string_view text) {
  std::string bytes = "\xFF\xFE";
  const auto add = [&](char32_t unit) {
    bytes += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
  };
  while (!text.empty()) {
    const char32_t letter = take_code_point(text);
    if (letter > 0xFFFF) add(0xD800 + ((letter - 0x10000) >> 10));
    add(letter > 0xFFFF ? 0xDC00 + (letter & 0x3FF) : letter);
  }
  return bytes;
}

TEST(PublicAudit, EveryCorpusLogKeepsItsVerdictHoweverItIsFed) {
  std::size_t logs = 0;
  for (const std::string& line : lines_of(corpus_file("files.txt"))) {
    if (!line.starts_with("logs/")) continue;
    SCOPED_TRACE(line);
    ++logs;
    const std::string name = line.substr(0, line.find(' '));
    const std::string log = corpus_file(name);
    const AuditReport whole = audit_in_pieces(log);
    EXPECT_EQ(cat(name, ' ', outcome(whole)), line);
    const std::string crlf = join(split(log, '\n'), "\r\n");
    for (const std::size_t piece : {1, 7, 4099}) {
      for (const std::string& bytes : {log, crlf, as_utf16(crlf)}) {
        EXPECT_EQ(summary(audit_in_pieces(bytes, piece)), summary(whole)) << piece;
      }
    }
  }
  EXPECT_GE(logs, 12U);
}

TEST(PublicAudit, DescribesTheEventAndRanksItsEntrants) {
  Manifest manifest = sample_manifest(false);
  manifest.games = 100;  // Longer than the decoder's chunk.
  const Organiser organiser(manifest);
  const std::string log = text_of(organiser.closed(organiser.open_log()));
  const AuditReport report =
      audit_in_pieces(log, SIZE_MAX, {.referee = organiser.key.public_key()});
  EXPECT_TRUE(report.reason == reason::kOk) << report.message;
  EXPECT_EQ(report.assurance, Assurance::kOrganiserAttested);
  EXPECT_THAT(report.proves, HasSubstr("the log is whole"));
  ASSERT_TRUE(report.event);
  EXPECT_EQ(report.event->name, "Sample Cup");
  EXPECT_EQ(report.event->id, organiser.event.id());
  EXPECT_EQ(report.event->key, organiser.key.public_key());
  EXPECT_EQ(report.event->rules, "calc-1");
  EXPECT_TRUE(report.closed);
  EXPECT_EQ(report.games, 100U);
  ASSERT_EQ(report.standings.size(), 4U);
  EXPECT_EQ(report.standings[0].rank, 1U);
  EXPECT_EQ(report.standings[3].name, "D");
  double points = 0;
  for (const auto& row : report.standings) points += std::stod(row.score);
  EXPECT_EQ(points, 600);  // Each game shares out 3 + 2 + 1.
  EXPECT_EQ(summary(audit_in_pieces(as_utf16(log), 4099)), summary(report));
}

TEST(PublicAudit, ListsAMissedRequirement) {
  const AuditReport report = audit_in_pieces(corpus_file("logs/refereed.jsonl"), SIZE_MAX,
                                             {.referee = key_of(77).public_key()});
  EXPECT_EQ(outcome(report), "untrusted other-referee");
  ASSERT_EQ(report.missed.size(), 1U);
  EXPECT_EQ(report.missed[0].message, "the key that you named did not sign it");
}

TEST(PublicAudit, AReceiptShowsAGameThatWasLeftOut) {
  const Organiser referee(sample_manifest(true));
  const auto start = [&](std::uint64_t slot) {
    return line_of(referee.start(referee.header(slot, key_of(1)), key_of(1)));
  };
  const SecretKey player = key_of(1);
  const Record game = referee.game(referee.header(1, player), referee.secret(1), &player);
  LogAudit first(builtin_games());
  first.add_receipt("kept", start(1));
  first.add_receipt("dropped", start(2));
  first.add_receipt("junk", "hello");
  LogAudit audit = std::move(first);
  audit.feed(
      text_of(referee.closed({write_manifest(referee.event.manifest()), start(1), line_of(game)})));
  const AuditReport report = audit.finish();
  EXPECT_EQ(outcome(report), "invalid receipt-missing");
  EXPECT_EQ(
      join(report.receipts, " ", [](const auto& row) { return cat(row.name, ':', row.status); }),
      "kept:in-log dropped:missing junk:unrelated");
}

TEST(PublicAudit, AsksForGzipToBeUnpacked) {
  for (const std::size_t piece : {1, 100}) {
    const AuditReport report = audit_in_pieces("\x1F\x8B\x08\x08 and so on", piece);
    EXPECT_EQ(report.verdict, Verdict::kDamaged);
    EXPECT_THAT(report.message, HasSubstr("unpack it first"));
  }
}

TEST(PublicAudit, AnEmptyLogIsDamaged) {
  const AuditReport report = audit_in_pieces("");
  EXPECT_EQ(outcome(report), "damaged empty");
  EXPECT_EQ(report.message,
            "line 1: the manifest cannot be used: it is empty; ask for the file again");
  EXPECT_FALSE(report.event);
}

TEST(PublicAudit, StopsAtALineThatDoesNotEnd) {
  LogAudit audit(builtin_games());
  const std::string mebibyte(std::size_t{1} << 20, 'x');
  for (int piece = 0; piece < 80; ++piece) audit.feed(mebibyte);
  const AuditReport report = audit.finish();
  EXPECT_EQ(outcome(report), "unsupported past-limit");
  ASSERT_FALSE(report.findings.empty());
  EXPECT_THAT(report.findings.back().message, HasSubstr("does not end"));
}

TEST(PublicAudit, RefusesCallsOutOfOrder) {
  LogAudit audit(builtin_games());
  audit.feed("{");
  EXPECT_THROW(audit.add_receipt("late", ""), std::logic_error);
  audit.finish();
  EXPECT_THROW(audit.feed("}"), std::logic_error);
  EXPECT_THROW(audit.finish(), std::logic_error);
}

}  // namespace
}  // namespace playproof::test
