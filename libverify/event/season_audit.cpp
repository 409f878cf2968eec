#include "libverify/event/season_audit.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "libverify/event/season_table.hpp"
#include "libverify/record/shape.hpp"

namespace playproof {
namespace {

using Identity = std::pair<KeyBytes, SeasonId>;

const Manifest& manifest_of(const AuditedLog& log) {
  return log.audit.event->manifest();
}

std::uint64_t position_of(const AuditedLog& log) {
  return manifest_of(log).season->position;
}

std::optional<Identity> identity_of(const Manifest& manifest) {
  if (!manifest.season) return std::nullopt;
  return Identity{manifest.key.bytes, manifest.season->id};
}

// The season that most of the logs belong to, among those of the key that the reader named.
std::optional<Identity> main_season(const std::vector<AuditedLog>& logs) {
  std::map<Identity, std::set<std::uint64_t>> positions;
  std::optional<Identity> best;
  std::pair<bool, std::size_t> best_weight;
  for (const AuditedLog& log : logs) {
    const auto identity = log.audit.event ? identity_of(manifest_of(log)) : std::nullopt;
    if (!identity) continue;
    positions[*identity].insert(position_of(log));
    const std::pair weight(log.audit.assurance == Assurance::kRefereed,
                           positions[*identity].size());
    if (weight <= best_weight) continue;
    best = identity;
    best_weight = weight;
  }
  return best;
}

// What first sets the next manifest's members apart from those of the close.
Message change_of_members(const Members& closed, const Members& opened) {
  for (const Entrant& member : closed.list()) {
    const Entrant* next = opened.named(member.name);
    if (next == nullptr) return msg("{name} is no longer a member", in_quotes(member.name));
    if (next->key != member.key) return msg("{name} has another key", in_quotes(member.name));
  }
  for (const Entrant& member : opened.list()) {
    if (closed.named(member.name) == nullptr)
      return msg("{name} has become a member", in_quotes(member.name));
  }
  return msg("the retired keys, the marks or the order of the members differ");
}

// Whether `other` has a line that `counted` contradicts, or was closed without. The order of the
// lines is no evidence, since anyone can change that in a copy.
bool is_forked(const Audit& counted, const Audit& other) {
  std::vector<SignedLine> lines = counted.signed_lines;
  std::ranges::sort(lines);
  return std::ranges::any_of(other.signed_lines, [&](const SignedLine& line) {
    if (std::ranges::binary_search(lines, line)) return false;
    const auto rival = std::ranges::lower_bound(lines, SignedLine{line.kind, line.number, {}});
    return counted.is_final() ||
           (rival != lines.end() && rival->kind == line.kind && rival->number == line.number);
  });
}

class Chain {
 public:
  SeasonAudit check(std::vector<AuditedLog> logs, const std::vector<KeptManifest>& kept) {
    season_.reason = reason::kOk.word;
    season_.message = msg("every event is sound, none is missing, and the table follows from them");
    identity_ = main_season(logs);
    gather_receipts(logs);
    // Of two copies of one log, the one that goes further counts.
    std::ranges::stable_sort(logs, std::greater(), [](const AuditedLog& log) {
      return std::tuple(log.audit.is_final(), log.audit.closed, log.audit.signed_lines.size());
    });
    for (AuditedLog& log : logs) sort_in(std::move(log));
    for (auto& [position, log] : by_position_) {
      link(season_.events.empty() ? nullptr : &season_.events.back(), log);
      weigh(log);
      season_.events.push_back(std::move(log));
    }
    if (season_.events.empty()) {
      worsen(reason::kEventMissing.word, Verdict::kUnproven, msg("there is no log of a season"));
      return std::move(season_);
    }
    season_.assurance = season_.events.back().audit.assurance;
    season_.ended = season_.events.back().audit.ends_season;
    for (const KeptManifest& manifest : kept) compare(manifest);
    if (!season_.ended) {
      find({}, reason::kSeasonOpen,
           msg("no closing line here ends the season, so the table is provisional"));
    }
    add_up();
    return std::move(season_);
  }

