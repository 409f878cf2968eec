#include <algorithm>

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/verifier/examine.hpp"

namespace playproof {
namespace {

void check_requirements(Report& report, const Policy& policy) {
  const Header& header = report.record->header;
  const std::int64_t time = *report.record->ending->time;
  const auto* shared = std::get_if<SharedDeal>(&header.deal);
  const auto miss = [&](Reason reason, const Message& problem) {
    conclude(report, reason, msg("the record is sound, but {problem}", problem));
  };
  const bool has_one_score = report.seat && report.has_result();

  if (policy.claim && report.seat && *policy.claim != report.scores[*report.seat]) {
    blame_nobody(report, reason::kWrongClaim,
                 msg("the score is claimed to be {claim}, but the signed score is {score}; nothing "
                     "shows who made that claim",
                     *policy.claim, report.scores[*report.seat]));
  } else if (report.seat && !report.finished && !policy.referee) {
    // Otherwise a player could stop at their highest moment, and show that score as valid.
    conclude(report, reason::kStopped,
             report.has_result()
                 ? msg("this timed run was cut, so its score counts only if you name its referee "
                       "with --referee")
                 : msg("the game was not played to its end, so it has no final score"));
  } else if (policy.claim && !has_one_score) {
    miss(reason::kNoSingleScore,
         msg("it has no one player's final score to compare with the claim"));
  } else if (policy.certified && !header.certified) {
    miss(reason::kNotCertified, msg("it was not played on the certified set-up"));
  } else if (policy.phrase && (shared == nullptr || shared->phrase != nfc(trim(*policy.phrase)))) {
    miss(reason::kOtherDeal,
         msg("it was not played on the shared deal {phrase}", in_quotes(*policy.phrase)));
  } else if (policy.referee && report.assurance == Assurance::kSelfSigned) {
    miss(reason::kOtherReferee, msg("the referee that you named did not sign it"));
  } else if (policy.event && event_of(header) != policy.event) {
    miss(reason::kOtherEvent, msg("it is not from the event {event}", to_hex(*policy.event)));
  } else if (policy.roster && !report.player) {
    miss(reason::kNotOnRoster, msg("no player's key on the roster signed it"));
  } else if (policy.since && time < *policy.since) {
    miss(reason::kOutsideDates,
         msg("its signed time, {time}, is before the range that you asked for", format_time(time)));
  } else if (policy.until && time > *policy.until) {
    miss(reason::kOutsideDates,
         msg("its signed time, {time}, is after the range that you asked for", format_time(time)));
  }
}

}  // namespace

bool Policy::names_referee(const PublicKey& key) const {
  return referee && (referee->same_key(key) ||
                     std::ranges::count(more_referees, key.bytes, &PublicKey::bytes) > 0);
}

void apply_policy(Report& report, const Policy& policy) {
  if (!report.attributed) return;
  const Header& header = report.record->header;
  if (report.verdict != Verdict::kInvalid && header.referee_key &&
      policy.names_referee(*header.referee_key)) {
    report.assurance = header.player_key ? Assurance::kRefereed : Assurance::kOrganiserAttested;
  }
  if (policy.roster && header.player_key) {
    const auto found = policy.roster->find(header.player_key->bytes);
    if (found != policy.roster->end()) report.player = found->second;
  }
  if (report.verdict == Verdict::kValid) check_requirements(report, policy);
}

}  // namespace playproof
