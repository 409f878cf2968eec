#include "tools/cli/serving.hpp"

#include <csignal>
#include "common/text.hpp"
#include "engine/core/words.hpp"
#include "tools/cli/hosting.hpp"
#include "tools/cli/language.hpp"
#include "tools/cli/rules_files.hpp"
#include "tools/kit/app/desk.hpp"
#include "tools/kit/host/season_host.hpp"
#include "tools/kit/host/site.hpp"
#include "tools/kit/report/season_page.hpp"
#include "tools/kit/script/script.hpp"
#include "tools/kit/view/languages.hpp"
#include "tools/posix/files/files.hpp"
#include "tools/posix/net/gzip.hpp"
#include "tools/posix/net/server.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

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
  if (!host.plan().is_open)
    note(msg("Members: {members}. Invitations not yet used: {invited}.",
             book.members().list().size(), book.invited().size()));
  if (!book.site().empty()) {
    note(host.plan().is_open ? msg("Anyone can play at {address} . `{program} season desk "
                                   "{folder}` prints your link as the moderator.",
                                   book.site(), folder)
                             : msg("`{program} season invite {folder}` prints their links, and "
                                   "`{program} season desk "
                                   "{folder}` yours, which does it all in a browser.",
                                   folder));
  }
  if (!terminal_address.empty()) {
    const bool needs_rules = !digest_in_id(host.event_at(host.present()).rules).empty();
    note(msg(
        "In a terminal, members run:\n  {program} play --connect {address} --referee {key}",
        terminal_address,
        cat(book.referee().text(),
            needs_rules ? " --rules " + rules_file_name(host.event_at(host.present()).rules) : "",
            host.plan().is_open ? " --name NAME" : "")));
    if (needs_rules && !book.site().empty())
      note(msg("They first download that file of rules from {address}logs/ .", book.site()));
  }
  note(msg("Ctrl-C stops the server, and the same command goes on."));
}

}  // namespace

void serve_season(const Serving& command, TerminalGames& games,
                  const std::function<SecretKey()>& key, const Planning& plan,
                  const Planning& replan) {
  const std::string public_site = command.url ? site_address(*command.url, "--url") : "";
  const Address web_at = Address::parse(command.http.value_or(cat(':', kUsualWebPort)));
  const auto terminal_at =
      command.listen ? std::optional(Address::parse(*command.listen)) : std::nullopt;
  const SecretKey secret = key();
  const char* page = command.page;
  const bool has_page = page != nullptr && *page != '\0';
  if (page != nullptr && !has_page) {
    warn(
        msg("this program was built without the page, so only terminal players are served; "
            "`./run season` in Playproof's source folder builds both"));
  }

  std::signal(SIGPIPE, SIG_IGN);
  raise_open_file_limit();
  const HostFolder folder = HostFolder::of_season(command.out);
  const Descriptor alone = folder.take();
  hosting([&] {
    FolderDisk disk(folder, games.games(), warn);
    load_stored_rules(disk, games);
    load_published_rules(command.out, games);
    // A build without the page says so too, since one with it may take over in mid-event.
    SeasonHost host(disk, host_setting(secret, games.games()), page != nullptr);
    Server server(host);
    plan(host, disk, server.moment());
    const std::string front = has_page ? season_page(page, "", secret.public_key()) : "";
    const SitePages pages{front, Gzip(Gzip::Effort::kMost).pack(front, true), changed_link_page()};
    const std::string web_address = server.serve(
        web_at, season_site(host, command.out, pages, moderators_desk(host, games.games()), warn),
        command.trust_proxy);
    const std::string terminal_address = terminal_at ? server.listen(*terminal_at, secret) : "";
    server.set_limits(command.limits, warn);
    // Without a page built in, a link still works in a member's own copy.
    host.start(page == nullptr ? ""
               : command.url   ? public_site
                               : cat("http://", web_address, '/'),
               server.moment());
    const auto publish = [&] { publish_rules(command.out, host.ledger().outlines(), games); };
    server.run(
        [&] {
          publish();
          announce_season(host, command.out, web_address, terminal_address);
        },
        [&] {
          if (replan) replan(host, disk, server.moment());
          publish();
        });
  });
  note(
      msg("Stopped. Open games wait for their players until their event closes; only a timed run "
          "is cut."));
}

}  // namespace playproof
