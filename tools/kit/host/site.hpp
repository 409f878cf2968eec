// What a web port serves besides the referee's WebSocket.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "tools/kit/host/referee.hpp"

namespace playproof {

struct WebRequest {
  bool is_post = false;
  std::string target;  // As it was sent.
  std::string body;
  Moment now;

  std::string path() const { return target.substr(0, target.find('?')); }
  // The number in a query of the form NAME=NUMBER.
  std::optional<std::uint64_t> number(std::string_view name) const;
};

struct WebReply {
  unsigned status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::shared_ptr<const std::string> body;
  std::shared_ptr<const std::string> gzipped;  // The same body, if it is worth sending so.
  // Without a body, the first bytes of this file.
  std::string file;
  std::uint64_t file_bytes = 0;
  std::uint64_t file_start = 0;  // So many of them are left out.
  std::string tag;               // If not empty, it changes whenever the content does.

  static WebReply of_text(unsigned status, std::string text) {
    return {.status = status, .body = std::make_shared<const std::string>(std::move(text))};
  }
};

// Its reply goes out after the host's next commit.
using Site = std::function<WebReply(const WebRequest&)>;

class SeasonHost;

// "event-001".
std::string event_file_name(std::uint64_t position);
// "logs/event-001.jsonl", in a season's folder and on its site.
std::string season_log_name(std::uint64_t position);
struct Manifest;
std::string season_rules_name(const Manifest& event);

struct SitePages {
  std::string front;  // It may be empty.
  std::string gzipped_front;
  std::string changed_link;  // For an invitation that came in the path.
};

// The page, the calendar, the tables, the logs in `folder`, the claims and the `desk`. No path that
// a visitor names is looked up on the disk, so nothing else can be reached. `host` must outlive the
// site.
Site season_site(SeasonHost& host, std::string folder, SitePages pages, Site desk,
                 std::function<void(const Message&)> warn);

}  // namespace playproof
