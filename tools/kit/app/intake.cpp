#include "tools/kit/app/intake.hpp"

#include <utility>

namespace playproof {
namespace {

// Every file is cut up alike, so that no result depends on the pieces in which it came.
constexpr std::size_t kChunk = std::size_t{64} << 10;

bool shows_kind(std::string_view start) {
  return start.size() >= 100;
}

}  // namespace

void Intake::read(Order order) {
  waiting_.insert(waiting_.begin() + static_cast<std::ptrdiff_t>(added_++), {std::move(order)});
}

void Intake::then(Step step) {
  waiting_.insert(waiting_.begin() + static_cast<std::ptrdiff_t>(added_++),
                  {std::nullopt, std::move(step)});
}

const Source* Intake::next() {
  while (!open_ && !waiting_.empty()) {
    Task task = std::move(waiting_.front());
    waiting_.pop_front();
    added_ = 0;
    if (!task.order) {
      task.step();
      continue;
    }
    open_.emplace(OpenFile()).order = std::move(*task.order);
    if (open_->order.takes_digest) crypto_hash_sha256_init(&open_->digest.emplace());
    if (const auto& bytes = open_->order.source.bytes) {
      feed(*bytes);
      close();
    }
  }
  return open_ ? &open_->order.source : nullptr;
}

// A pipe may never end, so it is not read on just for its digest.
bool Intake::wants_bytes() const {
  return open_->wants_more || (open_->reader && open_->digest && open_->order.source.can_repeat);
}

bool Intake::feed(std::string_view bytes) {
  OpenFile& file = open_.value();
  while (!bytes.empty() && wants_bytes()) {
    const std::string_view taken = bytes.substr(0, kChunk - file.stored.size());
    bytes.remove_prefix(taken.size());
    if (taken.size() == kChunk) {
      file.take_chunk(taken);
    } else if (file.stored.append(taken).size() == kChunk) {
      file.take_chunk(std::exchange(file.stored, {}));
    }
  }
  return wants_bytes();
}

void Intake::close() {
  if (!wants_bytes()) open_.value().digest.reset();
  try {
    open_->finish();
  } catch (const WrongFile& wrong) {
    open_->refusal = wrong.message;
  }
  const Message refusal = open_->refusal;
  refusal ? fail(refusal) : open_.reset();
}

void Intake::fail(const Message& problem) {
  const Tell unreadable = std::move(open_.value().order.unreadable);
  open_.reset();
  if (!unreadable) throw CommandError(problem);
  unreadable(problem);
}

void Intake::OpenFile::take_chunk(std::string_view chunk) {
  if (digest) crypto_hash_sha256_update(&*digest, bytes_of(chunk).data(), chunk.size());
  wants_more = wants_more && unpacker.feed(chunk, [this](std::string_view bytes) {
    std::string text;
    order.decoder.feed(bytes, text);
    return take_text(text, false);
  });
}

bool Intake::OpenFile::take_text(std::string_view text, bool is_last) {
  try {
    if (has_chosen) return reader && (text.empty() || reader->feed(text));
    start += text;
    if (!is_last && !shows_type(start)) return true;
    has_chosen = true;
    reader = order.reader_for(order.source, start);
    return reader && reader->feed(std::exchange(start, {}));
  } catch (const WrongFile& wrong) {
    refusal = wrong.message;
    reader.reset();
    return false;
  }
}

void Intake::OpenFile::finish() {
  take_chunk(stored);
  FileEnd end{unpacker.damage()};
  if (wants_more || end.damage) {
    std::string text;
    order.decoder.finish(text);
    // It would be passed over as a file of another kind, and may be the one that matters.
    if (end.damage && order.source.is_in_folder() && !has_chosen && !shows_kind(start + text))
      throw WrongFile(msg("{file}: {problem}", order.source.name, end.damage->message));
    take_text(text, true);
  }
  if (Digest bytes{}; digest && crypto_hash_sha256_final(&*digest, bytes.data()) == 0)
    end.sha256 = to_hex(bytes);
  if (reader) reader->finish(end);
}

}  // namespace playproof
