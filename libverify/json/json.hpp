// Strict reading of JSON, on simdjson. Every mistake throws a BadData that names its place.
#pragma once

#include <array>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/message.hpp"
#include "playproof/game.hpp"

namespace playproof {

class Fields;

// One value in a JsonDocument. It, and all text taken from it, lasts as long as the document.
class Json {
 public:
  bool is_object() const;
  bool is_list() const;
  bool is_text() const;

  std::string_view text() const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  bool boolean() const;
  Score score() const;
  Options options() const;
  std::vector<Json> items() const;
  // A list of the names of cards or of moves, as their numbers.
  std::vector<std::uint16_t> cards(const Rules& rules) const;
  std::vector<std::uint16_t> moves(const Rules& rules) const;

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

  // Refuses a key that is repeated or not among these, of which there are at most 64.
  Fields fields(std::initializer_list<std::string_view> known) const;
  // The same, but it passes over the keys that are not among these.
  Fields fields_among_others(std::initializer_list<std::string_view> known) const;
  // Every key and value; refuses a repeated key.
  std::vector<std::pair<std::string_view, Json>> members() const;
  // Looks up one key without judging the others.
  std::optional<Json> peek(std::string_view key) const;

  // The pattern's first name is {place}, which says where this value is and takes no argument:
  // json.refuse("{place} must be a list").
  template <typename... Arguments>
  [[noreturn]] void refuse(Pattern<sizeof...(Arguments) + 1> pattern,
                           const Arguments&... arguments) const {
    throw_malformed(msg(pattern, place(), arguments...));
  }

 private:
  friend struct JsonAccess;
  friend class Fields;
  Json() = default;

  // A simdjson::dom::element, hidden because that header is slow to compile.
  using Element = std::array<std::uintptr_t, 2>;
  Element element_{};
  std::string_view key_;
  std::string_view list_key_;
  std::size_t item_ = 0;  // From 1, in the list called list_key_.

  void read_bytes(std::span<std::uint8_t> out, bool as_base64) const;
  Message place() const;
  [[noreturn]] static void throw_malformed(Message message);
};

// A parsed text, which owns its values.
class JsonDocument {
 public:
  // Keeps no reference to `text`.
  explicit JsonDocument(std::string_view text);
  JsonDocument(JsonDocument&& other) noexcept;
  JsonDocument& operator=(JsonDocument&& other) noexcept;
  ~JsonDocument();

  // Parses another text into the same memory. If it throws, there is no root until it succeeds.
  void replace(std::string_view text);

  Json root() const&;
  Json root() const&& = delete;  // The value would outlive its document.

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

class Fields {
 public:
  std::optional<Json> find(std::string_view key) const;
  // Refuses an object without it.
  Json operator[](std::string_view key) const;

 private:
  friend class Json;
  explicit Fields(const Json& object) : object_(object) {}
  // Points `json` at that key's value, if there is one.
  bool enter(Json& json, std::string_view key) const;

  // Noted while the keys are checked, so that a look-up need not walk the document again.
  struct Member {
    const char* key;
    std::size_t key_size;
    Json::Element value;
  };

  Json object_;
  std::array<Member, 64> members_;
  std::size_t size_ = 0;
};

// The candidate that `word` is most likely a misspelling of, if any is close.
std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> candidates);

}  // namespace playproof
