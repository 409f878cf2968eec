// Codes, records in both spellings, logs and keys.
#include "common/text.hpp"
#include "libverify/code/code.hpp"
#include "libverify/event/season_audit.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/season_logs.hpp"
#include "tools/kit/app/check.hpp"
#include "tools/kit/scan/log_games.hpp"
#include "tools/kit/view/plan_json.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof::fuzz {
namespace {

using Seeds = std::vector<std::string>;

template <typename Spell>
Seeds honest_records_as(const Spell& spell) {
  Seeds seeds;
  for (const Record& record : honest_records()) seeds.push_back(spell(record));
  return seeds;
}

// Nothing but an honest record may be valid or blame a key, and what was read has one spelling.
void check_report(const Report& report) {
  require(!report.at_fault && printable(report.message) == report.message &&
          !what_it_proves(report).empty());
  if (!report.record) return;
  const Record& record = *report.record;
  require(report.verdict != Verdict::kValid || std::ranges::count(honest_records(), record) == 1);
  require(decode(encode(record)) == record);
  const JsonDocument file(test::file_of(record));
  require(read_record(file.root(), builtin_games()) == record);
  Timeline timeline(record, catalogue().rules_of(record.header), report.move);
  if (timeline.has_start()) timeline.after(timeline.moves().size(), Table::kAllSeeing);
}

void fuzz_code(std::string_view input) {
  if (const auto code = accepted([&] { return read_code(input); })) {
    const std::string again = fold_letters(write_code(*code));
    const std::string typed = fold_letters(trim(input));
    require(again == typed);
  }
  check_report(verify_code(input, builtin_games()));
}

// As a code too, since mutation would never get past the checksum by itself.
void fuzz_bytes(std::string_view input) {
  const ByteView bytes = bytes_of(input);
  const auto record = accepted([&] { return decode(bytes); });
  if (!record) return;
  require(std::ranges::equal(encode(*record), bytes));
  check_report(verify(*record, builtin_games()));
  check_report(
      verify_code(write_code({"CALC", "1", {bytes.begin(), bytes.end()}}), builtin_games()));
}

void fuzz_replay(std::string_view input) {
  check_report(verify(input, builtin_games()));
}

Seeds replay_seeds() {
  Seeds seeds = honest_records_as(test::file_of);
  for (const Rules& rules : builtin_games().all()) {
    Match match(rules, test::listed(rules.name, rules.min_seats, {"", ""}));
    for (int move = 0; move < 2 && !match.game().over(); ++move)
      match.play(match.ask(rules.bots[0]));
    seeds.push_back(test::file_of(match.record()));
  }
  return seeds;
}

const std::vector<test::Lines>& honest_logs() {
  static const std::vector<test::Lines> logs = [] {
    Manifest manifest = test::sample_manifest(false);
    manifest.games = 2;
    const test::Organiser organiser(manifest);
    const test::Organiser referee(test::sample_manifest(true));
    const Record& game = honest_records()[2];
    // With a retired key and a mark in its manifest, and both kinds of member line.
    test::SeasonLog season(test::sample_season()[1].next("blackjack-1"));
    season.admit("Sample E", 5);
    season.admit("Sample A", 11);
    season.play("Sample A", 11, "leave");
    season.close(true);
    return std::vector{season.lines, organiser.closed(organiser.open_log()),
                       referee.closed({write_manifest(referee.event.manifest()),
                                       test::line_of(referee.start(game.header, test::key_of(1))),
                                       test::line_of(game)})};
  }();
  return logs;
}

Manifest manifest_in(std::string_view line) {
  const JsonDocument document(line);
  return read_manifest(document.root());
}

Digest closing_hash(const test::Lines& log) {
  const JsonDocument document(log.back());
  return read_closing(document.root(), manifest_in(log.front())).hash;
}

Seeds log_seeds() {
  Seeds seeds;
  for (const test::Lines& log : honest_logs()) seeds.push_back(test::text_of(log));
  return seeds;
}

void fuzz_log(std::string_view input) {
  const Auditor auditor =
      test::auditor_of_text(to_utf8(input), {{"receipt", test::check(honest_records()[2])}});
  const Audit audit = auditor.result();
  require((audit.verdict == Verdict::kValid) == audit.findings.empty());
  if (audit.verdict == Verdict::kValid)
    require(std::ranges::count(honest_logs(), auditor.expected_closing().hash, closing_hash) == 1);
  if (!input.starts_with("\x1F\x8B")) {
    const bool is_sound = test::auditor_of_text(to_utf8(input)).result().findings.empty();
    require(test::quick_audit_of(std::string(input)).has_value() == is_sound);
  }
  // No seed is a season's first log, and nothing here can be signed by its referee.
  const SeasonAudit season = audit_season({{"log", audit}});
  require(!season.is_final() && (!season.at_fault || audit.at_fault));
  for (const std::string_view line : split(input, '\n')) {
    if (const auto manifest = accepted([&] { return manifest_in(line); })) {
      const std::string written = write_manifest(*manifest);
      require(write_manifest(manifest_in(written)) == written);
      const auto event = accepted([&] { return Event(*manifest, builtin_games()); });
      if (event && !manifest->refereed())
        require(event->entrants_in(1 + input.size()).size() == manifest->table);
    }
  }
}

// Lists check no signature, so they follow whatever a file says.
void describe_summary(const GameSummary& game) {
  require(game.title(catalogue()) && game.result() && (!game.record.ending || game.account()));
  require(!GameFilter{.won = true}.passes(game) || !GameFilter{.lost = true}.passes(game));
  PersonalFigures().add(game, 1, catalogue());
}

void fuzz_summary(std::string_view input) {
  if (const auto game = accepted([&] { return GameSummary::of_file(input, catalogue()); }))
    describe_summary(*game);
}

void fuzz_log_games(std::string_view input) {
  LogGames games(catalogue());
  std::size_t number = 0;
  for (const std::string_view line : split(input, '\n')) {
    accepted([&] {
      if (auto game = games.read(line, ++number)) {
        require(game->number > 0 && !games.begun().contains(game->number));
        describe_summary(GameSummary::of(std::move(game->record), catalogue()));
      }
      return true;
    });
  }
}

void fuzz_set_up(std::string_view input) {
  const auto plan = accepted<Mistake>([&] { return read_plan(input, catalogue()); });
  if (!plan) return;
  require(std::ranges::count(plan->seats, Driver::Kind::kProgram, &Driver::kind) == 0);
  if (!accepted<std::invalid_argument>(
          [&] { return plan->header(honest_records()[0].header.player_key.value()); }))
    return;
  const std::string written = write_plan(*plan);
  require(write_plan(read_plan(written, catalogue())) == written);
}

Seeds set_up_seeds() {
  return {R"({"game": "blackjack-1", "certify": false, "shuffleOrder": false, "phrase": "monday",
              "seats": [{"kind": "human", "name": "Sample"}], "options": ["rounds=10"]})",
          R"({"game": "calc-1", "certify": false, "shuffleOrder": true, "phrase": "", "options": [],
              "seats": [{"kind": "human", "name": ""}, {"kind": "bot:random-1", "name": ""}]})"};
}

