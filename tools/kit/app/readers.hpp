// What a file's text can be read as.
#pragma once

#include "libverify/event/log_feed.hpp"
#include "tools/kit/app/intake.hpp"

namespace playproof {

using TakeNotice = std::function<void(const Notice&)>;

// All of a file that must be small: a key, a roster, an event file.
Intake::Order small_file(Source source, std::function<void(const std::string& text)> take,
                         const std::string& encoding = {});
std::unique_ptr<Reader> small_file_reader(std::string name,
                                          std::function<void(const std::string& text)> take);

struct ItemReading {
  std::function<void(Item)> take;
  TakeNotice take_notice;  // The remarks and the warnings; a wrong file is a WrongFile.
  std::string encoding;
  bool keeps_manifests = false;
};
// The records and codes in it.
Intake::Order items_in(Source source, const Catalogue& catalogue, ItemReading reading);
std::unique_ptr<Reader> item_reader(const Source& source, const Catalogue& catalogue,
                                    ItemReading reading);

// The workers call `take`.
std::unique_ptr<Reader> log_reader(const Registry& games, Workers& workers,
                                   LogFeed::Options options,
                                   std::function<void(Auditor&, const FileEnd&)> take);

// `take` gets each line that is not blank, and says whether to go on. `end` gets the reason, if the
// lines ended before the file did.
using TakeLine = std::function<bool(std::string_view text, LineSplitter& lines)>;
std::unique_ptr<Reader> line_reader(
    TakeLine take, std::function<void(std::size_t last_line, const Message& early_end)> end);

}  // namespace playproof
