// The client against a referee that lies: a real one, behind a relay that holds its key.
#include <nlohmann/json.hpp>

#include "libverify/json/record_json.hpp"
#include "tests/support/referee.hpp"
#include "tests/support/relay.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

class DishonestReferee : public RefereeProcess {
 protected:
  // Changes the `number`th message of that type.
  Ran play_with_lie(const std::string& type, int number, const std::function<void(json&)>& lie) {
    start_referee();
    const Relay relay(address, [&](const std::string& line) {
      json message = json::parse(line);
      if (message["type"] != type || --number != 0) return line;
      lie(message);
      return message.dump();
    });
    return run(connect(relay.address()) + "--key a.key --out game.json --json",
               repeated("draw\n", 100));
  }

  static void change_record(json& message, const std::function<void(Record&)>& change) {
    const JsonDocument document(message["record"].dump());
    Record record = read_record(document.root(), builtin_games());
    change(record);
    message["record"] = json::parse(line_of(sealed(record, key_of(100))));
  }

  void expect_caught(const Ran& ran, const std::string& words) const {
    EXPECT_EQ(ran.status, 1);
    EXPECT_THAT(ran.err, HasSubstr("cannot be trusted"));
    EXPECT_THAT(ran.err, HasSubstr(words));
    EXPECT_THAT(ran.out, Not(HasSubstr("PP1-")));
    EXPECT_EQ(run("playproof verify game.json --json").column("reason"), "unfinished")
        << "the start line is kept";
  }
};

TEST_F(DishonestReferee, ADeckChangedInMidGameIsCaught) {
  expect_caught(play_with_lie("turn", 3,
                              [](json& turn) {
                                json& card = turn["view"]["seats"][0]["hand"]["cards"][0];
                                card = card == "x9" ? "x8" : "x9";
                              }),
                "is not what its own deal gives");
}

TEST_F(DishonestReferee, AFalseOpeningIsCaughtAndKeptAsEvidence) {
  expect_caught(play_with_lie("end", 1,
                              [](json& end) {
                                change_record(
                                    end, [](Record& record) { (*record.ending->secret)[0] ^= 1; });
                              }),
                "not the one that the referee committed to");
  const Ran evidence = run("playproof verify game.json.disputed.json --json");
  EXPECT_EQ(evidence.column("at_fault"), key_of(100).public_key().text());
  EXPECT_EQ(evidence.column("claimed_name"), "-");
}

TEST_F(DishonestReferee, AMoveInThePlayersNameIsNeverSigned) {
  expect_caught(
      play_with_lie("turn", 2,
                    [](json& turn) { turn["played"].push_back({{"seat", 1}, {"move", "draw"}}); }),
      "a move in your name that you did not sign");
}

TEST_F(DishonestReferee, ATableThatCannotBeIsAClearError) {
  expect_caught(
      play_with_lie("turn", 1, [](json& turn) { turn["view"]["seats"][0].erase("hand"); }),
      "a table that this game cannot have");
}

TEST_F(DishonestReferee, AnImpostorWithOnlyTheManifestGetsNoAttempt) {
  const Ran ran = play_with_lie("offer", 1, [](json& offer) { offer["slot"] = 2; });
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("could not prove that it holds the referee's key"));
  EXPECT_EQ(lines_of(read("log")).size(), 1U);
}

}  // namespace
}  // namespace playproof::test
