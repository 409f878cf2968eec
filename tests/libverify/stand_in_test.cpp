// Version 2 of the record: a seat that a bot finishes, and a move signature over one's own moves.
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/kit/host/refereed_game.hpp"
#include "tools/kit/host/tournament_game.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof::test {
namespace {

// Plays as greedy-1 for that many moves, and then crashes.
class Crasher final : public Chooser {
 public:
  explicit Crasher(int moves) : moves_(moves) {}
  std::optional<Move> choose(std::size_t /*seat*/, const Table& /*table*/,
                             const View& view) override {
    if (moves_-- == 0) throw Forfeit("crash", {});
    Random unused(seed_of(0), Random::Purpose::kBot, 0);
    return usual_bot(rules()).choose(view, unused);
  }

 private:
  int moves_;
};

class StandIns : public ::testing::Test {
 protected:
  static Manifest manifest() {
    Manifest manifest = sample_manifest(false);
    manifest.entrants = {{"A"}, {"B"}, {"C", "random-1"}, {"D", "random-1"}};
    manifest.record_version = 2;
    manifest.stand_in = "greedy-1";
    return manifest;
  }

  // A crashes at its third move, and B after `b_moves`.
  Record game(std::uint64_t slot, int b_moves = 1000) const {
    std::array programs{Crasher(2), Crasher(b_moves)};
    std::vector<Chooser*> seats;
    for (const std::size_t entrant : organiser.event.entrants_in(slot))
      seats.push_back(entrant < 2 ? &programs.at(entrant) : nullptr);
    Record record =
        TournamentGame::play(organiser.event, slot, organiser.secret(slot), seats).record;
    record.ending->time = kNoon;
    return sealed(record, organiser.key);
  }

  Audit audit_with_first(const Record& first, int b_moves = 1000) const {
    Lines lines{write_manifest(organiser.event.manifest()), line_of(sealed(first, organiser.key))};
    for (std::uint64_t slot = 2; slot <= 8; ++slot) lines.push_back(line_of(game(slot, b_moves)));
    return audit_of(organiser.closed(lines));
  }

  std::string verdict_after(const std::function<void(Record&)>& edit) const {
    Record record = game(1);
    edit(record);
    return verdict_of(check(sealed(record, organiser.key)));
  }

