#include "libverify/event/auditor.hpp"

#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "libverify/record/deal.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/shape.hpp"

namespace playproof {
namespace {

void worsen(Audit& audit, Reason reason, const Message& message) {
  if (!is_graver(reason, {audit.reason, audit.verdict})) return;
  audit.verdict = reason.verdict;
  audit.reason = reason.word;
  audit.message = message;
}

void note(Audit& audit, Finding finding) {
  worsen(audit, {finding.reason, finding.verdict},
         msg("line {line}: {finding}", finding.line, finding.message));
  ++audit.findings_total;
  if (audit.findings.size() < Audit::kMostFindings) audit.findings.push_back(std::move(finding));
}

Message gap_message(std::uint64_t first, std::uint64_t last, bool damaged) {
  if (first == last) {
    return damaged ? msg("game {slot} is missing before this line, where the log is damaged", first)
                   : msg("game {slot} is missing before this line", first);
  }
  return damaged
             ? msg("games {first} to {last} are missing before this line, where the log is damaged",
                   first, last)
             : msg("games {first} to {last} are missing before this line", first, last);
}

// A referee can void a friend's bad games, and nothing proves why it did.
Message many_voided(const Audit& audit) {
  constexpr std::uint64_t kMany = 3;
  std::uint64_t voided = 0;
  const Standing* most = nullptr;
  for (const Standing& row : audit.standings) {
    voided += row.voided;
    if (most == nullptr || row.voided > most->voided) most = &row;
  }
  if (voided < kMany || (10 * voided < audit.games && most->voided < kMany)) return {};
  return msg(
      "The referee voided {voided} of {games} games, {most} of them for {name}. Each gave its "
      "attempt back, so ask why.",
      voided, audit.games, most->voided, in_quotes(most->name));
}

void apply_policy(Audit& audit, const Policy& policy) {
  const Manifest& manifest = audit.event->manifest();
  const auto miss = [&](Reason reason, const Message& problem) {
    worsen(audit, reason, msg("the log is sound, but {problem}", problem));
    audit.missed.push_back({reason, problem});
  };
  if (policy.names_referee(manifest.key)) {
    audit.assurance = manifest.refereed() ? Assurance::kRefereed : Assurance::kOrganiserAttested;
  } else if (policy.referee) {
    miss(reason::kOtherReferee, msg("the key that you named did not sign it"));
  }
  if (policy.event && policy.event != audit.event->id()) {
    miss(reason::kOtherEvent, msg("it is not of the event that you named"));
  }
}

}  // namespace

Auditor::Auditor(std::string_view first_line, std::size_t number, const Registry& games,
                 const std::vector<Receipt>& receipts, std::unique_ptr<Spool> spool)
    : deals_(std::in_place, std::move(spool)), last_line_(number) {
  audit_.reason = reason::kOk.word;
  audit_.message = msg("every game is sound, none is missing, and the standings follow from them");
  bool has_rules_beside = false;
  try {
    const JsonDocument document(first_line);
    const Json json = document.root();
    const auto type = json.peek("type");
    if (json.peek("playproof") &&
        (type ? is_later_line(type->text()) : json.peek("moves").has_value())) {
      throw BadData(reason::kMissingManifest, msg("it is not there; a log begins with it"));
    }
    Manifest manifest = read_manifest(json);
    if (!signature_holds(manifest))
      throw BadData(reason::kBadSignature, msg("it was altered after signing, by someone unknown"));
    has_rules_beside = manifest.season && !digest_in_id(manifest.rules).empty();
    audit_.event.emplace(std::move(manifest), games);
    standings_.emplace(event()->manifest());
    if (event()->manifest().season) members_.emplace(event()->manifest());
    if (event()->manifest().refereed()) conduct_.emplace(event()->manifest());
    if (!event()->manifest().has_master()) deals_.reset();
    audit_.title = event()->manifest().name;
    latest_digest_ = event()->digest();
    running_hash_.add(event()->digest()).add(event()->manifest().signature);
  } catch (const BadData& bad) {
    // Every game would only say the same.
    gave_up_ = lacks_rules(bad.reason.word);
    add(Finding(number, bad.reason,
                msg("the manifest cannot be used: {problem}",
                    gave_up_ && has_rules_beside
                        ? msg("{problem}. Its server keeps that file beside the logs", bad.message)
                        : bad.message)));
  }
  receipts_.emplace(receipts, event());
}

void Auditor::add(Finding finding) {
  note(audit_, std::move(finding));
}

void Auditor::add(const LogLine& line) {
  if (gave_up_) return;
  const std::uint64_t findings = audit_.findings_total;
  follow(line);
  if (audit_.findings_total == findings) return;
  bad_costly_lines_ += line.was_costly ? 1 : 0;
  gave_up_ = ++bad_lines_ == limits::kBadLines || bad_costly_lines_ == limits::kBadCostlyLines;
  if (!gave_up_) return;
  // It must be seen, even behind more findings than are listed.
  if (audit_.findings.size() == Audit::kMostFindings) audit_.findings.pop_back();
  add(Finding(line.number, reason::kPastLimit,
              msg("after {number} faulty lines the audit stops here, and the rest is not checked",
                  bad_lines_)));
}

void Auditor::follow(const LogLine& line) {
  last_line_ = std::max(line.number, last_line_ + 1);
  if (line.kind == LogLine::Kind::kUnreadable) {
    add(*line.fault);
    any_damage_ = just_damaged_ = true;
    only_unsupported_ = only_unsupported_ && (line.fault->reason == reason::kPastLimit.word ||
                                              line.fault->reason == reason::kRulesFailed.word);
    return;
  }
  if (audit_.closed) {
    add(Finding(line.number, reason::kAfterClose, msg("this line comes after the closing line")));
    return;
  }
  if (line.fault) add(*line.fault);
  if (line.kind == LogLine::Kind::kClosing) {
    add_closing(line);
    return;
  }
  running_hash_.add(line.digest).add(line.signature);
  if (line.kind == LogLine::Kind::kStray) return;
  if (members_ && !line.fault) {
    audit_.signed_lines.push_back(
        {line.kind, line.member ? line.member->number : line.slot, first_bytes<16>(line.digest)});
  }
  const Digest after = std::exchange(latest_digest_, line.digest);
  if (line.kind == LogLine::Kind::kMember) {
    add_member(line, after);
    return;
  }
  if (line.kind == LogLine::Kind::kStart) {
    add_start(line);
  } else if (line.is_void_line) {
    add_void(line);
  } else {
    add_game(line);
  }
  if (!line.fault && !line.is_void_line) blame_key(receipts_->compare(line));
  just_damaged_ = false;
}

// Logs before version 3 were not held to this, and keep their verdicts.
void Auditor::judge_conduct(const LogLine& line, const Entrant* member) {
  constexpr std::size_t kMostNoted = 10;
  if (!conduct_) return;
  for (const Finding& finding : conduct_->see(line, member)) {
    if (event()->manifest().version >= 3) {
      add(unless_damaged(finding));
    } else if (++irregularities_ <= kMostNoted) {
      audit_.notes.push_back(msg("Line {line}: {finding}.", finding.line, finding.message));
    } else if (irregularities_ == kMostNoted + 1) {
      audit_.notes.push_back(msg("There are more such lines."));
    }
  }
}

// It stands for the game that began in its slot.
void Auditor::add_void(const LogLine& line) {
  LogLine game{.number = line.number,
               .kind = line.kind,
               .fault = line.fault,
               .digest = line.digest,
               .slot = line.slot,
               .ending = line.ending};
  if (const auto start = open_.find(line.slot); start != open_.end()) {
    game.header_digest = start->second.header_digest;
    game.player = start->second.player;
  }
  audit_.has_void_lines = true;
  add_game(game);
  if (!line.fault && game.player) blame_key(receipts_->compare(game));
}

void Auditor::blame_key(std::vector<Finding> findings) {
  for (Finding& finding : findings) {
    audit_.at_fault = event()->manifest().key;
    add(std::move(finding));
  }
}

// Returns whether the line counts toward the standings.
bool Auditor::begin_slot(const LogLine& line) {
  const Manifest& manifest = event()->manifest();
  if (!manifest.refereed() && line.slot > manifest.games) return false;
  const Slots::Arrival arrival = slots_.take(line.slot, line.number, just_damaged_);
  if (arrival == Slots::Arrival::kRepeated) {
    add(Finding(line.number, reason::kGameRepeated,
                msg("game {slot} is in the log already", line.slot)));
    return false;
  }
  // A game that comes too early makes all those that it passed late. Only the first is reported.
  if (arrival == Slots::Arrival::kLate && !manifest.refereed() && line.slot != previous_slot_ + 1) {
    add(Finding(line.number, reason::kGameMoved,
                msg("game {slot} comes after game {other}", line.slot, slots_.highest())));
  }
  previous_slot_ = line.slot;
  if (!line.fault && deals_) {
    const auto secret = line.ending ? line.ending->secret : std::nullopt;
    deals_->add({line.slot, line.number & (UINT64_MAX >> 1), secret.has_value(),
                 secret.value_or(first_bytes<16>(line.commitment))});
  }
  return !line.fault;
}

Finding Auditor::unless_damaged(const Finding& finding) const {
  return {finding.line, unless_damaged({finding.reason, finding.verdict}), finding.message};
}

void Auditor::add_member(const LogLine& line, const Digest& after) {
  const Change& change = line.member->change;
  if (!line.fault) judge_conduct(line, members_->members().named(change.name));
  if (const auto finding = members_->take(line, after)) {
    add(unless_damaged(*finding));
    return;
  }
  if (line.fault) return;
  if (change.is_of_member())
    standings_->follow(*members_->members().known_as(change.name), change.replaces);
  if (change.kind == Change::Kind::kTitle) audit_.title = change.text;
  if (change.kind != Change::Kind::kKey) {
    audit_.amendments.push_back(*line.member);
  } else if (standings_->attempts_used(change.key) > 0) {
    heirs_.insert(change.key);
  }
}

bool Auditor::is_by_member(const LogLine& line) {
  const auto finding = members_ ? members_->check_player(line) : std::nullopt;
  if (finding) add(unless_damaged(*finding));
  return !finding;
}

std::vector<Finding> Auditor::member_disorder(std::uint64_t signed_count, std::size_t end) const {
  if (!members_) return {};
  std::vector<Finding> findings = members_->disorder(signed_count, end);
  for (Finding& finding : findings) finding = unless_damaged(finding);
  return findings;
}

void Auditor::add_start(const LogLine& line) {
  const bool is_new = !slots_.is_taken(line.slot);
  const bool counts = begin_slot(line) && is_by_member(line);
  if (is_new) open_[line.slot] = {line.header_digest, last_line_, counts, line.player};
  if (!counts) return;
  standings_->add(line);
  check_attempts(line);
  judge_conduct(line);
}

void Auditor::check_attempts(const LogLine& line) {
  const std::uint64_t limit = event()->manifest().attempts;
  if (limit == 0 || standings_->attempts_used(*line.player->key) <= limit) return;
  if (heirs_.contains(*line.player->key)) {
    add(Finding(line.number, unless_damaged(reason::kAttemptsReset),
                msg("as the lines stand, game {slot} begins past the limit on attempts, which a "
                    "new key does not give back",
                    line.slot)));
  } else {
    add(Finding(line.number, unless_damaged(reason::kTooManyAttempts),
                plural("as the lines stand, game {slot} begins past the limit of {count} attempt",
                       "as the lines stand, game {slot} begins past the limit of {count} attempts",
                       limit, line.slot)));
  }
}

bool Auditor::end_refereed_game(const LogLine& line) {
  const auto start = open_.extract(line.slot);
  if (!start) {
    if (begin_slot(line)) {
      add(Finding(line.number, unless_damaged(reason::kMissingStart),
                  msg("game {slot} has no start line before it", line.slot)));
    }
    return false;
  }
  if (line.fault || !start.mapped().counts || !is_by_member(line)) return false;
  if (start.mapped().header_digest == line.header_digest) return true;
  add(Finding(
      line.number, reason::kMissingStart,
      msg("game {slot} is not the one that began on line {line}", line.slot, start.mapped().line)));
  return false;
}

void Auditor::add_game(const LogLine& line) {
  ++audit_.games;
  if (!(event()->manifest().refereed() ? end_refereed_game(line) : begin_slot(line))) return;
  standings_->add(line);
  judge_conduct(line);
}

std::vector<Finding> Auditor::missing_games(const std::vector<std::uint64_t>& unused) const {
  const bool refereed = event()->manifest().refereed();
  Slots accounted = slots_;
  for (const std::uint64_t slot : unused) {
    if (refereed && slot <= slots_.highest()) accounted.take(slot, 0, false);
  }
  std::vector<Finding> findings;
  for (const auto& [first, gap] : accounted.gaps()) {
    const bool damage = refereed ? any_damage_ : gap.after_damage;
    findings.emplace_back(gap.line, damage ? gap_reason() : reason::kGameMissing,
                          gap_message(first, gap.last, damage));
  }
  return findings;
}

void Auditor::check_deals(const Closing& closing, std::size_t line) {
  if (commit_to_master(closing.master) != event()->manifest().commitment) {
    add(Finding(line, reason::kWrongOpening,
                msg("the master secret is not the one that the manifest committed to")));
  } else if (deals_) {
    deals_->drain([&](const DealSpool::Entry& game) {
      const SlotSecret secret = slot_secret(closing.master, game.slot);
      if (game.deal == (game.opened != 0 ? secret : first_bytes<16>(commit_to(secret)))) return;
      add(Finding(static_cast<std::size_t>(game.line), reason::kWrongDeal,
                  msg("game {slot} was not played on the deal of its slot", game.slot)));
    });
  }
}

void Auditor::add_closing(const LogLine& last) {
  const Closing& closing = *last.closing;
  const std::size_t line = last.number;
  const Manifest& manifest = event()->manifest();
  audit_.closed = true;
  audit_.unused_slots = closing.unused_slots.size();
  const bool genuine = signature_holds(closing, manifest);
  if (!genuine) {
    add(Finding(line, reason::kBadSignature,
                msg("the closing line was altered after signing, or is from another log")));
  }
  if (genuine) {
    audit_.closing = closing.digest(manifest);
    audit_.ends_season = closing.last;
  }
  for (Finding& finding : member_disorder(genuine ? closing.member_lines : 0, line))
    add(std::move(finding));
  slots_.expect_up_to(manifest.games, line, just_damaged_);
  for (Finding& finding : missing_games(closing.unused_slots)) add(std::move(finding));
  for (const auto& [slot, game] : open_) {
    add(Finding(game.line, unless_damaged(reason::kGameMissing),
                msg("game {slot} begins here, and never ends", slot)));
  }
  if (manifest.has_master()) check_deals(closing, line);
  if (genuine && closing.hash == running_hash_.digest()) judge_conduct(last);

  const Closing expected = expected_closing();
  const bool same_lines = closing.hash == expected.hash;
  if (genuine) blame_key(receipts_->close(line, same_lines));
  if (any_damage_ && !same_lines) return;
  if (closing.games != expected.games) {
    add(Finding(line, reason::kWrongCount,
                plural("the closing line counts {count} game, and the log has {games}",
                       "the closing line counts {count} games, and the log has {games}",
                       closing.games, expected.games)));
  } else if (closing.member_lines < expected.member_lines) {
    add(Finding(line, reason::kWrongCount,
                msg("the closing line counts fewer member lines than the log has")));
  } else if (!std::ranges::includes(expected.unused_slots, closing.unused_slots)) {
    add(Finding(line, reason::kWrongCount,
                msg("the closing line lists a slot as unused that is not")));
  }
  // If the closing line was signed for other lines, its standings may be true of those.
  if (!same_lines) {
    add(Finding(line, reason::kWrongHash,
                msg("the lines above are not those that the closing line signed")));
  } else if (closing.standings != expected.standings) {
    add(Finding(line, reason::kFalseStandings,
                msg("the standings here do not follow from the sound games")));
  }
}

std::set<std::size_t> Auditor::open_start_lines() const {
  std::set<std::size_t> lines;
  for (const auto& [slot, game] : open_) lines.insert(game.line);
  return lines;
}

Closing Auditor::expected_closing() const {
  constexpr std::size_t kMostUnused = 100'000;
  Closing closing{
      .games = audit_.games, .hash = running_hash_.digest(), .standings = standings_->ranked()};
  if (closing.standings.size() > kMaxEntrants) closing.standings.resize(kMaxEntrants);
  for (Standing& row : closing.standings) row.best_slot = 0;
  if (members_) closing.member_lines = members_->lines();
  if (!event()->manifest().refereed()) return closing;
  for (const auto& [first, gap] : slots_.gaps()) {
    for (auto slot = first; slot <= gap.last && closing.unused_slots.size() < kMostUnused; ++slot) {
      closing.unused_slots.push_back(slot);
    }
  }
  return closing;
}

Audit Auditor::result(const Policy& policy) const {
  Audit audit = audit_;
  audit.receipts = receipts_->results();
  if (event() != nullptr) {
    if (!audit.closed && !gave_up_) {
      // A referee's gaps may be slots that are still on offer.
      if (!event()->manifest().refereed()) {
        for (Finding& finding : missing_games({})) note(audit, std::move(finding));
      }
      for (Finding& finding : member_disorder(0, last_line_)) note(audit, std::move(finding));
      note(
          audit,
          Finding(last_line_, reason::kMissingClose,
                  msg("the log ends here with no closing line, so the standings are provisional")));
    }
    audit.standings = standings_->ranked();
    audit.forms = standings_->forms();
    if (members_) audit.members = members_->members();
    if (members_) audit.closes = conduct_->closes();
    if (Message many = many_voided(audit)) audit.notes.push_back(std::move(many));
    apply_policy(audit, policy);
  }
  std::ranges::stable_sort(audit.findings, {}, &Finding::line);
  return audit;
}

}  // namespace playproof
