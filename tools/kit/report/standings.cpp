#include "tools/kit/report/standings.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/kit/view/look.hpp"
#include "tools/kit/view/lookalikes.hpp"

namespace playproof {
namespace {

std::string interval_text(const std::optional<Interval>& interval) {
  return interval ? cat(decimal(interval->low, 1), " - ", decimal(interval->high, 1)) : "-";
}

Message close_calls(const Audit& audit) {
  constexpr std::size_t kMostPairs = 10;
  std::vector<Message> pairs;
  std::size_t total = 0;
  for (std::size_t row = 0; row < audit.standings.size(); ++row) {
    if (is_apart_from_next(audit, row).value_or(true) || ++total > kMostPairs) continue;
    pairs.push_back(
        msg("{one} and {other}", audit.standings[row].name, audit.standings[row + 1].name));
  }
  if (total == 0) return {};
  if (total > kMostPairs) pairs.push_back(msg("and {number} more", total - kMostPairs));
  return msg("The games so far cannot tell these neighbours apart: {pairs}.",
             list_of(std::move(pairs), "; "));
}

std::string share_text(const Form::Meetings& met) {
  const std::uint64_t games = met.ahead + met.level + met.behind;
  return games == 0 ? "" : cat((200 * met.ahead + 100 * met.level + games) / (2 * games), '%');
}

Cells tournament_cells(const Audit& audit, const Voice& voice) {
  const Scoring scoring = audit.event->manifest().scoring;
  Cells cells{{"#", voice.say("name"),
               voice.say(scoring == Scoring::kMean ? msg("mean") : msg("points")),
               voice.say("95% interval"), voice.say("games"), voice.say("win rate"),
               voice.say("95% interval"), voice.say("forfeits")}};
  const std::vector<std::size_t> ranks = ranks_of(audit);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const Standing& row = audit.standings[i];
    const std::string value = merit_text(row, scoring);
    const WinRate wins = win_rate(row);
    cells.push_back({rank_text(ranks[i]), row.name, value.empty() ? "-" : value,
                     interval_text(merit_interval(audit, i)), cat(row.games),
                     decimal(100 * wins.rate, 1) + '%',
                     cat(decimal(100 * wins.low, 1), " - ", decimal(100 * wins.high, 1), '%'),
                     cat(row.forfeits)});
  }
  return cells;
}

// A roster is only the referee's word for whose key is whose, so members must see the keys.
Cells referees_cells(const Audit& audit, const Voice& voice) {
  const Manifest& manifest = audit.event->manifest();
  const bool by_wins = manifest.scoring == Scoring::kWins;
  Cells cells{{"#", voice.say("name"), voice.say("best"), voice.say("attempts"), voice.say("wins"),
               voice.say("abandoned"), voice.say("voided"), voice.say("end of key")}};
  const auto put_wins_first = [&](std::string tiebreak) {
    std::vector<std::string>& line = cells.back();
    std::rotate(line.begin() + 2, line.begin() + 4, line.begin() + 5);
    line.insert(line.begin() + 3, std::move(tiebreak));
  };
  if (by_wins) put_wins_first(voice.say(tiebreak_title(audit.event->rules())));
  if (manifest.season) cells[0].emplace_back();
  const std::vector<std::size_t> ranks = ranks_of(audit);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    const Standing& row = audit.standings[i];
    cells.push_back({rank_text(ranks[i]), row.name, row.merit ? format_score(*row.merit) : "-",
                     cat(row.games), cat(row.wins), cat(row.forfeits), cat(row.voided),
                     key_ending(*row.key)});
    if (by_wins) put_wins_first(format_score(row.tiebreak));
    if (manifest.season)
      cells.back().push_back(voice.say(member_marks(row.key_replaced, row.membership)));
  }
  return cells;
}

Message scoring_note(const Audit& audit) {
  const Scoring scoring = audit.event->manifest().scoring;
  if (scoring == Scoring::kBestWin)
    return msg("It ranks by the best score, and a win comes before any loss.");
  if (scoring != Scoring::kWins) return {};
  return msg("It ranks by wins, and then by {tiebreak}. An abandoned game is a loss.",
             tiebreak_title(audit.event->rules()));
}

}  // namespace

Message tiebreak_title(const Rules& rules) {
  return rules.certified->bots.empty() ? msg("total score") : msg("rivals beaten");
}

std::string rank_text(std::size_t rank) {
  return rank == 0 ? "-" : cat(rank);
}

std::vector<Message> amendment_notes(const Audit& audit) {
  std::vector<Message> notes;
  for (const MemberLine& line : audit.amendments) {
    const Change& change = line.change;
    const std::string name = in_quotes(change.name);
    Message words = change.kind == Change::Kind::kRename
                        ? msg("{name} was renamed {other}", name, in_quotes(change.text))
                    : change.kind == Change::Kind::kTitle
                        ? msg("the event was renamed {name}", in_quotes(change.text))
                    : change.kind == Change::Kind::kCloses
                        ? msg("the closing time was changed to {time}", format_time(change.closes))
                    : change.kind == Change::Kind::kRemove ? msg("{name} was removed", name)
                                                           : msg("{name} was disqualified", name);
    if (change.kind != Change::Kind::kRename && change.is_of_member() && !change.text.empty())
      words = msg("{change}, for the reason {reason}", words, in_quotes(change.text));
    notes.push_back(msg("In {event}, on {day}, {change}.", audit.title,
                        format_time(line.time).substr(0, 10), words));
  }
  return notes;
}

