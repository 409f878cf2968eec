#include "engine/core/cat.hpp"
#include "tools/commands/commands.hpp"
#include "tools/input/file_kind.hpp"
#include "tools/input/keys.hpp"
#include "tools/output/json_output.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

std::string choose_passphrase() {
  std::string passphrase = read_passphrase("Passphrase for the new key: ");
  if (passphrase.empty()) throw Failure("the passphrase is empty; for none, use --no-passphrase");
  if (passphrase_is_typed() && read_passphrase("The same again: ") != passphrase) {
    throw Failure("the two passphrases differ, so no key was made; try again");
  }
  return passphrase;
}

}  // namespace

ExitStatus KeyNewCommand::run() const {
  const std::string path = out.empty() ? default_key_path() : out;
  const std::string public_path = path + ".pub";
  for (const std::string& file : {path, public_path}) {
    if (exists(file)) {
      throw Failure(
          cat(file, " exists, and a key is never overwritten; choose another name with --out"));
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
    print(cat("Secret key: ", path, " (keep it private, and back it up)\nPublic key: ", public_path,
              " (give it to anyone)\n", key.public_key().text(), '\n'));
  }
  return kSuccess;
}

ExitStatus KeyShowCommand::run() const {
  const std::string path = file.empty() ? default_key_path() : file;
  const bool is_secret = exists(path) && kind_of(read_small_file(path)) == FileKind::kSecretKey;
  const PublicKey key = is_secret || file.empty() ? load_player_key(file).public_key()
                                                  : load_public_key(path, "`key show`");
  print_raw(json ? key_json(key, path, {}) : key.text() + '\n');
  return kSuccess;
}

}  // namespace playproof
