#include "engine/blackjack/blackjack.hpp"

#include <numeric>

#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

// A deck begins with the dealer's open and hidden cards, and then the player's.
Match dealt(const std::vector<std::string>& decks, const Options& options = {}) {
  return {rules("blackjack-1"), listed("blackjack-1", 1, decks, options)};
}

struct Ruling {
  const char* name;
  const char* deck;
  const char* moves;
  int chips;
};

class BlackjackRuling : public ::testing::TestWithParam<Ruling> {};

TEST_P(BlackjackRuling, SettlesTheRound) {
  Match match = dealt({GetParam().deck}, {{"rounds", 1}});
  play_moves(match, GetParam().moves);
  ASSERT_TRUE(match.game().over());
  EXPECT_EQ(format_score(match.game().score(0)), cat(GetParam().chips));
  EXPECT_EQ(match.game().won(0), GetParam().chips > 20);
}

INSTANTIATE_TEST_SUITE_P(
    Each, BlackjackRuling,
    ::testing::Values(
        Ruling{"HigherTotalWins", "KS 8S KD 9D", "bet3 stand", 23},
        Ruling{"LowerTotalLoses", "KS 9S KD 8D", "bet3 stand", 17},
        Ruling{"EqualTotalsPush", "KS 9S KD 9D", "bet3 stand", 20},
        Ruling{"PlayersBlackjackWithATen", "6S 5S AD 10D KH", "bet3", 26},
        Ruling{"DealersBlackjackIsSeenAtOnce", "QS AS KD QD", "bet3", 14},
        Ruling{"TwoBlackjacksPush", "AS JS KD AD", "bet3", 20},
        Ruling{"ThreeCardTwentyOneIsNoBlackjack", "KS QS 7D 7H 7C", "bet3 hit stand", 23},
        Ruling{"OneMayHitAtTwentyOne", "KS 6S 7D 7H 7C 2C KH", "bet3 hit hit", 17},
        Ruling{"DealerDrawsAtSixteenAndBusts", "KS 6S 2D 3D KH", "bet3 stand", 23},
        Ruling{"DealerStandsOnSoftSeventeen", "AS 6S KD 8D 4H", "bet3 stand", 23},
        Ruling{"DealersAceDropsToOne", "AS 5S KD 8D KH 3H", "bet3 stand", 17},
        Ruling{"SeveralAcesCountOneEleven", "KS QS AD AH AC 8D", "bet3 hit hit stand", 23},
        Ruling{"PlayersFiveCardsWinDouble", "KS 8S 2D 3D 4D 5D 6D", "bet3 hit hit hit stand", 26},
        Ruling{"FiveCardsDoNotWinByThemselves", "KS QS 2D 3D 4D 5D 2H", "bet3 hit hit hit stand",
               17},
        Ruling{"FiveCardsThatBustLoseOnce", "KS QS 2D 3D 4D 5D KH", "bet3 hit hit hit", 17},
        Ruling{"DealersFiveCardsWinDouble", "2S 3S KD 8D 4S 5S 6S", "bet3 stand", 14},
        Ruling{"PlayerStopsAtSevenCards", "KS 7S 2D 2H 2C 2S 3D 3H 4C", "bet3 hit hit hit hit hit",
               26},
        Ruling{"DealerStopsAtSevenCardsBelowSeventeen", "2S 2D KD 7D 2H 2C 3S AS AD 5H",
               "bet3 stand", 23}),
    [](const auto& test) { return test.param.name; });

TEST(Blackjack, ADoubledLossTakesNoMoreThanIsHeldAndEndsTheGame) {
  Match match = dealt({"KS 9S KD 8D", "AS KS 2D 3D"});
  play_moves(match, "bet5 stand bet10");
  EXPECT_TRUE(match.game().over());
  EXPECT_EQ(format_score(match.game().score(0)), "0");
}

