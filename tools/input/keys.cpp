#include "tools/input/keys.hpp"

#include <sys/stat.h>

#include "engine/core/cat.hpp"
#include "libverify/record/text.hpp"
#include "tools/input/file_kind.hpp"
#include "tools/system/failure.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

std::string read_key_file(const std::string& path) {
  std::string text = read_small_file(path);
  const FileKind kind = kind_of(text);
  if (kind != FileKind::kSecretKey && kind != FileKind::kPublicKey && kind != FileKind::kText) {
    throw Failure(cat("a key is needed, but ", what_it_is(path, kind)));
  }
  return text;
}

}  // namespace

std::string default_key_path() {
  return config_folder() + "/player.key";
}

SecretKey load_secret_key(const std::string& path) {
  if (!exists(path) && kind_of(path) == FileKind::kSecretKey) {
    throw Failure("give the secret key's file, not its text, which other users could see");
  }
  const std::string text = read_key_file(path);
  try {
    const bool locked = SecretKey::needs_passphrase(text);
    // Only a warning: files on a Windows drive under WSL cannot have other permissions.
    if (struct stat info{}; ::stat(path.c_str(), &info) == 0 && (info.st_mode & 077) != 0) {
      warn(cat("the permissions of ", path, " let other users read it; run: chmod 600 ", path));
    }
    return SecretKey::parse(text,
                            locked ? read_passphrase(cat("Passphrase for ", path, ": ")) : "");
  } catch (const KeyError& error) {
    throw Failure(cat("cannot use ", path, " as a secret key: ", error.what()));
  }
}

SecretKey load_player_key(const std::string& path) {
  if (!path.empty()) return load_secret_key(path);
  const std::string own = default_key_path();
  if (exists(own)) return load_secret_key(own);
  make_folder(config_folder());
  const SecretKey key = SecretKey::generate();
  key.save(own);
  note(cat("Made your key, ", own, ". Keep it: it is what makes your games yours."));
  return key;
}

PublicKey load_public_key(const std::string& file_or_text, std::string_view flag) {
  const bool is_text = !exists(file_or_text) && (trim(file_or_text).starts_with("RW") ||
                                                 file_or_text.starts_with("untrusted comment:"));
  try {
    return PublicKey::parse(is_text ? file_or_text : read_key_file(file_or_text));
  } catch (const KeyError& error) {
    throw Failure(cat("cannot use ", is_text ? "that text" : file_or_text, " for ", flag, ": ",
                      error.what()));
  }
}

}  // namespace playproof
