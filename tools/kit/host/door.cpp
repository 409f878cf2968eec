#include "tools/kit/host/door.hpp"

#include "libverify/record/names.hpp"

namespace playproof {
namespace {

constexpr std::size_t kLoggedBytesPerDay = std::size_t{16} << 20;
constexpr std::uint64_t kLeastFreeBytes = std::uint64_t{256} << 20;
constexpr std::size_t kLinesPerConnection = 20;  // In ten seconds.

}  // namespace

Door::Door(Book& book, Disk& disk, const RefereeLimits& limits, std::function<void(Message)> warn)
    : book_(&book),
      disk_(&disk),
      warn_(std::move(warn)),
      names_(limits.names_per_day, std::chrono::hours(24)),
      bytes_(kLoggedBytesPerDay, std::chrono::hours(24)),
      lines_(kLinesPerConnection *
                 std::max(limits.connections_per_address, RefereeLimits().connections_per_address),
             std::chrono::seconds(10)) {}

void Door::warn_hourly(Message words, Time& last, Time now) {
  if (now - last < std::chrono::hours(1)) return;
  last = now;
  warn_(std::move(words));
}

std::optional<Objection> Door::objection_to_name(const std::string& name) {
  if (const auto problem = new_name_problem(name, msg("that name")))
    return Objection{"bad-name", msg("{problem}; choose another", problem->message)};
  if (book_->is_full()) return Objection{"full", msg("there is no room for another name or game")};
  if (book_->is_free(name)) return std::nullopt;
  return Objection{"name-taken",
                   msg("that name, or one that looks like it, is taken; choose another")};
}

std::optional<Objection> Door::objection_to_game(const std::string& address,
                                                 const std::string& new_name, Time now) {
  if (auto objection = new_name.empty() ? std::nullopt : objection_to_name(new_name))
    return objection;
  if (disk_->free_bytes() < kLeastFreeBytes) {
    warn_hourly(msg("under {size} MiB of the disk are free, so no new game begins; make room",
                    kLeastFreeBytes >> 20),
                warned_of_room_, now);
    return Objection{"full", msg("there is no room for another name or game")};
  }
  if (bytes_.allows(address, now) && (new_name.empty() || names_.allows(address, now)))
    return std::nullopt;
  warn_hourly(msg("the address {address} has reached its daily limit on new names or on games. If "
                  "that is your proxy's, add --trust-proxy",
                  address),
              warned_of_address_, now);
  return Objection{"address-limit", msg("this address has reached its daily limit on new names or "
                                        "on games; try again in an hour")};
}

void Door::let_in(const std::string& name, const KeyBytes& key, const std::string& address,
                  Time now) {
  names_.spend(address, 1, now);
  book_->note_joined(name, key);
}

bool Door::takes_line(const std::string& address, Time now) {
  if (now - tidied_at_ > std::chrono::minutes(1)) {
    tidied_at_ = now;
    for (Ration* ration : {&names_, &bytes_, &lines_}) ration->forget_the_rested(now);
  }
  if (!lines_.allows(address, now)) return false;
  lines_.spend(address, 1, now);
  return true;
}

}  // namespace playproof
