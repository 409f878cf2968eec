// One line of a log, checked on its own. This is nearly all of an audit's work, and any number of
// threads can do it at once.
#pragma once

#include <memory>

#include "libverify/event/event.hpp"
#include "libverify/event/members.hpp"
#include "libverify/verifier/examine.hpp"

namespace playproof {

struct Finding {
  std::size_t line = 0;
  std::string reason;
  Verdict verdict = Verdict::kInvalid;
  Message message;

  Finding(std::size_t at, Reason why, Message text)
      : line(at), reason(why.word), verdict(why.verdict), message(std::move(text)) {}
};

// Whether a log has lines of this `type` after its first.
bool is_later_line(std::string_view type);

// For a line that goes on for so long that its reader gives up.
Finding endless_line(std::size_t number);

struct LogLine {
  enum class Kind : std::uint8_t { kUnreadable, kStray, kStart, kGame, kMember, kClosing };

  std::size_t number = 0;
  Kind kind = Kind::kUnreadable;
  std::optional<Finding> fault;
  // What the running hash takes in.
  Digest digest{};
  Signature signature{};

  // Of a start or a game. A void line is a game that has only its slot and its ending.
  std::uint64_t slot = 0;
  Digest commitment{};
  Digest header_digest{};
  std::optional<Entrant> player;
  std::vector<std::size_t> entrants;  // By seat, in a tournament.
  std::optional<Ending> ending;
  std::vector<StandIn> stand_ins;
  std::vector<std::size_t> winners;
  bool is_void_line = false;
  bool was_costly = false;  // Checking it took seconds.

  std::unique_ptr<MemberLine> member;
  std::unique_ptr<Closing> closing;
};

// With no event, because the manifest is unusable, only the games' own soundness is checked. A
// costly bot is replayed only in a game that the event's key sealed, and that fits its manifest.
LogLine check_line(std::string_view text, std::size_t number, const Event* event,
                   const Registry& games, Seals seals = Seals::kChecked);

struct NumberedLine {
  std::size_t number;
  std::string_view text;
};
// As check_line() on each, but faster.
std::vector<LogLine> check_lines(std::span<const NumberedLine> lines, const Event* event,
                                 const Registry& games, Seals seals);

// For the log's writer, who need not check what it has just made.
LogLine trusted_line(const Record& record, std::vector<std::size_t> winners, const Event& event);
LogLine trusted_line(const MemberLine& member, const Event& event);
LogLine trusted_line(const VoidLine& voided, const Event& event);

}  // namespace playproof
