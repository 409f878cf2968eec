// Takes what release 1.1.0 kept beside its logs into the store: the journals and the member book.
#pragma once

#include "tools/kit/host/book.hpp"

namespace playproof {

struct OldFiles {
  std::optional<std::string> book;
  std::map<std::uint64_t, std::string> journals;  // By event.
};

// Within a transaction, on an empty store. Gives warnings. Throws Mistake for a log that is behind
// its journal, since that would deal decks that players have seen.
std::vector<Message> migrate(const OldFiles& old, Disk& disk, const Registry& games);

}  // namespace playproof
