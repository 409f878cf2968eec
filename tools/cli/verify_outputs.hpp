// The formats in which `verify` gives its results.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/cli/commands.hpp"
#include "tools/kit/report/survey.hpp"

namespace playproof {

class VerifyOutput {
 public:
  virtual ~VerifyOutput() = default;
  virtual void add(const Checked& item, const Survey& so_far) = 0;
  virtual void finish(const Survey& survey) = 0;
};

// Standard output in text or JSON, and the sheet and the page if they were asked for.
// `failures` is read at the finish.
std::vector<std::unique_ptr<VerifyOutput>> outputs_of(const VerifyCommand& command,
                                                      const Policy& policy,
                                                      const Catalogue& catalogue,
                                                      const std::vector<Message>& failures);

}  // namespace playproof
