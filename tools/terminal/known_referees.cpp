#include "tools/terminal/known_referees.hpp"

#include <fstream>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/posix/files/files.hpp"

namespace playproof {
namespace {

std::string address_file_of(const EventId& event) {
  return cat(folder_of(games_folder()), "/referees/", to_hex(event));
}

}  // namespace

void remember_referee(const EventId& event, const std::string& address) {
  if (address_of_referee(event) == address) return;
  make_folder(folder_of(address_file_of(event)));
  write_file(address_file_of(event), address + '\n');
}

std::string address_of_referee(const EventId& event) {
  std::string address;
  std::ifstream(address_file_of(event)) >> address;
  return printable(address);
}

}  // namespace playproof
