// One run of a stranger's program: Landlock for files, seccomp for all else, and rlimits.
#pragma once

#include <linux/filter.h>

#include <string>
#include <vector>

#include "common/descriptor.hpp"
#include "common/message.hpp"
#include "tools/posix/process/paths.hpp"

namespace playproof {

struct Confinement {
  Grants grants;
  std::size_t memory_mib = 0;
};

// Throws CommandError, which names --no-sandbox, where the system cannot make one.
void require_sandbox();
[[noreturn]] void refuse_without_sandbox(const Message& why);
// What the scratch folders are named after.
std::string scratch_pattern();

class ProgramSandbox {
 public:
  static constexpr std::size_t kScratchMib = 64;

  // Makes the scratch folder, which the caller must remove. Throws CommandError.
  explicit ProgramSandbox(const Confinement& confinement);

  const std::string& scratch() const { return scratch_; }
  // None of the user's own variables but those that choose an interpreter or a language.
  std::vector<std::string> environment() const;
  int descriptor() const { return ruleset_.get(); }

  // For a process just forked, which has descriptor() as `ruleset`. It allocates nothing, and
  // returns 0 or an errno.
  int enter(int ruleset) const;

 private:
  void allow(const Path& path, std::uint64_t rights) const;

  std::size_t memory_mib_;
  const std::vector<sock_filter>* filter_;
  Descriptor ruleset_;
  std::string scratch_;
};

}  // namespace playproof
