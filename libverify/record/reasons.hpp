// Why a record gets its verdict. Scripts rely on these words; docs/verdicts.md explains each.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "playproof/verify.hpp"

namespace playproof {

struct Reason {
  std::string_view word;
  Verdict verdict;
};

// Thrown by the readers, and turned into a report by the verifier. To a caller who built the
// header or record, it is an invalid argument.
struct Refusal : std::invalid_argument {
  Refusal(Reason why, const std::string& message) : invalid_argument(message), reason(why) {}
  Reason reason;
};

inline void conclude(Report& report, Reason reason, std::string message) {
  report.verdict = reason.verdict;
  report.reason = reason.word;
  report.message = std::move(message);
}

inline Report report_of(const Refusal& refusal) {
  Report report;
  conclude(report, refusal.reason, refusal.what());
  return report;
}

namespace reason {

constexpr Reason kOk{"ok", Verdict::kValid};

constexpr Reason kBadSignature{"bad-signature", Verdict::kInvalid};
constexpr Reason kNonCanonicalSignature{"non-canonical-signature", Verdict::kInvalid};
constexpr Reason kWeakKey{"weak-key", Verdict::kInvalid};
constexpr Reason kUnsignedMove{"unsigned-move", Verdict::kInvalid};
constexpr Reason kSelfRefereed{"self-refereed", Verdict::kInvalid};
constexpr Reason kAlteredClaim{"altered-claim", Verdict::kInvalid};
constexpr Reason kWrongClaim{"wrong-claim", Verdict::kInvalid};
constexpr Reason kWrongScore{"wrong-score", Verdict::kInvalid};
constexpr Reason kIllegalMove{"illegal-move", Verdict::kInvalid};
constexpr Reason kPuppetBot{"puppet-bot", Verdict::kInvalid};
constexpr Reason kMovesAfterEnd{"moves-after-end", Verdict::kInvalid};
constexpr Reason kFalseEnding{"false-ending", Verdict::kInvalid};
constexpr Reason kFalseOpening{"false-opening", Verdict::kInvalid};
constexpr Reason kCopiedDeal{"copied-deal", Verdict::kInvalid};
constexpr Reason kBadDeck{"bad-deck", Verdict::kInvalid};
constexpr Reason kChosenDeck{"chosen-deck", Verdict::kInvalid};
constexpr Reason kWeakerSetup{"weaker-setup", Verdict::kInvalid};
constexpr Reason kUncertifiedCode{"uncertified-code", Verdict::kInvalid};
constexpr Reason kNotAWin{"not-a-win", Verdict::kInvalid};

constexpr Reason kNotCertified{"not-certified", Verdict::kUntrusted};
constexpr Reason kOtherDeal{"other-deal", Verdict::kUntrusted};
constexpr Reason kNotOnRoster{"not-on-roster", Verdict::kUntrusted};
constexpr Reason kOtherReferee{"other-referee", Verdict::kUntrusted};
constexpr Reason kOtherEvent{"other-event", Verdict::kUntrusted};
constexpr Reason kOutsideDates{"outside-dates", Verdict::kUntrusted};
constexpr Reason kNoSingleScore{"no-single-score", Verdict::kUntrusted};

constexpr Reason kUnsigned{"unsigned", Verdict::kUnproven};
constexpr Reason kUnfinished{"unfinished", Verdict::kUnproven};
constexpr Reason kStopped{"stopped", Verdict::kUnproven};
constexpr Reason kVoided{"voided", Verdict::kUnproven};

constexpr Reason kEmpty{"empty", Verdict::kDamaged};
constexpr Reason kNotJson{"not-json", Verdict::kDamaged};
constexpr Reason kMalformed{"malformed", Verdict::kDamaged};
constexpr Reason kCutOff{"cut-off", Verdict::kDamaged};
constexpr Reason kGarbled{"garbled", Verdict::kDamaged};

constexpr Reason kNewerFormat{"newer-format", Verdict::kUnsupported};
constexpr Reason kUnknownRules{"unknown-rules", Verdict::kUnsupported};
constexpr Reason kUnknownBot{"unknown-bot", Verdict::kUnsupported};
constexpr Reason kPastLimit{"past-limit", Verdict::kUnsupported};

// Findings of an audit.
constexpr Reason kGameMissing{"game-missing", Verdict::kInvalid};
constexpr Reason kGameRepeated{"game-repeated", Verdict::kInvalid};
constexpr Reason kGameMoved{"game-moved", Verdict::kInvalid};
constexpr Reason kExtraGame{"extra-game", Verdict::kInvalid};
constexpr Reason kForeignGame{"foreign-game", Verdict::kInvalid};
constexpr Reason kWrongDeal{"wrong-deal", Verdict::kInvalid};
constexpr Reason kWrongEntrants{"wrong-entrants", Verdict::kInvalid};
constexpr Reason kWrongSetup{"wrong-setup", Verdict::kInvalid};
constexpr Reason kMissingStart{"missing-start", Verdict::kInvalid};
constexpr Reason kTooManyAttempts{"too-many-attempts", Verdict::kInvalid};
constexpr Reason kMissingManifest{"missing-manifest", Verdict::kInvalid};
constexpr Reason kExtraManifest{"extra-manifest", Verdict::kInvalid};
constexpr Reason kAfterClose{"after-close", Verdict::kInvalid};
constexpr Reason kWrongOpening{"wrong-opening", Verdict::kInvalid};
constexpr Reason kWrongCount{"wrong-count", Verdict::kInvalid};
constexpr Reason kWrongHash{"wrong-hash", Verdict::kInvalid};
constexpr Reason kFalseStandings{"false-standings", Verdict::kInvalid};
constexpr Reason kReceiptContradicted{"receipt-contradicted", Verdict::kInvalid};
constexpr Reason kReceiptMissing{"receipt-missing", Verdict::kInvalid};
constexpr Reason kMissingClose{"missing-close", Verdict::kUnproven};
constexpr Reason kDamageGap{"damage-gap", Verdict::kDamaged};

}  // namespace reason
}  // namespace playproof
