// The signed lines in a host's store. It follows the latest event with the same Auditor as any
// reader, so no line that an audit would fault is ever stored. It needs no key.
#pragma once

#include "libverify/event/auditor.hpp"
#include "tools/kit/host/disk.hpp"
#include "tools/kit/host/gist.hpp"

namespace playproof {

class Ledger {
 public:
  Ledger(Disk& disk, const Registry& games) : disk_(&disk), games_(&games) {}

  // Reads the lines that have been stored since the last call.
  void catch_up();

  // Every event's manifest without its entrants, with the title and the closing time as amended.
  const std::vector<Manifest>& outlines() const { return outlines_; }
  // Of the latest event, or 0.
  std::uint64_t position() const { return outlines_.size(); }
  bool is_open() const { return auditor_ && !auditor_->closed(); }
  bool has_ended() const { return auditor_ && auditor_->so_far().ends_season; }
  // Nobody, before a season's first event.
  const Members& members() const;
  // The same, and in an open season also those who played only in earlier events.
  const Members& everyone() const { return everyone_ ? *everyone_ : members(); }

  // These are about the latest event, and there must be one.
  const Auditor& auditor() const { return *auditor_; }
  const Event& event() const { return *auditor_->event(); }
  std::uint64_t lines() const { return lines_; }
  std::vector<Record> open_starts() const;
  std::optional<Record> ended_game(std::uint64_t slot) const;

  // These throw Mistake for a line that does not follow soundly.
  void begin_event(std::string_view manifest);
  void add(LogLine line, std::string_view text);

  // These three are about any event of a season. The line of a game's end, or else of its start.
  std::optional<std::string> game_text(std::uint64_t event, std::uint64_t slot) const;
  std::vector<Standing> standings_of(std::uint64_t event) const;
  std::optional<Digest> closing_of(std::uint64_t event) const;

  std::string text_of(std::uint64_t event, std::uint64_t number) const;
  // Of each line after the first.
  std::set<Digest> digests_of(std::uint64_t event) const;

 private:
  void follow(std::string_view manifest);
  void require_next(const Manifest& manifest) const;
  Record record_in(std::string_view text) const;

  Disk* disk_;
  const Registry* games_;
  std::vector<Manifest> outlines_;
  std::optional<Auditor> auditor_;
  std::uint64_t lines_ = 0;
  std::optional<Members> everyone_;
  std::uint64_t changes_ = 0;  // That have made it.
};

}  // namespace playproof
