#include <csignal>

#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/user_files.hpp"
#include "tools/kit/report/season_page.hpp"
#include "tools/posix/clock.hpp"
#include "tools/posix/net/server.hpp"
#include "tools/posix/season_site.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

// The season file and its roster, which the moderator may edit while the season runs.
class SeasonFiles {
 public:
  SeasonFiles(const SeasonRunCommand& command, const Catalogue& catalogue)
      : path_(command.season), catalogue_(&catalogue), encoding_(named_encoding(command.encoding)) {
    read_plan();
    try {
      read_members();
    } catch (const CommandError& error) {
      // The roster only adds members, so it is no reason to keep those who have joined waiting.
      if (!exists(SeasonFolder(command.out, warn).log_path(1))) throw;
      warn(msg("{problem}. Until that is mended, the season goes on with the members that it has",
               error.message));
    }
  }

  void hand_to(SeasonHost& host) const {
    try {
      host.follow(plan_);
    } catch (const Mistake& mistake) {
      throw CommandError(msg("{file}: {problem}", path_, mistake.message));
    }
    host.enrol(members_, members_path_);
  }

  void hand_changes_to(SeasonHost& host) {
    if (stamp_of(path_) == plan_stamp_ && stamp_of(members_path_) == members_stamp_) return;
    try {
      read_plan();
      read_members();
      hand_to(host);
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
    members_ =
        members_path_.empty() ? RosterFile() : load_members(members_path_, *catalogue_, encoding_);
  }

  std::string path_;
  const Catalogue* catalogue_;
  std::string encoding_;
  SeasonPlan plan_;
  std::string members_path_;
  RosterFile members_;
  std::string plan_stamp_;
  std::string members_stamp_;
};

void announce_season(const SeasonHost& host, const std::string& web_address,
                     const std::string& terminal_address) {
  // Scripts wait for these lines.
  print(cat("serving on ", web_address, '\n',
            terminal_address.empty() ? "" : cat("listening on ", terminal_address, '\n')));
  flush_output();
  const MemberBook& book = host.folder().book();
  if (host.has_ended()) {
    note(msg("The season has ended. Its page and logs are still served."));
    return;
  }
  if (!host.is_open()) {
    const Manifest& next = host.plan().events.at(host.opened_events());
    note(msg("{event} opens at {time}.", next.name, local_time_text(next.season->opens)));
  }
  note(msg("Members: {members}. Invitations not yet used: {invited}.", book.members().list().size(),
           book.invited().size()));
  if (!book.site().empty())
    note(msg("`{program} season invite {folder}` prints their links.", host.folder().path()));
  if (!terminal_address.empty()) {
    note(msg("In a terminal, members run:\n  {program} play --connect {address} --referee {key}",
             terminal_address, book.referee().text()));
  }
  note(msg("Ctrl-C stops the server, and the same command goes on."));
}

}  // namespace

ExitStatus SeasonRunCommand::run(const TerminalGames& games) const {
  SeasonFiles files(*this, games);
  const std::string public_site = url ? site_address(*url, "--url") : "";
  const Address web_at = Address::parse(http.value_or(cat(':', kUsualWebPort)));
  const auto terminal_at = listen ? std::optional(Address::parse(*listen)) : std::nullopt;
  const SecretKey secret = load_secret_key(key, games);
  const bool has_page = page != nullptr && *page != '\0';
  if (page != nullptr && !has_page) {
    warn(
        msg("this program was built without the page, so only terminal players are served; "
            "`./run season` in Playproof's source folder builds both"));
  }
  std::signal(SIGPIPE, SIG_IGN);
  raise_open_file_limit();

  Server server;
  SeasonFolder folder(out, warn);
  // A build without the page says so too, since one with it may take over in mid-event.
  SeasonHost host(folder, {secret, games.games(), page != nullptr, note, warn});
  files.hand_to(host);
  const std::string web_address = server.serve(
      web_at, season_site(host, has_page ? season_page(page, "", secret.public_key()) : ""),
      trust_proxy);
  const std::string terminal_address = terminal_at ? server.listen(*terminal_at, secret) : "";
  server.set_limits(limits, warn);
  // Without a page built in, a link still works in a member's own copy.
  const std::string site = page == nullptr ? ""
                           : url           ? public_site
                                           : cat("http://", web_address, '/');
  if (site != folder.book().site()) folder.append(MemberBook::site_line(site));

  host.start(server.switchboard());
  server.run([&] { announce_season(host, web_address, terminal_address); },
             [&] {
               files.hand_changes_to(host);
               host.advance();
             });
  note(msg("Stopped. Open games wait for their players until their event closes."));
  return kSuccess;
}

}  // namespace playproof
