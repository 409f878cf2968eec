// A message for a person: a whole English sentence or clause with named arguments. It is kept in
// its parts until it is shown, so that it can be shown in another language and another word order.
//
//   msg("move {number} ({move}) comes after the end of the game", index + 1, spelling)
//   plural("{name} has {count} card", "{name} has {count} cards", cards, name)
//
// Arguments fill the names in the order in which these first appear. One may be text, a whole
// number or another message. No argument fills {program}, the name of the running program.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace playproof {

class Voice;

class Message {
 public:
  Message();  // Says nothing.
  // Use msg() and plural(), which check the arguments against the pattern.
  Message(const char* one, const char* many, std::uint64_t count,
          std::initializer_list<Message> arguments);

  // Out of line, since they are in hundreds of places and would double the time of a build.
  Message(const Message& other);
  Message(Message&& other) noexcept;
  Message& operator=(const Message& other);
  Message& operator=(Message&& other) noexcept;
  ~Message();

  explicit operator bool() const { return one_ != nullptr || !text_.empty() || !parts_.empty(); }
  // For scripts, the wire and what().
  std::string english() const;

 private:
  friend class Voice;
  friend Message verbatim(std::string text);
  friend Message list_of(std::vector<Message> items, std::string separator);

  const char* one_ = nullptr;
  const char* many_ = nullptr;
  std::uint64_t count_ = 0;
  std::string text_;            // Without a pattern: the text itself, or a list's separator.
  std::vector<Message> parts_;  // The arguments, or a list's items.
};

// Text that is the same in every language: a name, a path, or the words of another library.
Message verbatim(std::string text);
// Messages that each stand alone, one after another. Those that say nothing are left out.
Message list_of(std::vector<Message> items, std::string separator = ", ");

// What a game says: a msg(), which can be translated, or plain text, which is shown as it is.
struct Wording : Message {
  Wording() = default;
  Wording(Message message) : Message(std::move(message)) {}
  Wording(std::string text) : Message(verbatim(std::move(text))) {}
  Wording(const char* text) : Message(verbatim(text)) {}
};

namespace detail {

__extension__ Message in_digits(__int128 number);

// The name in the braces that `text` begins with, or nothing: other braces are plain text.
constexpr std::string_view name_in_braces(std::string_view text) {
  if (!text.starts_with('{')) return {};
  std::size_t end = 1;
  while (end < text.size() && ((text[end] >= 'a' && text[end] <= 'z') || text[end] == '_')) ++end;
  return end < text.size() && text[end] == '}' ? text.substr(1, end - 1) : std::string_view();
}

// Which argument fills `name`. For a name that is not there, how many arguments there are.
constexpr std::size_t argument_for(std::string_view name, std::string_view pattern,
                                   bool is_plural) {
  std::size_t arguments = 0;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const std::string_view found = name_in_braces(pattern.substr(at));
    if (found.empty() || found == "program" || (is_plural && found == "count")) continue;
    if (found == name) break;
    if (pattern.find(pattern.substr(at, found.size() + 2)) == at) ++arguments;
  }
  return arguments;
}

template <typename Argument>
Message as_argument(const Argument& argument) {
  if constexpr (std::is_base_of_v<Message, Argument>) {
    return argument;
  } else if constexpr (requires(std::string text) { text.append(argument); }) {
    return verbatim(std::string(argument));
  } else if constexpr (std::is_same_v<Argument, char>) {
    return verbatim({argument});
  } else {
    static_assert(!std::is_floating_point_v<Argument>, "write a fraction as text first");
    return in_digits(argument);
  }
}

}  // namespace detail

// A literal with as many names as there are arguments; any other does not compile.
template <std::size_t Arguments, bool IsPlural = false>
struct Pattern {
  consteval Pattern(const char* literal) : text(literal) {
    if (detail::argument_for({}, literal, IsPlural) != Arguments)
      throw std::logic_error("the names in a message must match its arguments");
  }
  const char* text;
};

template <typename... Arguments>
Message msg(Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) {
  return {pattern.text, nullptr, 0, {detail::as_argument(arguments)...}};
}

// `count` picks the form and fills {count}. The other arguments follow the order in `many`.
template <typename... Arguments>
Message plural(const char* one, Pattern<sizeof...(Arguments), true> many, std::uint64_t count,
               const Arguments&... arguments) {
  return {one, many.text, count, {detail::as_argument(arguments)...}};
}

// Puts messages into words. Whoever shows a message is handed one; there is no global locale.
class Voice {
 public:
  // Gets an English pattern, and for a plural its singular and the count. Returns the pattern to
  // use in its place, or nothing for the English.
  using Translate = std::function<std::optional<std::string_view>(
      std::string_view english, std::optional<std::uint64_t> count)>;

  explicit Voice(std::string program = "playproof", Translate translate = {})
      : program_(std::move(program)), translate_(std::move(translate)) {}

  const std::string& program() const { return program_; }
  // The same voice, which tries these translations before its own.
  Voice preferring(Translate first) const;

  std::string say(const Message& message) const;
  template <typename... Arguments>
  std::string say(Pattern<sizeof...(Arguments)> pattern, const Arguments&... arguments) const {
    return say(msg(pattern, arguments...));
  }

 private:
  std::string program_;
  Translate translate_;
};

}  // namespace playproof
