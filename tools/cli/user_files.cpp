#include "tools/cli/user_files.hpp"

#include "common/text.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

template <typename Parse>
auto load_event_file(const std::string& path, const Catalogue& catalogue, FileKind wanted,
                     const Parse& parse) {
  Input input = Input::open(path);
  const FileType type = type_of(input, catalogue);
  if (type != wanted && type != FileKind::kEventFile && type != FileKind::kText) {
    throw CommandError(
        wanted == FileKind::kSeasonFile
            ? msg("a season file is needed, but {it_is_not}", what_it_is(path, type))
            : msg("an event file is needed, but {it_is_not}", what_it_is(path, type)));
  }
  try {
    // Text that was copied from a web page has no-break spaces, in its indents and in its names.
    return parse(replace_all(read_all(input), "\u00A0", " "));
  } catch (const Mistake& mistake) {
    throw CommandError(msg("{file}: {problem}", path, mistake.message));
  }
}

RosterFile load_names(const std::string& path, const Catalogue& catalogue,
                      const std::string& encoding, RosterUse use) {
  Input input = Input::open(path);
  input.decode_with(Decoder(encoding));
  const std::string text = read_all(input);
  const FileType type = type_of(text, catalogue);
  if (type != FileKind::kText && type != FileKind::kRoster && type != FileKind::kEmpty)
    throw CommandError(
        msg("a roster has NAME PUBLIC-KEY lines, but {it_is_not}", what_it_is(path, type)));
  try {
    RosterFile file = parse_roster(text, path, use);
    for (const Message& warning : file.warnings) warn(warning);
    return file;
  } catch (const Mistake& mistake) {
    throw CommandError(mistake.message);
  }
}

}  // namespace

std::string named_encoding(const std::optional<std::string>& flag) {
  try {
    if (flag) check_encoding(*flag);
  } catch (const Mistake& mistake) {
    throw CommandError(msg("cannot use --encoding: {problem}", mistake.message));
  }
  return flag.value_or("");
}

Roster load_roster(const std::string& path, const Catalogue& catalogue,
                   const std::string& encoding) {
  return load_names(path, catalogue, encoding, {}).roster;
}

TournamentFile load_tournament_file(const std::string& path, const Catalogue& catalogue) {
  return load_event_file(path, catalogue, FileKind::kEventFile, [&](const std::string& text) {
    return parse_tournament_file(text, catalogue);
  });
}

Manifest load_referee_file(const std::string& path, const Catalogue& catalogue,
                           const std::string& encoding) {
  const auto roster_beside = [&](const std::string& named) {
    return load_names(find_beside(path, named), catalogue, encoding, {.to_be_signed = true}).roster;
  };
  return load_event_file(path, catalogue, FileKind::kEventFile, [&](const std::string& text) {
    return parse_referee_file(text, catalogue, roster_beside);
  });
}

SeasonPlan load_season_file(const std::string& path, const Catalogue& catalogue) {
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
