// A member's seat at one attempt. The page carries its messages, and stores what it is told to.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/kit/host/remote_seat.hpp"
#include "tools/kit/report/page_data.hpp"

namespace playproof::api {

// Names a game among a member's receipts.
std::string receipt_name(const EventId& event, std::uint64_t slot);

// An answer may hold `manifest` and `receipt` to store, `send`, the `event` as amended, a `turn` to
// draw, or why it stops: `refused`, `fault`, or `gone` once the referee has moved on to another
// event.
class SeasonSeat {
 public:
  // With a `receipt`, it goes back to that game and can begin no other.
  SeasonSeat(const nlohmann::json& request, PageStyle style);
  SeasonSeat(const SeasonSeat&) = delete;
  SeasonSeat& operator=(const SeasonSeat&) = delete;

  void reconnected();
  nlohmann::json receive(std::string_view message);
  nlohmann::json move(Move chosen);
  // Takes the end from a log: its first line, and the game's last.
  nlohmann::json conclude(std::string_view manifest, std::string_view line);
  // The last table, if the receipt is of a game that has ended.
  nlohmann::json kept_end() const;

 private:
  nlohmann::json greet(std::string_view line);
  nlohmann::json follow(const RemoteSeat::Step& step);
  nlohmann::json turn();
  nlohmann::json end(const Report& report) const;
  nlohmann::json last_table(const Report& report) const;
  nlohmann::json receipt(const Record& record) const;
  nlohmann::json distrust(const Message& why) const;
  const Registry& games() const { return style_.catalogue->games(); }

  PageStyle style_;
  SecretKey key_;
  PublicKey referee_;
  std::string season_;
  std::uint64_t position_;
  RemoteSeat seat_;
  bool awaits_manifest_ = true;
};

}  // namespace playproof::api
