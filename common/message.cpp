#include "common/message.hpp"

namespace playproof {

Message::Message(const char* one, const char* many, std::uint64_t count,
                 std::initializer_list<Message> arguments)
    : one_(one), many_(many), count_(count), parts_(arguments) {}

Message::Message() = default;
Message::Message(const Message&) = default;
Message::Message(Message&&) noexcept = default;
Message& Message::operator=(const Message&) = default;
Message& Message::operator=(Message&&) noexcept = default;
Message::~Message() = default;

std::string Message::english() const {
  return Voice().say(*this);
}

Message verbatim(std::string text) {
  Message message;
  message.text_ = std::move(text);
  return message;
}

Message list_of(std::vector<Message> items, std::string separator) {
  std::erase_if(items, [](const Message& item) { return !item; });
  Message message;
  if (!items.empty()) message.text_ = std::move(separator);
  message.parts_ = std::move(items);
  return message;
}

Message detail::in_digits(Int128 number) {
  return verbatim(decimal_digits(number));
}

Voice Voice::preferring(Translate first) const {
  return Voice(program_, [first = std::move(first), then = translate_](
                             std::string_view english, std::optional<std::uint64_t> count) {
    const auto found = first(english, count);
    return found || !then ? found : then(english, count);
  });
}

std::string Voice::say(const Message& message) const {
  if (message.one_ == nullptr) {
    if (message.parts_.empty()) return message.text_;
    return join(message.parts_, message.text_, [&](const Message& item) { return say(item); });
  }
  const bool is_plural = message.many_ != nullptr;
  const std::string_view fullest = is_plural ? message.many_ : message.one_;
  std::string_view rest = message.count_ == 1 ? message.one_ : fullest;
  if (translate_) {
    const auto count = is_plural ? std::optional(message.count_) : std::nullopt;
    rest = translate_(message.one_, count).value_or(rest);
  }

  // Only the pattern is searched for names, so braces in an argument stay text.
  std::string text;
  for (std::size_t brace = 0; (brace = rest.find('{')) != std::string_view::npos;) {
    const std::string_view name = detail::name_in_braces(rest.substr(brace));
    const std::size_t length = name.empty() ? 1 : name.size() + 2;
    const std::size_t argument = detail::argument_for(name, fullest, is_plural);
    text += rest.substr(0, brace);
    if (name == "program") {
      text += program_;
    } else if (is_plural && name == "count") {
      text += std::to_string(message.count_);
    } else if (argument < message.parts_.size()) {
      text += say(message.parts_[argument]);
    } else {
      text += rest.substr(brace, length);
    }
    rest.remove_prefix(brace + length);
  }
  return text.append(rest);
}

Message message_of(const std::exception& error) {
  const auto* worded = dynamic_cast<const Worded*>(&error);
  return worded != nullptr ? worded->message : verbatim(error.what());
}

}  // namespace playproof
