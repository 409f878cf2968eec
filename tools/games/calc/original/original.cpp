#include "tools/games/calc/original/original.hpp"

#include "tools/games/calc/original/code_finder.hpp"
#include "tools/games/calc/original/replay.hpp"

namespace playproof::original {
namespace {

class Format final : public ForeignFormat {
 public:
  bool is_replay(std::string_view start_of_file) const override {
    return original::is_replay(start_of_file);
  }
  Report check_replay(std::string_view file, const Registry& games) const override {
    return original::check_replay(file, games);
  }
  Message what_a_replay_is(const std::string& file) const override {
    return msg("{file} is a replay of the original Calc; `{program} replay` reads it", file);
  }
  char mark() const override { return '|'; }
  Codes codes_at(TextWindow& window, std::size_t earliest, std::size_t offset) const override {
    return original::codes_at(window, earliest, offset);
  }
};

}  // namespace

const ForeignFormat& format() {
  static const Format instance;
  return instance;
}

}  // namespace playproof::original
