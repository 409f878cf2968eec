// What the words above a roster's column say of it, in English and Korean.
#pragma once

#include <cstdint>
#include <string_view>

namespace playproof {

// The best claim to hold the name comes first.
enum class ColumnTitle : std::uint8_t {
  kPublicName,  // The way to settle a doubt, and to ask for mail addresses as names.
  kName,
  kNickname,
  kMentionsName,  // "Username", "Team name".
  kRole,          // "Player".
  kOther,         // "Email".
  kUnknown,
};

ColumnTitle title_of(std::string_view cell);
bool asks_for_a_real_name(std::string_view cell);
// Whether it is a column's title, and hardly anyone's name.
bool is_surely_a_title(std::string_view cell);
// Whether it may be the title of a whole list, as "Winter league" is.
bool may_be_a_heading(std::string_view cell);
// Whether it begins the row that sums a sheet up.
bool is_total(std::string_view cell);

}  // namespace playproof
