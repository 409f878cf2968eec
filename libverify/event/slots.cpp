#include "libverify/event/slots.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>

namespace playproof {
namespace {

[[noreturn]] void temporary_file_failed() {
  throw std::system_error(errno, std::generic_category(),
                          "a long audit needs a temporary file; set TMPDIR to a folder with room");
}

std::FILE* open_temporary_file() {
  std::error_code ignored;
  std::string path = std::filesystem::temp_directory_path(ignored) / "playproof-audit-XXXXXX";
  const int descriptor = ::mkstemp(path.data());
  if (descriptor < 0) temporary_file_failed();
  ::unlink(path.c_str());
  std::FILE* file = ::fdopen(descriptor, "w+b");
  if (file == nullptr) temporary_file_failed();
  return file;
}

}  // namespace

std::map<std::uint64_t, Slots::Gap>::const_iterator Slots::gap_holding(std::uint64_t slot) const {
  const auto after = gaps_.upper_bound(slot);
  return after != gaps_.begin() && std::prev(after)->second.last >= slot ? std::prev(after)
                                                                         : gaps_.end();
}

bool Slots::is_taken(std::uint64_t slot) const {
  return slot <= highest_ && gap_holding(slot) == gaps_.end();
}

void Slots::expect_up_to(std::uint64_t last, std::size_t line, bool after_damage) {
  if (last > highest_) gaps_[highest_ + 1] = {last, line, after_damage};
  highest_ = std::max(highest_, last);
}

Slots::Arrival Slots::take(std::uint64_t slot, std::size_t line, bool after_damage) {
  if (slot > highest_) {
    expect_up_to(slot - 1, line, after_damage);
    highest_ = slot;
    return Arrival::kInOrder;
  }
  const auto found = gap_holding(slot);
  if (found == gaps_.end()) return Arrival::kRepeated;
  const auto [first, gap] = *found;
  gaps_.erase(found);
  if (first < slot) gaps_[first] = {slot - 1, gap.line, gap.after_damage};
  if (slot < gap.last) gaps_[slot + 1] = gap;
  return Arrival::kLate;
}

void DealSpool::add(const Entry& entry) {
  constexpr std::size_t kInMemory = 8192;
  recent_.push_back(entry);
  if (recent_.size() < kInMemory) return;
  if (!file_) file_.reset(open_temporary_file());
  if (std::fwrite(recent_.data(), sizeof(Entry), kInMemory, file_.get()) != kInMemory)
    temporary_file_failed();
  recent_.clear();
}

void DealSpool::drain(const std::function<void(const Entry&)>& visit) {
  if (file_) {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) temporary_file_failed();
    for (Entry entry{}; std::fread(&entry, sizeof entry, 1, file_.get()) == 1;) visit(entry);
    if (std::ferror(file_.get()) != 0) temporary_file_failed();
    file_.reset();
  }
  std::ranges::for_each(recent_, visit);
  recent_.clear();
}

}  // namespace playproof
