#include "tools/input/text_scanner.hpp"

#include <array>
#include <cctype>
#include <utility>

#include "libverify/crypto/crypto.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/text.hpp"
#include "tools/input/code_finder.hpp"
#include "tools/original/code_finder.hpp"

namespace playproof {
namespace {

constexpr auto kNeedsLook = [] {
  std::array<bool, 256> table{};
  for (const std::string_view bytes : {kCodeStarts, std::string_view("\n\r|\"")}) {
    for (const char byte : bytes) table[static_cast<unsigned char>(byte)] = true;
  }
  return table;
}();

bool is_at(TextWindow& window, std::size_t offset, std::string_view lower_case) {
  return std::ranges::equal(window.from(offset, lower_case.size()), lower_case,
                            [](char byte, char wanted) {
                              return byte == wanted || (byte >= 'A' && (byte | 0x20) == wanted);
                            });
}

// Up to the first line that is not base64.
std::string base64_body_at(TextWindow& window, std::size_t offset) {
  std::string digits;
  const std::size_t limit = offset + limits::kRecordBytes;
  while (offset < limit && window.at(offset) != TextWindow::kEnd) {
    const int byte = window.at(offset++);
    const bool blank_line =
        byte == '\n' && (window.at(offset) == '\n' || window.at(offset) == '\r');
    if (blank_line ||
        (byte != '\r' && byte != '\n' && std::isalnum(byte) == 0 && byte != '+' && byte != '/'))
      break;
    if (byte != '\r' && byte != '\n') digits += static_cast<char>(byte);
  }
  digits += "AAA";  // Completes the last group of four.
  digits.resize(digits.size() / 4 * 4);
  std::string bytes(digits.size() / 4 * 3, '\0');
  from_base64(digits, {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
  return bytes.starts_with("\x1F\x8B") ? "" : bytes;
}

}  // namespace

// Mail programs send Korean text as base64. Its codes count as on the body's first line.
struct TextScanner::MailBody {
  MailBody(std::string bytes, std::size_t first_line)
      : input(Input::of_text({}, std::move(bytes))), line(first_line) {
    scanner.in_mail_body_ = true;
  }
  Input input;
  TextScanner scanner{input};
  std::size_t line;
};

TextScanner::TextScanner(Input& input) : window_(input) {}

TextScanner::~TextScanner() = default;

void TextScanner::begin_line() {
  const bool after_blank_line = offset_ - line_start_ <= 2;
  ++line_;
  line_start_ = offset_;
  if (after_blank_line && std::exchange(base64_follows_, false)) {
    body_ = std::make_unique<MailBody>(base64_body_at(window_, offset_), line_);
  } else if (!in_mail_body_ && is_at(window_, offset_, "content-transfer-encoding: base64")) {
    base64_follows_ = true;
  }
}

void TextScanner::look_at(std::size_t here, int byte) {
  if (byte == '\n' || byte == '\r') {
    if (byte == '\n' || window_.at(offset_) != '\n') begin_line();
  } else if (byte == '"') {
    if (pasted_replay_line_ == 0 && is_at(window_, here, "\"playproof\":"))
      pasted_replay_line_ = line_;
  } else if (byte == '|') {
    if (here < end_of_bars_) return;
    const original::FoundCodes found =
        original::codes_at(window_, std::max(line_start_, end_of_bars_), here);
    for (const original::CheckedCode& code : found.codes)
      found_.push_back({line_, {}, Refusal(code.reason, code.message)});
    end_of_bars_ = found.end;
  } else if (here >= end_of_code_) {
    auto found = code_at(window_, here);
    if (!found) return;
    end_of_code_ = found->end;
    found_.push_back({line_, std::move(found->text), {}});
  }
}

std::optional<TextScanner::Found> TextScanner::next() {
  while (found_.empty()) {
    if (body_) {
      auto found = body_->scanner.next();
      if (found) return Found{body_->line, std::move(found->code), std::move(found->judged)};
      body_.reset();
    }
    const int byte = window_.at(offset_);
    if (byte == TextWindow::kEnd) return std::nullopt;
    window_.forget_before(offset_ - std::min(offset_, original::kLookBack));
    const std::size_t here = offset_++;
    if (kNeedsLook[byte]) look_at(here, byte);
  }
  Found first = std::move(found_.front());
  found_.pop_front();
  return first;
}

}  // namespace playproof
