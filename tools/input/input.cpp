#include "tools/input/input.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <utility>

#include "engine/core/cat.hpp"
#include "libverify/record/limits.hpp"
#include "libverify/record/text.hpp"
#include "tools/system/failure.hpp"

namespace playproof {

Input::Input(std::string name, std::unique_ptr<ByteSource> source)
    : name_(std::move(name)), source_(std::move(source)) {}

Input Input::open(const std::string& path, std::size_t most_bytes) {
  const bool standard = path == "-";
  if (!standard && is_folder(path)) throw Failure(cat(path, " is a folder; name a file in it"));
  Descriptor file(standard ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                           : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_on_file("open", path);
  const std::string name = standard ? "stdin" : path;
  return {name, std::make_unique<ByteSource>(std::move(file), name, most_bytes)};
}

Input Input::of_text(std::string name, std::string bytes) {
  return {std::move(name), std::make_unique<ByteSource>(std::move(bytes))};
}

bool Input::decode_more(std::string& text) {
  const std::size_t before = text.size();
  while (!ended_ && text.size() == before) {
    ended_ = !source_->read(undecoded_);
    decoder_.decode(undecoded_, ended_, text);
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

std::string read_small_file(const std::string& path) {
  Input input = Input::open(path);
  return read_all(input);
}

std::string read_all(Input& input) {
  const std::string& path = input.name();
  const std::string_view text = input.peek(limits::kRecordBytes + 1);
  if (text.size() > limits::kRecordBytes) {
    throw Failure(cat(path, " is over the limit of ", limits::kRecordBytes >> 20,
                      " MiB for such a file; check that it is the right one"));
  }
  if (input.damage()) throw Failure(cat(path, ": ", input.damage()->what()));
  return std::string(text);
}

std::optional<std::string_view> LineReader::next_line() {
  constexpr std::size_t kKept = limits::kRecordBytes + 1;
  constexpr std::size_t kMostSkipped = std::size_t{64} << 20;
  std::size_t end = buffer_.find('\n', start_);
  for (std::size_t skipped = 0; end == std::string::npos;) {
    buffer_.erase(0, std::exchange(start_, 0));
    if (buffer_.size() > kKept) {
      skipped += buffer_.size() - kKept;
      buffer_.resize(kKept);
    }
    const std::size_t searched = buffer_.size();
    gave_up_ = gave_up_ || skipped > kMostSkipped;
    if (gave_up_ || !input_->read_more(buffer_)) {
      if (buffer_.empty()) return std::nullopt;
      buffer_ += '\n';
    }
    end = buffer_.find('\n', searched);
  }
  const std::size_t start = std::exchange(start_, end + 1);
  ++line_number_;
  return std::string_view(buffer_).substr(start, std::min(end - start, kKept));
}

std::optional<std::string_view> LineReader::next() {
  for (;;) {
    const auto line = next_line();
    if (!line || line->size() > limits::kRecordBytes || !trim(*line).empty()) return line;
  }
}

}  // namespace playproof
