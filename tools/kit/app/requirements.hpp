// What a reader requires of games and logs, from what they typed and the files that they named.
#pragma once

#include "tools/kit/app/readers.hpp"
#include "tools/kit/report/event_logs.hpp"
#include "tools/kit/scan/kept_files.hpp"
#include "tools/kit/scan/requirements.hpp"
#include "tools/kit/scan/roster.hpp"

namespace playproof {

// What a front end lends to a check.
struct Machine {
  LocalZone in_local_zone;
  std::function<std::unique_ptr<Spool>()> make_spool = [] { return nullptr; };
  std::unique_ptr<Workers> workers = std::make_unique<Workers>();
};

struct Requirements {
  struct Given {
    Policy policy;  // What needs no reading.
    std::optional<std::string> claim;
    std::optional<std::string> seed;
    std::optional<std::string> since;
    std::optional<std::string> until;
    std::optional<std::string> encoding;
    std::optional<Source> roster;
    std::vector<Source> referees;
    std::vector<Source> events;      // A typed ID, or logs.
    bool compares_with_logs = true;  // If not, only the ID of the one log counts.
    std::string events_as_given;     // For an error that is about several files.
    std::vector<Source> receipts;
  };

  // They are complete once the intake has read what this adds. It throws CommandError or Mistake.
  void read(const Given& given, const Catalogue& catalogue, Machine& machine, Intake& intake,
            const TakeNotice& take_notice);

  Policy policy;
  std::string encoding;
  std::optional<EventLogs> logs;
  KeptFiles kept;

 private:
  void read_events(const Given& given, const Catalogue& catalogue, Machine& machine, Intake& intake,
                   const TakeNotice& take_notice);
};

// The rest of these throw CommandError too.

// What --encoding says, or nothing.
std::string named_encoding(const std::optional<std::string>& flag);
RosterFile roster_in(const std::string& text, const std::string& file, const Catalogue& catalogue,
                     RosterUse use = {});
void require_key_file(const std::string& text, const std::string& file, const Catalogue& catalogue);
// `flag` says what the key is for.
Intake::Order public_key_in(Source source, std::string flag, const Catalogue& catalogue,
                            std::function<void(const PublicKey&)> take);
// Of a log, or as typed.
Intake::Order event_id_in(Source source, const Catalogue& catalogue,
                          std::function<void(const EventId&)> take);

}  // namespace playproof
