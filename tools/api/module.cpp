// What the WebAssembly module gets from JavaScript. tools/npm/src/module.ts is the other side.
#include <sodium.h>

#include "tools/api/module_engine.hpp"
#include "tools/api/zone.hpp"

#ifdef __wasm__
#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name)))
#else
#define FROM_HOST(name)
#endif

extern "C" FROM_HOST(fill_random) void fill_random(void* bytes, std::size_t size);
extern "C" FROM_HOST(utc_offset) double utc_offset(double time);
// It gives the size of the answer, which take_answer() then copies.
extern "C" FROM_HOST(ask_runner) std::size_t ask_runner(const char* request, std::size_t size);
extern "C" FROM_HOST(take_answer) void take_answer(char* answer);

namespace {

class HostsEngine final : public playproof::ScriptEngine {
 public:
  std::string ask(const std::string& request) override {
    std::string answer(ask_runner(request.data(), request.size()), '\0');
    take_answer(answer.data());
    return answer;
  }
  void tell(const std::string& request) override { ask_runner(request.data(), request.size()); }
  std::uint64_t new_state() override { return ++last_state_; }

 private:
  std::uint64_t last_state_ = 0;
};

std::uint32_t random_word() {
  std::uint32_t word = 0;
  fill_random(&word, sizeof word);
  return word;
}

__attribute__((constructor)) void use_hosts_random_source() {
  static randombytes_implementation host{
      .implementation_name = [] { return "host"; }, .random = random_word, .buf = fill_random};
  randombytes_set_implementation(&host);
}

}  // namespace

// One for all contexts, since they share the host's runner and its numbers for states.
std::shared_ptr<playproof::ScriptEngine> playproof::api::module_engine() {
  static const auto engine = std::make_shared<HostsEngine>();
  return engine;
}

std::int64_t playproof::api::utc_offset_at(std::int64_t time) {
  return static_cast<std::int64_t>(utc_offset(static_cast<double>(time)));
}
