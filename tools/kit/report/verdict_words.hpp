#pragma once

#include "common/message.hpp"
#include "playproof/verify.hpp"

namespace playproof {

// In English, the same word as to_string().
Message verdict_words(Verdict verdict);

}  // namespace playproof
