#include "tools/pages/pages.hpp"

#include <cctype>
#include <nlohmann/json.hpp>

#include "engine/core/cat.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/text.hpp"
#include "tools/games/catalogue.hpp"
#include "tools/output/audit_report.hpp"
#include "tools/output/plain_report.hpp"
#include "tools/system/embedded.hpp"

namespace playproof {
namespace {

using nlohmann::json;

constexpr std::size_t kMostRows = 5000;

std::string shell_word(const std::string& argument) {
  const std::string word = printable(argument);
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           std::string_view("-_./+=:").find(letter) != std::string_view::npos;
  };
  return !word.empty() && std::ranges::all_of(word, is_plain)
             ? word
             : cat('\'', join(split(word, '\''), "'\\''"), '\'');
}

std::string page(std::string_view script, json data, const std::vector<std::string>& arguments) {
  data["command"] = "playproof " + join(arguments, " ", shell_word);
  // With no "<" in it, no name can end the script element or begin a comment.
  const std::string text = data.dump(-1, ' ', false, json::error_handler_t::replace);
  const std::map<std::string_view, std::string> parts{
      {"style", std::string(embedded_file("tools/pages/page.css"))},
      {"data", join(split(text, '<'), "\\u003c")},
      {"script", cat(embedded_file("tools/pages/common.js"), '\n', embedded_file(script))}};
  std::string html;
  std::string_view rest = embedded_file("tools/pages/page.html");
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    html += cat(rest.substr(0, open), parts.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return html.append(rest);
}

template <typename Result>
json judged(const Result& result, const std::vector<std::string>& details) {
  return {{"verdict", to_string(result.verdict)},
          {"reason", result.reason},
          {"message", printable(result.message)},
          {"proves", what_it_proves(result)},
          {"details", details}};
}

json listing(const std::string& title, Cells rows, std::size_t total,
             const std::string& note = "") {
  rows.resize(std::min(rows.size(), kMostRows + 1));
  const std::string cut =
      total >= rows.size() ? cat("The first ", rows.size() - 1, " of ", total, ". ") : "";
  return {{"title", title}, {"rows", rows}, {"note", cut + note}};
}

// `seen` is what an onlooker sees of the same zones.
json zones_json(const std::vector<Zone>& all, const std::vector<Zone>& seen) {
  json zones = json::array();
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Zone& zone = all[index].name == "deck" ? seen[index] : all[index];
    zones.push_back({{"name", zone.name},
                     {"cards", zone.cards},
                     {"hidden", zone.hidden},
                     {"secret", zone.cards.size() - seen[index].cards.size()}});
    if (zone.value) zones.back()["value"] = format_score(*zone.value);
  }
  return zones;
}

json position_json(const Look& look, Timeline& timeline, std::size_t move) {
  const auto [all, turn, scores] = timeline.after(move, Table::kAllSeeing);
  const Table seen = timeline.after(move, Table::kOnlooker).table;
  std::vector<std::string> facts;
  for (const auto& [name, value] : all.facts) {
    if (!name.starts_with("last_")) facts.push_back(cat(name, ": ", value));
  }
  json position{{"text", move == 0 ? "The deal" : look.describe(timeline.moves()[move - 1])},
                {"news", look.news(all)},
                {"turn", turn ? json(*turn) : json(-1)},
                {"shared", zones_json(all.shared, seen.shared)},
                {"previous", zones_json(all.previous, seen.previous)},
                {"facts", join(facts, ", ")}};
  for (std::size_t seat = 0; seat < scores.size(); ++seat) {
    position["scores"].push_back(format_score(scores[seat]));
    position["seats"].push_back(zones_json(all.seats[seat], seen.seats[seat]));
  }
  return position;
}

json audit_part(const std::string& source, const Audit& audit) {
  std::vector<std::string> details;
  json listings = json::array();
  if (audit.event) {
    details = {event_text(audit),
               cat("Event ", to_hex(audit.event->id()), ", signed by ",
                   audit.event->manifest().key.text(), ", ", to_string(audit.assurance))};
    for (const auto& [reason, what] : audit.missed)
      details.push_back(cat("Missed: ", what, " (", reason.word, ')'));
    json standings =
        listing(standings_title(audit), standings_cells(audit), audit.standings.size());
    for (std::size_t index = 0;
         !audit.event->manifest().refereed() && index < audit.standings.size(); ++index) {
      const WinRate wins = win_rate(audit.standings[index]);
      standings["intervals"].push_back({wins.low, wins.high});
    }
    listings.push_back(standings);
  }
  Cells findings{{"line", "reason", "why"}};
  for (const Finding& finding : audit.findings)
    findings.push_back({cat(finding.line), finding.reason, printable(finding.message)});
  listings.push_back(
      listing("Findings", findings, audit.findings_total, audit.findings.empty() ? "None." : ""));
  Cells receipts{{"receipt", "status", "why"}};
  for (const ReceiptResult& receipt : audit.receipts) {
    receipts.push_back({printable(receipt.source), std::string(to_string(receipt.status)),
                        printable(receipt.message)});
  }
  if (!audit.receipts.empty())
    listings.push_back(listing("Receipts", receipts, audit.receipts.size()));
  return {{"title", printable(source)}, {"judged", judged(audit, details)}, {"listings", listings}};
}

}  // namespace

