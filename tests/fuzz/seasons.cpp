// What a season's server reads: its file, claims, and the member book of release 1.1.0.
#include "common/text.hpp"
#include "libverify/record/names.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/games.hpp"
#include "tests/support/memory_disk.hpp"
#include "tools/kit/host/migration.hpp"
#include "tools/kit/host/season_file.hpp"
#include "tools/kit/scan/roster.hpp"

namespace playproof::fuzz {
namespace {

using Seeds = std::vector<std::string>;

constexpr InvitationSecret kSecret{7};

const std::string& honest_claim() {
  static const std::string claim =
      write_claim(kSecret, test::key_of(100).public_key(), test::key_of(1));
  return claim;
}

std::string old_book() {
  return cat(R"({"playproof":1,"season":")", to_hex(SeasonId{}), R"(","referee":")",
             test::key_of(100).public_key().text(), "\"}\n", R"({"invite":"Sample","secret":")",
             to_hex(kSecret), "\"}\n", R"({"admit":"Sample B","key":")",
             to_hex(test::key_of(2).public_key().bytes), "\"}\n");
}

struct Migrated {
  explicit Migrated(std::string_view old) {
    migrate({std::string(old)}, disk, builtin_games());
    book.read();
  }

  test::MemoryDisk disk;
  Ledger ledger{disk, builtin_games()};
  Book book{disk, ledger};
};

void fuzz_claim(std::string_view input) {
  const auto claim = accepted([&] { return read_claim(input); });
  if (claim && std::holds_alternative<std::string>(Migrated(old_book()).book.claim(*claim)))
    require(claim->key.same_key(test::key_of(1).public_key()));
}

void fuzz_member_book(std::string_view input) {
  const Migrated migrated(input);
  for (const Entrant& member : migrated.book.members().list())
    require(is_name(member.name) && member.key != migrated.book.referee().bytes);
}

void fuzz_season_file(std::string_view input) {
  const auto plan = accepted<Mistake>([&] {
    return parse_season_file(input, catalogue(), [](const std::string& /*zone*/) {
      return [](std::int64_t local) { return local; };
    });
  });
  if (!plan) return;
  std::int64_t latest_close = -1;
  for (const Manifest& event : plan->events) {
    require(latest_close <= event.season->opens && event.season->opens <= event.season->closes);
    latest_close = event.season->closes;
  }
}

void fuzz_members_roster(std::string_view input) {
  const auto roster =
      accepted<Mistake>([&] { return parse_roster(input, "roster", {.keys_optional = true}); });
  if (roster) require(std::ranges::all_of(roster->without_key, is_name));
}

Seeds season_file_seeds() {
  return {R"({"name": "Winter", "members": "members.txt", "events": [
    {"name": "A", "rules": "calc-1", "attempts": 3, "opens": "2027-01-04", "closes": "2027-01-10"},
    {"name": "B", "rules": "blackjack-1", "opens": "2027-01-11T09:00+09:00",
     "closes": "2027-01-17"}]})"};
}

Seeds members_roster_seeds() {
  const std::string key = test::key_of(1).public_key().text();
  return {cat("샘플 A\nB ", key, " # b\n"), cat("이름,키\nA,\n\"B, b\",", key, '\n')};
}

const bool seasons_added =
    add_target({"claim", fuzz_claim, [] { return Seeds{honest_claim()}; }}) &&
    add_target({"member-book", fuzz_member_book, [] { return Seeds{old_book()}; }}) &&
    add_target({"season-file", fuzz_season_file, season_file_seeds}) &&
    add_target({"members-roster", fuzz_members_roster, members_roster_seeds});

}  // namespace
}  // namespace playproof::fuzz
