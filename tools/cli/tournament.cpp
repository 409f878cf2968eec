#include <fcntl.h>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/user_files.hpp"
#include "tools/kit/host/tournament_game.hpp"
#include "tools/kit/host/trial.hpp"
#include "tools/posix/files/log_writer.hpp"
#include "tools/posix/process/clock.hpp"
#include "tools/posix/process/parallel.hpp"
#include "tools/posix/process/planner.hpp"
#include "tools/posix/process/program_pool.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/progress.hpp"

namespace playproof {
namespace {

struct Games {
  std::string text;
  std::vector<LogLine> lines;
  std::vector<std::pair<std::size_t, Message>> forfeits;  // The entrant, and what happened.
  std::vector<Message> warnings;
};

class Tournament {
 public:
  Tournament(const TournamentFile& file, ProgramPool& programs, LogWriter& writer, std::size_t jobs)
      : file_(&file),
        writer_(&writer),
        log_(&writer.log()),
        jobs_(jobs),
        programs_(&programs),
        forfeits_(file.programs.size()) {}

  void run() {
    const std::uint64_t total = file_->manifest.games;
    const bool only_bots =
        std::ranges::all_of(file_->programs, &std::string::empty, &ProgramSeat::command);
    std::uint64_t handed_out = log_->auditor().slots().highest();
    Progress progress(handed_out, total);
    const auto write = [&](const Games& played) {
      for (const Message& warning : played.warnings) {
        progress.clear();
        warn(warning);
      }
      for (const auto& [entrant, account] : played.forfeits)
        keep_forfeit(entrant, account, progress);
      writer_->write(played.text);
      for (const LogLine& line : played.lines) log_->count(line);
      progress.show(played.lines.back().slot);
    };
    const auto workers = make_threads(jobs_);
    while (handed_out < total) {
      const std::uint64_t first = handed_out + 1;
      handed_out = std::min<std::uint64_t>(total, handed_out + (only_bots ? 64 : 1));
      workers->add(
          [this, first, last = handed_out](std::size_t worker) {
            Games played;
            for (std::uint64_t slot = first; slot <= last; ++slot) play(slot, worker, played);
            return played;
          },
          write);
    }
    workers->wait();
    writer_->close();
  }

 private:
  void play(std::uint64_t slot, std::size_t worker, Games& played) {
    const std::vector<std::size_t> entrants = log_->event().entrants_in(slot);
    try {
      programs_->seat(
          entrants, worker, [&](const auto& seats) { play_seated(slot, entrants, seats, played); },
          [&](const Message& warning) { played.warnings.push_back(warning); });
    } catch (const CommandError& error) {
      throw LogWriter::with_way_on(error);
    }
  }

  void play_seated(std::uint64_t slot, const std::vector<std::size_t>& entrants,
                   const std::vector<Chooser*>& seats, Games& played) {
    auto [record, winners, forfeits] =
        TournamentGame::play(log_->event(), slot, log_->secret_of(slot), seats);
    record.ending->time = now();
    seal(record, log_->key());
    played.text += log_->line_of(record);
    played.lines.push_back(trusted_line(record, std::move(winners), log_->event()));
    for (const auto& [seat, forfeit] : forfeits) {
      played.forfeits.emplace_back(entrants[seat],
                                   msg("{name} forfeits game {slot} by {account}",
                                       record.header.seats[seat].name, slot, forfeit.account()));
    }
  }

