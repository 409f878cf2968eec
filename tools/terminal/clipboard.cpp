#include "tools/terminal/clipboard.hpp"

#include <csignal>
#include <cstdio>

#include "common/cat.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/terminal/console.hpp"

namespace playproof {
namespace {

bool pipe_to(std::string_view command, const std::string& text) {
  std::FILE* pipe = ::popen(cat("exec ", command, " >/dev/null 2>&1").c_str(), "we");
  if (pipe == nullptr) return false;
  const auto handler_before = std::signal(SIGPIPE, SIG_IGN);
  std::fputs(text.c_str(), pipe);
  const int status = ::pclose(pipe);
  std::signal(SIGPIPE, handler_before);
  return status == 0;
}

}  // namespace

Message copy_to_clipboard(const std::string& text) {
  // OSC 52 also works over SSH, but the terminal never says whether it obeyed.
  print_raw(cat("\x1b]52;c;", to_base64(bytes_of(text)), '\a'));
  flush_output();
  for (const std::string_view command :
       {"wl-copy", "xclip -selection clipboard", "pbcopy", "clip.exe"}) {
    if (pipe_to(command, text))
      return msg("Copied with {command}.", command.substr(0, command.find(' ')));
  }
  return msg("Asked the terminal to copy it. It is also printed when you close this.");
}

}  // namespace playproof
