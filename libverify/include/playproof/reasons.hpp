// Why a record or a log gets its verdict, as constants to compare with.
//
//   const Report report = verify(text, builtin_games());
//   if (report.reason == reason::kCutOff) std::cout << "Please post the whole code.\n";
//
// The words never change, but a later release may add more. docs/verdicts.md explains each.
#pragma once

#include <string_view>

#include "playproof/verify.hpp"

namespace playproof {

struct Reason {
  std::string_view word;
  Verdict verdict;

  friend constexpr bool operator==(const Reason& one, const Reason& other) {
    return one.word == other.word;
  }
  friend constexpr bool operator==(const Reason& one, std::string_view other) {
    return one.word == other;
  }
};

namespace reason {

inline constexpr Reason kOk{"ok", Verdict::kValid};

inline constexpr Reason kBadSignature{"bad-signature", Verdict::kInvalid};
inline constexpr Reason kNonCanonicalSignature{"non-canonical-signature", Verdict::kInvalid};
inline constexpr Reason kWeakKey{"weak-key", Verdict::kInvalid};
inline constexpr Reason kUnsignedMove{"unsigned-move", Verdict::kInvalid};
inline constexpr Reason kSelfRefereed{"self-refereed", Verdict::kInvalid};
inline constexpr Reason kAlteredClaim{"altered-claim", Verdict::kInvalid};
inline constexpr Reason kWrongClaim{"wrong-claim", Verdict::kInvalid};
inline constexpr Reason kWrongScore{"wrong-score", Verdict::kInvalid};
inline constexpr Reason kIllegalMove{"illegal-move", Verdict::kInvalid};
inline constexpr Reason kPuppetBot{"puppet-bot", Verdict::kInvalid};
inline constexpr Reason kMovesAfterEnd{"moves-after-end", Verdict::kInvalid};
inline constexpr Reason kFalseEnding{"false-ending", Verdict::kInvalid};
inline constexpr Reason kOffPace{"off-pace", Verdict::kInvalid};
inline constexpr Reason kFalseOpening{"false-opening", Verdict::kInvalid};
inline constexpr Reason kCopiedDeal{"copied-deal", Verdict::kInvalid};
inline constexpr Reason kBadDeck{"bad-deck", Verdict::kInvalid};
inline constexpr Reason kChosenDeck{"chosen-deck", Verdict::kInvalid};
inline constexpr Reason kWeakerSetup{"weaker-setup", Verdict::kInvalid};
inline constexpr Reason kUncertifiedCode{"uncertified-code", Verdict::kInvalid};
inline constexpr Reason kNotAWin{"not-a-win", Verdict::kInvalid};

inline constexpr Reason kNotCertified{"not-certified", Verdict::kUntrusted};
inline constexpr Reason kOtherDeal{"other-deal", Verdict::kUntrusted};
inline constexpr Reason kNotOnRoster{"not-on-roster", Verdict::kUntrusted};
inline constexpr Reason kOtherReferee{"other-referee", Verdict::kUntrusted};
inline constexpr Reason kOtherEvent{"other-event", Verdict::kUntrusted};
inline constexpr Reason kNotInLog{"not-in-log", Verdict::kUntrusted};
inline constexpr Reason kDisqualified{"disqualified", Verdict::kUntrusted};
inline constexpr Reason kOutsideDates{"outside-dates", Verdict::kUntrusted};
inline constexpr Reason kNoSingleScore{"no-single-score", Verdict::kUntrusted};

inline constexpr Reason kUnsigned{"unsigned", Verdict::kUnproven};
inline constexpr Reason kUnfinished{"unfinished", Verdict::kUnproven};
inline constexpr Reason kStopped{"stopped", Verdict::kUnproven};
inline constexpr Reason kVoided{"voided", Verdict::kUnproven};

inline constexpr Reason kEmpty{"empty", Verdict::kDamaged};
inline constexpr Reason kNotJson{"not-json", Verdict::kDamaged};
inline constexpr Reason kMalformed{"malformed", Verdict::kDamaged};
inline constexpr Reason kCutOff{"cut-off", Verdict::kDamaged};
inline constexpr Reason kGarbled{"garbled", Verdict::kDamaged};

inline constexpr Reason kNewerFormat{"newer-format", Verdict::kUnsupported};
inline constexpr Reason kUnknownRules{"unknown-rules", Verdict::kUnsupported};
inline constexpr Reason kOtherRules{"other-rules", Verdict::kUnsupported};
inline constexpr Reason kRulesFailed{"rules-failed", Verdict::kUnsupported};
inline constexpr Reason kUnknownBot{"unknown-bot", Verdict::kUnsupported};
inline constexpr Reason kPastLimit{"past-limit", Verdict::kUnsupported};

// Findings of an audit.
inline constexpr Reason kGameMissing{"game-missing", Verdict::kInvalid};
inline constexpr Reason kGameRepeated{"game-repeated", Verdict::kInvalid};
inline constexpr Reason kGameMoved{"game-moved", Verdict::kInvalid};
inline constexpr Reason kExtraGame{"extra-game", Verdict::kInvalid};
inline constexpr Reason kForeignGame{"foreign-game", Verdict::kInvalid};
inline constexpr Reason kWrongDeal{"wrong-deal", Verdict::kInvalid};
inline constexpr Reason kWrongEntrants{"wrong-entrants", Verdict::kInvalid};
inline constexpr Reason kWrongSetup{"wrong-setup", Verdict::kInvalid};
inline constexpr Reason kMissingStart{"missing-start", Verdict::kInvalid};
inline constexpr Reason kTooManyAttempts{"too-many-attempts", Verdict::kInvalid};
inline constexpr Reason kMissingManifest{"missing-manifest", Verdict::kInvalid};
inline constexpr Reason kExtraManifest{"extra-manifest", Verdict::kInvalid};
inline constexpr Reason kAfterClose{"after-close", Verdict::kInvalid};
inline constexpr Reason kWrongOpening{"wrong-opening", Verdict::kInvalid};
inline constexpr Reason kWrongCount{"wrong-count", Verdict::kInvalid};
inline constexpr Reason kWrongHash{"wrong-hash", Verdict::kInvalid};
inline constexpr Reason kFalseStandings{"false-standings", Verdict::kInvalid};
inline constexpr Reason kReceiptContradicted{"receipt-contradicted", Verdict::kInvalid};
inline constexpr Reason kReceiptMissing{"receipt-missing", Verdict::kInvalid};
inline constexpr Reason kMissingClose{"missing-close", Verdict::kUnproven};
inline constexpr Reason kDamageGap{"damage-gap", Verdict::kDamaged};
inline constexpr Reason kOutOfTime{"out-of-time", Verdict::kInvalid};
inline constexpr Reason kTwoOpenGames{"two-open-games", Verdict::kInvalid};
inline constexpr Reason kWrongEnding{"wrong-ending", Verdict::kInvalid};

// Findings in the logs of a season.
inline constexpr Reason kSeasonRenamed{"season-renamed", Verdict::kInvalid};
inline constexpr Reason kMemberForged{"member-forged", Verdict::kInvalid};
inline constexpr Reason kMemberMoved{"member-moved", Verdict::kInvalid};
inline constexpr Reason kMemberMissing{"member-missing", Verdict::kInvalid};
inline constexpr Reason kWrongMember{"wrong-member", Verdict::kInvalid};
inline constexpr Reason kRetiredKey{"retired-key", Verdict::kInvalid};
inline constexpr Reason kAttemptsReset{"attempts-reset", Verdict::kInvalid};
inline constexpr Reason kMembersChanged{"members-changed", Verdict::kInvalid};
inline constexpr Reason kEventMissing{"event-missing", Verdict::kInvalid};
inline constexpr Reason kEventRepeated{"event-repeated", Verdict::kInvalid};
inline constexpr Reason kForeignEvent{"foreign-event", Verdict::kInvalid};
inline constexpr Reason kBrokenChain{"broken-chain", Verdict::kInvalid};
inline constexpr Reason kSeasonOpen{"season-open", Verdict::kUnproven};

// Codes and replays of the original Calc.
inline constexpr Reason kOriginalCode{"original-code", Verdict::kUnproven};
inline constexpr Reason kOriginalMismatch{"original-mismatch", Verdict::kInvalid};
inline constexpr Reason kUnrecordedMove{"unrecorded-move", Verdict::kDamaged};

}  // namespace reason
}  // namespace playproof
