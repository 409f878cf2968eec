#include "tools/kit/report/verdict_words.hpp"

namespace playproof {

Message verdict_words(Verdict verdict) {
  switch (verdict) {
    case Verdict::kValid:
      return msg("valid");
    case Verdict::kInvalid:
      return msg("invalid");
    case Verdict::kUntrusted:
      return msg("untrusted");
    case Verdict::kUnproven:
      return msg("unproven");
    case Verdict::kDamaged:
      return msg("damaged");
    default:
      return msg("unsupported");
  }
}

}  // namespace playproof
