#include "tests/support/logs.hpp"

#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"
#include "tools/kit/app/check.hpp"
#include "tools/kit/host/refereed_game.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof::test {
namespace {

Manifest signed_by(Manifest manifest, const SecretKey& key) {
  sign_manifest(manifest, key);
  return manifest;
}

Auditor auditor_of(const Lines& lines, const std::vector<Receipt>& receipts = {}) {
  return auditor_of_text(text_of(lines), receipts);
}

}  // namespace

Auditor auditor_of_text(std::string_view text, const std::vector<Receipt>& receipts,
                        const Registry& games) {
  std::optional<Auditor> result;
  Workers workers;
  LogFeed log(games, workers, {.receipts = &receipts});
  log.feed(text);
  log.finish({}, [&](Auditor& auditor) { result = std::move(auditor); });
  return std::move(result.value());
}

std::optional<Audit> quick_audit_of(std::string text) {
  struct Result final : CheckOutput {
    void notice(const Notice& /*notice*/) override {}
    void unread(const Source& /*file*/, const Message& /*why*/) override {}
    void add_log(const Source& /*file*/, AuditedLog&& log) override {
      if (!log.audit.seals_checked) audit = std::move(log.audit);
    }
    std::optional<Audit> audit;
  } result;
  const Catalogue catalogue(builtin_games());
  Intake intake;
  const Check check({.reads = CheckPlan::Reads::kLogs,
                     .inputs = {{.name = "log", .bytes = std::move(text)}},
                     .is_quick = true},
                    catalogue, {}, intake, result);
  intake.next();
  return result.audit;
}

Lines lines_of(std::string_view text) {
  const auto parts = split(trim(text), '\n');
  return {parts.begin(), parts.end()};
}

std::string text_of(const Lines& lines) {
  return join(lines, "\n") + '\n';
}

std::string line_of(const Record& record) {
  return write_record(record, rules(record.header.rules), Layout::kLine);
}

Manifest sample_manifest(bool refereed, std::uint8_t salt) {
  Manifest manifest{
      .name = "Sample Cup", .rules = "calc-1", .move_time_ms = 1000, .salt = {salt}, .time = kNoon};
  if (refereed) {
    manifest.scoring = Scoring::kBest;
    manifest.attempts = 2;
    manifest.entrants = {{"Sample A", "", key_of(1).public_key().bytes},
                         {"Sample B", "", key_of(2).public_key().bytes}};
  } else {
    manifest.table = 4;
    manifest.games = 8;
    manifest.entrants = {
        {"A", "greedy-1"}, {"B", "greedy-1"}, {"C", "greedy-1"}, {"D", "random-1"}};
  }
  return manifest;
}

Organiser::Organiser(Manifest manifest, std::uint64_t key_number)
    : key(key_of(key_number)), event(signed_by(std::move(manifest), key), builtin_games()) {}

SlotSecret Organiser::secret(std::uint64_t slot) const {
  return slot_secret(master_secret(key, event.manifest().salt), slot);
}

Header Organiser::header(std::uint64_t slot) const {
  return event.tournament_header(slot, commit_to(secret(slot)));
}

Header Organiser::header(std::uint64_t slot, const SecretKey& player) const {
  return event.refereed_header(slot, commit_to(secret(slot)), player.public_key(),
                               event.name_for(player.public_key().bytes, "Stranger"),
                               nonce_of(slot));
}

Record Organiser::start(const Header& header, const SecretKey& player) const {
  Record record{.header = header};
  record.move_signature = sign_moves(record, {}, player);
  return sealed(record, key);
}

Record Organiser::game(const Header& header, const SlotSecret& secret,
                       const SecretKey* player) const {
  Match match(rules(header.rules), header, secret);
  play_out(match);
  Record record = match.finish(kNoon);
  if (player != nullptr)
    record.move_signature = sign_moves(
        record, own_moves(Timeline(record, rules(record.header.rules)).moves()), *player);
  return sealed(record, key);
}

Lines Organiser::open_log() const {
  Lines lines{write_manifest(event.manifest())};
  for (std::uint64_t slot = 1; slot <= event.manifest().games; ++slot)
    lines.push_back(line_of(game(slot)));
  return lines;
}

Lines Organiser::closed(Lines lines, const std::function<void(Closing&)>& edit) const {
  Closing closing = auditor_of(lines).expected_closing();
  closing.master = master_secret(key, event.manifest().salt);
  closing.time = kNoon;
  edit(closing);
  sign_closing(closing, event.manifest(), key);
  lines.push_back(write_closing(closing, event.manifest()));
  return lines;
}

Audit audit_of(const Lines& lines, const std::vector<Receipt>& receipts) {
  return auditor_of(lines, receipts).result();
}

std::string findings_of(const Audit& audit) {
  return cat(to_string(audit.verdict), ':', join(audit.findings, "", [](const Finding& finding) {
               return cat(' ', finding.reason, '@', finding.line);
             }));
}

}  // namespace playproof::test
