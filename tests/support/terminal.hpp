// A real terminal: a tmux server of the test's own, with bash in it.
#pragma once

#include "tests/support/sandbox.hpp"

namespace playproof::test {

class Terminal : public Sandbox {
 protected:
  ~Terminal() override;

  // When the command ends, the terminal shows "exit N" and stays open.
  void start(const std::string& command);
  Ran tmux(const std::string& arguments) const;
  // Key names as tmux has them, with spaces between.
  void press(const std::string& keys) const;
  void type(const std::string& text) const;

  std::string screen() const;
  // The screen, once it shows the text. Throws if it never does.
  std::string wait_for(const std::string& text) const;
  void wait_until(const std::function<bool()>& holds, const std::string& what) const;

 private:
  int servers_ = 0;
};

}  // namespace playproof::test
