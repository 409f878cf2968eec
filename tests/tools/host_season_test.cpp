// A season's decisions, on a simulated clock and disk.
#include "common/text.hpp"
#include "libverify/event/season_audit.hpp"
#include "tests/support/memory_referee.hpp"

namespace playproof::test {
namespace {

using namespace std::chrono_literals;
using Next = RemoteSeat::Next;

constexpr std::chrono::seconds kWeek = MemorySeason::kWeek;
constexpr std::chrono::seconds kTenYears = 520 * kWeek;

// As a running server does, which looks many times a second.
void run_until(MemorySeason& season, std::int64_t time) {
  season.wait(std::chrono::seconds(time - season.now().utc - 1));
  season.wait(1s);
}

std::int64_t closing_of(const MemorySeason& season, std::size_t week) {
  return season.plan.events.at(week - 1).season->closes;
}

SeasonAudit audit_all(const MemorySeason& season) {
  std::vector<AuditedLog> logs;
  logs.reserve(season.disk.logs.size());
  for (const auto& [event, text] : season.disk.logs)
    logs.push_back({cat(event), audit_of(season.log(event))});
  return audit_season(std::move(logs));
}

InvitationSecret link_of(MemorySeason& season, const std::string& name) {
  return season.host().book().invited().at(name).secret.value();
}

TEST(HostCalendar, AGameWaitsThroughTheLastSecondOfItsEventAndTheNextOpensAtOnce) {
  MemorySeason season(2);
  auto& absent = season.player(1);
  auto& thinking = season.player(2);
  season.join(absent);
  season.disconnect(absent);
  season.crash(24h);
  season.join(thinking);
  run_until(season, closing_of(season, 1));
  season.wait(999ms);
  season.move(thinking);
  EXPECT_EQ(season.phases(), "open coming");
  season.wait(1ms);
  EXPECT_EQ(season.phases(), "closed open");
  EXPECT_EQ(thinking.seat.final_record().ending->cause, "closed");
  season.join(absent);
  EXPECT_EQ(absent.refusal, "event-over");
  const Audit audit = audit_of(season.log());
  EXPECT_EQ(findings_of(audit), "valid:");
  EXPECT_THAT(ranks_of(audit), ::testing::Each(0U));
}

TEST(HostCalendar, AWrongClockHoldsTheEventAndLosesNothing) {
  for (const std::chrono::seconds error : {kTenYears, -kTenYears, kWeek + 10s}) {
    for (const bool restarts : {false, true}) {
      MemorySeason season(12);
      auto& player = season.player(1);
      season.join(player);
      const std::string before = season.disk.logs.at(1);
      season.jump(error);
      restarts ? season.crash(3s) : season.wait(3s);
      EXPECT_THAT(season.phases(), ::testing::StartsWith("held coming"));
      season.join(player);
      EXPECT_EQ(player.refusal, "paused");
      EXPECT_EQ(season.disk.logs.at(1), before);
      season.jump(-error);
      season.join(player);
      EXPECT_EQ(player.next, Next::kMove);
      run_until(season, closing_of(season, 1) + 1);
      EXPECT_THAT(season.phases(), ::testing::StartsWith("closed open coming"));
    }
  }
}

TEST(HostCalendar, OnlyAShortAbsenceClosesAnEventAndALongOneWaitsForTheModerator) {
  for (const std::string_view way : {"short", "extend", "close"}) {
    MemorySeason season(1);
    season.join(season.player(1));
    run_until(season, closing_of(season, 1) - 60);
    season.pause();
    season.crash(way == "short" ? 59min : 61min);
    EXPECT_EQ(season.phases(), way == "short" ? "closed" : "held");
    if (way == "extend") {
      season.plan.events[0].season->closes += kWeek.count();
      season.plan.events[0].name = "Week 1, extended";
      season.take_files();
      season.play(season.player(1));
      EXPECT_EQ(season.player(1).seat.final_record().ending->kind, Ending::Kind::kFinished);
    }
    if (way != "short") season.close_event();
    const Audit audit = audit_of(season.log());
    EXPECT_EQ(findings_of(audit), "valid:") << way;
    EXPECT_EQ(audit.title, season.plan.events[0].name);
    EXPECT_EQ(audit.amendments.size(), way == "extend" ? 3U : 0U);
  }
}

TEST(HostCalendar, ALogThatIsCopiedOverAnotherIsNoFork) {
  MemorySeason season(2);
  season.play(season.player(1));
  run_until(season, closing_of(season, 1) + 1);
  const auto logs = season.disk.logs;
  season.disk.logs[2] = logs.at(1);
  season.crash();
  EXPECT_EQ(season.disk.logs, logs);
}

TEST(HostCalendar, AClosingTimeInThePastIsNotTakenFromTheFile) {
  MemorySeason season(1);
  season.wait(48h);
  season.plan.events[0].season->closes = kNoon + 60;
  season.take_files();
  EXPECT_EQ(season.phases(), "open");
  EXPECT_THAT(season.news, HasSubstr("season close"));
}

TEST(HostMembers, PointsFollowANewNameAndADisqualificationCoversEarlierWeeks) {
  MemorySeason season(2);
  for (const int number : {1, 2}) season.play(season.player(number));
  season.close_event();
  season.moderate([](Book& book) { book.rename("Sample 1", "Sample One"); });
  run_until(season, closing_of(season, 1));
  season.play(season.player(1));
  season.player(2).forget_game();
  season.join(season.player(2));
  season.moderate([](Book& book) { book.remove("Sample 2", true, "used a program"); });
  EXPECT_EQ(season.player(2).seat.final_record().ending->cause, "removed");
  season.crash();
  season.play(season.player(2));
  EXPECT_EQ(season.player(2).refusal, "removed");
  EXPECT_THROW(season.moderate([](Book& book) { book.invite("Sample 1"); }), Mistake);
  season.close_event();
  const SeasonAudit audit = audit_all(season);
  EXPECT_EQ(audit.verdict, Verdict::kValid) << audit.message.english();
  std::set<std::string> rows;
  for (const SeasonAudit::Row& row : audit.standings)
    rows.insert(cat(row.name, ' ', row.rank, ' ', row.points));
  EXPECT_THAT(rows, ::testing::ElementsAre("Sample 2 0 0", "Sample 3 0 0", "Sample One 1 200"));
}

TEST(HostMembers, TheListWithdrawsOnlyAnUnusedLinkAndRefusesTwins) {
  MemorySeason season(1);
  season.roster.without_key = {"Sample B"};
  season.take_files();
  const InvitationSecret link = link_of(season, "Sample B");
  season.roster = {.without_key = {"sample 1", "Samp\u0399e 2"}};
  season.take_files();
  EXPECT_EQ(season.claim(link, link_key(link)), "no-such-invitation");
  EXPECT_THAT(season.host().book().names(),
              ::testing::ElementsAre("Sample 1", "Sample 2", "Sample 3"));
  EXPECT_THAT(season.news, ::testing::AllOf(HasSubstr("season remove"), HasSubstr("look-alike")));
  for (std::size_t number = 0; number < kMaxEntrants; ++number)
    season.roster.without_key.push_back(cat("Sample ", number));
  EXPECT_THROW(season.take_files(), Mistake);
}

TEST(HostMembers, ALinkSignsInAgainUntilItsOwnerMovesToAKeyOrItLeaks) {
  MemorySeason season(1);
  season.roster.without_key = {"Sample B", "Sample C"};
  season.take_files();
  const InvitationSecret link = link_of(season, "Sample B");
  EXPECT_EQ(season.claim(link, link_key(link)), "claimed");
  for (const auto& [key, value] : season.disk.committed.facts)
    EXPECT_THAT(value, Not(HasSubstr(to_hex(link))));
  season.disk.committed = {};
  season.crash();
  EXPECT_EQ(season.claim(link, link_key(link)), "claimed");
  EXPECT_EQ(season.claim(link, key_of(7)), "claimed");
  EXPECT_EQ(season.claim(link, link_key(link)), "invitation-used");

  const InvitationSecret leaked = link_of(season, "Sample C");
  season.host().replace_leaked(leaked, season.now());
  EXPECT_EQ(season.claim(leaked, link_key(leaked)), "no-such-invitation");
  const InvitationSecret fresh = link_of(season, "Sample C");
  season.disk.committed = season.disk.backup();
  season.crash();
  EXPECT_EQ(season.claim(fresh, link_key(fresh)), "claimed");

  // A member who has joined is out of reach at once, too.
  season.host().replace_leaked(fresh, season.now());
  EXPECT_EQ(season.claim(fresh, link_key(fresh)), "no-such-invitation");
  auto& thief = season.player(9);
  thief.key = link_key(fresh);
  season.play(thief);
  EXPECT_EQ(thief.refusal, "retired-key");
  const InvitationSecret third = link_of(season, "Sample C");
  EXPECT_EQ(season.claim(third, link_key(third)), "claimed");
  season.moderate([](Book& book) { book.invite("Sample C"); });
  season.host().replace_leaked(third, season.now());
  EXPECT_EQ(season.claim(third, link_key(third)), "no-such-invitation");
}

TEST(HostCalendar, ASeasonThatBeganInVersion2KeepsItsScoringAndSignsAmendmentsIntoTheNextLog) {
  MemorySeason season(2);
  EXPECT_EQ(season.host().event_at(1).scoring, Scoring::kWins);
  Manifest older = season.host().ledger().event().manifest();
  older.scoring = Scoring::kBest;
  older = older.in_version(2);
  sign_manifest(older, key_of(100));
  season.disk = {};
  season.disk.logs[1] = write_manifest(older) + '\n';
  season.crash();
  season.play(season.player(1));
  season.moderate([](Book& book) { book.remove("Sample 2", false, ""); });
  season.play(season.player(2));
  EXPECT_EQ(season.player(2).refusal, "removed");
  run_until(season, closing_of(season, 1) + 1);
  season.close_event();
  EXPECT_THAT(season.log(2), ::testing::ElementsAre(HasSubstr("best-1"), HasSubstr("remove"),
                                                    HasSubstr("closes"), HasSubstr("last")));
  const SeasonAudit audit = audit_all(season);
  EXPECT_EQ(audit.verdict, Verdict::kValid) << audit.message.english();
}

// What the members were told, and so must never be taken back.
class Ordeal {
 public:
  Ordeal(std::uint8_t seed, bool restores)
      : random_(seed_of(seed), Random::Purpose::kBot, 0), restores_(restores) {}

