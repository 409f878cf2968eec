// An honest referee, with players good and bad.
#include "tests/support/referee.hpp"

#include <nlohmann/json.hpp>

#include "libverify/record/canonical.hpp"
#include "tests/support/relay.hpp"
#include "tests/support/web_client.hpp"
#include "tools/kit/view/table_json.hpp"
#include "tools/kit/view/timeline.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

class Referee : public RefereeProcess {
 protected:
  std::string win_a_code(const std::string& bot) {
    for (int game = 0; game < 200; ++game) {
      std::string code =
          ok(cat(connect(), "--key a.key --json --seat ", shell_word(bot))).column("code");
      if (code != "-") return code;
    }
    throw std::runtime_error("no win in 200 games");
  }

  static std::string counts(const json& row) {
    return cat(row["attempts"].dump(), " used, ", row["abandoned"].dump(), " abandoned, ",
               row["voided"].dump(), " voided");
  }

  void wait_for_log(const std::string& text) const {
    wait_until([&] { return read("log").find(text) != std::string::npos; }, text);
  }

  const std::string draws = repeated("draw\n", 100);
};

TEST_F(Referee, AWinInEitherGameIsARefereedCodeOfThatWeekOnly) {
  write_event(R"("roster": "players.txt")");
  start_referee("--games-per-minute 1000");
  const std::string last_week = win_a_code("bot:greedy-1");
  const json audit = close_and_audit("--receipt " + last_week);
  EXPECT_EQ(audit["verdict"], "valid");
  EXPECT_EQ(audit["assurance"], "refereed");
  EXPECT_EQ(audit["standings"][0]["name"], "샘플 A");
  EXPECT_EQ(audit["receipts"][0]["status"], "in-log");
  EXPECT_EQ(run("playproof referee event.json --key ref.key --out log --resume").status, 3);

  ok("mv log last-week");
  write_event("", "blackjack-1");
  start_referee("--games-per-minute 1000");
  const std::string this_week =
      win_a_code("exec:python3 " + shell_word(source_path("samples/bot.py")));
  const Ran both = run(
      cat("playproof verify --json --referee ref.key.pub --event log ", this_week, ' ', last_week));
  EXPECT_EQ(both.column("reason"), "ok other-event");
  EXPECT_EQ(both.column("assurance"), "refereed refereed");
}

TEST_F(Referee, ARemotePersonGetsTheSameScreens) {
  start_referee();
  start(connect() + "--key a.key --name 민지 --out game.json");
  EXPECT_THAT(wait_for("You have 300 s a move"), HasSubstr(" here → "));
  EXPECT_EQ(run("playproof verify game.json --json").column("reason"), "unfinished");
  press(repeated("d ", 93));
  wait_for("Game over");
  EXPECT_EQ(ok("playproof verify game.json --json --referee ref.key.pub").column("claimed_name"),
            "민지");
}

TEST_F(Referee, NothingSentBeforeTheEndHoldsAHiddenCardOrASecret) {
  for (const char* game : {"calc-1", "blackjack-1"}) {
    write_event("", game);
    start_referee();
    Lines heard;
    {
      const Relay relay(address, [&](const std::string& line) { return heard.emplace_back(line); });
      ok(cat(connect(relay.address()),
             "--key a.key --out game.json --seat bot:", usual_bot(rules(game)).name));
    }
    const Report report = verify(read("game.json"), builtin_games());
    Timeline timeline(*report.record, rules(game));
    close_and_audit();
    heard.pop_back();
    std::size_t moves = 0;
    for (const std::string& line : heard) {
      for (const std::string& secret :
           {to_hex(*report.record->ending->secret), to_hex(report.seed)})
        EXPECT_THAT(line, Not(HasSubstr(secret)));
      json message = json::parse(line);
      if (message["type"] == "turn") {
        moves += message["played"].size();
        EXPECT_EQ(message["view"],
                  json::parse(table_json(timeline.after(moves, 0).table, rules(game))));
        EXPECT_TRUE(message["view"]["shared"]["deck"]["cards"].empty());
        message.erase("view");
        message.erase("played");
      }
      for (std::size_t card = 0; card < rules(game).cards.size(); ++card) {
        EXPECT_THAT(message.dump(), Not(HasSubstr(cat('"', rules(game).cards[card], '"'))));
      }
    }
    EXPECT_GT(moves, 5U);
    ok("rm log");
  }
}

