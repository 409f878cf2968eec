#include "tools/posix/process/launch.hpp"

#include <fstream>
#include <sstream>

#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof {
namespace {

// Unlabelled, so that b2sum gives the same.
Digest plain_hash(std::istream& bytes) {
  crypto_generichash_state state;
  Digest digest{};
  crypto_generichash_init(&state, nullptr, 0, digest.size());
  for (std::array<char, 65536> piece; bytes.read(piece.data(), piece.size()).gcount() > 0;)
    crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(piece.data()),
                              bytes.gcount());
  crypto_generichash_final(&state, digest.data(), digest.size());
  return digest;
}

}  // namespace

std::optional<Digest> Launch::digest() const {
  if (own.empty()) return std::nullopt;
  start_sodium();
  std::multiset<std::string> lines;
  for (const auto& [path, stamp] : own) {
    std::ifstream file(path, std::ios::binary);
    if (!file) fail_on_file(FileAction::kRead, path);
    lines.insert(to_hex(plain_hash(file)) + '\n');
  }
  std::istringstream list(join(lines, ""));
  return plain_hash(list);
}

void Launch::check_unchanged() const {
  for (const Path& program : programs) {
    if (!exists(program.string()))
      throw CommandError(
          msg("{file} is gone, so a program cannot start; put it back", program.string()),
          kInconclusive);
  }
  if (!must_not_change) return;
  for (const auto& [path, stamp] : own) {
    if (stamp_of(path) != stamp)
      throw CommandError(
          msg("{file} has changed while its program was playing; put it back", path.string()),
          kInconclusive);
  }
}

}  // namespace playproof
