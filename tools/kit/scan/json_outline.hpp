// The shape of JSON that is not ours, or that need not be whole or well formed.
#pragma once

#include <optional>
#include <string_view>

#include "tools/kit/scan/text_window.hpp"

namespace playproof {

// What follows this key of the object with which the text begins.
std::optional<std::string_view> after_outer_key(std::string_view text, std::string_view key);
// What follows that object; nothing if it does not end.
std::string_view after_outer_object(std::string_view text);

// Chat exports store a styled message as a list of runs, each a string or an object with "text".
// From just after one run's closing quote, this finds where the next one's text begins. In any
// other text, and after a quote inside a string, readers see what would be skipped, so it finds
// none.
std::optional<std::size_t> next_styled_run(TextWindow& window, std::size_t offset,
                                           std::size_t limit);

}  // namespace playproof