TEST_F(Referee, StrangersItsOwnKeyAndTheWrongRefereeStartNoAttempt) {
  write_event(R"("roster": "players.txt", "attempts": 1)");
  start_referee();
  for (const auto& [command, words] : std::map<std::string, std::string>{
           {connect(), "not-on-roster"},
           {connect() + "--key ref.key", "cannot referee its own game"},
           {connect() + "--key a.key blackjack", "plays calc-1"},
           {connect() + "--key a.key --event " + repeated("0", 32),
            "not the one given with --event"},
           {replaced(connect(), "ref.key", "b.key") + "--key a.key",
            "not the one given with --referee"}}) {
    const Ran ran = run(command, draws);
    EXPECT_EQ(ran.status, 3) << command;
    EXPECT_THAT(ran.err, HasSubstr(words));
  }
  EXPECT_THAT(run(connect() + "--key a.key --seat exec:no-such-program").err,
              HasSubstr("no attempt was begun"));
  EXPECT_EQ(lines_of(read("log")).size(), 1U);
  bool dropped = false;
  const Relay loses_start(address, [&](const std::string& line) {
    return line.starts_with(R"({"type":"start")") && !std::exchange(dropped, true)
               ? std::nullopt
               : std::optional(line);
  });
  EXPECT_THAT(ok(connect(loses_start.address()) + "--key a.key --event log", draws).err,
              HasSubstr("rejoining"));
  EXPECT_THAT(run(connect() + "--key a.key", draws).err, HasSubstr("no attempts left"));
  write_event(R"("attempts": 1)");
  EXPECT_THAT(run("playproof referee event.json --key ref.key --out other").err,
              HasSubstr("needs a \"roster\""));
}

// Signed into the log, it could stop being NFC under a later Unicode, and so fail the audit.
TEST_F(Referee, ANameWithAnUnassignedCharacterIsRefused) {
  start_referee();
  const SecretKey key = key_of(1);
  RemoteSeat seat(builtin_games(), key, "Sample\U00050000", key_of(100).public_key());
  LineSocket socket(address, key_of(100).public_key());
  socket.converse(seat);
  socket.send(seat.join());
  EXPECT_THAT([&] { socket.converse(seat); },
              ::testing::ThrowsMessage<TurnedAway>(HasSubstr("bad-name")));
  EXPECT_EQ(lines_of(read("log")).size(), 1U);
}

TEST_F(Referee, AHandshakeOrAMoveFromAnotherGameIsRefused) {
  start_referee();
  const SecretKey key = key_of(1);
  const auto greeting = [](LineSocket& socket) {
    const JsonDocument first_line(socket.receive());
    const Digest manifest = read_manifest(first_line.root()).digest();
    return std::pair(
        manifest,
        std::get<wire::Hello>(wire::read_from_referee(socket.receive(), rules(), builtin_games()))
            .challenge);
  };
  LineSocket first(address, key_of(100).public_key());
  const auto [manifest, challenge] = greeting(first);
  wire::Join join{key.public_key(), "Sample"};
  join.signature = sign(key, "join", join_digest(manifest, challenge, join));
  first.send(wire::write(join, rules()));
  EXPECT_THAT(first.receive(), HasSubstr("\"offer\""));
  Client replaying(address, 1);
  replaying.socket.send(wire::write(join, rules()));
  EXPECT_EQ(replaying.refusal(), "bad-signature");

  Client earlier(address, 1);
  earlier.begin();
  Record moved{.header = earlier.seat.start()->header};
  for (const Played played : earlier.seat.history()) moved.moves.push_back(played.move);
  const std::vector<std::size_t> own{moved.moves.size()};
  moved.moves.push_back(0);
  const std::string draw =
      wire::write(wire::Play{0, sign_moves(moved, own, key).signature}, rules());
  earlier.socket.send(draw);
  EXPECT_THAT(earlier.socket.receive(), HasSubstr("\"turn\""));
  earlier.socket.send(draw);
  EXPECT_EQ(earlier.refusal(), "bad-signature");
  ok(connect() + "--key a.key", draws);
  Client later(address, 1);
  later.begin();
  later.socket.send(draw);
  EXPECT_EQ(later.refusal(), "bad-signature");
}

