// What a dishonest referee can sign, and who is then blamed.
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tests/support/logs.hpp"
#include "tools/kit/host/refereed_game.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof::test {
namespace {

class Refereed : public ::testing::Test {
 protected:
  Record game(std::uint64_t slot) const {
    return referee.game(referee.header(slot, player), referee.secret(slot), &player);
  }
  Record start(std::uint64_t slot) const {
    return referee.start(referee.header(slot, player), player);
  }

  Record won_game() const {
    for (std::uint64_t slot = 1;; ++slot) {
      if (check(game(slot)).won()) return game(slot);
    }
  }

  Record voided(std::uint64_t slot) const {
    return sealed(RefereedGame(rules(), start(slot), referee.secret(slot))
                      .record(Ending::Kind::kVoided, "crash", kNoon),
                  referee.key);
  }

  Lines log(const std::vector<Record>& records) const {
    Lines lines{write_manifest(referee.event.manifest())};
    for (const Record& record : records) lines.push_back(line_of(record));
    return lines;
  }

  std::string audit(const std::vector<Record>& records,
                    const std::vector<Record>& kept = {}) const {
    std::vector<Receipt> receipts;
    receipts.reserve(kept.size());
    for (const Record& record : kept) receipts.push_back({"receipt", check(record)});
    return findings_of(audit_of(referee.closed(log(records)), receipts));
  }

  void expect_referee_blamed(const Record& record, const std::string& reason) const {
    const Report report = check(sealed(record, referee.key), {.referee = referee.key.public_key()});
    EXPECT_EQ(verdict_of(report), "invalid " + reason) << report.message;
    EXPECT_EQ(report.at_fault, referee.key.public_key());
    EXPECT_THAT(report.message, HasSubstr(referee.key.public_key().text()));
    EXPECT_FALSE(report.attributed);
  }

  Organiser referee{sample_manifest(true)};
  SecretKey player = key_of(1);
};

TEST_F(Refereed, AWinIsACodeThatIsRefereedOnlyForTheNamedKey) {
  const std::string code = code_of(won_game());
  EXPECT_LT(code.size(), 700U);
  const Report named = verify(code, builtin_games(), {.referee = referee.key.public_key()});
  EXPECT_EQ(named.assurance, Assurance::kRefereed);
  EXPECT_THAT(what_it_proves(named), HasSubstr("how many attempts"));
  const Report unnamed = verify(code, builtin_games());
  EXPECT_EQ(verdict_of(unnamed), "valid ok");
  EXPECT_EQ(unnamed.assurance, Assurance::kSelfSigned);
  EXPECT_THAT(what_it_proves(unnamed), Not(HasSubstr("blind")));
}

TEST_F(Refereed, AnotherKeyCannotClaimTheEvent) {
  Header header = referee.header(1, player);
  const Organiser puppet(sample_manifest(true), 7);
  header.referee_key = puppet.key.public_key();
  EXPECT_EQ(verdict_of(check(puppet.game(header, referee.secret(1), &player),
                             {.event = referee.event.id()})),
            "untrusted other-event");
}

TEST_F(Refereed, AKeyCannotRefereeItsOwnGameUnderAnyId) {
  Header header = referee.header(1, referee.key);
  header.player_key->id = {};
  expect_referee_blamed(referee.game(header, referee.secret(1), &referee.key), "self-refereed");
}

TEST_F(Refereed, APuppetBotBlamesTheReferee) {
  Match match(rules(), referee.header(1, player), referee.secret(1));
  while (match.play(move_named("draw"))) {
  }
  Record record = match.finish(kNoon);
  record.move_signature =
      sign_moves(record, own_moves(Timeline(record, rules(record.header.rules)).moves()), player);
  expect_referee_blamed(record, "puppet-bot");
}

TEST_F(Refereed, AFalseOpeningBlamesTheReferee) {
  expect_referee_blamed(referee.game(referee.header(1, player), SlotSecret{9}, &player),
                        "false-opening");
}

TEST_F(Refereed, AnIllegalMoveThatFalseCardsLedToBlamesTheReferee) {
  Record record = game(1);
  const auto own = own_moves(Timeline(record, rules(record.header.rules)).moves());
  std::ranges::for_each(own, [&](std::size_t index) { record.moves[index] = move_named("S1@1"); });
  record.move_signature = sign_moves(record, own, player);
  const Report report = check(sealed(record, referee.key));
  EXPECT_EQ(report.verdict, Verdict::kInvalid);
  EXPECT_EQ(report.at_fault, referee.key.public_key());
}

TEST_F(Refereed, AMoveCannotBeAddedInThePlayersName) {
  Record record = game(1);
  std::vector<std::size_t> own = own_moves(Timeline(record, rules(record.header.rules)).moves());
  record.move_signature = start(1).move_signature;
  expect_referee_blamed(record, "unsigned-move");
  // The player signs every move, but was told that one of their own was a bot's.
  own.erase(own.begin());
  record.move_signature = sign_moves(record, own, player);
  expect_referee_blamed(record, "unsigned-move");
  record.move_signature.reset();
  expect_referee_blamed(record, "unsigned-move");
}

TEST_F(Refereed, NoChangedByteIsValidOrFramesEitherSigner) {
  const Bytes bytes = encode(game(1));
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    Bytes changed = bytes;
    changed[at] ^= 1;
    try {
      const Report report = verify(decode(changed), builtin_games());
      ASSERT_TRUE(report.verdict != Verdict::kValid && !report.at_fault) << at;
    } catch (const BadData& bad) {
      ASSERT_NE(bad.reason.verdict, Verdict::kValid);
    }
  }
}

