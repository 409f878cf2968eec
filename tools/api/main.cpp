// The module's entry point. tools/web/page/engine.js is the other side of these functions.
#include <sodium.h>

#include <cstdint>
#include <exception>
#include <string>
#include <utility>

#include "tools/api/session.hpp"
#include "tools/games/builtin.hpp"
#include "tools/games/fingerprints.hpp"

#ifdef __wasm__
__attribute__((import_module("page"), import_name("fill_random")))
#endif
void fill_random(void* bytes, std::size_t size);

namespace {

std::string input;
std::string answer;

std::uint32_t random_word() {
  std::uint32_t word = 0;
  fill_random(&word, sizeof word);
  return word;
}

playproof::api::Session start_session() {
  using namespace playproof;
  static randombytes_implementation browser{
      .implementation_name = [] { return "browser"; }, .random = random_word, .buf = fill_random};
  randombytes_set_implementation(&browser);
  return api::Session(Catalogue(builtin_games(), builtin_entries()), builtin_fingerprints);
}

}  // namespace

// Room for a request and the bytes that follow it, or null if there is none.
extern "C" char* page_reserve(std::size_t size) {
  try {
    input.resize(size);
    return input.data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

// Answers what was put there, and gives the answer's size.
extern "C" std::size_t page_call(std::size_t request_size) {
  static playproof::api::Session session = start_session();
  const std::string given = std::exchange(input, {});
  const std::string_view both = given;
  answer = session.answer(both.substr(0, request_size), both.substr(request_size));
  return answer.size();
}

extern "C" const char* page_answer() {
  return answer.data();
}
