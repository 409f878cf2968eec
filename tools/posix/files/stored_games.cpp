#include "tools/posix/files/stored_games.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/scan/log_games.hpp"
#include "tools/posix/files/error_file.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/files/log_reader.hpp"

namespace playproof {
namespace {

// Every program built on Playproof saves in one folder, under names that hold the game's.
bool is_of_another_program(const std::string& file, const Catalogue& known) {
  return file.starts_with(games_folder()) &&
         std::ranges::none_of(known.entries(), [&](const GameEntry& game) {
           return file_name_of(file).find(cat('-', game.game, '-')) != std::string::npos;
         });
}

std::vector<std::string> game_files(const std::string& folder) {
  std::vector<std::string> files = files_below(folder);
  std::erase_if(files, [](const std::string& file) { return file.ends_with(ErrorFile::kEnding); });
  return files;
}

Input open_log(const std::string& path, const Catalogue& catalogue) {
  Input input = Input::open(path);
  const FileType type = type_of(input, catalogue);
  // A log that has lost its first line still has games worth seeing.
  if (type != FileKind::kEventLog &&
      (!may_be_log(input, type.kind, true) || type == FileKind::kEmpty)) {
    throw CommandError(msg("only the games of a log or a folder have numbers, but {it_is_not}",
                           what_it_is(input.name(), type)));
  }
  return input;
}

// Why the lines ended before the file did.
Message early_end(const Input& input, const LineReader& lines) {
  if (input.damage()) return input.damage()->message;
  return lines.why_it_gave_up();
}

Item item_of_log(const Input& log, std::size_t line, std::string_view text) {
  return {.kind = Item::Kind::kReplay, .file = log.name(), .line = line, .text = std::string(text)};
}

CommandError no_such_game(const std::string& place, std::size_t number) {
  return CommandError(
      msg("{file} has no game {number}; `{program} games` lists its games", place, number));
}

// All of the log is read, since a doctored one may give two games the same number.
Item logged_game(const std::string& path, std::size_t number, const Catalogue& catalogue) {
  Input log = open_log(path, catalogue);
  LineReader lines(log);
  LogGames games(catalogue);
  std::optional<Item> found;
  std::optional<std::size_t> unread;
  while (const auto text = lines.next()) {
    try {
      const auto game = games.read(*text, lines.line_number());
      if (!game || game->number != number) continue;
    } catch (const BadData&) {
      unread = unread.value_or(lines.line_number());
      lines.count_unreadable();
      continue;
    }
    if (found) {
      throw CommandError(
          msg("{file} has game {number} on line {first} and again on line {second}; give one as "
              "FILE:LINE, and check the log with `{program} audit`",
              log.name(), number, found->line, lines.line_number()),
          kInconclusive);
    }
    found = item_of_log(log, lines.line_number(), *text);
  }
  if (found) return *found;
  if (games.begun().contains(number)) {
    throw CommandError(msg("game {number} begins at {source}, but has not ended", number,
                           cat(log.name(), ':', games.begun().at(number))),
                       kInconclusive);
  }
  if (!unread && early_end(log, lines)) unread = lines.line_number();
  if (!unread) throw no_such_game(log.name(), number);
  throw CommandError(msg("{file} has no game {number} that can be read; `{program} audit` says "
                         "what is wrong from line {line} on",
                         log.name(), number, *unread),
                     kInconclusive);
}

bool is_event_log(const std::string& path, const Catalogue& catalogue) {
  if (!is_regular_file(path)) return false;
  Input input = Input::open(path);
  return type_of(input, catalogue) == FileKind::kEventLog &&
         !is_kept_by_member(path, input.peek(1));
}

std::vector<Item> games_on_log_line(const std::string& path, std::size_t line,
                                    const Catalogue& catalogue) {
  Input log = Input::open(path);
  LineReader lines(log);
  LogGames games(catalogue);
  while (const auto text = lines.next()) {
    if (lines.line_number() < line) continue;
    try {
      if (lines.line_number() > line || (!games.read(*text, line) && games.begun().empty())) break;
    } catch (const BadData&) {  // NOLINT(bugprone-empty-catch): the verifier says what is wrong.
    }
    return {item_of_log(log, line, *text)};
  }
  return {};
}

// A page may have all its posts on one line, and each of them twice.
std::vector<Item> games_on_line(const std::string& path, std::size_t line,
                                const Catalogue& catalogue) {
  std::vector<Item> found;
  ItemReader reader({path}, catalogue, [](const Notice&) {});
  while (auto item = reader.next()) {
    if (item->line == line && std::ranges::count(found, item->text, &Item::text) == 0)
      found.push_back(std::move(*item));
  }
  if (!reader.failures().empty()) throw CommandError(reader.failures().front());
  return found;
}

std::optional<ChosenGame> game_at_source(const std::string& source,
                                         std::optional<std::size_t> number,
                                         const Catalogue& catalogue) {
  const std::size_t colon = source.rfind(':');
  if (colon == std::string::npos || exists(source)) return std::nullopt;
  const std::string path = source.substr(0, colon);
  const auto typed = parse_score(source.substr(colon + 1));
  if (!typed || *typed < 1 || *typed > INT64_MAX || !is_regular_file(path)) return std::nullopt;
  const auto line = static_cast<std::size_t>(*typed);
  const bool is_log = is_event_log(path, catalogue);
  std::vector<Item> found =
      is_log ? games_on_log_line(path, line, catalogue) : games_on_line(path, line, catalogue);
  if (found.empty()) {
    throw CommandError(msg(
        "no game begins on line {line} of {file}; `{program} {command}` says where its games are",
        line, path, is_log ? "games --json" : "verify"));
  }
  if (number ? *number > found.size() : found.size() > 1) {
    throw CommandError(
        plural("{source} holds {count} game; leave out --game",
               "{source} holds {count} games; choose one with --game, from 1 to {count}",
               found.size(), source));
  }
  return ChosenGame{std::move(found[number.value_or(1) - 1]), is_log};
}

}  // namespace

void list_games(const std::string& folder, const Catalogue& catalogue, const TakeGame& take) {
  std::size_t number = 0;
  for (const std::string& file : game_files(folder)) {
    StoredGame game{++number, file};
    try {
      Input input = Input::open(file);
      if (is_kept_by_member(file, input.peek(1))) continue;
      if (type_of(input, catalogue) == FileKind::kEventLog)
        throw CommandError(msg("it is a log; give it to `{program} games` by itself"));
      const std::string text = read_all(input);
      game.summary = GameSummary::of_file(text, catalogue);
    } catch (const BadData& bad) {
      if (bad.reason == reason::kUnknownRules && is_of_another_program(file, catalogue)) continue;
      game.problem = bad.message;
    } catch (const CommandError& error) {
      game.problem = error.message;
    }
    take(std::move(game));
  }
}

std::vector<Message> list_logged_games(const std::string& log, const Catalogue& catalogue,
                                       const TakeGame& take) {
  Input input = open_log(log, catalogue);
  LineReader lines(input);
  LogGames games(catalogue);
  const auto source = [&] { return cat(input.name(), ':', lines.line_number()); };
  while (const auto text = lines.next()) {
    try {
      if (auto game = games.read(*text, lines.line_number()))
        take({game->number, source(), GameSummary::of(std::move(game->record), catalogue)});
    } catch (const BadData& bad) {
      if (games.names_next_problem()) take({.source = source(), .problem = bad.message});
      lines.count_unreadable();
    }
  }
  if (const Message problem = early_end(input, lines))
    take({.source = source(), .problem = problem});
  return games.closing_notes();
}

ChosenGame choose_game(const std::string& argument, std::optional<std::size_t> number,
                       const Catalogue& catalogue, const ItemReader::TakeNotice& take_notice) {
  if (auto found = game_at_source(argument, number, catalogue)) {
    found->item.is_one_of_many = false;
    return std::move(*found);
  }
  if (!number) {
    if (!is_event_log(argument, catalogue))
      return {read_one_item(argument, catalogue, take_notice)};
    throw CommandError(msg("{it_is}, and --game N takes one of its games",
                           what_it_is(argument, {FileKind::kEventLog})));
  }
  if (!is_folder(argument)) return {logged_game(argument, *number, catalogue), true};
  const std::vector<std::string> files = game_files(argument);
  if (*number > files.size()) throw no_such_game(argument, *number);
  return {read_one_item(files[*number - 1], catalogue, take_notice)};
}

}  // namespace playproof
