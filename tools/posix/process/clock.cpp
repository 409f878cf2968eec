#include "tools/posix/process/clock.hpp"

#include <array>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <optional>

#include "common/message.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

std::optional<std::string> variable_named(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

bool is_named_zone(const std::string& name) {
  if (name == "UTC" || name == "Etc/UTC" || name == "GMT") return true;  // Even without tzdata.
  std::string folder = variable_named("TZDIR").value_or("");
  if (folder.empty()) folder = "/usr/share/zoneinfo";
  std::string start(4, ' ');
  std::ifstream(name.starts_with('/') ? name : cat(folder, '/', name)).read(start.data(), 4);
  return start == "TZif";
}

// As POSIX has it: three letters or more, or a <name>, and then the offset, as in "KST-9".
bool is_zone_rule(std::string_view rule) {
  const std::size_t name_end =
      rule.starts_with('<') ? rule.find('>') + 1
                            : lower_ascii(rule).find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (name_end < 3 || name_end >= rule.size()) return false;
  const std::size_t hours = name_end + (rule[name_end] == '+' || rule[name_end] == '-' ? 1 : 0);
  return rule.find_first_of("0123456789", hours) == hours;
}

}  // namespace

void use_time_zone(const std::string& name) {
  static const std::optional<std::string> at_start = variable_named("TZ");
  if (!name.empty() && !is_named_zone(name)) {
    throw Mistake(
        msg("the time zone {name} is unknown; give one such as Asia/Seoul, and check that the "
            "package tzdata is installed",
            in_quotes(name)));
  }
  const std::optional<std::string> wanted = name.empty() ? at_start : name;
  if (wanted == variable_named("TZ")) return;
  if (wanted) {
    ::setenv("TZ", wanted->c_str(), 1);
  } else {
    ::unsetenv("TZ");
  }
  ::tzset();
}

std::int64_t in_local_zone(std::int64_t wall_clock) {
  std::string zone = variable_named("TZ").value_or("");
  if (zone.starts_with(':')) zone.erase(0, 1);
  if (!zone.empty() && !is_zone_rule(zone) && !is_named_zone(zone)) {
    throw Mistake(
        msg("the time zone {name} in the variable TZ is unknown; set it to one such as "
            "Asia/Seoul, and check that the package tzdata is installed",
            in_quotes(zone)));
  }
  const std::time_t time = wall_clock;
  std::tm parts{};
  ::gmtime_r(&time, &parts);
  parts.tm_isdst = -1;
  return std::mktime(&parts);
}

std::int64_t now() {
  return std::time(nullptr);
}

std::string local_time_text(std::int64_t time, const char* pattern) {
  const std::time_t seconds = time;
  std::tm parts{};
  ::localtime_r(&seconds, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), pattern, &parts)};
}

}  // namespace playproof
