#include "tools/posix/season_host.hpp"

#include "common/text.hpp"
#include "tools/posix/clock.hpp"
#include "tools/posix/input.hpp"
#include "tools/posix/parallel.hpp"

namespace playproof {
namespace {

// Nothing for a log whose first line was never written whole, and so was never shown to anyone.
std::optional<Manifest> manifest_of_log(const std::string& path, const Registry& games) {
  if (!exists(path)) return std::nullopt;
  Input input = Input::open(path);
  const bool has_whole_line = input.peek(limits::kRecordBytes).find('\n') != std::string_view::npos;
  LineReader reader(input);
  const Auditor auditor(reader.next().value_or(""), 1, games);
  if (auditor.event() != nullptr) return auditor.event()->manifest();
  if (!has_whole_line) return std::nullopt;
  throw CommandError(msg("cannot resume {file}: {why}", path, auditor.result().message),
                     kInconclusive);
}

}  // namespace

SeasonHost::SeasonHost(SeasonFolder& folder, const Setting& setting)
    : folder_(&folder), setting_(setting) {
  const PublicKey& key = setting_.key.public_key();
  if (!folder.take()) {
    const auto first = manifest_of_log(folder.log_path(1), setting_.games);
    const bool goes_on = first && first->season;
    folder.append(MemberBook::first_line(goes_on ? first->season->id : random_bytes<SeasonId>(),
                                         goes_on ? first->key : key));
    if (goes_on) {
      setting_.warn(
          msg("{file} was lost. The members are taken from the logs; send new "
              "invitations to those who had not joined",
              folder.book_path()));
    }
  }
  if (!folder.book().referee().same_key(key)) {
    throw CommandError(msg("the season in {folder} was begun with the key {key}; give that one",
                           folder.path(), folder.book().referee().text()),
                       kInconclusive);
  }
  read_logs();
  bring_book_up_to_logs();
}

SeasonHost::~SeasonHost() {
  if (board_ != nullptr) board_->detach();
}

void SeasonHost::read_logs() {
  while (!writer_ && !ended_ && opened_.size() < kMaxSeasonEvents) {
    const auto manifest = manifest_of_log(folder_->log_path(opened_.size() + 1), setting_.games);
    if (!manifest) break;
    resume_log(*manifest);
  }
  check_nothing_follows(opened_.size() + 1);
}

void SeasonHost::resume_log(const Manifest& manifest) {
  const std::uint64_t position = opened_.size() + 1;
  const std::string path = folder_->log_path(position);
  if (!manifest.season || manifest.season->id != folder_->book().season() ||
      manifest.season->position != position || manifest.season->previous != closing_) {
    throw CommandError(msg("{file} is not event {position} of the season in {folder}; put that "
                           "season's own log back",
                           path, position, folder_->path()),
                       kInconclusive);
  }
  writer_.emplace(path, LogWriter::Opening{manifest, setting_.key, setting_.games, true,
                                           core_count(), setting_.tell});
  writer_->sync();
  opened_.push_back(outline_of(manifest));
  if (writer_->log().closed()) leave_log();
}

// To open an event a second time would put the referee's key at fault in every member's eyes.
void SeasonHost::check_nothing_follows(std::uint64_t missing) const {
  for (std::uint64_t position = missing; position <= kMaxSeasonEvents; ++position) {
    const bool has_log = position > missing && exists(folder_->log_path(position));
    if (!has_log && !exists(folder_->journal_path(position))) continue;
    throw CommandError(
        msg("event {position} has opened before, but {file} is missing or is an older copy; put "
            "the newest logs back, or begin a new season in another folder",
            position, folder_->log_path(writer_ ? missing - 1 : missing)),
        kInconclusive);
  }
}

// The book may have been lost, or restored from an older copy.
void SeasonHost::bring_book_up_to_logs() {
  const MemberBook& book = folder_->book();
  const Members& logged = writer_ ? writer_->log().auditor().members() : members_;
  std::string lines = ended_ && !book.has_ended() ? MemberBook::end_line() : "";
  for (const Entrant& member : logged.list()) {
    if (!book.has_had(*member.key)) lines += MemberBook::admission_line({member.name, *member.key});
  }
  for (const KeyBytes& key : logged.retired()) {
    if (!book.has_had(key)) lines += MemberBook::retirement_line(key);
  }
  folder_->append(lines);
}

void SeasonHost::follow(SeasonPlan plan) {
  check_plan_keeps(plan, opened_, [](std::int64_t time) { return local_time_text(time); });
  if (ended_ && plan.events.size() > opened_.size()) {
    throw Mistake(
        msg("the season ended with event {position}, so none can be added; begin a new "
            "season in another folder",
            opened_.size()));
  }
  if (!ended_ && !writer_ && plan.events.size() == opened_.size()) {
    throw Mistake(
        msg("event {position} was closed as not the last, so keep at least one event "
            "after it",
            opened_.size()));
  }
  plan_ = std::move(plan);
  plan_is_in_doubt_ = false;
}

void SeasonHost::enrol(const RosterFile& roster, const std::string& file) {
  folder_->catch_up();
  const MemberBook& book = folder_->book();
  if (ended_) return;
  std::map<std::string, KeyBytes> by_name;
  for (const auto& [key, name] : roster.roster) by_name[name] = key;
  std::string lines;
  for (const auto& [name, key] : by_name) {
    const std::optional<KeyBytes> present = book.members().key_of(name);
    if (present == key ||
        (present && book.has_had(key) && book.members().holder_of(key) == nullptr))
      continue;
    if (present) {
      setting_.warn(
          msg("{file} gives {name} a new key, which is not taken from there; run "
              "`{program} season add` with --replace",
              file, in_quotes(name)));
    } else {
      lines += MemberBook::admission_line({name, key});
    }
  }
  for (const std::string& name : roster.without_key) {
    if (book.members().named(name) == nullptr && !book.invited().contains(name))
      lines += MemberBook::invitation_line(name);
  }
  folder_->append(lines);
  for (const auto& [name, key] : by_name) {
    if (book.members().named(name) != nullptr) continue;
    setting_.warn(msg("{file}: {name} was not added: {problem}", file, in_quotes(name),
                      book.objection({name, key})));
  }
}

void SeasonHost::start(Switchboard& board) {
  board_ = &board;
  // A member who was added a moment ago must not be refused.
  board.before_each_connection([this] { take_admissions(); });
  if (writer_) seat_referee();
  take_admissions();
  advance();
}

void SeasonHost::advance() {
  if (referee_ && referee_->is_over() && !referee_->waits_for_disk()) close_log();
  if (!writer_ && !ended_ && now() >= plan_.events.at(opened_.size()).season->opens) open_next();
  take_admissions();
}

void SeasonHost::take_admissions() {
  folder_->catch_up();
  if (!referee_ || referee_->is_over()) return;
  const std::vector<MemberBook::Admission>& admissions = folder_->book().admissions();
  const Members& logged = writer_->log().auditor().members();
  for (; admissions_done_ < admissions.size(); ++admissions_done_) {
    const auto& [name, key] = admissions[admissions_done_];
    if (logged.has_had(key)) continue;
    if (const auto objection = logged.objection(name, key)) {
      setting_.warn(msg("{file}: {name} was not added: {problem}", writer_->path(), in_quotes(name),
                        objection->message));
      continue;
    }
    setting_.tell(logged.named(name) == nullptr ? msg("{name} has joined.", name)
                                                : msg("{name} has a new key.", name));
    referee_->admit(name, key, board_->moment());
  }
  board_->carry_out_orders();
}

void SeasonHost::open_next() {
  Manifest manifest = plan_.events.at(opened_.size());
  const Members& members = opened_.empty() ? folder_->book().members() : members_;
  manifest.entrants = members.list();
  SeasonPlace& place = *manifest.season;
  place.id = folder_->book().season();
  place.previous = closing_;
  // A key that was once in a served page stays within the referee's reach.
  place.served_client = served_client_ || setting_.serves_page;
  place.retired = members.retired();
  writer_.emplace(
      folder_->log_path(place.position),
      LogWriter::Opening{manifest, setting_.key, setting_.games, true, 1, setting_.tell});
  opened_.push_back(outline_of(manifest));
  seat_referee();
  if (!referee_->is_over()) return;
  setting_.warn(
      msg("{event} closed at {time}, before this server could open it, so its log is empty",
          manifest.name, local_time_text(place.closes)));
}

void SeasonHost::seat_referee() {
  files_.emplace(*writer_, folder_->journal_path(opened_.size()));
  referee_.emplace(writer_->log(), board_->limits());
  const std::size_t waiting =
      files_->hand_over(*referee_, setting_.games, board_->moment(), setting_.tell);
  referee_->check_deadlines(board_->moment());
  board_->attach(*referee_, *files_);
  if (referee_->is_over()) return;
  setting_.tell(msg("{event} is open until {time}.", opened_.back().name,
                    local_time_text(opened_.back().season->closes)));
  if (waiting == 0) return;
  setting_.tell(plural("{count} open game waits for its player.",
                       "{count} open games wait for their players.", waiting));
}

// Every game's end is on disk by now, so the master secret can be opened.
void SeasonHost::close_log() {
  const bool is_last = opened_.size() == plan_.events.size();
  if (is_last && plan_is_in_doubt_) return;
  board_->detach();
  files_->close(is_last);
  referee_.reset();
  files_.reset();
  leave_log();
  setting_.tell(msg("{event} is closed.", opened_.back().name));
  if (!ended_) return;
  folder_->append(MemberBook::end_line());
  setting_.tell(msg("The season has ended. Its page and logs are still served."));
}

void SeasonHost::leave_log() {
  Audit audit = writer_->log().auditor().result();
  members_ = std::move(audit.members);
  closing_ = audit.closing;
  served_client_ = audit.event->manifest().season->served_client;
  ended_ = audit.ends_season;
  closed_bytes_.push_back(writer_->synced_bytes());
  writer_.reset();
}

std::uint64_t SeasonHost::published_bytes(std::uint64_t position) const {
  return position <= closed_bytes_.size() ? closed_bytes_[position - 1] : writer_->synced_bytes();
}

void SeasonHost::claim(std::string_view request,
                       const std::function<void(const std::string&)>& answer) {
  Claim claim;
  try {
    claim = read_claim(request);
  } catch (const BadData& bad) {
    answer(wire::write({"garbled", bad.message.english()}));
    return;
  }
  folder_->catch_up();
  auto judged = folder_->book().judge(claim);
  if (const auto* granted = std::get_if<MemberBook::Granted>(&judged)) {
    // The moderator's command may have replaced the invitation a moment before this line.
    folder_->append(granted->line);
    judged = folder_->book().judge(claim);
  }
  if (const auto* refused = std::get_if<wire::Refused>(&judged)) {
    answer(wire::write(*refused));
    return;
  }
  take_admissions();
  board_->after_writes(
      [answer, reply = write_claimed(std::get<MemberBook::Granted>(judged).name,
                                     !referee_ || referee_->is_over())] { answer(reply); });
}

}  // namespace playproof
