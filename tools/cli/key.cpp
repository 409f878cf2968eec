#include "common/cat.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/own_key.hpp"
#include "tools/kit/report/json.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/process/shortage.hpp"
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

std::string choose_passphrase(Variable variable) {
  require_memory_for_passphrase();
  std::string passphrase = read_passphrase(msg("New passphrase: "), variable);
  if (passphrase.empty())
    throw CommandError(msg("the passphrase is empty; for none, use --no-passphrase"));
  if (passphrase_is_typed(variable) &&
      read_passphrase(msg("The same again: "), variable) != passphrase) {
    throw CommandError(msg("the two passphrases differ, so nothing was written; try again"));
  }
  return passphrase;
}

[[noreturn]] void refuse_to_overwrite(const std::string& file) {
  throw CommandError(
      msg("{file} exists, and a key is never overwritten; choose another name with --out", file));
}

}  // namespace

ExitStatus KeyNewCommand::run(const TerminalGames& /*games*/) const {
  const std::string path = out.empty() ? own_key_path() : out;
  const std::string public_path = path + ".pub";
  if (exists(path)) refuse_to_overwrite(path);
  // Outside the user's own folder, it may well be the copy of someone else's public key.
  if (!out.empty() && exists(public_path)) refuse_to_overwrite(public_path);
  const SecretKey key = SecretKey::generate();
  std::optional<std::string> passphrase;
  if (!no_passphrase) passphrase = choose_passphrase(Variable::kCounts);
  if (!out.empty()) {
    key.save(path, passphrase);
  } else if (!save_as_own_key(key, passphrase)) {
    refuse_to_overwrite(path);
  }
  if (json) {
    print_raw(key_json(key.public_key(), path, public_path, true));
  } else {
    print_line(msg("Secret key: {file} (keep it private, and back it up)", path));
    print_line(msg("Public key: {file} (give it to anyone)", public_path));
    print(key.public_key().text() + '\n');
  }
  return kSuccess;
}

ExitStatus KeyShowCommand::run(const TerminalGames& games) const {
  const std::string path = file.empty() ? own_key_path() : file;
  const bool is_new = file.empty() && make_own_key_if_missing();
  const bool is_secret = file.empty() || (exists(path) && type_of(read_small_file(path), games) ==
                                                              FileKind::kSecretKey);
  const PublicKey key = is_secret ? load_player_key(file, games).public_key()
                                  : load_public_key(path, "`key show`", games);
  if (is_new) {
    note(
        msg("You had no key here, so this one is new. To use your key from another machine, put "
            "its file in place of {file}.",
            path));
  }
  print_raw(json ? key_json(key, path, {}, is_new) : key.text() + '\n');
  return kSuccess;
}

ExitStatus KeyPassphraseCommand::run(const TerminalGames& games) const {
  const std::string path = file.empty() ? own_key_path() : file;
  if (file.empty() && !exists(path))
    throw CommandError(msg("you have no key yet; make one with `{program} key new`"));
  if (path == "-" || (exists(path) && !is_regular_file(path)))
    throw CommandError(
        msg("{file} is not a file that can be written again; name the key's file", path));
  const SecretKey key = load_secret_key(path, games);
  const bool was_locked = SecretKey::needs_passphrase(read_small_file(path));
  Draft draft(path);
  // The variable, if it is set, has given the old one.
  draft.write(no_passphrase
                  ? secret_key_file(key, std::nullopt)
                  : secret_key_file(key, choose_passphrase(was_locked ? Variable::kIgnored
                                                                      : Variable::kCounts)));
  draft.commit();
  if (json) {
    print_raw(key_json(key.public_key(), path, {}, false));
  } else {
    print_line(no_passphrase
                   ? msg("{file} now has no passphrase.", path)
                   : msg("{file} now has the new passphrase. Any copy of it is as it was.", path));
  }
  return kSuccess;
}

}  // namespace playproof