TEST_F(Refereed, TheAuditHoldsTheRefereeToStartsAttemptsAndTheRoster) {
  EXPECT_EQ(audit({start(2), game(2), start(1), voided(1), start(4), game(4)}), "valid:");
  EXPECT_EQ(audit({start(1), game(1), start(2), game(2), start(3), game(3)}),
            "invalid: too-many-attempts@6");
  EXPECT_EQ(audit({game(1)}), "invalid: missing-start@2");
  EXPECT_EQ(audit({start(1)}), "invalid: game-missing@2");
  EXPECT_EQ(audit({start(1), game(1), game(1)}), "invalid: game-repeated@4");
  EXPECT_EQ(audit({referee.start(referee.header(1, key_of(2)), key_of(2)), game(1)}),
            "invalid: missing-start@3");
  EXPECT_THAT(audit({referee.start(referee.header(1, key_of(3)), key_of(3))}),
              HasSubstr("wrong-entrants@2"));
  EXPECT_EQ(findings_of(audit_of(referee.closed(
                log({start(2), game(2)}), [](Closing& closing) { closing.unused_slots.clear(); }))),
            "invalid: game-missing@2");
}

TEST_F(Refereed, UnderAMasterSecretTheAuditFindsAChosenDealWhetherOrNotItsGameEnded) {
  const Organiser older(sample_manifest(true).in_version(1));
  const SlotSecret chosen{7};
  Header header = older.header(1, player);
  std::get<CommittedDeal>(header.deal).commitment = commit_to(chosen);
  Lines lines{write_manifest(older.event.manifest()), line_of(older.start(header, player))};
  EXPECT_THAT(findings_of(audit_of(older.closed(lines))), HasSubstr("wrong-deal@2"));
  lines.push_back(line_of(older.game(header, chosen, &player)));
  EXPECT_EQ(findings_of(audit_of(older.closed(lines))), "invalid: wrong-deal@2");
}

TEST_F(Refereed, AReceiptExposesAGameLeftOutOrChangedAndNothingElseDoes) {
  EXPECT_EQ(audit({start(2), game(2)}, {start(2), game(2)}), "valid:");
  EXPECT_EQ(audit({start(2), game(2)}, {start(1)}), "invalid: receipt-missing@4");
  EXPECT_EQ(audit({start(1), voided(1)}, {game(1)}), "invalid: receipt-contradicted@3");
  EXPECT_EQ(audit({start(1), voided(1)}, {start(1)}), "valid:");
  Record edited = game(1);
  edited.ending->scores[0] += 1;
  const Organiser last_week(sample_manifest(true, 1));
  EXPECT_EQ(audit({}, {edited, last_week.start(last_week.header(1, player), player),
                       certified_game(true, player)}),
            "valid:");
  EXPECT_EQ(findings_of(audit_of(log({}), {{"receipt", check(game(1))}})),
            "unproven: missing-close@1");
}

}  // namespace
}  // namespace playproof::test
