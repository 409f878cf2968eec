#include "tools/kit/report/pages.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "common/text.hpp"
#include "tools/kit/report/embedded.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/view/languages.hpp"

namespace playproof {

using nlohmann::json;

namespace {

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

// "saved/thread.html:4" for "/home/sample/saved/thread.html:4", if the folder `saved` was named.
std::string without_own_folders(const std::string& source, const std::vector<std::string>& paths) {
  std::size_t cut = 0;
  for (const std::string& path : paths) {
    const std::string_view named = std::string_view(path).substr(0, path.find_last_not_of('/') + 1);
    const bool is_below =
        source.starts_with(named) && (source.size() == named.size() ||
                                      source[named.size()] == '/' || source[named.size()] == ':');
    if (is_below) cut = std::max(cut, named.rfind('/') + 1);
  }
  return source.substr(cut);
}

PageStyle style_of(const PageRequest& request) {
  return {request.catalogue, request.voice, [paths = request.paths](const std::string& source) {
            return without_own_folders(source, paths);
          }};
}

std::string page_files(std::initializer_list<const char*> names) {
  std::string text;
  for (const char* name : names) {
    for (const std::string_view line : split(page_file(cat("tools/kit/report/pages/", name)), '\n'))
      if (!line.starts_with("import ")) text += cat(line, '\n');
  }
  return text;
}

// The translations of the script's own messages.
json words_of(std::string_view script, const Voice& voice) {
  constexpr std::string_view kCall = "msg(\"";
  json words = json::object();
  for (std::size_t at = 0; (at = script.find(kCall, at)) != std::string_view::npos;) {
    at += kCall.size();
    const std::string english(script.substr(at, script.find('"', at) - at));
    if (std::string said = translate_text(voice, english); said != english)
      words[english] = std::move(said);
  }
  return words;
}

std::string html_page(const std::string& style, const std::string& script, json data,
                      const PageRequest& request) {
  const auto word = [&](const std::string& argument) {
    const bool is_path = std::ranges::count(request.paths, argument) > 0;
    return shell_word(is_path ? without_own_folders(argument, request.paths) : argument);
  };
  data["command"] =
      cat(shell_word(request.voice->program()), ' ', join(request.arguments, " ", word));
  data["link"] = request.link;
  data["words"] = words_of(script, *request.voice);
  // With no "<" in it, no name can end the script element or begin a comment.
  const std::string text = data.dump(-1, ' ', false, json::error_handler_t::replace);
  const std::map<std::string_view, std::string> parts{
      {"lang", language_of(*request.voice)},
      {"noscript",
       request.voice->say("This page needs JavaScript to draw its report. It fetches nothing.")},
      {"style", style},
      {"data", join(split(text, '<'), "\\u003c")},
      {"script", script}};
  std::string html;
  std::string_view rest = page_file("tools/kit/report/pages/page.html");
  for (std::size_t open = 0; (open = rest.find("{{")) != std::string_view::npos;) {
    const std::size_t close = rest.find("}}", open);
    html += cat(rest.substr(0, open), parts.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return html.append(rest);
}

std::string report_page(const Message& title, json parts, const std::vector<Message>& warnings,
                        const PageRequest& request) {
  const PageStyle style = style_of(request);
  json data{{"title", style.say(title)}, {"parts", std::move(parts)}, {"warnings", json::array()}};
  for (const Message& warning : warnings) data["warnings"].push_back(style.say(warning));
  return html_page(page_files({"page.css"}),
                   page_files({"common.js", "report.js", "report_start.js"}), std::move(data),
                   request);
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

std::string replay_page(const Checked& item, Timeline* timeline, const Review* review,
                        std::optional<std::size_t> start, const PageRequest& request) {
  json data = replay_data(item, timeline, style_of(request));
  if (start) data["start"] = *start;
  if (review != nullptr) data["review"] = review_data(*review, style_of(request));
  return html_page(page_files({"page.css", "table.css"}),
                   page_files({"common.js", "table.js", "chart.js", "review.js", "replay.js",
                               "replay_start.js"}),
                   std::move(data), request);
}

std::string audit_page(const AuditBatch& batch, const std::deque<LogOnPage>& logs,
                       const PageRequest& request) {
  const PageStyle style = style_of(request);
  json parts = json::array();
  if (batch.files() > 1) parts.push_back(document_data(batch.summary(style.phrasing()), style));
  std::size_t number = 0;
  for (const auto& [log, games] : logs) {
    Document document = audit_document(log.source, log.audit, style.phrasing());
    document.panel->add(verbatim("SHA-256"), verbatim(log.sha256), Field::Role::kFact);
    // The findings come before the standings that they put in doubt.
    std::vector<Listing>& listings = document.listings;
    listings.front().role = Listing::Role::kMain;
    if (log.audit.findings.empty()) listings.erase(listings.begin());
    if (Listing listing = games.listing(*style.voice); !listing.cells.empty())
      listings.push_back(std::move(listing));
    parts.emplace_back(document_data(document, style))["number"] = ++number;
  }
  const bool is_one_event = batch.files() == 1 && logs[0].log.audit.event;
  return report_page(is_one_event ? msg("Audit of {event}", logs[0].log.audit.title) : msg("Audit"),
                     std::move(parts), {}, request);
}

std::string season_page(const SeasonAudit& season, const std::deque<LogOnPage>& logs,
                        const PageRequest& request) {
  const PageStyle style = style_of(request);
  Document document = season_document({}, season, style.phrasing());
  const std::string name = std::exchange(document.title, {});  // The page's own title says it.
  Listing files{msg("Logs"), {{"#", style.say(msg("log")), "SHA-256"}}};
  for (const auto& [log, games] : logs) {
    files.cells.push_back({cat(files.cells.size()), style.naming(log.source), log.sha256});
    Listing listing = games.listing(*style.voice);
    listing.title = list_of({listing.title, verbatim(style.naming(log.source))}, ": ");
    if (!listing.cells.empty()) document.listings.push_back(std::move(listing));
  }
  document.listings.push_back(std::move(files));
  return report_page(name.empty() ? msg("Audit") : msg("Audit of {event}", name),
                     json::array({document_data(document, style)}), {}, request);
}

VerifyPage::VerifyPage(bool ranks, PageRequest request)
    : ranks_(ranks),
      request_(std::move(request)),
      items_(std::make_unique<ItemsData>(ranks, style_of(request_))) {}

VerifyPage::~VerifyPage() = default;

void VerifyPage::add(const Checked& item) {
  items_->add(item);
}

std::string VerifyPage::finish(const Survey& survey, std::size_t unread) {
  std::vector<Message> warnings;
  if (unread > 0) {
    warnings.push_back(
        plural("{count} file could not be checked, so its games are missing here.",
               "{count} files could not be checked, so their games are missing here.", unread));
  }
  return report_page(ranks_ ? msg("Leaderboard") : msg("Checked games"),
                     json::array({items_->finish(survey)}), warnings, request_);
}

}  // namespace playproof
