#include "tools/kit/report/season_page.hpp"

#include "common/message.hpp"
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"

namespace playproof {
namespace {

void replace_in_page(std::string& page, std::string_view old_text, const std::string& new_text) {
  const std::size_t at = page.find(old_text);
  if (at == std::string::npos) throw std::logic_error(cat("the page lacks ", old_text));
  page.replace(at, old_text.size(), new_text);
}

}  // namespace

std::string site_address(std::string_view typed, std::string_view flag) {
  constexpr std::string_view kInHost = "abcdefghijklmnopqrstuvwxyz0123456789-.:";
  constexpr std::string_view kInPath = "abcdefghijklmnopqrstuvwxyz0123456789-._~%/";
  // An invitation's link will do, without its secret.
  std::string site(trim(typed.substr(0, typed.find('#'))));
  if (!site.ends_with('/')) site += '/';
  const std::string lower = lower_ascii(site);
  const std::size_t host = lower.starts_with("https://") ? 8 : lower.starts_with("http://") ? 7 : 0;
  const std::size_t path = lower.find_first_not_of(kInHost, host);
  if (host == 0 || path == host || path == std::string::npos || lower[path] != '/' ||
      lower.find_first_not_of(kInPath, path) != std::string::npos) {
    throw Mistake(
        msg("{flag} {text} is not an address such as {example}; write "
            "it in ASCII, with a host name or an IPv4 address, and with no query",
            flag, in_quotes(typed.substr(0, typed.find('#'))), "https://games.example.org/"));
  }
  return lower.substr(0, path) + site.substr(path);
}

// In base64, so that no source can end its element.
std::string page_with_rules(std::string page, const Catalogue& games) {
  constexpr std::string_view kPlace = R"(<script type="text/plain" id="rules">)";
  std::string sources(kPlace);
  for (const GameEntry& game : games.entries()) {
    if (!game.source.empty()) sources += to_base64(bytes_of(game.source)) + ' ';
  }
  replace_in_page(page, kPlace, sources);
  return page;
}

std::string season_page(std::string page, const std::string& site, const PublicKey& referee) {
  const std::string sources = site.empty() ? "'self'" : cat(site, " ws", site.substr(4));
  replace_in_page(page, "default-src 'none';",
                  cat("default-src 'none'; connect-src ", sources, ';'));
  replace_in_page(page, R"(<meta name="playproof-season" content="">)",
                  cat(R"(<meta name="playproof-season" content=")", site.empty() ? "./" : site,
                      R"(" data-referee=")", referee.text(), R"(">)"));
  return page;
}

}  // namespace playproof
