// Exceptions that keep a message.
#pragma once

#include <stdexcept>

#include "common/cat.hpp"
#include "playproof/message.hpp"

namespace playproof {

// The part of an exception that keeps its message; what() is that message in English.
struct Worded {
  Message message;
};

template <typename Error>
struct WithMessage : Error, Worded {
  explicit WithMessage(Message words) : Error(words.english()), Worded{std::move(words)} {}
};

// Something that the user gave, and can put right.
using Mistake = WithMessage<std::invalid_argument>;

// Its message, or else its what().
Message message_of(const std::exception& error);

}  // namespace playproof
