#include "tools/input/items.hpp"

#include "engine/core/cat.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/text.hpp"
#include "tools/input/file_kind.hpp"
#include "tools/original/original.hpp"
#include "tools/system/failure.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

bool begins_as_code(std::string_view text) {
  return upper_ascii(trim(text).substr(0, 4)) == "PP1-";
}

bool holds_code(const std::string& text) {
  Input input = Input::of_text({}, text);
  return begins_as_code(text) || TextScanner(input).next();
}

Item whole_file(Input& input) {
  const std::string_view text = input.peek(limits::kRecordBytes + 1);
  if (input.damage()) return {Item::Kind::kJudged, input.name(), 0, {}, input.damage()};
  return {original::is_replay(text) ? Item::Kind::kOriginalReplay : Item::Kind::kReplay,
          input.name(),
          0,
          std::string(text),
          {}};
}

}  // namespace

std::string Item::source() const {
  return line == 0 ? file : cat(file, ':', line);
}

Report check_item(const Item& item, const Policy& policy) {
  switch (item.kind) {
    case Item::Kind::kCode:
      return verify_code(item.text, builtin_games(), policy);
    case Item::Kind::kReplay:
      return verify(item.text, builtin_games(), policy);
    case Item::Kind::kOriginalReplay:
      return original::check_replay(item.text);
    default:
      return report_of(*item.refusal);
  }
}

ItemReader::ItemReader(const std::vector<std::string>& arguments) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string& argument = arguments[index];
    if (argument != "-" && is_folder(argument)) {
      for (std::string& file : files_below(argument))
        waiting_.push_back({std::move(file), {}, true});
    } else if (argument == "-" || exists(argument)) {
      waiting_.push_back({argument, {}, false});
    } else if (holds_code(argument)) {
      waiting_.push_back({cat("argument ", index + 1), argument, false});
    } else if (kind_of(argument) == FileKind::kSecretKey) {
      throw Failure(what_it_is(cat("argument ", index + 1), FileKind::kSecretKey));
    } else if (argument.size() > 3 && argument.substr(1, 2) == ":\\") {
      throw Failure(cat("cannot open ", argument, ": under WSL, that Windows path is /mnt/",
                        lower_ascii(argument.substr(0, 1)),
                        join(split(std::string_view(argument).substr(2), '\\'), "/")));
    } else {
      throw Failure(cat("cannot open ", argument,
                        ": there is no such file, and it is not a code, "
                        "which begins with PP1-"));
    }
  }
}

std::optional<Item> ItemReader::open(const Source& source) {
  input_ = std::make_unique<Input>(source.text ? Input::of_text(source.name, *source.text)
                                               : Input::open(source.name));
  found_any_ = false;
  if_nothing_is_found_.reset();
  const FileKind kind = source.text ? FileKind::kText : kind_of(*input_);
  const bool named_json = lower_ascii(source.name).ends_with(".json");
  if (kind == FileKind::kReplay || kind == FileKind::kOriginalReplay ||
      (kind == FileKind::kEmpty && (!source.in_folder || named_json))) {
    return whole_file(*input_);
  }
  if (kind == FileKind::kReplayLines) {
    lines_.emplace(*input_);
    return std::nullopt;
  }
  if ((kind == FileKind::kEventLog || kind == FileKind::kDocument) && source.in_folder) {
    note(cat("playproof: skipped: ", what_it_is(source.name, kind)));
  } else if (kind == FileKind::kText || kind == FileKind::kRoster) {
    const std::string_view start = trim(input_->peek(1));
    may_be_roster_ = kind == FileKind::kRoster;
    if (named_json || start.starts_with('{') || (start.size() < 64 && begins_as_code(start))) {
      if_nothing_is_found_ = whole_file(*input_);  // The verifier says what is wrong with it.
    }
    scanner_.emplace(*input_);
  } else if (!source.in_folder) {
    throw Failure(what_it_is(input_->name(), kind));
  }
  return std::nullopt;
}

std::optional<Item> ItemReader::next_in_open_file() {
  if (lines_) {
    const auto line = lines_->next();
    if (!line) return std::nullopt;
    return Item{Item::Kind::kReplay, input_->name(), lines_->line_number(), std::string(*line), {}};
  }
  auto found = scanner_->next();
  if (!found) return std::nullopt;
  const bool one_line_argument = current_.text && current_.text->find('\n') == std::string::npos;
  return Item{found->judged ? Item::Kind::kJudged : Item::Kind::kCode, input_->name(),
              one_line_argument ? 0 : found->line, std::move(found->code),
              std::move(found->judged)};
}

std::optional<Item> ItemReader::close() {
  if (scanner_ && scanner_->pasted_replay_line() != 0) {
    warn(cat(input_->name(), ':', scanner_->pasted_replay_line(),
             ": a replay inside other text is not checked; save it as a file of its own"));
  }
  scanner_.reset();
  lines_.reset();
  if (input_->damage()) return Item{Item::Kind::kJudged, input_->name(), 0, {}, input_->damage()};
  if (found_any_) return std::nullopt;
  if (if_nothing_is_found_) return if_nothing_is_found_;
  if (current_.in_folder) return std::nullopt;
  if (may_be_roster_) throw Failure(what_it_is(input_->name(), FileKind::kRoster));
  note(cat("playproof: ", input_->name(),
           " holds no code (PP1-...) and is not a replay file (JSON)"));
  return std::nullopt;
}

std::optional<Item> ItemReader::next() {
  while (scanner_ || lines_ || !waiting_.empty()) {
    try {
      std::optional<Item> item;
      if (scanner_ || lines_) {
        item = next_in_open_file();
        if (!item) item = close();
        found_any_ = true;
      } else {
        current_ = std::move(waiting_.front());
        waiting_.pop_front();
        item = open(current_);
      }
      if (item) return item;
    } catch (const Failure& failure) {
      failures_.emplace_back(failure.what());
      scanner_.reset();
      lines_.reset();
    }
  }
  return std::nullopt;
}

Item read_one_item(const std::string& argument) {
  if (is_folder(argument))
    throw Failure(cat(argument, " is a folder; `playproof verify` reads it"));
  ItemReader reader({argument});
  auto item = reader.next();
  if (!reader.failures().empty()) throw Failure(reader.failures().front());
  if (!item) throw Failure("there is no game to read; give a replay file or a code", kRefused);
  if (reader.next()) {
    throw Failure(cat(item->file,
                      " holds more than one game; give one of them, or check them all "
                      "with `playproof verify`"));
  }
  return *item;
}

}  // namespace playproof