 private:
  // An open season's logs each know only who played in them, so the latest is given everyone.
  void add_up() {
    const bool is_open = season_.manifest().is_open();
    Members everyone;
    std::vector<EventResult> results;
    results.reserve(season_.events.size());
    for (const AuditedLog& log : season_.events) {
      if (const std::string name = is_open ? everyone.add_later(log.audit.members) : "";
          !name.empty())
        blame(manifest_of(log).key, log.source, reason::kMembersChanged,
              msg("the name {name} is given again", in_quotes(name)));
      results.push_back(
          {&manifest_of(log), is_open ? &everyone : &log.audit.members, &log.audit.standings});
    }
    season_.standings = season_table(results);
    if (is_open) season_.events.back().audit.members = std::move(everyone);
  }

  void worsen(std::string_view word, Verdict verdict, const Message& message) {
    if (!is_graver({word, verdict}, {season_.reason, season_.verdict})) return;
    season_.verdict = verdict;
    season_.reason = word;
    season_.message = message;
  }

  void list(SeasonAudit::Finding finding) {
    if (++season_.findings_total <= Audit::kMostFindings)
      season_.findings.push_back(std::move(finding));
  }

  void find(const std::string& source, Reason reason, const Message& message) {
    worsen(reason.word, reason.verdict,
           source.empty() ? message : msg("{file}: {problem}", source, message));
    list({source, std::string(reason.word), message});
  }

  // For two things that the referee's key signed, and that cannot both be true.
  void blame(const PublicKey& key, const std::string& source, Reason reason,
             const Message& message) {
    season_.at_fault = key;
    find(source, reason, message);
  }

  void weigh(const AuditedLog& log) {
    if (log.audit.at_fault) season_.at_fault = log.audit.at_fault;
    for (const Message& note : log.audit.notes)
      season_.notes.push_back(msg("{file}: {problem}", log.source, note));
    // The event that is running only means that the season is.
    const bool is_running = log.audit.reason == reason::kMissingClose &&
                            position_of(log) == by_position_.rbegin()->first;
    for (const auto& [reason, what] : log.audit.missed)
      list({log.source, std::string(reason.word), what});
    if (is_running) return;
    worsen(log.audit.reason, log.audit.verdict,
           msg("{file}, {finding}", log.source, log.audit.message));
    for (const Finding& finding : log.audit.findings) {
      list({log.source, finding.reason,
            msg("line {line}: {finding}", finding.line, finding.message)});
    }
    season_.findings_total += log.audit.findings_total - log.audit.findings.size();
  }

  // A receipt is of one event at most, and the other logs call it unrelated.
  void gather_receipts(const std::vector<AuditedLog>& logs) {
    using Status = ReceiptResult::Status;
    constexpr std::array kRising{Status::kUnrelated, Status::kNotYet, Status::kInLog,
                                 Status::kMissing, Status::kContradicted};
    for (const AuditedLog& log : logs) {
      if (season_.receipts.empty()) season_.receipts = log.audit.receipts;
      for (std::size_t index = 0; index < log.audit.receipts.size(); ++index) {
        ReceiptResult& best = season_.receipts.at(index);
        const ReceiptResult& here = log.audit.receipts[index];
        if (std::ranges::find(kRising, here.status) > std::ranges::find(kRising, best.status))
          best = here;
      }
    }
  }

  void sort_in(AuditedLog log) {
    if (!log.audit.event) {
      unread_ = log.audit.verdict;
      weigh(log);
    } else if (!identity_) {
      return;
    } else if (identity_of(manifest_of(log)) != identity_) {
      find(log.source, reason::kForeignEvent, msg("this log is not from this season"));
    } else if (const auto first = by_position_.find(position_of(log));
               first != by_position_.end()) {
      compare_twins(first->second, log);
    } else {
      const std::uint64_t position = position_of(log);
      by_position_.emplace(position, std::move(log));
    }
  }

