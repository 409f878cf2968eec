// A real board on loopback, with honest players and others.
#include <thread>

#include "common/text.hpp"
#include "libverify/record/pace.hpp"
#include "tests/support/script_games.hpp"
#include "tests/support/season_process.hpp"

namespace playproof::test {
namespace {

using namespace std::chrono_literals;

class Board : public SeasonProcess {
 protected:
  using Clock = std::chrono::steady_clock;
  // Gets each second's message and its number from 1, and gives when to send it.
  using Conduct = std::function<std::chrono::milliseconds(int second, std::string& line)>;

  void start_board(const std::string& game) {
    server_command = cat("playproof board ", game, " --out winter --http 127.0.0.1:0 ");
    start_server();
  }

  void start_timed_board(int seconds) {
    write("game.js", ticking_rules(10 * seconds));
    load(read("game.js"));
    ok("mkdir winter; cp ref.key* winter; cd winter; rename() { mv ref.key$1 referee.key$1; }; "
       "rename; rename .pub");
    start_board("game.js");
  }

  static std::chrono::milliseconds on_time(int second) { return kCountdownMs * 1ms + second * 1s; }

  // Pushes once a second, until the game ends or the referee hangs up.
  std::jthread runner(std::uint64_t number, const std::string& name, Conduct conduct) const {
    auto member = std::make_unique<Member>(number, name, script_games().games());
    EXPECT_EQ(member->join(web), "");
    return std::jthread(
        [member = std::move(member), conduct = std::move(conduct), start = Clock::now()] {
          try {
            for (int second = 1; !member->seat.run()->has_stopped(); ++second) {
              std::string line = member->seat.tick(1);
              for (int tick = 1; tick < 10; ++tick) line += member->seat.tick(0);
              std::this_thread::sleep_until(start + conduct(second, line));
              member->socket->send(line);
            }
            member->socket->converse(member->seat);
          } catch (const std::runtime_error&) {
            return;  // The log tells how it went.
          }
        });
  }

  // By name, the cause of each run's end and its whole seconds.
  std::map<std::string, std::pair<std::string, int>> runs() const {
    std::map<std::string, std::pair<std::string, int>> found;
    for (const std::string& text : lines_of(read("winter/" + log_name(1)))) {
      const auto line = nlohmann::json::parse(text);
      if (!line.contains("result")) continue;
      found[line["seats"][0]["name"]] = {
          line["result"].value("cause", "finished"),
          std::stoi(line["result"]["scores"][0].get<std::string>()) / 1010};
    }
    return found;
  }

  std::string verdict_after_close() const {
    ok("playproof season close winter");
    wait_until([&] { return !read("winter/" + log_name(2)).empty(); }, "the next week");
    return run(cat("playproof audit --json --referee winter/referee.key.pub winter/", log_name(1),
                   read("game.js").empty() ? "" : " --rules winter/logs"))
        .column("verdict");
  }

