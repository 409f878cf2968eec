// How a game ended, for a person. In English these are the record's own words.
#pragma once

#include "common/message.hpp"
#include "playproof/record.hpp"

namespace playproof {

Message ending_words(Ending::Kind kind);
// A cause that this release never writes stays as it is.
Message cause_words(std::string_view cause);

}  // namespace playproof
