// The commands that change a season's members, and print its links.
#include "common/text.hpp"
#include "libverify/json/json_writer.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/hosting.hpp"
#include "tools/cli/keys.hpp"
#include "tools/kit/host/desk_link.hpp"
#include "tools/kit/view/look.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

void warn_if_only_for_this_machine(std::string_view site) {
  if (site.starts_with("http://127.") || site.starts_with("http://[::") ||
      site.starts_with("http://0.0.0.0")) {
    warn(
        msg("these links open only on this machine; start the server with --url and its public "
            "address"));
  }
}

ExitStatus conclude(SeasonDesk& desk, const Moderation::Done& done) {
  desk.commit();
  print_line(done.what);
  if (done.when) note(done.when);
  return kSuccess;
}

}  // namespace

ExitStatus SeasonInviteCommand::run(TerminalGames& games) const {
  if (replace && names.empty()) throw CommandError(msg("--replace needs the names of members"));
  SeasonDesk desk(folder, games);
  desk.moderation().require_running();
  const Book& book = desk.book();
  const std::string site = desk.moderation().site();
  std::set<std::string> chosen;
  for (const std::string& typed : names) chosen.insert(desk.moderation().invite(typed, replace));
  const auto is_chosen = [&](const std::string& name) {
    return names.empty() || chosen.contains(name);
  };
  std::vector<std::string> restored;  // Their links work, but a backup cannot show them.
  for (const auto& [name, invitation] : book.invited()) {
    if (!invitation.secret && is_chosen(name)) restored.push_back(name);
  }
  desk.commit();
  if (!restored.empty())
    note(
        msg("A backup holds no link. Those sent to {names} still work; for a new one, give the "
            "name with --replace.",
            join(restored, ", ")));
  for (const auto& [name, invitation] : book.invited()) {
    if (!is_chosen(name) || !invitation.secret) continue;
    const std::string link = invitation_link(site, book.referee(), *invitation.secret);
    print_raw(json ? JsonObject().text("name", name).text("link", link).close() + '\n'
                   : cat(name, '\t', link, '\n'));
  }
  if (book.invited().empty()) {
    note(msg("Everyone who was invited has joined. To invite someone else, give their name."));
    return kSuccess;
  }
  if (restored.size() == (names.empty() ? book.invited().size() : chosen.size())) return kSuccess;
  if (!json) note(msg("Send each link in private: whoever has it can play as that member."));
  warn_if_only_for_this_machine(site);
  return kSuccess;
}

ExitStatus SeasonAddCommand::run(TerminalGames& games) const {
  const PublicKey given = load_public_key(key, "`season add`", games);
  SeasonDesk desk(folder, games);
  const std::string member = desk.moderation().add(name, given, replace);
  desk.commit();
  if (json) {
    print_raw(JsonObject().text("name", member).text("key", given.text()).close() + '\n');
  } else {
    print_line(msg("{name} is a member, with the key that ends in {ending}.", member,
                   key_ending(given.bytes)));
  }
  return kSuccess;
}

ExitStatus SeasonRenameCommand::run(TerminalGames& games) const {
  SeasonDesk desk(folder, games);
  return conclude(desk, desk.moderation().rename(name, new_name));
}

ExitStatus SeasonRemoveCommand::run(TerminalGames& games) const {
  SeasonDesk desk(folder, games);
  return conclude(desk, desk.moderation().remove(name, disqualify, reason.value_or("")));
}

ExitStatus SeasonDeskCommand::run(TerminalGames& games) const {
  SeasonDesk desk(folder, games);
  const std::string site = desk.moderation().site();
  const PublicKey& referee = desk.book().referee();
  const auto stored = replace ? std::nullopt : DeskLink::stored(desk.disk(), referee);
  const std::string link = (stored ? *stored : desk.moderation().new_desk_link()).address(site);
  desk.commit();
  print_raw((json ? JsonObject().text("link", link).close() : link) + '\n');
  if (!json) note(msg("Show this link to nobody: whoever has it can run the season."));
  warn_if_only_for_this_machine(site);
  return kSuccess;
}

}  // namespace playproof