  const Organiser organiser{manifest()};
};

TEST_F(StandIns, TheGameGoesOnAndTheSeatIsPlacedLastEvenIfItsStandInWins) {
  int won_by_stand_in = 0;
  for (std::uint64_t slot = 1; slot <= 8; ++slot) {
    const Record record = game(slot);
    const Report report = verify(file_of(record), builtin_games());
    ASSERT_EQ(verdict_of(report), "valid ok");
    EXPECT_EQ(report.record, record);
    EXPECT_EQ(decode(encode(record)), record);
    EXPECT_TRUE(report.finished);
    const std::size_t seat = record.stand_ins.at(0).seat;
    won_by_stand_in += std::ranges::max(report.scores) == report.scores[seat] ? 1 : 0;
    ASSERT_FALSE(report.winners.empty());
    EXPECT_THAT(report.winners, Not(::testing::Contains(seat)));
  }
  EXPECT_GT(won_by_stand_in, 0);

  const Audit audit = audit_with_first(game(1));
  EXPECT_EQ(findings_of(audit), "valid:");
  EXPECT_EQ(audit.standings.back(), (Standing{.name = "A", .games = 8, .forfeits = 8, .merit = 0}));
  EXPECT_EQ(*audit.standings[0].merit + *audit.standings[1].merit + *audit.standings[2].merit,
            8 * 12);
}

TEST_F(StandIns, TwoForfeitersBothGetNothing) {
  const Audit audit = audit_with_first(game(1, 0), 0);
  EXPECT_EQ(findings_of(audit), "valid:");
  EXPECT_EQ(*audit.standings[0].merit + *audit.standings[1].merit, 8 * 10);
  EXPECT_EQ(audit.standings[2].merit, 0);
}

TEST_F(StandIns, ItsMovesAreRecomputedFromTheTurnOnWhichItTookOver) {
  EXPECT_EQ(verdict_after([](Record& record) { record.stand_ins[0].bot = "random-1"; }),
            "invalid puppet-bot");
  EXPECT_EQ(verdict_after([](Record& record) { ++record.stand_ins[0].after_moves; }),
            "invalid false-ending");
  EXPECT_EQ(verdict_after([](Record& record) { record.stand_ins[0].after_moves = 999; }),
            "damaged malformed");
  EXPECT_EQ(verdict_after([](Record& record) { record.stand_ins.push_back(record.stand_ins[0]); }),
            "damaged malformed");
  Record hidden = game(1);
  hidden.stand_ins.clear();
  EXPECT_EQ(verdict_of(check(hidden)), "invalid bad-signature");
}

TEST_F(StandIns, OnlyATournamentsProgramCanHaveOne) {
  EXPECT_EQ(verdict_after([](Record& record) { record.stand_ins[0].seat = 2; }),
            "damaged malformed");
  EXPECT_EQ(verdict_after([](Record& record) { record.header.version = 1; }), "damaged malformed");
  Record own = certified_game(true, key_of(1));
  own.header.version = 2;
  EXPECT_EQ(verdict_of(check(sealed(own, key_of(1)))), "damaged malformed");

  Manifest refereed = sample_manifest(true);
  refereed.record_version = 2;
  const Organiser referee(refereed);
  const SecretKey player = key_of(1);
  Record finished_for_them = referee.game(referee.header(1, player), referee.secret(1), &player);
  finished_for_them.stand_ins = {{0, 0, "greedy-1", "timeout"}};
  EXPECT_EQ(verdict_of(check(sealed(finished_for_them, referee.key))), "damaged malformed");
}

TEST_F(StandIns, TheManifestFixesTheBotAndTheVersion) {
  Match match(rules(), organiser.header(1), organiser.secret(1));
  EXPECT_EQ(findings_of(audit_with_first(match.stop(Ending::Kind::kForfeit, "crash", kNoon))),
            "invalid: wrong-setup@2");

  const Bot weaker = random_bot();
  for (match.play_bots(); !match.game().over(); match.play_bots()) match.play(match.ask(weaker));
  Record weakened = match.finish(kNoon);
  weakened.stand_ins = {{0, 0, weaker.name, "crash"}};
  EXPECT_EQ(findings_of(audit_with_first(weakened)), "invalid: wrong-setup@2");

  Header second_deck = organiser.header(1);
  second_deck.version = 1;
  EXPECT_EQ(findings_of(audit_with_first(organiser.game(second_deck, organiser.secret(1)))),
            "invalid: wrong-setup@2");
}

TEST(OwnMoves, InVersion2ThePlayerSignsEachOfTheirMovesAndItsPlaceButNoRivalsMove) {
  Manifest manifest = sample_manifest(true);
  manifest.record_version = 2;
  const Organiser referee(manifest);
  const SecretKey player = key_of(1);
  const Record record = referee.game(referee.header(1, player), referee.secret(1), &player);
  ASSERT_EQ(verdict_of(check(record)), "valid ok");
  const std::vector<std::size_t> own = own_moves(Timeline(record, rules()).moves());
  for (std::size_t at = 0; at < record.moves.size(); ++at) {
    Record edited = record;
    edited.moves[at] ^= 1;
    EXPECT_EQ(check_moves(edited, own, *record.move_signature) == SignatureCheck::kGood,
              std::ranges::count(own, at) == 0)
        << at;
  }
  Record moved = record;
  std::vector<std::size_t> later = own;
  moved.moves[++later[0]] = record.moves[own[0]];
  EXPECT_EQ(check_moves(moved, later, *record.move_signature), SignatureCheck::kBad);
}

}  // namespace
}  // namespace playproof::test
