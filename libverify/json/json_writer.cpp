#include "libverify/json/json_writer.hpp"

namespace playproof {

std::string json_text(std::string_view text) {
  std::string out = "\"";
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ') {
      out += cat("\\u00", letter / 16, "0123456789abcdef"[letter % 16]);
      continue;
    }
    if (letter == '"' || letter == '\\') out += '\\';
    out += letter;
  }
  return out += '"';
}

std::string json_options(const Options& options) {
  JsonObject object;
  for (const auto& [name, value] : options) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
      object.json(name, cat(*whole));
    } else if (const auto* word = std::get_if<std::string>(&value)) {
      object.text(name, *word);
    } else {
      object.json(name, cat('[', join(std::get<std::vector<std::int64_t>>(value), ","), ']'));
    }
  }
  return object.close();
}

JsonObject& JsonObject::json(std::string_view key, std::string_view value) {
  if (!body_.empty()) body_ += ',';
  if (layout_ == Layout::kFile) body_ += "\n  ";
  body_.append(json_text(key)).append(layout_ == Layout::kFile ? ": " : ":").append(value);
  return *this;
}

std::string JsonObject::close() const {
  return cat('{', body_, layout_ == Layout::kFile ? "\n}\n" : "}");
}

}  // namespace playproof
