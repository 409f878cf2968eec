// A season's logs as a referee with the real key could write them, honestly or not.
#pragma once

#include "tests/support/logs.hpp"

namespace playproof::test {

// Event 1 of a season, with two attempts for each of Sample A, B and D, who have keys 1, 2 and 4.
Manifest first_of_season(std::uint8_t season_id = 1);

class SeasonLog {
 public:
  explicit SeasonLog(Manifest manifest, std::uint64_t key_number = 100);

  // Writes a member line, whatever the members are.
  void admit(const std::string& name, std::uint64_t key_number);
  void amend(const Change& change);
  // Writes a start line and its game. After the moves given, the strongest bot plays for them.
  Record play(const std::string& name, std::uint64_t key_number, std::string_view moves = "");
  // The same, for a game that is abandoned before the player's first move.
  Record abandon(const std::string& name, std::uint64_t key_number,
                 const std::string& cause = "closed");
  // Writes only the start line.
  void leave_open(const std::string& name, std::uint64_t key_number) {
    begin(name, key_of(key_number));
  }
  void void_latest();
  void close(bool ends_season = false);

  // The manifest that should follow this closed log, a week later.
  Manifest next(const std::string& rules_name = "calc-1") const;

  Lines lines;
  std::int64_t time;  // At which games finish.

 private:
  Match begin(const std::string& name, const SecretKey& player);
  Record end(Record record, const SecretKey& player);
  void add(const Record& record);

  Organiser referee_;
  Members members_;
  Digest latest_;
  std::int64_t closes_;
  std::uint64_t slots_ = 0;
  std::uint64_t member_lines_ = 0;
};

// Three closed events, of which the second is blackjack.
// 1. A and B play, and then C joins with key 3, on line 6, and plays.
// 2. A and B tie. Then key 12 replaces B's, on line 6, and plays too, as does C.
// 3. B plays, and A abandons a game. D never plays.
std::vector<SeasonLog> sample_season(std::uint8_t season_id = 1, std::uint64_t key_number = 100);

}  // namespace playproof::test
