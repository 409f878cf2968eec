// The page's build has common/encoding.cpp call this in place of iconv(). Before 1.2.6, musl takes
// some byte pairs for CP949 that are not, and then writes outside its buffer (CVE-2025-26519).
#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>

extern "C" std::size_t checked_iconv(iconv_t converter, char** in, std::size_t* in_left, char** out,
                                     std::size_t* out_left) {
  // musl's converter is a plain number, the same under each name of an encoding.
  static auto* const from_cp949 = ::iconv_open("UTF-8", "CP949");
  if (converter != from_cp949) return ::iconv(converter, in, in_left, out, out_left);
  while (*in_left > 0) {
    const auto lead = static_cast<std::uint8_t>((*in)[0]);
    std::size_t size = std::min<std::size_t>(lead < 0x80 ? 1 : 2, *in_left);
    if (size == 2 && lead > 0xC6 && static_cast<std::uint8_t>((*in)[1]) < 0xA1) {
      errno = EILSEQ;
      return SIZE_MAX;
    }
    const std::size_t given = size;
    if (::iconv(converter, in, &size, out, out_left) == SIZE_MAX) return SIZE_MAX;
    *in_left -= given;
  }
  return 0;
}
