// What a season's site answers besides its page and logs: tables, games, members and the desk.
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tests/support/season_process.hpp"
#include "tools/kit/host/desk_link.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

class SeasonSite : public SeasonProcess {
 protected:
  json get(const std::string& target) const { return json::parse(ask(web, "GET", target).body); }

  DeskLink desk_link(const std::string& flags = "") const {
    const std::string link = ok("playproof season desk winter --json " + flags).column("link");
    InvitationSecret secret{};
    EXPECT_TRUE(from_hex(link.substr(link.find("#desk=") + 6), secret));
    return {secret, PublicKey::parse(read("ref.key.pub"))};
  }

  json at_desk(const DeskLink& link, const std::string& body) const {
    const HttpAnswer answer = ask(web, "POST", "/desk", body);
    EXPECT_THAT(answer.body, Not(HasSubstr("Sample")));
    return answer.status == 200 ? json::parse(link.open_answer(answer.body).value())
                                : json(answer.status);
  }

  static std::string order(const DeskLink& link, int number, const char* action, json fields = {}) {
    fields["number"] = number;
    fields["do"] = action;
    return link.sign_request(fields.dump());
  }
};

TEST_F(SeasonSite, TheTablesAndGamesAreThoseOfTheLogs) {
  write_season({{-100, 5000}, {6000, 9000}});
  start_server();
  EXPECT_EQ(get("/standings.json")["event"]["rows"], json::array());
  Member member(1);
  ASSERT_EQ(member.join(web), "");
  const std::string keys = json{{"keys", {member.key.public_key().text()}}}.dump();
  EXPECT_EQ(json::parse(ask(web, "POST", "/member", keys).body)["members"][0]["playing"], 1);
  EXPECT_FALSE(get("/games/1/1").contains("result"));
  member.finish();

  const json audited = audit_log()["standings"][0];
  const json row = get("/standings.json")["event"]["rows"][0];
  for (const char* field : {"rank", "name", "best", "wins", "attempts", "tiebreak"})
    EXPECT_EQ(row[field], audited[field]) << field;
  EXPECT_EQ(get(cat("/games/1/", row["game"].get<int>()))["result"]["scores"][0], row["best"]);
  EXPECT_EQ(get("/standings.json")["season"][0]["points"], 100);
  for (const char* target : {"/games/1/2", "/games/2/1", "/games/0/0", "/games/1/-1", "/games/x/y"})
    EXPECT_EQ(ask(web, "GET", target).status, 404) << target;

  const std::string log = read("winter/" + log_name(1));
  EXPECT_EQ(ask(web, "GET", "/logs/event-001.jsonl?from=100").body, log.substr(100));
  EXPECT_EQ(ask(web, "GET", "/logs/event-001.jsonl?from=99999999").body, "");
}

TEST_F(SeasonSite, OnlyTheDesksLinkGivesOrdersAndEachWorksOnce) {
  start_server();
  const PublicKey referee = PublicKey::parse(read("ref.key.pub"));
  const DeskLink members_link(invite("'Sample B'"), referee);
  EXPECT_EQ(at_desk(members_link, order(members_link, 1, "look")), 403);
  const DeskLink link = desk_link();
  for (const std::string& body : {order(members_link, 1, "look"), std::string("{}"),
                                  replaced(order(link, 1, "look"), "look", "close")})
    EXPECT_EQ(at_desk(link, body), 403);

  const std::string renewal = order(link, 1, "invite", {{"name", "Sample B"}, {"flag", true}});
  const json first = at_desk(link, renewal);
  EXPECT_THAT(first["links"]["Sample B"].get<std::string>(),
              HasSubstr(to_hex(invite("'Sample B'"))));
  stop_server("KILL");
  start_server();
  const std::string kept = to_hex(invite("'Sample B'"));
  EXPECT_EQ(at_desk(link, renewal)["stale"], true);
  EXPECT_EQ(to_hex(invite("'Sample B'")), kept);
  EXPECT_EQ(at_desk(link, order(link, 2, "close", {{"position", 2}, {"lang", "ko"}})).count("said"),
            0U);
  EXPECT_EQ(get("/season.json")["events"][0]["state"], "open");

  const DeskLink next = desk_link("--replace");
  EXPECT_EQ(at_desk(link, order(link, 3, "look")), 403);
  EXPECT_EQ(at_desk(next, order(next, 0, "look"))["last"], 2);
  EXPECT_NE(to_hex(invite("'Sample B'")), kept);
  // A link whose # was changed on its way has been seen by others.
  ask(web, "GET", "/%23desk=" + to_hex(next.secret()));
  EXPECT_EQ(at_desk(next, order(next, 0, "look")), 403);
}

TEST_F(SeasonSite, AnExtensionHoldsUntilTheSeasonFileGivesAnotherTime) {
  write_season({{-100, 5000}, {6000, 9000}});
  start_server();
  const DeskLink link = desk_link();
  const auto times = [&] {
    const json events = get("/season.json")["events"];
    return std::pair(events[0]["closes"].get<std::int64_t>() - began,
                     events[1]["opens"].get<std::int64_t>() - began);
  };
  int number = 0;
  for (const std::int64_t closes : {7000, -50, 9000})
    at_desk(link, order(link, ++number, "extend", {{"position", 1}, {"closes", began + closes}}));
  stop_server();
  start_server();
  EXPECT_EQ(times(), (std::pair<std::int64_t, std::int64_t>(7000, 7000)));
  stop_server();
  write_season({{-100, 5500}, {6000, 9000}});
  start_server();
  EXPECT_EQ(times(), (std::pair<std::int64_t, std::int64_t>(5500, 6000)));
  EXPECT_EQ(audit_log()["reason"], "missing-close");
  stop_server();
  write_season({{-100, 5000}, {6000, 9000}});
  start_server();
  EXPECT_EQ(times(), (std::pair<std::int64_t, std::int64_t>(5000, 6000)));

  at_desk(link, order(link, ++number, "extend", {{"position", 1}, {"closes", began + 7000}}));
  at_desk(link, order(link, ++number, "close", {{"position", 1}}));
  wait_until([&] { return times().first < 5000; }, "the event close");
  EXPECT_EQ(times().second, 6000);
}

TEST_F(SeasonSite, AFileThatLeavesNoTimeAfterAnExtensionIsRefused) {
  write_season({{100, 200}, {300, 400}, {500, 900}});
  start_server();
  const DeskLink link = desk_link();
  at_desk(link, order(link, 1, "extend", {{"position", 1}, {"closes", began + 350}}));
  write_season({{100, 200}, {300, 340}, {500, 900}});
  wait_until([&] { return read("server.err").find("event 2 cannot open") != std::string::npos; },
             "the file be refused");
  EXPECT_EQ(get("/season.json")["events"][1]["closes"], began + 400);
}

}  // namespace
}  // namespace playproof::test
