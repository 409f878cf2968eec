// Runs a season: it opens and closes each event's log on its dates, and takes members in.
#pragma once

#include "tools/kit/host/season_file.hpp"
#include "tools/kit/scan/roster.hpp"
#include "tools/posix/season_folder.hpp"
#include "tools/posix/switchboard.hpp"

namespace playproof {

// Every member throws CommandError.
class SeasonHost {
 public:
  struct Setting {
    const SecretKey& key;
    const Registry& games;
    bool serves_page = false;
    Tell tell;
    Tell warn;
  };

  // Goes on from what the folder holds, or begins a season there.
  SeasonHost(SeasonFolder& folder, const Setting& setting);
  SeasonHost(const SeasonHost&) = delete;
  SeasonHost& operator=(const SeasonHost&) = delete;
  ~SeasonHost();

  // Throws Mistake, and changes nothing, if the plan does not fit the logs.
  void follow(SeasonPlan plan);
  // Until the next follow(), the season will not end: the moderator may be adding an event.
  void doubt_plan() { plan_is_in_doubt_ = true; }
  // Adds those who have a key, and invites the others.
  void enrol(const RosterFile& roster, const std::string& file);

  // Call it once, after follow().
  void start(Switchboard& board);
  // Does what the time and the member book call for.
  void advance();
  void take_admissions();
  // Gives the answer once all that it promises is on disk.
  void claim(std::string_view request, const std::function<void(const std::string&)>& answer);

  const SeasonPlan& plan() const { return plan_; }
  const SeasonFolder& folder() const { return *folder_; }
  std::size_t opened_events() const { return opened_.size(); }
  // False too while only a plan in doubt keeps an event that is over from being closed.
  bool is_open() const {
    return writer_ && !(plan_is_in_doubt_ && referee_ && referee_->is_over());
  }
  bool has_ended() const { return ended_; }
  // Of an opened event's log, as far as it may be published.
  std::uint64_t published_bytes(std::uint64_t position) const;

 private:
  void read_logs();
  void resume_log(const Manifest& manifest);
  void check_nothing_follows(std::uint64_t missing) const;
  void bring_book_up_to_logs();
  void open_next();
  void seat_referee();
  void close_log();
  void leave_log();

  SeasonFolder* folder_;
  Setting setting_;
  Switchboard* board_ = nullptr;
  SeasonPlan plan_;
  bool plan_is_in_doubt_ = false;

  std::vector<Manifest> opened_;  // Outlines.
  std::vector<std::uint64_t> closed_bytes_;
  // What the next manifest takes over from the latest close.
  Members members_;
  std::optional<Digest> closing_;
  bool served_client_ = false;
  bool ended_ = false;

  std::optional<LogWriter> writer_;
  std::optional<RefereeFiles> files_;
  std::optional<Referee> referee_;
  std::size_t admissions_done_ = 0;
};

}  // namespace playproof
