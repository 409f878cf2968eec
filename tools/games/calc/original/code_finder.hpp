#pragma once

#include "tools/kit/scan/foreign_format.hpp"

namespace playproof::original {

// The codes around the bar at `bar`, and no earlier than `earliest`.
ForeignFormat::Codes codes_at(TextWindow& window, std::size_t earliest, std::size_t bar);

}  // namespace playproof::original
