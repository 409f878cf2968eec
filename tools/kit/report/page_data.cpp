// Verdicts, tables and audits.
#include "tools/kit/report/page_data.hpp"

#include "common/text.hpp"
#include "tools/kit/report/season_words.hpp"
#include "tools/kit/report/standings.hpp"
#include "tools/kit/report/verdict_words.hpp"
#include "tools/kit/view/columns.hpp"

namespace playproof {

using nlohmann::json;

std::string PageStyle::say(const Message& words) const {
  return printable(voice->say(words));
}

std::unique_ptr<Look> PageStyle::look_of(Header header) const {
  constexpr std::size_t kMostColumns = 16;
  for (Seat& seat : header.seats) {
    if (width_of(seat.name) > kMostColumns) seat.name = trim(fit(seat.name, kMostColumns));
  }
  return catalogue->make_look(header, *voice);
}

json panel_data(const Panel& panel, const PageStyle& style) {
  json data{{"verdict", to_string(panel.verdict)},
            {"word", style.say(verdict_words(panel.verdict))},
            {"reason", panel.reason},
            {"headline", style.say(panel.headline)},
            {"facts", json::array()},
            {"message", style.say(panel.message)},
            {"proves", style.say(panel.meaning)},
            {"details", json::array()}};
  for (const Message& fact : panel.facts) {
    if (fact) data["facts"].push_back(style.say(fact));
  }
  for (const auto& [label, words] : panel.details)
    data["details"].push_back(json::array({style.say(label), style.say(words)}));
  return data;
}

json listing_data(const Message& title, const Cells& cells, std::size_t main_columns,
                  std::uint64_t total, const Message& note, const PageStyle& style) {
  const std::size_t shown = std::min(cells.size() - 1, GameList::kMostHeld);
  json rows = json::array();
  for (const auto& row : std::span(cells).subspan(1, shown)) rows.push_back({{"cells", row}});
  const Message cut =
      total > shown ? msg("The first {shown} of {total}.", shown, total) : Message();
  return {{"title", style.say(title)},
          {"columns", cells[0]},
          {"main", main_columns},
          {"rows", std::move(rows)},
          {"note", style.say(list_of({cut, note}, " "))}};
}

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

json audit_panel(const Audit& audit, const PageStyle& style) {
  Panel panel{audit.verdict, audit.reason,     audit_headline(audit.verdict), {},
              audit.message, meaning_of(audit)};
  if (audit.event) {
    const Manifest& manifest = audit.event->manifest();
    panel.facts = {event_words(audit, style.catalogue->title_of(manifest.rules, manifest.options))};
    panel.details = {{msg("ID"), verbatim(to_hex(audit.event->id()))},
                     {msg("Signer"),
                      list_of({verbatim(manifest.key.text()), assurance_words(audit.assurance)})}};
  }
  for (const auto& [reason, what] : audit.missed)
    panel.facts.push_back(msg("Missed: {requirement} ({reason})", what, reason.word));
  if (audit.at_fault) panel.facts.push_back(msg("At fault: {key}", blamed_key(*audit.at_fault)));
  return panel_data(panel, style);
}

json standings_listing(const Audit& audit, const PageStyle& style) {
  json standings =
      listing_data(standings_title(audit), standings_cells(audit, *style.voice), 3,
                   audit.standings.size(), list_of(standings_notes(audit), " "), style);
  if (audit.event->manifest().refereed()) return standings;
  for (std::size_t row = 0; row < standings["rows"].size(); ++row) {
    const WinRate wins = win_rate(audit.standings[row]);
    standings["rows"][row]["interval"] = {wins.low, wins.high};
  }
  return standings;
}

json receipts_listing(const std::vector<ReceiptResult>& receipts, const PageStyle& style) {
  const Voice& voice = *style.voice;
  Cells cells{{voice.say("status"), voice.say("receipt"), voice.say("why")}};
  for (const ReceiptResult& receipt : receipts) {
    cells.push_back({std::string(to_string(receipt.status)),
                     printable(style.naming(receipt.source)), style.say(receipt.message)});
  }
  return listing_data(msg("Receipts"), cells, 2, receipts.size(), {}, style);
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

json season_panel(const SeasonAudit& season, const PageStyle& style) {
  const bool has_events = !season.events.empty();
  Panel panel{
      season.verdict,
      season.reason,
      has_events ? season_headline(season.verdict) : msg("No log here can be read as a season's."),
      {},
      season.message,
      meaning_of(season)};
  if (has_events) {
    const Manifest& manifest = season.manifest();
    panel.facts = {season_words(season)};
    panel.details = {{msg("ID"), verbatim(to_hex(manifest.season->id))},
                     {msg("Signer"),
                      list_of({verbatim(manifest.key.text()), assurance_words(season.assurance)})}};
  }
  if (season.at_fault) panel.facts.push_back(msg("At fault: {key}", blamed_key(*season.at_fault)));
  return panel_data(panel, style);
}

json season_findings_listing(const SeasonAudit& season, const PageStyle& style) {
  const Voice& voice = *style.voice;
  Cells cells{{voice.say("reason"), voice.say("log"), voice.say("why")}};
  for (const auto& [source, reason, message] : season.findings)
    cells.push_back({reason, printable(style.naming(source)), style.say(message)});
  return listing_data(msg("Findings"), cells, 2, season.findings_total,
                      season.findings.empty() ? msg("None.") : Message(), style);
}

}  // namespace

json season_data(const SeasonAudit& season, const PageStyle& style) {
  json listings = json::array();
  if (!season.events.empty()) {
    listings.push_back(listing_data(season_table_title(season), season_cells(season, *style.voice),
                                    3, season.standings.size(), list_of(season_notes(season), " "),
                                    style));
    listings.push_back(listing_data(msg("Events"),
                                    season_event_cells(season, *style.voice, style.naming), 3,
                                    season.events.size(), list_of(season.notes, " "), style));
  }
  listings.push_back(season_findings_listing(season, style));
  if (!season.receipts.empty()) listings.push_back(receipts_listing(season.receipts, style));
  return {{"title", season.events.empty() ? "" : printable(season.manifest().season->name)},
          {"judged", season_panel(season, style)},
          {"listings", std::move(listings)}};
}

json audit_data(const std::string& source, const Audit& audit, const PageStyle& style) {
  const Voice& voice = *style.voice;
  json listings = json::array();
  if (audit.event) listings.push_back(standings_listing(audit, style));
  Cells findings{{voice.say("line"), voice.say("reason"), voice.say("why")}};
  for (const Finding& finding : audit.findings)
    findings.push_back({cat(finding.line), finding.reason, style.say(finding.message)});
  listings.push_back(listing_data(msg("Findings"), findings, 2, audit.findings_total,
                                  audit.findings.empty() ? msg("None.") : Message(), style));
  for (const Cells& cells : head_to_head_cells(audit, voice))
    listings.push_back(listing_data(head_to_head_title(), cells, 2, 0, head_to_head_note(), style));
  if (const Cells files = audit.event ? files_cells(audit, voice) : Cells(); !files.empty())
    listings.push_back(listing_data(files_title(), files, 2, 0, {}, style));
  if (!audit.receipts.empty()) listings.push_back(receipts_listing(audit.receipts, style));
  return {{"title", printable(style.naming(source))},
          {"judged", audit_panel(audit, style)},
          {"listings", std::move(listings)}};
}

}  // namespace playproof
