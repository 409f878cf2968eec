#include <rapidcheck.h>

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tests/support/games.hpp"

namespace playproof::test {
namespace {

template <typename Property>
void holds_for(int cases, const Property& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 20261225;
  parameters.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

TEST(RoundTrip, CodeToReplayFileToCodeIsTheIdentity) {
  holds_for(3000, [](std::uint64_t key_number, std::uint32_t deal) {
    std::vector<std::string> certifiable;
    for (const Rules& game : builtin_games().all()) {
      if (game.certified) certifiable.push_back(game.name);
    }
    const auto name = *rc::gen::element<std::string>("민지", "O'Neil \"Ace\" \\", "😀", "Bot 1");
    const Record record =
        certified_game(true, key_of(key_number), deal, *rc::gen::elementOf(certifiable), name);
    const std::string code = code_of(record);
    const Report from_code = verify_code(code, builtin_games());
    RC_ASSERT(verdict_of(from_code) == "valid ok");
    RC_ASSERT(*from_code.record == record);
    RC_ASSERT(code_of(*check(*from_code.record).record) == code);
  });
}

// A game of one move, since no short search finds a Calc win this large against greedy bots.
class HugeWin final : public Game, View {
 public:
  bool over() const override { return over_; }
  std::size_t turn() const override { return 0; }
  const View& view() override { return *this; }
  void legal_moves(MoveList& moves) const override { moves.add(0); }
  bool play(Move /*move*/) override { return over_ = true; }
  Score score(std::size_t /*seat*/) const override { return -(Score{1} << 80) - 1; }
  bool won(std::size_t /*seat*/) const override { return true; }
  Table table(std::size_t /*viewer*/) const override { return {}; }

 private:
  bool over_ = false;
};

TEST(RoundTrip, AScorePastSixtyFourBitsIsExactInACode) {
  Registry games;
  const Rules& huge =
      games.add({.name = "huge-1",
                 .code_word = "HUGE",
                 .moves = Names({"go"}),
                 .certified = CertifiedSetup{},
                 .start = [](const Options&, const Dealer&) -> std::unique_ptr<Game> {
                   return std::make_unique<HugeWin>();
                 }});
  Match match(huge, certified_header(huge, "A", key_of(1).public_key()));
  match.play(0);
  const std::string code = certify(sealed(match.finish(kNoon), key_of(1)), games).code;
  EXPECT_THAT(code, ::testing::StartsWith("PP1-HUGE-NEG1208925819614629174706177-"));
  const Report report = verify(code, games);
  EXPECT_EQ(verdict_of(report), "valid ok");
  EXPECT_EQ(join(report.scores, ""), "-1208925819614629174706177");
}

TEST(RoundTrip, TimesAndBytesReadBackAsWritten) {
  holds_for(1000, [](const Bytes& bytes) {
    const auto time = *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, kLastTime + 1));
    RC_ASSERT(parse_time(format_time(time)).value_or(-1) == time);
    Bytes from_text(bytes.size());
    RC_ASSERT(from_base64(to_base64(bytes), from_text) && from_text == bytes);
    RC_ASSERT(from_hex(to_hex(bytes), from_text) && from_text == bytes);
  });
}

TEST(RoundTrip, NineInTenCalcCodesAreUnderFourHundredCharacters) {
  std::vector<std::size_t> lengths;
  lengths.reserve(500);
  for (std::uint64_t number = 0; number < 500; ++number) {
    lengths.push_back(code_of(certified_game(true, key_of(number))).size());
  }
  std::ranges::sort(lengths);
  std::printf("median %zu, 90th percentile %zu\n", lengths[250], lengths[450]);
  EXPECT_GT(lengths.front(), 200U);
  EXPECT_LT(lengths[450], 400U);
}

}  // namespace
}  // namespace playproof::test
