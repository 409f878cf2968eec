#include "tools/posix/process/planner.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/files/input.hpp"
#include "tools/posix/process/installations.hpp"
#include "tools/posix/process/named_files.hpp"

namespace playproof {
namespace {

constexpr std::size_t kMostOwnFiles = 100'000;

enum class Kind : std::uint8_t { kOrdinary, kKeyOrLog, kTrace };

// A copy of a key or an earlier log may have any name.
Kind kind_of(const Path& file) {
  try {
    const std::string start = read_start(file).substr(0, 256);
    const auto has = [&](std::string_view text) {
      return start.find(text) != std::string_view::npos;
    };
    if (start.starts_with(kHelloLine)) return Kind::kTrace;
    // How minisign's secret keys begin, with a passphrase and without.
    if (has("RWRTY0Iy") || has("RWQAAEIy") ||
        (trim(start).starts_with('{') && has("\"playproof\"") && has("\"type\"")))
      return Kind::kKeyOrLog;
  } catch (const CommandError&) {  // NOLINT(bugprone-empty-catch)
    // The program cannot read it either.
  }
  return Kind::kOrdinary;
}

bool is_key_or_log(const Path& file) {
  return kind_of(file) == Kind::kKeyOrLog;
}

struct Contents {
  Paths files;  // But for what tools leave behind, which differs from one copy to the next.
  Paths secrets;
  bool is_too_large = false;
};

// Of a file or a folder. It follows no link.
Contents contents_of(const Path& root, const Paths& withheld) {
  Contents contents;
  if (is_regular_file(root.string()))
    (is_key_or_log(root) ? contents.secrets : contents.files).insert(root);
  std::error_code error;
  std::size_t seen = 0;
  for (std::filesystem::recursive_directory_iterator
           entry(root, std::filesystem::directory_options::skip_permission_denied, error),
       end;
       entry != end && !contents.is_too_large; entry.increment(error)) {
    contents.is_too_large = ++seen > kMostOwnFiles;
    const Path& path = entry->path();
    if (withheld.contains(path)) {
      entry.disable_recursion_pending();
    } else if (entry->is_directory(error) && is_hosts_private_part(path)) {
      contents.secrets.insert(path);
      entry.disable_recursion_pending();
    } else if (entry->is_symlink(error) || !entry->is_regular_file(error)) {
      continue;
    } else if (const Kind kind = kind_of(path); kind == Kind::kKeyOrLog) {
      contents.secrets.insert(path);
    } else if (const std::string below = path.string().substr(root.string().size());
               kind == Kind::kOrdinary && below.find("/.") == std::string::npos &&
               below.find("/__pycache__/") == std::string::npos) {
      contents.files.insert(path);
    }
  }
  return contents;
}

struct Claims {
  NamedFiles named;
  Paths granted;  // By the event.
  Paths linked;   // Granted by the event, through a link.
  Paths roots;    // All that is its own by name, and its folders once they are known.
  Paths files;    // Each file in those.
  Message shared_folder;
  Paths shared_folders;
};

class Planner {
 public:
  Planner(const std::vector<ProgramSeat>& seats, const Venue& venue)
      : venue_(&venue),
        folder_(canonical_path(folder_of(venue.event_file))),
        wrapper_(NamedFiles::in(venue.wrapper, folder_)),
        interpreters_(usual_interpreters(folder_)) {
    std::vector<std::string> secrets = venue.secrets;
    secrets.insert(secrets.end(),
                   {venue.event_file, config_folder(), games_folder(), scratch_pattern()});
    if (const char* home = std::getenv("HOME")) secrets.push_back(cat(home, "/.ssh"));
    for (const std::string& secret : secrets) {
      if (!secret.empty()) secrets_.insert(canonical_path(secret));
    }
    for (const ProgramSeat& seat : seats) claims_.push_back(claims_of(seat));
    for (const Claims& own : claims_) claimed_.insert(own.roots.begin(), own.roots.end());
    Paths by_name = claimed_;
    for (const Claims& own : claims_)
      by_name.insert(own.named.folders.begin(), own.named.folders.end());
    for (Claims& own : claims_)
      add_folders(own, without(without(by_name, own.roots), own.named.folders));
    for (const Claims& own : claims_) claimed_.insert(own.roots.begin(), own.roots.end());
  }

  Launch launch(std::size_t seat, const std::string& command) {
    Claims& own = claims_[seat];
    Paths withheld = without(claimed_, own.roots);
    withheld.insert(secrets_.begin(), secrets_.end());
    Grants grants;
    for (const Path& root : own.roots) {
      const bool is_checked_folder = !own.granted.contains(root) && !own.named.files.contains(root);
      is_checked_folder ? grants.add(root, withheld) : add_own(root, withheld, own, grants);
    }
    for (const Paths* links : {&own.linked, &own.named.linked}) {
      for (const Path& target : *links) {
        if (!is_within_any(target, withheld)) add_own(target, withheld, own, grants);
      }
    }
    add_common(own, withheld, grants);

    Launch launch{venue_->wrapper.empty() ? command : cat(venue_->wrapper, ' ', command), folder_};
    for (const Path& file : own.files) launch.own[file] = stamp_of(file);
    launch.must_not_change = venue_->has_sandbox && !venue_->event_file.empty();
    launch.programs = own.named.programs;
    for (const Paths* more : {&wrapper_.programs, &wrapper_.files})
      launch.programs.insert(more->begin(), more->end());
    if (venue_->has_sandbox) {
      launch.sandbox = Confinement{std::move(grants), venue_->memory_mib};
      launch.advice = advice(own);
      launch.out_of_reach = nobodys_files_in(own.shared_folders);
    }
    return launch;
  }

 private:
  static Paths without(Paths paths, const Paths& left_out) {
    for (const Path& path : left_out) paths.erase(path);
    return paths;
  }

