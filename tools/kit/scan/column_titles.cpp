#include "tools/kit/scan/column_titles.hpp"

#include <algorithm>

#include "common/cat.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

constexpr std::string_view kNames =
    "name|names|full name|real name|player name|member name|your name|이름|성명|성함|참가자 이름|"
    "선수 이름|회원 이름";
constexpr std::string_view kNicknames =
    "nickname|nicknames|nick name|display name|screen name|forum name|forum "
    "handle|닉네임|닉넴|별명|활동명|대화명";
constexpr std::string_view kAccounts =
    "username|user name|account|사용자 이름|사용자명|아이디|계정";
constexpr std::string_view kRoles =
    "handle|alias|player|players|member|members|participant|participants|참가자|참가자명|선수|"
    "선수명|"
    "회원|"
    "회원명|멤버";
constexpr std::string_view kOthers =
    "key|public key|email|e mail|email address|timestamp|키|공개 키|공개키|이메일|이메일 "
    "주소|타임스탬프|번호";
constexpr std::string_view kHeadingWords =
    " list | roster | league | season | sign up| signup| players | members | participants "
    "|명단|목록|리그 |시즌 ";

// In lower case, without a remark such as "(required)", and with a space at either end.
std::string words_of(std::string_view cell) {
  std::string words = nfc(lower_ascii(trim(cell.substr(0, cell.find_first_of("([*:?", 1)))));
  std::ranges::replace(words, '_', ' ');
  std::ranges::replace(words, '-', ' ');
  return cat(' ', words, ' ');
}

bool is_one_of(std::string_view titles, std::string_view words) {
  return std::ranges::count(split(titles, '|'), trim(words)) > 0;
}

bool has_one_of(std::string_view parts, std::string_view words) {
  return std::ranges::any_of(split(parts, '|'), [&](std::string_view part) {
    return words.find(part) != std::string_view::npos;
  });
}

}  // namespace

ColumnTitle title_of(std::string_view cell) {
  const std::string words = words_of(cell);
  if (is_one_of("public name|공개 이름", words)) return ColumnTitle::kPublicName;
  if (is_one_of(kNames, words)) return ColumnTitle::kName;
  if (has_one_of(kNicknames, words)) return ColumnTitle::kNickname;
  if (has_one_of("name |names |이름|성명|성함", words) || is_one_of(kAccounts, words))
    return ColumnTitle::kMentionsName;
  if (is_one_of(kRoles, words) || words == " nick ") return ColumnTitle::kRole;
  return is_one_of(kOthers, words) ? ColumnTitle::kOther : ColumnTitle::kUnknown;
}

bool asks_for_a_real_name(std::string_view cell) {
  return has_one_of("real name|full name|성명|성함|실명|본명", words_of(cell));
}

bool is_surely_a_title(std::string_view cell) {
  const std::string words = words_of(cell);
  const ColumnTitle title = title_of(cell);
  const bool asks = cell.ends_with('?') || has_one_of("세요 | key |공개 키|공개키", words);
  if (title == ColumnTitle::kNickname)
    return asks || has_one_of(replace_all(cat(kNicknames, ' '), "|", " |"), words);
  if (title == ColumnTitle::kMentionsName) return asks || is_one_of(kAccounts, words);
  return title != ColumnTitle::kUnknown && words != " nick ";
}

bool may_be_a_heading(std::string_view cell) {
  return has_one_of(kHeadingWords, words_of(cell)) || title_of(cell) == ColumnTitle::kMentionsName;
}

bool is_total(std::string_view cell) {
  return is_one_of("total|합계|총계", words_of(cell)) ||
         (cell.starts_with("총 ") && cell.ends_with("명"));
}

}  // namespace playproof
