#include "common/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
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

std::size_t bytes_per_letter(const std::string& encoding) {
  const auto size_of = [&](std::string_view letters) {
    std::string bytes;
    if (const auto converter = open_converter("UTF-8", encoding))
      run_converter(converter.get(), letters, bytes);
    return bytes.size();
  };
  // The difference leaves out a BOM.
  return std::max<std::size_t>(size_of("PP") - size_of("P"), 1);
}

std::string encoding_of_bom(std::string_view start) {
  using std::string_view_literals::operator""sv;
  if (start.starts_with("\xEF\xBB\xBF")) return "UTF-8";
  if (start.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (start.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (start.starts_with("\xFF\xFE")) return "UTF-16LE";
  return start.starts_with("\xFE\xFF") ? "UTF-16BE" : "";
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

void Decoder::choose_converter(std::string_view start) {
  const std::string marked = encoding_of_bom(start);
  const std::string& encoding = marked.empty() ? named_ : marked;
  if (encoding.empty() || marked == "UTF-8" || is_packed_document(start)) return;
  unit_ = bytes_per_letter(encoding);
  const bool is_eight_bit = unit_ == 1 || start.find('\0') == std::string_view::npos;
  if (marked.empty() && is_eight_bit && eight_bit_ == EightBit::kLeave) return;
  converter_ = open_converter(encoding);
  if (!converter_) check_encoding(encoding);
}

void Decoder::decode(std::string& bytes, bool last, std::string& text) {
  if (at_start_) choose_converter(bytes);
  const std::size_t start = text.size();
  std::string_view rest = bytes;
  if (!converter_) text += std::exchange(rest, {});
  while (!rest.empty() && run_converter(converter_.get(), rest, text) == EILSEQ) {
    append_utf8(text, 0xFFFD);
    rest.remove_prefix(std::min(unit_, rest.size()));
  }
  if (last && rest.size() >= unit_) append_utf8(text, 0xFFFD);
  if (std::exchange(at_start_, false) && text.compare(start, 3, "\xEF\xBB\xBF") == 0)
    text.erase(start, 3);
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
