#include <nlohmann/json.hpp>
#include <set>

#include "libverify/record/deal.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/sandbox.hpp"

namespace playproof::test {
namespace {

using ::testing::StartsWith;

// Line 1 is the manifest, game n is on line n + 1, and line 10 closes.
class AuditFinds : public ::testing::Test {
 protected:
  // Once under the honest closing line, as anyone could edit it, and once closed afresh.
  void expect(const std::string& finding) {
    Lines edited = lines;
    edited.push_back(honest.back());
    EXPECT_THAT(findings_of(audit_of(edited)), StartsWith("invalid: " + finding));
    EXPECT_THAT(findings_of(audit_of(edited)), Not(HasSubstr("false-standings")));
    EXPECT_EQ(findings_of(audit_of(organiser.closed(lines))), "invalid: " + finding);
  }

  Organiser organiser{sample_manifest(false)};
  Lines lines = organiser.open_log();
  Lines honest = organiser.closed(lines);
};

TEST_F(AuditFinds, NothingInAnHonestLog) {
  EXPECT_EQ(findings_of(audit_of(honest)), "valid:");
  honest.insert(honest.begin() + 3, "  \r");
  honest[1] = nlohmann::json::parse(honest[1]).dump();
  EXPECT_EQ(findings_of(audit_of(honest)), "valid:");
}

TEST_F(AuditFinds, AGameRemoved) {
  lines.erase(lines.begin() + 3);
  expect("game-missing@4");
}

TEST_F(AuditFinds, TheLastGamesRemoved) {
  lines.resize(7);
  expect("game-missing@8");
}

TEST_F(AuditFinds, AGameRepeated) {
  lines.push_back(lines[2]);
  expect("game-repeated@10");
}

TEST_F(AuditFinds, AGameMovedLater) {
  std::rotate(lines.begin() + 2, lines.begin() + 3, lines.begin() + 7);
  expect("game-moved@7");
}

TEST_F(AuditFinds, AGameMovedEarlierOnce) {
  std::rotate(lines.begin() + 2, lines.begin() + 7, lines.begin() + 8);
  expect("game-moved@4");
}

TEST_F(AuditFinds, AGameEdited) {
  lines[4] = replaced(lines[4], "T12:00", "T13:00");
  expect("bad-signature@5");
}

TEST_F(AuditFinds, AGameEditedAndSignedAgain) {
  Record record = organiser.game(4);
  record.ending->scores[0] += 1;
  lines[4] = line_of(sealed(record, organiser.key));
  expect("wrong-score@5");
}

TEST_F(AuditFinds, AGameWithoutItsSignature) {
  Record record = organiser.game(4);
  record.seal.reset();
  lines[4] = line_of(record);
  expect("unsigned@5");
}

TEST_F(AuditFinds, AGameFromAnotherEvent) {
  lines[4] = Organiser(sample_manifest(false, 1)).open_log()[4];
  expect("foreign-game@5 game-missing@6");
}

TEST_F(AuditFinds, AStrangersFalseGameToBeForeignAndNoFaultOfTheOrganiser) {
  const Organiser stranger(sample_manifest(false), 7);
  Record record = stranger.game(4);
  record.ending->scores[0] += 1;
  lines.push_back(line_of(sealed(record, stranger.key)));
  expect("foreign-game@10");
}

TEST_F(AuditFinds, AGameOnAnotherDeal) {
  const SlotSecret chosen{7};
  lines[4] =
      line_of(organiser.game(organiser.event.tournament_header(4, commit_to(chosen)), chosen));
  expect("wrong-deal@5");
}

TEST_F(AuditFinds, AGameByTheWrongEntrants) {
  Header header = organiser.header(4);
  std::swap(header.seats[0], header.seats[1]);
  lines[4] = line_of(organiser.game(header, organiser.secret(4)));
  expect("wrong-entrants@5");
}

TEST_F(AuditFinds, ABotListedAsAProgramSoThatItsMovesGoUnchecked) {
  Header header = organiser.header(4);
  header.seats[0] = {header.seats[0].name};
  lines[4] = line_of(organiser.game(header, organiser.secret(4)));
  expect("wrong-entrants@5");
}

TEST_F(AuditFinds, AHeaderVariedToGetAnotherDeck) {
  Header header = organiser.header(4);
  header.shuffle_order = true;
  lines[4] = line_of(organiser.game(header, organiser.secret(4)));
  expect("wrong-setup@5");
}

TEST_F(AuditFinds, AGamePastTheSchedule) {
  lines.push_back(line_of(organiser.game(9)));
  expect("extra-game@10");
}

TEST_F(AuditFinds, LinesAfterTheClose) {
  honest.push_back(honest[1]);
  honest.push_back(honest[9]);
  EXPECT_EQ(findings_of(audit_of(honest)), "invalid: after-close@11 after-close@12");
}

TEST_F(AuditFinds, AMissingCloseAndStillGivesStandings) {
  const Audit audit = audit_of(lines);
  EXPECT_EQ(findings_of(audit), "unproven: missing-close@9");
  EXPECT_EQ(audit.standings, audit_of(honest).standings);
}

TEST_F(AuditFinds, AMissingOrEditedManifest) {
  EXPECT_EQ(findings_of(audit_of({honest.begin() + 1, honest.end()})),
            "invalid: missing-manifest@1");
  honest[0] = replaced(honest[0], "Sample Cup", "World Cup");
  EXPECT_EQ(findings_of(audit_of(honest)), "invalid: bad-signature@1");
}

TEST_F(AuditFinds, AFalseClosingLine) {
  const auto with = [&](const std::function<void(Closing&)>& edit) {
    return findings_of(audit_of(organiser.closed(lines, edit)));
  };
  EXPECT_EQ(with([](Closing& closing) { closing.master[0] ^= 1; }), "invalid: wrong-opening@10");
  EXPECT_EQ(with([](Closing& closing) { *closing.standings[3].merit += 1; }),
            "invalid: false-standings@10");
  EXPECT_EQ(with([](Closing& closing) { std::swap(closing.standings[0], closing.standings[3]); }),
            "invalid: false-standings@10");
  EXPECT_EQ(with([](Closing& closing) { closing.games = 9; }), "invalid: wrong-count@10");
  EXPECT_EQ(with([](Closing& closing) { closing.hash[0] ^= 1; }), "invalid: wrong-hash@10");
  honest.back() = replaced(honest.back(), "\"forfeits\":0", "\"forfeits\":1");
  EXPECT_EQ(findings_of(audit_of(honest)), "invalid: bad-signature@10 false-standings@10");
}

TEST_F(AuditFinds, ATornLineToBeDamageAndGoesOnPastIt) {
  honest[3].resize(300);
  EXPECT_EQ(findings_of(audit_of(honest)), "damaged: not-json@4 damage-gap@5");
  honest.erase(honest.begin() + 6);
  EXPECT_EQ(findings_of(audit_of(honest)), "invalid: not-json@4 damage-gap@5 game-missing@7");
}

TEST_F(AuditFinds, AnyChangedValueOfTheFirstOrLastLine) {
  for (const std::size_t index : {0, 9}) {
    const auto line = nlohmann::json::parse(honest[index]);
    const auto leaves = line.flatten();
    for (const auto& [path, value] : leaves.items()) {
      auto changed = line;
      std::string text = value.is_string() ? value.get<std::string>() : "";
      if (!text.empty()) text[text.size() / 2] = text[text.size() / 2] == '1' ? '2' : '1';
      changed[nlohmann::json::json_pointer(path)] =
          text.empty() ? nlohmann::json(value.get<int>() + 1) : nlohmann::json(text);
      Lines edited = honest;
      edited[index] = changed.dump();
      EXPECT_NE(audit_of(edited).verdict, Verdict::kValid) << path;
    }
  }
}

TEST(DealSpool, GivesBackEveryEntryOfALongLogInOrder) {
  DealSpool spool;
  for (std::uint64_t slot = 1; slot <= 20000; ++slot) spool.add({.slot = slot});
  std::uint64_t expected = 0;
  spool.drain([&](const DealSpool::Entry& entry) { ASSERT_EQ(entry.slot, ++expected); });
  EXPECT_EQ(expected, 20000U);
}

TEST(Schedule, EvensOutSeatsInEveryBlockAndOpponentsOverACycle) {
  for (const auto& [entrants, table, cycle] : std::vector<std::array<std::size_t, 3>>{
           {4, 4, 6}, {7, 4, 120}, {5, 2, 4}, {6, 3, 20}, {3, 1, 1}}) {
    std::set<std::vector<std::size_t>> seatings;
    std::map<std::array<std::size_t, 3>, int> seats_in_block;
    for (std::uint64_t slot = 1; slot <= entrants * cycle; ++slot) {
      const auto seats = scheduled_entrants(entrants, table, slot);
      ASSERT_EQ(std::set(seats.begin(), seats.end()).size(), table);
      ASSERT_TRUE(seatings.insert(seats).second);
      for (std::size_t seat = 0; seat < table; ++seat)
        ASSERT_EQ((++seats_in_block[{(slot - 1) / entrants, seat, seats[seat]}]), 1);
    }
  }
}

TEST(Schedule, SpreadsOpponentsWellBeforeACycleEnds) {
  std::map<std::pair<std::size_t, std::size_t>, int> meetings;
  for (std::uint64_t slot = 1; slot <= 2000; ++slot) {
    const auto seats = scheduled_entrants(20, 4, slot);
    for (const std::size_t one : seats) {
      for (const std::size_t other : seats) meetings[{one, other}] += 1;
    }
  }
  for (std::size_t other = 1; other < 20; ++other)
    EXPECT_NEAR((meetings[{0, other}]), 63, 13) << other;
}

TEST(Scoring, PlacementGivesHalvesForTiesAndPutsAForfeiterLast) {
  Standings standings(sample_manifest(false));
  const auto half_points = [&] {
    return join(standings.ranked(), " ",
                [](const Standing& row) { return cat(row.name, *row.merit); });
  };
  standings.add(
      {.entrants = {3, 2, 1, 0}, .ending = Ending{.scores = {9, 5, 5, -1}}, .winners = {0}});
  EXPECT_EQ(half_points(), "D6 B3 C3 A0");
  standings.add(
      {.entrants = {3, 2, 1, 0},
       .ending = Ending{.kind = Ending::Kind::kForfeit, .seat = 0, .scores = {99, 1, 2, 3}}});
  EXPECT_EQ(half_points(), "B7 C7 D6 A4");
}

}  // namespace
}  // namespace playproof::test
