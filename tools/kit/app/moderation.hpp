// What a moderator can do to a season, by a command or at the desk. It has no key, so the server
// signs what it asks for.
#pragma once

#include "tools/kit/app/command_error.hpp"
#include "tools/kit/host/desk_link.hpp"
#include "tools/kit/report/season_status.hpp"

namespace playproof {

// For what could be done at another time.
struct Untimely : CommandError {
  explicit Untimely(const Message& why) : CommandError(why, kInconclusive) {}
};

// Its members throw Mistake or Untimely, and then nothing has changed. Names are as they were
// typed.
class Moderation {
 public:
  struct Done {
    Message what;
    Message when;  // When the server will sign it, if it must.
  };

  Moderation(Disk& disk, const Ledger& ledger, Book& book)
      : disk_(&disk), ledger_(&ledger), book_(&book) {}

  SeasonStatus status(std::int64_t now) const;
  // The result of the last event that closed, or nothing.
  std::string post(const Registry& games, const Voice& voice) const;
  // The page's address.
  std::string site() const;

  // These two give the member's name.
  std::string invite(const std::string& typed, bool replaces);
  std::string add(const std::string& typed, const PublicKey& key, bool replaces);
  Done rename(const std::string& typed, const std::string& new_name);
  Done remove(const std::string& typed, bool disqualifies, const std::string& reason);
  Done close(std::int64_t now);
  // Whoever had the earlier one has seen the members' unused links, so they are replaced too.
  DeskLink new_desk_link();
  void require_running() const;

 private:
  CalendarEntry present(std::int64_t now) const;
  std::string known_name(const std::string& typed) const;
  Message when_signed(const std::string& member) const;

  Disk* disk_;
  const Ledger* ledger_;
  Book* book_;
};

}  // namespace playproof
