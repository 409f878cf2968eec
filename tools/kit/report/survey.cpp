#include "tools/kit/report/survey.hpp"

#include "libverify/crypto/crypto.hpp"
#include "libverify/record/deal.hpp"

namespace playproof {

std::string Survey::earlier_source(const Item& item, const Report& report) {
  // A false or unsigned item must not make the honest one after it look like the copy.
  if (!report.record || report.scores.empty() || report.verdict == Verdict::kInvalid) return {};
  if (files_.empty() || files_.back() != item.file) files_.push_back(item.file);
  const auto identity = first_bytes<16>(game_identity(*report.record, report.seed));
  const Place here{item.line, static_cast<std::uint32_t>(files_.size() - 1),
                   report.verdict == Verdict::kValid};
  const auto [first, is_new] = places_.emplace(identity, here);
  if (is_new || (here.valid && !first->second.valid)) {
    first->second = here;
    return {};
  }
  ++reposts_;
  return Item{.file = files_[first->second.file], .line = first->second.line}.source();
}

Checked Survey::add(const Item& item, Report report) {
  Checked checked{item.source(), std::move(report)};
  checked.duplicate_of = earlier_source(item, checked.report);
  checked.is_ranked = ranks_ && leaderboard_.add(checked.source, checked.report);
  tally_.add(checked.report.verdict);
  return checked;
}

Message Survey::summary() const {
  if (reposts_ == 0) return msg("{total} checked: {verdicts}.", tally_.total(), tally_.words());
  return plural("{total} checked: {verdicts}; {count} repost.",
                "{total} checked: {verdicts}; {count} reposts.", reposts_, tally_.total(),
                tally_.words());
}

}  // namespace playproof
