// A member's audit of a season, which goes on as its logs grow and from one visit to the next.
#pragma once

#include <nlohmann/json.hpp>

#include "common/line_splitter.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/report/page_data.hpp"
#include "tools/kit/scan/kept_files.hpp"

namespace playproof::api {

// The page's private requests. LOG is a log's name.
//
//   {"ask": "season", "referee": KEY, "season": ID, "receipts": [{"name", "text"}]}
//       The receipts are what the browser kept, manifests among them.
//   {"ask": "season-begin", "log": LOG}              forgets what it had of that log
//   {"ask": "season-feed", "log": LOG}               checks its next bytes
//   {"ask": "season-recall", "log": LOG}             follows the bytes of an earlier `memory`
//       These two answer {"sound", "keeps", "closing"?}: whether the log has no finding so far,
//       whether its memory may stand for it, and the digest of its closing line. The first also
//       gives `memory`, in base64.
//   {"ask": "season-result", "event": POSITION, "name": a member's, "key": their key}
class SeasonCheck {
 public:
  SeasonCheck(const nlohmann::json& request, PageStyle style);
  std::string answer(std::string_view ask, const nlohmann::json& request, std::string_view bytes);

 private:
  struct Game {
    std::string player;
    std::optional<Ending::Kind> ending;
    bool won = false;
    std::optional<Score> score;
  };
  struct Log {
    LineSplitter splitter{limits::kRecordBytes};
    std::optional<Auditor> auditor;
    std::size_t lines = 0;
    std::map<std::uint64_t, Game> games;  // By slot.
  };

  bool is_pinned(const Manifest& manifest) const;
  void begin(Log& log, std::string_view manifest) const;
  static void add(Log& log, LogLine line);
  std::string feed(Log& log, std::string_view text) const;
  void recall(Log& log, std::string_view memory) const;
  nlohmann::json warnings(const SeasonAudit& season) const;
  nlohmann::json own_games(const SeasonAudit& season, const std::string& name) const;
  std::string result(const nlohmann::json& request) const;

  PageStyle style_;
  PublicKey referee_;
  std::string season_;
  KeptFiles kept_;
  std::map<std::string, Log> logs_;
};

}  // namespace playproof::api
