// The one way that any command reads a file: unpacked if it is gzip, and through a Decoder.
// Memory stays small however long the file is.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/encoding.hpp"
#include "common/line_splitter.hpp"
#include "libverify/record/judgement.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/scan/file_kind.hpp"
#include "tools/posix/files/byte_source.hpp"

namespace playproof {

class Input {
 public:
  // "-" is standard input. Throws CommandError.
  static Input open(const std::string& path, std::size_t most_bytes = SIZE_MAX);
  static Input of_text(std::string name, std::string bytes);

  // Before anything is read.
  void decode_with(Decoder decoder) { decoder_ = std::move(decoder); }

  const std::string& name() const { return name_; }
  // Appends some more text. False at the end.
  bool read_more(std::string& text);
  // The start of what read_more() will give: at least `size` bytes, unless there are fewer.
  std::string_view peek(std::size_t size);
  // Why the text ended before the file did, once it has.
  const std::optional<Judgement>& damage() const { return source_->damage(); }

 private:
  Input(std::string name, std::unique_ptr<ByteSource> source);
  bool decode_more(std::string& text);

  std::string name_;
  std::unique_ptr<ByteSource> source_;
  Decoder decoder_;

  std::string peeked_;
  bool ended_ = false;
};

FileType type_of(Input& input, const Catalogue& catalogue);

// All of a file that must be small: a key, a roster, an event file. Throws CommandError.
std::string read_all(Input& input);
std::string read_small_file(const std::string& path);

class LineReader {
 public:
  explicit LineReader(Input& input) : input_(&input) {}

  // As LineSplitter::next(), but nothing only at the end.
  std::optional<std::string_view> next();
  std::size_t line_number() const { return lines_.line_number(); }
  bool gave_up() const { return lines_.gave_up(); }
  Message why_it_gave_up() const { return lines_.why_it_gave_up(); }
  void count_unreadable() { lines_.count_unreadable(limits::kBadLines); }

 private:
  Input* input_;
  LineSplitter lines_{limits::kRecordBytes};
  std::string piece_;
};

}  // namespace playproof
