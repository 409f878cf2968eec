// The JSON of `verify` and `audit`.
#include "tools/kit/report/json.hpp"

#include "common/text.hpp"
#include "tools/kit/report/rows.hpp"

namespace playproof {
namespace {

Object receipts_array(const std::vector<ReceiptResult>& receipts) {
  Object array = Object::array();
  for (const ReceiptResult& receipt : receipts) {
    array.push_back({{"source", receipt.source},
                     {"status", to_string(receipt.status)},
                     {"message", receipt.message.english()}});
  }
  return array;
}

}  // namespace

std::string verify_json(const Checked& item) {
  return json_line(item_row(item).fields);
}

std::string board_json(const Leaderboard::Board& board, std::size_t number) {
  return join(board.rows, "", [&](const Leaderboard::Row& row) {
    return json_line(board_row(board, number, row).fields);
  });
}

std::string audit_json(const std::string& source, const Audit& audit) {
  Object object = log_row(source, audit).fields;
  for (const char* list : {"standings", "findings", "receipts", "missed", "notes"})
    object[list] = Object::array();
  for (ResultRow& row : standing_rows(audit)) object["standings"].push_back(std::move(row.fields));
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
  return json_line(object);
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
                   {"scoring", season.events.empty() ? SeasonPlace().scoring()
                                                     : season.manifest().season->scoring()},
                   {"served_client", season.served_client()}});
    add_key(object, "key", manifest.key);
  }
  if (season.at_fault) add_key(object, "at_fault", *season.at_fault);
  for (const char* list : {"events", "standings", "findings", "notes"})
    object[list] = Object::array();
  for (const auto& [source, audit, digest] : season.events) {
    object["events"].push_back({{"position", audit.event->manifest().season->position},
                                {"name", audit.title},
                                {"event", to_hex(audit.event->id())},
                                {"source", source},
                                {"verdict", to_string(audit.verdict)}});
  }
  for (ResultRow& row : member_rows(season)) object["standings"].push_back(std::move(row.fields));
  for (const auto& [source, reason, message] : season.findings) {
    object["findings"].push_back({{"source", source.empty() ? Object() : Object(source)},
                                  {"reason", reason},
                                  {"message", message.english()}});
  }
  for (const Message& note : season.notes) object["notes"].push_back(note.english());
  object["findings_total"] = season.findings_total;
  object["receipts"] = receipts_array(season.receipts);
  object["proves"] = meaning_of(season).english();
  return json_line(object);
}

}  // namespace playproof
