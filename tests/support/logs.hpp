// Logs as an organiser with the real key could write them, honestly or not.
#pragma once

#include "libverify/event/auditor.hpp"
#include "tests/support/games.hpp"

namespace playproof::test {

using Lines = std::vector<std::string>;

Lines lines_of(std::string_view text);
std::string text_of(const Lines& lines);
std::string line_of(const Record& record);

// Three greedy bots and a random one, or with `refereed` two sample players with two attempts each.
Manifest sample_manifest(bool refereed, std::uint8_t salt = 0);

class Organiser {
 public:
  explicit Organiser(Manifest manifest, std::uint64_t key_number = 100);

  SlotSecret secret(std::uint64_t slot) const;
  Header header(std::uint64_t slot) const;
  Header header(std::uint64_t slot, const SecretKey& player) const;
  // Both are signed by the player too, if one is given.
  Record start(const Header& header, const SecretKey& player) const;
  Record game(const Header& header, const SlotSecret& secret,
              const SecretKey* player = nullptr) const;
  Record game(std::uint64_t slot) const { return game(header(slot), secret(slot)); }

  // The manifest and every game of a tournament, without a closing line.
  Lines open_log() const;
  // Adds the closing line that best fits whatever the lines are, changed by `edit` before signing.
  Lines closed(Lines lines, const std::function<void(Closing&)>& edit = [](Closing&) {}) const;

  SecretKey key;
  Event event;
};

Audit audit_of(const Lines& lines, const std::vector<Receipt>& receipts = {});
// "invalid: game-missing@4 wrong-hash@9".
std::string findings_of(const Audit& audit);

Auditor auditor_of_text(std::string_view text, const std::vector<Receipt>& receipts = {},
                        const Registry& games = builtin_games());
// Nothing if it falls back to the full audit.
std::optional<Audit> quick_audit_of(std::string text);

}  // namespace playproof::test
