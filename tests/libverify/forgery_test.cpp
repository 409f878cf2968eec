// Each forgery is made with a real key, as a cheat would make it.
#include "libverify/crypto/crypto.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

class Forgery : public ::testing::Test {
 protected:
  // Expects the reason, and that it is held against the key that signed.
  void expect_caught(const Record& forged, const std::string& reason) const {
    const Report report = check(sealed(forged, cheat));
    EXPECT_EQ(verdict_of(report), "invalid " + reason) << report.message;
    EXPECT_EQ(report.at_fault, cheat.public_key());
    EXPECT_EQ(code_of(sealed(forged, cheat)), "");
  }

  static void expect_nobody_blamed(const Report& report, const std::string& reason) {
    EXPECT_EQ(verdict_of(report), "invalid " + reason) << report.message;
    EXPECT_FALSE(report.at_fault || report.attributed);
    EXPECT_THAT(report.message, Not(HasSubstr("민지")));
  }

  Report as_code(const Record& forged) const {
    return verify_code(forge_code(sealed(forged, cheat)), builtin_games());
  }

  SecretKey cheat = key_of(1);
  Record win = certified_game(true, cheat);
};

TEST_F(Forgery, TheHonestGameIsValid) {
  EXPECT_EQ(verdict_of(check(win)), "valid ok");
  EXPECT_EQ(verdict_of(as_code(win)), "valid ok");
}

TEST_F(Forgery, RaisedScoreSignedAgain) {
  win.ending->scores[0] += 1000;
  expect_caught(win, "wrong-score");
  EXPECT_EQ(verdict_of(as_code(win)), "invalid wrong-score");
}

TEST_F(Forgery, IllegalMoveSignedAgain) {
  Match match(rules(), win.header);
  match.play_bots();
  const std::size_t index = match.record().moves.size();
  const std::vector<Card> hand = match.game().table(0).seats[0][0].cards;
  Card absent = 0;
  while (std::ranges::count(hand, absent) > 0) ++absent;
  win.moves[index] = move_named(rules().cards[absent] + "@1");
  expect_caught(win, "illegal-move");
  EXPECT_EQ(check(sealed(win, cheat)).move, index + 1);
  expect_nobody_blamed(as_code(win), "illegal-move");
}

TEST_F(Forgery, BotsMadeToPlayBadly) {
  Match match(rules(), win.header);
  while (!match.game().over()) {
    match.play(match.bot_to_move() ? move_named("draw") : match.ask(usual_bot(rules())));
  }
  ASSERT_TRUE(match.game().won(0));
  expect_caught(match.finish(kNoon), "puppet-bot");
  EXPECT_EQ(as_code(match.finish(kNoon)).verdict, Verdict::kInvalid);
}

TEST_F(Forgery, ChosenDeckMarkedCertified) {
  Header header = win.header;
  header.deal = listed("calc-1", 4, {"x9 x9 x9 x9 x8 x8 x8 x8 x7 x7"}).deal;
  expect_caught(play_and_seal(header, cheat), "chosen-deck");
  EXPECT_EQ(verdict_of(as_code(play_and_seal(header, cheat))), "invalid chosen-deck");
}

TEST_F(Forgery, LostGameAsACodeBlamesNobody) {
  const Record lost = certified_game(false, cheat);
  EXPECT_EQ(verdict_of(check(lost)), "valid ok");
  EXPECT_EQ(code_of(lost), "");
  expect_nobody_blamed(as_code(lost), "not-a-win");
}

TEST_F(Forgery, CasualGameAsACodeBlamesNobody) {
  Header header = win.header;
  header.certified = false;
  deal_keyed(header, nonce_of(1));
  expect_nobody_blamed(as_code(play_and_seal(header, cheat)), "uncertified-code");
}

TEST_F(Forgery, AnotherPlayersGameSignedAgain) {
  Record stolen = certified_game(true, key_of(2));
  stolen.header.player_key = cheat.public_key();
  expect_caught(stolen, "copied-deal");
  // Mending the check value does not bring the cards back.
  deal_keyed(stolen.header, std::get<KeyedDeal>(stolen.header.deal).nonce);
  EXPECT_THAT(verdict_of(check(sealed(stolen, cheat))),
              ::testing::AnyOf("invalid illegal-move", "invalid puppet-bot"));
}

TEST_F(Forgery, GameRenamed) {
  win.header.seats[0].name = "Thief";
  expect_nobody_blamed(check(win), "bad-signature");
  expect_caught(win, "copied-deal");
}

