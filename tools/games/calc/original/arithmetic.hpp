// The two check numbers of the original's code. Its constants are public.
#pragma once

#include <optional>
#include <string_view>

#include "playproof/game.hpp"

namespace playproof::original {

struct CodeFields {
  std::int32_t seats = 0;
  std::int32_t hand = 0;
  std::array<std::int32_t, 3> version{};
  std::array<std::int32_t, 6> time{};  // From the year to the second.
};

// The score must be within 10^30, which is past any game's.
Score main_number(Score score, const CodeFields& fields);
// Nothing for a version that has none.
std::optional<Score> name_number(Score score, const CodeFields& fields, std::u32string_view name,
                                 std::u32string_view mode);

}  // namespace playproof::original
