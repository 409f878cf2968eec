// A real referee that is paused, killed or stopped, and players who come back.
#include <nlohmann/json.hpp>

#include "tests/support/referee.hpp"

namespace playproof::test {
namespace {

class Restart : public RefereeProcess {
 protected:
  Restart() { write_event(R"("roster": "players.txt", "attempts": 1)"); }

  Ran referee(const std::string& flags) const {
    return run("playproof referee event.json --key ref.key --listen 127.0.0.1:0 " + flags);
  }

  const std::string draws = repeated("draw\n", 100);
};

TEST_F(Restart, AnOpenGameGoesOnAfterACrashAndAPause) {
  for (const char* signal_name : {"KILL", "INT"}) {
    start_referee("--resume");
    EXPECT_EQ(run(cat(connect(), "--key a.key --out ", signal_name, ".json"), "draw\n").status, 3);
    EXPECT_THAT(referee("--out log --close").err, HasSubstr("another process"));
    stop_referee(signal_name);
  }
  start_referee("--resume");
  EXPECT_THAT(read("referee.err"), HasSubstr("1 open game waits for its player"));
  ok(connect() + "--key a.key", draws);
  EXPECT_THAT(run(connect() + "--key a.key", draws).err, HasSubstr("no attempts left"));
  EXPECT_EQ(read("KILL.json"), read("INT.json"));
  const auto audit = close_and_audit("--receipt KILL.json");
  EXPECT_EQ(audit["verdict"], "valid");
  EXPECT_EQ(audit["games"], 1);
  EXPECT_EQ(audit["standings"][0]["voided"], 0);
}

TEST_F(Restart, APlayerIsToldOfAPauseAndHowToComeBack) {
  start_referee();
  const Ran ran = run(cat("(until [ -s game.json ]; do sleep 0.05; done; kill $(cat referee.pid); ",
                          "until [ -s referee.status ]; do sleep 0.05; done; echo draw) | ",
                          connect(), "--key a.key --out game.json"));
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("game waits for you"));
  EXPECT_THAT(ran.err, HasSubstr("play --resume game.json --connect"));
  const std::string too_early = run(connect() + "--key a.key --resume game.json").err;
  EXPECT_THAT(too_early, HasSubstr("that the event is not paused"));
  EXPECT_THAT(too_early, Not(HasSubstr("rejoining")));
}

TEST_F(Restart, WithoutItsStoreOrAtTheCloseAGameIsVoided) {
  start_referee();
  run(connect() + "--key a.key --out lost.json", "draw\n");
  stop_referee();
  ok("rm -r log.private");
  start_referee("--resume");
  EXPECT_THAT(read("referee.err"), HasSubstr("Voiding 1 game left open"));
  run(connect() + "--key a.key", "draw\n");
  stop_referee();
  const Ran closed = referee("--out log --close --json");
  EXPECT_THAT(closed.err, HasSubstr("Voiding 1 game that still waits"));
  EXPECT_EQ(closed.object()["verdict"], "valid");
  EXPECT_EQ(closed.object()["games"], 2);
  EXPECT_EQ(ok("grep -c '\"void' log").out, "3\n") << "two games, and the closing line's count";
  // A void line has no signature of the player's, so the one on the start line must be checked.
  EXPECT_EQ(ok("playproof audit log --quick --json --receipt lost.json").column("seals_checked"),
            "true");
}

TEST_F(Restart, AnOlderCopyOfTheLogIsBroughtUpToDate) {
  start_referee();
  ok(cat("cp log backup; ", connect(), "--key a.key"), draws);
  stop_referee();
  const std::string whole = read("log");
  ok("cp backup log");
  start_referee("--resume");
  EXPECT_EQ(read("log"), whole);
  close_and_audit();
  write("log", whole);
  EXPECT_THAT(referee("--out log --resume").err, HasSubstr("is closed"));
  ok("playproof audit log");
}

TEST_F(Restart, TheStoreOfAnEarlierEventIsKeptAside) {
  start_referee();
  run(connect() + "--key a.key", "draw\n");
  stop_referee();
  ok("mv log last-week");
  start_referee();
  ok(connect() + "--key a.key", draws);
  ok("mv log.private-old last-week.private");
  EXPECT_THAT(referee("--out last-week --close").err, HasSubstr("1 game that still waits"));
}

TEST_F(Restart, AGameWhoseEndWasMissedCanBeFetched) {
  start_referee();
  run(connect() + "--key a.key --out missed.json", "quit\n");
  ok(connect() + "--key a.key --out seen.json", draws);
  stop_referee("KILL");
  start_referee("--resume");
  ok(connect() + "--key a.key --resume missed.json");
  EXPECT_EQ(read("missed.json"), read("seen.json"));
}

TEST_F(Restart, AStoppedRefereeTimesNobodyOut) {
  write_event(R"("move_time_ms": 2000)");
  start_referee();
  std::deque<Client> players;
  for (std::uint64_t number = 1; number <= 20; ++number)
    players.emplace_back(address, number).begin();
  ok("kill -STOP $(cat referee.pid)");
  for (Client& player : players) player.socket.send(player.seat.move(move_named("draw")));
  ok("sleep 2.5; kill -CONT $(cat referee.pid)");
  for (Client& player : players)
    EXPECT_EQ(player.socket.converse(player.seat), RemoteSeat::Next::kMove);
}

TEST_F(Restart, AGameWaitsForAPlayerWhoLeftWhileTheRefereeWasStopped) {
  start_referee("--grace-seconds 0");
  std::optional<Client> player(std::in_place, address, 1);
  player->begin();
  ok("kill -STOP $(cat referee.pid)");
  player.reset();
  ok("sleep 3.2; kill -CONT $(cat referee.pid); sleep 2.5");
  ok(connect() + "--key a.key", draws);
}

TEST_F(Restart, AMoveFromASecondClientIsNoFaultOfTheReferee) {
  write_event("", "blackjack-1");
  start_referee();
  Client first(address, 1);
  first.begin();
  Client second(address, 1);
  second.begin();
  const std::vector<Move> bets = legal_moves(first.seat.view());
  second.socket.send(second.seat.move(bets.at(0)));
  second.socket.converse(second.seat);

  // While the referee remembers the second client, the first one's retry does not displace it.
  stop_referee("KILL");
  start_referee("--resume");
  first.seat.move(bets.at(1));
  first.seat.reconnected();
  first.socket = LineSocket(address, key_of(100).public_key());
  first.socket.converse(first.seat);
  first.begin();
  EXPECT_TRUE(first.seat.was_overtaken());
  EXPECT_EQ(first.seat.history(), second.seat.history());
}

TEST_F(Restart, TheMenuLeadsBackIntoAnOpenGame) {
  start_referee();
  run(connect() + "--key a.key", "draw\n");
  start("playproof play --key a.key");
  wait_for("My games");
  press("Up Up Enter");
  wait_for("with a referee: not finished yet");
  press("Enter");
  wait_for(address.text());
  press("Enter");
  wait_for("You have 300 s a move");
  press(repeated("d ", 93));
  wait_for("Game over");
  EXPECT_EQ(close_and_audit()["games"], 1);
}

}  // namespace
}  // namespace playproof::test
