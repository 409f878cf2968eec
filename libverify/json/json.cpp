#include "libverify/json/json.hpp"

#include <simdjson.h>

#include <bit>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "common/cat.hpp"
#include "common/encoding.hpp"
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/judgement.hpp"
#include "libverify/record/limits.hpp"

namespace playproof {

using simdjson::dom::element;

struct JsonAccess {
  static element get(const Json& json) { return std::bit_cast<element>(json.element_); }

  // In place, since copying a Json that was only just written makes the CPU wait.
  static void point_at(Json& json, element value) {
    json.element_ = std::bit_cast<Json::Element>(value);
  }
  static Json root(element value) {
    Json json;
    point_at(json, value);
    return json;
  }
  static void enter_member(Json& object, std::string_view key, element value) {
    object.key_ = key;
    point_at(object, value);
  }
  static void enter_item(Json& list, std::size_t number, element value) {
    if (!list.key_.empty()) list.list_key_ = std::exchange(list.key_, {});
    list.item_ = number;
    point_at(list, value);
  }
};

namespace {

simdjson::dom::object object_of(const Json& json) {
  simdjson::dom::object object;
  if (JsonAccess::get(json).get(object) != simdjson::SUCCESS)
    json.refuse("{place} must be an object, in { and }");
  return object;
}

simdjson::dom::array list_of_values(const Json& json) {
  simdjson::dom::array list;
  if (JsonAccess::get(json).get(list) != simdjson::SUCCESS)
    json.refuse("{place} must be a list, in [ and ]");
  return list;
}

// `refuse` gets the first item that is not among the names, and its position from 1.
template <typename Refuse>
std::vector<std::uint16_t> numbers_of(const Json& json, const Names& names, const Refuse& refuse,
                                      bool has_ticks = false) {
  const auto list = list_of_values(json);
  std::vector<std::uint16_t> numbers;
  numbers.reserve(list.size());
  for (const element item : list) {
    std::string_view name;
    const bool is_text = item.get(name) == simdjson::SUCCESS;
    const auto number = names.find(name);
    if (std::uint64_t idle = 0; has_ticks && item.get(idle) == simdjson::SUCCESS && idle > 0) {
      if (idle > limits::kTicks || numbers.size() + idle > limits::kTicks)
        throw BadData(reason::kPastLimit, msg("it has more than {limit} moves", limits::kTicks));
      numbers.resize(numbers.size() + static_cast<std::size_t>(idle));
      continue;
    }
    if (!number) refuse(is_text ? verbatim(in_quotes(name)) : msg("something"), numbers.size() + 1);
    numbers.push_back(*number);
  }
  return numbers;
}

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

// Of a line that is JSON as far as `before` goes.
Message cause_of(std::string_view before, std::string_view rest) {
  // A curly quote may have left the last text open, so that the next one closed it.
  const std::size_t last_text = before.substr(0, before.rfind('"')).rfind('"') + 1;
  const std::string nearby = cat(before.substr(last_text), rest.substr(0, 3));
  const auto holds = [&](std::string_view part) { return nearby.find(part) != std::string::npos; };
  const bool is_in_text = std::ranges::count(before, '"') % 2 == 1;
  if (rest.starts_with('\0') || !is_utf8(cat(before, rest)))
    return msg("the text is not in UTF-8; save the file as UTF-8");
  if (is_in_text && before.find('\\', before.rfind('"')) != std::string_view::npos)
    return msg("a backslash begins no escape; in a path, write \\\\ or /");
  if (rest.find_first_of("/#") == 0) return msg("there is a comment; remove it");
  if (rest.starts_with('`')) return msg("there is a code fence or a backtick; remove it");
  if (rest.find_first_of("{\"") == 0) return msg("a comma or a colon is missing before this");
  if (rest.starts_with('\'') || rest.starts_with("‘") || holds("“") || holds("”"))
    return msg("there are curly or single quotes; type straight double quotes (\")");
  if (is_in_text)
    return msg("a closing quote is missing, or there is a tab or line break before it");
  return msg("{text} cannot stand there; look for a missing comma, bracket or double quote",
             in_quotes(trim(rest)));
}

// Runs only on text that simdjson has refused, and decides nothing. nlohmann/json finds the place.
Message syntax_error_in(std::string_view text) {
  std::size_t at = text.find('\0');  // Which it takes for the end of the text.
  try {
    std::ignore = nlohmann::json::parse(text, [](auto&&...) { return false; });  // Keeps no value.
    if (at == std::string_view::npos) return msg("a number in it is too large");
  } catch (const nlohmann::json::parse_error& error) {
    at = std::min(error.byte - 1, text.size());
  } catch (const nlohmann::json::out_of_range&) {
    return msg("a number in it is too large");
  }
  if (trim(text.substr(at)).empty())
    return msg("it stops in the middle, so it was cut short or lacks a closing bracket");
  const bool is_last_comma =
      text.find_first_of("]}", at) == at && trim(text.substr(0, at)).ends_with(',');
  if (is_last_comma) at = text.rfind(',', at);
  const std::size_t start = text.substr(0, at).rfind('\n') + 1;
  std::string_view before = text.substr(start, at - start);
  // A text in quotes is read to its end before it is found to be out of place.
  if (text[at] == '"' && std::ranges::count(before, '"') % 2 == 1)
    before = before.substr(0, before.rfind('"'));
  const std::string_view rest = text.substr(start + before.size());
  const Message cause = is_last_comma ? msg("a comma follows the last item; remove it")
                                      : cause_of(before, rest.substr(0, rest.find('\n')));
  const auto column =
      std::ranges::count_if(before, [](char byte) { return (byte & 0xC0) != 0x80; });
  if (text.find('\n') == std::string_view::npos)  // As one line of a log is.
    return msg("at column {column}, {cause}", column + 1, cause);
  return msg("at line {line}, column {column}, {cause}",
             std::ranges::count(text.substr(0, at), '\n') + 1, column + 1, cause);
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

struct JsonDocument::Parsed {
  simdjson::dom::document document;
};

JsonDocument::JsonDocument(std::string_view text) : parsed_(std::make_unique<Parsed>()) {
  replace(text);
}

void JsonDocument::replace(std::string_view text) {
  text = without_bom(text);
  if (text.size() > limits::kRecordBytes) {
    throw BadData(reason::kPastLimit,
                  msg("it is over the limit of {limit} MiB for one record or line",
                      limits::kRecordBytes >> 20));
  }
  if (trim(text).empty()) throw BadData(reason::kEmpty, msg("it is empty; ask for the file again"));
  // These hold only scratch space, which is costly to allocate for every line of a log.
  thread_local simdjson::dom::parser parser;
  thread_local std::string padded;
  if (parser.capacity() < text.size() &&
      parser.allocate(std::bit_ceil(text.size()), limits::kNesting + 1) != simdjson::SUCCESS) {
    throw std::bad_alloc();
  }
  padded.assign(text).append(simdjson::SIMDJSON_PADDING, ' ');
  const auto error =
      parser.parse_into_document(parsed_->document, padded.data(), text.size(), false).error();
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error == simdjson::DEPTH_ERROR) {
    throw BadData(reason::kPastLimit,
                  msg("it is nested deeper than the limit of {limit} levels", limits::kNesting));
  }
  if (error != simdjson::SUCCESS) {
    throw BadData(reason::kNotJson, msg("it is not JSON: {problem}", syntax_error_in(text)));
  }
}

JsonDocument::JsonDocument(JsonDocument&& other) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&& other) noexcept = default;
JsonDocument::~JsonDocument() = default;

Json JsonDocument::root() const& {
  return JsonAccess::root(parsed_->document.root());
}

Message Json::place() const {
  if (item_ == 0) return key_.empty() ? msg("it") : verbatim(in_quotes(key_));
  if (key_.empty()) return msg("item {number} of {list}", item_, in_quotes(list_key_));
  return msg("{key} in item {number} of {list}", in_quotes(key_), item_, in_quotes(list_key_));
}

void Json::throw_malformed(Message message) {
  throw BadData(reason::kMalformed, std::move(message));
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
  std::string_view value;
  if (JsonAccess::get(*this).get(value) != simdjson::SUCCESS)
    refuse("{place} must be text, in quotes");
  return value;
}

std::int64_t Json::integer(std::int64_t least, std::int64_t most) const {
  std::int64_t value = 0;
  if (JsonAccess::get(*this).get(value) != simdjson::SUCCESS || value < least || value > most) {
    if (is_text()) refuse("{place} must be a whole number, in digits and without quotes");
    if (JsonAccess::get(*this).type() == simdjson::dom::element_type::DOUBLE)
      refuse("{place} must be a whole number, without a decimal point");
    if (least == INT64_MIN) refuse("{place} must be a whole number");
    refuse("{place} must be a whole number from {least} to {most}", least, most);
  }
  return value;
}

bool Json::boolean() const {
  bool value = false;
  if (JsonAccess::get(*this).get(value) != simdjson::SUCCESS)
    refuse("{place} must be true or false");
  return value;
}

Score Json::score() const {
  const auto score = is_text() ? parse_score(text()) : std::nullopt;
  if (!score) refuse("{place} must be a whole number in quotes, such as \"-34\"");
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
  if (as_base64) refuse("{place} must be {size} bytes in base64", out.size());
  refuse("{place} must be {size} bytes in lower-case hex", out.size());
}

std::vector<Json> Json::items() const {
  const auto list = list_of_values(*this);
  if (list.size() > limits::kMoves) {
    throw BadData(reason::kPastLimit, msg("a list has more than {limit} items", limits::kMoves));
  }
  std::vector<Json> items;
  items.reserve(list.size());
  for (const element item : list) {
    items.push_back(*this);
    JsonAccess::enter_item(items.back(), items.size(), item);
  }
  return items;
}

std::vector<std::uint16_t> Json::cards(const Rules& rules) const {
  return numbers_of(*this, rules.cards, [&](const Message& item, std::size_t number) {
    refuse("{place} has {item} as its card {number}, which is no card of this game", item, number);
  });
}

std::vector<std::uint16_t> Json::moves(const Rules& rules) const {
  return numbers_of(
      *this, rules.moves,
      [&](const Message& item, std::size_t number) {
        refuse("{place} has {item} as its move {number}, which is no move of this game", item,
               number);
      },
      rules.ticks_per_second > 0);
}

Fields Json::fields(std::initializer_list<std::string_view> known) const {
  Fields fields(*this);
  std::uint64_t seen = 0;
  const auto* found = known.begin();
  for (const auto member : object_of(*this)) {
    const std::string_view key = member.key;
    const auto is_key = [&](std::string_view name) { return name == key; };
    // Keys mostly come in the known order.
    found = std::find_if(found, known.end(), is_key);
    if (found == known.end()) found = std::ranges::find_if(known, is_key);
    if (found == known.end()) {
      std::vector<std::string_view> absent(known.begin(), known.end());
      std::erase_if(absent, [&](std::string_view name) { return peek(name).has_value(); });
      if (const auto meant = nearest(key, absent)) {
        refuse("{place} has the unknown key {key}; did you mean {meant}?", in_quotes(key),
               in_quotes(*meant));
      }
      refuse("{place} has the unknown key {key}; its keys are {known}", in_quotes(key),
             join(known, ", "));
    }
    const std::uint64_t bit = std::uint64_t{1} << (found++ - known.begin());
    if ((seen & bit) != 0) refuse("{place} has the key {key} twice", in_quotes(key));
    seen |= bit;
    fields.members_.at(fields.size_++) = {key.data(), key.size(),
                                          std::bit_cast<Element>(member.value)};
  }
  return fields;
}

Fields Json::fields_among_others(std::initializer_list<std::string_view> known) const {
  Fields fields(*this);
  for (const auto& [key, value] : members()) {
    if (std::ranges::count(known, key) > 0)
      fields.members_.at(fields.size_++) = {key.data(), key.size(), value.element_};
  }
  return fields;
}

std::vector<std::pair<std::string_view, Json>> Json::members() const {
  std::vector<std::pair<std::string_view, Json>> members;
  std::set<std::string_view> seen;
  for (const auto [key, value] : object_of(*this)) {
    if (!seen.insert(key).second) refuse("{place} has the key {key} twice", in_quotes(key));
    if (seen.size() > 1000) throw BadData(reason::kPastLimit, msg("an object has over 1000 keys"));
    JsonAccess::enter_member(members.emplace_back(key, *this).second, key, value);
  }
  return members;
}

std::optional<Json> Json::peek(std::string_view key) const {
  simdjson::dom::object object;
  if (JsonAccess::get(*this).get(object) != simdjson::SUCCESS) return std::nullopt;
  for (const auto [name, value] : object) {
    if (name != key) continue;
    Json found = *this;
    JsonAccess::enter_member(found, name, value);
    return found;
  }
  return std::nullopt;
}

bool Fields::enter(Json& json, std::string_view key) const {
  for (const Member& member : std::span(members_).first(size_)) {
    if (std::string_view(member.key, member.key_size) != key) continue;
    json.key_ = {member.key, member.key_size};
    json.element_ = member.value;
    return true;
  }
  return false;
}

std::optional<Json> Fields::find(std::string_view key) const {
  std::optional<Json> found(object_);
  if (!enter(*found, key)) found.reset();
  return found;
}

Json Fields::operator[](std::string_view key) const {
  Json found = object_;
  if (!enter(found, key)) object_.refuse("{place} lacks the key {key}", in_quotes(key));
  return found;
}

}  // namespace playproof
