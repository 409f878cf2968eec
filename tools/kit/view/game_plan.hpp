// A game as the flags or the set-up screen describe it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "playproof/record.hpp"

namespace playproof {

// Who chooses a seat's moves.
struct Driver {
  enum class Kind : std::uint8_t { kPerson, kBot, kProgram };
  Kind kind = Kind::kPerson;
  std::string detail;  // The bot or the command.
  std::string name;    // Empty for the usual one.

  // "human[:NAME]", "bot:NAME" or "exec:COMMAND". Throws Mistake.
  static Driver parse(const std::string& text, const Rules& rules);
};

// The seats of a casual game, each with its name.
std::vector<Seat> seats_of(const std::vector<Driver>& drivers);

// "NAME=VALUE". Throws Mistake.
std::pair<std::string, OptionValue> parse_option(std::string_view text);

struct GamePlan {
  const Rules* rules = nullptr;
  std::vector<Driver> seats;  // When certified, only the player's.
  Options options;
  bool shuffle_order = false;
  bool certify = false;
  bool keep_replay = true;  // An unfinished game is kept in any case.
  std::optional<std::string> phrase;

  // One person, and the bots of the certified set-up.
  static std::vector<Driver> usual_seats(const Rules& rules);
  // Throws Mistake if the rules do not allow the plan.
  Header header(const PublicKey& key) const;
};

// The phrase of the daily challenge: the date in UTC, such as "2026-12-25".
std::string daily_phrase(std::int64_t time);
// The same seats and options again, on a fresh deal unless it is a shared one.
Header rematch_of(Header header);

}  // namespace playproof
