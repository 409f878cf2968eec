// The verifier. docs/verdicts.md says what each verdict proves.
//
//   const Report report = verify(code_or_replay_file, builtin_games(), {.certified = true});
//   std::cout << to_string(report.verdict) << ": " << report.message << '\n';
//   if (report.verdict == Verdict::kValid && report.seat) {
//     std::cout << "score " << format_score(report.scores[*report.seat]) << '\n';
//   }
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "playproof/game.hpp"
#include "playproof/record.hpp"

namespace playproof {

enum class Verdict : std::uint8_t {
  kValid,
  kInvalid,
  kUntrusted,
  kUnproven,
  kDamaged,
  kUnsupported
};
enum class Assurance : std::uint8_t { kSelfSigned, kOrganiserAttested, kRefereed };

std::string_view to_string(Verdict verdict);
std::string_view to_string(Assurance assurance);

// Names by the 32 bytes of a key.
using Roster = std::map<std::array<std::uint8_t, 32>, std::string>;

// What the reader requires beyond a sound record.
struct Policy {
  std::optional<Score> claim;
  bool certified = false;
  std::optional<std::string> phrase;
  std::optional<Roster> roster;
  std::optional<PublicKey> referee;
  std::optional<EventId> event;
  std::optional<std::int64_t> since;  // Seconds since 1970; both ends are included.
  std::optional<std::int64_t> until;
  std::vector<PublicKey> more_referees = {};  // Any of these will do in place of `referee`.

  bool names_referee(const PublicKey& key) const;
};

struct Report {
  Verdict verdict = Verdict::kDamaged;
  std::string reason;  // A stable word from the list in docs/verdicts.md.
  std::string message;

  // What was read. Until `attributed`, its names and keys could be anyone's invention.
  std::optional<Record> record;
  bool attributed = false;
  Assurance assurance = Assurance::kSelfSigned;
  std::optional<std::size_t> seat;    // The signing player's, where there is exactly one.
  std::optional<std::string> player;  // The roster's name for the player's key.

  // Recomputed; there are no scores if the moves could not all be replayed.
  std::vector<Score> scores;
  std::vector<std::size_t> winners;
  bool finished = false;
  Seed seed{};

  // The first move that cannot be made, from 1. If the signature fails, an earlier one may be the
  // one that was edited.
  std::optional<std::size_t> move;
  std::optional<PublicKey> at_fault;
  std::string code;  // Set by certify().

  struct Wording;
  std::shared_ptr<const Wording> wording;  // Lets the program translate `message`.

  // Of its rules.
  bool high_score = false;
  bool real_time = false;

  bool won() const;
  // Whether the scores are a result: the game was finished, or is a timed run that was cut.
  bool has_result() const;
};

// Checks a replay file or a code. No input makes these throw.
Report verify(std::string_view text, const Registry& games, const Policy& policy = {});
Report verify_code(std::string_view code, const Registry& games, const Policy& policy = {});
Report verify(Record record, const Registry& games, const Policy& policy = {});

// Checks a record as a code would be checked. If it is valid, the report holds its code.
Report certify(Record record, const Registry& games);

// One line on what a report proves and what it does not.
std::string what_it_proves(const Report& report);

}  // namespace playproof
