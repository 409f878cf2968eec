// Invitations, new members and replaced keys, against a real server.
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/support/season_process.hpp"

namespace playproof::test {
namespace {

class SeasonMembers : public SeasonProcess {
 protected:
  std::string member_lines(int position = 1) const {
    return run(cat("grep '\"type\":\"member\"' winter/", log_name(position))).column("name");
  }
};

TEST_F(SeasonMembers, AnInvitationWorksOnceAndNeitherAPreviewNorALostReplySpendsIt) {
  start_server("--url https://games.example.org/winter");
  const Ran links = ok("playproof season invite winter --json");
  EXPECT_EQ(links.column("name"), "Sample B");
  EXPECT_THAT(links.column("link"), ::testing::StartsWith("https://games.example.org/winter/#"));
  const InvitationSecret secret = invite("");
  // A preview drops the fragment, and claims nothing.
  ask(web, "GET", "/");
  ask(web, "GET", "/claim", write_claim(secret, key_of(100).public_key(), key_of(9)));
  EXPECT_EQ(invite(""), secret);
  EXPECT_EQ(Member(2).join(web), "not-on-roster");

  const std::string request = write_claim(secret, key_of(100).public_key(), key_of(2));
  RawConnection(web).send(
      cat("POST /claim HTTP/1.1\r\nContent-Length: ", request.size(), "\r\n\r\n", request));
  wait_for_news("Sample B has joined");
  EXPECT_EQ(claim(secret, 2), "claimed");
  EXPECT_EQ(claim(secret, 3), "invitation-used");
  stop_server("KILL");
  start_server();
  EXPECT_EQ(claim(secret, 3), "invitation-used");
  EXPECT_EQ(claim(secret, 2), "claimed");
  EXPECT_EQ(member_lines(), "Sample B");
  Member member(2);
  ASSERT_EQ(member.join(web), "");
  EXPECT_EQ(member.seat.start()->header.seats[0].name, "Sample B");
}

TEST_F(SeasonMembers, ARefusedClaimSpendsNothingAndAReplacedInvitationNeverWorks) {
  start_server();
  const InvitationSecret first = invite("'Sample B'");
  const InvitationSecret second = invite("'Sample B' --replace");
  EXPECT_EQ(claim(first, 2), "no-such-invitation");
  EXPECT_EQ(claim(second, 1), "key-in-use");
  EXPECT_EQ(claim(second, 100), "own-key");
  // Someone on the network swaps the key, or brings a claim that was meant for another referee.
  const std::string request = write_claim(second, key_of(100).public_key(), key_of(2));
  for (const std::string& changed :
       {replaced(request, key_of(2).public_key().text(), key_of(3).public_key().text()),
        write_claim(second, key_of(101).public_key(), key_of(2))}) {
    EXPECT_THAT(ask(web, "POST", "/claim", changed).body, HasSubstr("bad-signature"));
  }
  EXPECT_THAT(request, Not(HasSubstr(to_hex(second))));
  EXPECT_THAT(ask(web, "POST", "/claim", "{").body, HasSubstr("garbled"));
  EXPECT_EQ(member_lines(), "");
  EXPECT_EQ(claim(second, 2), "claimed");
}

TEST_F(SeasonMembers, ANewKeyAbandonsTheOpenGameAndKeepsTheAttemptsUsed) {
  start_server();
  const InvitationSecret secret = invite("'샘플 A' --replace");
  // The old key works until the claim.
  Member old(1);
  ASSERT_EQ(old.join(web), "");
  old.move();
  ASSERT_EQ(claim(secret, 11), "claimed");
  ASSERT_EQ(old.socket->converse(old.seat), RemoteSeat::Next::kConclude);
  EXPECT_EQ(old.seat.final_record().ending->cause, "key-replaced");
  EXPECT_EQ(Member(1).join(web), "retired-key");

  Member renewed(11);
  ASSERT_EQ(renewed.join(web), "");
  renewed.finish();
  EXPECT_EQ(Member(11).join(web), "no-attempts-left");
  EXPECT_THAT(run("playproof season add winter '샘플 A' a.key.pub --replace").err,
              HasSubstr("retired"));
  const auto audit = audit_log();
  EXPECT_EQ(audit["reason"], "missing-close") << audit;
  EXPECT_EQ(audit["games"], 2);
}

TEST_F(SeasonMembers, AreAddedWithTheirOwnKeyWhetherOrNotTheServerRuns) {
  EXPECT_THAT(run("playproof season invite winter").err, HasSubstr("no season in winter"));
  start_server();
  key_of(3).save(path("c.key"));
  ok("playproof season add winter 'Sample C' c.key.pub");
  const std::string play =
      cat("playproof play --connect ", terminal.text(), " --referee ref.key.pub ");
  ok(play + "--key c.key --seat bot:greedy-1");
  stop_server();

  const std::string add = "playproof season add winter ";
  const std::string key = key_of(4).public_key().text();
  EXPECT_THAT(run(cat(add, "'Sample C' ", key)).err, HasSubstr("--replace"));
  EXPECT_THAT(run(cat(add, "'Sampel C' ", key, " --replace")).err, HasSubstr("did you mean"));
  EXPECT_THAT(run(add + "'Sample D' c.key.pub").err, HasSubstr("belongs to"));
  ok(cat(add, "'Sample C' ", key, " --replace"));
  start_server();
  EXPECT_EQ(Member(3).join(web), "retired-key");
  EXPECT_EQ(Member(4).join(web), "");
  EXPECT_EQ(member_lines(), "Sample C Sample C");
}

TEST_F(SeasonMembers, AClaimBetweenEventsOpensTheNextLog) {
  write_season({{-20, -10}, {3000, 3600}});
  start_server();
  ok("playproof season close winter");
  wait_for_news("Week 1 is closed");
  EXPECT_THAT(read("server.err"), HasSubstr("its log is empty"));
  EXPECT_EQ(audit_log(1)["verdict"], "valid");
  ASSERT_EQ(claim(invite(""), 2), "claimed");
  EXPECT_EQ(Member(2).join(web), "no-event");

  write_season({{-20, -10}, {-5, 3600}});
  wait_for_news("Week 2 is open");
  EXPECT_EQ(Member(2).join(web), "");
  EXPECT_EQ(member_lines(1), "");
  EXPECT_THAT(lines_of(read("winter/" + log_name(2))).at(1), HasSubstr("\"type\":\"member\""));
}

TEST_F(SeasonMembers, ComeBackFromTheLogsIfTheStoreIsLost) {
  start_server();
  ASSERT_EQ(claim(invite("'샘플 A' --replace"), 11), "claimed");
  stop_server();
  ok("rm -r winter/private");
  start_server();
  EXPECT_THAT(read("server.err"), HasSubstr("was lost"));
  EXPECT_EQ(Member(1).join(web), "retired-key");
  EXPECT_EQ(Member(11).join(web), "");
  EXPECT_EQ(claim(invite("'Sample B'"), 1), "key-in-use");
}

TEST_F(SeasonMembers, ARosterNeedsNoKeysHoweverItWasSaved) {
  const std::string key = key_of(1).public_key().text();
  for (const std::string& roster :
       {cat("\xEF\xBB\xBF샘플 A ", key, "\r\n샘플 B\r\n\r\nSample C  \r\n"),
        cat("이름,키\n샘플 A,", key, "\n샘플 B,\n\"Sample C\",\n,\n"),
        cat("no\tname\tkey\n1\t샘플 A\t", key, "\n2\t샘플 B\t\n3\tSample C\n"),
        std::string("# Winter\n샘플 B\nSample C")}) {
    write("members.txt", roster);
    ok("rm -rf winter");
    start_server();
    EXPECT_EQ(ok("playproof season invite winter --json").column("name"), "Sample C 샘플 B")
        << roster;
    stop_server();
  }
}

}  // namespace
}  // namespace playproof::test
