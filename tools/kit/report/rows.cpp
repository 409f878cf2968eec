#include "tools/kit/report/rows.hpp"

#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/report/document.hpp"

namespace playproof {
namespace {

Object null_if_zero(std::uint64_t number) {
  return number == 0 ? Object() : Object(number);
}

void add_rules(ResultRow& row, const std::string& rules, const Options& options) {
  row.fields["rules"] = name_in_id(rules);
  if (!digest_in_id(rules).empty()) row.fields["rules_digest"] = digest_in_id(rules);
  row.fields["options"] = options_object(options);
  row.cells["rules"] = rules_words(rules, options).english();
}

void add_player(ResultRow& row, const std::string& claimed_name, const PublicKey& key) {
  row.fields["claimed_name"] = claimed_name;
  add_key(row.fields, "key", key);
  row.cells["key_ends"] = key_ending(key.bytes);
}

void add_rarity(ResultRow& row, const std::optional<Rarity>& rarity) {
  if (!rarity) return;
  row.fields["blind_one_in"] = or_null(rarity->one_in);
  if (!rarity->one_in) row.cells["blind_one_in"] = rarity->cell().english();
}

void add_membership(Object& object, Membership membership) {
  object["removed"] = membership != Membership::kActive;
  object["disqualified"] = membership == Membership::kDisqualified;
}

void add_record(ResultRow& row, const Report& report) {
  Object& object = row.fields;
  const Header& header = report.record->header;
  add_rules(row, header.rules, header.options);
  object["deal"] = deal_name(header.deal);
  if (const auto* shared = std::get_if<SharedDeal>(&header.deal)) object["seed"] = shared->phrase;
  object["certified"] = header.certified;
  object["timed"] = header.timed;
  if (report.attributed) object["assurance"] = to_string(report.assurance);
  if (report.attributed && report.seat)
    add_player(row, header.seats[*report.seat].name, *header.player_key);
  if (!report.scores.empty() && report.seat) {
    object["score"] = format_score(report.scores[*report.seat]);
    object["won"] = report.won();
  } else if (!report.scores.empty()) {
    add_result(object, report.scores, report.winners);
  }
  if (!report.scores.empty()) object["finished"] = report.finished;
  if (!report.attributed) return;
  object["signer"] = sealing_key(header)->text();
  if (report.player) object["player"] = *report.player;
  if (const auto event = event_of(header)) object["event"] = to_hex(*event);
  if (const auto& ending = report.record->ending) {
    object["time"] = format_time(*ending->time);
    row.cells["ending"] = ending_name(ending->kind);
  }
  add_early_ending(object, *report.record);
}

// JSON names the figures as their kind of event does. A sheet may hold both kinds.
ResultRow standing_row(const Standing& standing, std::size_t rank, Scoring scoring) {
  const std::string merit = merit_text(standing, scoring);
  const WinRate wins = win_rate(standing);
  ResultRow row{{{"rank", null_if_zero(rank)}, {"name", standing.name}},
                {{"games", standing.games},
                 {"wins", standing.wins},
                 {"win_rate", rounded(wins.rate)},
                 {"win_rate_low", rounded(wins.low)},
                 {"win_rate_high", rounded(wins.high)},
                 {"forfeits", standing.forfeits}}};
  Object& value = row.fields[std::string(merit_name(scoring))];
  if (is_refereed(scoring)) {
    if (!merit.empty()) value = merit;
    if (scoring == Scoring::kWins) row.fields["tiebreak"] = format_score(standing.tiebreak);
    row.fields.update({{"key_bytes", to_hex(*standing.key)},
                       {"attempts", standing.games},
                       {"wins", standing.wins},
                       {"abandoned", standing.forfeits},
                       {"voided", standing.voided}});
    add_membership(row.fields, standing.membership);
    row.cells["key_ends"] = key_ending(*standing.key);
  } else {
    if (!merit.empty()) value = std::stod(merit);
    row.fields.update(row.cells);
  }
  row.cells.update({{"score", merit}, {"voided", standing.voided}});
  return row;
}

void add_comparisons(ResultRow& row, const Audit& audit, std::size_t place) {
  const std::string merit(merit_name(audit.event->manifest().scoring));
  const auto interval = merit_interval(audit, place);
  row.cells["score_low"] = row.fields[merit + "_low"] =
      interval ? Object(rounded(interval->low)) : Object();
  row.cells["score_high"] = row.fields[merit + "_high"] =
      interval ? Object(rounded(interval->high)) : Object();
  row.fields["apart_from_next"] = or_null(is_apart_from_next(audit, place));
  const std::vector<Form::Meetings>& against = audit.forms[place].against;
  for (std::size_t rival = 0; rival < against.size(); ++rival) {
    if (rival == place) continue;
    row.fields["head_to_head"].push_back({{"name", audit.standings[rival].name},
                                          {"ahead", against[rival].ahead},
                                          {"level", against[rival].level},
                                          {"behind", against[rival].behind}});
  }
}

void add_event(ResultRow& row, const Audit& audit) {
  const Manifest& manifest = audit.event->manifest();
  Object& object = row.fields;
  row.cells["event_name"] = object["name"] = audit.title;
  object["event"] = to_hex(audit.event->id());
  add_key(object, "key", manifest.key);
  add_rules(row, manifest.rules, manifest.options);
  object["scoring"] = scoring_name(manifest.scoring);
  for (const Entrant& entrant : manifest.entrants) {
    if (entrant.files)
      object["files"].push_back({{"name", entrant.name}, {"digest", to_hex(*entrant.files)}});
  }
  if (manifest.refereed()) {
    object["unused_slots"] = audit.unused_slots;
    object["attempt_limit"] = null_if_zero(manifest.attempts);
  }
  if (!manifest.season) return;
  object.update({{"season", to_hex(manifest.season->id)},
                 {"season_name", manifest.season->name},
                 {"position", manifest.season->position},
                 {"closes", format_time(audit.closes)},
                 {"served_client", manifest.season->served_client}});
  if (manifest.is_open()) object["open"] = true;
  row.cells["season"] = manifest.season->name;
}

// The first few, since a cell is small.
std::string findings_cell(const Audit& audit) {
  constexpr std::size_t kMostListed = 5;
  std::vector<Message> listed;
  for (const Finding& finding : audit.findings) {
    if (listed.size() < kMostListed) listed.push_back(finding_words(finding));
  }
  if (audit.findings_total > listed.size())
    listed.push_back(msg("and {number} more", audit.findings_total - listed.size()));
  return list_of(std::move(listed), " | ").english();
}

}  // namespace

ResultRow item_row(const Checked& item) {
  const Report& report = item.report;
  ResultRow row{verdict_object(item.source, report)};
  if (report.record) add_record(row, report);
  add_rarity(row, item.rarity);
  if (report.move) row.fields["move"] = *report.move;
  if (report.at_fault) {
    add_key(row.fields, "at_fault", *report.at_fault);
    row.cells["at_fault_ends"] = key_ending(report.at_fault->bytes);
  }
  if (!item.duplicate_of().empty()) row.fields["duplicate_of"] = item.duplicate_of();
  if (item.note) row.fields["note"] = item.note.english();
  row.fields["proves"] = what_it_proves(report);
  return row;
}

ResultRow board_row(const Leaderboard::Board& board, std::size_t number,
                    const Leaderboard::Row& ranked) {
  const Leaderboard::Group& group = board.group;
  ResultRow row{{{"board", number},
                 {"rank", ranked.rank},
                 {"source", ranked.places.front()},
                 {"places", ranked.places},
                 {"verdict", "valid"}}};
  row.cells["places"] = some_places(ranked.places, ranked.places.size()).english();
  add_rules(row, group.rules, group.options);
  row.fields.update({{"deal", group.deal}, {"assurance", to_string(group.assurance)}});
  add_player(row, ranked.claimed_name, ranked.key);
  row.fields.update({{"score", format_score(ranked.score)},
                     {"won", ranked.won},
                     {"same_moves", ranked.same_moves()},
                     {"caveat", board.caveat().english()}});
  add_rarity(row, ranked.rarity);
  if (ranked.player) row.fields["player"] = *ranked.player;
  if (ranked.note) row.fields["note"] = ranked.note.english();
  if (!group.phrase.empty()) row.fields["seed"] = group.phrase;
  if (!group.event.empty()) row.fields["event"] = group.event;
  return row;
}

ResultRow log_row(const std::string& source, const Audit& audit) {
  ResultRow row{{{"source", source},
                 {"verdict", to_string(audit.verdict)},
                 {"reason", audit.reason},
                 {"message", audit.message.english()},
                 {"assurance", to_string(audit.assurance)},
                 {"games", audit.games},
                 {"closed", audit.closed},
                 {"seals_checked", audit.seals_checked}},
                {{"log", source},
                 {"findings_total", audit.findings_total},
                 {"findings", findings_cell(audit)},
                 {"notes", list_of(audit.notes, " ").english()}}};
  if (audit.event) add_event(row, audit);
  if (audit.at_fault) add_key(row.fields, "at_fault", *audit.at_fault);
  return row;
}

std::vector<ResultRow> standing_rows(const Audit& audit) {
  std::vector<ResultRow> rows;
  for (const std::size_t rank : ranks_of(audit)) {
    const std::size_t place = rows.size();
    const Standing& standing = audit.standings[place];
    ResultRow& row =
        rows.emplace_back(standing_row(standing, rank, audit.event->manifest().scoring));
    if (!audit.forms.empty()) add_comparisons(row, audit, place);
    if (audit.in_season()) row.fields["key_replaced"] = standing.key_replaced;
  }
  return rows;
}

std::vector<ResultRow> member_rows(const SeasonAudit& season) {
  std::vector<ResultRow> rows;
  for (const SeasonAudit::Row& member : season.standings) {
    ResultRow& row = rows.emplace_back();
    row.fields.update({{"rank", null_if_zero(member.rank)}, {"name", member.name}});
    add_membership(row.fields, member.membership);
    row.fields.update({{"points", member.points},
                       {"key_replaced", member.key_replaced},
                       {"key_bytes", to_hex(member.key)}});
    row.cells.update({{"scoring", season.manifest().season->scoring()},
                      {"key_ends", key_ending(member.key)},
                      {"season", season.manifest().season->name},
                      {"verdict", to_string(season.verdict)},
                      {"seals_checked", season.seals_checked}});
    if (member.best.merit) {
      row.fields.erase("points");
      row.fields.update({{"best", format_score(*member.best.merit)},
                         {"position", member.best_event},
                         {"slot", member.best.best_slot}});
      row.cells["points"] = row.fields["best"];
    }
    for (std::size_t event = 0; event < member.placings.size(); ++event) {
      const auto [rank, points] = member.placings[event];
      row.fields["placings"].push_back({{"rank", null_if_zero(rank)}, {"points", points}});
      row.cells[cat("event_", season.events[event].audit.event->manifest().season->position)] =
          points;
    }
  }
  return rows;
}

std::string json_line(const Object& object) {
  // A path need not be UTF-8.
  return object.dump(-1, ' ', false, Object::error_handler_t::replace) + '\n';
}

Object options_object(const Options& options) {
  Object object = Object::object();
  for (const auto& option : options) {
    std::visit([&](const auto& value) { object[option.first] = value; }, option.second);
  }
  return object;
}

void add_result(Object& object, const std::vector<Score>& scores,
                const std::vector<std::size_t>& winners) {
  object["scores"] = Object::array();
  object["winners"] = Object::array();
  for (const Score score : scores) object["scores"].push_back(format_score(score));
  for (const std::size_t seat : winners) object["winners"].push_back(seat + 1);
}

void add_key(Object& object, const std::string& field, const PublicKey& key) {
  object[field] = key.text();
  object[field + "_bytes"] = to_hex(key.bytes);
}

void add_early_ending(Object& object, const Record& record) {
  for (const StandIn& stand_in : record.stand_ins) {
    object["stand_ins"].push_back({{"seat", stand_in.seat + 1},
                                   {"from_move", stand_in.after_moves + 1},
                                   {"bot", stand_in.bot},
                                   {"cause", stand_in.cause}});
  }
  if (!record.ending || record.ending->kind == Ending::Kind::kFinished) return;
  object["ending"] = ending_name(record.ending->kind);
  object["cause"] = record.ending->cause;
}

double rounded(double figure) {
  return std::stod(decimal(figure, 4));
}

Object verdict_object(const std::string& source, const Report& report) {
  return {{"source", source},
          {"verdict", to_string(report.verdict)},
          {"reason", report.reason},
          {"message", report.message}};
}

}  // namespace playproof
