// The page as a season's server sends it, or as a member keeps a copy of it.
#pragma once

#include <string>

#include "playproof/key.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof {

// An http or https address, ending in a slash, that is safe within a policy and an attribute.
// Throws Mistake, which names `flag`.
std::string site_address(std::string_view typed, std::string_view flag);

// The page may then reach that site and nothing else. With no `site`, it is the one that serves it.
std::string season_page(std::string page, const std::string& site, const PublicKey& referee);

// The page, with the catalogue's files of rules built in.
std::string page_with_rules(std::string page, const Catalogue& games);

}  // namespace playproof
