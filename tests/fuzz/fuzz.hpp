// A fuzz target checks what must hold for any input, and gives its own seeds.
#pragma once

#include <source_location>
#include <string>
#include <vector>

#include "libverify/record/judgement.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof::fuzz {

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
  std::vector<std::string> (*seeds)();
};

// Called from a target's static initialiser.
bool add_target(Target target) noexcept;

// Aborts, so that libFuzzer keeps the input.
void require(bool holds, std::source_location where = std::source_location::current());

// The parser's result, or nothing if it refuses in the documented way.
template <typename Error = BadData, typename Parse>
auto accepted(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const Error& error) {
    require(*error.what() != '\0');
    return std::nullopt;
  }
}

const Catalogue& catalogue();

// Signed by keys that the fuzzer does not have: a win in each game, and a refereed game.
const std::vector<Record>& honest_records();

}  // namespace playproof::fuzz
