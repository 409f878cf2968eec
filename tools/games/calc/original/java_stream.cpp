#include "tools/games/calc/original/java_stream.hpp"

#include "common/encoding.hpp"
#include "tools/games/calc/original/saved_game.hpp"

namespace playproof::original {
namespace {

enum Tag : char {
  kNull = 0x70,
  kReference,
  kClassDescription,
  kObject,
  kString,
  kArray,
  kClass,
  kBlock,
  kEndOfBlocks,
  kLongBlock = 0x7A,
  kLongString = 0x7C,
  kProxyDescription,
  kEnum,
};
enum ClassFlag : std::uint8_t { kWritesExtraData = 1, kSerializable = 2, kExternalizable = 4 };

constexpr std::int64_t kFirstHandle = 0x7E0000;
constexpr std::size_t kMostParts = 250'000;
constexpr std::size_t kDeepest = 400;
constexpr std::size_t kMostAncestors = 32;

// 0 for a reference.
std::size_t size_of(char type) {
  constexpr std::string_view kTypes = "BZCSIFJDL[";
  constexpr std::array<std::size_t, 10> kSizes{1, 1, 2, 2, 4, 4, 8, 8, 0, 0};
  const std::size_t index = kTypes.find(type);
  if (index == std::string_view::npos) refuse(msg("a field in it has no known type"));
  return kSizes.at(index);
}

// The class first, and its base class last.
std::vector<const JavaThing*> lineage(const JavaThing* type) {
  std::vector<const JavaThing*> classes;
  for (; type != nullptr; type = type->type) {
    if (classes.size() == kMostAncestors) refuse(msg("a class in it descends from itself"));
    classes.push_back(type);
  }
  return classes;
}

}  // namespace

JavaValue JavaThing::field(std::string_view name) const {
  std::size_t end = values.size();
  for (const JavaThing* each : lineage(type)) {
    if (each->fields.size() > end) break;
    end -= each->fields.size();
    for (std::size_t i = 0; i < each->fields.size(); ++i) {
      if (each->fields[i].name == name) return values[end + i];
    }
  }
  refuse(msg("an object in it lacks the field \"{field}\"", name));
}

JavaStream::JavaStream(std::string_view bytes) : rest_(bytes), size_(bytes.size()) {
  if (take(4) != std::string_view("\xAC\xED\x00\x05", 4))
    refuse(msg("it is not a Java object stream"));
  root_ = read_thing();
}

std::string_view JavaStream::take(std::uint64_t size) {
  if (size > rest_.size()) {
    throw BadData(
        reason::kCutOff,
        msg("this replay of the original Calc is cut short at byte {size}; ask for it again",
            size_));
  }
  const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(size));
  rest_.remove_prefix(taken.size());
  return taken;
}

std::int64_t JavaStream::take_number(std::size_t size) {
  std::uint64_t number = 0;
  for (const char byte : take(size)) number = number << 8 | static_cast<unsigned char>(byte);
  return static_cast<std::int64_t>(number);
}

std::string_view JavaStream::take_text() {
  return take(take_number(2));
}

void JavaStream::spend() {
  if (++parts_ > kMostParts)
    throw BadData(reason::kPastLimit,
                  msg("it has more than {limit} objects and fields", kMostParts));
}

JavaThing& JavaStream::new_thing() {
  spend();
  return things_.emplace_back();
}

const JavaThing* JavaStream::read_thing() {
  if (++depth_ > kDeepest)
    throw BadData(reason::kPastLimit, msg("it is nested deeper than {limit} objects", kDeepest));
  const JavaThing* thing = read_tagged(take(1)[0]);
  --depth_;
  return thing;
}

