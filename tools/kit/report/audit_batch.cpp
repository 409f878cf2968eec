#include "tools/kit/report/audit_batch.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "common/text.hpp"
#include "tools/kit/report/verdict_words.hpp"

namespace playproof {
namespace {

std::vector<std::string> reasons_of(const Audit& audit) {
  std::vector reasons{audit.reason};
  const auto add = [&](std::string_view reason) {
    if (std::ranges::count(reasons, reason) == 0) reasons.emplace_back(reason);
  };
  for (const Finding& finding : audit.findings) add(finding.reason);
  for (const Judgement& missed : audit.missed) add(missed.reason.word);
  return reasons;
}

// Only a valid log names a winner, since a line of an index is read without its caveats.
Message first_place_of(const Audit& audit) {
  if (audit.verdict != Verdict::kValid || audit.games == 0) return {};
  const std::vector<std::size_t> ranks = ranks_of(audit);
  std::vector<std::string> names;
  for (std::size_t row = 0; row < ranks.size() && ranks[row] == 1; ++row)
    names.push_back(audit.standings[row].name);
  return names.empty() ? Message() : some_places(names, names.size());
}

}  // namespace

Message AuditBatch::add(const AuditedLog& log) {
  const Audit& audit = log.audit;
  const std::size_t number = entries_.size();
  tally_.add(audit.verdict);
  Entry& entry = entries_.emplace_back(
      Entry{.source = log.source,
            .verdict = audit.verdict,
            .reasons = reasons_of(audit),
            .why = list_of(
                {audit.message,
                 audit.at_fault ? msg("At fault: {key}", blamed_key(*audit.at_fault)) : Message()},
                ". "),
            .findings = audit.findings_total,
            .games = audit.games,
            .is_whole = audit.is_final(),
            .closing = audit.closing,
            .notes = audit.notes,
            .event = audit.title,
            .first_place = first_place_of(audit)});
  // An event is known only by a manifest that its key signed, so no stranger can cause a remark.
  if (!audit.event) return {};
  const Manifest& manifest = audit.event->manifest();
  entry.key_ends = key_ending(manifest.key.bytes);
  Group& copies = by_event_[audit.event->id()];
  copies.push_back(number);
  if (copies.size() > 1) return same_event({copies[0], number}, as_given);
  const auto& season = manifest.season;
  Group& runs = by_billing_[{manifest.key.bytes, manifest.name, season ? season->name : "",
                             season ? season->position : 0}];
  runs.push_back(number);
  return runs.size() > 1 ? same_billing({runs[0], number}, as_given) : Message();
}

void AuditBatch::add_unread(std::string source, Message why) {
  unread_.emplace_back(std::move(source), std::move(why));
}

std::string AuditBatch::sources_of(const Group& group, const Naming& naming) const {
  return join(group, ", ", [&](std::size_t log) { return naming(entries_[log].source); });
}

Message AuditBatch::same_event(const Group& logs, const Naming& naming) const {
  const std::string files = sources_of(logs, naming);
  std::set<Digest> closings;
  bool all_are_whole = true;
  for (const std::size_t log : logs) {
    if (entries_[log].closing) closings.insert(*entries_[log].closing);
    all_are_whole = all_are_whole && entries_[log].is_whole;
  }
  if (closings.size() > 1) {
    return msg(
        "These logs are of one event, and its key signed different closing lines for them: "
        "{files}. "
        "Resuming an earlier copy does that too, so ask which one counts.",
        files);
  }
  return all_are_whole
             ? msg("These files are copies of one log, so count it once: {files}.", files)
             : msg("These files are versions of one event's log, so count the event once: {files}.",
                   files);
}

Message AuditBatch::same_billing(const Group& logs, const Naming& naming) const {
  return msg(
      "One key signed different events under the same name, {name}: {files}. The logs do not show "
      "why, so ask which of them count.",
      in_quotes(entries_[logs[0]].event), sources_of(logs, naming));
}

Listing AuditBatch::index(const Phrasing& phrasing) const {
  const Voice& voice = *phrasing.voice;
  Listing listing{
      .title = msg("Logs"),
      .cells = {{"#", voice.say("log"), voice.say("verdict"), voice.say("event"),
                 voice.say("games"), voice.say("end of key"), voice.say("first place")}},
      .main_columns = 3};
  for (const Entry& entry : entries_) {
    const std::size_t number = listing.cells.size();
    listing.cells.push_back({cat(number), phrasing.naming(entry.source),
                             voice.say(verdict_words(entry.verdict)), entry.event, cat(entry.games),
                             entry.key_ends, voice.say(entry.first_place)});
    listing.extras.push_back({.log = number});
  }
  return listing;
}

Listing AuditBatch::problems(const Phrasing& phrasing) const {
  const Voice& voice = *phrasing.voice;
  Listing listing{.title = msg("Findings"),
                  .cells = {{"#", voice.say("log"), voice.say("verdict"), voice.say("reason"),
                             voice.say("findings"), voice.say("why")}},
                  .role = Listing::Role::kMain,
                  .main_columns = 3};
  Group gravest_first(entries_.size());
  std::iota(gravest_first.begin(), gravest_first.end(), 0);
  std::ranges::stable_sort(gravest_first, [&](std::size_t one, std::size_t other) {
    return is_graver({"", entries_[one].verdict}, {"", entries_[other].verdict});
  });
  std::map<std::string, std::size_t> by_reason;
  for (const std::size_t log : gravest_first) {
    const Entry& entry = entries_[log];
    if (entry.verdict == Verdict::kValid) break;
    ++by_reason[entry.reasons[0]];
    listing.cells.push_back({cat(log + 1), phrasing.naming(entry.source),
                             voice.say(verdict_words(entry.verdict)), join(entry.reasons, ", "),
                             cat(entry.findings), voice.say(entry.why)});
    listing.extras.push_back({.log = log + 1});
  }
  for (const auto& [source, why] : unread_) {
    // The message names the file too.
    std::string words = voice.say(why);
    if (const std::size_t at = words.find(source); at != std::string::npos)
      words.replace(at, source.size(), phrasing.naming(source));
    listing.cells.push_back({"-", phrasing.naming(source), "", std::string(kNotRead), "", words});
    ++by_reason[std::string(kNotRead)];
  }
  if (listing.cells.size() > 2) {
    listing.notes = {
        msg("By first reason: {counts}.", join(by_reason, ", ", [](const auto& counted) {
              return cat(counted.second, ' ', counted.first);
            }))};
  }
  return listing;
}

std::vector<Message> AuditBatch::remarks(const Naming& naming) const {
  std::map<std::size_t, std::vector<Message>> by_first_log;
  for (const auto& [event, logs] : by_event_) {
    if (logs.size() > 1) by_first_log[logs[0]].push_back(same_event(logs, naming));
  }
  for (const auto& [billing, logs] : by_billing_) {
    if (logs.size() > 1) by_first_log[logs[0]].push_back(same_billing(logs, naming));
  }
  std::vector<Message> all;
  for (const auto& [log, said] : by_first_log) all.insert(all.end(), said.begin(), said.end());
  for (const Entry& entry : entries_) {
    for (const Message& note : entry.notes)
      all.push_back(msg("{source}: {result}", naming(entry.source), note));
  }
  return all;
}

Document AuditBatch::summary(const Phrasing& phrasing, bool with_index) const {
  Document document;
  if (with_index && !entries_.empty()) document.listings.push_back(index(phrasing));
  if (Listing found = problems(phrasing); found.cells.size() > 1)
    document.listings.push_back(std::move(found));
  if (std::vector<Message> notes = remarks(phrasing.naming); !notes.empty()) {
    document.listings.push_back({.title = msg("Remarks, which change no verdict"),
                                 .notes = std::move(notes),
                                 .role = Listing::Role::kMain});
  }
  const Message unread = plural("{count} file could not be read as a log.",
                                "{count} files could not be read as logs.", unread_.size());
  document.summary = list_of({plural("{count} log: {verdicts}.", "{count} logs: {verdicts}.",
                                     tally_.total(), tally_.words()),
                              unread_.empty() ? Message() : unread},
                             " ");
  return document;
}

}  // namespace playproof
