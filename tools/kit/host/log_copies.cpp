#include "tools/kit/host/log_copies.hpp"

#include "common/line_splitter.hpp"
#include "common/text.hpp"
#include "libverify/record/limits.hpp"

namespace playproof {
namespace {

constexpr std::size_t kPieceOfLog = std::size_t{1} << 18;
constexpr std::string_view kLogStart = R"({"playproof":)";

std::string copy_fact(std::uint64_t event) {
  return cat("copy/", event);
}

[[noreturn]] void refuse_fork(std::size_t line) {
  throw Mistake(
      msg("line {line} is soundly signed, but is not what this server's store holds, so two "
          "copies of the event have run; keep the log and the private folder of one of them",
          line));
}

// Follows the lines of one file that differ from the store's in their bytes.
class Inspection {
 public:
  Inspection(Ledger& ledger, const Registry& games, std::uint64_t event, std::uint64_t same_lines,
             bool may_take_in)
      : ledger_(&ledger),
        games_(&games),
        position_(event),
        may_take_in_(may_take_in),
        number_(same_lines) {
    if (event > ledger.position()) return;
    first_.emplace(ledger.text_of(event, 1), 1, games);
    stored_ = ledger.digests_of(event);
    unseen_ = stored_.size() + 1 - same_lines;
  }

  void see(std::string_view text, bool is_torn) {
    text = trim(without_bom(text));
    ++number_ == 1 ? see_first(text, is_torn) : see_later(text, is_torn);
  }

  bool has_taken_in() const { return has_taken_in_; }

 private:
  // Such a log was only copied to the wrong name.
  bool is_of_another_place(const Manifest& found) const {
    const Manifest& own = first_->event()->manifest();
    if (!own.season) return false;
    return !found.season || !found.key.same_key(own.key) || found.season->id != own.season->id ||
           found.season->position != own.season->position;
  }

  void see_first(std::string_view text, bool is_torn) {
    const Auditor found(text, 1, *games_);
    if (first_) {
      if (found.event() == nullptr || is_of_another_place(found.event()->manifest())) return;
      if (found.event()->id() != first_->event()->id()) refuse_fork(1);
      --unseen_;
    } else if (found.event() != nullptr || !is_torn ||
               !kLogStart.starts_with(text.substr(0, kLogStart.size()))) {
      if (!may_take_in_) refuse_fork(1);
      ledger_->begin_event(text);
      first_.emplace(text, 1, *games_);
      has_taken_in_ = true;
    }
  }

  void see_later(std::string_view text, bool is_torn) {
    const Event& event = *first_->event();
    LogLine line = check_line(text, static_cast<std::size_t>(number_), &event, *games_);
    if (line.fault || (line.closing && !signature_holds(*line.closing, event.manifest()))) {
      // To go on without it would erase a line that only this file had.
      if (has_taken_in_ && !is_torn)
        throw Mistake(msg("line {line} is damaged; put a whole copy of the log back", number_));
      return;
    }
    if (stored_.contains(digest_of(line, event))) {
      unseen_ -= std::min<std::uint64_t>(unseen_, 1);
      return;
    }
    if (!may_take_in_ || unseen_ > 0 || position_ != ledger_->position()) refuse_fork(line.number);
    ledger_->add(std::move(line), text);
    has_taken_in_ = true;
  }