  void run() {
    for (int step = 0; step < 600; ++step) {
      const auto chance = random_.below(100);
      chance < 90 ? act(season_.player(1 + random_.below(3)), chance < 4)
                  : disturb(random_.below(20));
    }
    while (!season_.host().ledger().has_ended()) {
      run_until(season_,
                std::max(season_.now().utc + 1, closing_of(season_, season_.host().present()) + 1));
      if (season_.phases().find("held") != std::string::npos) season_.close_event();
    }
    const SeasonAudit audit = audit_all(season_);
    EXPECT_EQ(audit.verdict, Verdict::kValid) << audit.message.english();
    EXPECT_GT(ends_.size() + forgotten_, 0U);
    for (const auto& [line, event] : ends_)
      EXPECT_THAT(season_.log(event), ::testing::Contains(line));
    if (restores_) return;
    for (const auto& [player, starts] : attempts_) EXPECT_LE(starts.size(), 2U);
    for (const auto& [event, log] : season_.disk.logs) EXPECT_THAT(log, Not(HasSubstr("void")));
  }

 private:
  // The seat throws if the referee takes back a move that it has shown.
  void act(MemoryHost::Player& player, bool drops_write) {
    if (drops_write) season_.hold_disk();
    player.next == Next::kMove ? season_.move(player) : season_.join(player);
    if (drops_write) season_.crash();
    if (!player.refusal.empty() && player.refusal != "paused") player.forget_game();
    if (!player.seat.start()) return;
    const std::uint64_t event = player.seat.event().manifest().season->position;
    const auto& deal = std::get<CommittedDeal>(player.seat.start()->header.deal);
    EXPECT_EQ(nonces_.emplace(deal.commitment, deal.nonce).first->second, deal.nonce)
        << "a secret was used twice";
    attempts_[{event, player.key.public_key().bytes}].insert(deal.commitment);
    if (player.next != Next::kConclude) return;
    ends_.emplace(line_of(player.seat.final_record()), event);
    player.forget_game();
  }

