#pragma once

#include "common/message.hpp"

namespace playproof {

// As strerror(), which needs an installed locale to translate. A rare error stays in its words.
Message system_words(int error);

enum class FileAction : std::uint8_t { kOpen, kRead, kWrite, kList, kMakeFolder };

// "cannot write PATH: why; what to do". Without a `fix`, it gives the usual one for that errno.
Message file_problem(FileAction action, const std::string& path, int error, Message fix = {});

}  // namespace playproof
