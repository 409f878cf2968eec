#include "tools/kit/report/tally.hpp"

#include <numeric>

namespace playproof {

std::size_t Tally::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::size_t{0});
}

Message Tally::words() const {
  const auto unless_none = [&](Verdict verdict, const Message& words) {
    return of(verdict) > 0 ? words : Message();
  };
  return list_of(
      {unless_none(Verdict::kValid, msg("{number} valid", of(Verdict::kValid))),
       unless_none(Verdict::kInvalid, msg("{number} invalid", of(Verdict::kInvalid))),
       unless_none(Verdict::kUntrusted, msg("{number} untrusted", of(Verdict::kUntrusted))),
       unless_none(Verdict::kUnproven, msg("{number} unproven", of(Verdict::kUnproven))),
       unless_none(Verdict::kDamaged, msg("{number} damaged", of(Verdict::kDamaged))),
       unless_none(Verdict::kUnsupported, msg("{number} unsupported", of(Verdict::kUnsupported)))});
}

}  // namespace playproof