  void disturb(std::uint64_t kind) {
    if (kind < 5) {
      season_.crash(std::chrono::seconds(random_.below(7200)));
    } else if (kind < 9) {
      const std::chrono::seconds error = (kind % 2 == 0 ? 1 : -1) * (kind < 7 ? kTenYears : kWeek);
      const std::uint64_t position = season_.host().present();
      season_.jump(error);
      season_.wait(3s);
      season_.jump(-error);
      EXPECT_EQ(season_.host().present(), position);
    } else if (kind < 12) {
      // A power cut takes the end of a log, which is not synced.
      std::string& log = season_.disk.logs.rbegin()->second;
      log.resize(random_.below(static_cast<std::uint32_t>(log.size())));
      season_.crash();
    } else if (kind < 17) {
      season_.wait(std::chrono::hours(random_.below(40)));
    } else if (restores_ && kind < 19) {
      backup_ = {season_.disk.backup(), ends_};
    } else if (backup_) {
      restore(random_.below(2) == 0);
    }
  }

  void restore(bool keeps_logs) {
    season_.disk.committed = backup_->first;
    if (!keeps_logs) {
      season_.disk.logs.clear();
      forgotten_ += std::exchange(ends_, backup_->second).size();
    }
    season_.crash();
    for (const int number : {1, 2, 3}) season_.player(number).forget_game();
  }

  using Ends = std::map<std::string, std::uint64_t>;  // Each line, with its event.

  MemorySeason season_{4};
  Random random_;
  bool restores_;
  Ends ends_;
  std::size_t forgotten_ = 0;
  std::optional<std::pair<MemoryDisk::Store, Ends>> backup_;
  std::map<Digest, Nonce> nonces_;
  std::map<std::pair<std::uint64_t, KeyBytes>, std::set<Digest>> attempts_;
};

TEST(HostOrdeal, KillsDroppedWritesJumpsAndRestoresLoseNothingThatWasAnswered) {
  for (std::uint8_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(+seed);
    Ordeal(seed, seed % 2 == 1).run();
  }
}

}  // namespace
}  // namespace playproof::test
