#include "playproof/key.hpp"

#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "common/cat.hpp"
#include "common/message.hpp"
#include "common/new_file.hpp"
#include "common/system_words.hpp"
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/crypto/key_system_error.hpp"

namespace playproof {
namespace {

constexpr std::string_view kComment = "untrusted comment:";

struct PublicKeyFile {
  std::array<std::uint8_t, 2> algorithm{'E', 'd'};
  std::array<std::uint8_t, 8> id{};
  std::array<std::uint8_t, 32> key{};
};

struct SecretKeyFile {
  std::array<std::uint8_t, 2> algorithm{'E', 'd'};
  std::array<std::uint8_t, 2> kdf{};  // "Sc" for scrypt, zero without a passphrase.
  std::array<std::uint8_t, 2> checksum_algorithm{'B', '2'};
  std::array<std::uint8_t, 32> salt{};
  std::array<std::uint8_t, 8> operations{};
  std::array<std::uint8_t, 8> memory{};
  struct Locked {
    std::array<std::uint8_t, 8> id{};
    std::array<std::uint8_t, 64> key{};
    std::array<std::uint8_t, 32> checksum{};
  } locked;
};
static_assert(sizeof(PublicKeyFile) == 42 && sizeof(SecretKeyFile) == 158);

constexpr std::array<std::uint8_t, 2> kScrypt{'S', 'c'};
// minisign's own cost, and the most that a key file may ask of us.
constexpr std::uint64_t kOperations = crypto_pwhash_scryptsalsa208sha256_OPSLIMIT_SENSITIVE;
constexpr std::uint64_t kMemory = crypto_pwhash_scryptsalsa208sha256_MEMLIMIT_SENSITIVE;

template <typename Layout>
std::span<std::uint8_t> raw(Layout& layout) {
  return {reinterpret_cast<std::uint8_t*>(&layout), sizeof layout};
}

template <typename Layout>
struct Wiped : Layout {
  ~Wiped() { sodium_memzero(static_cast<Layout*>(this), sizeof(Layout)); }
};

std::uint64_t load_number(const std::array<std::uint8_t, 8>& bytes) {
  std::uint64_t number = 0;
  for (std::size_t i = 8; i-- > 0;) number = number << 8 | bytes[i];
  return number;
}

std::array<std::uint8_t, 8> store_number(std::uint64_t number) {
  std::array<std::uint8_t, 8> bytes{};
  for (std::size_t i = 0; i < 8; ++i) bytes[i] = static_cast<std::uint8_t>(number >> (8 * i));
  return bytes;
}

// The one line that is neither blank nor the comment.
std::string_view key_line(std::string_view text) {
  std::string_view found;
  const char line_end = text.find('\n') == std::string_view::npos ? '\r' : '\n';
  for (const std::string_view whole_line : split(without_bom(text), line_end)) {
    // A key copied from a web page has no-break spaces, in its comment too.
    const std::string_view line = trim(whole_line.substr(0, whole_line.find("\u00A0")));
    if (line.empty() || line.starts_with("untrusted")) continue;
    if (!found.empty())
      throw WithMessage<KeyError>(msg("it has more lines than a key file, which holds one key"));
    found = line;
  }
  if (found.empty()) throw WithMessage<KeyError>(msg("it holds no key"));
  return found;
}

bool decode_secret(std::string_view line, SecretKeyFile& file) {
  std::size_t size = 0;
  return sodium_base642bin(raw(file).data(), sizeof file, line.data(), line.size(), nullptr, &size,
                           nullptr, sodium_base64_VARIANT_ORIGINAL) == 0 &&
         size == sizeof file;
}

void read_secret(std::string_view text, SecretKeyFile& file) {
  const std::string_view line = key_line(text);
  if (PublicKeyFile other; from_base64(line, raw(other))) {
    throw WithMessage<KeyError>(
        msg("it is a public key; give the secret key, the file without .pub"));
  }
  const SecretKeyFile expected;
  if (!decode_secret(line, file) || file.algorithm != expected.algorithm ||
      file.checksum_algorithm != expected.checksum_algorithm ||
      (file.kdf != kScrypt && file.kdf != expected.kdf)) {
    throw WithMessage<KeyError>(msg("it is not a minisign secret key, or it was cut short"));
  }
}

Digest checksum_of(const SecretKeyFile& file) {
  crypto_generichash_state state;
  Digest checksum;
  crypto_generichash_init(&state, nullptr, 0, checksum.size());
  for (const ByteView part :
       {ByteView(file.algorithm), ByteView(file.locked.id), ByteView(file.locked.key)}) {
    crypto_generichash_update(&state, part.data(), part.size());
  }
  crypto_generichash_final(&state, checksum.data(), checksum.size());
  return checksum;
}

// Locks an open key, and opens a locked one.
void apply_passphrase(SecretKeyFile& file, std::string_view passphrase) {
  const std::uint64_t operations = load_number(file.operations);
  const std::uint64_t memory = load_number(file.memory);
  if (operations > kOperations || memory > kMemory) {
    throw WithMessage<KeyError>(
        msg("it asks for more work than any minisign key does, so it is damaged"));
  }
  Wiped<SecretKeyFile::Locked> stream;
  const std::string terminated(passphrase);
  if (crypto_pwhash_scryptsalsa208sha256(raw(stream).data(), sizeof stream, terminated.c_str(),
                                         terminated.size(), file.salt.data(), operations,
                                         static_cast<std::size_t>(memory)) != 0) {
    throw KeySystemError(msg("a passphrase needs 1 GiB of free memory, which could not be had"),
                         ENOMEM);
  }
  for (std::size_t i = 0; i < sizeof stream; ++i) raw(file.locked)[i] ^= raw(stream)[i];
}

void create_file(const std::string& path, std::string_view text, mode_t mode) {
  const std::string folder = std::filesystem::path(path).parent_path();
  NewFile file(folder.empty() ? "." : folder, mode);
  if (file) {
    errno = ENOSPC;  // What a short write means.
    if (::write(file.descriptor(), text.data(), text.size()) == std::ssize(text) &&
        file.create(path))
      return;
  }
  const int error = errno;
  if (error == EEXIST) {
    throw WithMessage<KeyError>(
        msg("{path} exists, and a key is never overwritten; choose another name", path));
  }
  throw KeySystemError(msg("cannot create {path}: {cause}", path, system_words(error)), error);
}

}  // namespace

PublicKey PublicKey::parse(std::string_view text) {
  PublicKeyFile file;
  if (!from_base64(text, raw(file))) {
    const std::string_view line = key_line(text);
    if (Wiped<SecretKeyFile> secret; decode_secret(line, secret)) {
      throw WithMessage<KeyError>(
          msg("it is a secret key, which must stay private; give the .pub file"));
    }
    if (!from_base64(line, raw(file))) file.algorithm = {};
  }
  if (file.algorithm != PublicKeyFile().algorithm) {
    throw WithMessage<KeyError>(
        msg("it is not a public key, which is 56 characters that begin with RW"));
  }
  return {file.id, file.key};
}

std::string PublicKey::text() const {
  PublicKeyFile file{.id = id, .key = bytes};
  return to_base64(raw(file));
}

std::string PublicKey::file_text() const {
  auto number = id;
  std::ranges::reverse(number);
  return cat(kComment, " minisign public key ", upper_ascii(to_hex(number)), '\n', text(), '\n');
}

SecretKey::~SecretKey() {
  sodium_memzero(secret_.data(), secret_.size());
}

SecretKey SecretKey::generate() {
  const Wiped<Seed> seed{random_bytes<Seed>()};
  return from_seed(seed);
}

SecretKey SecretKey::from_seed(const std::array<std::uint8_t, 32>& seed) {
  start_sodium();
  SecretKey key;
  crypto_sign_seed_keypair(key.public_key_.bytes.data(), key.secret_.data(), seed.data());
  key.public_key_.id = first_bytes<8>(Hasher("key-id").add(key.public_key_.bytes).digest());
  return key;
}

bool SecretKey::needs_passphrase(std::string_view file_text) {
  Wiped<SecretKeyFile> file;
  read_secret(file_text, file);
  return file.kdf == kScrypt;
}

SecretKey SecretKey::parse(std::string_view file_text, std::string_view passphrase) {
  start_sodium();
  Wiped<SecretKeyFile> file;
  read_secret(file_text, file);
  const bool locked = file.kdf == kScrypt;
  if (locked) apply_passphrase(file, passphrase);
  // minisign leaves the checksum of a key without a passphrase zero.
  if (file.locked.checksum != checksum_of(file) && (locked || file.locked.checksum != Digest{})) {
    throw WithMessage<KeyError>(locked ? msg("the passphrase is wrong")
                                       : msg("it is damaged; restore it from a backup"));
  }
  const Wiped<Seed> seed{first_bytes<32>(file.locked.key)};
  SecretKey key = from_seed(seed);
  // Signing with halves that do not match would give the secret away.
  if (key.secret_ != file.locked.key)
    throw WithMessage<KeyError>(msg("it is damaged; restore it from a backup"));
  key.public_key_.id = file.locked.id;
  return key;
}

std::string secret_key_file(const SecretKey& key, std::optional<std::string_view> passphrase,
                            LockCost cost) {
  Wiped<SecretKeyFile> file;
  file.locked.id = key.public_key().id;
  file.locked.key = SecretKeyAccess::secret(key);
  file.locked.checksum = checksum_of(file);
  if (passphrase) {
    file.kdf = kScrypt;
    file.salt = random_bytes<Digest>();
    file.operations = store_number(cost == LockCost::kPhones ? kOperations / 8 : kOperations);
    file.memory = store_number(cost == LockCost::kPhones ? kMemory / 16 : kMemory);
    apply_passphrase(file, *passphrase);
  }
  return cat(kComment, " minisign ", passphrase ? "encrypted " : "", "secret key\n",
             to_base64(raw(file)), '\n');
}

void SecretKey::save(const std::string& path, std::optional<std::string_view> passphrase) const {
  create_file(path, secret_key_file(*this, passphrase), 0600);
  try {
    create_file(path + ".pub", public_key_.file_text(), 0644);
  } catch (const KeyError&) {
    ::unlink(path.c_str());
    throw;
  }
}

}  // namespace playproof
