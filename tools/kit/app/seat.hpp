// One attempt at a referee, for every front end: when to connect again, what to keep as a receipt,
// and when to stop. RemoteSeat speaks the protocol under it. Each event returns orders, and the
// front end only carries those out.
#pragma once

#include <chrono>

#include "tools/kit/host/claim.hpp"
#include "tools/kit/host/remote_seat.hpp"

namespace playproof::app {

class Seat {
 public:
  // A connection that died while a phone slept never says so. After this long, call lost().
  static constexpr std::chrono::seconds kPatience{15};

  struct Wish {
    PublicKey referee;
    std::string name;
    std::optional<Record> start;   // To go back to this game, and begin no other.
    const Rules* rules = nullptr;  // If the player asked for one game.
    std::optional<EventId> event;  // Keeps a referee from serving a twin of the real event.
    std::string season;            // If the player chose a season's event: its ID in hex,
    std::uint64_t position = 0;    // and the event's place in it.
    bool wants_link = false;       // In an open season, to play with the key of own_link().
    bool never_gives_up = false;   // For a screen that the player can leave at any time.
  };

  struct Stop {
    enum class Kind : std::uint8_t {
      kUnreachable,  // No game is known to be open.
      kLost,         // The game waits at a referee that no longer answers.
      kRefused,
      kSeeLog,      // Refused, because the game has ended without the player. See conclude().
      kNotWished,   // The referee runs another event, so nothing was sent.
      kNotKept,     // The start line could not be kept, so no card was asked for.
      kDistrusted,  // The other side broke the protocol, or lied.
    };
    Kind kind;
    Message words;
    std::string reason;      // Of a refusal, as on the wire.
    Message referees_words;  // They say more, but the wire carries them in English only.
  };

  struct KeptManifest {
    EventId event;
    std::string line;
  };

  struct Retry {
    std::chrono::milliseconds pause;
    bool is_first;
    std::string reason;  // Empty unless the referee refused.
  };

  // To be carried out from top to bottom. If they ask for no other event, wait for the next line.
  struct Orders {
    // Keep it: two of them for one event of a season would prove the referee's fault.
    std::optional<KeptManifest> manifest;
    // remote().event() and hello() are known. What is sent next may use up an attempt.
    bool is_greeted = false;
    // Keep this start line durably, and then call kept().
    std::optional<Record> start;
    // Keep its record in place of the start line, and show it. The attempt is over.
    std::optional<Report> end;
    // Keep its record beside the start line, since a false one may not bind the referee at all.
    std::optional<Report> disputed;
    // Hang up for good.
    std::optional<Stop> stop;
    // Hang up, and after the pause connect again and call connecting().
    std::optional<Retry> retry;
    std::string send;
    // Show remote().table(), and call move(). With a remote().run(), call tick() on time instead,
    // and go on passing what arrives.
    bool is_turn = false;
    Message remark;
  };

  // `games` and `key` must outlive it.
  Seat(const Registry& games, const SecretKey& key, Wish wish);

  void connecting();
  Orders received(std::string_view line);
  // The connection failed, closed or fell silent.
  Orders lost(Message why);
  Orders kept(bool has_worked);
  // A move that is lost with its connection is sent again on the next.
  Orders move(Move chosen) { return {.send = remote_.move(chosen)}; }
  Orders tick(Move input) { return {.send = remote_.tick(input)}; }
  Orders flush(bool stops) { return {.send = remote_.flush(stops)}; }
  // Takes the end from the event's log: its first line, and the game's last.
  Orders conclude(std::string_view manifest, std::string_view line);

  const RemoteSeat& remote() const { return remote_; }
  // What signs this player in elsewhere, if `wants_link` has given them one.
  std::string link() const;
  // For a front end that meets std::out_of_range as it draws what the referee sent.
  static Orders impossible_table();

 private:
  Orders greet(std::string_view line);
  std::optional<Stop> mismatch(const Event& event) const;
  Orders follow(RemoteSeat::Step step);
  Orders refused(const TurnedAway& refusal);
  Orders end(Report report) const;
  bool may_retry() const;
  Orders retry(std::string reason);

  const Registry* games_;
  const SecretKey* key_;
  Wish wish_;
  std::unique_ptr<SecretKey> link_key_;
  RemoteSeat remote_;
  bool awaits_manifest_ = true;
  bool was_greeted_ = false;
  bool start_is_kept_ = false;
  // Both are since the last turn.
  unsigned failures_ = 0;
  std::optional<Stop> refusal_;
};

}  // namespace playproof::app
