#pragma once

#include <stdexcept>
#include <string>

namespace playproof {

enum ExitStatus : int { kSuccess = 0, kFoundInvalid = 1, kWrongCall = 2, kRefused = 3 };

// Something the user can put right. The message names the file, the place and the fix.
struct Failure : std::runtime_error {
  explicit Failure(const std::string& message, ExitStatus exit_status = kWrongCall)
      : runtime_error(message), status(exit_status) {}
  ExitStatus status;
};

}  // namespace playproof
