#include "playproof/playproof.h"
#include "tools/api/context.hpp"

struct playproof_context {  // NOLINT(readability-identifier-naming)
  playproof::api::Context context;
  std::string answer;
};

playproof_context* playproof_open() {
  try {
    return new playproof_context;
  } catch (...) {
    return nullptr;
  }
}

const char* playproof_call(playproof_context* context, const char* request, const void* bytes,
                           size_t size) {
  if (context == nullptr || request == nullptr || (bytes == nullptr && size > 0))
    return R"({"error":"playproof_call was given a null pointer"})";
  try {
    // The last answer may be among the arguments, so it is replaced only afterwards.
    context->answer = context->context.answer(request, {static_cast<const char*>(bytes), size});
    return context->answer.c_str();
  } catch (...) {
    return R"({"error":"there is not enough memory"})";
  }
}

void playproof_close(playproof_context* context) {
  delete context;
}
