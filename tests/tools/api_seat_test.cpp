// The page's seat, and with it the policy of every client, against a real season.
#include "libverify/crypto/crypto.hpp"
#include "tests/support/season_process.hpp"
#include "tools/api/season_seat.hpp"
#include "tools/games/builtin.hpp"

namespace playproof::test {
namespace {

using nlohmann::json;

class ApiSeat : public SeasonProcess {
 protected:
  json sit(const json& changes = json::object()) {
    json request{{"key", secret_key_file(key_of(1), std::nullopt)},
                 {"referee", key_of(100).public_key().text()},
                 {"season", json::parse(ask(web, "GET", "/season.json").body)["season"]},
                 {"position", 1}};
    request.update(changes);
    return seat.emplace(request, PageStyle{&catalogue, &english}).answer("seat", request);
  }

  // Sends and waits for as long as the orders say so. Returns the last, and adds up the others.
  json carry(json orders) {
    while (orders.contains("waitMs")) {
      socket->send(orders.value("send", ""));
      orders = seat->answer("seat-receive", {{"message", socket->receive()}});
      if (orders.contains("manifest")) manifest = orders["manifest"]["line"];
    }
    return orders;
  }

  json connect() {
    socket.emplace(web);
    return carry(seat->answer("seat-connect", {}));
  }

  json begin() {
    start_line = connect()["receipt"]["line"];
    return carry(seat->answer("seat-kept", {{"worked", true}}));
  }

  json move(const json& orders) {
    for (const json& offer : orders.at("turn").at("offers")) {
      if (offer["problem"].get<std::string>().empty()) return seat->answer("seat-move", offer);
    }
    return {};
  }

  const Catalogue catalogue{builtin_games(), builtin_entries()};
  const Voice english;
  std::optional<api::SeasonSeat> seat;
  std::optional<WebSocket> socket;
  std::string manifest;
  std::string start_line;
};

TEST_F(ApiSeat, NoCardIsAskedForUntilTheStartLineIsKept) {
  start_server();
  sit();
  EXPECT_EQ(seat->answer("seat-lost", {})["stop"]["kind"], "unreachable");
  sit();
  const json orders = connect();
  EXPECT_EQ(orders.size(), 1) << orders;
  EXPECT_EQ(orders["receipt"]["ended"], false);
  EXPECT_EQ(manifest, lines_of(read("winter/" + log_name(1)))[0]);
  const json refused = seat->answer("seat-kept", {{"worked", false}});
  EXPECT_EQ(refused.size(), 1) << refused;
  EXPECT_EQ(refused["stop"]["kind"], "not-kept");
}

TEST_F(ApiSeat, ALostMoveIsSentAgainAfterPausesThatGrowToALimit) {
  start_server();
  sit();
  json orders = begin();
  const json before = orders["turn"]["after"];
  EXPECT_TRUE(move(orders).contains("send"));
  for (const int least : {200, 400, 800, 1600, 3200, 6400, 6400, 6400}) {
    const int pause = seat->answer("seat-lost", {})["retry"]["afterMs"];
    EXPECT_TRUE(pause >= least && pause < least + least / 4) << pause;
  }
  orders = connect();
  EXPECT_NE(orders.at("turn")["after"], before);
  EXPECT_LT(seat->answer("seat-lost", {})["retry"]["afterMs"], 400);
  for (orders = connect(); !orders.contains("receipt");) orders = carry(move(orders));
  EXPECT_EQ(orders["receipt"]["ended"], true);
  // Only a seat that saw the last moves arrive plays them out.
  orders["turn"].erase("steps");
  const auto without_steps = [](json answer) {
    answer["turn"].erase("steps");
    return answer;
  };
  EXPECT_EQ(without_steps(sit({{"receipt", orders["receipt"]["line"]}}))["turn"], orders["turn"]);

  // Another tab, which has only the start line, can take the end from the log.
  sit({{"receipt", start_line}});
  EXPECT_EQ(without_steps(seat->answer(
                "seat-conclude", {{"manifest", manifest}, {"line", orders["receipt"]["line"]}})),
            orders);
  sit({{"receipt", start_line}});
  const json false_end =
      seat->answer("seat-conclude", {{"manifest", manifest}, {"line", start_line}});
  EXPECT_EQ(false_end["stop"]["kind"], "distrusted");
  EXPECT_EQ(false_end["disputed"]["name"], orders["receipt"]["name"]);
}

TEST_F(ApiSeat, NothingIsSentToAnotherEvent) {
  start_server();
  sit({{"season", "00"}});
  EXPECT_EQ(connect()["stop"]["kind"], "not-wished");
  EXPECT_EQ(manifest, "");
  sit({{"position", 2}});
  EXPECT_EQ(connect()["stop"]["kind"], "refused");
  EXPECT_EQ(audit_log()["games"], 0);
  sit();
  begin();
  sit({{"position", 2}, {"receipt", start_line}});
  EXPECT_EQ(connect()["stop"]["kind"], "see-log");
}

}  // namespace
}  // namespace playproof::test
