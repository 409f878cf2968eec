// `season invite` and `season add`. They write the member book, which the server follows.
#include "common/text.hpp"
#include "libverify/json/json_writer.hpp"
#include "libverify/record/names.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/keys.hpp"
#include "tools/kit/view/look.hpp"
#include "tools/kit/view/lookalikes.hpp"
#include "tools/posix/season_folder.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

SeasonFolder running_season(const std::string& path) {
  SeasonFolder folder(path, warn);
  folder.open();
  if (folder.book().has_ended())
    throw CommandError(msg("the season in {folder} has ended", path), kInconclusive);
  return folder;
}

bool is_known(const MemberBook& book, const std::string& name) {
  return book.members().named(name) != nullptr || book.invited().contains(name);
}

// With --replace, a misspelt name must not become a second member with attempts of its own.
std::string member_name(const std::string& typed, const MemberBook& book, bool replaces) {
  std::string name = make_name(typed);
  if (is_known(book, name)) return name;
  const std::vector<std::string> names = book.names();
  if (replaces) {
    const auto meant = nearest(name, std::vector<std::string_view>(names.begin(), names.end()));
    throw CommandError(meant ? msg("there is no member {name}; did you mean {other}?",
                                   in_quotes(name), in_quotes(*meant))
                             : msg("there is no member {name}; for a new one, leave out --replace",
                                   in_quotes(name)));
  }
  if (names.size() >= kMaxEntrants)
    throw CommandError(msg("a season has at most {limit} members", kMaxEntrants));
  for (const std::string& other : names) {
    for (const Message& twins : lookalike_names({other, name}))
      warn(msg("Among the entrants, {twins}.", twins));
  }
  return name;
}

bool is_only_for_this_machine(std::string_view site) {
  return site.starts_with("http://127.") || site.starts_with("http://[::") ||
         site.starts_with("http://0.0.0.0");
}

}  // namespace

ExitStatus SeasonInviteCommand::run(const TerminalGames& /*games*/) const {
  if (replace && names.empty()) throw CommandError(msg("--replace needs the names of members"));
  SeasonFolder season = running_season(folder);
  const MemberBook& book = season.book();
  if (book.site().empty()) {
    throw CommandError(
        msg("the season in {folder} is served without the page, so no link would "
            "open; use `{program} season add`",
            folder));
  }
  std::vector<std::string> chosen;
  std::string lines;
  for (const std::string& typed : names) {
    const std::string name = member_name(typed, book, replace);
    if (std::ranges::count(chosen, name) > 0) continue;
    if (!replace && !book.invited().contains(name) && book.members().named(name) != nullptr) {
      throw CommandError(
          msg("{name} has joined already; if they have lost their key, add --replace",
              in_quotes(name)));
    }
    if (replace || !book.invited().contains(name)) lines += MemberBook::invitation_line(name);
    chosen.push_back(name);
  }
  season.append(lines);
  for (const auto& [name, secret] : book.invited()) {
    if (!names.empty() && std::ranges::count(chosen, name) == 0) continue;
    const std::string link = invitation_link(book.site(), book.referee(), secret);
    print_raw(json ? JsonObject().text("name", name).text("link", link).close() + '\n'
                   : cat(name, '\t', link, '\n'));
  }
  if (book.invited().empty()) {
    note(msg("Everyone who was invited has joined. To invite someone else, give their name."));
    return kSuccess;
  }
  if (!json) note(msg("Send each link in private: whoever uses it first becomes that member."));
  if (is_only_for_this_machine(book.site())) {
    warn(
        msg("these links open only on this machine; give `{program} season run` the public "
            "address with --url"));
  }
  return kSuccess;
}

ExitStatus SeasonAddCommand::run(const TerminalGames& games) const {
  SeasonFolder season = running_season(folder);
  const MemberBook& book = season.book();
  const PublicKey given = load_public_key(key, "`season add`", games);
  const MemberBook::Admission admission{member_name(name, book, replace), given.bytes};
  const std::optional<KeyBytes> before = book.members().key_of(admission.name);
  if (before && before != given.bytes && !replace) {
    throw CommandError(msg("{name} has joined already; if they have lost their key, add --replace",
                           in_quotes(admission.name)));
  }
  if (!book.objection(admission)) season.append(MemberBook::admission_line(admission));
  if (book.members().key_of(admission.name) != given.bytes) {
    throw CommandError(msg("{name} cannot be given this key: {problem}", in_quotes(admission.name),
                           book.objection(admission)));
  }
  if (json) {
    print_raw(JsonObject().text("name", admission.name).text("key", given.text()).close() + '\n');
  } else {
    print_line(msg("{name} is a member, with the key that ends in {ending}.", admission.name,
                   key_ending(given.bytes)));
  }
  return kSuccess;
}

}  // namespace playproof
