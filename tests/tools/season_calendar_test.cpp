// A season's file, and its events opening and closing.
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "tests/support/season_process.hpp"

namespace playproof::test {
namespace {

using SeasonCalendar = SeasonProcess;

TEST_F(SeasonCalendar, AMistakeInTheFileNamesItsPlaceAndBeginsNothing) {
  const auto event = [](const char* name, const char* opens, const char* closes) {
    return cat(R"({"name":")", name, R"(","rules":"calc-1","opens":")", opens, R"(","closes":")",
               closes, "\"}");
  };
  const std::string first = event("A", "2027-01-04", "2027-01-10");
  for (const auto& [events, expected] : std::vector<std::pair<std::string, std::string>>{
           {"", "must list 1 to"},
           {event("A", "2027-01-10", "2027-01-04"), "in event 1, an event cannot close before"},
           {event("A", "Monday", "2027-01-04"), "in event 1, \"opens\""},
           {cat(first, ',', event("B", "2027-01-10", "2027-01-17")),
            "2, it cannot open before \"A\""},
           {cat(first, ',', event("B", "2027.1.10 9:00", "2027-01-17")),
            R"("2027.1.10 9:00" is earlier than "2027-01-10")"},
           {cat(first, ',', event("A", "2027-01-11", "2027-01-17")), "two events are called"},
           {replaced(first, "calc-1", "calc-9"), "calc-9"},
           {replaced(first, "\"opens", "\"attemps\":3,\"opens"), "attemps"}}) {
    write("season.json", cat(R"({"name":"Winter","events":[)", events, "]}"));
    const Ran ran = run(cat("timeout 20 ", kSeasonRun));
    EXPECT_EQ(ran.status, 2) << events;
    EXPECT_THAT(ran.err, ::testing::AllOf(HasSubstr("season.json"), HasSubstr(expected)));
    EXPECT_NE(run("ls winter").status, 0);
  }
}

TEST_F(SeasonCalendar, TheFilesTimeZoneComesBeforeTheServers) {
  const std::string season = R"({"name": "Winter", "time_zone": "Asia/Seoul", "events": [
      {"name": "A", "rules": "calc-1", "opens": "2099. 1. 5. 9:00", "closes": "2099/1/11 24:00"},
      {"name": "B", "rules": "calc-1", "opens": "2099년 1월 12일", "closes": "2099-1-18"}]})";
  const auto time_of = [&](int event, const char* edge) {
    return format_time(
        nlohmann::json::parse(ask(web, "GET", "/season.json").body)["events"][event][edge]);
  };
  write("season.json", replaced(season, "Seoul", "Soeul"));
  EXPECT_THAT(run(cat("timeout 20 ", kSeasonRun)).err,
              HasSubstr("season.json: the time zone \"Asia/Soeul\" is unknown"));
  write("season.json", season);
  start_server();
  wait_for_news("A opens at 2099-01-05 09:00:00 +0900");
  EXPECT_EQ(time_of(0, "opens"), "2099-01-05T00:00:00Z");
  EXPECT_EQ(time_of(0, "closes"), "2099-01-11T14:59:59Z");
  EXPECT_EQ(time_of(1, "opens"), "2099-01-11T15:00:00Z");
  write("season.json", replaced(season, R"("time_zone": "Asia/Seoul",)", ""));
  wait_for_news("Took up the changes");
  EXPECT_EQ(time_of(0, "opens"), "2099-01-05T09:00:00Z");
}

TEST_F(SeasonCalendar, ANameThatWasSignedWithANoBreakSpaceGoesOn) {
  const std::string plain = read("season.json");
  write("season.json", replaced(plain, "Week 1", "Week\\u00A01"));
  start_server();
  wait_for_news("is open");
  stop_server();
  write("season.json", replaced(plain, "Week 1", "Week\u00A01"));
  start_server();
  EXPECT_EQ(Member(1).join(web), "");
  EXPECT_THAT(read("winter/" + log_name(1)), HasSubstr("Week\u00A01"));
}

TEST_F(SeasonCalendar, OfAnOpenEventOnlyTheNameAndTheClosingTimeMayChange) {
  start_server();
  const auto events = [&] {
    return nlohmann::json::parse(ask(web, "GET", "/season.json").body)["events"];
  };
  ok("rm members.txt");  // That must not keep a new closing time back.
  write_season({{-10, 3700}, {4000, 5000}});
  wait_until([&] { return events().at(0)["closes"] == began + 3700; }, "the event be extended");
  EXPECT_EQ(events().at(1)["state"], "coming");
  EXPECT_THAT(run("playproof audit winter/logs").out, HasSubstr("the closing time was changed"));
  write_season({{-10, 3700}, {4000, 5000}}, 9);
  wait_for_news("event 1 has opened, so only");
  EXPECT_EQ(events().at(0)["attempts"], 2);
  EXPECT_EQ(Member(1).join(web), "");
  EXPECT_THAT(run(cat(kSeasonRun)).err, HasSubstr("another process runs the season"));
  stop_server();
  EXPECT_THAT(run(cat("timeout 20 ", kSeasonRun)).err, HasSubstr("Put the rest back"));
}

TEST_F(SeasonCalendar, PastWeeksAreHeldUntilTheyAreClosedAndAnEndedSeasonStaysEnded) {
  write_season({{-60, -50}, {-40, -30}});
  start_server();
  for (const char* week : {"Week 1", "Week 2"}) {
    wait_for_news(cat(week, " is held"));
    EXPECT_EQ(ok("playproof season status winter --json").column("state"), "held");
    EXPECT_EQ(Member(1).join(web), "no-event");
    EXPECT_THAT(ok("playproof season close winter").out, HasSubstr(week));
  }
  wait_for_news("The season has ended");
  ok("playproof audit winter/logs --season --referee ref.key.pub");
  EXPECT_THAT(run("playproof season invite winter").err, HasSubstr("has ended"));
  stop_server();
  start_server();
  EXPECT_EQ(ask(web, "GET", "/" + log_name(2)).body, read("winter/" + log_name(2)));
  stop_server();
  write_season({{-60, -50}, {-40, -30}, {0, 3600}});
  EXPECT_THAT(run(cat("timeout 20 ", kSeasonRun)).err, HasSubstr("none can be added"));
}

TEST_F(SeasonCalendar, NeverOpensAnEventTwiceOrUnderAnotherKey) {
  write_season({{-40, -30}, {-20, 3600}});
  start_server();
  ok("playproof season close winter");
  wait_for_news("Week 2 is open");
  stop_server();
  const std::string again = cat("timeout 20 ", kSeasonRun);
  EXPECT_THAT(run(replaced(again, "ref.key", "a.key")).err, HasSubstr("was begun with the key"));
  ok("mv winter/logs kept");
  start_server();
  stop_server();
  ok("diff -r kept winter/logs");
  EXPECT_THAT(run(cat("rm -r winter/private winter/", log_name(1), "; ", again)).err,
              HasSubstr("is missing, though a later event"));
}

}  // namespace
}  // namespace playproof::test
