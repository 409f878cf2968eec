// What a member's page works out from a season's logs, which come piece by piece.
#pragma once

#include <nlohmann/json.hpp>

#include "libverify/event/log_feed.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/scan/kept_files.hpp"

namespace playproof::api {

class SeasonCheck {
 public:
  // Takes the `referee` and the `season` that are pinned, the browser's `keys` with the current one
  // first, and the `receipts` and `manifests` that it kept.
  SeasonCheck(const nlohmann::json& request, PageStyle style);

  void open(std::string name);
  void feed(std::string_view bytes) { log_->feed(bytes); }
  void close();
  nlohmann::json finish();

 private:
  struct OwnGame {
    KeyBytes key{};
    std::size_t start_line = 0;
    std::size_t end_line = 0;
    bool ends_in_void_line = false;
  };
  // Where a log has its games, so that the page can cut one out.
  struct Index {
    // By the player's name at the time, the score, and whether it was a win.
    std::map<std::tuple<std::string, Score, bool>, std::size_t> finished;
    std::map<std::uint64_t, OwnGame> own;  // By slot.
  };

  void note(const LogLine& line);
  std::size_t best_line(const AuditedLog& log, const Standing& row) const;
  nlohmann::json event_data(const AuditedLog& log, const std::string& first_name) const;
  nlohmann::json member_data(const Members& members) const;
  nlohmann::json warnings(const SeasonAudit& season) const;

  PageStyle style_;
  Policy policy_;
  std::string season_;
  std::vector<PublicKey> keys_;
  KeptFiles kept_;

  std::string name_;
  std::optional<LogFeed> log_;
  std::vector<AuditedLog> logs_;
  std::map<std::string, Index> indexes_;
};

}  // namespace playproof::api
