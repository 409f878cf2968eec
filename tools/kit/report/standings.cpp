#include "tools/kit/report/standings.hpp"

#include <algorithm>
#include <cmath>

#include "tools/kit/view/look.hpp"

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

Message event_words(const Audit& audit) {
  const Manifest& manifest = audit.event->manifest();
  const Message unused = plural("{count} slot offered and unused",
                                "{count} slots offered and unused", audit.unused_slots);
  return msg("{event}: {facts}", manifest.name,
             list_of({verbatim(rules_text(manifest.rules, manifest.options)),
                      plural("{count} game", "{count} games", audit.games),
                      audit.unused_slots > 0 ? unused : Message()}));
}

Message standings_title(const Audit& audit) {
  const bool is_final = audit.verdict == Verdict::kValid || audit.verdict == Verdict::kUntrusted;
  return is_final ? msg("Standings") : msg("Provisional standings, from the sound games only");
}

Cells standings_cells(const Audit& audit, const Voice& voice) {
  const Manifest& manifest = audit.event->manifest();
  Cells cells{{"#", voice.say("name")}};
  // Without a roster, only the key tells two players of one name apart.
  const bool shows_keys = manifest.refereed() && manifest.entrants.empty();
  if (manifest.refereed()) {
    cells[0].insert(cells[0].end(), {voice.say("best"), voice.say("attempts"), voice.say("wins"),
                                     voice.say("abandoned"), voice.say("voided")});
  } else {
    cells[0].insert(cells[0].end(),
                    {voice.say(manifest.scoring == Scoring::kMean ? msg("mean") : msg("points")),
                     voice.say("games"), voice.say("win rate"), voice.say("95% interval"),
                     voice.say("forfeits")});
  }
  if (shows_keys) cells[0].push_back(voice.say("end of key"));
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

Message standings_note(const Audit& audit) {
  std::uint64_t forfeits = 0;
  for (const Standing& row : audit.standings) forfeits += row.forfeits;
  if (forfeits == 0 || audit.event->manifest().refereed()) return {};
  return plural("{forfeits} of {count} game ended in a forfeit, which has no winner.",
                "{forfeits} of {count} games ended in a forfeit, which has no winner.", audit.games,
                forfeits);
}

}  // namespace playproof
