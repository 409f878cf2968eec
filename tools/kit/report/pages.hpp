// Self-contained HTML reports. The data goes in as JSON, and the page's script draws it.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/kit/report/audit_batch.hpp"
#include "tools/kit/report/notable_games.hpp"
#include "tools/kit/view/review.hpp"

namespace playproof {

class ItemsData;

// A program's arguments: those that check the same thing again.
using Arguments = std::vector<std::string>;
// Adds a flag and its value, if it was given.
void add_flag(Arguments& arguments, const char* flag, const std::optional<std::string>& value);

// Whether a file that begins so is one of these pages.
bool is_page(std::string_view start);

struct PageRequest {
  const Catalogue* catalogue;
  const Voice* voice;
  Arguments arguments;
  // The files and folders among the arguments. A page shows them without the folders above them.
  std::vector<std::string> paths;
  std::string link;  // The address of a page that opens a code, or empty.
};

// `timeline` is null where no position can be shown, and `review` where none was made.
std::string replay_page(const Checked& item, Timeline* timeline, const Review* review,
                        std::optional<std::size_t> start, const PageRequest& request);

struct LogOnPage {
  AuditedLog log;
  NotableGames games;
};
// The logs are those of the batch, in its order.
std::string audit_page(const AuditBatch& batch, const std::deque<LogOnPage>& logs,
                       const PageRequest& request);
std::string season_page(const SeasonAudit& season, const std::deque<LogOnPage>& logs,
                        const PageRequest& request);

class VerifyPage {
 public:
  VerifyPage(bool ranks, PageRequest request);
  ~VerifyPage();
  void add(const Checked& item);
  // `unread` counts the files that could not be checked.
  std::string finish(const Survey& survey, std::size_t unread);

 private:
  bool ranks_;
  PageRequest request_;
  std::unique_ptr<ItemsData> items_;
};

}  // namespace playproof
