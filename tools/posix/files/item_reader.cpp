#include "tools/posix/files/item_reader.hpp"

#include "common/text.hpp"
#include "tools/kit/app/command_error.hpp"

namespace playproof {

ItemReader::ItemReader(const std::vector<std::string>& arguments, const Catalogue& catalogue,
                       TakeNotice take_notice, std::string encoding)
    : catalogue_(&catalogue), take_notice_(std::move(take_notice)), encoding_(std::move(encoding)) {
  using Origin = ItemFinder::Origin;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string& argument = arguments[index];
    if (argument != "-" && is_folder(argument)) {
      for (std::string& file : files_below(argument))
        waiting_.push_back({std::move(file), Origin::kFileInFolder});
    } else if (argument == "-" || exists(argument)) {
      waiting_.push_back({argument, Origin::kNamedFile});
    } else if (holds_code(argument, catalogue)) {
      waiting_.push_back({cat("argument ", index + 1), Origin::kTypedText, argument});
    } else if (const FileType type = type_of(argument, catalogue); type == FileKind::kSecretKey) {
      throw CommandError(what_it_is(cat("argument ", index + 1), type));
    } else if (argument.size() > 3 && argument.substr(1, 2) == ":\\") {
      throw CommandError(msg("cannot open {file}: under WSL, that Windows path is {path}", argument,
                             cat("/mnt/", lower_ascii(argument.substr(0, 1)),
                                 join(split(std::string_view(argument).substr(2), '\\'), "/"))));
    } else {
      throw CommandError(
          msg("cannot open {file}: there is no such file, and it is not a code, which begins with "
              "PP1- or PP2-",
              argument));
    }
  }
}

std::optional<Item> ItemReader::next_in_open_file() {
  for (;;) {
    std::optional<Item> item = finder_->next();
    for (const Notice& notice : finder_->take_notices()) {
      if (notice.kind == Notice::Kind::kWrongFile) throw CommandError(notice.message);
      take_notice_(notice);
    }
    if (item || !input_) return item;
    if (std::string text; finder_->wants_more() && input_->read_more(text)) {
      finder_->feed(text);
    } else {
      finder_->finish(input_->damage());
      input_.reset();
    }
  }
}

std::optional<Item> ItemReader::next() {
  while (finder_ || !waiting_.empty()) {
    try {
      if (!finder_) {
        const Source source = std::move(waiting_.front());
        waiting_.pop_front();
        input_ = source.origin == ItemFinder::Origin::kTypedText
                     ? Input::of_text(source.name, source.text)
                     : Input::open(source.name);
        input_->decode_with(Decoder(encoding_, Decoder::EightBit::kLeave));
        finder_.emplace(*catalogue_, input_->name(), source.origin, encoding_);
        if (keeps_manifests_) finder_->keep_manifests();
      }
      if (auto item = next_in_open_file()) return item;
    } catch (const CommandError& error) {
      failures_.push_back(error.message);
    }
    finder_.reset();
  }
  return std::nullopt;
}

Item read_one_item(const std::string& argument, const Catalogue& catalogue,
                   ItemReader::TakeNotice take_notice) {
  if (is_folder(argument))
    throw CommandError(msg("{path} is a folder; `{program} verify` reads it", argument));
  ItemReader reader({argument}, catalogue, std::move(take_notice));
  auto item = reader.next();
  if (!reader.failures().empty()) throw CommandError(reader.failures().front());
  if (!item)
    throw CommandError(msg("there is no game to read; give a replay file or a code"),
                       kInconclusive);
  if (reader.next()) {
    throw CommandError(
        msg("{file} holds more than one game; give one of them, as in {source}, or check them all "
            "with `{program} verify`",
            item->file, item->source()));
  }
  return *item;
}

}  // namespace playproof
