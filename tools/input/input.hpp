// The one way that any command reads a file: unpacked if it is gzip, and in UTF-8 whatever it was
// saved in. Memory stays small however long the file is.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "libverify/record/reasons.hpp"
#include "tools/input/byte_source.hpp"
#include "tools/input/encoding.hpp"

namespace playproof {

class Input {
 public:
  // "-" is standard input. Throws Failure.
  static Input open(const std::string& path, std::size_t most_bytes = SIZE_MAX);
  static Input of_text(std::string name, std::string bytes);

  const std::string& name() const { return name_; }
  // Appends some more text. False at the end.
  bool read_more(std::string& text);
  // The start of what read_more() will give: at least `size` bytes, unless there are fewer.
  std::string_view peek(std::size_t size);
  // Why the text ended before the file did, once it has.
  const std::optional<Refusal>& damage() const { return source_->damage(); }

 private:
  Input(std::string name, std::unique_ptr<ByteSource> source);
  bool decode_more(std::string& text);

  std::string name_;
  std::unique_ptr<ByteSource> source_;
  Decoder decoder_;
  std::string undecoded_;
  std::string peeked_;
  bool ended_ = false;
};

// All of a file that must be small: a key, a roster, an event file. Throws Failure.
std::string read_all(Input& input);
std::string read_small_file(const std::string& path);

class LineReader {
 public:
  explicit LineReader(Input& input) : input_(&input) {}

  // The next line that is not blank; it lasts until the next call. A line past the limit of a
  // record is cut one byte after it, so that its reader refuses it.
  std::optional<std::string_view> next();
  std::size_t line_number() const { return line_number_; }
  // Whether it gave up on a line that would not end.
  bool gave_up() const { return gave_up_; }

 private:
  std::optional<std::string_view> next_line();

  Input* input_;
  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t line_number_ = 0;
  bool gave_up_ = false;
};

}  // namespace playproof
