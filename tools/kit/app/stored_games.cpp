#include "tools/kit/app/stored_games.hpp"

#include "common/text.hpp"
#include "tools/kit/scan/log_games.hpp"

namespace playproof {
namespace {

// The names of saved games hold their game's.
bool names_a_game(std::string_view file, const Catalogue& known) {
  return std::ranges::any_of(known.entries(), [&](const GameEntry& game) {
    return file.find(cat('-', game.game, '-'), file.rfind('/') + 1) != std::string::npos;
  });
}

std::vector<std::string> game_files(const Shell& shell, const std::string& folder) {
  std::vector<std::string> files = shell.files_below(folder);
  std::erase_if(files, [](const std::string& file) { return file.ends_with(kErrorFileEnding); });
  return files;
}

void require_log(const Source& file, std::string_view start, const Catalogue& catalogue) {
  const FileType type = type_of(start, catalogue);
  // A log that has lost its first line still has games worth seeing.
  if (type == FileKind::kEventLog ||
      (may_be_log(file.name, start, type.kind, true) && type != FileKind::kEmpty))
    return;
  throw CommandError(msg("only the games of a log or a folder have numbers, but {it_is_not}",
                         what_it_is(file.name, type)));
}

CommandError no_such_game(const std::string& place, std::size_t number) {
  return CommandError(
      msg("{file} has no game {number}; `{program} games` lists its games", place, number));
}

// One search for the game that a command was given. The intake's tasks keep it alive.
class GameSearch : public std::enable_shared_from_this<GameSearch> {
 public:
  GameSearch(Intake& intake, Shell& shell, const Catalogue& catalogue, ChosenGame& chosen)
      : intake_(&intake),
        shell_(&shell),
        catalogue_(&catalogue),
        chosen_(&chosen),
        games_(catalogue) {}

  void only_game_in(const std::string& argument) {
    if (shell_->has(argument, Shell::Entry::Kind::kFolder))
      throw CommandError(msg("{path} is a folder; `{program} verify` reads it", argument));
    const auto take = [this](Item item) {
      if (found_.empty()) return found_.push_back(std::move(item));
      throw CommandError(
          msg("{file} holds more than one game; give one of them, as in {source}, or check them "
              "all with `{program} verify`",
              found_[0].file, found_[0].source()));
    };
    read(games_at(*shell_, {argument}, *catalogue_).at(0),
         [this, take](const Source& file, std::string_view start) {
           if (is_event_log(file, start)) {
             throw CommandError(msg("{it_is}, and --game N takes one of its games",
                                    what_it_is(file.name, {FileKind::kEventLog})));
           }
           return item_reader(file, *catalogue_,
                              {take, [this](const Notice& notice) { shell_->show(notice); }});
         });
    then([this] {
      if (found_.empty())
        throw CommandError(msg("there is no game to read; give a replay file or a code"),
                           kInconclusive);
      chosen_->item = std::move(found_[0]);
    });
  }

  // All of the log is read, since a doctored one may give two games the same number.
  void logged_game(const std::string& path, std::size_t number) {
    read(file_at(*shell_, path), [this, number](const Source& file, std::string_view start) {
      require_log(file, start, *catalogue_);
      name_ = file.name;
      return line_reader(
          [this, number](std::string_view text, LineSplitter& lines) {
            seek_number(number, text, lines);
            return true;
          },
          [this, number](std::size_t last_line, const Message& early_end) {
            if (early_end && !first_unread_) first_unread_ = last_line;
            if (found_.empty()) refuse_number(number);
            *chosen_ = {std::move(found_[0]), true};
          });
    });
  }

