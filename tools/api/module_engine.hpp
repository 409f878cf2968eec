#pragma once

#include <memory>

#include "tools/kit/script/engine.hpp"

namespace playproof::api {

// The host's QuickJS. Only the WebAssembly module links it in.
[[gnu::weak]] std::shared_ptr<ScriptEngine> module_engine();

}  // namespace playproof::api
