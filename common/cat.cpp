#include "common/cat.hpp"

#include <algorithm>

namespace playproof {

std::string decimal_digits(Int128 number) {
  const bool negative = number < 0;
  std::string text;
  do {
    const int digit = static_cast<int>(number % 10);
    text += static_cast<char>('0' + (negative ? -digit : digit));
    number /= 10;
  } while (number != 0);
  if (negative) text += '-';
  std::ranges::reverse(text);
  return text;
}

}  // namespace playproof
