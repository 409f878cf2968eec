#include "tools/kit/scan/items.hpp"

#include "common/encoding.hpp"
#include "common/text.hpp"
#include "libverify/code/code.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/verifier/examine.hpp"
#include "tools/kit/scan/foreign_format.hpp"

namespace playproof {
namespace {

constexpr std::size_t kMostUnreadListed = 20;

bool begins_as_code(std::string_view text) {
  return is_code_start(trim(text));
}

bool is_record(std::string_view line, const Registry& games) {
  try {
    const JsonDocument document(line);
    read_record(document.root(), games);
    return true;
  } catch (const BadData&) {
    return false;
  }
}

// Playproof writes replays in UTF-8, so an encoding may have been named for another file. A
// signature that fails only in that encoding therefore shows nothing.
Report check_replay_item(const Item& item, const Registry& games, const Policy& policy) {
  const auto check = [&](std::string_view text) {
    return item.is_one_of_many ? verify_one_of_many(text, games, policy)
                               : verify(text, games, policy);
  };
  Report report = check(item.text);
  if (report.attributed || is_ascii(item.text)) return report;
  const bool is_unreadable = report.reason == reason::kNotJson && !is_utf8(item.text);
  if (!item.encoding.empty()) {
    Report named = check(to_utf8(item.text, item.encoding));
    if (named.attributed || (is_unreadable && named.verdict != Verdict::kInvalid)) return named;
  }
  if (!is_unreadable) return report;
  return report_of({reason::kNotJson,
                    msg("it is not in UTF-8; save it as UTF-8, or give the encoding that it is in "
                        "with `{program} verify --encoding`, such as cp949")});
}

}  // namespace

std::string Item::source() const {
  return line == 0 ? file : cat(file, ':', line);
}

Report check_item(const Item& item, const Registry& games, const Policy& policy) {
  switch (item.kind) {
    case Item::Kind::kCode:
      return verify_code(item.text, games, policy);
    case Item::Kind::kReplay:
    case Item::Kind::kManifest:
      return check_replay_item(item, games, policy);
    case Item::Kind::kForeignReplay:
      return item.format->check_replay(item.text, games);
    default:
      return report_of(*item.judged);
  }
}

bool holds_code(std::string_view text, const Catalogue& catalogue) {
  if (begins_as_code(text)) return true;
  TextScanner scanner(catalogue);
  scanner.feed(text);
  scanner.finish();
  return scanner.next().has_value();
}

ItemFinder::ItemFinder(const Catalogue& catalogue, std::string name, Origin origin,
                       std::string encoding)
    : catalogue_(&catalogue),
      name_(std::move(name)),
      origin_(origin),
      encoding_(std::move(encoding)) {}

void ItemFinder::feed(std::string_view text) {
  if (stage_ == Stage::kTellingType) {
    const std::size_t before = start_.size();
    start_ += text;
    // Asking at each further 64 KiB keeps small pieces from making this quadratic.
    if (start_.size() >> 16 != before >> 16 && shows_type(start_)) choose_reader();
    return;
  }
  if (may_be_one_item_ && start_.size() <= limits::kRecordBytes) start_ += text;
  read(text);
}

void ItemFinder::read(std::string_view text) {
  has_line_break_ = has_line_break_ || text.find('\n') != std::string_view::npos;
  if (lines_) lines_->feed(text);
  if (scanner_) scanner_->feed(text);
}

void ItemFinder::finish(std::optional<Judgement> damage) {
  if (stage_ == Stage::kTellingType) choose_reader();
  if (lines_) lines_->finish();
  if (scanner_) scanner_->finish();
  damage_ = std::move(damage);
  finished_ = true;
}

bool ItemFinder::wants_more() const {
  if (finished_ || stage_ == Stage::kDone) return false;
  if (stage_ == Stage::kWholeFile) return start_.size() <= limits::kRecordBytes;
  return !lines_ || !lines_->gave_up();
}

void ItemFinder::choose_reader() {
  if (origin_ != Origin::kTypedText) type_ = type_of(start_, *catalogue_);
  const bool in_folder = origin_ == Origin::kFileInFolder;
  const bool named_json = lower_ascii(name_).ends_with(".json");
  if (type_ == FileKind::kEventLog &&
      (keeps_manifests_ ? begins_season_log(start_) : is_kept_by_member(name_, start_)))
    type_ = {FileKind::kReplayLines};
  stage_ = Stage::kDone;
  if (type_ == FileKind::kReplay || type_ == FileKind::kForeignReplay ||
      (type_ == FileKind::kEmpty && (!in_folder || named_json))) {
    stage_ = Stage::kWholeFile;
  } else if (type_ == FileKind::kReplayLines) {
    stage_ = Stage::kLines;
    lines_.emplace(limits::kRecordBytes);
    may_be_one_item_ = false;
  } else if (type_ == FileKind::kText || type_ == FileKind::kRoster) {
    stage_ = Stage::kText;
    scanner_.emplace(*catalogue_, encoding_);
    if (ExcerptFilter::suits(start_)) excerpts_.emplace();
    const std::string_view start = trim(start_);
    may_be_one_item_ =
        named_json || start.starts_with('{') || (start.size() < 64 && begins_as_code(start));
  } else if (!in_folder) {
    notices_.push_back({Notice::Kind::kWrongFile, what_it_is(name_, type_)});
  } else if (type_ == FileKind::kEventLog || type_ == FileKind::kDocument) {
    notices_.push_back({Notice::Kind::kRemark, msg("skipped: {why}", what_it_is(name_, type_))});
  }
  read(start_);
}

Item ItemFinder::replay_item(std::string bytes, std::size_t line) const {
  return {.kind = type_.format != nullptr ? Item::Kind::kForeignReplay : Item::Kind::kReplay,
          .file = name_,
          .line = line,
          .text = std::move(bytes),
          .format = type_.format,
          .encoding = encoding_,
          .is_one_of_many = line != 0 || origin_ == Origin::kFileInFolder};
}

void ItemFinder::warn_of_unread(const TextScanner::Found& found) {
  if (++unread_ > kMostUnreadListed) return;
  notices_.push_back(
      {Notice::Kind::kWarning,
       found.kind == TextScanner::Found::Kind::kReplay
           ? msg("{file}:{line}: a replay inside other text is not checked; save it as a file of "
                 "its own",
                 name_, found.line)
           : msg("{file}:{line}: this attachment is not checked; save it as a file of its own",
                 name_, found.line)});
}

std::optional<TextScanner::Found> ItemFinder::next_found() {
  for (;;) {
    if (auto held = excerpts_ ? excerpts_->next(false) : std::nullopt) return held;
    auto found = scanner_->next();
    if (!found) return excerpts_ ? excerpts_->next(finished_) : std::nullopt;
    if (found->kind != TextScanner::Found::Kind::kCode) {
      warn_of_unread(*found);
    } else if (excerpts_) {
      excerpts_->add(std::move(*found));
    } else {
      return found;
    }
  }
}

std::optional<Item> ItemFinder::next_line() {
  while (const auto line = lines_->next()) {
    const bool is_manifest = begins_season_log(*line);
    if (is_manifest && !keeps_manifests_) {
      found_any_ = true;
      lines_->count_unreadable(limits::kBadLines);
      // In a member's folder of saved games it is expected, and needs no word.
      if (origin_ != Origin::kFileInFolder) {
        notices_.push_back(
            {Notice::Kind::kRemark,
             msg("{file}:{line}: this is an event's manifest, and no game; `{program} audit "
                 "--season --receipt` compares it with the logs",
                 name_, lines_->line_number())});
      }
      continue;
    }
    Item item = replay_item(std::string(*line), lines_->line_number());
    if (is_manifest) item.kind = Item::Kind::kManifest;
    if (!is_manifest && !is_record(item.text, catalogue_->games()))
      lines_->count_unreadable(limits::kBadLines);
    return item;
  }
  return std::nullopt;
}

std::optional<Item> ItemFinder::next_inside() {
  if (lines_) return next_line();
  auto found = scanner_ ? next_found() : std::nullopt;
  // A flood of fragments must neither take long nor hide the codes behind it.
  while (found &&
         (found->judged ? found->judged->reason.verdict == Verdict::kDamaged : !found->is_whole) &&
         ++broken_codes_ > limits::kBadLines)
    found = next_found();
  if (!found) return std::nullopt;
  const bool one_typed_line = origin_ == Origin::kTypedText && !has_line_break_;
  return Item{found->judged ? Item::Kind::kJudged : Item::Kind::kCode, name_,
              one_typed_line ? 0 : found->line, std::move(found->code), std::move(found->judged)};
}

// What is left to say once the whole file has been seen.
std::optional<Item> ItemFinder::last_word() {
  if (unread_ > kMostUnreadListed) {
    notices_.push_back({Notice::Kind::kWarning,
                        plural("{count} more replay or attachment in {file} is not checked",
                               "{count} more replays or attachments in {file} are not checked",
                               unread_ - kMostUnreadListed, name_)});
  }
  if (broken_codes_ > limits::kBadLines) {
    notices_.push_back(
        {Notice::Kind::kWarning, plural("{count} more damaged code in {file} is not listed",
                                        "{count} more damaged codes in {file} are not listed",
                                        broken_codes_ - limits::kBadLines, name_)});
  }
  if (lines_ && lines_->gave_up()) damage_ = {reason::kPastLimit, lines_->why_it_gave_up()};
  if (damage_) return Item{.kind = Item::Kind::kJudged, .file = name_, .judged = damage_};
  if (found_any_) return std::nullopt;
  // The verifier says what is wrong with it.
  if (may_be_one_item_ && !(scanner_ && is_others_json(start_))) return whole_file();
  if (origin_ == Origin::kFileInFolder) return std::nullopt;
  if (type_ == FileKind::kRoster) {
    notices_.push_back({Notice::Kind::kWrongFile, what_it_is(name_, type_)});
  } else {
    notices_.push_back(
        {Notice::Kind::kRemark,
         msg("{file} holds no code (PP1-... or PP2-...) and is not a replay file (JSON)", name_)});
  }
  return std::nullopt;
}

std::optional<Item> ItemFinder::next() {
  if (stage_ == Stage::kDone) return std::nullopt;
  if (auto item = next_inside()) {
    found_any_ = true;
    return item;
  }
  if (!finished_) return std::nullopt;
  stage_ = Stage::kDone;
  return last_word();
}

}  // namespace playproof