Message event_words(const Audit& audit, const Message& game) {
  const Manifest& manifest = audit.event->manifest();
  const Message unused = plural("{count} slot offered and unused",
                                "{count} slots offered and unused", audit.unused_slots);
  const Message place = manifest.season
                            ? msg("event {position} of the season {season}",
                                  manifest.season->position, in_quotes(manifest.season->name))
                            : Message();
  return msg("{event}: {facts}", audit.title,
             list_of({place, game, plural("{count} game", "{count} games", audit.games),
                      audit.unused_slots > 0 ? unused : Message()}));
}

Message standings_title(const Audit& audit) {
  return audit.is_final() ? msg("Standings")
                          : msg("Provisional standings, from the sound games only");
}

Cells standings_cells(const Audit& audit, const Voice& voice) {
  return audit.event->manifest().refereed() ? referees_cells(audit, voice)
                                            : tournament_cells(audit, voice);
}

std::vector<Message> standings_notes(const Audit& audit) {
  const Manifest& manifest = audit.event->manifest();
  std::vector<Message> notes;
  std::uint64_t forfeits = 0;
  for (const Standing& row : audit.standings) forfeits += row.forfeits;
  if (manifest.season && manifest.attempts > 0) {
    notes.push_back(plural("Each member may make {count} attempt.",
                           "Each member may make {count} attempts.", manifest.attempts));
  } else if (manifest.refereed()) {
    notes.push_back(manifest.attempts == 0
                        ? msg("There is no limit on attempts.")
                        : plural("Each key may make {count} attempt.",
                                 "Each key may make {count} attempts.", manifest.attempts));
  } else if (forfeits > 0 && !manifest.stand_in.empty()) {
    notes.push_back(
        plural("There was {count} forfeit; {bot} finished that seat, which was placed last.",
               "There were {count} forfeits; {bot} finished those seats, which were placed last.",
               forfeits, manifest.stand_in));
  } else if (forfeits > 0) {
    notes.push_back(plural("{forfeits} of {count} game ended in a forfeit, which has no winner.",
                           "{forfeits} of {count} games ended in a forfeit, which has no winner.",
                           audit.games, forfeits));
  }
  if (Message scoring = scoring_note(audit)) notes.push_back(std::move(scoring));
  for (Message& note : amendment_notes(audit)) notes.push_back(std::move(note));
  notes.insert(notes.end(), audit.notes.begin(), audit.notes.end());
  if (Message close = close_calls(audit)) notes.push_back(std::move(close));
  if (std::ranges::any_of(audit.standings, &Standing::key_replaced))
    notes.push_back(replaced_note());
  const std::vector<Entrant>& entrants = manifest.season ? audit.members.list() : manifest.entrants;
  std::vector<std::string> names;
  names.reserve(entrants.size());
  for (const Entrant& entrant : entrants) names.push_back(entrant.name);
  for (const Message& twins : lookalike_names(names))
    notes.push_back(msg("Among the entrants, {twins}.", twins));
  return notes;
}

Cells files_cells(const Audit& audit, const Voice& voice) {
  Cells cells;
  for (const Entrant& entrant : audit.event->manifest().entrants) {
    if (!entrant.files) continue;
    if (cells.empty()) cells.push_back({voice.say("name"), voice.say("digest")});
    cells.push_back({entrant.name, to_hex(*entrant.files)});
  }
  return cells;
}

Message files_title() {
  return msg("The programs' files, by the organiser's word");
}

std::vector<Cells> head_to_head_cells(const Audit& audit, const Voice& voice) {
  constexpr std::size_t kMostColumns = 8;
  const std::size_t entrants = audit.forms.empty() ? 0 : audit.forms[0].against.size();
  std::vector<Cells> tables;
  for (std::size_t first = 0; first < entrants; first += kMostColumns) {
    Cells& cells = tables.emplace_back(Cells{{"#", voice.say("name")}});
    for (std::size_t row = 0; row < entrants; ++row)
      cells.push_back({cat(row + 1), audit.standings[row].name});
    for (std::size_t rival = first; rival < std::min(entrants, first + kMostColumns); ++rival) {
      cells[0].push_back(voice.say("vs {number}", rival + 1));
      for (std::size_t row = 0; row < entrants; ++row)
        cells[row + 1].push_back(share_text(audit.forms[row].against[rival]));
    }
  }
  return tables;
}

Message head_to_head_title() {
  return msg("Head to head");
}

Message head_to_head_note() {
  return msg("How often each finished ahead of the other at one table; a tie counts half.");
}

Message member_marks(bool key_replaced, Membership membership) {
  return list_of({membership == Membership::kRemoved        ? msg("removed")
                  : membership == Membership::kDisqualified ? msg("disqualified")
                                                            : Message(),
                  key_replaced ? msg("key replaced") : Message()});
}

Message replaced_note() {
  return msg(
      "Where a key was replaced, only the referee's word shows that the new key is the same "
      "member's.");
}

}  // namespace playproof
