// The scan as a library user sees it.
#include "playproof/scan.hpp"

#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// "thread:3 valid ok = thread:1".
std::vector<std::string> take_items(Scan& scan) {
  std::vector<std::string> items;
  for (const Scan::Item& item : scan.take_items()) {
    items.push_back(cat(item.source, ' ', verdict_of(item.report),
                        item.duplicate_of.empty() ? "" : " = ", item.duplicate_of));
  }
  return items;
}

class PublicScan : public ::testing::Test {
 protected:
  const Record win = certified_game(true, key_of(1));
  const Record loss = certified_game(false, key_of(2), 0, "calc-1", "Loser");
  const std::string code = code_of(win);
  Scan scan{builtin_games()};
};

TEST_F(PublicScan, ItemsComeOnceAndInOrderWithTheirDuplicates) {
  Record inflated = win;
  inflated.ending->scores[0] += 1;
  scan.read("thread", cat("hello\nmine: ", code, "\n\n> ", code, "\n\n",
                          forge_code(sealed(inflated, key_of(1))), '\n'));
  EXPECT_THAT(take_items(scan), ElementsAre("thread:2 valid ok", "thread:4 valid ok = thread:2",
                                            "thread:6 invalid wrong-score"));
  scan.read("game.json", file_of(win));
  EXPECT_THAT(take_items(scan), ElementsAre("game.json valid ok = thread:2"));
  EXPECT_THAT(scan.take_warnings(), IsEmpty());
}

TEST_F(PublicScan, EachGameHasItsBoardWithTheBestFirst) {
  ASSERT_GT(win.ending->scores[0], loss.ending->scores[0]);
  scan.read("loss.json", file_of(loss));
  scan.read("thread",
            cat(code, "\n\n", code_of(certified_game(true, key_of(1), 0, "blackjack-1"))));
  const auto boards = scan.boards();
  ASSERT_EQ(boards.size(), 2U);
  EXPECT_THAT(boards[0].title, HasSubstr("blackjack-1"));
  EXPECT_THAT(boards[1].caveat, HasSubstr("looked at the deck"));
  std::vector<std::string> rows;
  for (const Scan::Row& row : boards[1].rows)
    rows.push_back(cat(row.rank, ' ', row.name, row.won ? " won " : " lost ", row.source));
  ASSERT_THAT(rows, ElementsAre("1 민지 won thread:1", "2 Loser lost loss.json"));
  EXPECT_EQ(boards[1].rows[0].score, win.ending->scores[0]);
  EXPECT_EQ(boards[1].rows[0].key, key_of(1).public_key());
}

TEST_F(PublicScan, ARosterNamesTheRowsAndKeepsStrangersOut) {
  std::vector<std::string> warnings;
  scan = Scan(builtin_games(),
              {.roster = read_roster("players", "Ada " + key_of(1).public_key().text(), warnings)});
  scan.read("win.json", file_of(win));
  scan.read("loss.json", file_of(loss));
  EXPECT_EQ(scan.take_items().at(1).report.verdict, Verdict::kUntrusted);
  EXPECT_THAT(scan.boards().at(0).rows, ElementsAre(::testing::Field(&Scan::Row::name, "Ada")));
  EXPECT_THROW(read_roster("players", "Ada no-key", warnings), std::invalid_argument);
}

TEST_F(PublicScan, WhatIsPassedOverGetsAWarning) {
  scan.read("chat", "nothing here\n");
  scan.read("key", key_of(1).public_key().file_text());
  scan.read("thread", cat(code, "\n\nmy replay:\n", file_of(win)));
  EXPECT_THAT(scan.take_warnings(),
              ElementsAre(HasSubstr("chat holds no code"), HasSubstr("public key"),
                          HasSubstr("a replay inside other text is not checked")));
  EXPECT_THAT(scan.take_warnings(), IsEmpty());
  EXPECT_THAT(take_items(scan), ElementsAre("thread:1 valid ok"));
  EXPECT_THROW(scan.feed("more"), std::logic_error);
}

TEST_F(PublicScan, PiecesOfAnySizeGiveWhatTheWholeGives) {
  const std::string posts = cat(code, "\n\n> ", code.substr(0, 50), "=\r\n&#8203;<wbr>",
                                code.substr(50), "\n\n", code.substr(0, 40), "\n\n", code);
  std::string utf16 = "\xFF\xFE";
  for (const char byte : posts) utf16 += {byte, '\0'};
  // The first 64 KiB are held back to tell the file's kind, so only later codes come in pieces.
  const std::string long_thread = cat(posts, '\n', repeated("긴 글 Pp &amp; 100%\n", 7000), posts);
  for (const std::string& file : {posts, utf16, long_thread, file_of(win)}) {
    const auto in_pieces_of = [&](std::size_t size) {
      Scan pieces(builtin_games());
      pieces.open("file");
      for (std::size_t at = 0; at < file.size(); at += size)
        pieces.feed(std::string_view(file).substr(at, size));
      pieces.close();
      return std::pair(take_items(pieces), pieces.take_warnings());
    };
    const auto whole = in_pieces_of(file.size());
    ASSERT_THAT(whole.first.at(0), HasSubstr("valid ok"));
    ASSERT_THAT(whole.first.back(), HasSubstr("valid ok"));
    for (const std::size_t size : {1, 2, 3, 7, 64, 1000, 4097, 65535, 65537})
      EXPECT_EQ(in_pieces_of(size), whole) << size;
  }
}

}  // namespace
}  // namespace playproof::test
