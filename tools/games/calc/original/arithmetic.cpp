#include "tools/games/calc/original/arithmetic.hpp"

namespace playproof::original {
namespace {

constexpr int kFirstVersion = 22;  // 0.2.2; they go on to 0.9.0.
constexpr std::array<std::int32_t, 69> kConstants{
    9564715, 6484634, 5135947, 2849281, 8273271, 9204813, 8294881, 7728471, 9283927, 8293392,
    7293811, 9238192, 1002937, 4283829, 2938172, 1928321, 2993812, 8294729, 3849273, 5283918,
    8394729, 6184729, 2947192, 8104928, 1219283, 1227920, 3219372, 4928391, 7283927, 2938472,
    6283729, 5283917, 4929301, 6291839, 1928392, 6288471, 9273928, 1729472, 1927382, 2819482,
    3275918, 1958293, 3729572, 4871295, 2848194, 1928392, 6927349, 8294711, 9271827, 1927492,
    4928392, 7261827, 9279372, 6284373, 8293784, 7928491, 6284719, 3817392, 8492832, 7264892,
    3159715, 9928492, 2948193, 1927492, 7384712, 8294723, 6928492, 4928539, 4928539};

Score constant_of(const std::array<std::int32_t, 3>& version) {
  if (version[0] != 0 || version[1] < 0 || version[1] > 9 || version[2] < 0 || version[2] > 9)
    return 0;
  const int index = version[1] * 10 + version[2] - kFirstVersion;
  return index >= 0 && index < std::ssize(kConstants) ? kConstants.at(index) : 0;
}

// As Java's int.
Score wrapped(Score value) {
  return static_cast<std::int32_t>(value);
}

Score base(Score score, const CodeFields& fields) {
  const auto& [major, minor, patch] = fields.version;
  const Score version = wrapped(Score{100} * major + Score{10} * minor + patch);
  return version * fields.hand + wrapped(version * fields.seats) + score +
         constant_of(fields.version);
}

}  // namespace

Score main_number(Score score, const CodeFields& fields) {
  Score time = 0;
  int weight = 6;
  for (const std::int32_t part : fields.time) time += Score{part} * weight--;
  return base(score, fields) + wrapped((Score{fields.hand} + 2) * time);
}

std::optional<Score> name_number(Score score, const CodeFields& fields, std::u32string_view name,
                                 std::u32string_view mode) {
  if (fields.version < std::array{0, 4, 6}) return std::nullopt;
  // Java's text is UTF-16, where a character past U+FFFF is two units.
  Score units_sum = 0;
  for (const char32_t letter : name) {
    units_sum +=
        letter <= 0xFFFF ? letter : 0xD800 + ((letter - 0x10000) >> 10) + 0xDC00 + (letter & 0x3FF);
  }
  Score mode_length = 0;
  for (const char32_t letter : mode) mode_length += letter <= 0xFFFF ? 1 : 2;
  const bool counts_mode =
      fields.version[0] >= 0 && fields.version[1] >= 7 && fields.version[2] >= 0;
  return base(score, fields) * ((units_sum + 50) / 100 + 5) +
         (counts_mode ? mode_length * constant_of(fields.version) : 0);
}

}  // namespace playproof::original
