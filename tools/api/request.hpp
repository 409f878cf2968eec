// A request's fields. A field that nobody asks for is refused, since a misspelt requirement must
// not pass for none.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "common/message.hpp"
#include "common/text.hpp"

namespace playproof::api {

class Fields {
 public:
  explicit Fields(const nlohmann::json& object) : object_(&object) {}

  // These throw Mistake. Null counts as left out.
  std::optional<std::string> text(const char* name) {
    const nlohmann::json* value = take(name);
    if (value != nullptr && !value->is_string()) refuse(msg("{field} must be text", name));
    return value != nullptr ? std::optional(value->get<std::string>()) : std::nullopt;
  }
  // One text, or a list of them.
  std::vector<std::string> texts(const char* name) {
    const nlohmann::json* value = take(name);
    if (value == nullptr) return {};
    std::vector<std::string> all;
    for (const nlohmann::json& each : *value) {
      if (!each.is_string() || value->is_object()) refuse(msg("{field} must be text", name));
      all.push_back(each.get<std::string>());
    }
    return all;
  }
  bool flag(const char* name) {
    const nlohmann::json* value = take(name);
    if (value != nullptr && !value->is_boolean())
      refuse(msg("{field} must be true or false", name));
    return value != nullptr && value->get<bool>();
  }
  const nlohmann::json* take(const char* name) {
    taken_.insert(name);
    const auto found = object_->find(name);
    return found == object_->end() || found->is_null() ? nullptr : &*found;
  }
  void refuse_others() const {
    for (const auto& field : object_->items()) {
      if (!taken_.contains(field.key()))
        refuse(msg("there is no option {name}", in_quotes(field.key())));
    }
  }

 private:
  [[noreturn]] static void refuse(const Message& problem) { throw Mistake(problem); }

  const nlohmann::json* object_;
  std::set<std::string> taken_;
};

}  // namespace playproof::api
