#include <fcntl.h>

#include "common/cat.hpp"
#include "libverify/record/deal.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/user_files.hpp"
#include "tools/posix/clock.hpp"
#include "tools/posix/log_writer.hpp"
#include "tools/posix/parallel.hpp"
#include "tools/posix/program_pool.hpp"
#include "tools/terminal/console.hpp"
#include "tools/terminal/progress.hpp"

namespace playproof {
namespace {

struct SlotRange {
  std::uint64_t first;
  std::uint64_t last;
};

struct Games {
  std::string text;
  std::vector<LogLine> lines;
  std::vector<std::pair<std::size_t, Message>> forfeits;  // The entrant, and what happened.
  std::vector<Message> warnings;
};

class Tournament {
 public:
  // Programs run in `folder`.
  Tournament(const TournamentFile& file, std::string folder, LogWriter& writer, std::size_t jobs)
      : file_(&file),
        writer_(&writer),
        log_(&writer.log()),
        jobs_(jobs),
        programs_(file.commands, file.limits, std::move(folder), jobs),
        forfeits_(file.commands.size()) {}

  void run() {
    const std::uint64_t total = file_->manifest.games;
    const bool only_bots = std::ranges::all_of(file_->commands, &std::string::empty);
    std::uint64_t handed_out = log_->auditor().slots().highest();
    Progress progress(handed_out, total);
    OrderedWork<SlotRange, Games> games;
    games.produce = [&]() -> std::optional<SlotRange> {
      if (handed_out == total) return std::nullopt;
      const std::uint64_t first = handed_out + 1;
      handed_out = std::min<std::uint64_t>(total, handed_out + (only_bots ? 64 : 1));
      return SlotRange{first, handed_out};
    };
    games.work = [&](SlotRange& slots, std::size_t worker) {
      Games played;
      for (std::uint64_t slot = slots.first; slot <= slots.last; ++slot) play(slot, worker, played);
      return played;
    };
    games.deliver = [&](Games& played) {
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
    try {
      games.run(jobs_);
    } catch (const Shortage& shortage) {
      throw Shortage(msg("{problem}, and go on with --resume", shortage.message));
    }
    writer_->close();
  }

 private:
  void play(std::uint64_t slot, std::size_t worker, Games& played) {
    const std::vector<std::size_t> entrants = log_->event().entrants_in(slot);
    programs_.seat(
        entrants, worker, [&](const auto& seats) { play_seated(slot, entrants, seats, played); },
        [&](const Message& warning) { played.warnings.push_back(warning); });
  }

  void play_seated(std::uint64_t slot, const std::vector<std::size_t>& entrants,
                   const std::vector<Chooser*>& seats, Games& played) {
    const Event& event = log_->event();
    const SlotSecret secret = log_->secret_of(slot);
    Match match(event.rules(), event.tournament_header(slot, commit_to(secret)), secret);
    MatchHost host(match);
    const auto forfeit = drive(host, seats);
    Record record =
        forfeit ? match.stop(Ending::Kind::kForfeit, forfeit->cause, now()) : match.finish(now());
    seal(record, log_->key());
    played.text += log_->line_of(record);
    played.lines.push_back(trusted_line(record, match.winners(), event));
    if (!forfeit) return;
    const std::size_t seat = record.ending->seat;
    played.forfeits.emplace_back(entrants[seat],
                                 msg("{name} forfeits game {slot} by {account}",
                                     record.header.seats[seat].name, slot, forfeit->account()));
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
  ProgramPool programs_;
  std::vector<std::size_t> forfeits_;
};

void warn_about(const TournamentFile& file) {
  const Manifest& manifest = file.manifest;
  if (!std::ranges::all_of(file.commands, &std::string::empty) && !file.has_wrapper) {
    warn(
        msg("the entrants' programs are not sandboxed, and can read your key file; see \"wrapper\" "
            "in the manual"));
  }
  if (manifest.games % manifest.entrants.size() != 0) {
    warn(
        msg("games and seats even out exactly only when \"games\" is a multiple of the {number} "
            "entrants",
            manifest.entrants.size()));
  }
}

}  // namespace

ExitStatus TournamentCommand::run(const TerminalGames& games) const {
  const TournamentFile file = load_tournament_file(event, games);
  const SecretKey secret = load_secret_key(key, games);
  const std::size_t threads = jobs.value_or(core_count());
  LogWriter writer(out, {file.manifest, secret, games.games(), resume, threads, note});
  if (!writer.log().closed()) {
    warn_about(file);
    Tournament(file, folder_of(event), writer, threads).run();
  }
  print_closed_event(out, writer.log().auditor().result(), json);
  return kSuccess;
}

}  // namespace playproof
