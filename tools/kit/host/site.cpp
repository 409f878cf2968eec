#include "tools/kit/host/site.hpp"

#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/json/json_writer.hpp"
#include "tools/kit/host/season_host.hpp"
#include "tools/kit/host/tables.hpp"
#include "tools/kit/script/script.hpp"

namespace playproof {
namespace {

constexpr const char* kHtml = "text/html; charset=utf-8";
constexpr const char* kJson = "application/json";

std::optional<std::uint64_t> count_in(std::string_view text) {
  const auto number = parse_score(text);
  if (!number || *number < 0 || *number > INT64_MAX) return std::nullopt;
  return static_cast<std::uint64_t>(*number);
}

WebReply reply_of(const char* type, std::string text) {
  WebReply reply = WebReply::of_text(200, std::move(text));
  reply.type = type;
  return reply;
}

std::string calendar_entry(const Manifest& planned, const SeasonHost& host) {
  const Manifest& event = host.event_at(planned.season->position);
  const SeasonPlace& place = *event.season;
  JsonObject object;
  object.number("position", place.position)
      .text("name", event.name)
      .text("rules", name_in_id(event.rules));
  const std::string_view digest = digest_in_id(event.rules);
  if (!digest.empty()) object.text("rules_digest", digest);
  object.number("attempts", event.attempts).number("opens", place.opens);
  object.number("closes", place.closes);
  object.text("state", phase_name(host.phase_of(place.position)));
  if (place.position <= host.ledger().position()) {
    object.text("log", season_log_name(place.position));
    if (!digest.empty()) object.text("rules_file", season_rules_name(event));
    object.number("bytes", host.published_bytes(place.position));
    if (const auto closing = host.ledger().closing_of(place.position))
      object.text("closing", to_hex(*closing));
  }
  return object.close();
}

std::string calendar_of(const SeasonHost& host, std::int64_t now) {
  const Book& book = host.book();
  JsonObject object;
  object.text("name", host.plan().name).text("season", to_hex(book.season()));
  object.text("referee", book.referee().text()).number("time", now);
  object.json("ended", host.ledger().has_ended() ? "true" : "false");
  if (host.plan().is_open) object.json("open", "true");
  if (host.is_board()) object.json("board", "true");
  object.json("events", json_list(host.plan().events, [&](const Manifest& event) {
                return calendar_entry(event, host);
              }));
  return object.close() + '\n';
}

std::string list_of_logs(const SeasonHost& host) {
  std::string page = "<!doctype html>\n<meta name=viewport content=\"width=device-width\">\n";
  std::set<std::string> names;
  for (const Manifest& event : host.ledger().outlines()) {
    names.insert(event_file_name(event.season->position) + ".jsonl");
    if (!digest_in_id(event.rules).empty()) names.insert(rules_file_name(event.rules));
  }
  for (const std::string& name : names)
    page += cat("<p><a download href=\"", name, "\">", name, "</a>\n");
  return page;
}

WebReply content_at(const WebRequest& request, SeasonHost& host, const std::string& folder,
                    RefereesTables& tables) {
  const std::string path = request.path();
  if (path == "/season.json") return reply_of(kJson, calendar_of(host, request.now.utc));
  if (path == "/standings.json") {
    const std::uint64_t event = request.number("event").value_or(host.ledger().position());
    return {.type = kJson,
            .body = tables.json(event),
            .tag = cat(to_hex(host.book().season()), '-', tables.tag())};
  }
  if (const auto parts = split(path, '/'); parts.size() == 4 && parts[1] == "games") {
    const auto game =
        host.ledger().game_text(count_in(parts[2]).value_or(0), count_in(parts[3]).value_or(0));
    if (game) return reply_of(kJson, *game + '\n');
  }
  if (path == "/logs/") return reply_of(kHtml, list_of_logs(host));
  for (std::uint64_t position = 1; position <= host.ledger().position(); ++position) {
    if (path != '/' + season_log_name(position)) continue;
    const std::uint64_t bytes = host.published_bytes(position);
    return {.file = folder + path,
            .file_bytes = bytes,
            .file_start = std::min(request.number("from").value_or(0), bytes),
            .tag = cat(to_hex(host.book().season()), '-', bytes, '-')};
  }
  for (const Manifest& event : host.ledger().outlines()) {
    if (!is_rules_file(path) || path != '/' + season_rules_name(event)) continue;
    // As plain text, so that no browser runs it.
    if (auto source = host.open_book(request.now).first.fact(Disk::kRulesFacts + event.rules))
      return WebReply::of_text(200, std::move(*source));
  }
  return WebReply::of_text(404, "Not found. There are /season.json, /standings.json and /logs/.\n");
}

// A mail filter or a chat may encode a link's #, and all that follows it.
std::optional<InvitationSecret> invitation_in(const std::string& target) {
  const std::string plain = replace_all(lower_ascii(target), "%3d", "=");
  for (const std::string_view key : {"invite=", "desk="}) {
    const std::size_t at = plain.find(key);
    InvitationSecret secret{};
    if (at != std::string::npos &&
        from_hex(plain.substr(at + key.size(), 2 * secret.size()), secret))
      return secret;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::uint64_t> WebRequest::number(std::string_view name) const {
  const std::string start = cat(path(), '?', name, '=');
  return target.starts_with(start) ? count_in(std::string_view(target).substr(start.size()))
                                   : std::nullopt;
}

std::string event_file_name(std::uint64_t position) {
  return "event-" + cat(1000 + position).substr(1);
}

std::string season_log_name(std::uint64_t position) {
  return cat("logs/", event_file_name(position), ".jsonl");
}

std::string season_rules_name(const Manifest& event) {
  return "logs/" + rules_file_name(event.rules);
}

Site season_site(SeasonHost& host, std::string folder, SitePages pages, Site desk,
                 std::function<void(const Message&)> warn) {
  std::optional<WebReply> front;
  if (!pages.front.empty()) {
    front = reply_of(kHtml, std::move(pages.front));
    front->tag = to_hex(Hasher("page").add(bytes_of(*front->body)).digest());
    front->gzipped = std::make_shared<const std::string>(std::move(pages.gzipped_front));
  }
  const WebReply changed_link = reply_of(kHtml, std::move(pages.changed_link));
  return [&host, folder = std::move(folder), front, changed_link, warn = std::move(warn),
          desk = std::move(desk), tables = RefereesTables(host.ledger()),
          has_warned = false](const WebRequest& request) mutable {
    const std::string path = request.path();
    if (const auto secret = invitation_in(request.target)) {
      host.replace_leaked(*secret, request.now);
      return WebReply(changed_link);
    }
    if (path == "/play") {
      if (!std::exchange(has_warned, true))
        warn(
            msg("a request for /play came without a WebSocket upgrade. If members cannot play, the "
                "proxy in front "
                "drops the Upgrade header; docs/seasons.md has the lines for Caddy and nginx"));
      return WebReply::of_text(426, "This address takes only a WebSocket.\n");
    }
    if (!request.is_post)
      return path == "/" && front ? *front : content_at(request, host, folder, tables);
    if (path == "/desk") return desk(request);
    if (path == "/member") return reply_of(kJson, host.look_up(request.body, request.now));
    return path == "/claim" ? reply_of(kJson, host.claim(request.body, request.now))
                            : WebReply{.status = 404};
  };
}

}  // namespace playproof
