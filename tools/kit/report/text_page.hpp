#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tools/kit/report/text.hpp"

namespace playproof {

// Lays out the parts of a plain-text report.
class TextPage {
 public:
  explicit TextPage(const TextStyle& style) : style_(&style) {}

  void line(const Message& words, std::string_view indent = "");
  // "SOURCE: verdict (reason)", and then the verdict in the reader's language if that differs.
  void heading(const std::string& source, Verdict verdict, const std::string& reason);
  // "  Label   text", wrapped under itself.
  void field(const Message& label, const Message& words);
  // A column of numbers is aligned to the right.
  void table(const Cells& cells);

  std::string take();

 private:
  // Fields wait until their widest label is known.
  void end_fields();

  const TextStyle* style_;
  std::vector<std::pair<std::string, std::string>> fields_;
  std::string text_;
};

}  // namespace playproof
