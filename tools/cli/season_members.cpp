// The commands that change a season's members. They have no key, so the server signs what they ask.
#include "common/text.hpp"
#include "libverify/json/json_writer.hpp"
#include "libverify/record/names.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/hosting.hpp"
#include "tools/cli/keys.hpp"
#include "tools/kit/host/calendar.hpp"
#include "tools/kit/view/look.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

// With --replace, a misspelt name must not become a second member with attempts of its own.
std::string member_name(const std::string& typed, const SeasonDesk& desk, bool replaces) {
  return replaces ? desk.known_name(typed) : make_name(typed);
}

[[noreturn]] void refuse_joined(const std::string& name) {
  throw CommandError(msg("{name} has joined already; if they have lost their key, add --replace",
                         in_quotes(name)));
}

void require_log_for_amendment(SeasonDesk& desk) {
  const Ledger& ledger = desk.ledger();
  if (!ledger.is_open() || ledger.event().manifest().version >= 3 ||
      events_in_calendar(desk.disk()) > ledger.position())
    return;
  throw CommandError(msg("{event} began under release 1.1.0, so its log cannot hold this change, "
                         "and no later event is known. "
                         "Put one in the season file, let the server take that up, and try again",
                         ledger.outlines().back().name),
                     kInconclusive);
}

void note_when_signed(const Ledger& ledger) {
  note(ledger.is_open() && ledger.event().manifest().version >= 3
           ? msg("The server signs this into the open event's log, now or when it next starts.")
           : msg("The server signs this into the next event's log."));
}

bool is_only_for_this_machine(std::string_view site) {
  return site.starts_with("http://127.") || site.starts_with("http://[::") ||
         site.starts_with("http://0.0.0.0");
}

}  // namespace

ExitStatus SeasonInviteCommand::run(const TerminalGames& games) const {
  if (replace && names.empty()) throw CommandError(msg("--replace needs the names of members"));
  SeasonDesk desk(folder, games.games());
  desk.require_running();
  Book& book = desk.book();
  if (book.site().empty()) {
    throw CommandError(
        msg("the season in {folder} is served without the page, so no link would "
            "open; use `{program} season add`",
            folder));
  }
  std::set<std::string> chosen;
  for (const std::string& typed : names) {
    const std::string name = member_name(typed, desk, replace);
    if (!chosen.insert(name).second) continue;
    if (!replace && !book.invited().contains(name) && book.members().named(name) != nullptr)
      refuse_joined(name);
    if (replace || !book.invited().contains(name)) book.invite(name);
  }
  const auto is_chosen = [&](const std::string& name) {
    return names.empty() || chosen.contains(name);
  };
  std::vector<std::string> restored;  // Their links work, but a backup cannot show them.
  for (const auto& [name, invitation] : book.invited()) {
    if (!invitation.secret && is_chosen(name)) restored.push_back(name);
  }
  const std::string site = book.site();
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
  if (is_only_for_this_machine(site)) {
    warn(
        msg("these links open only on this machine; give `{program} season run` the public "
            "address with --url"));
  }
  return kSuccess;
}

ExitStatus SeasonAddCommand::run(const TerminalGames& games) const {
  const PublicKey given = load_public_key(key, "`season add`", games);
  SeasonDesk desk(folder, games.games());
  desk.require_running();
  const std::string member = member_name(name, desk, replace);
  const std::optional<KeyBytes> before = desk.book().members().key_of(member);
  if (before != given.bytes) {
    if (before && !replace) refuse_joined(member);
    desk.book().admit(member, given.bytes);
  }
  desk.commit();
  if (json) {
    print_raw(JsonObject().text("name", member).text("key", given.text()).close() + '\n');
  } else {
    print_line(msg("{name} is a member, with the key that ends in {ending}.", member,
                   key_ending(given.bytes)));
  }
  return kSuccess;
}

ExitStatus SeasonRenameCommand::run(const TerminalGames& games) const {
  SeasonDesk desk(folder, games.games());
  desk.require_running();
  const std::string member = desk.known_name(name);
  const std::string renamed = make_name(new_name);
  const bool has_joined = desk.book().members().named(member) != nullptr;
  if (has_joined) require_log_for_amendment(desk);
  desk.book().rename(member, renamed);
  desk.commit();
  print_line(msg("{name} is now called {other}.", in_quotes(member), in_quotes(renamed)));
  if (has_joined) note_when_signed(desk.ledger());
  return kSuccess;
}

ExitStatus SeasonRemoveCommand::run(const TerminalGames& games) const {
  const std::string why = nfc(trim(reason.value_or("")));
  if (const auto problem = why.empty()
                               ? std::nullopt
                               : new_name_problem(why, msg("the reason"), Change::kLongestReason))
    throw CommandError(msg("{problem}; correct it", problem->message));
  SeasonDesk desk(folder, games.games());
  desk.require_running();
  const std::string member = desk.known_name(name);
  const bool has_joined = desk.book().members().named(member) != nullptr;
  if (has_joined) require_log_for_amendment(desk);
  desk.book().remove(member, disqualify, why);
  desk.commit();
  print_line(
      !has_joined ? msg("{name} had not joined, and their link is withdrawn.", member)
      : disqualify
          ? msg("{name} is disqualified, and has no place in any event of this season.", member)
          : msg("{name} is removed, and keeps the results so far.", member));
  if (has_joined) note_when_signed(desk.ledger());
  return kSuccess;
}

}  // namespace playproof