  Claims claims_of(const ProgramSeat& seat) const {
    Claims own{NamedFiles::in(seat.command, folder_)};
    std::erase_if(own.named.files, [&](const Path& file) { return is_secret(file); });
    for (const std::string& typed : seat.files) {
      const Path path = find_beside(venue_->event_file, typed);
      const Path real = canonical_path(path);
      if (!exists(path.string())) {
        throw CommandError(
            msg("{event}: \"files\" names {file}, which does not exist; paths begin in the event "
                "file's folder",
                venue_->event_file, in_quotes(typed)));
      }
      if (is_secret(real)) {
        throw CommandError(
            msg("{event}: \"files\" names {file}, but no program may read a key, a log or the "
                "event file; take it out",
                venue_->event_file, in_quotes(typed)));
      }
      (is_symlink(path) ? own.linked : own.granted).insert(real);
    }
    for (const Paths* paths : {&own.named.files, &own.granted})
      own.roots.insert(paths->begin(), paths->end());
    return own;
  }

  bool is_secret(const Path& path) const {
    return is_within_any(path, secrets_) || (is_regular_file(path.string()) && is_key_or_log(path));
  }

  // Those that it names, and those that its files lie in, where nothing in them is another's.
  void add_folders(Claims& own, const Paths& rivals) const {
    Paths folders = own.named.folders;
    for (const Path& file : own.named.files) folders.insert(file.parent_path());
    for (const Path& folder : folders) {
      if (is_within_any(folder, own.roots) || is_within_any(folder, secrets_) ||
          is_within_any(folder, system_paths()))
        continue;
      std::optional<Path> other = first_below(folder, rivals);
      if (!other) other = first_below(folder, secrets_);
      Contents contents = other ? Contents() : contents_of(folder, {});
      if (!contents.secrets.empty()) other = *contents.secrets.begin();
      if (other) {
        own.shared_folders.insert(folder);
        own.shared_folder =
            msg("Its folder is not its alone, because of {file}, so it may read only the files "
                "that are named.",
                other->lexically_proximate(folder_).string());
      } else if (contents.is_too_large) {
        own.shared_folder =
            msg("Its folder has over {limit} files, so it may read only those that are named.",
                kMostOwnFiles);
      } else {
        own.roots.insert(folder);
        own.files.merge(contents.files);
      }
    }
  }

  void add_own(const Path& root, Paths withheld, Claims& own, Grants& grants) const {
    Contents contents = contents_of(root, withheld);
    if (contents.is_too_large) {
      throw CommandError(
          msg("{event}: {folder} has over {limit} files; grant a smaller folder in \"files\"",
              venue_->event_file, root.string(), kMostOwnFiles));
    }
    withheld.merge(contents.secrets);
    own.files.merge(contents.files);
    grants.add(root, withheld);
    // Python finds a module only by listing its folder.
    if (own.roots.size() > 1) grants.listable.insert(root.parent_path());
  }

  void add_common(const Claims& own, Paths withheld, Grants& grants) const {
    Paths common = system_paths();
    for (const Paths* paths :
         {&interpreters_, &own.named.installed, &wrapper_.installed, &wrapper_.files}) {
      for (const Path& path : *paths) {
        if (!is_within_any(path, withheld) && !is_within_any(path, system_paths()) &&
            !is_secret(path))
          common.insert(path);
      }
    }
    for (const Path& path : common) {
      // An event may be kept inside an installation, as the samples are.
      const bool holds_event =
          !venue_->event_file.empty() && path != folder_ && is_within(folder_, path);
      const bool is_new = holds_event && withheld.insert(folder_).second;
      grants.add(path, withheld);
      if (is_new) withheld.erase(folder_);
    }
  }

  // The event's own folder holds the organiser's files too, so those there are no surprise.
  Paths nobodys_files_in(const Paths& folders) const {
    Paths found;
    Paths taken = claimed_;
    taken.insert(secrets_.begin(), secrets_.end());
    for (const Path& folder : folders) {
      if (folder != folder_ && is_within(folder, folder_))
        found.merge(contents_of(folder, taken).files);
    }
    return found;
  }

  Message advice(const Claims& own) const {
    const bool starts_elsewhere =
        own.named.folders.empty() && !own.shared_folder && !own.roots.contains(folder_);
    return list_of(
        {msg("It ran in a sandbox: it has no network and {memory} MiB of memory, reads "
             "only its own files, and writes only in $TMPDIR.",
             venue_->memory_mib),
         starts_elsewhere
             ? msg("It starts in {folder}, unless its command begins with `cd FOLDER &&`.",
                   folder_.string())
             : own.shared_folder,
         venue_->event_file.empty()
             ? msg("To grant it more, give it a folder of its own, or name the file in "
                   "its command; --no-sandbox is for a program that you trust.")
             : msg("To grant it more, use \"files\" or \"memory_mib\" in the event "
                   "file; --no-sandbox is for programs that you trust.")},
        " ");
  }

  const Venue* venue_;
  Path folder_;
  NamedFiles wrapper_;
  Paths interpreters_;
  Paths secrets_;
  std::vector<Claims> claims_;  // By seat.
  Paths claimed_;               // By any seat.
};

}  // namespace

std::vector<Launch> plan_launches(const std::vector<ProgramSeat>& seats, const Venue& venue) {
  std::vector<Launch> launches(seats.size());
  if (std::ranges::all_of(seats, &std::string::empty, &ProgramSeat::command)) return launches;
  if (venue.has_sandbox) require_sandbox();
  Planner planner(seats, venue);
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    if (!seats[seat].command.empty()) launches[seat] = planner.launch(seat, seats[seat].command);
  }
  return launches;
}

}  // namespace playproof
