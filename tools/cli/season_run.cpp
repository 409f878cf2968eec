#include <csignal>

#include "common/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/hosting.hpp"
#include "tools/cli/keys.hpp"
#include "tools/cli/language.hpp"
#include "tools/cli/rules_files.hpp"
#include "tools/cli/user_files.hpp"
#include "tools/kit/app/desk.hpp"
#include "tools/kit/host/season_host.hpp"
#include "tools/kit/host/site.hpp"
#include "tools/kit/report/season_page.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/net/gzip.hpp"
#include "tools/posix/net/server.hpp"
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

std::string changed_link_page() {
  const Message words =
      msg("This link was changed on its way to you: its # became part of the address, so others "
          "may have seen it. "
          "Ask your moderator for a new link, and open that one without sending it through mail.");
  std::string page =
      "<!doctype html>\n<meta charset=utf-8>\n<meta name=viewport "
      "content=\"width=device-width\">\n<title>Playproof</title>\n";
  const std::string codes = language_codes(" ");
  for (const std::string_view code : split(codes, ' '))
    page += cat("<p lang=", code, '>', voice_in(code, voice().program())->say(words), '\n');
  return page;
}

void announce_season(const SeasonHost& host, const std::string& folder,
                     const std::string& web_address, const std::string& terminal_address) {
  // Scripts wait for these lines.
  print(cat("serving on ", web_address, '\n',
            terminal_address.empty() ? "" : cat("listening on ", terminal_address, '\n')));
  flush_output();
  if (host.ledger().has_ended()) return;
  const Book& book = host.book();
  note(msg("Members: {members}. Invitations not yet used: {invited}.", book.members().list().size(),
           book.invited().size()));
  if (!book.site().empty())
    note(
        msg("`{program} season invite {folder}` prints their links, and `{program} season desk "
            "{folder}` yours, which does it all in a browser.",
            folder));
  if (!terminal_address.empty()) {
    note(msg("In a terminal, members run:\n  {program} play --connect {address} --referee {key}",
             terminal_address, book.referee().text()));
  }
  note(msg("Ctrl-C stops the server, and the same command goes on."));
}

}  // namespace

ExitStatus SeasonRunCommand::run(TerminalGames& games) const {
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

  const HostFolder folder = HostFolder::of_season(out);
  const Descriptor alone = folder.take();
  hosting([&] {
    FolderDisk disk(folder, games.games(), warn);
    load_stored_rules(disk, games);
    // A build without the page says so too, since one with it may take over in mid-event.
    SeasonHost host(disk, host_setting(secret, games.games()), page != nullptr);
    Server server(host);
    files.hand_to(host, disk, server.moment());
    const std::string front = has_page ? season_page(page, "", secret.public_key()) : "";
    const SitePages pages{front, Gzip(Gzip::Effort::kMost).pack(front, true), changed_link_page()};
    const std::string web_address = server.serve(
        web_at, season_site(host, out, pages, moderators_desk(host, games.games()), warn),
        trust_proxy);
    const std::string terminal_address = terminal_at ? server.listen(*terminal_at, secret) : "";
    server.set_limits(limits, warn);
    // Without a page built in, a link still works in a member's own copy.
    host.start(page == nullptr ? ""
               : url           ? public_site
                               : cat("http://", web_address, '/'),
               server.moment());
    server.run([&] {
      publish_rules(out, host.ledger().outlines(), games);
      announce_season(host, out, web_address, terminal_address); },
               [&] {
                 files.hand_changes_to(host, disk, server.moment());
                 publish_rules(out, host.ledger().outlines(), games);
               });
  });
  note(msg("Stopped. Open games wait for their players until their event closes."));
  return kSuccess;
}

}  // namespace playproof
