#include "tools/kit/scan/text_scanner.hpp"

#include <array>
#include <cctype>
#include <utility>

#include "common/encoding.hpp"
#include "common/text.hpp"
#include "libverify/crypto/crypto.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/scan/code_finder.hpp"
#include "tools/kit/scan/foreign_format.hpp"

namespace playproof {
namespace {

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
  MailBody(const Catalogue& catalogue, std::string_view bytes, std::size_t first_line)
      : scanner(catalogue), line(first_line) {
    scanner.in_mail_body_ = true;
    scanner.feed(to_utf8(bytes));
    scanner.finish();
  }
  TextScanner scanner;
  std::size_t line;
};

TextScanner::TextScanner(const Catalogue& catalogue) : catalogue_(&catalogue) {
  std::string bytes = cat(kCodeStarts, "\n\r\"");
  for (const GameEntry& game : catalogue.entries()) {
    if (game.foreign_format != nullptr) bytes += game.foreign_format->mark();
  }
  for (const char byte : bytes) needs_look_[static_cast<unsigned char>(byte)] = true;
}

TextScanner::~TextScanner() = default;

bool TextScanner::look_at_line_end(int byte) {
  const std::size_t next = offset_ + 1;
  if (byte == '\r' && window_.at(next) == '\n') return true;
  const bool body_begins = base64_follows_ && next - line_start_ <= 2;
  const std::string body = body_begins ? base64_body_at(window_, next) : "";
  const bool is_header =
      !in_mail_body_ && is_at(window_, next, "content-transfer-encoding: base64");
  if (window_.ran_short()) return false;
  ++line_;
  line_start_ = next;
  if (body_begins) body_ = std::make_unique<MailBody>(*catalogue_, body, line_);
  base64_follows_ = !body_begins && (base64_follows_ || is_header);
  return true;
}

bool TextScanner::look_for_replay() {
  const bool found = pasted_replay_line_ == 0 && is_at(window_, offset_, "\"playproof\":");
  if (found) pasted_replay_line_ = line_;
  return !window_.ran_short();
}

bool TextScanner::look_for_foreign_codes(const ForeignFormat& format) {
  if (offset_ < end_of_foreign_codes_) return true;
  ForeignFormat::Codes codes =
      format.codes_at(window_, std::max(line_start_, end_of_foreign_codes_), offset_);
  if (window_.ran_short()) return false;
  for (Judgement& judged : codes.judged) found_.push_back({line_, {}, std::move(judged)});
  end_of_foreign_codes_ = codes.end;
  return true;
}

bool TextScanner::look_for_code() {
  if (offset_ < end_of_code_) return true;
  auto code = code_at(window_, offset_, catalogue_->games());
  if (window_.ran_short()) return false;
  if (!code) return true;
  end_of_code_ = code->end;
  found_.push_back({line_, std::move(code->text), {}});
  return true;
}

bool TextScanner::look_at(int byte) {
  if (byte == '\n' || byte == '\r') return look_at_line_end(byte);
  if (byte == '"') return look_for_replay();
  for (const GameEntry& game : catalogue_->entries()) {
    const ForeignFormat* format = game.foreign_format;
    if (format != nullptr && byte == format->mark()) return look_for_foreign_codes(*format);
  }
  return look_for_code();
}

std::optional<TextScanner::Found> TextScanner::next() {
  if (!window_.finished() && window_.size() < size_to_wait_for_) return std::nullopt;
  while (found_.empty()) {
    if (body_) {
      auto found = body_->scanner.next();
      if (found) return Found{body_->line, std::move(found->code), std::move(found->judged)};
      body_.reset();
    }
    if (offset_ == window_.size()) return std::nullopt;
    window_.forget_before(offset_ - std::min(offset_, ForeignFormat::kLookBack));
    const int byte = window_.at(offset_);
    if (needs_look_[byte] && !look_at(byte)) {
      // Waiting for twice as much each time keeps the repeated work linear.
      size_to_wait_for_ = 2 * window_.size() - offset_;
      return std::nullopt;
    }
    ++offset_;
  }
  Found first = std::move(found_.front());
  found_.pop_front();
  return first;
}

}  // namespace playproof
