#include <sodium.h>

#include <filesystem>
#include <map>

#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

TEST(Random, ReadsTheChaChaStreamOfItsPurposeAndIndex) {
  const Seed seed = seed_of(7);
  const std::array<std::uint8_t, 8> nonce{2, 0, 0, 0, 4, 1, 0, 0};
  std::array<std::uint8_t, 2048> stream{};
  crypto_stream_chacha20(stream.data(), stream.size(), nonce.data(), seed.data());
  Random random(seed, Random::Purpose::kShuffle, 260);
  for (std::size_t at = 0; at < stream.size(); at += 4) {
    ASSERT_EQ(random.below(65536), std::size_t{stream[at + 3]} * 256 + stream[at + 2]) << at;
  }
}

TEST(Random, HasNoBiasWhereScalingAWordWould) {
  // With this bound, plain scaling gives multiples of 3 half of the time.
  Random random(seed_of(1), Random::Purpose::kBot, 0);
  int multiples = 0;
  for (int draw = 0; draw < 30000; ++draw) multiples += random.below(3U << 30) % 3 == 0 ? 1 : 0;
  EXPECT_NEAR(multiples, 10000, 400);
}

TEST(Random, ShufflesEveryOrderEqually) {
  std::map<std::array<Card, 4>, int> counts;
  for (int game = 0; game < 48000; ++game) {
    std::array<Card, 4> cards{0, 1, 2, 3};
    Dealer(seed_of(game), 1, false).shuffle(cards);
    ++counts[cards];
  }
  EXPECT_EQ(counts.size(), 24U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 2000, 200);
}

TEST(Score, IsSpelledOneWayOverItsWholeRange) {
  for (const char* text :
       {"0", "-34", "18446744073709551616", "170141183460469231731687303715884105727",
        "-170141183460469231731687303715884105728"}) {
    EXPECT_EQ(format_score(parse_score(text).value()), text);
  }
  for (const char* text :
       {"", "-", "-0", "01", "+1", "1.0", " 1", "170141183460469231731687303715884105728"}) {
    EXPECT_FALSE(parse_score(text)) << text;
  }
}

TEST(Engine, UsesNothingThatDiffersBetweenPlatforms) {
  // The engine spells its moves and scores with cat().
  std::vector<std::filesystem::path> files{source_path("common/cat.hpp"),
                                           source_path("common/cat.cpp")};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("engine"))) {
    if (entry.path().extension().string().ends_with("pp")) files.push_back(entry.path());
  }
  for (const auto& file : files) {
    const std::string code = read_file(file);
    for (const char* banned : {"<random>", "std::shuffle", "unordered_", "<chrono>", "<ctime>",
                               "<locale>", "<cctype>", "stream>", "<cstdio>", "<cmath>", "float ",
                               " double ", "rand(", "randombytes", "std::hash", "getenv"}) {
      EXPECT_THAT(code, Not(HasSubstr(banned))) << file;
    }
  }
  EXPECT_GT(files.size(), 10U);
}

TEST(Names, AreToldApartByAnyOneLetter) {
  for (std::size_t size = 1; size <= 24; ++size) {
    const std::string name(size, 'a');
    const Names names({name});
    EXPECT_EQ(names.find(name), 0);
    EXPECT_FALSE(names.find(name + 'a'));
    for (std::size_t at = 0; at < size; ++at)
      EXPECT_FALSE(names.find(std::string(name).replace(at, 1, "b"))) << at << " of " << size;
  }
}

TEST(Registry, RefusesRulesThatARecordCouldNotHold) {
  Registry games;
  games.add(rules());
  EXPECT_THROW(games.add(rules()), std::invalid_argument);
  Rules other = rules();
  other.name = "other-1";
  other.code_word = "MY-GAME";
  EXPECT_THROW(games.add(other), std::invalid_argument);
  EXPECT_THROW(Names({"a", "a"}), std::invalid_argument);
}

}  // namespace
}  // namespace playproof::test
