
#include "common/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/hosting.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/rules_files.hpp"
#include "tools/cli/serving.hpp"
#include "tools/cli/user_files.hpp"
#include "tools/kit/host/season_host.hpp"
#include "tools/kit/host/site.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

RosterFile members_of_season(const std::string& folder, TerminalGames& games) {
  SeasonDesk desk(folder, games);
  if (!desk.ledger().has_ended())
    throw CommandError(
        msg("the season in {folder} has not ended, so its members may still change; end it first",
            folder));
  RosterFile file;
  for (const Entrant& member : desk.book().members().list()) {
    if (member.membership != Membership::kActive) continue;
    // A key that was being replaced may be lost or have leaked.
    if (desk.book().invited().contains(member.name)) {
      file.without_key.push_back(member.name);
    } else {
      file.roster[*member.key] = member.name;
    }
  }
  return file;
}

// The season file and its roster, which the moderator may edit while the season runs.
class SeasonFiles {
 public:
  SeasonFiles(const SeasonRunCommand& command, TerminalGames& catalogue)
      : path_(command.season), catalogue_(&catalogue), encoding_(named_encoding(command.encoding)) {
    read_plan();
    exists(HostFolder::of_season(command.out).log(1)) ? try_to_read_members() : read_members();
  }

  void hand_to(SeasonHost& host, Disk& disk, Moment now) const {
    try {
      host.follow(plan_, now);
    } catch (const Mistake& mistake) {
      throw CommandError(msg("{file}: {problem}", path_, mistake.message));
    }
    store_rules(disk, host.plan().events, *catalogue_);
    try {
      if (members_) host.enrol(*members_, members_path_, is_folder(members_path_));
    } catch (const Mistake& mistake) {
      throw CommandError(mistake.message);
    }
  }

  void hand_changes_to(SeasonHost& host, Disk& disk, Moment now) {
    // A file that is half saved may have half a name.
    constexpr std::chrono::seconds kTimeToSave{2};
    const std::string stamps = cat(stamp_of(path_), '/', stamp_of(members_path_));
    if (stamps == cat(plan_stamp_, '/', members_stamp_)) return;
    host.doubt_plan();
    if (std::exchange(seen_stamps_, stamps) != stamps) seen_at_ = now.uptime;
    if (now.uptime - seen_at_ < kTimeToSave) return;
    try {
      read_plan();
      try_to_read_members();
      hand_to(host, disk, now);
      note(msg("Took up the changes in {file} and its roster.", path_));
    } catch (const CommandError& error) {
      host.doubt_plan();
      warn(
          msg("{problem}. Until that is mended, the season goes on as it was planned before, and "
              "does not end",
              error.message));
    }
  }

 private:
  void read_plan() {
    plan_stamp_ = stamp_of(path_);
    members_stamp_ = stamp_of(members_path_);
    plan_ = load_season_file(path_, *catalogue_);
  }

  void read_members() {
    members_path_ = plan_.members.empty() ? "" : find_beside(path_, plan_.members);
    members_stamp_ = stamp_of(members_path_);
    members_.reset();
    if (members_path_.empty()) return;
    members_ = is_folder(members_path_) ? members_of_season(members_path_, *catalogue_)
                                        : load_members(members_path_, *catalogue_, encoding_);
  }

  // A roster's mistake is no reason to keep the members waiting, or to miss a new closing time.
  void try_to_read_members() {
    try {
      read_members();
    } catch (const CommandError& error) {
      warn(msg("{problem}. Until that is mended, the season goes on with the members that it has",
               error.message));
    }
  }

  std::string path_;
  TerminalGames* catalogue_;
  std::string encoding_;
  SeasonPlan plan_;
  std::string members_path_;
  std::optional<RosterFile> members_;
  std::string plan_stamp_;
  std::string members_stamp_;
  std::string seen_stamps_;
  std::chrono::milliseconds seen_at_{};
};

}  // namespace

ExitStatus SeasonRunCommand::run(TerminalGames& games) const {
  SeasonFiles files(*this, games);
  serve_season(
      *this, games, [&] { return load_secret_key(key, games); },
      [&](SeasonHost& host, Disk& disk, Moment now) { files.hand_to(host, disk, now); },
      [&](SeasonHost& host, Disk& disk, Moment now) { files.hand_changes_to(host, disk, now); });
  return kSuccess;
}

}  // namespace playproof
