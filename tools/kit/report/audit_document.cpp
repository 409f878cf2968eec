// The reports of an event's log and of a season.
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/kit/report/document.hpp"
#include "tools/kit/report/standings.hpp"

namespace playproof {
namespace {

Message audit_headline(Verdict verdict) {
  switch (verdict) {
    case Verdict::kValid:
      return msg("The log is whole, and its standings are right.");
    case Verdict::kInvalid:
      return msg("This log is false as it stands.");
    case Verdict::kUntrusted:
      return msg("The log is sound, but is not the one that you asked for.");
    case Verdict::kUnproven:
      return msg("The log is sound so far, but is not closed.");
    case Verdict::kDamaged:
      return msg("The log is damaged.");
    default:
      return msg("This release cannot check all of the log.");
  }
}

Message season_headline(Verdict verdict) {
  switch (verdict) {
    case Verdict::kValid:
      return msg("The season is whole, and its table is right.");
    case Verdict::kInvalid:
      return msg("These logs are not one whole season as they stand.");
    case Verdict::kUntrusted:
      return msg("The season is sound, but is not the one that you asked for.");
    case Verdict::kUnproven:
      return msg("The season is sound so far, but these logs do not reach its end.");
    case Verdict::kDamaged:
      return msg("A log of the season is damaged.");
    default:
      return msg("This release cannot check all of the season.");
  }
}

Message event_words(const Audit& audit, const Phrasing& phrasing) {
  const Manifest& manifest = audit.event->manifest();
  const Message unused = plural("{count} slot offered and unused",
                                "{count} slots offered and unused", audit.unused_slots);
  const Message place = manifest.season
                            ? msg("event {position} of the season {season}",
                                  manifest.season->position, in_quotes(manifest.season->name))
                            : Message();
  return msg("{event}: {facts}", audit.title,
             list_of({place, phrasing.game(manifest.rules, manifest.options),
                      plural("{count} game", "{count} games", audit.games),
                      audit.unused_slots > 0 ? unused : Message()}));
}

Message season_words(const SeasonAudit& season) {
  return msg("{event}: {facts}", season.manifest().season->name,
             list_of({plural("{count} event", "{count} events", season.events.size()),
                      plural("{count} member", "{count} members", season.standings.size())}));
}

template <typename Audited>
Panel panel_of(std::string place, const Audited& audited, const Message& headline) {
  return {.places = {std::move(place)},
          .verdict = audited.verdict,
          .reason = audited.reason,
          .headline = headline,
          .message = audited.message,
          .meaning = meaning_of(audited)};
}

void add_subject(Panel& panel, Message label, Message subject, const std::string& id,
                 const PublicKey& key, Assurance assurance) {
  panel.subject = subject;
  panel.add(std::move(label), std::move(subject), Field::Role::kRestated);
  panel.add(msg("ID"), verbatim(id), Field::Role::kDetail);
  panel.add(msg("Signer"), list_of({verbatim(key.text()), assurance_words(assurance)}),
            Field::Role::kDetail);
}

// What follows the findings' own fields, in a log and in a season alike.
template <typename Audited>
void add_evidence(Document& document, const Audited& audited, const Cells& findings,
                  const Phrasing& phrasing) {
  const Voice& voice = *phrasing.voice;
  Panel& panel = *document.panel;
  if (const std::uint64_t more = audited.findings_total - audited.findings.size(); more > 0)
    panel.add(msg("Finding"), msg("and {number} more", more), Field::Role::kRestated);
  document.listings.push_back({.title = msg("Findings"),
                               .cells = findings,
                               .notes = {audited.findings.empty() ? msg("None.") : Message()},
                               .role = Listing::Role::kRestated,
                               .total = audited.findings_total});
  if (audited.at_fault)
    panel.add(msg("At fault"), blamed_key(*audited.at_fault), Field::Role::kFact);
  if (audited.receipts.empty()) return;
  Cells receipts{{voice.say("status"), voice.say("receipt"), voice.say("why")}};
  for (const ReceiptResult& receipt : audited.receipts) {
    const std::string source = phrasing.naming(receipt.source);
    panel.add(msg("Receipt"), msg("{source}: {result}", source, receipt.message),
              Field::Role::kRestated);
    receipts.push_back(
        {std::string(to_string(receipt.status)), source, voice.say(receipt.message)});
  }
  document.listings.push_back(
      {.title = msg("Receipts"), .cells = std::move(receipts), .role = Listing::Role::kRestated});
}

}  // namespace

Message finding_words(const Finding& finding) {
  return msg("line {line} ({reason}): {finding}", finding.line, finding.reason, finding.message);
}

Document audit_document(const std::string& source, const Audit& audit, const Phrasing& phrasing) {
  const Voice& voice = *phrasing.voice;
  Document document{phrasing.naming(source)};
  Panel& panel =
      document.panel.emplace(panel_of(document.title, audit, audit_headline(audit.verdict)));
  if (audit.event) {
    add_subject(panel, msg("Event"), event_words(audit, phrasing), to_hex(audit.event->id()),
                audit.event->manifest().key, audit.assurance);
  }
  for (const auto& [reason, what] : audit.missed)
    panel.add(msg("Missed"), msg("{requirement} ({reason})", what, reason.word),
              Field::Role::kFact);
  if (audit.verdict == Verdict::kValid)
    panel.add(msg("Why"), audit.message, Field::Role::kRestated);
  Cells findings{{voice.say("line"), voice.say("reason"), voice.say("why")}};
  for (const Finding& finding : audit.findings) {
    panel.add(msg("Finding"), finding_words(finding), Field::Role::kRestated);
    findings.push_back({cat(finding.line), finding.reason, voice.say(finding.message)});
  }
  add_evidence(document, audit, findings, phrasing);
  if (!audit.event) return document;
  for (Listing& listing : event_listings(audit, voice))
    document.listings.push_back(std::move(listing));
  return document;
}

Document season_document(const std::string& source, const SeasonAudit& season,
                         const Phrasing& phrasing) {
  const Voice& voice = *phrasing.voice;
  Document document;
  Panel& panel = document.panel.emplace(
      panel_of(source, season, msg("No log here can be read as a season's.")));
  if (!season.events.empty()) {
    const Manifest& manifest = season.manifest();
    document.title = manifest.season->name;
    document.listings = season_listings(season, phrasing);
    panel.headline = season_headline(season.verdict);
    add_subject(panel, msg("Season"), season_words(season), to_hex(manifest.season->id),
                manifest.key, season.assurance);
  }
  if (season.findings.empty()) panel.add(msg("Why"), season.message, Field::Role::kRestated);
  Cells findings{{voice.say("reason"), voice.say("log"), voice.say("why")}};
  for (const auto& [log, reason, message] : season.findings) {
    panel.add(msg("Finding"),
              log.empty() ? msg("{finding} ({reason})", message, reason)
                          : msg("{file} ({reason}): {finding}", log, reason, message),
              Field::Role::kRestated);
    findings.push_back({reason, phrasing.naming(log), voice.say(message)});
  }
  add_evidence(document, season, findings, phrasing);
  for (const Message& note : season.notes) panel.add(msg("Note"), note, Field::Role::kFact);
  return document;
}

}  // namespace playproof
