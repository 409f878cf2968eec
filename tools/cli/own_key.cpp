#include "tools/cli/own_key.hpp"

#include "common/cat.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

enum class IfTaken : std::uint8_t { kLeave, kReplace };

// False if it was left. Unlike a Draft, this replaces a link and not the file behind it.
bool put_key_file(const std::string& path, std::string_view text, mode_t mode, IfTaken if_taken) {
  NewFile file(folder_of(path), mode);
  if (!file) fail_on_file(FileAction::kWrite, path);
  write_all(file.descriptor(), text, path);
  if (if_taken == IfTaken::kReplace ? file.replace(path) : file.create(path)) return true;
  if (errno != EEXIST) fail_on_file(FileAction::kWrite, path);
  return false;
}

bool is_public_file_of(std::string_view text, const PublicKey& key) {
  try {
    return PublicKey::parse(text).same_key(key);
  } catch (const KeyError&) {
    return false;
  }
}

void write_own_public_file(const PublicKey& key) {
  const std::string path = own_key_path() + ".pub";
  try {
    if (exists(path)) {
      const std::string text = read_small_file(path);
      if (is_public_file_of(text, key)) return;
      // Named by its content, so that no copy takes the place of another. It may be a secret.
      const Digest digest = Hasher("leftover-key").add(bytes_of(text)).digest();
      const std::string kept = cat(path, ".old-", to_hex(first_bytes<8>(digest)));
      put_key_file(kept, text, 0600, IfTaken::kLeave);
      note(msg("{file} was left from another key, and is kept as {kept}.", path, kept));
    }
    put_key_file(path, key.file_text(), 0644, IfTaken::kReplace);
  } catch (const CommandError& error) {
    warn(msg("{problem}. Until then, take your public key from `{program} key show`",
             error.message));
  }
}

}  // namespace

std::string own_key_path() {
  return config_folder() + "/player.key";
}

bool save_as_own_key(const SecretKey& key, std::optional<std::string_view> passphrase) {
  make_folder(config_folder());
  if (!put_key_file(own_key_path(), secret_key_file(key, passphrase), 0600, IfTaken::kLeave))
    return false;
  write_own_public_file(key.public_key());
  return true;
}

void mend_own_public_file(const PublicKey& key) {
  if (exists(own_key_path() + ".pub")) write_own_public_file(key);
}

}  // namespace playproof
