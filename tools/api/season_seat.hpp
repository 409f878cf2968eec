// A member's seat at one attempt. The page carries its messages, and stores what it is told to.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/kit/app/seat.hpp"
#include "tools/kit/report/page_data.hpp"

namespace playproof::api {

// Names a game among a member's receipts.
std::string receipt_name(const EventId& event, std::uint64_t slot);

// The page's private requests for an attempt. Each is an event of app::Seat.
//
//   {"ask": "seat", "key": a secret key file's text, "referee": its public key,
//    "season": its ID, "position": the event's, "receipt"?: a kept game's line,
//    "name"?: for a newcomer to an open season, "plain"?: true}
//       With "plain", for the package, a turn is {"legal", "view", "scores", "timed"}, the last one
//       {"score", "won", "ending", "code"}, and a move is its name.
//       Makes the seat. With a receipt it goes back to that game, and can begin no other.
//       It answers {"turn": TURN} if that game has ended, and otherwise {}: then connect.
//   {"ask": "seat-connect"}                         a new WebSocket is being opened
//   {"ask": "seat-receive", "message": TEXT}
//   {"ask": "seat-lost"}                            it closed, or `waitMs` passed
//   {"ask": "seat-kept", "worked": true or false}   after a `receipt` that has not `ended`
//   {"ask": "seat-move", "move": an offer's number}
//   {"ask": "seat-ticks", "moves": [a move], "stops"?: true, "flushes"?: true}
//       in a timed run. It answers only {"send": [messages], "over", and the "position" or plain
//       "turn"}.
//   {"ask": "seat-game"}                            answers the receipt of its start
//   {"ask": "seat-conclude", "manifest": LINE, "line": LINE}   from the log, after "see-log"
//
// These answer with orders, to be carried out from top to bottom. Any of them may be absent.
//
//   manifest   {"name", "line"}            keep it
//   event      {"name", "closes"}          the event's title and closing time, as amended
//   receipt    {"name", "line", "ended"}   keep it; unless it has ended, then send "seat-kept"
//   disputed   {"name", "line", "ended"}   keep it beside the receipt
//   stop       {"kind", "words", "reason"} hang up for good. `kind` is "unreachable", "refused",
//                                          "see-log", "not-wished", "not-kept" or "distrusted".
//                                          `reason` is a refusal's, or empty.
//   retry      {"afterMs", "reason"}       hang up, and connect again after that time
//   turn       a TURN of play.hpp, with the `steps` that led to it, and perhaps a `remark`.
//              Draw it, and wait for the player.
//   send       a message for the referee
//   waitMs     how long to wait for the referee's next message
class SeasonSeat {
 public:
  // From the request "seat".
  SeasonSeat(const nlohmann::json& request, PageStyle style);
  SeasonSeat(const SeasonSeat&) = delete;
  SeasonSeat& operator=(const SeasonSeat&) = delete;

  nlohmann::json answer(std::string_view ask, const nlohmann::json& request);

 private:
  app::Seat::Orders orders_for(std::string_view ask, const nlohmann::json& request);
  nlohmann::json orders_data(const app::Seat::Orders& orders);
  nlohmann::json ticks(const nlohmann::json& request);
  Move move_in(const nlohmann::json& given) const;
  nlohmann::json plain_turn() const;
  nlohmann::json run_position() const;
  nlohmann::json turn(const Message& remark);
  nlohmann::json last_table(const Report& report) const;
  std::size_t first_new_move(std::size_t moves, const Look& look) const;
  nlohmann::json receipt(const Record& record) const;

  PageStyle style_;
  SecretKey key_;
  std::optional<Report> kept_;
  app::Seat seat_;
  bool is_plain_;
  std::size_t moves_shown_ = 0;
};

}  // namespace playproof::api
