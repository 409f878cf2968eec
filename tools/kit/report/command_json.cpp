// The JSON of the commands that write no sheet.
#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/kit/report/rows.hpp"

namespace playproof {

std::string replay_json(const Checked& item, const Review* review, const Rules* rules) {
  const Report& report = item.report;
  Object object = verdict_object(item.source, report);
  object["move"] = or_null(report.move);
  object["finished"] = report.finished;
  add_result(object, report.scores, report.winners);
  if (report.record) add_early_ending(object, *report.record);
  if (report.attributed) object["assurance"] = to_string(report.assurance);
  if (report.at_fault) add_key(object, "at_fault", *report.at_fault);
  if (item.rarity) object["blind_one_in"] = or_null(item.rarity->one_in);
  if (review == nullptr) return json_line(object);
  for (const Review::Entry& entry : review->entries) {
    object["review"].push_back({{"move", entry.number},
                                {"seat", entry.played.seat + 1},
                                {"played", rules->moves[entry.played.move]},
                                {"best", rules->moves[entry.weighing.best]},
                                {"loss", rounded(entry.weighing.loss)},
                                {"marked", entry.is_marked}});
  }
  object["review_method"] = review->method.english();
  return json_line(object);
}

std::string games_json(std::size_t number, const std::string& source, const GameSummary& game) {
  const Header& header = game.record.header;
  Object object{{"game", number},
                {"source", source},
                {"rules", name_in_id(header.rules)},
                {"options", options_object(header.options)},
                {"certified", header.certified},
                {"finished", game.finished}};
  if (!digest_in_id(header.rules).empty()) object["rules_digest"] = digest_in_id(header.rules);
  for (const Seat& seat : header.seats) object["names"].push_back(seat.name);
  add_result(object, game.scores, game.winners);
  add_early_ending(object, game.record);
  return json_line(object);
}

std::string code_json(const std::string& source, const Report& report, const Report& certified) {
  Object object = verdict_object(source, report);
  if (certified.code.empty()) {
    object["no_code"] = certified.reason;
  } else {
    object["code"] = certified.code;
  }
  return json_line(object);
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
  return json_line(object);
}

std::string bot_compare_json(const std::string& rules, const PairedWins& wins,
                             const std::array<std::uint64_t, 2>& forfeits) {
  const PairedWins::Estimate estimate = wins.estimate();
  return json_line({{"rules", rules},
                    {"games", wins.games()},
                    {"difference", rounded(estimate.difference)},
                    {"low", estimate.low},
                    {"high", estimate.high},
                    {"better", estimate.better() ? Object(*estimate.better() + 1) : Object()},
                    {"wins", {wins.of(0), wins.of(1)}},
                    {"forfeits", forfeits},
                    {"unpaired_games", or_null(wins.unpaired_games())}});
}

std::string play_json(const Outcome& outcome) {
  Object object;
  object["finished"] = outcome.report.finished;
  add_result(object, outcome.report.scores, outcome.report.winners);
  if (outcome.report.record) add_early_ending(object, *outcome.report.record);
  object["file"] = outcome.file.empty() ? Object() : Object(outcome.file);
  if (!outcome.code.empty()) object["code"] = outcome.code;
  return json_line(object);
}

std::string key_json(const PublicKey& key, const std::string& file, const std::string& public_file,
                     bool made) {
  Object object{{"key", key.text()}, {"file", file}, {"made", made}};
  if (!public_file.empty()) object["public_file"] = public_file;
  return json_line(object);
}

std::string web_json(const std::string& file) {
  return json_line(Object{{"file", file}});
}

std::string rules_json(const Rules& rules, std::string_view game, std::string_view text) {
  Object object{{"rules", rules.name},          {"game", game},
                {"min_seats", rules.min_seats}, {"max_seats", rules.max_seats},
                {"bots", Object::array()},      {"certifiable", rules.certified.has_value()}};
  for (const Bot& bot : rules.bots) object["bots"].push_back(bot.name);
  if (!rules.pin.empty()) object["rules_digest"] = digest_in_id(rules.id());
  if (!text.empty()) object["text"] = text;
  return json_line(object);
}

}  // namespace playproof
