#include "libverify/event/audit_result.hpp"

#include <algorithm>
#include "libverify/record/shape.hpp"

namespace playproof {
namespace {

Message what_stays_possible(const Audit& audit) {
  const bool key_was_named = audit.assurance != Assurance::kSelfSigned;
  if (audit.event->manifest().refereed()) {
    return key_was_named ? msg("Does not rule out that the referee helped a player or left out a "
                               "game, which only a receipt can show.")
                         : msg("Does not rule out that the referee helped a player or left out a "
                               "game, which only a receipt can show; and anyone can make a key, so "
                               "name theirs with --referee.");
  }
  return key_was_named ? msg("Does not rule out that the organiser ran the event several times, or "
                             "misreported a program's answers.")
                       : msg("Does not rule out that the organiser ran the event several times, or "
                             "misreported a program's answers; and anyone can make a key, so name "
                             "theirs with --referee.");
}

int gravity(Reason found) {
  constexpr std::array kRising{Verdict::kValid,       Verdict::kUntrusted, Verdict::kUnproven,
                               Verdict::kUnsupported, Verdict::kDamaged,   Verdict::kInvalid};
  // A fault in a member line makes sound games look wrong, so it is named before them.
  const bool is_cause = found == reason::kMemberForged || found == reason::kMemberMoved ||
                        found == reason::kMemberMissing;
  return static_cast<int>(std::ranges::find(kRising, found.verdict) - kRising.begin()) +
         (is_cause ? 1 : 0);
}

}  // namespace

bool is_graver(Reason found, Reason so_far) {
  return gravity(found) > gravity(so_far);
}

Message served_client_words() {
  return msg(
      "The referee served the page that members played in, and could have moved for any who did: "
      "their signatures are only as good as the referee. Whoever has seen a member's link can "
      "play as that member too.");
}

Message open_season_words() {
  return msg(
      "Anyone could join, so nothing shows that a name is one person, and attempts were not "
      "limited.");
}

Message skipped_seals_words() {
  return msg(
      "The seals on single lines were skipped, as was any player's signature on a start line, so a "
      "line or a code taken out of a log was not shown to verify alone.");
}

Message meaning_of(const Audit& audit) {
  const Message of_page =
      list_of({audit.event && audit.event->manifest().is_open() ? open_season_words() : Message(),
               audit.served_client() ? served_client_words() : Message()},
              " ");
  switch (audit.verdict) {
    case Verdict::kValid:
    case Verdict::kUntrusted:
      return list_of({msg("Proves that the log is whole as its key closed it, and that the "
                          "standings follow from legal games."),
                      audit.seals_checked ? Message() : skipped_seals_words(),
                      what_stays_possible(audit), of_page},
                     " ");
    case Verdict::kInvalid:
      if (audit.at_fault) {
        return msg(
            "Proves that the key at fault signed a game, and also a log that lacks or contradicts "
            "it. Does not show why: a server that was restored from a backup looks the same. It is "
            "no "
            "evidence against an entrant.");
      }
      return msg(
          "Proves that this log is false as it stands. Anyone who handled the file could have "
          "altered it; it is no evidence against an entrant.");
    case Verdict::kUnproven:
      if (!audit.event->manifest().has_master())
        return list_of({msg("Proves that the games so far are sound. Does not prove that they are "
                            "all of them."),
                        of_page},
                       " ");
      return list_of({msg("Proves that the games so far are sound. Does not prove that they are "
                          "all of them, or "
                          "that their deals are the event's."),
                      of_page},
                     " ");
    default:
      if (lacks_rules(audit.reason)) return lacking_rules_words();
      return msg("Proves nothing about the event as a whole. Get a whole copy of the log.");
  }
}

std::vector<std::size_t> ranks_of(std::span<const Standing> rows, Scoring scoring) {
  std::vector<std::size_t> ranks;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool tied = i > 0 && !ranks_above(rows[i - 1], rows[i], scoring);
    ranks.push_back(!rows[i].has_place() ? 0 : tied ? ranks.back() : i + 1);
  }
  return ranks;
}

std::vector<std::size_t> ranks_of(const Audit& audit) {
  if (!audit.event) return {};
  return ranks_of(audit.standings, audit.event->manifest().scoring);
}

}  // namespace playproof
