// Where rules in JavaScript run: a sandboxed Node.js for the program, and the host for the module.
#pragma once

#include <cstdint>
#include <string>

namespace playproof {

// It carries the messages of messages.hpp, and may be called from several threads at once.
class ScriptEngine {
 public:
  virtual ~ScriptEngine() = default;
  virtual std::string ask(const std::string& request) = 0;
  // For a request that has no answer.
  virtual void tell(const std::string& request) = 0;
  // Forgets every state.
  virtual void start_afresh() {}

  // No number is given twice, so a state that was lost cannot be taken for another.
  virtual std::uint64_t new_state() = 0;
};

}  // namespace playproof
