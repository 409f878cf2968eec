#include "tools/kit/app/moderation.hpp"

#include "common/text.hpp"
#include "libverify/json/json.hpp"
#include "libverify/record/names.hpp"

namespace playproof {
namespace {

[[noreturn]] void refuse_joined(const std::string& name) {
  throw Mistake(
      msg("{name} has joined already; if they have lost their key, replace it (--replace, or a new "
          "link at the desk)",
          in_quotes(name)));
}

}  // namespace

void Moderation::require_running() const {
  if (ledger_->has_ended()) throw Untimely(msg("the season has ended"));
}

CalendarEntry Moderation::present(std::int64_t now) const {
  if (auto event = present_event(*disk_, *ledger_, now)) return std::move(*event);
  throw Untimely(msg("the season's calendar is not known yet; start `{program} season run` once"));
}

SeasonStatus Moderation::status(std::int64_t now) const {
  return {present(now), *ledger_, *book_};
}

std::string Moderation::post(const Registry& games, const Voice& voice) const {
  const std::uint64_t closed = ledger_->position() - (ledger_->is_open() ? 1 : 0);
  if (closed == 0) return {};
  const Manifest& event = ledger_->outlines().at(static_cast<std::size_t>(closed - 1));
  return result_to_post(event, *games.find(event.rules), ledger_->standings_of(closed),
                        book_->members(), voice);
}

std::string Moderation::site() const {
  std::string site = book_->site();
  if (!site.empty()) return site;
  throw Mistake(
      msg("this season is served without the page, so no link would open; use "
          "`{program} season add`"));
}

DeskLink Moderation::new_desk_link() {
  const bool is_first = !disk_->fact(DeskLink::kNumberFact);
  if (is_first) disk_->put(DeskLink::kNumberFact, "0");
  std::vector<std::string> seen;
  for (const auto& [name, invitation] : book_->invited())
    if (invitation.secret && !is_first) seen.push_back(name);
  for (const std::string& name : seen) book_->invite(name);
  return DeskLink::make(*disk_, book_->referee());
}

std::string Moderation::known_name(const std::string& typed) const {
  std::string name = read_name(typed);
  if (book_->has(name)) return name;
  const Entrant* renamed = book_->members().known_as(name);
  const std::vector<std::string> names = book_->names();
  const auto meant = renamed != nullptr
                         ? std::optional<std::string_view>(renamed->name)
                         : nearest(name, std::vector<std::string_view>(names.begin(), names.end()));
  throw Mistake(meant ? msg("there is no member {name}; did you mean {other}?", in_quotes(name),
                            in_quotes(*meant))
                      : msg("there is no member {name}; `{program} season status` lists them",
                            in_quotes(name)));
}

// To replace takes a known name, or a misspelt one would be a second member with its own attempts.
std::string Moderation::invite(const std::string& typed, bool replaces) {
  require_running();
  std::string name = replaces ? known_name(typed) : make_name(typed);
  const bool is_invited = book_->invited().contains(name);
  if (!replaces && !is_invited && book_->members().named(name) != nullptr) refuse_joined(name);
  if (replaces || !is_invited) book_->invite(name);
  return name;
}

std::string Moderation::add(const std::string& typed, const PublicKey& key, bool replaces) {
  require_running();
  std::string name = replaces ? known_name(typed) : make_name(typed);
  const std::optional<KeyBytes> before = book_->members().key_of(name);
  if (before == key.bytes) return name;
  if (before && !replaces) refuse_joined(name);
  book_->admit(name, key.bytes);
  return name;
}

Message Moderation::when_signed(const std::string& member) const {
  if (book_->members().named(member) == nullptr) return {};
  if (ledger_->is_open() && ledger_->event().manifest().version >= 3)
    return msg("The server signs this into the open event's log, now or when it next starts.");
  if (!ledger_->is_open() || events_in_calendar(*disk_) > ledger_->position())
    return msg("The server signs this into the next event's log.");
  throw Untimely(
      msg("{event} began under release 1.1.0, so its log cannot hold this change, and no later "
          "event is known. Put one in the season file, let the server take that up, and try again",
          ledger_->outlines().back().name));
}

Moderation::Done Moderation::rename(const std::string& typed, const std::string& new_name) {
  require_running();
  const std::string member = known_name(typed);
  const std::string renamed = make_name(new_name);
  const Message when = when_signed(member);
  book_->rename(member, renamed);
  return {msg("{name} is now called {other}.", in_quotes(member), in_quotes(renamed)), when};
}

Moderation::Done Moderation::remove(const std::string& typed, bool disqualifies,
                                    const std::string& reason) {
  const std::string why = nfc(trim(reason));
  if (const auto problem = why.empty()
                               ? std::nullopt
                               : new_name_problem(why, msg("the reason"), Change::kLongestReason))
    throw Mistake(msg("{problem}; correct it", problem->message));
  require_running();
  const std::string member = known_name(typed);
  const Message when = when_signed(member);
  book_->remove(member, disqualifies, why);
  return {!when ? msg("{name} had not joined, and their link is withdrawn.", member)
          : disqualifies
              ? msg("{name} is disqualified, and has no place in any event of this season.", member)
              : msg("{name} is removed, and keeps the results so far.", member),
          when};
}

Moderation::Done Moderation::close(std::int64_t now) {
  require_running();
  const CalendarEntry event = present(now);
  if (event.phase == Phase::kComing) {
    throw Untimely(msg("no event is open or held; to drop {event}, take it out of the season file",
                       event.name));
  }
  if (!book_->close_request() || book_->close_request()->position != event.position)
    book_->set_close_request({{event.position, now}});
  return {
      msg("The server closes {event}, now or when it next starts. Its open games count as "
          "abandoned; only a timed run keeps its score.",
          event.name)};
}

}  // namespace playproof
