#include "tools/posix/files/input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "common/cat.hpp"
#include "common/text.hpp"
#include "libverify/record/limits.hpp"
#include "tools/kit/app/command_error.hpp"

namespace playproof {

Input::Input(std::string name, std::unique_ptr<ByteSource> source)
    : name_(std::move(name)), source_(std::move(source)) {}

Input Input::open(const std::string& path, std::size_t most_bytes) {
  const bool standard = path == "-";
  if (!standard && is_folder(path))
    throw CommandError(msg("{path} is a folder; name a file in it", path));
  Descriptor file(standard ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                           : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_on_file(FileAction::kOpen, path);
  const std::string name = standard ? "stdin" : path;
  return {name, std::make_unique<ByteSource>(std::move(file), name, most_bytes)};
}

Input Input::of_text(std::string name, std::string bytes) {
  return {std::move(name), std::make_unique<ByteSource>(std::move(bytes))};
}

bool Input::decode_more(std::string& text) {
  const std::size_t before = text.size();
  while (!ended_ && text.size() == before) {
    std::string bytes;
    ended_ = !source_->read(bytes);
    decoder_.feed(bytes, text);
    if (ended_) decoder_.finish(text);
  }
  return text.size() > before;
}

bool Input::read_more(std::string& text) {
  if (peeked_.empty()) return decode_more(text);
  text += std::exchange(peeked_, {});
  return true;
}

std::string_view Input::peek(std::size_t size) {
  while (peeked_.size() < size && decode_more(peeked_)) {
  }
  return peeked_;
}

FileType type_of(Input& input, const Catalogue& catalogue) {
  const std::string_view start = input.peek(65536);
  return type_of(shows_type(start) ? start : input.peek(limits::kRecordBytes + 1), catalogue);
}

std::string read_small_file(const std::string& path) {
  Input input = Input::open(path);
  return read_all(input);
}

std::string read_all(Input& input) {
  const std::string& path = input.name();
  const std::string_view text = input.peek(limits::kRecordBytes + 1);
  if (text.size() > limits::kRecordBytes) {
    throw CommandError(msg(
        "{file} is over the limit of {size} MiB for such a file; check that it is the right one",
        path, limits::kRecordBytes >> 20));
  }
  if (input.damage()) throw CommandError(msg("{file}: {problem}", path, input.damage()->message));
  return std::string(text);
}

std::optional<std::string_view> LineReader::next() {
  for (;;) {
    if (const auto line = lines_.next()) return line;
    piece_.clear();
    if (lines_.gave_up() || !input_->read_more(piece_)) break;
    lines_.feed(piece_);
  }
  lines_.finish();
  return lines_.next();
}

}  // namespace playproof
