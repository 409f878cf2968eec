#pragma once

#include <functional>
#include <stdexcept>

#include "common/message.hpp"

namespace playproof {

enum ExitStatus : int { kSuccess = 0, kFoundInvalid = 1, kWrongCall = 2, kInconclusive = 3 };

// Ends a command. The message names the file, the place and the fix.
struct CommandError : WithMessage<std::runtime_error> {
  explicit CommandError(Message words, ExitStatus exit_status = kWrongCall)
      : WithMessage(std::move(words)), status(exit_status) {}
  ExitStatus status;
};

// How code that prints nothing tells the user something and goes on.
using Tell = std::function<void(const Message&)>;

}  // namespace playproof
