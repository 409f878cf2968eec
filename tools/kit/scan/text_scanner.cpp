#include "tools/kit/scan/text_scanner.hpp"

#include <utility>

#include "common/encoding.hpp"
#include "libverify/code/code.hpp"
#include "tools/kit/scan/code_finder.hpp"
#include "tools/kit/scan/foreign_format.hpp"
#include "tools/kit/scan/mail.hpp"

namespace playproof {

// A base64 body, scanned as it comes. What it holds counts as on the body's first line.
class TextScanner::MailBody {
 public:
  explicit MailBody(TextScanner& outer)
      : outer_(&outer),
        line_(outer.line_),
        decoder_({}, Decoder::EightBit::kLeave),
        scanner_(*outer.catalogue_, outer.window_.encoding()) {
    scanner_.mail_depth_ = outer.mail_depth_ + 1;
  }

  void add(int character) {
    constexpr std::size_t kPiece = 4096;
    base64_.add(character, bytes_);
    if (bytes_.size() == kPiece) pass_on(false);
  }

  void pass_on(bool last) {
    if (!std::exchange(has_begun_, true)) look_at_start();
    const std::string bytes = std::exchange(bytes_, {});
    if (is_unread_) return;
    std::string text;
    decoder_.feed(bytes, text);
    if (last) decoder_.finish(text);
    scanner_.feed(text);
    if (last) scanner_.finish();
    while (auto found = scanner_.next()) {
      found->line = line_;
      outer_->found_.push_back(std::move(*found));
    }
  }

 private:
  void look_at_start() {
    constexpr int kDeepestMail = 3;
    is_unread_ = scanner_.mail_depth_ > kDeepestMail || is_packed_document(bytes_);
    for (const GameEntry& game : outer_->catalogue_->entries()) {
      if (game.foreign_format != nullptr && game.foreign_format->is_replay(bytes_))
        is_unread_ = true;
    }
    if (is_unread_) outer_->found_.push_back({.line = line_, .kind = Found::Kind::kAttachment});
  }

  TextScanner* outer_;
  std::size_t line_;
  MailBase64 base64_;
  std::string bytes_;
  Decoder decoder_;
  TextScanner scanner_;
  bool has_begun_ = false;
  bool is_unread_ = false;
};

TextScanner::TextScanner(const Catalogue& catalogue, std::string encoding)
    : catalogue_(&catalogue) {
  window_.set_encoding(std::move(encoding));
  std::string bytes = cat(kCodeStarts, "\n\r0");
  for (const GameEntry& game : catalogue.entries()) {
    if (game.foreign_format != nullptr) bytes += game.foreign_format->mark();
  }
  for (const char byte : bytes) needs_look_[static_cast<unsigned char>(byte)] = true;
}

TextScanner::~TextScanner() = default;

void TextScanner::end_body() {
  if (body_) body_->pass_on(true);
  body_.reset();
}

bool TextScanner::look_at_line_end(int byte) {
  const std::size_t next = offset_ + 1;
  if (byte == '\r' && window_.at(next) == '\n') return true;
  const MailLine next_line = mail_line_at(window_, next);
  if (window_.ran_short()) return false;
  const bool body_begins = base64_follows_ && next - line_start_ <= 2;
  ++line_;
  line_start_ = next;
  if (body_begins) body_ = std::make_unique<MailBody>(*this);
  if (next_line != MailLine::kOther) end_body();
  base64_follows_ = next_line == MailLine::kBase64Header || (base64_follows_ && !body_begins);
  return true;
}

// After its length, every payload spells the record's format as 04, 05, 06 or 07.
bool TextScanner::look_for_bare_payload() {
  if (offset_ < std::max(end_of_code_, end_of_bare_payload_) + kLengthField) return true;
  const int second = window_.at(offset_ + 1);
  std::optional<FoundCode> code;
  if (second >= '4' && second <= '7')
    code = bare_payload_at(window_, offset_ - kLengthField, catalogue_->games());
  if (window_.ran_short()) return false;
  if (!code) return true;
  end_of_bare_payload_ = code->end;
  if (code->is_whole)
    found_.push_back({.line = line_, .code = std::move(code->text), .is_whole = true});
  return true;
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
  // Most of these bytes are a P in an ordinary word.
  const int second = window_.at(offset_ + 1) | 0x20;
  if ((window_.at(offset_) | 0x20) == 'p' && second >= 'a' && second <= 'z' && second != 'p' &&
      second != 'l')
    return true;
  const bool is_replay =
      line_ != last_replay_line_ && window_.at(offset_) == 'p' && replay_at(window_, offset_);
  auto code =
      offset_ < end_of_code_ ? std::nullopt : code_at(window_, offset_, catalogue_->games());
  if (window_.ran_short()) return false;
  if (is_replay) {
    last_replay_line_ = line_;
    found_.push_back({.line = line_, .kind = Found::Kind::kReplay});
  }
  if (!code) return true;
  end_of_code_ = code->end;
  found_.push_back({.line = line_,
                    .code = std::move(code->text),
                    .is_whole = code->is_whole,
                    .excerpt = std::move(code->excerpt)});
  return true;
}

bool TextScanner::look_at(int byte) {
  if (byte == '\n' || byte == '\r') return look_at_line_end(byte);
  if (byte == '0') return look_for_bare_payload();
  for (const GameEntry& game : catalogue_->entries()) {
    const ForeignFormat* format = game.foreign_format;
    if (format != nullptr && byte == format->mark()) return look_for_foreign_codes(*format);
  }
  return look_for_code();
}

// Goes on until something is found or the text runs out. False if it needs more text first.
bool TextScanner::scan_on() {
  if (offset_ == 0) {
    base64_follows_ = mail_line_at(window_, 0) == MailLine::kBase64Header;
    if (window_.ran_short()) return false;
  }
  for (; found_.empty() && offset_ < window_.size(); ++offset_) {
    window_.forget_before(offset_ - std::min(offset_, ForeignFormat::kLookBack));
    const int byte = window_.at(offset_);
    if (needs_look_[byte] && !look_at(byte)) return false;
    if (body_) body_->add(byte);
  }
  if (offset_ == window_.size() && window_.finished()) end_body();
  return true;
}

std::optional<TextScanner::Found> TextScanner::next() {
  // Waiting for twice as much each time keeps the repeated work linear.
  if ((window_.finished() || window_.size() >= size_to_wait_for_) && !scan_on())
    size_to_wait_for_ = 2 * window_.size() - offset_;
  if (found_.empty()) return std::nullopt;
  Found first = std::move(found_.front());
  found_.pop_front();
  return first;
}

}  // namespace playproof
