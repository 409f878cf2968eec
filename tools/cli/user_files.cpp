#include "tools/cli/user_files.hpp"

#include "common/text.hpp"
#include "tools/cli/rules_files.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/program_shell.hpp"

namespace playproof {
namespace {

template <typename Parse>
auto load_event_file(const std::string& path, TerminalGames& catalogue, FileKind wanted,
                     const Parse& parse) {
  std::string text;
  const auto reader_for = [&](const Source& file, std::string_view start) {
    const FileType type = type_of(start, catalogue);
    if (type != wanted && type != FileKind::kEventFile && type != FileKind::kText) {
      throw CommandError(
          wanted == FileKind::kSeasonFile
              ? msg("a season file is needed, but {it_is_not}", what_it_is(path, type))
              : msg("an event file is needed, but {it_is_not}", what_it_is(path, type)));
    }
    return small_file_reader(file.name, [&](const std::string& whole) { text = whole; });
  };
  fetch_for({file_at(ProgramShell(catalogue), path), reader_for});
  try {
    // Text that was copied from a web page has no-break spaces, in its indents and in its names.
    text = replace_all(text, "\u00A0", " ");
    load_rules_named_in(text, path, catalogue);
    return parse(text);
  } catch (const Mistake& mistake) {
    throw CommandError(msg("{file}: {problem}", path, mistake.message));
  }
}

RosterFile load_names(const std::string& path, const Catalogue& catalogue,
                      const std::string& encoding, RosterUse use) {
  RosterFile file = roster_in(read_small_file(path, encoding), path, catalogue, use);
  for (const Message& warning : file.warnings) warn(warning);
  return file;
}

}  // namespace

TournamentFile load_tournament_file(const std::string& path, TerminalGames& catalogue) {
  return load_event_file(path, catalogue, FileKind::kEventFile, [&](const std::string& text) {
    return parse_tournament_file(text, catalogue);
  });
}

Manifest load_referee_file(const std::string& path, TerminalGames& catalogue,
                           const std::string& encoding) {
  const auto roster_beside = [&](const std::string& named) {
    return load_names(find_beside(path, named), catalogue, encoding, {.to_be_signed = true}).roster;
  };
  return load_event_file(path, catalogue, FileKind::kEventFile, [&](const std::string& text) {
    return parse_referee_file(text, catalogue, roster_beside);
  });
}

SeasonPlan load_season_file(const std::string& path, TerminalGames& catalogue) {
  return load_event_file(path, catalogue, FileKind::kSeasonFile, [&](const std::string& text) {
    return parse_season_file(text, catalogue, [](const std::string& zone) {
      use_time_zone(zone);
      return in_local_zone;
    });
  });
}

RosterFile load_members(const std::string& path, const Catalogue& catalogue,
                        const std::string& encoding) {
  return load_names(path, catalogue, encoding, {.to_be_signed = true, .keys_optional = true});
}

}  // namespace playproof
