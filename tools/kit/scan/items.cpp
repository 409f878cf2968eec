#include "tools/kit/scan/items.hpp"

#include "common/text.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/scan/foreign_format.hpp"

namespace playproof {
namespace {

bool begins_as_code(std::string_view text) {
  return upper_ascii(trim(text).substr(0, 4)) == "PP1-";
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
      return verify(item.text, games, policy);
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

ItemFinder::ItemFinder(const Catalogue& catalogue, std::string name, Origin origin)
    : catalogue_(&catalogue), name_(std::move(name)), origin_(origin) {}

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
    scanner_.emplace(*catalogue_);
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

Item ItemFinder::whole_file() {
  return {.kind = type_.format != nullptr ? Item::Kind::kForeignReplay : Item::Kind::kReplay,
          .file = name_,
          .text = std::move(start_),
          .format = type_.format};
}

std::optional<Item> ItemFinder::next_inside() {
  if (const auto line = lines_ ? lines_->next() : std::nullopt)
    return Item{Item::Kind::kReplay, name_, lines_->line_number(), std::string(*line)};
  auto found = scanner_ ? scanner_->next() : std::nullopt;
  if (!found) return std::nullopt;
  const bool one_typed_line = origin_ == Origin::kTypedText && !has_line_break_;
  return Item{found->judged ? Item::Kind::kJudged : Item::Kind::kCode, name_,
              one_typed_line ? 0 : found->line, std::move(found->code), std::move(found->judged)};
}

// What is left to say once the whole file has been seen.
std::optional<Item> ItemFinder::last_word() {
  if (scanner_ && scanner_->pasted_replay_line() != 0) {
    notices_.push_back({Notice::Kind::kWarning, msg("{file}:{line}: a replay inside other text is "
                                                    "not checked; save it as a file of its own",
                                                    name_, scanner_->pasted_replay_line())});
  }
  if (damage_) return Item{.kind = Item::Kind::kJudged, .file = name_, .judged = damage_};
  if (found_any_) return std::nullopt;
  if (may_be_one_item_) return whole_file();  // The verifier says what is wrong with it.
  if (origin_ == Origin::kFileInFolder) return std::nullopt;
  if (type_ == FileKind::kRoster) {
    notices_.push_back({Notice::Kind::kWrongFile, what_it_is(name_, type_)});
  } else {
    notices_.push_back(
        {Notice::Kind::kRemark,
         msg("{file} holds no code (PP1-...) and is not a replay file (JSON)", name_)});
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
