#include "common/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <optional>
#include <utility>

#include "common/message.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

std::shared_ptr<void> open_converter(const std::string& from, const std::string& to = "UTF-8") {
  iconv_t converter = ::iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return nullptr;
  return {converter, [](void* open) { ::iconv_close(static_cast<iconv_t>(open)); }};
}

// Converts from the front of `bytes`. Returns 0, or the error with which iconv stopped.
int run_converter(void* converter, std::string_view& bytes, std::string& text) {
  int error = E2BIG;
  while (error == E2BIG) {
    std::array<char, 16384> buffer;  // NOLINT(*-member-init): iconv fills it.
    char* in = const_cast<char*>(bytes.data());
    char* out = buffer.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = buffer.size();
    const std::size_t result =
        ::iconv(static_cast<iconv_t>(converter), &in, &in_left, &out, &out_left);
    error = result == SIZE_MAX ? errno : 0;
    text.append(buffer.data(), out);
    bytes.remove_prefix(bytes.size() - in_left);
  }
  return error;
}

// Nothing unless all of `bytes` is in that encoding.
std::optional<std::string> convert(std::string_view bytes, const std::string& from,
                                   const std::string& to = "UTF-8") {
  const auto converter = open_converter(from, to);
  std::string text;
  if (!converter || run_converter(converter.get(), bytes, text) != 0) return std::nullopt;
  return text;
}

std::size_t bytes_per_letter(const std::string& encoding) {
  // The difference leaves out a BOM.
  const auto size_of = [&](const char* text) {
    return convert(text, "UTF-8", encoding).value_or(text).size();
  };
  return std::max<std::size_t>(size_of("PP") - size_of("P"), 1);
}

// Two bytes of CP949 often pass for UTF-8 by chance; three hardly ever do.
bool could_be_cp949(std::string_view utf8) {
  const auto begins_three = [](char byte) { return (byte & 0xE0) == 0xE0; };
  return !is_ascii(utf8) && std::ranges::none_of(utf8, begins_three) && convert(utf8, "CP949");
}

// A stray byte does not make UTF-8 text something else, so its longer characters outvote it.
bool is_mostly_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return true;
  std::ptrdiff_t balance = 0;
  bool any_bad = false;
  while (!bytes.empty()) {
    if ((bytes[0] & 0x80) == 0) {
      bytes.remove_prefix(1);
      continue;
    }
    const std::size_t before = bytes.size();
    take_code_point(bytes);
    const auto size = static_cast<std::ptrdiff_t>(before - bytes.size());
    any_bad = any_bad || size == 1;
    balance += size == 1 ? -1 : size - 2;
  }
  return !any_bad || balance > 0;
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

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::size_t before = bytes.size();
    if (take_code_point(bytes) >= 0x80 && before - bytes.size() == 1) return false;
  }
  return true;
}

void check_encoding(const std::string& name) {
  // To iconv, no name means the locale's encoding, and a slash begins an option.
  if (!trim(name).empty() && name.find('/') == std::string::npos && open_converter(name)) return;
  throw Mistake(
      msg("the encoding {name} is unknown; give one that `iconv -l` lists, such as utf-8, cp949 or "
          "windows-1252",
          in_quotes(name)));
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
  const auto convert_from = [&](const std::string& encoding, std::size_t unit) {
    converter_ = open_converter(encoding);
    if (!converter_) check_encoding(encoding);
    unit_ = unit;
    form_ = Form::kConverted;
  };
  form_ = eight_bit_ == EightBit::kLeave ? Form::kAsItIs : Form::kGuessed;
  const std::size_t named_unit = named_.empty() ? 1 : bytes_per_letter(named_);
  const bool is_wide = named_unit > 1 && zeros_at_even + zeros_at_odd > 0;
  const bool is_java_object = bytes.starts_with("\xAC\xED");  // As the original Calc's replays are.
  if (is_java_object || is_packed_document(bytes)) {
    form_ = Form::kAsItIs;
  } else if (bytes.starts_with("\xEF\xBB\xBF")) {
    has_utf8_bom_ = true;
    bytes.erase(0, 3);
  } else if (named_unit != 4 && (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))) {
    convert_from(bytes[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE", 2);
  } else if (named_unit == 1 && lopsided(zeros_at_odd, zeros_at_even)) {
    convert_from("UTF-16LE", 2);
  } else if (named_unit == 1 && lopsided(zeros_at_even, zeros_at_odd)) {
    convert_from("UTF-16BE", 2);
  } else if (form_ == Form::kGuessed ? !named_.empty() : is_wide) {
    convert_from(named_, named_unit);
  }
}

void Decoder::guess(std::string_view bytes, std::string& text) {
  if (!is_mostly_utf8(bytes)) {
    for (const char* encoding : {"CP949", "Windows-1252"}) {
      if (const auto converted = convert(bytes, encoding)) {
        assumed_ = encoding;
        text += *converted;
        return;
      }
    }
  }
  if (assumed_.empty() && !has_utf8_bom_ && could_be_cp949(bytes)) assumed_ = "UTF-8";
  text += bytes;
}

void Decoder::decode(std::string& bytes, bool last, std::string& text) {
  if (form_ == Form::kUndecided) decide(bytes);
  std::string_view rest = bytes;
  if (form_ == Form::kAsItIs) {
    text += std::exchange(rest, {});
  } else if (form_ == Form::kGuessed) {
    const std::size_t used = last ? rest.size() : safe_end(rest);
    guess(rest.substr(0, used), text);
    rest.remove_prefix(used);
  } else {
    const std::size_t start = text.size();
    while (!rest.empty() && run_converter(converter_.get(), rest, text) == EILSEQ) {
      append_utf8(text, 0xFFFD);
      rest.remove_prefix(std::min(unit_, rest.size()));
    }
    if (last && rest.size() >= unit_) append_utf8(text, 0xFFFD);
    if (std::exchange(at_start_, false) && text.compare(start, 3, "\xEF\xBB\xBF") == 0)
      text.erase(start, 3);
  }
  bytes.erase(0, bytes.size() - rest.size());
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

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  std::string text;
  Decoder decoder(encoding);
  decoder.feed(bytes, text);
  decoder.finish(text);
  return text;
}

}  // namespace playproof
