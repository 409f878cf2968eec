// `verify`, `audit` and `replay`, with their flags as they were typed. docs/commands.md explains
// each. The references must outlive the job, and all of it throws CommandError or Mistake.
#pragma once

#include "tools/kit/app/shell.hpp"
#include "tools/kit/report/pages.hpp"
#include "tools/kit/view/review.hpp"
#include "tools/kit/view/timeline.hpp"

namespace playproof {

struct CheckFlags {
  std::vector<std::string> inputs;
  std::vector<std::string> referees;
  bool problems = false;
  bool json = false;
  std::optional<std::string> csv;
  std::optional<std::string> html;
  std::optional<std::string> link;
  std::optional<std::size_t> jobs;
};

struct VerifyFlags : CheckFlags {
  std::optional<std::string> claim;
  bool certified = false;
  std::optional<std::string> seed;
  std::optional<std::string> roster;
  std::optional<std::string> encoding;
  std::optional<std::string> since;
  std::optional<std::string> until;
  std::vector<std::string> event;  // Several are the logs of one season.
  bool rank = false;
};

struct AuditFlags : CheckFlags {
  std::optional<std::string> event;
  std::vector<std::string> receipts;
  bool season = false;
  bool quick = false;
};

struct ReplayFlags {
  std::string game;
  std::optional<std::size_t> number;
  bool review = false;
  std::optional<std::size_t> at;
  std::optional<std::string> referee;
  std::optional<std::string> html;
  std::string out;
  bool json = false;
};

// Lets a person go through a game, from the move `start`.
struct Stepper {
  std::function<void(const Report&, Timeline&, const Review*, std::optional<std::size_t> start)>
      run;
  bool makes_own_review = false;
};

std::unique_ptr<Job> verify_job(VerifyFlags flags, const Catalogue& catalogue, Shell& shell);
std::unique_ptr<Job> audit_job(AuditFlags flags, const Catalogue& catalogue, Shell& shell);
std::unique_ptr<Job> replay_job(ReplayFlags flags, const Catalogue& catalogue, Shell& shell,
                                Stepper stepper = {});

// The table after that many moves, as `replay --at` prints it.
std::string position_text(const Look& look, Timeline& timeline, const Review* review,
                          std::size_t move, bool shows_hands = true);

// Each key in full, so that it means the same on another machine.
inline void add_referees(Arguments& arguments, const Policy& policy) {
  if (policy.referee) add_flag(arguments, "--referee", policy.referee->text());
  for (const PublicKey& key : policy.more_referees) add_flag(arguments, "--referee", key.text());
}

}  // namespace playproof
