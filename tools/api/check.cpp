#include "tools/api/check.hpp"

#include "common/text.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/names.hpp"
#include "tools/kit/report/standings.hpp"
#include "tools/kit/scan/roster.hpp"

namespace playproof::api {

using nlohmann::json;

namespace {

// A forum's font does not line columns up, so each row is a sentence.
std::string for_forum(const json& listing, const std::string& left_out) {
  std::string text = listing["title"].get<std::string>() + '\n';
  if (listing.contains("banner")) text += listing["banner"].get<std::string>() + '\n';
  const auto columns = listing["columns"].get<std::vector<std::string>>();
  for (const json& row : listing["rows"]) {
    const auto cells = row["cells"].get<std::vector<std::string>>();
    std::vector<std::string> more;
    for (std::size_t column = 3; column < cells.size(); ++column) {
      if (!cells[column].empty() && columns[column] != left_out)
        more.emplace_back(trim(cat(columns[column], ' ', cells[column])));
    }
    text += cat(cells[0], ". ", cells[1], ": ", cells[2], " (", join(more, "; "), ")\n");
    if (row.contains("code")) text += row["code"].get<std::string>() + '\n';
  }
  return cat(text, listing["note"].get<std::string>(), "\n\n");
}

void add_exports(json& part, std::string_view sheet, const json& listings, const PageStyle& style) {
  // Where the moderator found a game says nothing to a reader, and its code says all.
  const std::string places = style.say(msg("found at"));
  part["csv"] = sheet;
  part["text"] =
      trim(join(listings, "", [&](const json& listing) { return for_forum(listing, places); }));
}

}  // namespace

Check::Check(const Catalogue& catalogue, const Voice& voice, const json& requirements)
    : style_{&catalogue, &voice, as_given, true},
      encoding_(requirements.value("encoding", "")),
      items_(false, style_) {
  if (!encoding_.empty()) check_encoding(encoding_);
  policy_.certified = requirements.value("certified", false);
  if (const std::string phrase = requirements.value("phrase", ""); !trim(phrase).empty())
    policy_.phrase = read_name(phrase, msg("the phrase"));
  if (requirements.contains("since")) policy_.since = requirements["since"].get<std::int64_t>();
  if (requirements.contains("until")) policy_.until = requirements["until"].get<std::int64_t>();
  if (policy_.since && policy_.until && *policy_.since > *policy_.until)
    throw Mistake(msg("the first day is after the last, so no game could pass; swap them"));
}

// Once all the logs that were given as the event have come.
void Check::settle_event() {
  if (!event_logs_ || std::exchange(event_is_settled_, true)) return;
  policy_.event = event_logs_->finish(policy_.referee);
  const std::vector<Message>& passed_over = event_logs_->warnings();
  warnings_.insert(warnings_.end(), passed_over.begin(), passed_over.end());
}

Survey& Check::survey() {
  if (!survey_)
    survey_.emplace(*style_.catalogue, true, policy_, event_logs_ ? &*event_logs_ : nullptr);
  return *survey_;
}

void Check::open(std::string name, Role role) {
  if (survey_ && role < Role::kInput) throw std::logic_error("a requirement came after an input");
  if (role >= Role::kInput) settle_event();
  ++opened_;
  name_ = std::move(name);
  role_ = role;
  start_.clear();
  finder_.reset();
  log_.reset();
}

bool Check::feed(std::string_view bytes) {
  if (finder_ || log_) {
    read(bytes);
  } else {
    start_ += bytes;
    const bool must_be_small = role_ == Role::kRoster || role_ == Role::kReferee;
    if (!must_be_small && shows_type(to_utf8(start_))) choose_reader();
    if (!finder_ && !log_ && start_.size() > 2 * limits::kRecordBytes + (1U << 20)) {
      throw Mistake(msg(
          "{file} is over the limit of {size} MiB for such a file; check that it is the right one",
          name_, limits::kRecordBytes >> 20));
    }
  }
  return !finder_ || finder_->wants_more();
}

void Check::choose_reader() {
  const Catalogue& catalogue = *style_.catalogue;
  kind_ = type_of(to_utf8(start_), catalogue).kind;
  const bool is_kept = role_ >= Role::kInput && is_kept_by_member(name_, to_utf8(start_));
  const bool is_log = kind_ == FileKind::kEventLog && !is_kept;
  // A folder's logs are chosen all at once, so an empty or torn one must not stop the rest.
  const bool is_named_as_log = name_.ends_with(".jsonl") || name_.ends_with(".jsonl.gz");
  if (role_ == Role::kEvent && (is_log || is_named_as_log)) {
    log_.emplace(catalogue.games(), std::vector<Receipt>(),
                 [this](const LogLine& line) { logged_.add(line); });
  } else if (role_ >= Role::kInput && is_log) {
    log_.emplace(catalogue.games(), kept_.receipts);
  } else if (role_ >= Role::kReceipt) {
    using Origin = ItemFinder::Origin;
    decoder_ = Decoder(encoding_, Decoder::EightBit::kLeave);
    finder_.emplace(catalogue, name_,
                    role_ == Role::kInFolder ? Origin::kFileInFolder : Origin::kNamedFile,
                    encoding_);
    finder_->keep_manifests();
  } else {
    return;
  }
  read(std::exchange(start_, {}));
}

void Check::read(std::string_view bytes) {
  if (log_) {
    log_->feed(bytes);
    return;
  }
  std::string text;
  decoder_.feed(bytes, text);
  finder_->feed(text);
  take_items();
}

void Check::take_items() {
  while (const auto item = finder_->next()) {
    const Registry& games = style_.catalogue->games();
    if (role_ == Role::kReceipt) {
      kept_.add(*item, games);
    } else if (item->kind != Item::Kind::kManifest) {
      items_.add(survey().add(*item, check_item(*item, games, policy_)));
    } else if (auto unread = kept_.add_manifest(*item)) {
      items_.add(survey().add(*item, std::move(*unread)));
    }
  }
  for (Notice& notice : finder_->take_notices()) {
    // The kit's own words for these name a command.
    const bool is_wrong_file = notice.kind == Notice::Kind::kWrongFile;
    if (is_wrong_file && kind_ == FileKind::kSecretKey) {
      notice.message =
          msg("{file} is a secret key, which must stay private; import it under \"Key\"", name_);
    } else if (is_wrong_file && (kind_ == FileKind::kRoster || kind_ == FileKind::kPublicKey)) {
      notice.message =
          msg("{file} is a roster or a public key; give it under \"For moderators\"", name_);
    }
    warnings_.push_back(std::move(notice.message));
  }
}

void Check::take_requirement() {
  const std::string text = to_utf8(start_, encoding_);
  if (role_ == Role::kRoster) {
    RosterFile file = parse_roster(text, name_);
    policy_.roster = std::move(file.roster);
    warnings_.insert(warnings_.end(), file.warnings.begin(), file.warnings.end());
  } else if (role_ == Role::kReferee) {
    try {
      policy_.referee = PublicKey::parse(trim(text));
    } catch (const KeyError& error) {
      throw Mistake(msg("the referee's key cannot be used: {problem}", message_of(error)));
    }
  } else if (!from_hex(lower_ascii(trim(text)), policy_.event.emplace())) {
    throw Mistake(msg("{file} is neither a log nor an event's ID of 32 hex digits", name_));
  }
}

void Check::take_log(Auditor auditor) {
  if (role_ != Role::kEvent) {
    audits_.push_back({name_, auditor.result(policy_)});
    audited_files_.push_back(opened_ - 1);
    return;
  }
  if (!event_logs_) event_logs_.emplace();
  event_logs_->add({name_, auditor.result()}, std::exchange(logged_, {}));
}

void Check::close(const std::optional<Judgement>& damage) {
  if (!finder_ && !log_) choose_reader();
  if (log_) {
    take_log(log_->finish(damage));
  } else if (finder_) {
    std::string text;
    decoder_.finish(text);
    finder_->feed(text);
    finder_->finish(damage);
    take_items();
  } else if (damage) {
    throw Mistake(msg("{file}: {problem}", name_, damage->message));
  } else {
    take_requirement();
  }
}

void Check::add_season(json& parts) {
  if (std::ranges::count_if(audits_, &Audit::in_season, &AuditedLog::audit) < 2) {
    if (!audits_.empty() && !kept_.manifests.empty())
      warnings_.push_back(
          msg("The kept manifests were not used; give all of the season's logs to compare them."));
    return;
  }
  // Other events may be checked beside a season. A log that cannot be read may be one of its own.
  std::vector<AuditedLog> logs = audits_;
  std::erase_if(logs,
                [](const AuditedLog& log) { return log.audit.event && !log.audit.in_season(); });
  const SeasonAudit season = audit_season(std::move(logs), kept_.manifests);
  json& part = parts.emplace_back(season_data(season, style_));
  Csv sheet;
  sheet.add_season(season);
  add_exports(part, sheet.take(), json::array({part["listings"][0]}), style_);
}

json Check::finish() {
  settle_event();
  json parts = json::array();
  add_season(parts);
  for (std::size_t index = 0; index < audits_.size(); ++index) {
    const auto& [name, audit] = audits_[index];
    json& part = parts.emplace_back(audit_data(name, audit, style_));
    if (!audit.event) continue;
    part["log"] = {{"file", audited_files_[index]},
                   {"refereed", audit.event->manifest().refereed()},
                   {"players", json::array()}};
    for (const Standing& row : audit.standings) part["log"]["players"].push_back(row.name);
    Csv sheet;
    sheet.add_standings(name, audit);
    add_exports(part, sheet.take(), json::array({part["listings"][0]}), style_);
  }
  if (survey().tally().total() > 0) {
    json& part = parts.emplace_back(items_.finish(survey()));
    Csv sheet;
    for (const Leaderboard::Board& board : survey().boards()) sheet.add_board(board);
    if (!part["listings"].empty()) add_exports(part, sheet.take(), part["listings"], style_);
  }
  if (audits_.empty() && !kept_.receipts.empty())
    warnings_.push_back(
        msg("The receipts were not used, since no event's log was among the files to check."));
  if (parts.empty())
    warnings_.push_back(msg("Nothing was found to check. A code begins with PP1-."));
  json results{{"parts", std::move(parts)}, {"warnings", json::array()}};
  for (const Message& warning : warnings_) results["warnings"].push_back(style_.say(warning));
  return results;
}

}  // namespace playproof::api
