#include "common/cat.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/posix/input.hpp"
#include "tools/posix/shortage.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

// On a small server the kernel may kill the program, which then could not say why.
void require_memory_for_passphrase() {
  constexpr std::uint64_t kNeeded = std::uint64_t{1024 + 32} << 20;
  const std::uint64_t available = memory_within_reach();
  if (available >= kNeeded) return;
  throw CommandError(
      msg("a key with a passphrase needs over 1 GiB of memory each time it is made or used, and "
          "{available} MiB can be had here. Add --no-passphrase, as a server that starts by itself "
          "must; or make room: {limit}",
          available >> 20, limit_behind(ENOMEM)));
}

std::string choose_passphrase() {
  require_memory_for_passphrase();
  std::string passphrase = read_passphrase(msg("Passphrase for the new key: "));
  if (passphrase.empty())
    throw CommandError(msg("the passphrase is empty; for none, use --no-passphrase"));
  if (passphrase_is_typed() && read_passphrase(msg("The same again: ")) != passphrase) {
    throw CommandError(msg("the two passphrases differ, so no key was made; try again"));
  }
  return passphrase;
}

}  // namespace

ExitStatus KeyNewCommand::run(const TerminalGames& /*games*/) const {
  const std::string path = out.empty() ? default_key_path() : out;
  const std::string public_path = path + ".pub";
  for (const std::string& file : {path, public_path}) {
    if (exists(file)) {
      throw CommandError(msg(
          "{file} exists, and a key is never overwritten; choose another name with --out", file));
    }
  }
  if (out.empty()) make_folder(config_folder());
  const SecretKey key = SecretKey::generate();
  if (no_passphrase) {
    key.save(path);
  } else {
    key.save(path, choose_passphrase());
  }
  if (json) {
    print_raw(key_json(key.public_key(), path, public_path));
  } else {
    print_line(msg("Secret key: {file} (keep it private, and back it up)", path));
    print_line(msg("Public key: {file} (give it to anyone)", public_path));
    print(key.public_key().text() + '\n');
  }
  return kSuccess;
}

ExitStatus KeyShowCommand::run(const TerminalGames& games) const {
  const std::string path = file.empty() ? default_key_path() : file;
  const bool is_secret =
      exists(path) && type_of(read_small_file(path), games) == FileKind::kSecretKey;
  const PublicKey key = is_secret || file.empty() ? load_player_key(file, games).public_key()
                                                  : load_public_key(path, "`key show`", games);
  print_raw(json ? key_json(key, path, {}) : key.text() + '\n');
  return kSuccess;
}

}  // namespace playproof