  void game_on_line(const std::string& path, std::size_t line, std::optional<std::size_t> number) {
    name_ = path;
    read(file_at(*shell_, path), [this, line](const Source& file, std::string_view start) {
      chosen_->is_from_log = is_event_log(file, start);
      if (chosen_->is_from_log) {
        return line_reader(
            [this, line](std::string_view text, LineSplitter& lines) {
              return seek_line(line, text, lines);
            },
            [](std::size_t, const Message&) {});
      }
      // A page may have all its posts on one line, and each of them twice.
      const auto take = [this, line](Item item) {
        if (item.line == line && std::ranges::count(found_, item.text, &Item::text) == 0)
          found_.push_back(std::move(item));
      };
      return item_reader(file, *catalogue_, {take, [](const Notice&) {}});
    });
    then([this, line, number] { choose_on_line(line, number); });
  }

 private:
  void read(Source file, decltype(Intake::Order::reader_for) reader_for) {
    intake_->read({std::move(file), std::move(reader_for)});
    then([] {});
  }
  void then(Intake::Step step) {
    intake_->then([self = shared_from_this(), run = std::move(step)] { run(); });
  }

  bool is_event_log(const Source& file, std::string_view start) const {
    return type_of(start, *catalogue_) == FileKind::kEventLog &&
           !is_kept_by_member(file.name, start);
  }

  void keep_line(std::string_view text, std::size_t line) {
    found_.push_back(
        {.kind = Item::Kind::kReplay, .file = name_, .line = line, .text = std::string(text)});
  }

  void seek_number(std::size_t number, std::string_view text, LineSplitter& lines) {
    try {
      const auto game = games_.read(text, lines.line_number());
      if (!game || game->number != number) return;
    } catch (const BadData&) {
      first_unread_ = first_unread_.value_or(lines.line_number());
      lines.count_unreadable(limits::kBadLines);
      return;
    }
    if (!found_.empty()) {
      throw CommandError(
          msg("{file} has game {number} on line {first} and again on line {second}; give one as "
              "FILE:LINE, and check the log with `{program} audit`",
              name_, number, found_[0].line, lines.line_number()),
          kInconclusive);
    }
    keep_line(text, lines.line_number());
  }

  [[noreturn]] void refuse_number(std::size_t number) const {
    if (games_.begun().contains(number)) {
      throw CommandError(msg("game {number} begins at {source}, but has not ended", number,
                             cat(name_, ':', games_.begun().at(number))),
                         kInconclusive);
    }
    if (!first_unread_) throw no_such_game(name_, number);
    throw CommandError(msg("{file} has no game {number} that can be read; `{program} audit` says "
                           "what is wrong from line {line} on",
                           name_, number, *first_unread_),
                       kInconclusive);
  }

  bool seek_line(std::size_t line, std::string_view text, const LineSplitter& lines) {
    if (lines.line_number() != line) return lines.line_number() < line;
    try {
      if (!games_.read(text, line) && games_.begun().empty()) return false;
    } catch (const BadData&) {  // NOLINT(bugprone-empty-catch): the verifier says what is wrong.
    }
    keep_line(text, line);
    return false;
  }

  void choose_on_line(std::size_t line, std::optional<std::size_t> number) {
    if (found_.empty()) {
      throw CommandError(msg(
          "no game begins on line {line} of {file}; `{program} {command}` says where its games are",
          line, name_, chosen_->is_from_log ? "games --json" : "verify"));
    }
    if (number ? *number > found_.size() : found_.size() > 1) {
      throw CommandError(
          plural("{source} holds {count} game; leave out --game",
                 "{source} holds {count} games; choose one with --game, from 1 to {count}",
                 found_.size(), cat(name_, ':', line)));
    }
    chosen_->item = std::move(found_[number.value_or(1) - 1]);
    chosen_->item.is_one_of_many = false;
  }

