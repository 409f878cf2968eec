#include "tools/posix/season_site.hpp"

#include "libverify/json/json_writer.hpp"
#include "tools/posix/clock.hpp"

namespace playproof {
namespace {

WebReply reply_of(const char* type, std::string text) {
  WebReply reply = WebReply::of_text(200, std::move(text));
  reply.type = type;
  return reply;
}

std::string calendar_entry(const Manifest& event, const SeasonHost& host) {
  const SeasonPlace& place = *event.season;
  const bool has_opened = place.position <= host.opened_events();
  const bool is_open = place.position == host.opened_events() && host.is_open();
  JsonObject object;
  object.number("position", place.position).text("name", event.name).text("rules", event.rules);
  object.number("attempts", event.attempts).number("opens", place.opens);
  object.number("closes", place.closes);
  object.text("state", is_open ? "open" : has_opened ? "closed" : "coming");
  if (has_opened) {
    object.text("log", season_log_name(place.position));
    object.number("bytes", host.published_bytes(place.position));
  }
  return object.close();
}

std::string calendar_of(const SeasonHost& host) {
  const MemberBook& book = host.folder().book();
  JsonObject object;
  object.text("name", host.plan().name).text("season", to_hex(book.season()));
  object.text("referee", book.referee().text()).number("time", now());
  object.json("ended", host.has_ended() ? "true" : "false");
  object.json("events", json_list(host.plan().events, [&](const Manifest& event) {
                return calendar_entry(event, host);
              }));
  return object.close() + '\n';
}

std::string list_of_logs(const SeasonHost& host) {
  std::string page = "<!doctype html>\n<meta name=viewport content=\"width=device-width\">\n";
  for (std::uint64_t position = 1; position <= host.opened_events(); ++position) {
    const std::string name = file_name_of(season_log_name(position));
    page += cat("<p><a download href=\"", name, "\">", name, "</a>\n");
  }
  return page;
}

WebReply content_at(const std::string& path, const SeasonHost& host) {
  if (path == "/season.json") return reply_of("application/json", calendar_of(host));
  if (path == "/logs/") return reply_of("text/html; charset=utf-8", list_of_logs(host));
  for (std::uint64_t position = 1; position <= host.opened_events(); ++position) {
    if (path != '/' + season_log_name(position)) continue;
    const std::uint64_t bytes = host.published_bytes(position);
    return {.file = host.folder().log_path(position),
            .file_bytes = bytes,
            .tag = cat(to_hex(host.folder().book().season()), '-', bytes, '-')};
  }
  return WebReply::of_text(404, "Not found. There are /season.json and /logs/.\n");
}

}  // namespace

Site season_site(SeasonHost& host, std::string page) {
  std::optional<WebReply> front;
  if (!page.empty()) {
    const std::string tag = to_hex(Hasher("page").add(bytes_of(page)).digest());
    front = reply_of("text/html; charset=utf-8", std::move(page));
    front->tag = tag;
  }
  return [&host, front](const WebRequest& request, const std::function<void(WebReply)>& answer) {
    if (!request.is_post) {
      answer(request.path == "/" && front ? *front : content_at(request.path, host));
    } else if (request.path == "/claim") {
      host.claim(request.body, [answer](const std::string& reply) {
        answer(reply_of("application/json", reply));
      });
    } else {
      answer({.status = 404});
    }
  };
}

}  // namespace playproof
