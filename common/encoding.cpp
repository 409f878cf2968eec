#include "common/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <optional>

#include "common/text.hpp"

namespace playproof {
namespace {

// Nothing unless all of `bytes` is in that encoding.
std::optional<std::string> convert(std::string_view bytes, const char* encoding) {
  iconv_t converter = ::iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 3, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  const bool whole = ::iconv(converter, &in, &in_left, &out, &out_left) != SIZE_MAX;
  ::iconv_close(converter);
  if (!whole) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

// A stray byte does not make UTF-8 text something else, so the majority decides.
bool is_mostly_utf8(std::string_view bytes) {
  unsigned char all_bits = 0;
  for (const char byte : bytes) all_bits |= static_cast<unsigned char>(byte);
  if (all_bits < 0x80) return true;
  std::ptrdiff_t balance = 0;
  bool any_bad = false;
  while (!bytes.empty()) {
    if ((bytes[0] & 0x80) == 0) {
      bytes.remove_prefix(1);
      continue;
    }
    const std::size_t before = bytes.size();
    take_code_point(bytes);
    // Two bytes of CP949 often pass for UTF-8 by chance; three hardly ever do.
    const auto size = static_cast<std::ptrdiff_t>(before - bytes.size());
    any_bad = any_bad || size == 1;
    balance += size == 1 ? -1 : size - 2;
  }
  return !any_bad || balance > 0;
}

void decode_eight_bit(std::string_view bytes, std::string& text) {
  if (!is_mostly_utf8(bytes)) {
    for (const char* encoding : {"CP949", "WINDOWS-1252"}) {
      if (const auto converted = convert(bytes, encoding)) {
        text += *converted;
        return;
      }
    }
  }
  text += bytes;
}

// A place near the end that is between two characters in all three eight-bit encodings.
std::size_t safe_end(std::string_view bytes) {
  const auto ascii = std::ranges::find_if(bytes.rbegin(), bytes.rend(),
                                          [](char byte) { return (byte & 0x80) == 0; });
  if (ascii != bytes.rend()) return bytes.rend() - ascii;
  std::size_t end = bytes.size() & ~std::size_t{1};
  if (end < 8 || !is_mostly_utf8(bytes)) return end;
  for (end = bytes.size() - 1; end > bytes.size() - 4 && (bytes[end] & 0xC0) == 0x80;) --end;
  return end;
}

}  // namespace

bool is_packed_document(std::string_view bytes) {
  // ZIP holds .xlsx, .docx and .hwpx; Microsoft's compound file holds .xls, .doc and .hwp.
  return bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") ||
         bytes.starts_with("%PDF-") || bytes.starts_with("\x1F\x8B");
}

void Decoder::decide(std::string& bytes) {
  std::size_t zeros_at_even = 0;
  std::size_t zeros_at_odd = 0;
  const std::size_t sample = std::min<std::size_t>(bytes.size(), 4096);
  for (std::size_t i = 0; i < sample; ++i) {
    if (bytes[i] == '\0') ++(i % 2 == 0 ? zeros_at_even : zeros_at_odd);
  }
  const auto lopsided = [&](std::size_t many, std::size_t few) {
    return many > sample / 16 && few * 4 < many;
  };
  form_ = Form::kEightBit;
  const bool is_java_object = bytes.starts_with("\xAC\xED");  // As the original Calc's replays are.
  if (is_java_object || is_packed_document(bytes)) {
    form_ = Form::kBinary;
  } else if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
  } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    form_ = bytes[0] == '\xFF' ? Form::kUtf16Little : Form::kUtf16Big;
    bytes.erase(0, 2);
  } else if (lopsided(zeros_at_odd, zeros_at_even)) {
    form_ = Form::kUtf16Little;
  } else if (lopsided(zeros_at_even, zeros_at_odd)) {
    form_ = Form::kUtf16Big;
  }
}

std::size_t Decoder::decode_utf16(std::string_view bytes, bool last, std::string& text) const {
  const std::size_t high = form_ == Form::kUtf16Big ? 0 : 1;
  const auto unit_at = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(bytes[at + high]) << 8 |
           static_cast<unsigned char>(bytes[at + 1 - high]);
  };
  std::size_t at = 0;
  for (; at + (last ? 2 : 4) <= bytes.size(); at += 2) {
    char32_t letter = unit_at(at);
    if ((letter & 0xFC00) == 0xD800 && at + 4 <= bytes.size() &&
        (unit_at(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      letter = from_surrogates(letter, unit_at(at));
    } else if ((letter & 0xF800) == 0xD800) {
      letter = 0xFFFD;
    }
    append_utf8(text, letter);
  }
  return at;
}

void Decoder::decode(std::string& bytes, bool last, std::string& text) {
  if (form_ == Form::kUndecided) decide(bytes);
  std::size_t used = bytes.size();
  if (form_ == Form::kBinary) {
    text += bytes;
  } else if (form_ == Form::kEightBit) {
    if (!last) used = safe_end(bytes);
    decode_eight_bit(std::string_view(bytes).substr(0, used), text);
  } else {
    used = decode_utf16(bytes, last, text);
  }
  bytes.erase(0, used);
}

void Decoder::feed(std::string_view bytes, std::string& text) {
  constexpr std::size_t kChunk = std::size_t{64} << 10;
  while (!bytes.empty()) {
    const std::string_view taken = bytes.substr(0, kChunk - chunk_.size());
    chunk_ += taken;
    bytes.remove_prefix(taken.size());
    if (chunk_.size() == kChunk) decode(chunk_, false, text);
  }
}

void Decoder::finish(std::string& text) {
  decode(chunk_, true, text);
}

std::string to_utf8(std::string_view bytes) {
  std::string text;
  Decoder decoder;
  decoder.feed(bytes, text);
  decoder.finish(text);
  return text;
}

}  // namespace playproof