  Ledger* ledger_;
  const Registry* games_;
  std::uint64_t position_;
  bool may_take_in_;
  std::uint64_t number_;
  std::optional<Auditor> first_;
  std::set<Digest> stored_;
  std::uint64_t unseen_ = 0;  // Of the store's lines.
  bool has_taken_in_ = false;
};

}  // namespace

LogCopies::Copy LogCopies::compare(std::uint64_t event) {
  const std::string stamp = disk_->log_stamp(event);
  Copy same;
  std::string piece;
  std::uint64_t piece_start = 0;
  disk_->read_lines(event, 1, Disk::Part::kText, [&](std::string_view text) {
    if (same.bytes + text.size() >= piece_start + piece.size()) {
      piece_start = same.bytes;
      piece = disk_->read_log(event, piece_start, text.size() + kPieceOfLog);
    }
    const std::string_view rest =
        std::string_view(piece).substr(static_cast<std::size_t>(same.bytes - piece_start));
    if (!rest.starts_with(text) || !rest.substr(text.size()).starts_with('\n')) return false;
    ++same.lines;
    same.bytes += text.size() + 1;
    return true;
  });
  if (disk_->read_log(event, same.bytes, 1).empty()) same.stamp = stamp;
  return same;
}

bool LogCopies::inspect(std::uint64_t event, const Copy& same, bool may_take_in) {
  try {
    Inspection inspection(*ledger_, *games_, event, same.lines, may_take_in);
    LineSplitter lines(limits::kRecordBytes);
    for (std::uint64_t offset = same.bytes; !lines.gave_up();) {
      const std::string piece = disk_->read_log(event, offset, kPieceOfLog);
      offset += piece.size();
      piece.empty() ? lines.finish() : lines.feed(piece);
      while (const auto text = lines.next()) inspection.see(*text, piece.empty());
      if (piece.empty()) break;
    }
    if (!inspection.has_taken_in()) return false;
    const Audit audit = ledger_->auditor().result();
    if (audit.verdict != Verdict::kValid && audit.verdict != Verdict::kUnproven)
      throw Mistake(msg("{finding}; `{program} audit` lists every finding", audit.message));
    return true;
  } catch (const Mistake& mistake) {
    throw Mistake(msg("cannot resume {file}: {why}", disk_->log_name(event), mistake.message));
  }
}

bool LogCopies::take_in() {
  bool has_taken_in = false;
  copies_.clear();
  for (std::uint64_t event = 1; event <= kMaxSeasonEvents; ++event) {
    const std::string stamp = disk_->log_stamp(event);
    if (event > ledger_->position() + 1 && !stamp.empty()) {
      throw Mistake(
          msg("{file} is missing, though a later event has a log; put it back, or begin a new "
              "season in another folder",
              disk_->log_name(ledger_->position() + 1)));
    }
    if (event > ledger_->position() && stamp.empty()) continue;
    Copy copy;
    const std::string known = disk_->fact(copy_fact(event)).value_or("");
    if (const auto parts = split(known, '/'); parts.size() == 3 && parts[2] == stamp) {
      copy = {std::stoull(std::string(parts[0])), std::stoull(std::string(parts[1])), stamp};
    } else {
      copy = compare(event);
      if (copy.stamp != stamp && inspect(event, copy, true)) {
        has_taken_in = true;
        copy = compare(event);
      }
    }
    if (event > ledger_->position()) continue;
    copies_.push_back(copy);
  }
  return has_taken_in;
}

void LogCopies::mend(std::uint64_t event, std::vector<Message>& news) {
  Copy& copy = copies_[static_cast<std::size_t>(event - 1)];
  const bool was_written = copy.lines > 0;
  copy = compare(event);
  if (disk_->log_stamp(event).empty()) {
    if (was_written)
      news.push_back(
          msg("{file} was missing, and is written again from the store.", disk_->log_name(event)));
    return;
  }
  if (!copy.stamp.empty()) return;
  inspect(event, copy, false);
  news.push_back(
      msg("{file} was changed or torn, and is written again from the store. What it held is kept "
          "as {other}.",
          disk_->log_name(event), disk_->set_log_aside(event)));
  copy = {};
}

void LogCopies::append(std::uint64_t event) {
  Copy& copy = copies_[static_cast<std::size_t>(event - 1)];
  std::string text;
  bool is_as_written = true;
  const auto flush = [&] {
    if (text.empty()) return;
    copy.bytes += text.size();
    is_as_written =
        disk_->append_to_log(event, std::exchange(text, {})) == copy.bytes && is_as_written;
    copy.stamp = is_as_written ? disk_->log_stamp(event) : "";
  };
  disk_->read_lines(event, copy.lines + 1, Disk::Part::kText, [&](std::string_view line) {
    text.append(line) += '\n';
    ++copy.lines;
    if (text.size() > kPieceOfLog) flush();
    return true;
  });
  flush();
}

std::vector<Message> LogCopies::write(bool checks_all) {
  std::vector<Message> news;
  const std::uint64_t latest = copies_.size();
  if (!checks_all && latest == ledger_->position() &&
      (latest == 0 || copies_.back().lines == ledger_->lines()))
    return news;
  copies_.resize(static_cast<std::size_t>(ledger_->position()));
  for (std::uint64_t event = checks_all || latest == 0 ? 1 : latest; event <= copies_.size();
       ++event) {
    const std::string& known = copies_[static_cast<std::size_t>(event - 1)].stamp;
    if (known.empty() || disk_->log_stamp(event) != known) mend(event, news);
    append(event);
  }
  return news;
}

void LogCopies::remember() {
  for (std::uint64_t event = 1; event <= copies_.size(); ++event) {
    const Copy& copy = copies_[static_cast<std::size_t>(event - 1)];
    const std::string known = cat(copy.lines, '/', copy.bytes, '/', copy.stamp);
    if (!copy.stamp.empty() && disk_->fact(copy_fact(event)) != known)
      disk_->put(copy_fact(event), known);
  }
}

}  // namespace playproof
