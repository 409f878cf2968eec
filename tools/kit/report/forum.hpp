#pragma once

#include "tools/kit/report/document.hpp"

namespace playproof {

// The verdict and the main tables, to paste into a post. Empty if there is no such table.
std::string forum_text(const Document& document, const Voice& voice);

}  // namespace playproof
