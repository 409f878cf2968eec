#include "tests/support/terminal.hpp"

#include <chrono>
#include <thread>

namespace playproof::test {

Terminal::~Terminal() {
  tmux("kill-server");
}

void Terminal::start(const std::string& command) {
  tmux("kill-server");
  ++servers_;
  write("terminal.sh", cat(environment(), "trap : INT; stty -g >stty.before\n", command,
                           "\nstatus=$?; stty -g >stty.after; echo \"exit $status\"; exec cat\n"));
  const Ran started = tmux("-u -f /dev/null new-session -d -x 80 -y 24 'bash terminal.sh'");
  if (started.status != 0) throw std::runtime_error("tmux did not start: " + started.err);
}

Ran Terminal::tmux(const std::string& arguments) const {
  return run(cat("tmux -S tmux-", servers_, ' ', arguments));
}

void Terminal::press(const std::string& keys) const {
  tmux("send-keys " + keys);
}

void Terminal::type(const std::string& text) const {
  tmux("send-keys -l " + shell_word(text));
}

std::string Terminal::screen() const {
  return tmux("capture-pane -p -J").out;
}

void Terminal::wait_until(const std::function<bool()>& holds, const std::string& what) const {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error(cat("never saw ", what, "; the screen is:\n", screen()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

std::string Terminal::wait_for(const std::string& text) const {
  std::string shown;
  // Two equal captures, so that a screen is not taken while it is half drawn.
  wait_until(
      [&] { return (shown = screen()).find(text) != std::string::npos && screen() == shown; },
      text);
  return shown;
}

}  // namespace playproof::test
