// From the text of one file to the records and codes that it holds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/line_splitter.hpp"
#include "tools/kit/scan/excerpts.hpp"
#include "tools/kit/scan/file_kind.hpp"
#include "tools/kit/scan/text_scanner.hpp"

namespace playproof {

struct Item {
  enum class Kind : std::uint8_t { kCode, kReplay, kForeignReplay, kJudged, kManifest };
  Kind kind = Kind::kCode;
  std::string file;
  std::size_t line = 0;  // 0 where the item is the whole file.
  std::string text;
  std::optional<Judgement> judged;  // The verdict, where reading it has given one already.
  const ForeignFormat* format = nullptr;
  std::string encoding;  // The one that was named. A replay's text is still in its own bytes.
  bool is_one_of_many = false;  // Nobody chose it, so it may not take seconds to check.

  std::string source() const;
};

Report check_item(const Item& item, const Registry& games, const Policy& policy = {});
bool holds_code(std::string_view text, const Catalogue& catalogue);

// What a reader should know about a file, besides its items.
struct Notice {
  enum class Kind : std::uint8_t { kRemark, kWarning, kWrongFile };
  Kind kind;
  Message message;
};

class ItemFinder {
 public:
  enum class Origin : std::uint8_t {
    kNamedFile,
    kFileInFolder,  // Nobody asked for this one, so it may well be of another kind.
    kTypedText,
  };

  ItemFinder(const Catalogue& catalogue, std::string name, Origin origin,
             std::string encoding = {});

  // Before any text. A season's manifests are then items too, which is for KeptFiles alone.
  void keep_manifests() { keeps_manifests_ = true; }

  // From a Decoder that leaves eight-bit text alone, in pieces of any size. Take what next() has
  // before feeding more.
  void feed(std::string_view text);
  // `damage` says why the text ended before the file did.
  void finish(std::optional<Judgement> damage = {});
  // False once the rest of the file can change nothing; finish() is still due.
  bool wants_more() const;

  // Nothing once it needs more text, or has reached the end.
  std::optional<Item> next();
  std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

 private:
  enum class Stage : std::uint8_t { kTellingType, kWholeFile, kLines, kText, kDone };

  void choose_reader();
  void read(std::string_view text);
  std::optional<TextScanner::Found> next_found();
  void warn_of_unread(const TextScanner::Found& found);
  std::optional<Item> next_line();
  std::optional<Item> next_inside();
  std::optional<Item> last_word();
  Item replay_item(std::string bytes, std::size_t line) const;
  Item whole_file() { return replay_item(std::move(start_), 0); }

  const Catalogue* catalogue_;
  std::string name_;
  Origin origin_;
  std::string encoding_;
  Stage stage_ = Stage::kTellingType;
  FileType type_;
  std::string start_;  // The file's first bytes, up to one past the limit of a record.
  bool keeps_manifests_ = false;
  bool may_be_one_item_ = true;
  bool has_line_break_ = false;
  std::optional<LineSplitter> lines_;
  std::optional<TextScanner> scanner_;
  std::optional<ExcerptFilter> excerpts_;
  std::size_t unread_ = 0;
  std::size_t broken_codes_ = 0;
  bool found_any_ = false;
  bool finished_ = false;
  std::optional<Judgement> damage_;
  std::vector<Notice> notices_;
};

}  // namespace playproof
