#include <fcntl.h>

#include "engine/core/cat.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/deal.hpp"
#include "tools/commands/commands.hpp"
#include "tools/event/event_file.hpp"
#include "tools/event/log_writer.hpp"
#include "tools/event/program_game.hpp"
#include "tools/input/keys.hpp"
#include "tools/output/audit_report.hpp"
#include "tools/system/clock.hpp"
#include "tools/system/parallel.hpp"
#include "tools/system/progress.hpp"
#include "tools/system/terminal.hpp"

namespace playproof {
namespace {

struct SlotRange {
  std::uint64_t first;
  std::uint64_t last;
};

struct Games {
  std::string text;
  std::vector<LogLine> lines;
  std::vector<std::pair<std::size_t, std::string>> forfeits;  // The entrant, and what happened.
};

class Tournament {
 public:
  Tournament(const EventFile& file, LogWriter& log, const SecretKey& key, std::size_t jobs)
      : file_(&file), log_(&log), key_(&key), programs_(jobs), forfeits_(file.commands.size()) {}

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
      for (const auto& [entrant, account] : played.forfeits)
        keep_forfeit(entrant, account, progress);
      log_->write(played.text);
      for (const LogLine& line : played.lines) log_->count(line);
      progress.show(played.lines.back().slot);
    };
    games.run(programs_.size());
    log_->close();
  }

 private:
  void play(std::uint64_t slot, std::size_t worker, Games& played) {
    const Event& event = log_->event();
    const std::vector<std::size_t> entrants = event.entrants_in(slot);
    std::vector<Program*> seats;
    for (const std::size_t entrant : entrants) {
      const std::string& command = file_->commands[entrant];
      seats.push_back(command.empty()
                          ? nullptr
                          : &programs_[worker]
                                 .try_emplace(entrant, command, file_->folder, file_->limits)
                                 .first->second);
    }
    const SlotSecret secret = log_->secret_of(slot);
    Match match(event.rules(), event.tournament_header(slot, commit_to(secret)), secret);
    const auto forfeit = play_with_programs(match, seats);
    Record record =
        forfeit ? match.stop(Ending::Kind::kForfeit, forfeit->cause, now()) : match.finish(now());
    seal(record, *key_);
    played.text += write_record(record, event.rules(), Layout::kLine) + '\n';
    played.lines.push_back(trusted_line(record, match.winners(), event));
    if (!forfeit) return;
    const std::size_t seat = record.ending->seat;
    played.forfeits.emplace_back(
        entrants[seat],
        cat(record.header.seats[seat].name, " forfeits game ", slot, " by ", forfeit->account()));
  }

  void keep_forfeit(std::size_t entrant, const std::string& account, Progress& progress) {
    constexpr std::size_t kMostKept = 1000;  // For each entrant, so that one cannot fill the disk.
    if (++forfeits_[entrant] > kMostKept) return;
    const std::string path = log_->path() + ".stderr";
    const Descriptor notes(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
    if (!notes) fail_on_file("write", path);
    write_all(notes.get(), account + '\n', path);
    if (forfeits_[entrant] > 1) return;
    progress.clear();
    warn(cat(account.substr(0, account.find('\n')), " (see ", path, ')'));
  }

  const EventFile* file_;
  LogWriter* log_;
  const SecretKey* key_;
  std::vector<std::map<std::size_t, Program>> programs_;  // Each worker has its own processes.
  std::vector<std::size_t> forfeits_;
};

void warn_about(const EventFile& file) {
  const Manifest& manifest = file.manifest;
  if (!std::ranges::all_of(file.commands, &std::string::empty) && !file.has_wrapper) {
    warn(
        "the entrants' programs are not sandboxed, and can read your key file; see \"wrapper\" in "
        "the manual");
  }
  if (manifest.games % manifest.entrants.size() != 0) {
    warn(cat("games and seats even out exactly only when \"games\" is a multiple of the ",
             manifest.entrants.size(), " entrants"));
  }
}

}  // namespace

ExitStatus TournamentCommand::run() const {
  const EventFile file = read_tournament_file(event);
  const SecretKey secret = load_secret_key(key);
  const std::size_t threads = jobs.value_or(core_count());
  LogWriter log(out, file.manifest, secret, resume, threads);
  if (!log.closed()) {
    warn_about(file);
    Tournament(file, log, secret, threads).run();
  }
  print_closed_event(out, log.auditor().result(), json);
  return kSuccess;
}

}  // namespace playproof
