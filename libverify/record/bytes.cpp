#include "libverify/record/bytes.hpp"

#include "libverify/record/limits.hpp"

namespace playproof {
namespace {

[[noreturn]] void refuse(const Message& problem) {
  throw BadData(reason::kMalformed, msg("its bytes are not a record: {problem}", problem));
}

}  // namespace

// Through a pointer, since push_back() would load the vector's end again for every byte.
void ByteWriter::numbers_from_one(std::span<const std::uint16_t> values) {
  const std::size_t start = bytes_.size();
  bytes_.resize(start + 3 * values.size());
  std::uint8_t* end = bytes_.data() + start;
  for (unsigned value : values) {
    for (++value; value >= 0x80; value >>= 7) *end++ = static_cast<std::uint8_t>(value | 0x80);
    *end++ = static_cast<std::uint8_t>(value);
  }
  bytes_.resize(end - bytes_.data());
}

void ByteWriter::options(const Options& options) {
  number(options.size());
  for (const auto& [name, value] : options) {
    text(name);
    number(value.index());
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
      signed_number(*whole);
    } else if (const auto* word = std::get_if<std::string>(&value)) {
      text(*word);
    } else {
      const auto& list = std::get<std::vector<std::int64_t>>(value);
      number(list.size());
      for (const std::int64_t item : list) signed_number(item);
    }
  }
}

Unsigned128 ByteReader::wide_number() {
  Unsigned128 value = 0;
  for (int shift = 0; shift < 128; shift += 7) {
    const std::uint8_t byte = raw(1)[0];
    value |= static_cast<Unsigned128>(byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
  refuse(msg("a number is too long"));
}

std::uint64_t ByteReader::number(std::uint64_t most) {
  const Unsigned128 value = wide_number();
  if (value > most) refuse(msg("a number is out of range"));
  return static_cast<std::uint64_t>(value);
}

Score ByteReader::signed_number() {
  const Unsigned128 value = wide_number();
  return static_cast<Score>(value >> 1 ^ -(value & 1));
}

ByteView ByteReader::raw(std::size_t size) {
  if (size > rest_.size()) refuse(msg("they end too soon"));
  const ByteView taken = rest_.first(size);
  rest_ = rest_.subspan(size);
  return taken;
}

std::string ByteReader::text() {
  const ByteView bytes = raw(count());
  return {bytes.begin(), bytes.end()};
}

Options ByteReader::options() {
  Options options;
  for (std::uint64_t left = number(limits::kOptions); left > 0; --left) {
    OptionValue& value = options[text()];
    const std::uint64_t type = number(2);
    if (type == 0) {
      value = static_cast<std::int64_t>(signed_number());
    } else if (type == 1) {
      value = text();
    } else {
      std::vector<std::int64_t> list(count());
      for (std::int64_t& item : list) item = static_cast<std::int64_t>(signed_number());
      value = std::move(list);
    }
  }
  return options;
}

}  // namespace playproof
