// What the WebAssembly module gets from JavaScript. tools/npm/src/module.ts is the other side.
#include <sodium.h>

#include "tools/api/zone.hpp"

#ifdef __wasm__
#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name)))
#else
#define FROM_HOST(name)
#endif

extern "C" FROM_HOST(fill_random) void fill_random(void* bytes, std::size_t size);
extern "C" FROM_HOST(utc_offset) double utc_offset(double time);

namespace {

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

std::int64_t playproof::api::utc_offset_at(std::int64_t time) {
  return static_cast<std::int64_t>(utc_offset(static_cast<double>(time)));
}
