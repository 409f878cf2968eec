// Rules in JavaScript, in a Node.js that is started when it is first needed.
#pragma once

#include <memory>

#include "tools/kit/script/engine.hpp"

namespace playproof {

// `runner` is the script that scripts/page/quickjs.mjs writes, and must outlive it. Asking throws
// CommandError if Node.js cannot be started.
std::shared_ptr<ScriptEngine> make_node_engine(std::string_view runner);

}  // namespace playproof
