// The first and the last line of an event log. docs/event-log.md gives their bytes and JSON.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "libverify/json/json.hpp"
#include "playproof/record.hpp"

namespace playproof {

using KeyBytes = decltype(PublicKey::bytes);
using Salt = std::array<std::uint8_t, 16>;

// Also the most standings that a closing line lists, which keeps it within the limit of a line.
constexpr std::size_t kMaxEntrants = 5000;

// With the entrants, these too must fit in a manifest's line.
constexpr std::size_t kMaxRetiredKeys = 20'000;
constexpr std::size_t kMaxFormerNames = 2000;
// No manifest lists them, but a log's member lines must hold them and their new keys.
constexpr std::size_t kMaxOpenMembers = 50'000;
constexpr std::uint64_t kMaxSeasonEvents = 999;

constexpr std::string_view kSchedule = "rotation-1";
constexpr std::uint64_t kNewestLogVersion = 3;

enum class Scoring : std::uint8_t { kPlacement, kMean, kBest, kBestWin, kWins };
std::string_view scoring_name(Scoring scoring);
constexpr bool is_refereed(Scoring scoring) {
  return scoring >= Scoring::kBest;
}

// A removed member plays no more. One who is disqualified also has no place, in any event.
enum class Membership : std::uint8_t { kActive, kRemoved, kDisqualified };

// A built-in bot, a remote player, or with neither a program.
struct Entrant {
  std::string name;
  std::string bot;
  std::optional<KeyBytes> key;
  bool key_replaced = false;    // At any time in the season so far.
  std::optional<Digest> files;  // Of a program, as the organiser had it.
  Membership membership = Membership::kActive;
  std::vector<std::string> former_names;  // The earliest first.

  // It stays the same through every change of name or key.
  const std::string& first_name() const { return former_names.empty() ? name : former_names[0]; }
  bool operator==(const Entrant&) const = default;
};

using SeasonId = std::array<std::uint8_t, 16>;

// Where an event stands in its season.
struct SeasonPlace {
  SeasonId id{};
  std::string name;
  std::uint64_t position = 1;
  std::optional<Digest> previous;  // Of the closing line before; the first event has none.
  std::int64_t opens = 0;          // Both ends are included.
  std::int64_t closes = 0;
  // Whoever serves the page can sign with the keys in it.
  bool served_client = false;
  std::set<KeyBytes> retired;
  // Anyone may join. Each log then begins with no members, and gains them as they play.
  bool is_open = false;
  // It is open, ranks by the best game of all, and its dates may go back.
  bool is_board = false;

  std::string_view scoring() const { return is_board ? "all-time-1" : "placing-1"; }
  bool operator==(const SeasonPlace&) const = default;
};

struct Manifest {
  std::string name;
  std::string rules;
  Options options;
  Scoring scoring = Scoring::kPlacement;
  std::size_t table = 0;       // Tournaments only.
  std::uint64_t games = 0;     // Tournaments only.
  std::uint64_t attempts = 0;  // Refereed events only; 0 for no limit.
  std::uint64_t move_time_ms = 0;
  std::vector<Entrant> entrants;  // Outside a season, empty where anyone may play.
  std::optional<SeasonPlace> season;
  std::uint64_t version = kNewestLogVersion;
  std::uint64_t record_version = 1;
  std::string stand_in;  // The bot that plays on after a forfeit. Without one, the game ends there.

  PublicKey key;
  Salt salt{};
  Digest commitment{};
  std::int64_t time = 0;
  Signature signature{};

  bool refereed() const { return is_refereed(scoring); }
  bool is_open() const { return season && season->is_open; }
  // Otherwise each game has a random secret, which only that game opens.
  bool has_master() const { return !refereed() || version < 3; }
  Digest digest() const;
  // As an event that began in that version would have it.
  Manifest in_version(std::uint64_t older) const;
  bool operator==(const Manifest&) const = default;
};

struct Standing {
  std::string name;
  std::optional<KeyBytes> key;
  std::uint64_t games = 0;  // With a referee, the attempts used.
  std::uint64_t wins = 0;
  std::uint64_t forfeits = 0;  // With a referee, the games abandoned.
  std::uint64_t voided = 0;
  std::optional<Score> merit;  // Half points, the total score, or the best score.
  bool key_replaced = false;
  Membership membership = Membership::kActive;
  Score tiebreak = 0;  // Under wins-1: the rivals beaten, or without rivals the total score.
  std::uint64_t best_slot = 0;  // Of the game that gave `merit`. No closing line holds it.

  bool has_place() const { return merit && membership != Membership::kDisqualified; }
  bool operator==(const Standing&) const = default;
};

struct Closing {
  std::uint64_t games = 0;
  Digest hash{};
  Digest master{};
  std::vector<std::uint64_t> unused_slots;  // Offered to a player who never took them up.
  std::vector<Standing> standings;
  std::int64_t time = 0;
  Signature signature{};
  // In a season only.
  std::uint64_t member_lines = 0;
  bool last = false;

  Digest digest(const Manifest& manifest) const;
};

// Fills in the key, the commitment and the signature, for the salt and time that are set.
void sign_manifest(Manifest& manifest, const SecretKey& key);
void sign_closing(Closing& closing, const Manifest& manifest, const SecretKey& key);
bool signature_holds(const Manifest& manifest);
bool signature_holds(const Closing& closing, const Manifest& manifest);

Digest master_secret(const SecretKey& key, const Salt& salt);
Digest commit_to_master(const Digest& master);
SlotSecret slot_secret(const Digest& master, std::uint64_t slot);

// Whether an event could be run as described. Throws BadData.
void check_manifest(const Manifest& manifest, const Registry& games);

std::string write_manifest(const Manifest& manifest);
std::string write_closing(const Closing& closing, const Manifest& manifest);
// These throw BadData.
Manifest read_manifest(const Json& json);
Closing read_closing(const Json& json, const Manifest& manifest);
// A log's lines, but for its records, are all in the manifest's version.
void check_log_version(const Json& json, const Manifest& manifest);

}  // namespace playproof
