#include "tools/kit/host/season_host.hpp"

#include "common/text.hpp"
#include "tools/kit/host/event_file.hpp"

namespace playproof {
namespace {

constexpr const char* kOnTimeFact = "on-time";
// And then a position. It holds the file's closing time, and the one that takes its place.
constexpr std::string_view kExtensions = "extended/";

std::optional<std::int64_t> stored_time(Disk& disk) {
  const auto text = disk.fact(kOnTimeFact);
  return text ? std::optional<std::int64_t>(std::stoll(*text)) : std::nullopt;
}

}  // namespace

SeasonHost::SeasonHost(Disk& disk, const Setting& setting, bool serves_page)
    : Host(disk, setting),
      serves_page_(serves_page),
      book_(disk, ledger()),
      clock_(stored_time(disk)) {
  const PublicKey& key = setting.key.public_key();
  const Manifest* first = ledger().position() > 0 ? ledger().outlines().data() : nullptr;
  if (first != nullptr &&
      (!first->season || (book_.has_begun() && first->season->id != book_.season()))) {
    throw Mistake(
        msg("cannot resume {file}: {why}", disk.log_name(1),
            msg("it is not event {position} of this season; put that season's own log back", 1)));
  }
  if (!book_.has_begun())
    book_.begin(first != nullptr ? first->season->id : random_bytes<SeasonId>(),
                first != nullptr ? first->key : key);
  if (!book_.referee().same_key(key))
    throw Mistake(
        msg("this season was begun with the key {key}; give that one", book_.referee().text()));
  must_not_deal_ = disk.fact(Disk::kBackupFact) && ledger().is_open() &&
                   ledger().event().manifest().has_master();
  if (!must_not_deal_) disk.erase(Disk::kBackupFact);
}

void SeasonHost::follow(SeasonPlan plan, Moment now) {
  hold_store();
  SeasonPlan written = plan;
  take_extensions(plan);
  check_plan_keeps(plan, ledger().outlines(), ledger().is_open(), setting().time_text);
  const auto opened = static_cast<std::size_t>(ledger().position());
  if (ledger().has_ended() && plan.events.size() > opened) {
    throw Mistake(
        msg("the season ended with event {position}, so none can be added; begin a new "
            "season in another folder",
            opened));
  }
  if (!ledger().has_ended() && plan.events.size() < present()) {
    throw Mistake(
        msg("event {position} was closed as not the last, so keep at least one event after it",
            opened));
  }
  if (opened > 0) {
    const Manifest& latest = ledger().outlines().back();
    std::int64_t& closes = plan.events[opened - 1].season->closes;
    // A slip in the year must not end an event for good.
    const bool is_past = ledger().is_open() && closes != latest.season->closes &&
                         closes < std::max(now.utc, ledger().auditor().conduct().earliest_closes());
    if (is_past) {
      warn(
          msg("the new closing time of {event}, {time}, has passed, and is not taken. Give a later "
              "one, or "
              "end the event now with `{program} season close`",
              in_quotes(latest.name), setting().time_text(closes)));
    }
    if (is_past || !ledger().is_open()) closes = latest.season->closes;
    if (opened < plan.events.size() && plan.events[opened].season->opens < closes) {
      throw Mistake(msg("event {position} cannot open before {time}, when the one before it closes",
                        opened + 1, setting().time_text(closes)));
    }
  }
  for (const Manifest& event : written.events)
    if (!extension_of(*event.season)) disk().erase(cat(kExtensions, event.season->position));
  store_calendar(disk(), plan.events);
  disk().put(kTimeZoneFact, plan.time_zone);
  written_plan_ = std::move(written);
  plan_ = std::move(plan);
  plan_is_in_doubt_ = false;
}

// The desk's closing time for an event, unless the file's has changed since.
std::optional<std::int64_t> SeasonHost::extension_of(const SeasonPlace& written) {
  const auto times = disk().fact(cat(kExtensions, written.position));
  if (!times || written.position < present() || std::stoll(*times) != written.closes) return {};
  const std::int64_t closes = std::stoll(times->substr(times->find(' ')));
  return closes > written.opens ? std::optional(closes) : std::nullopt;
}

// An event opens at the file's time, or when the one before it closes if that is later.
void SeasonHost::take_extensions(SeasonPlan& plan) {
  std::int64_t earliest = 0;
  for (Manifest& event : plan.events) {
    SeasonPlace& place = *event.season;
    place.closes = extension_of(place).value_or(place.closes);
    if (place.position > ledger().position() && place.opens < earliest &&
        place.closes <= earliest) {
      throw Mistake(msg("event {position} cannot open before {time}, when the one before it closes",
                        place.position, setting().time_text(earliest)));
    }
    place.opens = std::max(place.opens, earliest);
    earliest = (place.position < present() ? event_at(place.position) : event).season->closes;
  }
}

void SeasonHost::extend(std::int64_t closes, Moment now) {
  const auto position = static_cast<std::size_t>(present());
  if (closes <= std::max(now.utc, event_at(position).season->opens))
    throw Mistake(msg("that time has passed, or comes before the event opens; give a later one"));
  if (is_board()) {
    referee().amend({.kind = Change::Kind::kCloses,
                     .closes = std::max(closes, ledger().auditor().conduct().earliest_closes())},
                    now);
    plan_next_week(now);
    return;
  }
  if (position < plan_.events.size() && closes >= plan_.events[position].season->closes) {
    throw Mistake(msg("that would leave no time for {event}; give an earlier time",
                      in_quotes(plan_.events[position].name)));
  }
  const std::string fact = cat(kExtensions, position);
  const std::optional<std::string> earlier = disk().fact(fact);
  const bool was_in_doubt = plan_is_in_doubt_;
  disk().put(fact, cat(written_plan_.events.at(position - 1).season->closes, ' ', closes));
  try {
    follow(written_plan_, now);
  } catch (const Mistake&) {
    earlier ? disk().put(fact, *earlier) : disk().erase(fact);
    throw;
  }
  plan_is_in_doubt_ = was_in_doubt;
}

void SeasonHost::start(const std::string& site, Moment now) {
  hold_store();
  book_.set_site(site);
  if (const std::size_t waiting = ledger().is_open() ? seat_referee(now) : 0)
    tell(plural("{count} open game waits for its player.",
                "{count} open games wait for their players.", waiting));
  has_started_ = true;
  advance(now);
  make_notes();
}

Door* SeasonHost::door() {
  if (!plan_.is_open) return nullptr;
  if (!door_)
    door_.emplace(book_, disk(), limits(), [this](Message words) { warn(std::move(words)); });
  return &*door_;
}

const Manifest& SeasonHost::event_at(std::uint64_t position) const {
  return (position <= ledger().position() ? ledger().outlines() : plan_.events)
      .at(static_cast<std::size_t>(position - 1));
}

Phase SeasonHost::phase_of(std::uint64_t position) const {
  if (position != present()) return position < present() ? Phase::kClosed : Phase::kComing;
  return announced_ ? announced_->second : Phase::kComing;
}

Phase SeasonHost::phase_at(std::int64_t utc) const {
  if (ledger().has_ended()) return Phase::kClosed;
  const SeasonPlace& place = *event_at(present()).season;
  if (utc > place.closes || must_not_deal_) return Phase::kHeld;
  if (!ledger().is_open()) return Phase::kComing;
  return utc < place.opens ? Phase::kHeld : Phase::kOpen;
}

bool SeasonHost::advance(Moment now) {
  if (!has_started_) return false;
  clock_.look(now);
  while (!ledger().has_ended() && step(now)) {
  }
  const Phase phase = phase_at(now.utc);
  if (phase != Phase::kHeld) clock_.is_on_time();
  if (announced_ != std::pair(present(), phase)) announce(phase, now);
  return phase == Phase::kOpen;
}

bool SeasonHost::step(Moment now) {
  const std::uint64_t position = present();
  if (is_board() && !ledger().is_open()) {
    plan_next_week(now);
    open_next(now);
    plan_next_week(now);
  }
  if (ledger().is_open()) {
    take_amendments(now);
    sign_waiting(now);
    if (is_board()) close_week_if_due(now);
  }
  const std::optional<Book::CloseRequest> asked = book_.close_request();
  if (asked && asked->position < position) book_.set_close_request({});
  const bool is_asked = asked && asked->position == position;
  const std::int64_t opens = event_at(position).season->opens;
  const std::int64_t closes = event_at(position).season->closes;
  const bool may_close = position < plan_.events.size() || !plan_is_in_doubt_;
  const bool is_due = may_close && (is_asked || clock_.saw_pass(closes));
  if (!ledger().is_open()) {
    if (!is_due && (now.utc > closes || !clock_.may_open(opens))) return false;
    open_next(now);
    if (is_due)
      warn(msg("{event} closed at {time}, before this server could open it, so its log is empty",
               event_at(position).name, setting().time_text(closes)));
    return true;
  }
  if (is_due) close_present(is_asked ? std::optional(asked->time) : std::nullopt, now);
  return is_due;
}

void SeasonHost::announce(Phase phase, Moment now) {
  announced_ = {present(), phase};
  make_notes();
  if (phase == Phase::kClosed) {
    tell(msg("The season has ended. Its page and logs are still served."));
    return;
  }
  const Manifest& event = event_at(present());
  const std::string opens = setting().time_text(event.season->opens);
  const std::string closes = setting().time_text(event.season->closes);
  if (phase != Phase::kHeld) {
    tell(phase == Phase::kOpen ? msg("{event} is open until {time}.", event.name, closes)
                               : msg("{event} opens at {time}.", event.name, opens));
    return;
  }
  if (ledger().is_open()) referee().pause(now);
  if (is_board()) {
    warn(
        msg("{event} is held: it runs from {opens} to {closes}, and the clock says {time}. If the "
            "clock is wrong, put it right. Otherwise a new week begins within an hour, or at once "
            "after `{program} season close`",
            event.name, opens, closes, setting().time_text(now.utc)));
    return;
  }
  warn(must_not_deal_ ? msg("{event} is held: it began under release 1.1.0, so a backup of it "
                            "would deal decks that members "
                            "have seen. End it with `{program} season close`",
                            event.name)
                      : msg("{event} is held: it runs from {opens} to {closes}, and the clock says "
                            "{time}. It takes no move and "
                            "loses no game. Put the clock right, give it a later \"closes\" in the "
                            "season file, or end it with "
                            "`{program} season close`",
                            event.name, opens, closes, setting().time_text(now.utc)));
}

void SeasonHost::make_notes() {
  const std::optional<std::int64_t>& time = clock_.last_on_time();
  if (time && std::exchange(noted_time_, time) != time) disk().put(kOnTimeFact, cat(*time));
}

void SeasonHost::open_next(Moment now) {
  const bool is_first = ledger().position() == 0;
  Manifest manifest = event_at(present());
  // A season that began before there were other scorings keeps its own.
  if (is_first || ledger().outlines()[0].version >= 3)
    manifest = with_usual_scoring(manifest, setting().games);
  const Members members = plan_.is_open ? Members()
                          : is_first    ? book_.members()
                                        : ledger().members();
  manifest.entrants = members.list();
  SeasonPlace& place = *manifest.season;
  place.id = book_.season();
  place.retired = members.retired();
  // A key that was once in a served page stays within the referee's reach.
  place.served_client =
      serves_page_ || (!is_first && ledger().outlines().back().season->served_client);
  if (!is_first) place.previous = ledger().auditor().so_far().closing;
  open_event(std::move(manifest), now);
  if (plan_.is_open) book_.read();
  while (is_first && !plan_.is_open && !book_.waiting().empty())
    book_.done_with(std::string(book_.waiting().begin()->first));
}

void SeasonHost::close_present(std::optional<std::int64_t> asked_at, Moment now) {
  const Conduct& conduct = ledger().auditor().conduct();
  referee().cut_runs("closed", now);
  if (ledger().event().manifest().version >= 3) {
    const std::int64_t closes =
        std::max(asked_at.value_or(conduct.closes()), conduct.earliest_closes());
    if (closes < conduct.closes())
      referee().amend({.kind = Change::Kind::kCloses, .closes = closes}, now);
    now.utc = std::max(now.utc, conduct.closes());
  }
  if (asked_at) clock_.believe();
  close_event(Ending::Kind::kAbandoned, "closed", ledger().position() == plan_.events.size(), now);
  // An event that was extended and then closed early keeps the next one waiting no longer.
  if (const auto next = static_cast<std::size_t>(ledger().position());
      next < written_plan_.events.size()) {
    plan_.events[next].season->opens = std::max(written_plan_.events[next].season->opens,
                                                ledger().outlines().back().season->closes);
    store_calendar(disk(), plan_.events);
  }
  must_not_deal_ = false;
  disk().erase(Disk::kBackupFact);
  tell(msg("{event} is closed.", ledger().outlines().back().name));
}

void SeasonHost::take_amendments(Moment now) {
  const Manifest& planned = plan_.events.at(static_cast<std::size_t>(ledger().position() - 1));
  const Manifest& signed_as = ledger().outlines().back();
  if (planned.name != signed_as.name) {
    tell(msg("{name} is now called {other}.", in_quotes(signed_as.name), in_quotes(planned.name)));
    referee().amend({.kind = Change::Kind::kTitle, .text = planned.name}, now);
  }
  if (planned.season->closes != signed_as.season->closes) {
    referee().amend({.kind = Change::Kind::kCloses, .closes = planned.season->closes}, now);
    announced_.reset();
  }
}

void SeasonHost::sign_waiting(Moment now) {
  for (auto next = book_.waiting().begin(); next != book_.waiting().end();) {
    auto [number, change] = *next++;
    if (change.kind != Change::Kind::kKey && ledger().event().manifest().version < 3) {
      // It waits for the next log, but a cheat need not play on until then.
      if (change.kind != Change::Kind::kRename)
        referee().bar(*book_.members().known_as(change.name)->key);
      continue;
    }
    // A new name may still be waiting.
    if (change.replaces) change.name = ledger().everyone().holder_of(*change.replaces)->name;
    referee().amend(change, now);
    book_.done_with(number);
    tell(change.kind == Change::Kind::kRename
             ? msg("{name} is now called {other}.", in_quotes(change.name), in_quotes(change.text))
         : change.kind == Change::Kind::kRemove ? msg("{name} has been removed.", change.name)
         : change.kind == Change::Kind::kDisqualify
             ? msg("{name} is disqualified, and has no place in any event of this season.",
                   change.name)
         : change.replaces ? msg("{name} has a new key.", change.name)
                           : msg("{name} has joined.", change.name));
  }
}

}  // namespace playproof
