#include "tools/kit/report/standings.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/kit/report/verdict_words.hpp"
#include "tools/kit/view/look.hpp"
#include "tools/kit/view/lookalikes.hpp"

namespace playproof {
namespace {

// Until somebody has played, there are no places.
std::string rank_text(std::size_t rank, bool was_played) {
  return rank == 0 || !was_played ? "-" : cat(rank);
}

Message member_marks(bool key_replaced, Membership membership) {
  return list_of({membership == Membership::kRemoved        ? msg("removed")
                  : membership == Membership::kDisqualified ? msg("disqualified")
                                                            : Message(),
                  key_replaced ? msg("key replaced") : Message()});
}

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
    cells.push_back({rank_text(ranks[i], audit.games > 0), row.name, value.empty() ? "-" : value,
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
    cells.push_back({rank_text(ranks[i], audit.games > 0), row.name,
                     row.merit ? format_score(*row.merit) : "-", cat(row.games), cat(row.wins),
                     cat(row.forfeits), cat(row.voided), key_ending(*row.key)});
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
                        ? msg("the closing time was changed to {time} UTC",
                              format_time(change.closes).substr(0, 16).replace(10, 1, " "))
                    : change.kind == Change::Kind::kRemove ? msg("{name} was removed", name)
                                                           : msg("{name} was disqualified", name);
    if (change.kind != Change::Kind::kRename && change.is_of_member() && !change.text.empty())
      words = msg("{change}, for the reason {reason}", words, in_quotes(change.text));
    notes.push_back(msg("In {event}, on {day}, {change}.", audit.title,
                        format_time(line.time).substr(0, 10), words));
  }
  return notes;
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

Listing standings_listing(const Audit& audit, const Voice& voice) {
  const bool is_refereed = audit.event->manifest().refereed();
  Listing listing{
      .title = audit.is_final() ? msg("Standings")
                                : msg("Provisional standings, from the sound games only"),
      .cells = is_refereed ? referees_cells(audit, voice) : tournament_cells(audit, voice),
      .notes = standings_notes(audit),
      .role = Listing::Role::kMain,
      .main_columns = 3};
  if (is_refereed) return listing;
  for (const Standing& row : audit.standings) {
    const WinRate wins = win_rate(row);
    listing.extras.push_back({.interval = Interval{wins.low, wins.high}});
  }
  return listing;
}

// Tables of a few rivals each, so that they fit a screen; none if the audit kept no meetings.
void add_head_to_head(std::vector<Listing>& listings, const Audit& audit, const Voice& voice) {
  constexpr std::size_t kMostColumns = 8;
  const std::size_t entrants = audit.forms.empty() ? 0 : audit.forms[0].against.size();
  for (std::size_t first = 0; first < entrants; first += kMostColumns) {
    Cells cells{{"#", voice.say("name")}};
    for (std::size_t row = 0; row < entrants; ++row)
      cells.push_back({cat(row + 1), audit.standings[row].name});
    for (std::size_t rival = first; rival < std::min(entrants, first + kMostColumns); ++rival) {
      cells[0].push_back(voice.say("vs {number}", rival + 1));
      for (std::size_t row = 0; row < entrants; ++row)
        cells[row + 1].push_back(share_text(audit.forms[row].against[rival]));
    }
    listings.push_back({msg("Head to head"), std::move(cells)});
  }
  if (entrants == 0) return;
  listings.back().notes = {
      msg("How often each finished ahead of the other at one table; a tie counts half.")};
}

Cells season_cells(const SeasonAudit& season, const Voice& voice) {
  const bool is_board = season.manifest().season->is_board;
  Cells cells{{"#", voice.say("name"), voice.say(is_board ? msg("best") : msg("points")),
               voice.say(is_board ? msg("event and game") : msg("by event")),
               voice.say("end of key"), ""}};
  for (const SeasonAudit::Row& row : season.standings) {
    // One cell, since a column for each of 52 weeks would fit no screen.
    const std::string sum =
        join(row.placings, " + ", [](const auto& placing) { return cat(placing.points); });
    cells.push_back({rank_text(row.rank, is_board || season.standings[0].points > 0), row.name,
                     is_board ? format_score(*row.best.merit) : cat(row.points),
                     is_board ? cat(row.best_event, '-', row.best.best_slot) : sum,
                     key_ending(row.key),
                     voice.say(member_marks(row.key_replaced, row.membership))});
  }
  return cells;
}

std::vector<Message> season_notes(const SeasonAudit& season) {
  std::vector<Message> notes{
      season.manifest().season->is_board
          ? msg("It ranks each name's best game in all the events of {rules}.",
                rules_words(season.manifest().rules, {}))
          : msg("Each event gives 100, 80, 65, 55 and 50 points for the first five places, then "
                "one "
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
  for (const auto& [source, audit, digest] : season.events) {
    const Manifest& manifest = audit.event->manifest();
    std::uint64_t voided = 0;
    for (const Standing& row : audit.standings) voided += row.voided;
    cells.push_back({cat(manifest.season->position), audit.title,
                     voice.say(verdict_words(audit.verdict)), cat(audit.games), cat(voided),
                     naming(source)});
  }
  return cells;
}

}  // namespace

Message tiebreak_title(const Rules& rules) {
  return rules.certified->bots.empty() ? msg("total score") : msg("rivals beaten");
}

std::vector<Listing> event_listings(const Audit& audit, const Voice& voice) {
  std::vector<Listing> listings{standings_listing(audit, voice)};
  add_head_to_head(listings, audit, voice);
  Cells files{{voice.say("name"), voice.say("digest")}};
  for (const Entrant& entrant : audit.event->manifest().entrants) {
    if (entrant.files) files.push_back({entrant.name, to_hex(*entrant.files)});
  }
  if (files.size() > 1)
    listings.push_back({msg("The programs' files, by the organiser's word"), std::move(files)});
  return listings;
}

std::vector<Listing> season_listings(const SeasonAudit& season, const Phrasing& phrasing) {
  return {{.title = msg("Events"),
           .cells = season_event_cells(season, *phrasing.voice, phrasing.naming),
           .main_columns = 3},
          {.title = season.is_final() ? msg("Season table")
                                      : msg("Provisional season table, from the sound games only"),
           .cells = season_cells(season, *phrasing.voice),
           .notes = season_notes(season),
           .role = Listing::Role::kMain,
           .main_columns = 3}};
}

}  // namespace playproof