  void compare_twins(const AuditedLog& first, const AuditedLog& second) {
    const bool two_closings =
        first.audit.closing && second.audit.closing && first.audit.closing != second.audit.closing;
    if (two_closings || first.audit.event->digest() != second.audit.event->digest() ||
        is_forked(first.audit, second.audit)) {
      blame(manifest_of(first).key, second.source, reason::kEventRepeated,
            msg("event {position} was run twice: here, and in {other}", position_of(first),
                first.source));
      return;
    }
    season_.notes.push_back(
        msg("{file} is of the same event as {other}, which counts in its place.", second.source,
            first.source));
    if (second.audit.reason != reason::kMissingClose) weigh(second);
  }

  void link(const AuditedLog* before, const AuditedLog& log) {
    const Manifest& manifest = manifest_of(log);
    const SeasonPlace& place = *manifest.season;
    const std::uint64_t expected = before == nullptr ? 1 : position_of(*before) + 1;
    // A log that could not be read may be the one that is missing.
    const Reason gap = unread_ ? Reason{reason::kDamageGap.word, *unread_} : reason::kEventMissing;
    for (std::uint64_t position = expected; position < place.position; ++position)
      find({}, gap, msg("the log of event {position} is missing", position));
    if (before == nullptr) return;
    if (before->audit.ends_season) {
      blame(manifest.key, log.source, reason::kAfterClose,
            msg("this event comes after the season's last"));
      return;
    }
    if (!before->audit.closed) {
      find(before->source, reason::kMissingClose,
           msg("a later event has opened, so this copy is cut short; ask for the whole log"));
    }
    compare_names(*before, log);
    if (const SeasonPlace& last = *manifest_of(*before).season;
        place.is_open != last.is_open || place.is_board != last.is_board)
      blame(manifest.key, log.source, reason::kBrokenChain,
            msg("this event is of another kind of season than {other}", before->source));
    if (place.position != expected || !before->audit.closing) return;
    // From version 3 on, one event may open as another closes. A copy that was cut or added to may
    // not show the closing time as it was amended.
    const bool overlaps = !place.is_board &&
                          (before->audit.is_final() || manifest_of(*before).version < 3) &&
                          place.opens < before->audit.closes + (manifest.version >= 3 ? 0 : 1);
    if (place.previous != before->audit.closing) {
      blame(manifest.key, log.source, reason::kBrokenChain,
            msg("this event follows another closing line than that of {other}", before->source));
    } else if (manifest.version < manifest_of(*before).version) {
      blame(manifest.key, log.source, reason::kBrokenChain,
            msg("this log is in an older format than {other}", before->source));
    } else if (overlaps) {
      blame(manifest.key, log.source, reason::kBrokenChain,
            msg("this event opens before {other} closes", before->source));
    } else if (const Members opened(manifest);
               !place.is_open && before->audit.is_final() && opened != before->audit.members) {
      blame(manifest.key, log.source, reason::kMembersChanged,
            msg("since the close of {other}, and with no member line, {change}", before->source,
                change_of_members(before->audit.members, opened)));
    }
  }

  void compare_names(const AuditedLog& before, const AuditedLog& log) {
    const Manifest& manifest = manifest_of(log);
    const std::string& earlier = manifest_of(before).season->name;
    if (manifest.season->name == earlier) return;
    const Message renamed = msg("the season is called {name} here, but {other} before",
                                in_quotes(manifest.season->name), in_quotes(earlier));
    if (manifest.version >= 3) {
      blame(manifest.key, log.source, reason::kSeasonRenamed, renamed);
    } else {
      season_.notes.push_back(msg("{file}: {problem}", log.source, renamed));
    }
  }

  // A referee cannot hide a second run of an event by withholding its log.
  ReceiptResult compare_without_log(const KeptManifest& kept) {
    const SeasonPlace& place = *kept.manifest.season;
    const KeptManifest& first = *without_log_.emplace(place.position, &kept).first->second;
    const auto before = std::ranges::find(season_.events, place.position - 1, position_of);
    ReceiptResult result{kept.source, ReceiptResult::Status::kContradicted};
    if (first.manifest.digest() != kept.manifest.digest()) {
      result.message =
          msg("event {position} was run twice: here, and in {other}", place.position, first.source);
      blame(kept.manifest.key, kept.source, reason::kEventRepeated, result.message);
    } else if (before != season_.events.end() && before->audit.closing &&
               before->audit.closing != place.previous) {
      result.message =
          msg("this event follows another closing line than that of {other}", before->source);
      blame(kept.manifest.key, kept.source, reason::kBrokenChain, result.message);
    } else {
      result.status = ReceiptResult::Status::kNotYet;
      result.message = msg("the log of event {position} is missing", place.position);
    }
    return result;
  }