void add_flag(std::vector<std::string>& arguments, const char* flag,
              const std::optional<std::string>& value) {
  if (value) arguments.insert(arguments.end(), {flag, *value});
}

std::string replay_page(const Report& report, Timeline* timeline,
                        const std::vector<std::string>& arguments) {
  std::vector<std::string> details;
  if (report.attributed)
    details.push_back(cat("Signed by ", sealing_key(report.record->header)->text(),
                          ". The names are the signer's own claim."));
  if (report.record && !report.attributed)
    details.emplace_back("Nothing vouches for the names below.");
  if (report.at_fault) details.push_back("The key at fault: " + report.at_fault->text());
  json data{{"title", "Replay"}, {"judged", judged(report, details)}, {"positions", json::array()}};
  if (timeline != nullptr) {
    const Header& header = report.record->header;
    const auto look = make_look(header);
    data["title"] =
        cat("A ", header.certified && report.verdict == Verdict::kValid ? "certified " : "",
            "game of ", rules_text(header.rules, header.options));
    for (const Seat& seat : header.seats) data["names"].push_back(seat.name);
    for (std::size_t card = 0; card < look->rules().cards.size(); ++card) {
      data["faces"].push_back(look->card(static_cast<Card>(card)));
    }
    const std::size_t last = timeline->moves().size();
    for (std::size_t move = 0; move <= last; ++move)
      data["positions"].push_back(position_json(*look, *timeline, move));
    if (report.move)
      data["fault"] = last < report.record->moves.size()
                          ? look->rules().moves[report.record->moves[last]]
                          : "not recorded";
  }
  return page("tools/pages/replay.js", std::move(data), arguments);
}

std::string audit_page(const std::vector<std::pair<std::string, Audit>>& logs,
                       const std::vector<std::string>& arguments) {
  const bool one_event = logs.size() == 1 && logs[0].second.event;
  json data{{"title", one_event ? "Audit of " + logs[0].second.event->manifest().name : "Audit"},
            {"parts", json::array()}};
  for (const auto& [source, audit] : logs) data["parts"].push_back(audit_part(source, audit));
  return page("tools/pages/report.js", std::move(data), arguments);
}

void ListedItems::add(const std::string& source, const Report& report,
                      const std::string& duplicate_of) {
  if (++total > kMostRows) return;
  const bool named = report.attributed && report.seat;
  std::string name;
  if (report.player) {
    name = *report.player + " (by the roster)";
  } else if (named) {
    name = report.record->header.seats[*report.seat].name + " (unconfirmed)";
  }
  const auto key = named ? report.record->header.player_key : report.at_fault;
  rows.push_back({std::string(to_string(report.verdict)), name,
                  named && report.finished ? cat(report.scores[*report.seat]) : "",
                  key ? key_ending(key->bytes) : "", printable(source),
                  printable(cat(report.message, ". ",
                                duplicate_of.empty() ? "" : cat("A repost of ", duplicate_of, ". "),
                                what_it_proves(report)))});
}

std::string verify_page(const std::vector<Leaderboard::Board>* boards, const ListedItems& items,
                        const std::string& summary, const std::vector<std::string>& arguments) {
  json listings = json::array();
  for (const Leaderboard::Board& board :
       boards != nullptr ? std::span(*boards) : std::span<const Leaderboard::Board>()) {
    listings.push_back(
        listing(board.group.title(), board_cells(board), board.rows.size(), board.group.caveat()));
  }
  listings.push_back(
      listing(boards != nullptr ? "Not ranked" : "Verdicts", items.rows, items.total, summary));
  const json part{{"listings", listings}};
  return page("tools/pages/report.js",
              {{"title", boards != nullptr ? "Leaderboard" : "Checked games"},
               {"parts", json::array({part})}},
              arguments);
}

}  // namespace playproof
