#include "tools/kit/report/json.hpp"

#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/report/standings.hpp"

namespace playproof {
namespace {

using Object = nlohmann::ordered_json;

std::string line_of(const Object& object) {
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

// A key's text begins with an ID that anyone can copy, so programs compare the bytes.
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

void add_rarity(Object& object, const std::optional<Rarity>& rarity) {
  if (rarity) object["blind_one_in"] = rarity->one_in ? Object(*rarity->one_in) : Object();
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

void add_record(Object& object, const Report& report) {
  const Header& header = report.record->header;
  object["rules"] = header.rules;
  object["options"] = options_object(header.options);
  object["deal"] = deal_name(header.deal);
  if (const auto* shared = std::get_if<SharedDeal>(&header.deal)) object["seed"] = shared->phrase;
  object["certified"] = header.certified;
  if (report.attributed) object["assurance"] = to_string(report.assurance);
  if (report.attributed && report.seat) {
    object["claimed_name"] = header.seats[*report.seat].name;
    add_key(object, "key", *header.player_key);
  }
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
  if (report.record->ending) object["time"] = format_time(*report.record->ending->time);
  add_early_ending(object, *report.record);
}

Object standing_object(const Standing& row, std::size_t rank, Scoring scoring) {
  Object object{{"rank", rank == 0 ? Object() : Object(rank)}, {"name", row.name}};
  const std::string merit = merit_text(row, scoring);
  Object& value = object[std::string(merit_name(scoring))];
  if (is_refereed(scoring)) {
    if (!merit.empty()) value = merit;
    if (scoring == Scoring::kWins) object["tiebreak"] = format_score(row.tiebreak);
    object.update({{"key_bytes", to_hex(*row.key)},
                   {"attempts", row.games},
                   {"wins", row.wins},
                   {"abandoned", row.forfeits},
                   {"voided", row.voided},
                   {"removed", row.membership != Membership::kActive},
                   {"disqualified", row.membership == Membership::kDisqualified}});
  } else {
    if (!merit.empty()) value = std::stod(merit);
    const WinRate wins = win_rate(row);
    object.update({{"games", row.games},
                   {"wins", row.wins},
                   {"win_rate", rounded(wins.rate)},
                   {"win_rate_low", rounded(wins.low)},
                   {"win_rate_high", rounded(wins.high)},
                   {"forfeits", row.forfeits}});
  }
  return object;
}

void add_comparisons(Object& object, const Audit& audit, std::size_t row) {
  const std::string merit(merit_name(audit.event->manifest().scoring));
  const auto interval = merit_interval(audit, row);
  object[merit + "_low"] = interval ? Object(rounded(interval->low)) : Object();
  object[merit + "_high"] = interval ? Object(rounded(interval->high)) : Object();
  const auto apart = is_apart_from_next(audit, row);
  object["apart_from_next"] = apart ? Object(*apart) : Object();
  const std::vector<Form::Meetings>& against = audit.forms[row].against;
  for (std::size_t rival = 0; rival < against.size(); ++rival) {
    if (rival == row) continue;
    object["head_to_head"].push_back({{"name", audit.standings[rival].name},
                                      {"ahead", against[rival].ahead},
                                      {"level", against[rival].level},
                                      {"behind", against[rival].behind}});
  }
}

Object receipts_array(const std::vector<ReceiptResult>& receipts) {
  Object array = Object::array();
  for (const ReceiptResult& receipt : receipts) {
    array.push_back({{"source", receipt.source},
                     {"status", to_string(receipt.status)},
                     {"message", receipt.message.english()}});
  }
  return array;
}

Object season_row_object(const SeasonAudit::Row& row) {
  Object placings = Object::array();
  for (const auto& [rank, points] : row.placings)
    placings.push_back({{"rank", rank == 0 ? Object() : Object(rank)}, {"points", points}});
  return {{"rank", row.rank == 0 ? Object() : Object(row.rank)},
          {"name", row.name},
          {"removed", row.membership != Membership::kActive},
          {"disqualified", row.membership == Membership::kDisqualified},
          {"points", row.points},
          {"key_replaced", row.key_replaced},
          {"key_bytes", to_hex(row.key)},
          {"placings", std::move(placings)}};
}

}  // namespace

std::string verify_json(const Checked& item) {
  const Report& report = item.report;
  Object object = verdict_object(item.source, report);
  if (report.record) add_record(object, report);
  add_rarity(object, item.rarity);
  if (report.move) object["move"] = *report.move;
  if (report.at_fault) add_key(object, "at_fault", *report.at_fault);
  if (!item.duplicate_of().empty()) object["duplicate_of"] = item.duplicate_of();
  if (item.note) object["note"] = item.note.english();
  object["proves"] = what_it_proves(report);
  return line_of(object);
}

std::string replay_json(const Checked& item, const Review* review, const Rules* rules) {
  const Report& report = item.report;
  Object object = verdict_object(item.source, report);
  object["move"] = report.move ? Object(*report.move) : Object();
  object["finished"] = report.finished;
  add_result(object, report.scores, report.winners);
  if (report.record) add_early_ending(object, *report.record);
  if (report.attributed) object["assurance"] = to_string(report.assurance);
  if (report.at_fault) add_key(object, "at_fault", *report.at_fault);
  add_rarity(object, item.rarity);
  if (review == nullptr) return line_of(object);
  for (const Review::Entry& entry : review->entries) {
    object["review"].push_back({{"move", entry.number},
                                {"seat", entry.played.seat + 1},
                                {"played", rules->moves[entry.played.move]},
                                {"best", rules->moves[entry.weighing.best]},
                                {"loss", rounded(entry.weighing.loss)},
                                {"marked", entry.is_marked}});
  }
  object["review_method"] = review->method.english();
  return line_of(object);
}

std::string games_json(std::size_t number, const std::string& source, const GameSummary& game) {
  const Header& header = game.record.header;
  Object object{{"game", number},
                {"source", source},
                {"rules", header.rules},
                {"options", options_object(header.options)},
                {"certified", header.certified},
                {"finished", game.finished}};
  for (const Seat& seat : header.seats) object["names"].push_back(seat.name);
  add_result(object, game.scores, game.winners);
  add_early_ending(object, game.record);
  return line_of(object);
}

std::string code_json(const std::string& source, const Report& report, const Report& certified) {
  Object object = verdict_object(source, report);
  if (certified.code.empty()) {
    object["no_code"] = certified.reason;
  } else {
    object["code"] = certified.code;
  }
  return line_of(object);
}

std::string board_json(const Leaderboard::Board& board, std::size_t number) {
  const Leaderboard::Group& group = board.group;
  std::string lines;
  for (const Leaderboard::Row& row : board.rows) {
    Object object{{"board", number},
                  {"rank", row.rank},
                  {"source", row.places.front()},
                  {"places", row.places},
                  {"verdict", "valid"},
                  {"rules", group.rules},
                  {"options", options_object(group.options)},
                  {"deal", group.deal},
                  {"assurance", to_string(group.assurance)},
                  {"claimed_name", row.claimed_name},
                  {"key", row.key.text()},
                  {"key_bytes", to_hex(row.key.bytes)},
                  {"score", format_score(row.score)},
                  {"won", row.won},
                  {"same_moves", row.same_moves()},
                  {"caveat", board.caveat().english()}};
    add_rarity(object, row.rarity);
    if (row.player) object["player"] = *row.player;
    if (row.note) object["note"] = row.note.english();
    if (!group.phrase.empty()) object["seed"] = group.phrase;
    if (!group.event.empty()) object["event"] = group.event;
    lines += line_of(object);
  }
  return lines;
}

std::string audit_json(const std::string& source, const Audit& audit) {
  Object object{{"source", source},
                {"verdict", to_string(audit.verdict)},
                {"reason", audit.reason},
                {"message", audit.message.english()},
                {"assurance", to_string(audit.assurance)},
                {"games", audit.games},
                {"closed", audit.closed},
                {"seals_checked", audit.seals_checked}};
  if (audit.event) {
    const Manifest& manifest = audit.event->manifest();
    object.update({{"name", audit.title},
                   {"event", to_hex(audit.event->id())},
                   {"key", manifest.key.text()},
                   {"key_bytes", to_hex(manifest.key.bytes)},
                   {"rules", manifest.rules},
                   {"options", options_object(manifest.options)},
                   {"scoring", scoring_name(manifest.scoring)}});
    for (const Entrant& entrant : manifest.entrants) {
      if (entrant.files)
        object["files"].push_back({{"name", entrant.name}, {"digest", to_hex(*entrant.files)}});
    }
    if (manifest.refereed()) {
      object["unused_slots"] = audit.unused_slots;
      object["attempt_limit"] = manifest.attempts == 0 ? Object() : Object(manifest.attempts);
    }
    if (manifest.season) {
      object.update({{"season", to_hex(manifest.season->id)},
                     {"season_name", manifest.season->name},
                     {"position", manifest.season->position},
                     {"closes", format_time(audit.closes)},
                     {"served_client", manifest.season->served_client}});
    }
  }
  if (audit.at_fault) add_key(object, "at_fault", *audit.at_fault);
  for (const char* list : {"standings", "findings", "receipts", "missed", "notes"})
    object[list] = Object::array();
  const std::vector<std::size_t> ranks = ranks_of(audit);
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    object["standings"].push_back(
        standing_object(audit.standings[i], ranks[i], audit.event->manifest().scoring));
    if (!audit.forms.empty()) add_comparisons(object["standings"].back(), audit, i);
    if (audit.in_season())
      object["standings"].back()["key_replaced"] = audit.standings[i].key_replaced;
  }
  for (const Finding& finding : audit.findings) {
    object["findings"].push_back({{"line", finding.line},
                                  {"reason", finding.reason},
                                  {"message", finding.message.english()}});
  }
  object["receipts"] = receipts_array(audit.receipts);
  for (const auto& [reason, what] : audit.missed)
    object["missed"].push_back({{"reason", reason.word}, {"message", what.english()}});
  for (const Message& note : audit.notes) object["notes"].push_back(note.english());
  object["findings_total"] = audit.findings_total;
  object["proves"] = meaning_of(audit).english();
  return line_of(object);
}

std::string season_json(const SeasonAudit& season) {
  Object object{{"season", nullptr},
                {"verdict", to_string(season.verdict)},
                {"reason", season.reason},
                {"message", season.message.english()},
                {"assurance", to_string(season.assurance)},
                {"ended", season.ended},
                {"seals_checked", season.seals_checked}};
  if (!season.events.empty()) {
    const Manifest& manifest = season.manifest();
    object.update({{"season", to_hex(manifest.season->id)},
                   {"name", manifest.season->name},
                   {"scoring", kSeasonScoring},
                   {"served_client", season.served_client()}});
    add_key(object, "key", manifest.key);
  }
  if (season.at_fault) add_key(object, "at_fault", *season.at_fault);
  for (const char* list : {"events", "standings", "findings", "notes"})
    object[list] = Object::array();
  for (const auto& [source, audit] : season.events) {
    object["events"].push_back({{"position", audit.event->manifest().season->position},
                                {"name", audit.title},
                                {"event", to_hex(audit.event->id())},
                                {"source", source},
                                {"verdict", to_string(audit.verdict)}});
  }
  for (const SeasonAudit::Row& row : season.standings)
    object["standings"].push_back(season_row_object(row));
  for (const auto& [source, reason, message] : season.findings) {
    object["findings"].push_back({{"source", source.empty() ? Object() : Object(source)},
                                  {"reason", reason},
                                  {"message", message.english()}});
  }
  for (const Message& note : season.notes) object["notes"].push_back(note.english());
  object["findings_total"] = season.findings_total;
  object["receipts"] = receipts_array(season.receipts);
  object["proves"] = meaning_of(season).english();
  return line_of(object);
}

std::string bot_check_json(const std::string& rules, const Forfeit* forfeit,
                           const std::optional<Digest>& files) {
  Object object{{"rules", rules}, {"ok", forfeit == nullptr}};
  if (files) object["digest"] = to_hex(*files);
  if (forfeit != nullptr)
    object.update({{"cause", forfeit->cause},
                   {"message", forfeit->what()},
                   {"stderr", forfeit->last_errors}});
  if (forfeit != nullptr && forfeit->advice) object["advice"] = forfeit->advice.english();
  return line_of(object);
}

std::string bot_compare_json(const std::string& rules, const PairedWins& wins,
                             const std::array<std::uint64_t, 2>& forfeits) {
  const PairedWins::Estimate estimate = wins.estimate();
  const auto unpaired = wins.unpaired_games();
  return line_of({{"rules", rules},
                  {"games", wins.games()},
                  {"difference", rounded(estimate.difference)},
                  {"low", estimate.low},
                  {"high", estimate.high},
                  {"better", estimate.better() ? Object(*estimate.better() + 1) : Object()},
                  {"wins", {wins.of(0), wins.of(1)}},
                  {"forfeits", forfeits},
                  {"unpaired_games", unpaired ? Object(*unpaired) : Object()}});
}

std::string play_json(const Outcome& outcome) {
  Object object;
  object["finished"] = outcome.report.finished;
  add_result(object, outcome.report.scores, outcome.report.winners);
  if (outcome.report.record) add_early_ending(object, *outcome.report.record);
  object["file"] = outcome.file.empty() ? Object() : Object(outcome.file);
  if (!outcome.code.empty()) object["code"] = outcome.code;
  return line_of(object);
}

std::string key_json(const PublicKey& key, const std::string& file, const std::string& public_file,
                     bool made) {
  Object object{{"key", key.text()}, {"file", file}, {"made", made}};
  if (!public_file.empty()) object["public_file"] = public_file;
  return line_of(object);
}

std::string web_json(const std::string& file) {
  return line_of(Object{{"file", file}});
}

std::string rules_json(const Rules& rules, std::string_view game, std::string_view text) {
  Object object{{"rules", rules.name},          {"game", game},
                {"min_seats", rules.min_seats}, {"max_seats", rules.max_seats},
                {"bots", Object::array()},      {"certifiable", rules.certified.has_value()}};
  for (const Bot& bot : rules.bots) object["bots"].push_back(bot.name);
  if (!text.empty()) object["text"] = text;
  return line_of(object);
}

}  // namespace playproof
