// What a referee and a player say to each other. docs/protocol.md gives the protocol.
#pragma once

#include <variant>

#include "libverify/event/manifest.hpp"
#include "tools/kit/view/look.hpp"

namespace playproof::wire {

using Challenge = std::array<std::uint8_t, 16>;

// From the player.
struct Join {
  PublicKey key;
  std::string name;
  Challenge challenge{};
  std::uint64_t slot = 0;  // Set only to go back to that game, and never to start another.
  Signature signature{};
  Challenge client{};       // The same on each connection of one run of a client.
  bool is_retry = false;    // No person asked for it, so it takes the game from no other client.
  bool is_unnamed = false;  // No person chose the name, so an open season must not give it.
};
struct Accept {
  Nonce nonce{};
  Signature signature{};
};
struct Ready {};
struct Play {
  Move move = 0;
  Signature signature{};
};
// In a timed run, in place of Play.
struct Ticks {
  std::vector<Move> moves;  // Since the last.
  Signature signature{};
  bool is_last = false;  // The player stops here.
};
using FromPlayer = std::variant<Join, Accept, Ready, Play, Ticks>;

// From the referee, after its manifest.
struct Hello {
  Challenge challenge{};
  std::uint64_t grace_seconds = 0;
  // In a season, as amended. They are only to show.
  std::string title;
  std::int64_t closes = 0;
  std::string site;  // Of an open season, for its players' links.
};
struct Offer {
  std::uint64_t slot = 0;
  Digest commitment{};
  std::string name;
  Signature signature{};
};
struct Start {
  Record record;
};
struct Turn {
  std::vector<Played> played;  // Since the last turn on this connection, the player's own included.
  Table view;
  MoveSignature last_signature;  // Lets a player who rejoins check that the past is their own.
  std::vector<Move> legal;
};
// In a timed run, these two take the place of Turn.
struct Run {
  SlotSecret secret{};
};
struct Taken {
  std::size_t ticks = 0;
};
struct End {
  Record record;
};
struct Refused {
  std::string reason;
  std::string message;
};
struct Unknown {};  // Of a later release, and to be passed over.
using FromReferee = std::variant<Hello, Offer, Start, Turn, Run, Taken, End, Refused, Unknown>;

// What a season answers between its events.
Refused no_event();

// Each is a line, with its newline.
std::string write(const FromPlayer& message, const Rules& rules);
std::string write(const FromReferee& message, const Rules& rules);
std::string write(const Refused& refused);
// These throw BadData.
FromPlayer read_from_player(std::string_view line, const Rules& rules);
FromReferee read_from_referee(std::string_view line, const Rules& rules, const Registry& games);
// A refusal can come even before the manifest.
std::optional<Refused> read_refusal(const Json& json);

// Both cover the manifest and the other side's fresh challenge, so neither can be replayed.
Digest join_digest(const Digest& manifest, const Challenge& referees, const Join& join);
Digest offer_digest(const Digest& manifest, const Challenge& players, const Offer& offer);

}  // namespace playproof::wire
