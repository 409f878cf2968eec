// What an audit of a log found.
#pragma once

#include "libverify/event/receipts.hpp"
#include "libverify/event/standings.hpp"

namespace playproof {

// A line that the event's key signed, in few bytes. A second copy of the log must agree with it.
struct SignedLine {
  LogLine::Kind kind;
  std::uint64_t number;  // A game's slot, or a member line's own number.
  std::array<std::uint8_t, 16> digest;
  auto operator<=>(const SignedLine&) const = default;
};

struct Audit {
  static constexpr std::size_t kMostFindings = 1000;

  Verdict verdict = Verdict::kValid;
  std::string reason;
  Message message;
  Assurance assurance = Assurance::kSelfSigned;
  std::optional<Event> event;  // Nothing if the manifest is unusable.
  bool closed = false;
  bool seals_checked = true;
  std::uint64_t games = 0;
  std::uint64_t unused_slots = 0;
  std::vector<Standing> standings;  // Recomputed from the sound games.
  std::vector<Form> forms;          // For each of those rows, in a tournament.
  std::vector<Finding> findings;
  std::uint64_t findings_total = 0;
  std::vector<ReceiptResult> receipts;
  std::optional<PublicKey> at_fault;  // The event's key, if a receipt proves its fault.
  // The reader's requirements that the log misses. They are listed because `reason` names only
  // the worst problem.
  std::vector<Judgement> missed;
  std::vector<Message> notes;  // What deserves a look, and changes no verdict.
  bool has_void_lines = false;
  std::string title;              // The event's name, as amended.
  std::optional<Digest> closing;  // The closing line's digest, if the event's key signed it.

  // In a season only.
  Members members;           // As the log leaves them.
  bool ends_season = false;  // Whether the closing line says so.
  std::vector<SignedLine> signed_lines;
  std::int64_t closes = 0;             // As amended.
  std::vector<MemberLine> amendments;  // All but new keys.

  bool in_season() const { return event && event->manifest().season; }
  bool served_client() const { return in_season() && event->manifest().season->served_client; }
  // Whether it is whole and sound, whatever the reader requires.
  bool is_final() const { return verdict == Verdict::kValid || verdict == Verdict::kUntrusted; }
};

// Whether `found` should give its reason to a log or a season, in place of `so_far`.
bool is_graver(Reason found, Reason so_far);
// What the players' signatures are worth where the referee served the page.
Message served_client_words();
Message open_season_words();
Message skipped_seals_words();

// What the audit proves and what it does not.
Message meaning_of(const Audit& audit);
// One for each of these rows, which are in order. Equals share a rank, and 0 means no place.
std::vector<std::size_t> ranks_of(std::span<const Standing> rows, Scoring scoring);
std::vector<std::size_t> ranks_of(const Audit& audit);

}  // namespace playproof
