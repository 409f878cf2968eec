#include "tools/kit/report/text.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/kit/report/verdict_words.hpp"
#include "tools/kit/view/columns.hpp"

namespace playproof {
namespace {

std::string text_line(const Message& words, const TextStyle& style, std::string_view indent = "") {
  return words ? cat(indent, printable(style.voice.say(words)), '\n') : "";
}

// "SOURCE: verdict (reason)", and then the verdict in the reader's language if that differs.
std::string heading_text(const std::string& source, const Panel& panel, const TextStyle& style) {
  const Verdict verdict = panel.verdict;
  const std::string translated = style.voice.say(verdict_words(verdict));
  const char* colour = verdict == Verdict::kValid     ? "\x1b[1;32m"
                       : verdict == Verdict::kInvalid ? "\x1b[1;31m"
                                                      : "\x1b[1;33m";
  return cat(printable(source), ": ", style.colours ? colour : "", to_string(verdict),
             style.colours ? "\x1b[0m" : "",
             verdict == Verdict::kValid ? "" : cat(" (", panel.reason, ')'),
             translated == to_string(verdict) ? "" : " · " + translated, '\n');
}

// "  Label   text", wrapped under itself.
std::string fields_text(std::span<const Field> fields, const TextStyle& style) {
  std::size_t width = 9;
  for (const Field& field : fields)
    width = std::max(width, width_of(style.voice.say(field.label)) + 1);
  const std::string next_line = '\n' + std::string(2 + width, ' ');
  return join(fields, "", [&](const Field& field) {
    const std::string words = printable(style.voice.say(field.words));
    return cat("  ", fit(style.voice.say(field.label), width),
               style.wraps ? join(wrap(words, 77 - width), next_line) : words, '\n');
  });
}

std::string panel_text(Panel panel, const TextStyle& style) {
  panel.add(msg("Meaning"), panel.meaning, Field::Role::kRestated);
  return join(panel.places, "",
              [&](const std::string& place) { return heading_text(place, panel, style); }) +
         fields_text(panel.fields, style);
}

// A column of numbers is aligned to the right.
std::string table_text(Cells cells) {
  if (cells.empty()) return {};
  std::vector<std::size_t> widths(cells[0].size());
  std::vector<bool> numeric(widths.size(), true);
  for (auto& row : cells) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column]);
      widths[column] = std::max(widths[column], width_of(row[column]));
      if (&row != cells.data() &&
          row[column].find_first_not_of("0123456789.-% ") != std::string::npos)
        numeric[column] = false;
    }
  }
  return join(cells, "", [&](const std::vector<std::string>& row) {
    std::string text;
    for (std::size_t column = 0; column < row.size(); ++column) {
      text += "  " + (numeric[column] ? align_right(row[column], widths[column])
                                      : fit(row[column], widths[column]));
    }
    return text.erase(text.find_last_not_of(' ') + 1) + '\n';
  });
}

std::string listing_text(const Listing& listing, const TextStyle& style) {
  return cat(text_line(listing.title, style), text_line(listing.banner, style, "  "),
             table_text(listing.cells), join(listing.notes, "", [&](const Message& note) {
               return text_line(note, style, "  ");
             }));
}

}  // namespace

std::string document_text(const Document& document, const TextStyle& style) {
  std::vector<std::string> parts;
  if (document.panel) parts.push_back(panel_text(*document.panel, style));
  for (const Listing& listing : document.listings) {
    if (listing.role != Listing::Role::kRestated) parts.push_back(listing_text(listing, style));
  }
  if (document.summary) parts.push_back(text_line(document.summary, style));
  return join(parts, "\n");
}

std::string item_text(const Listed& listed, const TextStyle& style) {
  return panel_text(item_panel(listed, style.phrasing()), style);
}

std::string board_text(const Leaderboard::Board& board, const TextStyle& style) {
  return listing_text(board_listing(board, style.phrasing()), style);
}

std::string review_text(const Review& review, const TextStyle& style) {
  std::string text = text_line(msg("Review"), style);
  for (const Review::Entry& entry : review.entries)
    text += text_line(entry.advice, style, entry.is_marked ? "! " : "  ");
  return cat(text, '\n', text_line(review.summary(), style), text_line(review.method, style));
}

std::string audit_text(const std::string& source, const Audit& audit, const TextStyle& style) {
  return document_text(audit_document(source, audit, style.phrasing()), style);
}

std::string season_text(const std::string& source, const SeasonAudit& season,
                        const TextStyle& style) {
  return document_text(season_document(source, season, style.phrasing()), style);
}

std::string closed_event_text(const std::string& log, const Audit& audit, const TextStyle& style) {
  Document document = audit_document(log, audit, style.phrasing());
  // The event and its ID. The verdict is for others to reach.
  const std::string event = fields_text(std::span(document.panel->fields).first(2), style);
  document.panel.reset();
  document.summary = msg("Anyone can check it with: {program} audit {log} --referee {key}", log,
                         audit.event->manifest().key.text());
  return cat(event, '\n', document_text(document, style));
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
