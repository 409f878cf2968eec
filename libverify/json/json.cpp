#include "libverify/json/json.hpp"

#include <simdjson.h>

#include <bit>
#include <numeric>
#include <set>

#include "engine/core/cat.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/reasons.hpp"
#include "libverify/record/text.hpp"

namespace playproof {

using simdjson::dom::element;

struct JsonAccess {
  static element get(const Json& json) { return std::bit_cast<element>(json.element_); }

  static Json wrap(Json place, element value) {
    place.element_ = std::bit_cast<decltype(Json::element_)>(value);
    return place;
  }
  static Json root(element value) { return wrap(Json(), value); }
  static Json member(Json parent, std::string_view key, element value) {
    parent.key_ = key;
    return wrap(parent, value);
  }
  static Json item(Json list, std::size_t number, element value) {
    if (!list.key_.empty()) list.list_key_ = std::exchange(list.key_, {});
    list.item_ = number;
    return wrap(list, value);
  }

  template <typename Type>
  static Type as(const Json& json, std::string_view complaint) {
    Type value{};
    if (get(json).get(value) != simdjson::SUCCESS) json.refuse(complaint);
    return value;
  }
};

namespace {

constexpr std::string_view kMustBeObject = "must be an object, in { and }";
constexpr std::string_view kMustBeList = "must be a list, in [ and ]";

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 0; i < to.size(); ++i) {
      const std::size_t changed = diagonal + (letter == to[i] ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({changed, row[i] + 1, row[i + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> candidates) {
  const std::string typed = lower_ascii(word.substr(0, 64));
  std::optional<std::string_view> best;
  std::size_t best_distance = SIZE_MAX;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = edit_distance(typed, candidate);
    if (distance < best_distance && distance <= std::max(typed.size(), candidate.size()) / 2) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

Json Json::parse(std::string_view text) {
  text = without_bom(text);
  if (text.size() > limits::kRecordBytes) {
    throw Refusal(reason::kPastLimit, cat("it is over the limit of ", limits::kRecordBytes >> 20,
                                          " MiB for one record or line"));
  }
  if (trim(text).empty()) throw Refusal(reason::kEmpty, "it is empty; ask for the file again");
  thread_local simdjson::dom::parser parser;
  thread_local std::string padded;
  if (parser.capacity() < text.size() &&
      parser.allocate(std::bit_ceil(text.size()), limits::kNesting + 1) != simdjson::SUCCESS) {
    throw std::bad_alloc();
  }
  padded.assign(text).append(simdjson::SIMDJSON_PADDING, ' ');
  element root;
  const auto error = parser.parse(padded.data(), text.size(), false).get(root);
  if (error == simdjson::DEPTH_ERROR) {
    throw Refusal(reason::kPastLimit,
                  cat("it is nested deeper than the limit of ", limits::kNesting, " levels"));
  }
  if (error != simdjson::SUCCESS) {
    throw Refusal(reason::kNotJson, cat("it is not JSON: ", locate_json_error(text)));
  }
  return JsonAccess::root(root);
}

void Json::refuse(std::string_view complaint) const {
  std::string place = key_.empty() ? "" : in_quotes(key_);
  if (item_ != 0)
    place += cat(key_.empty() ? "" : " in ", "item ", item_, " of ", in_quotes(list_key_));
  throw Refusal(reason::kMalformed, cat(place.empty() ? "it" : place, ' ', complaint));
}

bool Json::is_object() const {
  return JsonAccess::get(*this).is_object();
}

bool Json::is_list() const {
  return JsonAccess::get(*this).is_array();
}

bool Json::is_text() const {
  return JsonAccess::get(*this).is_string();
}

std::string_view Json::text() const {
  return JsonAccess::as<std::string_view>(*this, "must be text, in quotes");
}

std::int64_t Json::integer(std::int64_t least, std::int64_t most) const {
  std::int64_t value = 0;
  if (JsonAccess::get(*this).get(value) != simdjson::SUCCESS || value < least || value > most) {
    refuse(least == INT64_MIN ? "must be a whole number"
                              : cat("must be a whole number from ", least, " to ", most));
  }
  return value;
}

bool Json::boolean() const {
  return JsonAccess::as<bool>(*this, "must be true or false");
}

Score Json::score() const {
  const auto score = is_text() ? parse_score(text()) : std::nullopt;
  if (!score) refuse("must be a whole number in quotes, such as \"-34\"");
  return *score;
}

Options Json::options() const {
  Options options;
  for (const auto& [name, value] : members()) {
    OptionValue& option = options[std::string(name)];
    if (value.is_text()) {
      option = std::string(value.text());
    } else if (value.is_list()) {
      std::vector<std::int64_t> list;
      for (const Json& item : value.items()) list.push_back(item.integer(INT64_MIN, INT64_MAX));
      option = std::move(list);
    } else {
      option = value.integer(INT64_MIN, INT64_MAX);
    }
  }
  return options;
}

void Json::read_bytes(std::span<std::uint8_t> out, bool as_base64) const {
  if (as_base64 ? from_base64(text(), out) : from_hex(text(), out)) return;
  refuse(cat("must be ", out.size(), " bytes in ", as_base64 ? "base64" : "lower-case hex"));
}

std::vector<Json> Json::items() const {
  const auto list = JsonAccess::as<simdjson::dom::array>(*this, kMustBeList);
  if (list.size() > limits::kMoves) {
    throw Refusal(reason::kPastLimit, cat("a list has more than ", limits::kMoves, " items"));
  }
  std::vector<Json> items;
  items.reserve(list.size());
  for (const element item : list) items.push_back(JsonAccess::item(*this, items.size() + 1, item));
  return items;
}

std::vector<std::uint16_t> Json::numbers_of(const Names& names, std::string_view what) const {
  const auto list = JsonAccess::as<simdjson::dom::array>(*this, kMustBeList);
  std::vector<std::uint16_t> numbers;
  numbers.reserve(list.size());
  for (const element item : list) {
    std::string_view name;
    const bool is_text = item.get(name) == simdjson::SUCCESS;
    const auto number = names.find(name);
    if (!number) {
      refuse(cat("has ", is_text ? in_quotes(name) : "something", " as its ", what, ' ',
                 numbers.size() + 1, ", which is no ", what, " of this game"));
    }
    numbers.push_back(*number);
  }
  return numbers;
}

Fields Json::fields(std::initializer_list<std::string_view> known) const {
  Fields fields(*this);
  fields.members_.reserve(known.size());
  for (const auto [key, value] : JsonAccess::as<simdjson::dom::object>(*this, kMustBeObject)) {
    if (std::ranges::find(known, key) == known.end()) {
      std::vector<std::string_view> absent(known.begin(), known.end());
      std::erase_if(absent, [&](std::string_view name) { return peek(name).has_value(); });
      const auto meant = nearest(key, absent);
      refuse(cat("has the unknown key ", in_quotes(key), "; ",
                 meant ? cat("did you mean ", in_quotes(*meant), '?')
                       : cat("its keys are ", join(known, ", "))));
    }
    if (fields.find(key)) refuse(cat("has the key ", in_quotes(key), " twice"));
    fields.members_.emplace_back(key, JsonAccess::member(*this, key, value));
  }
  return fields;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
  std::vector<std::pair<std::string_view, Json>> members;
  std::set<std::string_view> seen;
  for (const auto [key, value] : JsonAccess::as<simdjson::dom::object>(*this, kMustBeObject)) {
    if (!seen.insert(key).second) refuse(cat("has the key ", in_quotes(key), " twice"));
    if (seen.size() > 1000) throw Refusal(reason::kPastLimit, "an object has over 1000 keys");
    members.emplace_back(key, JsonAccess::member(*this, key, value));
  }
  return members;
}

std::optional<Json> Json::peek(std::string_view key) const {
  simdjson::dom::object object;
  if (JsonAccess::get(*this).get(object) != simdjson::SUCCESS) return std::nullopt;
  for (const auto [name, value] : object) {
    if (name == key) return JsonAccess::member(*this, name, value);
  }
  return std::nullopt;
}

std::optional<Json> Fields::find(std::string_view key) const {
  for (const auto& [name, value] : members_) {
    if (name == key) return value;
  }
  return std::nullopt;
}

Json Fields::operator[](std::string_view key) const {
  const auto found = find(key);
  if (!found) object_.refuse(cat("lacks the key ", in_quotes(key)));
  return *found;
}

}  // namespace playproof
