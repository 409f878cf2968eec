// Writes records and log lines, whose layout is fixed so that they stay readable and cheap.
#pragma once

#include <string>
#include <string_view>

#include "common/cat.hpp"
#include "playproof/game.hpp"

namespace playproof {

// A file has one top-level key a line; a line of a log has no line break.
enum class Layout : std::uint8_t { kFile, kLine };

std::string json_text(std::string_view text);
std::string json_options(const Options& options);

template <typename Range, typename Spell>
std::string json_list(const Range& items, const Spell& spell) {
  return cat('[', join(items, ",", spell), ']');
}

class JsonObject {
 public:
  explicit JsonObject(Layout layout = Layout::kLine) : layout_(layout) {}

  JsonObject& json(std::string_view key, std::string_view value);
  JsonObject& text(std::string_view key, std::string_view value) {
    return json(key, json_text(value));
  }
  JsonObject& number(std::string_view key, std::uint64_t value) { return json(key, cat(value)); }
  std::string close() const;

 private:
  Layout layout_;
  std::string body_;
};

}  // namespace playproof
