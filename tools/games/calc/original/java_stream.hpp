// Java's object serialisation, read as plain data. Nothing in it is ever run.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

namespace playproof::original {

struct JavaThing;

// A primitive, or a reference, which may be null.
struct JavaValue {
  std::int64_t number = 0;
  const JavaThing* thing = nullptr;
};

struct JavaField {
  char type;
  std::string_view name;
};

// An object, array, string or class. Its text points into the stream.
struct JavaThing {
  std::string_view text;            // A string, a class's name, or the bytes of a primitive array.
  const JavaThing* type = nullptr;  // Its class; for a class, the superclass.
  bool is_class = false;
  std::uint8_t flags = 0;
  std::vector<JavaField> fields;  // Of a class.
  std::vector<JavaValue>
      values;  // An array's items, or an object's fields from the base class down.

  // The most derived field of that name. Throws BadData if there is none.
  JavaValue field(std::string_view name) const;
};

class JavaStream {
 public:
  // Throws BadData.
  explicit JavaStream(std::string_view bytes);
  const JavaThing* root() const { return root_; }

 private:
  // A length in the stream may not fit a 32-bit size_t, so it is checked at its full width.
  std::string_view take(std::uint64_t size);
  std::int64_t take_number(std::size_t size);
  std::string_view take_text();
  JavaThing& new_thing();
  const JavaThing* read_thing();
  const JavaThing* read_tagged(char tag);
  const JavaThing* read_class();
  const JavaThing* read_new_class(bool is_proxy);
  const JavaThing* read_object();
  const JavaThing* read_array();
  JavaValue read_value(char type);
  void skip_extra_data();
  void spend();

  std::string_view rest_;
  std::size_t size_;
  std::deque<JavaThing> things_;  // In the order of their handles.
  std::size_t depth_ = 0;
  std::size_t parts_ = 0;
  const JavaThing* root_ = nullptr;
};

// From Java's "modified UTF-8", which spells each UTF-16 unit by itself.
std::string from_java_text(std::string_view bytes);

}  // namespace playproof::original