  void keep_forfeit(std::size_t entrant, const Message& what_happened, Progress& progress) {
    constexpr std::size_t kMostKept = 1000;  // For each entrant, so that one cannot fill the disk.
    if (++forfeits_[entrant] > kMostKept) return;
    const std::string path = writer_->path() + ".stderr";
    const Descriptor notes(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (!notes) fail_on_file(FileAction::kWrite, path);
    const std::string account = say(what_happened);
    write_all(notes.get(), account + '\n', path);
    if (forfeits_[entrant] > 1) return;
    progress.clear();
    warn(msg("{forfeit} (see {file})", account.substr(0, account.find('\n')), path));
  }

  const TournamentFile* file_;
  LogWriter* writer_;
  EventLog* log_;
  std::size_t jobs_;
  ProgramPool* programs_;
  std::vector<std::size_t> forfeits_;
};

// A broken entrant or wrapper must not cost the others their event.
void try_entrants(const TournamentFile& file, const Rules& rules, ProgramPool& programs,
                  std::size_t jobs, bool is_new) {
  const Trial trial = Trial::before(file.manifest, rules);
  std::vector<Message> failures;
  const auto try_one = [&](std::size_t entrant, std::size_t worker) {
    Games tried;
    const auto play = [&](const std::vector<Chooser*>& seats) {
      const auto forfeit = seats[0] != nullptr ? trial.play(*seats[0]).forfeit : std::nullopt;
      if (forfeit) tried.forfeits.emplace_back(entrant, forfeit->account());
    };
    programs.seat({entrant}, worker, play,
                  [&](const Message& warning) { tried.warnings.push_back(warning); });
    return tried;
  };
  const auto report = [&](const Games& tried) {
    for (const Message& warning : tried.warnings) warn(warning);
    for (const auto& [entrant, account] : tried.forfeits)
      failures.push_back(
          msg("{name} fails by {account}", file.manifest.entrants[entrant].name, account));
  };
  const auto workers = make_threads(jobs);
  for (std::size_t entrant = 0; entrant < file.programs.size(); ++entrant)
    workers->add([&, entrant](std::size_t worker) { return try_one(entrant, worker); }, report);
  workers->wait();
  if (failures.empty()) return;
  for (const Message& failure : failures) note(failure);
  const Message failed =
      !is_new
          ? msg("a trial game failed, so no more was played. If this machine has changed, mend "
                "that; if the fault is the entrant's, add --no-trial, and it forfeits its games")
          : plural(
                "{count} entrant failed its trial game, so nothing was signed; mend it or take it "
                "out of the "
                "event file",
                "{count} entrants failed their trial game, so nothing was signed; mend them or "
                "take them out "
                "of the event file",
                failures.size());
  throw CommandError(file.wrapper.empty()
                         ? failed
                         : msg("{problem}. The fault may be that of the \"wrapper\", {wrapper}",
                               failed, in_quotes(file.wrapper)),
                     kFoundInvalid);
}

// A program that does without its data file would pass its trial game, and play worse.
void warn_of_unread_files(const std::vector<Launch>& launches) {
  Paths unread;
  for (const Launch& launch : launches)
    unread.insert(launch.out_of_reach.begin(), launch.out_of_reach.end());
  if (unread.empty()) return;
  warn(
      msg("no program may read {files}, since entrants share that folder; if one needs a file, "
          "list it under that entrant's \"files\"",
          some_of(unread)));
}

void warn_about(const Manifest& manifest) {
  if (manifest.games % manifest.entrants.size() != 0) {
    warn(
        msg("games and seats even out exactly only when \"games\" is a multiple of the {number} "
            "entrants",
            manifest.entrants.size()));
  }
}

}  // namespace

ExitStatus TournamentCommand::run(TerminalGames& games) const {
  TournamentFile file = load_tournament_file(event, games);
  const SecretKey secret = load_secret_key(key, games);
  const std::size_t threads = jobs.value_or(core_count());
  std::vector<Launch> launches = plan_launches(
      file.programs,
      {!no_sandbox, {key, out, out + ".stderr"}, event, file.wrapper, file.memory_mib});
  for (std::size_t entrant = 0; entrant < launches.size(); ++entrant)
    file.manifest.entrants[entrant].files = launches[entrant].digest();
  warn_of_unread_files(launches);
  ProgramPool programs(std::move(launches), file.limits, threads);
  const Rules& rules = *games.games().find(file.manifest.rules);
  const bool is_new = !exists(out);
  if (is_new && !no_trial) try_entrants(file, rules, programs, threads, is_new);
  LogWriter writer(out, {file.manifest, secret, games.games(), resume, threads, note});
  if (!writer.log().closed()) {
    if (!is_new && !no_trial) try_entrants(file, rules, programs, threads, is_new);
    warn_about(file.manifest);
    Tournament(file, programs, writer, threads).run();
  }
  print_closed_event(out, writer.log().auditor().result(), json);
  return kSuccess;
}

}  // namespace playproof