  void compare(const KeptManifest& kept) {
    using Status = ReceiptResult::Status;
    const Manifest& manifest = kept.manifest;
    if (identity_of(manifest) != identity_ || !signature_holds(manifest)) {
      season_.receipts.push_back({kept.source, Status::kUnrelated,
                                  msg("it is no manifest of this season; this blames nobody")});
      return;
    }
    const std::uint64_t position = manifest.season->position;
    const auto log = std::ranges::find(season_.events, position, position_of);
    ReceiptResult result{kept.source, Status::kContradicted};
    if (log == season_.events.end() && season_.ended &&
        position > season_.manifest().season->position) {
      result.message = msg("this event comes after the season's last");
      blame(manifest.key, kept.source, reason::kAfterClose, result.message);
    } else if (log == season_.events.end()) {
      result = compare_without_log(kept);
    } else if (log->audit.event->digest() == manifest.digest()) {
      result = {kept.source, Status::kInLog, msg("it is the manifest of {file}", log->source)};
    } else {
      result.message =
          msg("event {position} was run twice: here, and in {other}", position, log->source);
      blame(manifest.key, kept.source, reason::kEventRepeated, result.message);
    }
    season_.receipts.push_back(std::move(result));
  }

  SeasonAudit season_;
  std::optional<Identity> identity_;
  std::map<std::uint64_t, AuditedLog> by_position_;
  std::map<std::uint64_t, const KeptManifest*> without_log_;  // By position.
  std::optional<Verdict> unread_;  // Of a log whose manifest is unusable.
};

}  // namespace

SeasonAudit audit_season(std::vector<AuditedLog> logs, const std::vector<KeptManifest>& kept) {
  const bool seals_checked = std::ranges::all_of(logs, &Audit::seals_checked, &AuditedLog::audit);
  SeasonAudit season = Chain().check(std::move(logs), kept);
  season.seals_checked = seals_checked;
  return season;
}

bool SeasonAudit::served_client() const {
  return std::ranges::any_of(events, &Audit::served_client, &AuditedLog::audit);
}

Message meaning_of(const SeasonAudit& season) {
  const Message cautions = list_of(
      {!season.events.empty() && season.manifest().is_open() ? open_season_words() : Message(),
       season.served_client() ? served_client_words() : Message(),
       season.seals_checked ? Message() : skipped_seals_words()},
      " ");
  switch (season.verdict) {
    case Verdict::kValid:
    case Verdict::kUntrusted:
      return list_of(
          {msg("Proves that the season is whole as its key closed it, and that the table follows "
               "from legal games. Does not rule out that the referee helped a member, gave a "
               "member's name to another key, or left out a game, which only a receipt can show."),
           msg("The referee also chose the members and when to end, and could have run an event "
               "twice and published one run."),
           season.assurance == Assurance::kSelfSigned
               ? msg("Anyone can make a key, so name the referee's with --referee.")
               : Message(),
           cautions},
          " ");
    case Verdict::kInvalid:
      return season.at_fault
                 ? msg("Proves that the key at fault signed two things that cannot both be true. "
                       "Does not show why: a server that was restored from a backup looks the "
                       "same. "
                       "It is no evidence against a member.")
                 : msg("Proves that these logs are not one whole season as they stand. Anyone who "
                       "handled the files could have caused that; it is no evidence against a "
                       "member.");
    case Verdict::kUnproven:
      if (season.events.empty()) return msg("Proves nothing about a season.");
      return list_of({msg("Proves that the games so far are sound. Does not prove that they are "
                          "all of them, or that no later event exists."),
                      cautions},
                     " ");
    default:
      if (lacks_rules(season.reason)) return lacking_rules_words();
      return msg("Proves nothing about the season as a whole. Get whole copies of its logs.");
  }
}

}  // namespace playproof
