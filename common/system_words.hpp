#pragma once

#include "common/message.hpp"

namespace playproof {

// As strerror(), which needs an installed locale to translate. A rare error stays in its words.
Message system_words(int error);

}  // namespace playproof
