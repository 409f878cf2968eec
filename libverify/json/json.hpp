// Strict reading of JSON, on simdjson. Every mistake throws a Refusal that names its place.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "playproof/game.hpp"

namespace playproof {

class Fields;

class Json {
 public:
  // The value, and all text taken from it, lasts until this thread parses again.
  static Json parse(std::string_view text);

  bool is_object() const;
  bool is_list() const;
  bool is_text() const;

  std::string_view text() const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  bool boolean() const;
  Score score() const;
  Options options() const;
  std::vector<Json> items() const;
  // A list of spellings, as their numbers. `what` is "move" or "card".
  std::vector<std::uint16_t> numbers_of(const Names& names, std::string_view what) const;

  template <typename Array>
  Array hex() const {
    Array bytes{};
    read_bytes(bytes, false);
    return bytes;
  }
  template <typename Array>
  Array base64() const {
    Array bytes{};
    read_bytes(bytes, true);
    return bytes;
  }

  // Refuses a key that is repeated or not among these.
  Fields fields(std::initializer_list<std::string_view> known) const;
  // Every key and value; refuses a repeated key.
  std::vector<std::pair<std::string_view, Json>> members() const;
  // Looks up one key without judging the others.
  std::optional<Json> peek(std::string_view key) const;

  // `complaint` follows the value's name: "must be a list".
  [[noreturn]] void refuse(std::string_view complaint) const;

 private:
  friend struct JsonAccess;
  Json() = default;

  // A simdjson::dom::element, hidden because that header is slow to compile.
  alignas(void*) std::array<unsigned char, 2 * sizeof(void*)> element_{};
  std::string_view key_;
  std::string_view list_key_;
  std::size_t item_ = 0;  // From 1, in the list called list_key_.

  void read_bytes(std::span<std::uint8_t> out, bool as_base64) const;
};

class Fields {
 public:
  std::optional<Json> find(std::string_view key) const;
  // Refuses an object without it.
  Json operator[](std::string_view key) const;

 private:
  friend class Json;
  explicit Fields(const Json& object) : object_(object) {}

  Json object_;
  std::vector<std::pair<std::string_view, Json>> members_;
};

// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> candidates);

// Where and how text stops being JSON, since simdjson does not say.
std::string locate_json_error(std::string_view text);

}  // namespace playproof
