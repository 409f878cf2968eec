#include "tools/kit/scan/excerpts.hpp"

#include "common/text.hpp"
#include "libverify/code/code.hpp"

namespace playproof {
namespace {

constexpr std::size_t kExcerptReach = std::size_t{4} << 20;

std::size_t cost_of_keeping(const std::string& code) {
  return code.size() + sizeof(TextScanner::Found);
}

}  // namespace

bool ExcerptFilter::suits(std::string_view start_of_file) {
  const std::string start = lower_ascii(trim(start_of_file.substr(0, 4096)));
  const bool is_list =
      start.starts_with('[') && trim(std::string_view(start).substr(1)).starts_with('{');
  return is_list || start.starts_with('<') || start.starts_with('{') ||
         start.find("<html") != std::string::npos;
}

void ExcerptFilter::add(TextScanner::Found found) {
  if (found.is_whole) {
    if (const auto [place, is_new] = whole_codes_.insert(fold_letters(found.code)); is_new) {
      oldest_first_.push_back(place);
      whole_bytes_ += cost_of_keeping(*place);
    }
    for (; whole_bytes_ > kExcerptReach; oldest_first_.pop_front()) {
      whole_bytes_ -= cost_of_keeping(*oldest_first_.front());
      whole_codes_.erase(oldest_first_.front());
    }
  } else if (!found.excerpt.empty() && is_excerpt(found.excerpt)) {
    return;
  }
  held_bytes_ += cost_of_keeping(found.code) + found.excerpt.size();
  held_.push_back(std::move(found));
}

// The game and the score must match too, so that an edited score is never dropped.
bool ExcerptFilter::is_excerpt(const std::string& code) const {
  const std::string folded = fold_letters(code);
  const auto whole = whole_codes_.lower_bound(folded);
  return whole != whole_codes_.end() && whole->starts_with(folded);
}

std::optional<TextScanner::Found> ExcerptFilter::next(bool has_ended) {
  while (!held_.empty()) {
    const bool is_cut = !held_.front().excerpt.empty();
    const bool dropped = is_cut && is_excerpt(held_.front().excerpt);
    if (is_cut && !dropped && !has_ended && held_bytes_ <= kExcerptReach) break;
    TextScanner::Found oldest = std::move(held_.front());
    held_.pop_front();
    held_bytes_ -= cost_of_keeping(oldest.code) + oldest.excerpt.size();
    if (!dropped) return oldest;
  }
  return std::nullopt;
}

}  // namespace playproof
