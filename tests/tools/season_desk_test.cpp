// The moderator's commands, backups, and the folders that release 1.1.0 left, against a real
// server.
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/support/season_process.hpp"

namespace playproof::test {
namespace {

class SeasonDesk : public SeasonProcess {
 protected:
  void play_as(std::uint64_t key_number) const {
    Member member(key_number);
    ASSERT_EQ(member.join(web), "");
    member.finish();
  }
  void take_old_folder(const std::string& name) const {
    ok(cat("cp -r ", shell_word(source_path("tests/corpus/folders/" + name)), "/. .; cp ",
           shell_word(source_path("tests/corpus/keys/sample.key")), " .; chmod 600 sample.key"));
  }
};

TEST_F(SeasonDesk, ShowsWhoHasNotJoinedOrPlayedAndGivesTheResultToPost) {
  write_season({{-10, 3600}, {4000, 5000}});
  start_server();
  EXPECT_THAT(ok("playproof season status winter").out,
              HasSubstr("Not joined: 1\n  Sample B\n\nNot played: 1\n  샘플 A\n"));
  play_as(1);
  const auto status = ok("playproof season status winter --json").object();
  EXPECT_EQ(cat(status["event"].dump(), status["state"].dump(),
                status["members"][0]["attempts"].dump(), status["members"][1]["joined"].dump()),
            R"("Week 1""open"1false)");
  stop_server();
  ok("playproof season rename winter '샘플 A' 'Sample A'; playproof season close winter");
  start_server();
  EXPECT_THAT(ok("playproof season status winter").out,
              HasSubstr("Winter: the result of Week 1\n1. Sample A ("));
  EXPECT_THAT(run("playproof season close winter").err, HasSubstr("no event is open"));
  EXPECT_EQ(audit_log()["verdict"], "valid");
  EXPECT_EQ(ok("playproof season invite winter --json").column("name"), "Sample B");
}

TEST_F(SeasonDesk, ADisqualificationShowsInEveryTableAndInVerify) {
  start_server();
  play_as(1);
  EXPECT_THAT(run("playproof season remove winter '샘플 a'").err, HasSubstr("did you mean"));
  ok("playproof season remove winter '샘플 A' --disqualify --reason '=<b>a program'");
  EXPECT_EQ(Member(1).join(web), "removed");
  ok("playproof season close winter");
  wait_for_news("The season has ended");
  for (const char* flag : {"", "--season"}) {
    const std::string audit = cat("playproof audit winter/logs ", flag);
    const auto row = ok(audit + " --json").object()["standings"][0];
    EXPECT_EQ(cat(row["rank"].dump(), row["disqualified"].dump()), "nulltrue") << flag;
    EXPECT_THAT(ok(audit).out, HasSubstr("was disqualified, for the reason \"=<b>a program\""))
        << flag;
  }
  const Ran ran = run(cat("grep '\"result\"' winter/", log_name(1),
                          " >game.json; playproof verify game.json --json --event winter/logs"));
  EXPECT_EQ(ran.column("verdict") + ' ' + ran.column("reason"), "untrusted disqualified");
}

TEST_F(SeasonDesk, TheNextSeasonKeepsTheMembersAndTheirLinks) {
  start_server();
  const InvitationSecret link = invite("");
  const std::string sign_in = write_claim(link, key_of(100).public_key(), link_key(link));
  ask(web, "POST", "/claim", sign_in);
  ok("playproof season remove winter '샘플 A'; playproof season close winter");
  wait_for_news("The season has ended");
  stop_server();
  ok("mv winter autumn");
  write("season.json", replaced(read("season.json"), "members.txt", "autumn"));
  start_server();
  EXPECT_THAT(ask(web, "POST", "/claim", sign_in).body,
              HasSubstr(R"("claimed","name":"Sample B")"));
  EXPECT_EQ(Member(1).join(web), "not-on-roster");
}

TEST_F(SeasonDesk, ABackupOfARunningSeasonHoldsNoSecretAndIsRestored) {
  start_server();
  play_as(1);
  const InvitationSecret link = invite("");
  Member open(1);
  ASSERT_EQ(open.join(web), "");
  write("notes", "mine");
  EXPECT_THAT(run("playproof season backup winter notes").err, HasSubstr("not an earlier backup"));
  ok("playproof season backup winter copy && playproof season backup winter copy");
  const std::string before = read("winter/" + log_name(1));
  open.finish();
  EXPECT_THAT(read("copy"),
              Not(::testing::AnyOf(HasSubstr(to_hex(link)),
                                   HasSubstr(to_hex(*open.seat.final_record().ending->secret)))));
  stop_server();
  EXPECT_THAT(run("playproof season restore winter copy").err, HasSubstr("may be newer"));
  EXPECT_THAT(run("playproof season restore spring notes").err, HasSubstr("not a backup"));
  ok("rm -r winter; playproof season restore winter copy");
  start_server();
  EXPECT_THAT(read("winter/" + log_name(1)),
              ::testing::StartsWith(before + R"({"playproof":3,"type":"void")"));
  EXPECT_EQ(claim(link, 2), "claimed");
  play_as(1);
  EXPECT_EQ(audit_log()["reason"], "missing-close");
}

TEST_F(SeasonDesk, ASeasonThatRelease110LeftInMidWeekGoesOnWhole) {
  take_old_folder("season-1.1.0");
  const std::string before = read("winter/" + log_name(1));
  ok("rm ref.key; mv sample.key ref.key; playproof key show ref.key >ref.key.pub");
  EXPECT_THAT(run("playproof season remove winter 'Sample A'").err,
              HasSubstr("no later event is known"));
  start_server();
  EXPECT_THAT(ok("playproof season invite winter").out,
              HasSubstr(std::string(trim(read("unused-invitation.txt")))));
  const std::string play = cat("chmod 600 member.key; playproof play --connect ", terminal.text(),
                               " --referee ref.key.pub --key member.key ");
  ok(play + "--resume open-game.json", repeated("draw\n", 100));
  ok("playproof season close winter");
  wait_for_news("Week 1 is closed");
  EXPECT_THAT(read("winter/" + log_name(1)), ::testing::StartsWith(before));
  const auto audit =
      ok(cat("playproof audit --json --receipt open-game.json winter/", log_name(1))).object();
  EXPECT_EQ(cat(audit["games"].dump(), audit["standings"][0]["voided"].dump()), "20");
  EXPECT_EQ(run("ls winter/private/*.jsonl winter/private/*.journal").out, "");
}

TEST_F(SeasonDesk, ARefereesEventThatRelease110LeftInMidWeekGoesOnWhole) {
  take_old_folder("referee-1.1.0");
  const std::string referee = "playproof referee event.json --key sample.key --out week.jsonl ";
  ok(cat("chmod 600 member.key; playproof key show sample.key >sample.pub; ", referee,
         "--resume --listen 127.0.0.1:0 >out &\n",
         "timeout 60 sh -c 'until [ -s out ]; do sleep 0.01; done'\n"
         "yes draw | playproof play --connect $(cut -d' ' -f3 out) --referee sample.pub --key "
         "member.key --resume open-game.json\n"
         "status=$?; kill $!; wait; exit $status"));
  EXPECT_THAT(ok(referee + "--close").err, HasSubstr("opened every deck"));
  const auto audit = ok("playproof audit --json --receipt open-game.json week.jsonl").object();
  EXPECT_EQ(
      cat(audit["games"].dump(), audit["standings"][0]["voided"].dump(), audit["scoring"].dump()),
      "20\"best-1\"");
}

}  // namespace
}  // namespace playproof::test
