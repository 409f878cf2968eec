#pragma once

#include "common/message.hpp"
#include "playproof/key.hpp"

namespace playproof {

// Nothing is wrong with the key: the system refused a file or the memory.
struct KeySystemError : WithMessage<KeyError> {
  KeySystemError(Message words, int error_number)
      : WithMessage(std::move(words)), error(error_number) {}
  int error;  // As in errno.
};

}  // namespace playproof
