#include "tools/kit/report/pages.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <nlohmann/json.hpp>

#include "common/text.hpp"
#include "libverify/record/canonical.hpp"
#include "tools/kit/report/embedded.hpp"
#include "tools/kit/report/standings.hpp"

namespace playproof {
namespace {

using nlohmann::json;

constexpr std::size_t kMostRows = GameList::kMostHeld;
constexpr std::string_view kReportScript = "tools/kit/report/pages/report.js";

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

std::string html_page(std::string_view script, json data, const Arguments& arguments,
                      const Voice& voice) {
  data["command"] = cat(shell_word(voice.program()), ' ', join(arguments, " ", shell_word));
  // With no "<" in it, no name can end the script element or begin a comment.
  const std::string text = data.dump(-1, ' ', false, json::error_handler_t::replace);
  const std::map<std::string_view, std::string> parts{
      {"style", std::string(page_file("tools/kit/report/pages/page.css"))},
      {"data", join(split(text, '<'), "\\u003c")},
      {"script", cat(page_file("tools/kit/report/pages/common.js"), '\n', page_file(script))}};
  std::string html;
  std::string_view rest = page_file("tools/kit/report/pages/page.html");
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    html += cat(rest.substr(0, open), parts.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return html.append(rest);
}

json verdict_panel(Verdict verdict, const std::string& reason, const Message& message,
                   const Message& meaning, const std::vector<Message>& details,
                   const Voice& voice) {
  std::vector<std::string> lines;
  lines.reserve(details.size());
  for (const Message& detail : details) lines.push_back(printable(voice.say(detail)));
  return {{"verdict", to_string(verdict)},
          {"reason", reason},
          {"message", printable(voice.say(message))},
          {"proves", voice.say(meaning)},
          {"details", lines}};
}

// A last column of sentences goes under its row, where it is read without scrolling sideways.
enum class LastColumn : std::uint8_t { kBeside, kUnder };

json listing(const Message& title, Cells rows, std::size_t total, LastColumn last,
             const Message& note, const Voice& voice) {
  rows.resize(std::min(rows.size(), kMostRows + 1));
  const Message cut = total >= rows.size()
                          ? msg("The first {shown} of {total}.", rows.size() - 1, total)
                          : Message();
  return {{"title", voice.say(title)},
          {"rows", rows},
          {"explained", last == LastColumn::kUnder},
          {"note", voice.say(list_of({cut, note}, " "))}};
}

// `seen` is what an onlooker sees. A zone that it lacks is wholly private.
json zones_json(const Look& look, const std::vector<Zone>& all, const std::vector<Zone>& seen) {
  json zones = json::array();
  for (const Zone& whole : all) {
    const auto found = std::ranges::find(seen, whole.name, &Zone::name);
    const Zone open =
        found != seen.end() ? *found : Zone{whole.name, {}, whole.cards.size() + whole.hidden};
    const Zone& zone = look.stays_face_down(whole) ? open : whole;
    zones.push_back(
        {{"name", zone.name},
         {"cards", zone.cards},
         {"hidden", zone.hidden},
         {"secret", zone.cards.size() - std::min(open.cards.size(), zone.cards.size())}});
    if (zone.value) zones.back()["value"] = format_score(*zone.value);
  }
  return zones;
}

json position_json(const Look& look, Timeline& timeline, std::size_t move) {
  auto [all, turn, scores] = timeline.after(move, Table::kAllSeeing);
  Table seen = timeline.after(move, Table::kOnlooker).table;
  json position{{"text", move == 0 ? look.voice().say("The deal")
                                   : look.describe(timeline.moves()[move - 1])},
                {"news", look.news(all)},
                {"turn", turn ? json(*turn) : json(-1)},
                {"shared", zones_json(look, all.shared, seen.shared)},
                {"previous", zones_json(look, all.previous, seen.previous)},
                {"facts", join(look.facts(all), ", ")}};
  // A game need not list the seats that hold no cards.
  all.seats.resize(scores.size());
  seen.seats.resize(scores.size());
  for (std::size_t seat = 0; seat < scores.size(); ++seat) {
    position["scores"].push_back(format_score(scores[seat]));
    position["seats"].push_back(zones_json(look, all.seats[seat], seen.seats[seat]));
  }
  return position;
}

void add_game(json& data, const Report& report, Timeline& timeline, const Look& look) {
  const Header& header = report.record->header;
  const std::string rules = rules_text(header.rules, header.options);
  data["title"] = look.voice().say(header.certified && report.verdict == Verdict::kValid
                                       ? msg("A certified game of {rules}", rules)
                                       : msg("A game of {rules}", rules));
  for (const Seat& seat : header.seats) data["names"].push_back(seat.name);
  for (std::size_t number = 0; number < look.rules().cards.size(); ++number) {
    const auto card = static_cast<Card>(number);
    data["faces"].push_back({{"text", look.card(card)}, {"red", look.is_red(card)}});
  }
  const std::size_t last = timeline.moves().size();
  for (std::size_t move = 0; move <= last; ++move)
    data["positions"].push_back(position_json(look, timeline, move));
  if (!report.move) return;
  const std::vector<Move>& moves = report.record->moves;
  const std::string move =
      last < moves.size() ? look.rules().moves[moves[last]] : look.voice().say("not recorded");
  const bool only_stops = only_stops_at_move(report);
  data["stop"] = {
      {"entry", look.voice().say(only_stops ? msg("cannot be followed further")
                                            : msg("{move}: at fault", move))},
      {"status",
       look.voice().say(only_stops ? move_words(report)
                                   : msg("Move {number}, {move}, is at fault.", last + 1, move))}};
}

json standings_listing(const Audit& audit, const Voice& voice) {
  json standings =
      listing(standings_title(audit), standings_cells(audit, voice), audit.standings.size(),
              LastColumn::kBeside, list_of(standings_notes(audit), " "), voice);
  if (audit.event->manifest().refereed()) return standings;
  for (const Standing& row : audit.standings) {
    const WinRate wins = win_rate(row);
    standings["intervals"].push_back({wins.low, wins.high});
  }
  return standings;
}

json audit_part(const std::string& source, const Audit& audit, const Voice& voice) {
  std::vector<Message> details;
  json listings = json::array();
  if (audit.event) {
    details = {event_words(audit),
               msg("Event {id}, signed by {key}, {assurance}", to_hex(audit.event->id()),
                   audit.event->manifest().key.text(), assurance_words(audit.assurance))};
    for (const auto& [reason, what] : audit.missed)
      details.push_back(msg("Missed: {requirement} ({reason})", what, reason.word));
    if (audit.at_fault) details.push_back(msg("At fault: {key}", blamed_key(*audit.at_fault)));
    listings.push_back(standings_listing(audit, voice));
  }
  Cells findings{{voice.say("line"), voice.say("reason"), voice.say("why")}};
  for (const Finding& finding : audit.findings)
    findings.push_back({cat(finding.line), finding.reason, printable(voice.say(finding.message))});
  listings.push_back(listing(msg("Findings"), findings, audit.findings_total, LastColumn::kUnder,
                             audit.findings.empty() ? msg("None.") : Message(), voice));
  Cells receipts{{voice.say("receipt"), voice.say("status"), voice.say("why")}};
  for (const ReceiptResult& receipt : audit.receipts) {
    receipts.push_back({printable(receipt.source), std::string(to_string(receipt.status)),
                        printable(voice.say(receipt.message))});
  }
  if (!audit.receipts.empty())
    listings.push_back(
        listing(msg("Receipts"), receipts, audit.receipts.size(), LastColumn::kUnder, {}, voice));
  return {{"title", printable(source)},
          {"judged", verdict_panel(audit.verdict, audit.reason, audit.message, meaning_of(audit),
                                   details, voice)},
          {"listings", listings}};
}

}  // namespace

void add_flag(Arguments& arguments, const char* flag, const std::optional<std::string>& value) {
  if (value) arguments.insert(arguments.end(), {flag, *value});
}

bool is_page(std::string_view start) {
  // A saved thread may quote a page, so only the head counts.
  return start.starts_with("<!doctype html>") &&
         start.substr(0, 512).find(R"(<meta name="generator" content="Playproof">)") !=
             std::string_view::npos;
}

std::string replay_page(const Report& report, Timeline* timeline, const Catalogue& catalogue,
                        const Arguments& arguments, const Voice& voice) {
  std::vector<Message> details;
  if (report.attributed) {
    details.push_back(msg("Signed by {key}. The names are the signer's own claim.",
                          sealing_key(report.record->header)->text()));
    if (report.record->header.referee_key)
      details.push_back(msg("Assurance: {assurance}.", assurance_words(report)));
  } else if (report.record) {
    details.push_back(msg("Nothing vouches for the names below."));
  }
  if (report.at_fault) details.push_back(msg("At fault: {key}", blamed_key(*report.at_fault)));
  json data{{"title", voice.say("Replay")},
            {"judged", verdict_panel(report.verdict, report.reason, message_of(report),
                                     meaning_of(report), details, voice)},
            {"positions", json::array()}};
  if (timeline != nullptr)
    add_game(data, report, *timeline, *catalogue.make_look(report.record->header, voice));
  return html_page("tools/kit/report/pages/replay.js", std::move(data), arguments, voice);
}

std::string audit_page(const std::vector<std::pair<std::string, Audit>>& logs,
                       const Arguments& arguments, const Voice& voice) {
  const bool one_event = logs.size() == 1 && logs[0].second.event;
  const Message title =
      one_event ? msg("Audit of {event}", logs[0].second.event->manifest().name) : msg("Audit");
  json data{{"title", voice.say(title)}, {"parts", json::array()}};
  for (const auto& [source, audit] : logs)
    data["parts"].push_back(audit_part(source, audit, voice));
  return html_page(kReportScript, std::move(data), arguments, voice);
}

VerifyPage::VerifyPage(bool ranks, const Voice& voice) : ranks_(ranks), voice_(&voice) {}

void VerifyPage::add(const Checked& item) {
  if (item.is_ranked) return;
  if (list_.size() < kMostRows) {
    list_.add(item);
  } else if (!list_.holds_record_of(item)) {
    ++left_out_;
  }
}

std::vector<std::string> VerifyPage::row_of(const Listed& listed) const {
  const Report& report = listed.item.report;
  const bool named = report.attributed && report.seat;
  Message name;
  if (report.player) {
    name = msg("{name} (by the roster)", *report.player);
  } else if (named) {
    name = msg("{name} (unconfirmed)", report.record->header.seats[*report.seat].name);
  }
  const auto key = named ? report.record->header.player_key : report.at_fault;
  const Message why =
      list_of({msg("{finding}.", message_of(report)),
               listed.copies ? msg("This is {copies}.", listed.copies) : Message(),
               listed.same_moves ? msg("Note: {same_moves}.", listed.same_moves) : Message(),
               listed.item.note, meaning_of(report)},
              " ");
  return {std::string(to_string(report.verdict)),
          voice_->say(name),
          named && report.finished ? cat(report.scores[*report.seat]) : "",
          key ? key_ending(key->bytes) : "",
          voice_->say(some_places(listed.places, listed.places.size())),
          printable(voice_->say(why))};
}

std::string VerifyPage::finish(const Survey& survey, const Arguments& arguments) {
  json listings = json::array();
  for (const Leaderboard::Board& board : survey.boards()) {
    listings.push_back(listing(
        board.group.title(), board_cells(board, *voice_), board.rows.size(), LastColumn::kBeside,
        list_of({board.caveat(), list_of(board.notes(), " ")}, " "), *voice_));
  }
  Cells rows{{voice_->say("verdict"), voice_->say("name"), voice_->say("score"),
              voice_->say("end of key"), voice_->say("found at"), voice_->say("why")}};
  const std::size_t total = list_.size() + left_out_;
  while (list_.size() > 0) rows.push_back(row_of(list_.take_oldest(survey.copies())));
  listings.push_back(listing(ranks_ ? msg("Not ranked") : msg("Verdicts"), rows, total,
                             LastColumn::kUnder, survey.summary(), *voice_));
  const json part{{"listings", listings}};
  const json data{{"title", voice_->say(ranks_ ? msg("Leaderboard") : msg("Checked games"))},
                  {"parts", json::array({part})}};
  return html_page(kReportScript, data, arguments, *voice_);
}

}  // namespace playproof
