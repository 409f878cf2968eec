#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "libverify/record/judgement.hpp"
#include "tools/kit/scan/text_window.hpp"
#include "tools/kit/view/catalogue.hpp"

namespace playproof {

// Finds every code in a text, in order, in linear time and bounded memory.
class TextScanner {
 public:
  struct Found {
    enum class Kind : std::uint8_t {
      kCode,
      kReplay,      // Inside other text, where it is not checked.
      kAttachment,  // Of a mail, in a form that is not read.
    };
    std::size_t line = 0;
    std::string code;
    std::optional<Judgement> judged;  // Instead, the verdict on a code of a foreign format.
    Kind kind = Kind::kCode;
    bool is_whole = false;     // Whether the code's checksum holds.
    std::string excerpt = {};  // As in FoundCode.
  };

  // Only the names in foreign codes depend on `encoding`.
  explicit TextScanner(const Catalogue& catalogue, std::string encoding = {});
  ~TextScanner();

  // In any encoding that spells ASCII as ASCII, in pieces of any size.
  void feed(std::string_view text) { window_.append(text); }
  void finish() { window_.finish(); }
  // Nothing once it needs more text, or has reached the end.
  std::optional<Found> next();

 private:
  class MailBody;

  // Each of these looks at the byte at offset_. If that takes text that has not come yet, it
  // changes nothing and returns false.
  bool look_at(int byte);
  bool look_at_line_end(int byte);
  bool look_for_bare_payload();
  bool look_for_foreign_codes(const ForeignFormat& format);
  bool look_for_code();

  bool scan_on();
  void end_body();

  const Catalogue* catalogue_;
  std::array<bool, 256> needs_look_{};
  TextWindow window_;
  std::size_t size_to_wait_for_ = 0;
  std::size_t offset_ = 0;
  std::size_t line_ = 1;
  std::size_t line_start_ = 0;
  std::size_t end_of_code_ = 0;
  std::size_t end_of_foreign_codes_ = 0;
  std::size_t end_of_bare_payload_ = 0;
  std::size_t last_replay_line_ = 0;
  std::deque<Found> found_;
  int mail_depth_ = 0;  // How many bodies this text lies in.
  bool base64_follows_ = false;
  std::unique_ptr<MailBody> body_;
};

}  // namespace playproof
