#include "tools/cli/keys.hpp"

#include <sys/stat.h>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/crypto/key_system_error.hpp"
#include "tools/cli/own_key.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/program_shell.hpp"

namespace playproof {
namespace {

SecretKey unlock_key(const std::string& text, const std::string& passphrase) {
  try {
    return SecretKey::parse(text, passphrase);
  } catch (const KeyError&) {
    // Release 1.0.0 took the BOM of a piped file for part of the passphrase.
    return SecretKey::parse(text, "\xEF\xBB\xBF" + passphrase);
  }
}

}  // namespace

SecretKey load_secret_key(const std::string& path, const Catalogue& catalogue) {
  if (!exists(path) && type_of(path, catalogue) == FileKind::kSecretKey) {
    throw CommandError(
        msg("give the secret key's file, not its text, which other users could see"));
  }
  const std::string text = read_small_file(path);
  require_key_file(text, path, catalogue);
  try {
    const bool locked = SecretKey::needs_passphrase(text);
    // Only a warning: files on a Windows drive under WSL cannot have other permissions.
    if (struct stat info{}; ::stat(path.c_str(), &info) == 0 && (info.st_mode & 077) != 0) {
      warn(msg("the permissions of {file} let other users read it; run: chmod 600 {file}", path));
    }
    return locked ? unlock_key(text, read_passphrase(msg("Passphrase for {file}: ", path)))
                  : SecretKey::parse(text, "");
  } catch (const KeySystemError&) {
    throw;
  } catch (const KeyError& error) {
    throw CommandError(
        msg("cannot use {file} as a secret key: {problem}", path, message_of(error)));
  }
}

bool make_own_key_if_missing() {
  if (exists(own_key_path()) || !save_as_own_key(SecretKey::generate(), std::nullopt)) return false;
  note(msg("Made your key, {file}. Keep it: it is what makes your games yours.", own_key_path()));
  return true;
}

SecretKey load_player_key(const std::string& path, const Catalogue& catalogue) {
  if (!path.empty()) return load_secret_key(path, catalogue);
  make_own_key_if_missing();
  const SecretKey key = load_secret_key(own_key_path(), catalogue);
  mend_own_public_file(key.public_key());
  return key;
}

PublicKey load_public_key(const std::string& file_or_text, std::string_view flag,
                          const Catalogue& catalogue) {
  PublicKey key;
  fetch_for(public_key_in(key_at(ProgramShell(catalogue), file_or_text), std::string(flag),
                          catalogue, [&](const PublicKey& read) { key = read; }));
  return key;
}

}  // namespace playproof