TEST_F(Referee, ConnectionsAtOnceCannotPassTheAttemptLimit) {
  write_event(R"("roster": "players.txt", "attempts": 2)");
  start_referee();
  const std::string play = connect() + "--key a.key --seat bot:greedy-1";
  run(cat("for i in {1..12}; do ", play, " >/dev/null & done; wait; for i in 1 2 3; do ", play,
          "; done"));
  const json audit = close_and_audit();
  EXPECT_EQ(audit["verdict"], "valid");
  EXPECT_EQ(counts(audit["standings"][0]), "2 used, 0 abandoned, 0 voided");
}

TEST_F(Referee, ADroppedPlayerRejoinsAndAQuitterLosesTheAttempt) {
  write_event(R"("roster": "players.txt", "attempts": 1)");
  start_referee("--grace-seconds 3");
  EXPECT_EQ(run(connect() + "--key a.key --out game.json", "draw\ndraw\n").status, 3);
  int turns = 0;
  bool dropped_end = false;
  {
    const Relay flaky(address, [&](const std::string& line) -> std::optional<std::string> {
      if (line.starts_with(R"({"type":"turn")") && ++turns == 3) return std::nullopt;
      if (line.starts_with(R"({"type":"end")") && !std::exchange(dropped_end, true))
        return std::nullopt;
      return line;
    });
    EXPECT_THAT(ok(connect(flaky.address()) + "--key a.key --resume game.json", draws).err,
                HasSubstr("rejoining"));
  }
  EXPECT_TRUE(dropped_end);
  EXPECT_THAT(run(connect() + "--key b.key --out quit.json", "quit\n").err,
              HasSubstr("Come back within 3 seconds"));
  wait_for_log("disconnected");
  EXPECT_THAT(run(connect() + "--key b.key", draws).err, HasSubstr("no attempts left"));
  const json audit = close_and_audit("--receipt game.json --receipt quit.json");
  EXPECT_EQ(audit["verdict"], "valid");
  EXPECT_EQ(counts(audit["standings"][0]), "1 used, 0 abandoned, 0 voided");
  EXPECT_EQ(counts(audit["standings"][1]), "1 used, 1 abandoned, 0 voided");
  EXPECT_TRUE(audit["standings"][1]["best"].is_null());
}

TEST_F(Referee, APlayerOutOfTimeLosesAndIsNoCheat) {
  write_event(R"("move_time_ms": 200)");
  start_referee();
  ok(cat("(until grep -q timeout log; do sleep 0.05; done; echo draw) | ", connect(),
         "--key a.key --out game.json"));
  const Ran ran = ok("playproof verify game.json --json --referee ref.key.pub");
  EXPECT_EQ(cat(ran.column("ending"), ' ', ran.column("won"), ' ', ran.column("at_fault")),
            "abandoned false -");
}

TEST_F(Referee, AReceiptExposesAGameThatWasLeftOut) {
  start_referee();
  ok(cat("cp log before; ", connect(), "--key a.key --out game.json"), draws);
  stop_referee();
  ok("mv before log; rm -r log.private");
  EXPECT_EQ(close_and_audit()["verdict"], "valid");
  const json audit = close_and_audit("--receipt game.json");
  EXPECT_EQ(audit["reason"], "receipt-missing");
  EXPECT_EQ(audit["at_fault"], key_of(100).public_key().text());
  EXPECT_EQ(audit["at_fault_bytes"], to_hex(key_of(100).public_key().bytes));
}

