#include "tools/kit/app/readers.hpp"

namespace playproof {
namespace {

class SmallFileReader final : public Reader {
 public:
  SmallFileReader(std::string name, std::function<void(const std::string&)> take)
      : name_(std::move(name)), take_(std::move(take)) {}

  bool feed(std::string_view text) override {
    if (text_.append(text).size() <= limits::kRecordBytes) return true;
    throw WrongFile(msg(
        "{file} is over the limit of {size} MiB for such a file; check that it is the right one",
        name_, limits::kRecordBytes >> 20));
  }
  void finish(const FileEnd& end) override {
    if (end.damage) throw WrongFile(msg("{file}: {problem}", name_, end.damage->message));
    take_(text_);
  }

 private:
  std::string name_;
  std::function<void(const std::string&)> take_;
  std::string text_;
};

class ItemReader final : public Reader {
 public:
  ItemReader(const Source& source, const Catalogue& catalogue, ItemReading reading)
      : reading_(std::move(reading)),
        finder_(catalogue, source.name, source.origin, reading_.encoding) {
    if (reading_.keeps_manifests) finder_.keep_manifests();
  }

  bool feed(std::string_view text) override {
    finder_.feed(text);
    take_items();
    return finder_.wants_more();
  }
  void finish(const FileEnd& end) override {
    finder_.finish(end.damage);
    take_items();
  }

 private:
  void take_items() {
    for (;;) {
      std::optional<Item> item = finder_.next();
      for (const Notice& notice : finder_.take_notices()) {
        if (notice.kind == Notice::Kind::kWrongFile) throw WrongFile(notice.message);
        reading_.take_notice(notice);
      }
      if (!item) return;
      reading_.take(std::move(*item));
    }
  }

  ItemReading reading_;
  ItemFinder finder_;
};

class LogReader final : public Reader {
 public:
  LogReader(LogFeed log, std::function<void(Auditor&, const FileEnd&)> take)
      : log_(std::move(log)), take_(std::move(take)) {}

  bool feed(std::string_view text) override { return log_.feed(text); }
  void finish(const FileEnd& end) override {
    log_.finish(end.damage, [take = take_, end](Auditor& auditor) { take(auditor, end); });
  }

 private:
  LogFeed log_;
  std::function<void(Auditor&, const FileEnd&)> take_;
};

class LineReader final : public Reader {
 public:
  LineReader(TakeLine take, std::function<void(std::size_t, const Message&)> end)
      : take_(std::move(take)), end_(std::move(end)) {}

  bool feed(std::string_view text) override {
    lines_.feed(text);
    take_lines();
    return goes_on_ && !lines_.gave_up();
  }
  void finish(const FileEnd& end) override {
    lines_.finish();
    take_lines();
    const Message early_end = end.damage ? end.damage->message : lines_.why_it_gave_up();
    end_(lines_.line_number(), goes_on_ ? early_end : Message());
  }

 private:
  void take_lines() {
    while (const auto line = goes_on_ ? lines_.next() : std::nullopt)
      goes_on_ = take_(*line, lines_);
  }

  TakeLine take_;
  std::function<void(std::size_t, const Message&)> end_;
  LineSplitter lines_{limits::kRecordBytes};
  bool goes_on_ = true;
};

}  // namespace

std::unique_ptr<Reader> small_file_reader(std::string name,
                                          std::function<void(const std::string&)> take) {
  return std::make_unique<SmallFileReader>(std::move(name), std::move(take));
}

Intake::Order small_file(Source source, std::function<void(const std::string&)> take,
                         const std::string& encoding) {
  return {std::move(source),
          [use = std::move(take)](const Source& file, std::string_view /*start*/) {
            return small_file_reader(file.name, use);
          },
          Decoder(encoding)};
}

std::unique_ptr<Reader> item_reader(const Source& source, const Catalogue& catalogue,
                                    ItemReading reading) {
  return std::make_unique<ItemReader>(source, catalogue, std::move(reading));
}

Intake::Order items_in(Source source, const Catalogue& catalogue, ItemReading reading) {
  Decoder decoder(reading.encoding, Decoder::EightBit::kLeave);
  return {std::move(source),
          [&catalogue, how = std::move(reading)](const Source& file, std::string_view /*start*/) {
            return item_reader(file, catalogue, how);
          },
          std::move(decoder)};
}

std::unique_ptr<Reader> log_reader(const Registry& games, Workers& workers,
                                   LogFeed::Options options,
                                   std::function<void(Auditor&, const FileEnd&)> take) {
  return std::make_unique<LogReader>(LogFeed(games, workers, std::move(options)), std::move(take));
}

std::unique_ptr<Reader> line_reader(TakeLine take,
                                    std::function<void(std::size_t, const Message&)> end) {
  return std::make_unique<LineReader>(std::move(take), std::move(end));
}

}  // namespace playproof
