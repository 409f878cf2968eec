#include "tools/kit/report/season_words.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/kit/report/standings.hpp"
#include "tools/kit/report/verdict_words.hpp"
#include "tools/kit/view/lookalikes.hpp"

namespace playproof {

Message season_words(const SeasonAudit& season) {
  return msg("{event}: {facts}", season.manifest().season->name,
             list_of({plural("{count} event", "{count} events", season.events.size()),
                      plural("{count} member", "{count} members", season.standings.size())}));
}

Message season_table_title(const SeasonAudit& season) {
  return season.is_final() ? msg("Season table")
                           : msg("Provisional season table, from the sound games only");
}

Cells season_cells(const SeasonAudit& season, const Voice& voice) {
  Cells cells{{"#", voice.say("name"), voice.say("points"), voice.say("by event"),
               voice.say("end of key"), ""}};
  for (const SeasonAudit::Row& row : season.standings) {
    // One cell, since a column for each of 52 weeks would fit no screen.
    const std::string sum =
        join(row.placings, " + ", [](const auto& placing) { return cat(placing.points); });
    cells.push_back({rank_text(row.rank), row.name, cat(row.points), sum, key_ending(row.key),
                     voice.say(member_marks(row.key_replaced, row.membership))});
  }
  return cells;
}

std::vector<Message> season_notes(const SeasonAudit& season) {
  std::vector<Message> notes{
      msg("Each event gives 100, 80, 65, 55 and 50 points for the first five places, then one "
          "fewer for each place, and at least 1 for a finished game (placing-1).")};
  if (std::ranges::any_of(season.standings, &SeasonAudit::Row::key_replaced))
    notes.push_back(replaced_note());
  for (const AuditedLog& log : season.events)
    for (Message& note : amendment_notes(log.audit)) notes.push_back(std::move(note));
  std::vector<std::string> names;
  names.reserve(season.standings.size());
  for (const SeasonAudit::Row& row : season.standings) names.push_back(row.name);
  for (const Message& twins : lookalike_names(names))
    notes.push_back(msg("Among the members, {twins}.", twins));
  return notes;
}

Cells season_event_cells(const SeasonAudit& season, const Voice& voice, const Naming& naming) {
  Cells cells{{"#", voice.say("name"), voice.say("verdict"), voice.say("games"),
               voice.say("voided"), voice.say("log")}};
  for (const auto& [source, audit] : season.events) {
    const Manifest& manifest = audit.event->manifest();
    std::uint64_t voided = 0;
    for (const Standing& row : audit.standings) voided += row.voided;
    cells.push_back({cat(manifest.season->position), audit.title,
                     voice.say(verdict_words(audit.verdict)), cat(audit.games), cat(voided),
                     printable(naming(source))});
  }
  return cells;
}

}  // namespace playproof
