// Loads simdjson when the first JSON is read; cmake/quick-start.cmake says why. Its parser is in
// its header, apart from what this one function leads to.
#include <dlfcn.h>
#include <simdjson.h>

#include <cstdio>
#include <cstdlib>

namespace simdjson {

internal::atomic_ptr<const implementation>& get_active_implementation() {
  static const auto real = [] {
    void* const library = dlopen(PLAYPROOF_SIMDJSON_SONAME, RTLD_LAZY);
    void* const symbol =
        library == nullptr ? nullptr : dlsym(library, "_ZN8simdjson25get_active_implementationEv");
    if (symbol == nullptr) {
      // The callers cannot throw, so this ends as the system's loader would have at the start.
      std::fprintf(stderr, "playproof: error while loading shared libraries: %s\n", dlerror());
      std::_Exit(127);
    }
    return reinterpret_cast<decltype(&get_active_implementation)>(symbol);
  }();
  return real();
}

}  // namespace simdjson
