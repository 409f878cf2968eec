#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "tools/input/text_window.hpp"

namespace playproof {

// Finds every code in a text, in order, in linear time and bounded memory.
class TextScanner {
 public:
  struct Found {
    std::size_t line = 0;
    std::string code;
    std::optional<Refusal> judged;  // Instead, the verdict on a code of the original Calc.
  };

  explicit TextScanner(Input& input);
  ~TextScanner();

  std::optional<Found> next();
  // The first line that holds part of a replay file, which is not checked there; or 0.
  std::size_t pasted_replay_line() const { return pasted_replay_line_; }

 private:
  struct MailBody;

  void look_at(std::size_t here, int byte);
  void begin_line();

  TextWindow window_;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
  std::size_t line_start_ = 0;
  std::size_t end_of_code_ = 0;
  std::size_t end_of_bars_ = 0;
  std::size_t pasted_replay_line_ = 0;
  std::deque<Found> found_;

  bool in_mail_body_ = false;  // Whether this scanner is itself a MailBody's.
  bool base64_follows_ = false;
  std::unique_ptr<MailBody> body_;
};

}  // namespace playproof
