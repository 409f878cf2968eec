// The file in which an organiser describes an event.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "libverify/event/manifest.hpp"
#include "playproof/verify.hpp"
#include "tools/kit/host/bot_protocol.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof {

struct TournamentFile {
  Manifest manifest;                  // Not yet signed.
  std::vector<ProgramSeat> programs;  // By entrant.
  ProgramLimits limits;
  std::string wrapper;
  std::size_t memory_mib = kUsualMemoryMib;
};

// Gets the path as the event file spells it.
using ReadRoster = std::function<Roster(const std::string& path)>;

// These throw Mistake.
TournamentFile parse_tournament_file(std::string_view text, const Catalogue& catalogue);
Manifest parse_referee_file(std::string_view text, const Catalogue& catalogue,
                            const ReadRoster& read_roster);

// Throws Mistake unless the log that has begun is of the event that the file describes, under this
// key.
void require_same_event(const Manifest& wanted, const Manifest& present, const PublicKey& key);

// A refereed event's `attempts` and `scoring`. Without the latter it is left at best-1, which only
// a high-score game keeps: with_usual_scoring() then chooses, and an event that has begun keeps its
// own.
void read_scoring(const Fields& fields, Manifest& manifest);
Manifest with_usual_scoring(Manifest manifest, const Registry& games);

// All that the rules fix of a refereed event, whose scoring is yet to be chosen.
Manifest certified_event(const Rules& rules);
// The name, the rules and the options, as every kind of event gives them.
const Rules& read_event_basics(const Fields& fields, const Catalogue& catalogue,
                               Manifest& manifest);

}  // namespace playproof
