// The one way in for a file's bytes. A job queues the files that it wants, and a front end only
// fetches them:
//
//   while (const Source* source = intake.next()) {
//     for (each piece of source->path) if (!intake.feed(piece)) break;
//     intake.close();
//   }
#pragma once

#include <deque>

#include "common/encoding.hpp"
#include "libverify/crypto/crypto.hpp"
#include "tools/kit/app/command_error.hpp"
#include "tools/kit/app/unpacker.hpp"
#include "tools/kit/scan/items.hpp"

namespace playproof {

struct Source {
  using Origin = ItemFinder::Origin;

  std::string name;  // In messages and reports.
  std::string path;  // What the front end knows it by.
  Origin origin = Origin::kNamedFile;
  bool can_repeat = false;           // A pipe cannot be read twice.
  std::optional<std::string> bytes;  // If they are at hand, no front end is asked.

  static Source typed(std::string name, std::string text) {
    return {.name = std::move(name), .origin = Origin::kTypedText, .bytes = std::move(text)};
  }
  bool is_typed() const { return origin == Origin::kTypedText; }
  bool is_in_folder() const { return origin == Origin::kFileInFolder; }
};

struct FileEnd {
  std::optional<Judgement> damage;  // Why the text ended before the file did.
  std::string sha256;  // Of the stored bytes, if it was ordered and they were all read.
};

// Takes one file's text.
class Reader {
 public:
  virtual ~Reader() = default;
  // False once the rest of the file can change nothing.
  virtual bool feed(std::string_view text) = 0;
  virtual void finish(const FileEnd& end) = 0;
};

// For a file that is meant for something else. It counts as one that could not be read.
struct WrongFile : CommandError {
  using CommandError::CommandError;
};

class Intake {
 public:
  using Step = std::function<void()>;

  struct Order {
    Source source;
    // `start` is enough for type_of(), and is fed to the reader too. Null skips the file.
    std::function<std::unique_ptr<Reader>(const Source&, std::string_view start)> reader_for;
    Decoder decoder;
    Tell unreadable;  // Without it, such a file ends the job with a CommandError.
    bool takes_digest = false;
  };

  // For the job. What a reader or a step adds comes before all that was waiting.
  void read(Order order);
  void then(Step step);

  // For the front end. Any of these may throw what ends the job. Null once it is done.
  const Source* next();
  bool feed(std::string_view bytes);
  void close();
  void fail(const Message& problem);

 private:
  struct OpenFile {
    Order order;
    std::string stored;  // Less than a chunk.
    Unpacker unpacker;
    std::optional<crypto_hash_sha256_state> digest;
    std::string start;
    bool has_chosen = false;
    std::unique_ptr<Reader> reader;
    bool wants_more = true;
    Message refusal;

    void take_chunk(std::string_view chunk);
    bool take_text(std::string_view text, bool is_last);
    void finish();
  };
  struct Task {
    std::optional<Order> order;
    Step step;
  };

  bool wants_bytes() const;

  std::deque<Task> waiting_;
  std::size_t added_ = 0;  // Since the last task was taken.
  std::optional<OpenFile> open_;
};

// A command, or a request of the C interface, that runs as its files are fed.
struct Job {
  virtual ~Job() = default;
  Intake intake;
  ExitStatus status = kSuccess;
};

}  // namespace playproof