void fuzz_key(std::string_view input) {
  if (const auto key = accepted<KeyError>([&] { return PublicKey::parse(input); })) {
    require(input.find(key->text()) != std::string_view::npos &&
            PublicKey::parse(key->file_text()) == *key);
  }
  // Unlocking takes seconds by design, so a key with a passphrase stops here.
  if (accepted<KeyError>([&] { return SecretKey::needs_passphrase(input); }).value_or(true)) return;
  if (const auto key = accepted<KeyError>([&] { return SecretKey::parse(input); })) {
    require(check_signature(key->public_key(), "seal", {}, sign(*key, "seal", {})) ==
            SignatureCheck::kGood);
  }
}

Seeds key_seeds() {
  const PublicKey key = test::key_of(0).public_key();
  // The layout of minisign -W, around the seed of 32 zero bytes.
  Bytes secret(158);
  std::ranges::copy(bytes_of("Ed"), secret.begin());
  std::ranges::copy(bytes_of("B2"), secret.begin() + 4);
  std::ranges::copy(key.bytes, secret.begin() + 94);
  return {key.text(), key.file_text(), cat("untrusted comment: sample\n", to_base64(secret), '\n')};
}

const bool records_added =
    add_target({"code", fuzz_code, [] { return honest_records_as(test::forge_code); }}) &&
    add_target({"bytes", fuzz_bytes,
                [] {
                  Seeds seeds;
                  for (const std::string& file : replay_seeds()) {
                    const Record record = *verify(file, builtin_games()).record;
                    const Bytes whole = encode(record);
                    const Bytes in_code =
                        record.ending ? read_code(test::forge_code(record)).record : whole;
                    seeds.insert(seeds.end(),
                                 {{whole.begin(), whole.end()}, {in_code.begin(), in_code.end()}});
                  }
                  return seeds;
                }}) &&
    add_target({"replay", fuzz_replay, replay_seeds}) && add_target({"log", fuzz_log, log_seeds}) &&
    add_target({"log-games", fuzz_log_games, log_seeds}) &&
    add_target({"summary", fuzz_summary, replay_seeds}) &&
    add_target({"set-up", fuzz_set_up, set_up_seeds}) && add_target({"key", fuzz_key, key_seeds});

}  // namespace
}  // namespace playproof::fuzz