  std::string connect() const {
    return cat("playproof play --referee winter/referee.key.pub --connect ", terminal.text());
  }
};

TEST_F(Board, NoClientGainsMoreThanTheSlackAndAnHonestOneIsNotCut) {
  start_timed_board(9);
  {
    const std::array all{
        runner(1, "Honest",
               [](int second, std::string&) {
                 return on_time(second) + 300ms + (second * 37 % 100) * 1ms +
                        (second == 3 ? 2s : 0s);
               }),
        runner(2, "Slow", [](int second, std::string&) { return on_time(2 * second) - 500ms; }),
        runner(3, "Pausing",
               [](int second, std::string&) { return on_time(second) + (second > 2 ? 6s : 0s); }),
        runner(4, "Ahead", [](int second, std::string&) { return on_time(std::min(second, 2)); }),
        runner(5, "Taking back",
               [first = std::string()](int second, std::string& line) mutable {
                 // It sends its first second again, in place of its second.
                 line = second == 2 ? first : line;
                 if (second == 1) first = line;
                 return on_time(second);
               }),
        runner(6, "Boasting", [](int second, std::string& line) {
          line.insert(1, R"("score":"999999",)");
          return on_time(second);
        })};
  }
  wait_until([&] { return runs().size() == 6; }, "every run end");
  auto ended = runs();
  using ::testing::Le;
  using ::testing::Pair;
  EXPECT_THAT(ended["Honest"], Pair("finished", 9));
  EXPECT_THAT(ended["Boasting"], Pair("finished", 9));
  EXPECT_THAT(ended["Slow"], Pair(Not("finished"), Le(5)));
  EXPECT_THAT(ended["Pausing"], Pair(Not("finished"), 2));
  EXPECT_THAT(ended["Ahead"], Pair("early", Le(8)));
  EXPECT_THAT(ended["Taking back"], Pair("disconnected", 1));
  EXPECT_EQ(verdict_after_close(), "valid");

  const std::string code =
      ok(cat("playproof code --rules game.js --game 3 winter/", log_name(1))).out;
  const std::string verify = "playproof verify - --json --rules game.js ";
  const Ran cut = ok(verify + "--referee ref.key.pub", code);
  EXPECT_EQ(cat(cut.column("score"), ' ', cut.column("timed")), "2020 true");
  EXPECT_EQ(run(verify, code).column("reason"), "stopped");
  EXPECT_EQ(run(verify, replaced(code, "-2020-", "-9090-")).column("reason"), "altered-claim");
}

TEST_F(Board, AServerThatStallsOrIsKilledBlamesNobody) {
  start_timed_board(9);
  {
    const std::jthread honest =
        runner(1, "Stalled", [](int second, std::string&) { return on_time(second); });
    ok("kill -STOP $(cat server.pid); sleep 8; kill -CONT $(cat server.pid)");
  }
  EXPECT_EQ(runs()["Stalled"].first, "server");

  Member member(2, "Killed", script_games().games());
  ASSERT_EQ(member.join(web), "");
  std::this_thread::sleep_for(1s);
  for (int tick = 0; tick < 10; ++tick) member.socket->send(member.seat.tick(tick == 0 ? 1 : 0));
  EXPECT_THAT(member.socket->receive(), HasSubstr("taken"));
  stop_server("KILL");
  start_server();
  EXPECT_EQ(runs()["Killed"], std::pair(std::string("server"), 1));
  EXPECT_EQ(verdict_after_close(), "valid");
}

TEST_F(Board, ItMakesItsKeyAndANewcomerJoinsInTheTerminal) {
  start_board("calc");
  ok("playproof key new --no-passphrase");
  const std::string draws = repeated("draw\n", 93);
  EXPECT_THAT(run(connect(), draws).err, HasSubstr("choose a name"));
  const Ran played = ok(connect() + " --name 샘플", draws);
  EXPECT_THAT(played.out + played.err, HasSubstr(cat("http://", web.text(), "/#referee=")));
  EXPECT_THAT(run(connect() + " --name 샘플 --key a.key").err, HasSubstr("is taken"));
  stop_server();
  start_server();
  ok(connect(), draws);
  const auto table = nlohmann::json::parse(ask(web, "GET", "/standings.json").body);
  ASSERT_EQ(table["event"]["rows"].size(), 1U);
  EXPECT_EQ(table["event"]["rows"][0]["attempts"], 2);
  EXPECT_THAT(ok("playproof season status winter").out, HasSubstr("샘플"));
  ok("playproof season rename winter 샘플 Sample; playproof season backup winter copy");
  EXPECT_EQ(verdict_after_close(), "valid");
  EXPECT_THAT(run("playproof audit winter/logs --season").out, HasSubstr("a name is one person"));
}

TEST_F(Board, ItGoesOnFromItsLogsAloneAfterItsRulesHaveChanged) {
  for (const char* members : {"", "score: () => 7,"}) {
    write("game.js", counting_rules(members));
    start_board("game.js");
    ok(connect() + " --rules game.js --name Sample --key a.key", "go\ngo\ngo\n");
    stop_server();
  }
  ok("rm -r winter/private");
  start_server();
  EXPECT_EQ(nlohmann::json::parse(ask(web, "GET", "/standings.json").body)["season"][0]["best"],
            "7");
}

TEST_F(Board, AFolderOfAnotherKindIsRefusedAndLeftAlone) {
  start_server();
  stop_server();
  EXPECT_THAT(run("playproof board calc --out winter").err, HasSubstr("no referee.key"));
  EXPECT_THAT(run("cp ref.key winter/referee.key; playproof board calc --out winter").err,
              HasSubstr("holds a season"));
  ok("rm -r winter");
  start_board("blackjack");
  stop_server();
  EXPECT_THAT(run("playproof board calc --out winter").err, HasSubstr("the board of blackjack-1"));
  EXPECT_THAT(run("playproof season run season.json --key winter/referee.key --out winter").err,
              HasSubstr("holds a board"));
}

TEST_F(Board, ATimedRunOnTheScreenCountsDownAndStopsWithItsScore) {
  start_timed_board(600);
  start(connect() + " --rules game.js --name Sample --key a.key");
  wait_for("pushes: 0");
  press("1");
  wait_for("pushes: 1");
  press("Escape");
  wait_for("PP2-COUNT-1");
  EXPECT_EQ(runs()["Sample"].first, "stopped");
}

}  // namespace
}  // namespace playproof::test
