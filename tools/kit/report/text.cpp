#include "tools/kit/report/text.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/kit/report/season_words.hpp"
#include "tools/kit/report/standings.hpp"
#include "tools/kit/report/text_page.hpp"
#include "tools/kit/report/verdict_words.hpp"

namespace playproof {
namespace {

void add_event(TextPage& page, const Audit& audit) {
  const Manifest& manifest = audit.event->manifest();
  page.field(msg("Event"),
             event_words(audit, verbatim(rules_text(manifest.rules, manifest.options))));
  page.field(msg("ID"), verbatim(to_hex(audit.event->id())));
}

void add_standings(TextPage& page, const Audit& audit, const Voice& voice) {
  page.line({});
  page.line(standings_title(audit));
  page.table(standings_cells(audit, voice));
  for (const Message& note : standings_notes(audit)) page.line(note, "  ");
  const std::vector<Cells> meetings = head_to_head_cells(audit, voice);
  for (const Cells& cells : meetings) {
    page.line({});
    page.line(head_to_head_title());
    page.table(cells);
  }
  if (!meetings.empty()) page.line(head_to_head_note(), "  ");
  if (const Cells files = files_cells(audit, voice); !files.empty()) {
    page.line({});
    page.line(files_title());
    page.table(files);
  }
}

}  // namespace

std::string item_text(const Listed& listed, const TextStyle& style) {
  const Report& report = listed.item.report;
  TextPage page(style);
  for (const std::string& place : listed.places) page.heading(place, report.verdict, report.reason);
  if (report.attributed) {
    for (const auto& [label, words] : signer_fields(report)) page.field(label, words);
  }
  if (report.record && report.verdict != Verdict::kInvalid) {
    if (!report.scores.empty())
      page.field(report.seat ? msg("Score") : msg("Scores"), score_words(report));
    if (listed.item.rarity) page.field(msg("Scale"), listed.item.rarity->words());
    page.field(msg("Game"), game_words(report));
    if (report.attributed && report.record->ending) {
      page.field(msg("Ended"), msg("{time}, by the signer's clock",
                                   style.local_time(*report.record->ending->time)));
    }
  }
  page.field(msg("Why"), message_of(report));
  if (report.at_fault) page.field(msg("At fault"), blamed_key(*report.at_fault));
  if (listed.copies) page.field(msg("Places"), listed.copies);
  if (listed.same_moves) page.field(msg("Moves"), listed.same_moves);
  if (listed.item.note) page.field(msg("Note"), listed.item.note);
  page.field(msg("Meaning"), meaning_of(report));
  return page.take();
}

std::string board_text(const Leaderboard::Board& board, const TextStyle& style) {
  TextPage page(style);
  page.line(board.group.title());
  if (const Message banner = board.group.banner()) page.line(banner, "  ");
  page.table(board_cells(board, style.voice));
  page.line(board.caveat(), "  ");
  for (const Message& note : board.notes()) page.line(note, "  ");
  return page.take();
}

std::string review_text(const Review& review, const TextStyle& style) {
  TextPage page(style);
  page.line(msg("Review"));
  for (const Review::Entry& entry : review.entries)
    page.line(entry.advice, entry.is_marked ? "! " : "  ");
  page.line({});
  page.line(review.summary());
  page.line(review.method);
  return page.take();
}

std::string audit_text(const std::string& source, const Audit& audit, const TextStyle& style) {
  TextPage page(style);
  page.heading(source, audit.verdict, audit.reason);
  if (audit.event) {
    add_event(page, audit);
    page.field(msg("Signer"), list_of({verbatim(audit.event->manifest().key.text()),
                                       assurance_words(audit.assurance)}));
  }
  for (const auto& [reason, what] : audit.missed)
    page.field(msg("Missed"), msg("{requirement} ({reason})", what, reason.word));
  if (audit.verdict == Verdict::kValid) page.field(msg("Why"), audit.message);
  for (const Finding& finding : audit.findings) {
    page.field(msg("Finding"), msg("line {line} ({reason}): {finding}", finding.line,
                                   finding.reason, finding.message));
  }
  if (audit.findings_total > audit.findings.size())
    page.field(msg("Finding"),
               msg("and {number} more", audit.findings_total - audit.findings.size()));
  if (audit.at_fault) page.field(msg("At fault"), blamed_key(*audit.at_fault));
  for (const ReceiptResult& receipt : audit.receipts)
    page.field(msg("Receipt"), msg("{source}: {result}", receipt.source, receipt.message));
  page.field(msg("Meaning"), meaning_of(audit));
  if (audit.event) add_standings(page, audit, style.voice);
  return page.take();
}

std::string season_text(const std::string& source, const SeasonAudit& season,
                        const TextStyle& style) {
  TextPage page(style);
  page.heading(source, season.verdict, season.reason);
  if (!season.events.empty()) {
    page.field(msg("Season"), season_words(season));
    page.field(msg("ID"), verbatim(to_hex(season.manifest().season->id)));
    page.field(msg("Signer"), list_of({verbatim(season.manifest().key.text()),
                                       assurance_words(season.assurance)}));
  }
  if (season.findings.empty()) page.field(msg("Why"), season.message);
  for (const auto& [log, reason, message] : season.findings) {
    page.field(msg("Finding"), log.empty()
                                   ? msg("{finding} ({reason})", message, reason)
                                   : msg("{file} ({reason}): {finding}", log, reason, message));
  }
  if (season.findings_total > season.findings.size())
    page.field(msg("Finding"),
               msg("and {number} more", season.findings_total - season.findings.size()));
  if (season.at_fault) page.field(msg("At fault"), blamed_key(*season.at_fault));
  for (const ReceiptResult& receipt : season.receipts)
    page.field(msg("Receipt"), msg("{source}: {result}", receipt.source, receipt.message));
  for (const Message& note : season.notes) page.field(msg("Note"), note);
  page.field(msg("Meaning"), meaning_of(season));
  if (season.events.empty()) return page.take();
  page.line({});
  page.line(msg("Events"));
  page.table(season_event_cells(season, style.voice, as_given));
  page.line({});
  page.line(season_table_title(season));
  page.table(season_cells(season, style.voice));
  for (const Message& note : season_notes(season)) page.line(note, "  ");
  return page.take();
}

std::string closed_event_text(const std::string& log, const Audit& audit, const TextStyle& style) {
  TextPage page(style);
  add_event(page, audit);
  add_standings(page, audit, style.voice);
  page.line({});
  page.line(msg("Anyone can check it with: {program} audit {log} --referee {key}", log,
                audit.event->manifest().key.text()));
  return page.take();
}

Message why_not_ranked(const Checked& item) {
  const Report& report = item.report;
  Message why =
      report.verdict == Verdict::kValid
          ? msg("Not ranked: {source} is valid, but not a finished, certified game", item.source)
          : msg("Not ranked: {source} is {verdict} ({reason})", item.source,
                verdict_words(report.verdict), report.reason);
  if (report.attributed && report.seat) {
    const Header& header = report.record->header;
    why = msg("{why}; signed as {name} by {key}", why, in_quotes(header.seats[*report.seat].name),
              blamed_key(*header.player_key));
  }
  return item.note ? msg("{why}. {note}", why, item.note) : why;
}

}  // namespace playproof