TEST_F(Referee, SlowSilentAndGarbledClientsAreRefusedAndDelayNobody) {
  start_referee("--max-per-address 4 --games-per-minute 2 --idle-seconds 3");
  const auto answer_to = [&](const std::string& bytes) {
    Client client(address, 3);
    client.socket.send(bytes);
    return client.refusal();
  };
  EXPECT_EQ(answer_to("GET / HTTP/1.1\r\n"), "garbled");
  EXPECT_EQ(answer_to("{\"type\":\"ready\"}\n"), "out-of-order");
  EXPECT_EQ(answer_to(std::string(100000, 'x')), "line-too-long");

  std::deque<Client> silent;
  for (int count = 0; count < 4; ++count) silent.emplace_back(address, 3).socket.send("{\"type\":");
  ok(connect() + "--key a.key", draws);
  EXPECT_EQ(silent.front().refusal(), "busy");
  EXPECT_EQ(silent.back().refusal(), "idle");
  ok(connect() + "--key b.key", draws);
  EXPECT_THAT(run(connect() + "--key a.key", draws).err, HasSubstr("too-fast"));
}

TEST_F(Referee, AFloodOfRefusedConnectionsHoldsFewDescriptors) {
  start_referee("--max-per-address 4");
  raise_open_file_limit();  // A client takes four.
  std::deque<Client> flood;
  for (int count = 0; count < 300; ++count) flood.emplace_back(address, 3);
  EXPECT_LT(std::stoi(ok("ls /proc/$(cat referee.pid)/fd | wc -l").out), 100);
}

TEST_F(Referee, WithFewOpenFilesSilentConnectionsStillMakeWay) {
  start_referee("", "ulimit -n 64; ");
  EXPECT_THAT(read("referee.err"), ::testing::ContainsRegex("only 64 files.*ulimit -n [0-9]{4}"));
  std::deque<RawConnection> silent;
  for (int count = 0; count < 120; ++count) silent.emplace_back(address);
  ok(cat("timeout 20 ", connect(), "--key a.key"), draws);
}

TEST_F(Referee, NoReceiptIsLostToAHundredKills) {
  Random random(seed_of(5), Random::Purpose::kBot, 0);
  ok("mkdir receipts");
  for (int kill = 0; kill < 100; ++kill) {
    start_referee("--resume --games-per-minute 1000");
    // The moment counts from the first new line, so that a slow machine is also killed in mid-game.
    ok(cat("size=$(stat -c %s log); for key in a b; do (for i in {1..20}; do ", connect(),
           "--key $key.key --seat bot:random-1 --out $PWD/receipts/", kill,
           "-$key-$i.json || break; done) >/dev/null 2>&1 & done; until (($(stat -c %s log) > "
           "size)); do sleep 0.002; done; sleep ",
           random.below(40000), "e-6"));
    stop_referee("KILL");
  }
  wait_until([&] { return run("pgrep -f -- \"[-]-out $PWD/receipts/\"").status != 0; },
             "the players give up");
  const json audit = close_and_audit("--receipt receipts");
  EXPECT_EQ(audit["verdict"], "valid") << audit["message"];
  EXPECT_GT(audit["receipts"].size(), 50U);
  for (const json& receipt : audit["receipts"]) EXPECT_EQ(receipt["status"], "in-log") << receipt;
  // Only a game whose start never reached its player, or that waited at the close, is voided.
  const Lines log = lines_of(read("log"));
  for (const std::string& line : std::span(log).subspan(1, log.size() - 2)) {
    const Record record = verify(line, builtin_games()).record.value();
    if (!record.ending || record.ending->cause != "crash") continue;
    EXPECT_NE(run(cat("grep -rq ", to_hex(std::get<CommittedDeal>(record.header.deal).commitment),
                      " receipts"))
                  .status,
              0)
        << line;
  }
  std::printf("%zu receipts, %s games\n", audit["receipts"].size(), audit["games"].dump().c_str());
}

}  // namespace
}  // namespace playproof::test
