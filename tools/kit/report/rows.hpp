// The fields of each kind of row, listed once for JSON and for a sheet. docs/commands.md has them.
#pragma once

#include <nlohmann/json.hpp>

#include "libverify/event/season_audit.hpp"
#include "tools/kit/report/survey.hpp"

namespace playproof {

using Object = nlohmann::ordered_json;

struct ResultRow {
  Object fields = Object::object();  // JSON has all of these, and a sheet those among its columns.
  Object cells = Object::object();   // What only a sheet has, or spells in its own way.
};

ResultRow item_row(const Checked& item);
// `number` is the board's, from 1.
ResultRow board_row(const Leaderboard::Board& board, std::size_t number,
                    const Leaderboard::Row& ranked);
// All but its lists. A sheet repeats it beside each of the standings.
ResultRow log_row(const std::string& source, const Audit& audit);
std::vector<ResultRow> standing_rows(const Audit& audit);
std::vector<ResultRow> member_rows(const SeasonAudit& season);

// What these share with the other commands' JSON.
std::string json_line(const Object& object);
Object verdict_object(const std::string& source, const Report& report);
Object options_object(const Options& options);
void add_result(Object& object, const std::vector<Score>& scores,
                const std::vector<std::size_t>& winners);
// A key's text begins with an ID that anyone can copy, so programs compare the bytes.
void add_key(Object& object, const std::string& field, const PublicKey& key);
void add_early_ending(Object& object, const Record& record);
double rounded(double figure);

template <typename Value>
Object or_null(const std::optional<Value>& value) {
  return value ? Object(*value) : Object();
}

}  // namespace playproof
