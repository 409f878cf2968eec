// Self-contained HTML reports. The data goes in as JSON, and the page's script draws it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "libverify/event/auditor.hpp"
#include "tools/kit/report/game_list.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof {

// A program's arguments: those that check the same thing again.
using Arguments = std::vector<std::string>;
// Adds a flag and its value, if it was given.
void add_flag(Arguments& arguments, const char* flag, const std::optional<std::string>& value);

// Whether a file that begins so is one of these pages.
bool is_page(std::string_view start);

// `timeline` is null where no position can be shown.
std::string replay_page(const Report& report, Timeline* timeline, const Catalogue& catalogue,
                        const Arguments& arguments, const Voice& voice);

std::string audit_page(const std::vector<std::pair<std::string, Audit>>& logs,
                       const Arguments& arguments, const Voice& voice);

// The page of `verify`. It lists items one by one up to a limit that keeps it small.
class VerifyPage {
 public:
  VerifyPage(bool ranks, const Voice& voice);
  void add(const Checked& item);
  std::string finish(const Survey& survey, const Arguments& arguments);

 private:
  std::vector<std::string> row_of(const Listed& listed) const;

  bool ranks_;
  const Voice* voice_;
  GameList list_;
  std::size_t left_out_ = 0;
};

}  // namespace playproof