TEST_F(Forgery, WeakerSetUpMarkedCertified) {
  const std::vector<std::function<void(Header&)>> weakenings{
      [](Header& header) { header.seats[2].bot = "random-1"; },
      [](Header& header) { header.seats.pop_back(); },
      [](Header& header) { header.shuffle_order = false; },
      [](Header& header) { header.seats[3] = {"Friend"}; },
      [](Header& header) { header.seats[3] = {"Me too", Seat::Kind::kPlayer}; },
      [](Header& header) { std::swap(header.seats[0], header.seats[1]); },
      [](Header& header) {
        header.rules = "calc-original-1";
        header.seats.resize(1);
        header.seats.push_back({"Friend"});
      },
  };
  for (const auto& weaken : weakenings) {
    Header header = win.header;
    weaken(header);
    deal_keyed(header, nonce_of(1));
    expect_caught(play_and_seal(header, cheat), "weaker-setup");
  }
}

TEST_F(Forgery, MovesAfterTheEnd) {
  win.moves.push_back(move_named("draw"));
  expect_caught(win, "moves-after-end");
  EXPECT_EQ(verdict_of(as_code(win)), "invalid moves-after-end");
}

TEST_F(Forgery, StoppingWhileAhead) {
  Match match(rules(), win.header);
  for (const Move move : std::span(win.moves).first(20)) match.play(move);
  win.moves.resize(20);
  win.ending->scores = match.scores();
  expect_caught(win, "false-ending");
}

TEST_F(Forgery, ABotMadeToForfeit) {
  Match match(rules(), win.header);
  while (!match.bot_to_move()) match.play(move_named("draw"));
  expect_caught(match.stop(Ending::Kind::kForfeit, "timeout", kNoon), "false-ending");
}

TEST_F(Forgery, DeckWithAFifthCopy) {
  Header header = listed("calc-1", 2, {"x9"});
  header.player_key = cheat.public_key();
  Record record = play_and_seal(header, cheat);
  auto& deck = std::get<ListedDeal>(record.header.deal).decks[0];
  deck[1] = deck[0];
  expect_caught(record, "bad-deck");
}

TEST_F(Forgery, SignatureWithTheGroupOrderAdded) {
  std::array<std::uint8_t, 32> order{};
  ASSERT_TRUE(from_hex("edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010", order));
  sodium_add(win.seal->data() + 32, order.data(), order.size());
  expect_nobody_blamed(check(win), "non-canonical-signature");
}

TEST_F(Forgery, SmallOrderPublicKey) {
  for (const char* point : {"0100000000000000000000000000000000000000000000000000000000000000",
                            "0000000000000000000000000000000000000000000000000000000000000000",
                            "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
                            "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a"}) {
    Header header = win.header;
    ASSERT_TRUE(from_hex(point, header.player_key->bytes));
    deal_keyed(header, nonce_of(1));
    Match match(rules(), header);
    play_out(match);
    Record record = match.finish(kNoon);
    record.seal = Signature{1};  // R is the identity and S is 0, which a lax verifier accepts.
    expect_nobody_blamed(check(record), "weak-key");
  }
}

TEST_F(Forgery, RaisedScoreInSomeoneElsesCodeOrFileAccusesNobody) {
  const Score real = win.ending->scores[0];
  const std::string code = code_of(win);
  const std::string payload = code.substr(code.rfind('-'));
  win.ending->scores[0] += 1;
  for (const std::string& text : {cat("PP1-CALC-999999", payload), file_of(win), forge_code(win)}) {
    const Report report = verify(text, builtin_games());
    expect_nobody_blamed(report, "altered-claim");
    EXPECT_EQ(report.message,
              cat("altered after signing, by someone unknown; the signed score is ", real));
  }
  expect_nobody_blamed(verify(replaced(code, "-CALC-", "-CHESS-"), builtin_games()),
                       "altered-claim");
  expect_nobody_blamed(verify(code, builtin_games(), {.claim = real + 1}), "wrong-claim");
}

TEST_F(Forgery, StrippingTheSignatureLeavesNothingProved) {
  win.seal.reset();
  const Report report = check(win);
  EXPECT_EQ(verdict_of(report), "unproven unsigned");
  EXPECT_FALSE(report.attributed);
}

TEST_F(Forgery, AKeyWithAnotherIdIsTheSameKey) {
  win.header.player_key->id[0] ^= 1;
  expect_nobody_blamed(check(win), "bad-signature");
  const Report report =
      check(sealed(win, cheat), {.roster = Roster{{cheat.public_key().bytes, "Listed"}}});
  EXPECT_EQ(verdict_of(report), "valid ok");
  EXPECT_EQ(report.player, "Listed");
}

}  // namespace
}  // namespace playproof::test