  Intake* intake_;
  Shell* shell_;
  const Catalogue* catalogue_;
  ChosenGame* chosen_;
  std::string name_;
  LogGames games_;
  std::vector<Item> found_;
  std::optional<std::size_t> first_unread_;
};

}  // namespace

void list_games(Intake& intake, const Shell& shell, const std::string& folder,
                const std::string& shared_folder, const Catalogue& catalogue,
                const std::function<void(StoredGame)>& take) {
  std::size_t count = 0;
  for (const std::string& path : game_files(shell, folder)) {
    const bool may_be_anothers = path.starts_with(shared_folder) && !names_a_game(path, catalogue);
    const auto summarise = [&catalogue, take, path, may_be_anothers,
                            number = ++count](const std::string& text) {
      if (is_kept_by_member(path, text)) return;
      StoredGame game{number, path};
      try {
        game.summary = GameSummary::of_file(text, catalogue);
      } catch (const BadData& bad) {
        if (bad.reason == reason::kUnknownRules && may_be_anothers) return;
        game.problem = bad.message;
      }
      take(std::move(game));
    };
    intake.read(
        {.source = {path, path},
         .reader_for =
             [&catalogue, summarise](const Source& file, std::string_view start) {
               if (type_of(start, catalogue) == FileKind::kEventLog &&
                   !is_kept_by_member(file.name, start))
                 throw WrongFile(msg("it is a log; give it to `{program} games` by itself"));
               return small_file_reader(file.name, summarise);
             },
         .unreadable = [take, path, count](const Message& why) { take({count, path, {}, why}); }});
  }
}

Intake::Order logged_games_in(Source log, const Catalogue& catalogue, LogListing listing) {
  struct State {
    LogGames games;
    LogListing listing;
    std::string name;
    bool goes_on = true;

    void give(StoredGame game) {
      game.source = cat(name, ':', game.line);
      goes_on = listing.take(std::move(game));
    }
  };
  const auto state =
      std::make_shared<State>(State{LogGames(catalogue), std::move(listing), log.name});
  const auto take_line = [state, &catalogue](std::string_view text, LineSplitter& lines) {
    const std::size_t line = lines.line_number();
    const bool is_wanted = line > state->listing.after_line;
    try {
      auto game = state->games.read(text, line);
      if (game && is_wanted && game->number >= state->listing.from_number) {
        state->give({.number = static_cast<std::size_t>(game->number),
                     .summary = GameSummary::of(std::move(game->record), catalogue),
                     .line = line,
                     .text = std::string(text)});
      }
    } catch (const BadData& bad) {
      if (is_wanted && state->games.names_next_problem())
        state->give({.problem = bad.message, .line = line});
      lines.count_unreadable(limits::kBadLines);
    }
    return state->goes_on;
  };
  const auto end = [state](std::size_t last_line, const Message& early_end) {
    if (early_end) state->give({.problem = early_end, .line = last_line});
    std::ranges::for_each(state->games.closing_notes(state->goes_on), state->listing.remark);
  };
  return {std::move(log), [&catalogue, take_line, end](const Source& file, std::string_view start) {
            require_log(file, start, catalogue);
            return line_reader(take_line, end);
          }};
}

void choose_game(Intake& intake, Shell& shell, const std::string& argument,
                 std::optional<std::size_t> number, const Catalogue& catalogue,
                 ChosenGame& chosen) {
  const auto search = std::make_shared<GameSearch>(intake, shell, catalogue, chosen);
  const std::size_t colon = argument.rfind(':');
  const std::string path = argument.substr(0, colon);
  const Score line = parse_score(argument.substr(colon + 1)).value_or(0);
  if (colon != std::string::npos && line >= 1 && line <= INT32_MAX && !shell.exists(argument) &&
      shell.has(path, Shell::Entry::Kind::kFile)) {
    search->game_on_line(path, static_cast<std::size_t>(line), number);
  } else if (!number) {
    search->only_game_in(argument);
  } else if (!shell.has(argument, Shell::Entry::Kind::kFolder)) {
    search->logged_game(argument, *number);
  } else {
    const std::vector<std::string> files = game_files(shell, argument);
    if (*number > files.size()) throw no_such_game(argument, *number);
    search->only_game_in(files[*number - 1]);
  }
}

Message log_is_unchecked_note() {
  return msg(
      "Only this game was checked. Whether it counts in its log is for `{program} audit` to say.");
}

}  // namespace playproof
