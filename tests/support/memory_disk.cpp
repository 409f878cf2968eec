#include "tests/support/memory_disk.hpp"

#include <stdexcept>
#include <utility>

namespace playproof::test {

bool MemoryDisk::begin() {
  return std::exchange(has_had_another_writer, false);
}

MemoryDisk::Store MemoryDisk::backup() const {
  Store copy = committed;
  std::erase_if(copy.facts, [](const auto& entry) { return entry.first.starts_with(kSecret); });
  copy.facts[kBackupFact] = "";
  return copy;
}

std::map<std::string, std::string> MemoryDisk::facts_below(std::string_view prefix) {
  std::map<std::string, std::string> found;
  for (const auto& [key, value] : store_.facts) {
    if (key.starts_with(prefix)) found[key.substr(prefix.size())] = value;
  }
  return found;
}

std::optional<std::string> MemoryDisk::fact(const std::string& key) {
  const auto found = store_.facts.find(key);
  return found == store_.facts.end() ? std::nullopt : std::optional(found->second);
}

void MemoryDisk::add_line(std::uint64_t event, std::uint64_t number, const Line& line) {
  if (number == 1) store_.events.emplace_back();
  if (event != events() || number != store_.events.back().size() + 1)
    throw std::logic_error("a line is out of order");
  store_.events.back().push_back({std::string(line.text), std::string(line.gist), line.ended_slot});
}

void MemoryDisk::read_lines(std::uint64_t event, std::uint64_t from, Part part,
                            const TakeLine& take) {
  if (event > events()) return;
  const std::vector<Store::Stored>& lines = store_.events[event - 1];
  for (std::uint64_t at = from - 1;
       at < lines.size() && take(part == Part::kText ? lines[at].text : lines[at].gist); ++at) {
  }
}

std::optional<std::string> MemoryDisk::ended_game(std::uint64_t event, std::uint64_t slot) {
  for (const Store::Stored& line : store_.events.at(event - 1)) {
    if (line.ended_slot == slot) return line.text;
  }
  return std::nullopt;
}

std::string MemoryDisk::log_stamp(std::uint64_t event) {
  return logs.contains(event) ? std::to_string(std::hash<std::string>()(logs.at(event))) : "";
}

std::string MemoryDisk::read_log(std::uint64_t event, std::uint64_t offset, std::size_t size) {
  return logs.contains(event) && offset < logs.at(event).size()
             ? logs.at(event).substr(offset, size)
             : "";
}

std::string MemoryDisk::set_log_aside(std::uint64_t event) {
  logs.erase(event);
  return "aside";
}

}  // namespace playproof::test
