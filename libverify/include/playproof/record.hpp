// One game as data. docs/format.md gives its bytes and its JSON.
//
//   Record record = match.finish(std::time(nullptr));  // See match.hpp.
//   seal(record, key);
//   std::ofstream("game.json") << replay_file(record, match.rules());
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "playproof/game.hpp"
#include "playproof/key.hpp"

namespace playproof {

using Digest = std::array<std::uint8_t, 32>;
using Nonce = std::array<std::uint8_t, 8>;
using SlotSecret = std::array<std::uint8_t, 16>;
using EventId = std::array<std::uint8_t, 16>;

struct Seat {
  enum class Kind : std::uint8_t {
    kGuest,   // Its moves are listed, and no key of its own signs them.
    kPlayer,  // The player's key signs its moves.
    kBot,     // A verifier recomputes its moves.
  };
  std::string name;
  Kind kind = Kind::kGuest;
  std::string bot;
  bool operator==(const Seat&) const = default;
};

// The cards are listed, top first, one list for each shuffle.
struct ListedDeal {
  std::vector<std::vector<Card>> decks;
  bool operator==(const ListedDeal&) const = default;
};

// The seed is a hash of the header, so another key or name gets another deck.
struct KeyedDeal {
  Nonce nonce{};
  std::array<std::uint8_t, 4> seed_check{};  // Tells a copied deal from an illegal move.
  bool operator==(const KeyedDeal&) const = default;
};

// Everyone who uses the phrase gets the same deck.
struct SharedDeal {
  std::string phrase;
  bool operator==(const SharedDeal&) const = default;
};

// The seed needs a secret that the referee opens only in the ending.
struct CommittedDeal {
  Digest manifest{};
  std::uint64_t slot = 0;
  Digest commitment{};
  Nonce nonce{};  // The player's; zero where there is none.
  bool operator==(const CommittedDeal&) const = default;
};

using Deal = std::variant<ListedDeal, KeyedDeal, SharedDeal, CommittedDeal>;

// All that is fixed before the first move.
struct Header {
  std::string rules;
  Options options;
  bool certified = false;
  bool shuffle_order = false;
  std::optional<PublicKey> player_key;
  std::optional<PublicKey> referee_key;
  std::vector<Seat> seats;
  Deal deal;
  std::uint64_t version = 1;  // Of the format. An event's manifest fixes it for its games.
  bool packed = false;        // As its rules say.
  bool timed = false;         // A real-time game, played against its referee's clock.
  bool operator==(const Header&) const = default;
};

struct Ending {
  // Only a timed run is cut, and its score then stands.
  enum class Kind : std::uint8_t { kFinished = 1, kForfeit, kAbandoned, kVoided, kCut };
  Kind kind = Kind::kFinished;
  std::size_t seat = 0;              // Who forfeited or abandoned it.
  std::string cause;                 // One word; empty for a finished game.
  std::optional<std::int64_t> time;  // Seconds since 1970, UTC.
  std::optional<SlotSecret> secret;  // Opens a committed deal.
  std::vector<Score> scores;
  std::uint64_t elapsed_ms = 0;  // In a timed run, when the referee took its last tick.

  bool has_result() const { return kind == Kind::kFinished || kind == Kind::kCut; }
  bool operator==(const Ending&) const = default;
};

// A remote player's signature over the header and the first `moves` moves; from version 2 on, only
// over their own among those.
struct MoveSignature {
  std::size_t moves = 0;
  Signature signature{};
  bool operator==(const MoveSignature&) const = default;
};

// A built-in bot that finishes the game for a tournament's program that forfeited.
struct StandIn {
  std::size_t seat = 0;
  std::size_t after_moves = 0;
  std::string bot;
  std::string cause;  // One word.
  bool operator==(const StandIn&) const = default;
};

struct Record {
  Header header;
  std::vector<Move> moves;  // The bots' too.
  std::optional<Ending> ending;
  std::optional<MoveSignature> move_signature;
  // Over all the rest: by the referee's key if there is one, else by the player's.
  std::optional<Signature> seal;
  std::vector<StandIn> stand_ins;  // In the order in which they took over.
  bool operator==(const Record&) const = default;
};

// Signs the record as it stands. Throws std::invalid_argument if the header names another key.
void seal(Record& record, const SecretKey& key);

// The record as a replay file, which verify() reads.
std::string replay_file(const Record& record, const Rules& rules);

}  // namespace playproof
