// What a season's server reads: its file, its member book, and claims.
#include "common/text.hpp"
#include "libverify/record/names.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/games.hpp"
#include "tools/kit/host/member_book.hpp"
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

const Seeds& book_lines() {
  static const Seeds lines{
      MemberBook::first_line({}, test::key_of(100).public_key()),
      cat(R"({"invite":"Sample","secret":")", to_hex(kSecret), "\"}\n"),
      MemberBook::admission_line({"Sample", test::key_of(2).public_key().bytes}),
      MemberBook::admission_line({"Sample", test::key_of(3).public_key().bytes}),
      MemberBook::retirement_line(test::key_of(4).public_key().bytes),
      MemberBook::site_line("https://games.example.org/"),
      MemberBook::end_line()};
  return lines;
}

void fuzz_claim(std::string_view input) {
  const auto claim = accepted([&] { return read_claim(input); });
  if (!claim) return;
  MemberBook book;
  book.take(book_lines()[0]);
  book.take(book_lines()[1]);
  if (std::holds_alternative<MemberBook::Granted>(book.judge(*claim)))
    require(claim->key.same_key(test::key_of(1).public_key()));
}

void fuzz_member_book(std::string_view input) {
  MemberBook book;
  for (const std::string_view line : split(input, '\n')) {
    accepted([&] {
      book.take(line);
      return true;
    });
  }
  std::set<KeyBytes> keys;
  for (const auto& [name, key] : book.admissions())
    require(is_name(name) && keys.insert(key).second && key != book.referee().bytes);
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
    require(latest_close < event.season->opens && event.season->opens <= event.season->closes);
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
    add_target({"member-book", fuzz_member_book, [] { return Seeds{join(book_lines(), "")}; }}) &&
    add_target({"season-file", fuzz_season_file, season_file_seeds}) &&
    add_target({"members-roster", fuzz_members_roster, members_roster_seeds});

}  // namespace
}  // namespace playproof::fuzz
