// The files of the user's own key. Any number of commands may work on them at once, with no lock:
// one of them gets to create the secret, and all else is the same whoever does it.
#pragma once

#include "playproof/key.hpp"

namespace playproof {

std::string own_key_path();
// False, with nothing written, if there is a key by now. Throws CommandError.
bool save_as_own_key(const SecretKey& key, std::optional<std::string_view> passphrase);
// If the .pub file is left from another key, it is kept under a new name and replaced. Nothing
// depends on that file, so a failure is only a warning.
void mend_own_public_file(const PublicKey& key);

}  // namespace playproof
