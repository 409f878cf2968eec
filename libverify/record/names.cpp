#include "libverify/record/names.hpp"

#include <utf8proc.h>

#include "common/text.hpp"

namespace playproof {

std::optional<Judgement> name_problem(std::string_view text, const Message& subject,
                                      std::size_t longest) {
  if (trim(text).empty()) return Judgement{reason::kMalformed, msg("{subject} is empty", subject)};
  std::size_t length = 0;
  for (std::string_view rest = text; !rest.empty();) {
    if (!is_printable(take_code_point(rest))) {
      return Judgement{
          reason::kMalformed,
          msg("{subject} holds a control, direction or invisible character, or is not UTF-8",
              subject)};
    }
    if (++length > longest) {
      return Judgement{reason::kPastLimit,
                       msg("{subject} is longer than {limit} characters", subject, longest)};
    }
  }
  if (!is_ascii(text) && nfc(text) != text) {
    return Judgement{reason::kMalformed,
                     msg("{subject} is not in Unicode's composed form (NFC)", subject)};
  }
  return std::nullopt;
}

std::optional<Judgement> new_name_problem(std::string_view text, const Message& subject,
                                          std::size_t longest) {
  if (auto problem = name_problem(text, subject, longest)) return problem;
  for (std::string_view rest = text; !rest.empty();) {
    // A later Unicode could compose it with its neighbour, and the name would stop being NFC.
    const auto code_point = static_cast<utf8proc_int32_t>(take_code_point(rest));
    if (utf8proc_category(code_point) == UTF8PROC_CATEGORY_CN) {
      return Judgement{
          reason::kMalformed,
          msg("{subject} holds a character that is newer than this system's Unicode tables",
              subject)};
    }
  }
  return std::nullopt;
}

bool is_name(std::string_view text) {
  return !name_problem(text, {});
}

void check_name(std::string_view text, const Message& subject) {
  if (auto problem = name_problem(text, subject))
    throw BadData(problem->reason, std::move(problem->message));
}

std::string read_name(std::string_view typed, const Message& subject) {
  std::string name = nfc(trim(typed));
  if (auto problem = name_problem(name, msg("{subject} {name}", subject, in_quotes(name))))
    throw Mistake(std::move(problem->message));
  return name;
}

std::string make_name(std::string_view typed, const Message& subject) {
  std::string name = nfc(trim(typed));
  if (auto problem = new_name_problem(name, msg("{subject} {name}", subject, in_quotes(name)))) {
    throw Mistake(std::move(problem->message));
  }
  return name;
}

}  // namespace playproof
