// Keys as the command line names them. All of these throw CommandError.
#pragma once

#include <string>

#include "playproof/key.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof {

// Asks for the passphrase if the key has one.
SecretKey load_secret_key(const std::string& path, const Catalogue& catalogue);
// Makes the user's own key, with no passphrase. False if they have one.
bool make_own_key_if_missing();
// With no path, the user's own key, which is made on first use.
SecretKey load_player_key(const std::string& path, const Catalogue& catalogue);
// A .pub file, or the key as text.
PublicKey load_public_key(const std::string& file_or_text, std::string_view flag,
                          const Catalogue& catalogue);

}  // namespace playproof
