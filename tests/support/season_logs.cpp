#include "tests/support/season_logs.hpp"

#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/host/refereed_game.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof::test {
namespace {

constexpr std::int64_t kSampleWeek = std::int64_t{7} * 24 * 3600;

}  // namespace

Manifest first_of_season(std::uint8_t season_id) {
  Manifest manifest = sample_manifest(true, season_id);
  manifest.name = "Weekly 1";
  manifest.move_time_ms = 0;
  manifest.entrants.push_back({"Sample D", "", key_of(4).public_key().bytes});
  manifest.season = {.id = {season_id},
                     .name = "Sample Cup",
                     .opens = kNoon,
                     .closes = kNoon + kSampleWeek - 1,
                     .served_client = true};
  return manifest;
}

SeasonLog::SeasonLog(Manifest manifest, std::uint64_t key_number)
    : time(manifest.time),
      referee_(std::move(manifest), key_number),
      members_(referee_.event.manifest()),
      latest_(referee_.event.digest()),
      closes_(referee_.event.manifest().season->closes) {
  lines.push_back(write_manifest(referee_.event.manifest()));
}

void SeasonLog::admit(const std::string& name, std::uint64_t key_number) {
  amend({Change::Kind::kKey, name, key_of(key_number).public_key().bytes, members_.key_of(name)});
}

void SeasonLog::void_latest() {
  VoidLine line{slots_, time};
  sign_void_line(line, referee_.event.digest(), referee_.key);
  latest_ = line.digest(referee_.event.digest());
  lines.push_back(write_void_line(line, referee_.event.manifest()));
}

void SeasonLog::amend(const Change& change) {
  MemberLine line{++member_lines_, latest_, change, time};
  sign_member_line(line, referee_.event.digest(), referee_.key);
  if (change.kind == Change::Kind::kCloses) closes_ = change.closes;
  if (change.is_of_member() && !members_.objection(change)) members_.apply(change);
  latest_ = line.digest(referee_.event.digest());
  lines.push_back(write_member_line(line, referee_.event.manifest()));
}

void SeasonLog::add(const Record& record) {
  latest_ = seal_digest(record);
  lines.push_back(line_of(record));
}

Match SeasonLog::begin(const std::string& name, const SecretKey& player) {
  const SlotSecret secret = referee_.secret(++slots_);
  const Header header = referee_.event.refereed_header(slots_, commit_to(secret),
                                                       player.public_key(), name, nonce_of(slots_));
  add(referee_.start(header, player));
  return {referee_.event.rules(), header, secret};
}

Record SeasonLog::end(Record record, const SecretKey& player) {
  record.move_signature =
      sign_moves(record, own_moves(Timeline(record, referee_.event.rules()).moves()), player);
  record = sealed(record, referee_.key);
  add(record);
  return record;
}

Record SeasonLog::play(const std::string& name, std::uint64_t key_number, std::string_view moves) {
  const SecretKey player = key_of(key_number);
  Match match = begin(name, player);
  if (!moves.empty()) play_moves(match, moves);
  play_out(match);
  return end(match.finish(time), player);
}

Record SeasonLog::abandon(const std::string& name, std::uint64_t key_number,
                          const std::string& cause) {
  const SecretKey player = key_of(key_number);
  Match match = begin(name, player);
  match.play_bots();
  return end(match.stop(Ending::Kind::kAbandoned, cause, closes_), player);
}

void SeasonLog::close(bool ends_season) {
  lines = referee_.closed(lines, [&](Closing& closing) {
    closing.last = ends_season;
    closing.time = closes_ + 1;
  });
}

Manifest SeasonLog::next(const std::string& rules_name) const {
  Manifest manifest = referee_.event.manifest();
  SeasonPlace& place = *manifest.season;
  const JsonDocument closing(lines.back());
  place.previous = read_closing(closing.root(), manifest).digest(manifest);
  ++place.position;
  place.opens += kSampleWeek;
  place.closes += kSampleWeek;
  place.retired = members_.retired();
  manifest.name = cat("Weekly ", place.position);
  manifest.rules = rules_name;
  manifest.options = rules(rules_name).certified->options;
  manifest.entrants = members_.list();
  manifest.time = place.opens;
  ++manifest.salt[1];
  return manifest;
}

std::vector<SeasonLog> sample_season(std::uint8_t season_id, std::uint64_t key_number) {
  SeasonLog first(first_of_season(season_id), key_number);
  first.play("Sample A", 1);
  first.play("Sample B", 2);
  first.admit("Sample C", 3);
  first.play("Sample C", 3);
  first.close();

  SeasonLog second(first.next("blackjack-1"), key_number);
  second.play("Sample A", 1, "leave");
  second.play("Sample B", 2, "leave");
  second.admit("Sample B", 12);
  second.play("Sample B", 12, "leave");
  second.play("Sample C", 3);
  second.close();

  SeasonLog third(second.next(), key_number);
  third.play("Sample B", 12);
  third.abandon("Sample A", 1);
  third.close(true);
  return {first, second, third};
}

}  // namespace playproof::test
