#include "tools/kit/host/ledger.hpp"

#include "common/text.hpp"
#include "libverify/json/record_json.hpp"
#include "libverify/record/canonical.hpp"
#include "libverify/record/deal.hpp"

namespace playproof {
namespace {

constexpr std::string_view kBestSlots = "best-slots/";
// And then a number from 1. They are the changes of members in all logs of an open season.
constexpr std::string_view kRoll = "roll/";

std::string amended_fact(std::uint64_t event, Change::Kind kind) {
  return cat("amended/", event, kind == Change::Kind::kTitle ? "/title" : "/closes");
}

}  // namespace

void Ledger::catch_up() {
  const std::uint64_t events = disk_->events();
  while (position() < events) follow(text_of(position() + 1, 1));
  if (!auditor_) return;
  disk_->read_lines(position(), lines_ + 1, Disk::Part::kGist, [&](std::string_view gist) {
    LogLine line = line_of(gist, event(), *games_);
    line.number = static_cast<std::size_t>(++lines_);
    auditor_->add(line);
    return true;
  });
  while (const auto text = everyone_ ? disk_->fact(cat(kRoll, changes_ + 1)) : std::nullopt) {
    const JsonDocument document(*text);
    everyone_->apply(Change::read(document.root()));
    ++changes_;
  }
  outlines_.back().name = auditor_->so_far().title;
  if (outlines_.back().season) outlines_.back().season->closes = auditor_->conduct().closes();
}

void Ledger::follow(std::string_view manifest) {
  Auditor next(manifest, 1, *games_);
  if (next.event() == nullptr) throw Mistake(next.so_far().message);
  next.stop_checking_deals();
  auditor_.emplace(std::move(next));
  lines_ = 1;
  Manifest& outline = outlines_.emplace_back(event().manifest());
  outline.entrants = {};
  if (!outline.season) return;
  if (outline.is_open() && !everyone_) everyone_.emplace(outline);
  outline.season->retired = {};
  if (const auto title = disk_->fact(amended_fact(position(), Change::Kind::kTitle)))
    outline.name = *title;
  if (const auto closes = disk_->fact(amended_fact(position(), Change::Kind::kCloses)))
    outline.season->closes = std::stoll(*closes);
}

void Ledger::require_next(const Manifest& manifest) const {
  if (!manifest.refereed()) throw Mistake(msg("it is a tournament's log"));
  const auto& place = manifest.season;
  const bool follows =
      auditor_ ? place && outlines_[0].season && place->id == outlines_[0].season->id &&
                     manifest.key.same_key(outlines_[0].key) && place->position == position() + 1 &&
                     !has_ended() && place->previous == auditor_->so_far().closing
               : !place || place->position == 1;
  if (!follows)
    throw Mistake(msg("it is not event {position} of this season; put that season's own log back",
                      position() + 1));
}

void Ledger::begin_event(std::string_view manifest) {
  if (const Auditor next(manifest, 1, *games_); next.event() != nullptr)
    require_next(next.event()->manifest());
  follow(manifest);
  disk_->add_line(position(), 1, {manifest});
}

void Ledger::add(LogLine line, std::string_view text) {
  line.number = static_cast<std::size_t>(++lines_);
  auditor_->add(line);
  if (auditor_->so_far().findings_total > 0)
    throw Mistake(
        msg("{finding}; `{program} audit` lists every finding", auditor_->so_far().message));
  const bool is_record_of_end = line.ending && !line.is_void_line;
  disk_->add_line(position(), lines_,
                  {text, gist_of(line, text, event()), is_record_of_end ? line.slot : 0});
  if (line.closing) {
    disk_->put(cat(kBestSlots, position()),
               join(auditor_->standings().ranked(), " ", [](auto& row) { return row.best_slot; }));
  }
  if (!line.member) return;
  const Change& change = line.member->change;
  // A line that only brings an earlier member into this event changes nothing there.
  if (change.is_of_member() && everyone_ && !everyone_->objection(change)) {
    JsonObject object;
    change.write(object);
    disk_->put(cat(kRoll, ++changes_), object.close());
    everyone_->apply(change);
  }
  if (change.is_of_member()) return;
  disk_->put(amended_fact(position(), change.kind),
             change.kind == Change::Kind::kTitle ? change.text : cat(change.closes));
  catch_up();
}

const Members& Ledger::members() const {
  static const Members nobody;
  return auditor_ && event().manifest().season ? auditor_->members() : nobody;
}

Record Ledger::record_in(std::string_view text) const {
  const JsonDocument document(text);
  return read_record(document.root(), *games_);
}

std::vector<Record> Ledger::open_starts() const {
  std::vector<Record> starts;
  for (const std::size_t line : auditor_->open_start_lines())
    starts.push_back(record_in(text_of(position(), line)));
  return starts;
}

std::optional<Record> Ledger::ended_game(std::uint64_t slot) const {
  const auto text = disk_->ended_game(position(), slot);
  return text ? std::optional(record_in(*text)) : std::nullopt;
}

std::optional<std::string> Ledger::game_text(std::uint64_t event, std::uint64_t slot) const {
  if (event == 0 || event > position() || slot == 0 || slot > kMaxSlot) return std::nullopt;
  const auto start = event == position() ? auditor_->open_start_line(slot) : std::nullopt;
  return start ? text_of(event, *start) : disk_->ended_game(event, slot);
}

std::vector<Standing> Ledger::standings_of(std::uint64_t event) const {
  if (event == position()) return auditor_->standings().ranked();
  const JsonDocument closing(disk_->last_line(event));
  std::vector<Standing> rows =
      read_closing(closing.root(), outlines_.at(static_cast<std::size_t>(event - 1))).standings;
  const std::string slots = disk_->fact(cat(kBestSlots, event)).value_or("");
  const auto best = split(slots, ' ');
  for (std::size_t row = 0; row < std::min(rows.size(), best.size()); ++row)
    rows[row].best_slot = static_cast<std::uint64_t>(parse_score(best[row]).value_or(0));
  return rows;
}

std::optional<Digest> Ledger::closing_of(std::uint64_t event) const {
  return event < position() ? outlines_.at(static_cast<std::size_t>(event)).season->previous
                            : auditor_->so_far().closing;
}

std::string Ledger::text_of(std::uint64_t event, std::uint64_t number) const {
  std::string found;
  disk_->read_lines(event, number, Disk::Part::kText, [&](std::string_view text) {
    found = text;
    return false;
  });
  return found;
}

std::set<Digest> Ledger::digests_of(std::uint64_t event) const {
  std::set<Digest> digests;
  disk_->read_lines(event, 2, Disk::Part::kGist, [&](std::string_view gist) {
    digests.insert(ByteReader(bytes_of(gist)).array<Digest>());
    return true;
  });
  return digests;
}

}  // namespace playproof
