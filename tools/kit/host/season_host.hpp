// A season's decisions: it opens, holds and closes each event on its dates, and signs what the
// moderator and the members ask for. docs/seasons.md gives the rules.
#pragma once

#include "tools/kit/host/calendar.hpp"
#include "tools/kit/host/host.hpp"
#include "tools/kit/host/season_file.hpp"
#include "tools/kit/host/timekeeper.hpp"
#include "tools/kit/scan/roster.hpp"

namespace playproof {

class SeasonHost final : public Host {
 public:
  // Goes on from what the disk holds, or begins a season there.
  SeasonHost(Disk& disk, const Setting& setting, bool serves_page);

  // These two throw Mistake for a file that does not fit, and the host goes on as before.
  void follow(SeasonPlan plan, Moment now);
  // Adds those who have a key, invites the others, and withdraws the links of those who have gone.
  // An earlier season's members keep their names, even those that look alike.
  void enrol(const RosterFile& roster, const std::string& file, bool is_earlier_season = false);
  // In place of follow(): one event after another, each of these rules until its week ends.
  void follow_board(const Rules& rules, const std::string& title, Moment now);
  // Until the next follow(), the season will not end: the moderator may be adding an event.
  void doubt_plan() { plan_is_in_doubt_ = true; }
  // Call it once, after follow(). `site` is the page's address, or empty.
  void start(const std::string& site, Moment now);

  // Its answer must wait for the commit.
  std::string claim(std::string_view request, Moment now);
  // Whose these keys are, or this link. It changes nothing.
  std::string look_up(std::string_view request, Moment now);
  // For the moderator's desk. What is done with them lands at the next commit.
  std::pair<Disk&, Book&> open_book(Moment now) {
    enter(now);
    return {disk(), book_};
  }
  // Moves the present event's closing time, until the season file gives it another. The next event
  // opens no earlier. Throws Mistake, and then nothing has changed.
  void extend(std::int64_t closes, Moment now);
  // For a link that has come in an address, where proxies and filters have seen it.
  void replace_leaked(const InvitationSecret& secret, Moment now);

  const Book& book() const { return book_; }
  const SeasonPlan& plan() const { return plan_; }
  bool is_board() const { return weekly_.has_value(); }
  // As it was signed and amended, or else as it is planned.
  const Manifest& event_at(std::uint64_t position) const;
  Phase phase_of(std::uint64_t position) const;
  // The event that is open, or else the next.
  std::uint64_t present() const { return ledger().position() + (ledger().is_open() ? 0 : 1); }

 private:
  void reread() override { book_.read(); }
  bool advance(Moment now) override;
  void make_notes() override;
  Door* door() override;

  // These two are in season_board.cpp.
  void plan_next_week(Moment now);
  void close_week_if_due(Moment now);

  // Opens or closes the present event if that is due, and returns whether it did.
  bool step(Moment now);
  Phase phase_at(std::int64_t utc) const;
  std::optional<std::int64_t> extension_of(const SeasonPlace& written);
  void take_extensions(SeasonPlan& plan);
  void announce(Phase phase, Moment now);
  void open_next(Moment now);
  void close_present(std::optional<std::int64_t> asked_at, Moment now);
  void take_amendments(Moment now);
  void sign_waiting(Moment now);
  void add_listed(const std::string& name, const std::optional<KeyBytes>& key,
                  const std::string& file);

  bool serves_page_;
  Book book_;
  Timekeeper clock_;
  std::optional<std::int64_t> noted_time_;
  SeasonPlan written_plan_;
  SeasonPlan plan_;                 // With the extensions.
  std::optional<Manifest> weekly_;  // What a board's next event is made from.
  std::optional<Door> door_;
  bool plan_is_in_doubt_ = false;
  bool has_started_ = false;
  // A backup of an event with a master secret would deal decks that members have seen.
  bool must_not_deal_ = false;
  std::optional<std::pair<std::uint64_t, Phase>> announced_;
};

}  // namespace playproof
