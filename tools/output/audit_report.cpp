#include "tools/output/audit_report.hpp"

#include <cmath>
#include <cstdio>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/output/json_output.hpp"
#include "tools/output/plain_report.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {

WinRate win_rate(const Standing& row) {
  if (row.games == 0) return {};
  constexpr double kZ = 1.959964;
  const auto games = static_cast<double>(row.games);
  const double rate = static_cast<double>(row.wins) / games;
  const double spread = kZ * kZ / games;
  const double centre = (rate + spread / 2) / (1 + spread);
  const double margin =
      kZ * std::sqrt(rate * (1 - rate) / games + spread / games / 4) / (1 + spread);
  return {rate, std::max(0.0, centre - margin), std::min(1.0, centre + margin)};
}

std::vector<std::size_t> ranks_of(const Audit& audit) {
  std::vector<std::size_t> ranks;
  for (std::size_t i = 0; i < audit.standings.size(); ++i) {
    const bool tied = i > 0 && !ranks_above(audit.standings[i - 1], audit.standings[i],
                                            audit.event->manifest().scoring);
    ranks.push_back(tied ? ranks.back() : i + 1);
  }
  return ranks;
}

std::string_view merit_name(Scoring scoring) {
  constexpr std::array<std::string_view, 3> kNames{"points", "mean", "best"};
  return kNames.at(static_cast<std::size_t>(scoring));
}

std::string decimal(double value, int places) {
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.*f", places, value);
  return text.data();
}

std::string merit_text(const Standing& row, Scoring scoring) {
  if (!row.merit || (scoring == Scoring::kMean && row.games == 0)) return {};
  if (scoring == Scoring::kPlacement) return cat(*row.merit / 2, *row.merit % 2 == 0 ? "" : ".5");
  if (scoring == Scoring::kBest) return format_score(*row.merit);
  return decimal(static_cast<double>(*row.merit) / static_cast<double>(row.games), 3);
}

std::vector<std::vector<std::string>> standings_cells(const Audit& audit) {
  const Manifest& manifest = audit.event->manifest();
  const std::string merit(merit_name(manifest.scoring));
  std::vector<std::vector<std::string>> cells{
      {"#", "name", merit, "games", "win rate", "95% interval", "forfeits"}};
  if (manifest.refereed())
    cells = {{"#", "name", merit, "attempts", "wins", "abandoned", "voided"}};
  // Without a roster, only the key tells two players of one name apart.
  const bool shows_keys = manifest.refereed() && manifest.entrants.empty();
  if (shows_keys) cells[0].emplace_back("end of key");
  const std::vector<std::size_t> ranks = ranks_of(audit);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const Standing& row = audit.standings[i];
    const std::string value = merit_text(row, manifest.scoring);
    auto& line = cells.emplace_back(
        std::vector{cat(ranks[i]), row.name, value.empty() ? "-" : value, cat(row.games)});
    const WinRate wins = win_rate(row);
    if (manifest.refereed()) {
      line.insert(line.end(), {cat(row.wins), cat(row.forfeits), cat(row.voided)});
    } else {
      line.insert(line.end(),
                  {decimal(100 * wins.rate, 1) + '%',
                   cat(decimal(100 * wins.low, 1), " - ", decimal(100 * wins.high, 1), '%'),
                   cat(row.forfeits)});
    }
    if (shows_keys) line.push_back(key_ending(*row.key));
  }
  return cells;
}

std::string event_text(const Audit& audit) {
  const Manifest& manifest = audit.event->manifest();
  return cat(manifest.name, ": ", rules_text(manifest.rules, manifest.options), ", ",
             counted(audit.games, "game"),
             audit.unused_slots > 0
                 ? cat(", ", counted(audit.unused_slots, "slot"), " offered and unused")
                 : "");
}

std::string standings_title(const Audit& audit) {
  const bool is_final = audit.verdict == Verdict::kValid || audit.verdict == Verdict::kUntrusted;
  return is_final ? "Standings" : "Provisional standings, from the sound games only";
}

namespace {

void print_event(const Audit& audit) {
  print_field("Event", event_text(audit));
  print_field("ID", to_hex(audit.event->id()));
}

void print_standings(const Audit& audit) {
  print(cat('\n', standings_title(audit), '\n'));
  print_table(standings_cells(audit));
  std::uint64_t forfeits = 0;
  for (const Standing& row : audit.standings) forfeits += row.forfeits;
  if (forfeits == 0 || audit.event->manifest().refereed()) return;
  print(cat("  ", forfeits, " of ", counted(audit.games, "game"),
            " ended in a forfeit, which has no winner.\n"));
}

}  // namespace

void print_closed_event(const std::string& log, const Audit& audit, bool json) {
  if (json) {
    print_raw(audit_json(log, audit));
    return;
  }
  print_event(audit);
  print_standings(audit);
  print(cat("\nAnyone can check it with: playproof audit ", log, " --referee ",
            audit.event->manifest().key.text(), '\n'));
}

void print_audit(const std::string& source, const Audit& audit) {
  print(cat(printable(source), ": "));
  print_verdict(audit.verdict);
  print(audit.verdict == Verdict::kValid ? "\n" : cat(" (", audit.reason, ")\n"));
  if (audit.event) {
    print_event(audit);
    print_field("Signer",
                cat(audit.event->manifest().key.text(), ", ", to_string(audit.assurance)));
  }
  for (const auto& [reason, what] : audit.missed)
    print_field("Missed", cat(what, " (", reason.word, ')'));
  if (audit.verdict == Verdict::kValid) print_field("Why", audit.message);
  for (const Finding& finding : audit.findings) {
    print_field("Finding",
                cat("line ", finding.line, " (", finding.reason, "): ", finding.message));
  }
  if (audit.findings_total > audit.findings.size()) {
    print_field("Finding", cat("and ", audit.findings_total - audit.findings.size(), " more"));
  }
  for (const ReceiptResult& receipt : audit.receipts)
    print_field("Receipt", cat(printable(receipt.source), ": ", receipt.message));
  print_field("Meaning", what_it_proves(audit));
  if (audit.event) print_standings(audit);
}

}  // namespace playproof