const JavaThing* JavaStream::read_tagged(char tag) {
  switch (tag) {
    case kNull:
      return nullptr;
    case kReference: {
      const auto handle = static_cast<std::size_t>(take_number(4) - kFirstHandle);
      if (handle >= things_.size()) refuse(msg("it refers to an object that is not there"));
      return &things_[handle];
    }
    case kClassDescription:
    case kProxyDescription:
      return read_new_class(tag == kProxyDescription);
    case kObject:
      return read_object();
    case kArray:
      return read_array();
    case kString:
    case kLongString: {
      JavaThing& text = new_thing();
      text.text = take(take_number(tag == kString ? 2 : 8));
      return &text;
    }
    case kClass:
    case kEnum: {
      read_class();
      const JavaThing& constant = new_thing();
      if (tag == kEnum) read_thing();
      return &constant;
    }
    default:
      refuse(msg("byte {offset} of it is garbled", size_ - rest_.size()));
  }
}

const JavaThing* JavaStream::read_class() {
  const JavaThing* type = read_thing();
  if (type != nullptr && !type->is_class)
    refuse(msg("a class is due before byte {offset}", size_ - rest_.size()));
  return type;
}

const JavaThing* JavaStream::read_new_class(bool is_proxy) {
  JavaThing& type = new_thing();
  std::vector<JavaField> fields;
  if (is_proxy) {
    type.flags = kSerializable;
    for (auto interfaces = take_number(4); interfaces > 0; --interfaces) take_text();
  } else {
    type.text = take_text();
    take(8);  // Its version.
    type.flags = static_cast<std::uint8_t>(take_number(1));
    for (auto count = take_number(2); count > 0; --count) {
      spend();
      fields.push_back({take(1)[0], take_text()});
      if (size_of(fields.back().type) == 0) read_thing();
    }
  }
  type.fields = std::move(fields);
  type.is_class = true;
  skip_extra_data();
  type.type = read_class();
  return &type;
}

const JavaThing* JavaStream::read_object() {
  const JavaThing* type = read_class();
  if (type == nullptr) refuse(msg("an object in it has no class"));
  JavaThing& object = new_thing();
  object.type = type;
  if ((type->flags & kExternalizable) != 0) {
    skip_extra_data();
    return &object;
  }
  const std::vector<const JavaThing*> classes = lineage(type);
  for (std::size_t index = classes.size(); index-- > 0;) {
    for (const JavaField& field : classes[index]->fields)
      object.values.push_back(read_value(field.type));
    if ((classes[index]->flags & kWritesExtraData) != 0) skip_extra_data();
  }
  return &object;
}

const JavaThing* JavaStream::read_array() {
  const JavaThing* type = read_class();
  if (type == nullptr || type->text.size() < 2) refuse(msg("an array in it has no class"));
  JavaThing& array = new_thing();
  const auto length = static_cast<std::uint64_t>(take_number(4));
  if (const std::size_t item_size = size_of(type->text[1]); item_size != 0) {
    array.text = take(length * item_size);
    return &array;
  }
  while (array.values.size() < length) array.values.push_back(read_value('L'));
  return &array;
}

JavaValue JavaStream::read_value(char type) {
  spend();
  const std::size_t size = size_of(type);
  if (size == 0) return {0, read_thing()};
  const std::int64_t number = take_number(size);
  if (type == 'B') return {number < 0x80 ? number : number - 0x100, nullptr};
  return {type == 'I' ? static_cast<std::int32_t>(number) : number, nullptr};
}

void JavaStream::skip_extra_data() {
  for (;;) {
    const char tag = rest_.empty() ? take(1)[0] : rest_[0];
    if (tag != kEndOfBlocks && tag != kBlock && tag != kLongBlock) {
      read_thing();
      continue;
    }
    take(1);
    if (tag == kEndOfBlocks) return;
    take(take_number(tag == kBlock ? 1 : 4));
  }
}

std::string from_java_text(std::string_view bytes) {
  std::string utf16 = "\xFE\xFF";
  while (!bytes.empty()) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    const std::size_t size = std::min<std::size_t>(lead < 0x80   ? 1
                                                   : lead < 0xE0 ? 2
                                                                 : 3,
                                                   bytes.size());
    unsigned unit = size == 1 ? lead : lead & (0x7FU >> size);
    for (const char byte : bytes.substr(1, size - 1)) unit = unit << 6 | (byte & 0x3FU);
    utf16 += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
    bytes.remove_prefix(size);
  }
  return to_utf8(utf16);
}

}  // namespace playproof::original