TEST(Blackjack, ABetIsLimitedByTheChipsAndLeavingKeepsThem) {
  Match match = dealt({"AS KS 2D 3D", "", ""});
  play_moves(match, "bet8");
  const auto refusal = [&](const char* move) {
    EXPECT_FALSE(match.play(move_named(move, "blackjack-1")));
    return match.view().why_illegal(move_named(move, "blackjack-1")).english();
  };
  EXPECT_THAT(refusal("bet5"), HasSubstr("4 chips"));
  EXPECT_THAT(refusal("hit"), HasSubstr("begins with a bet"));
  play_moves(match, "bet4");
  EXPECT_THAT(refusal("leave"), HasSubstr("hit and stand"));

  Match leaver = dealt({"6S 5S AD 10D", ""});
  play_moves(leaver, "bet1 leave");
  EXPECT_TRUE(leaver.game().over() && leaver.game().won(0));
  EXPECT_EQ(verdict_of(check(leaver.finish(kNoon))), "unproven unsigned");
  Record short_of_a_deck = leaver.finish(kNoon);
  std::get<ListedDeal>(short_of_a_deck.header.deal).decks.pop_back();
  EXPECT_THAT(check(short_of_a_deck).message, HasSubstr("needs deck 2"));
}

TEST(Blackjack, TheHiddenCardShowsOnlyOnceTheRoundIsOver) {
  Match match = dealt({"KS 9S KD 8D", ""});
  play_moves(match, "bet1");
  EXPECT_EQ(match.game().table(0).shared[1], (Zone{"dealer", {12}, 1, {}}));
  play_moves(match, "stand");
  EXPECT_EQ(match.game().table(0).previous[0], (Zone{"dealer", {12, 8}, 0, 19}));
}

TEST(Blackjack, TheClassicShuffleHasItsKnownBias) {
  const auto kept_in_place = [](Shuffle method) {
    int kept = 0;
    for (int number = 0; number < 20000; ++number) {
      std::array<Card, 52> cards{};
      std::iota(cards.begin(), cards.end(), Card{0});
      Dealer(seed_of(number), 1, false).shuffle(cards, method);
      for (Card place = 0; place < 52; ++place) kept += cards[place] == place ? 1 : 0;
    }
    return kept / 20000.0;
  };
  EXPECT_NEAR(kept_in_place(blackjack::classic_shuffle), 1.96, 0.04);
  EXPECT_NEAR(kept_in_place(fisher_yates), 1.0, 0.04);
}

TEST(Blackjack, TheBasicBotFollowsItsTable) {
  const auto choice = [](const std::string& open, const std::string& hand) {
    Match match = dealt({cat(open, " 5C ", hand)});
    EXPECT_EQ(match.rules().moves[match.ask(match.rules().bots.back())], "bet2");
    play_moves(match, "bet2");
    return match.rules().moves[match.ask(match.rules().bots.back())][0];
  };
  const auto row = [&](const char* hand) {
    return join(std::array{"2S", "3S", "4S", "6S", "7S", "8S", "9S", "KS", "AS"}, "",
                [&](const char* open) { return choice(open, hand); });
  };
  EXPECT_EQ(row("9D 2D"), "hhhhhhhhh");
  EXPECT_EQ(row("KD 2D"), "hhsshhhhh");
  EXPECT_EQ(row("KD 6D"), "sssshhhhh");
  EXPECT_EQ(row("KD 7D"), "sssssssss");
  EXPECT_EQ(row("AD 6D"), "hhhhhhhhh");
  EXPECT_EQ(row("AD 7D"), "sssssshhh");
}

TEST(Blackjack, OnlyTwentyRoundsOnTheStandardShuffleAreCertified) {
  const SecretKey key = key_of(1);
  EXPECT_THAT(code_of(certified_game(true, key, 0, "blackjack-1")),
              ::testing::StartsWith("PP1-BLACKJACK-"));
  for (const Options& options :
       {Options{{"rounds", 21}}, Options{}, Options{{"rounds", 20}, {"shuffle", "classic"}}}) {
    Header header = certified(0, key, "blackjack-1");
    header.options = options;
    deal_keyed(header, nonce_of(0));
    EXPECT_EQ(verdict_of(check(play_and_seal(header, key))), "invalid weaker-setup");
  }
}

}  // namespace
}  // namespace playproof::test
