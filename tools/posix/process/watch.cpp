#include "tools/posix/process/watch.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>
#include <thread>

#include <sys/resource.h>
#include <algorithm>
#include <sstream>
#include <utility>
#include "tools/posix/process/sandbox.hpp"

namespace playproof {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kTimeBetweenLooks{50};

// Processes come and go, so an error only ends the listing.
template <typename See>
void for_each_in(const fs::path& folder, const See& see) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error))
    see(entry->path());
}

// The numbers on the lines of one of the kernel's files that begin with these labels.
std::uint64_t sum_in(const fs::path& path, std::initializer_list<std::string_view> labels) {
  std::uint64_t sum = 0;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    for (const std::string_view label : labels)
      sum += line.starts_with(label) ? std::strtoull(line.c_str() + label.size(), nullptr, 10) : 0;
  }
  return sum;
}

bool is_busy(const fs::path& task) {
  std::string line;
  std::getline(std::ifstream(task / "stat"), line, '\0');
  const std::size_t end_of_name = line.rfind(')');
  return end_of_name != std::string::npos && line.substr(end_of_name).starts_with(") R");
}

struct Scratch {
  explicit Scratch(fs::path folder) : top(std::move(folder)) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(top, error), end;
         entry != end && files <= Watch::kMostScratchFiles; entry.increment(error)) {
      ++files;
      struct stat info{};
      if (::lstat(entry->path().c_str(), &info) == 0) {
        add(info);
      } else if (errno == ENAMETOOLONG) {
        files += Watch::kMostScratchFiles;
      }
    }
  }

  void add(const struct stat& file) {
    if (S_ISREG(file.st_mode) && counted.insert(file.st_ino).second) bytes += file.st_size;
  }

  // A file that is deleted and still open takes room too.
  void add_deleted(const fs::path& descriptors) {
    for_each_in(descriptors, [&](const fs::path& open) {
      struct stat info{};
      std::error_code ignored;
      if (::stat(open.c_str(), &info) == 0 && info.st_nlink == 0 &&
          is_within(fs::read_symlink(open, ignored), top))
        add(info);
    });
  }

  // So does one that is only mapped. Its size cannot be read, so it counts as a large one.
  void add_mapped(const fs::path& maps) {
    std::ifstream file(maps);
    for (std::string line; std::getline(file, line);) {
      if (!line.ends_with(" (deleted)") || line.find(top.native()) == std::string::npos) continue;
      std::string skipped;
      ino_t inode = 0;
      std::istringstream(line) >> skipped >> skipped >> skipped >> skipped >> inode;
      if (counted.insert(inode).second) bytes += (ProgramSandbox::kScratchMib << 20) / 2;
    }
  }

  fs::path top;
  std::set<ino_t> counted;
  std::uint64_t bytes = 0;
  std::size_t files = 0;
};

}  // namespace

// One thread serves all programs, so that the machine's processes are listed only once.
class Watcher {
 public:
  static Watcher& the() {
    static Watcher watcher;
    return watcher;
  }

  std::mutex mutex;
  std::multimap<pid_t, Watch*>
      watches;  // By group. The number of one that has ended may be used again.

 private:
  Watcher() : thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void run(const std::stop_token& stop) {
    sigset_t signals;
    ::sigfillset(&signals);
    ::pthread_sigmask(SIG_SETMASK, &signals, nullptr);
    std::condition_variable_any alarm;
    std::unique_lock lock(mutex);
    while (!alarm.wait_for(lock, stop, kTimeBetweenLooks, [&] { return stop.stop_requested(); })) {
      if (!watches.empty()) look();
    }
  }

  void look() {
    std::map<pid_t, std::set<pid_t>> groups;
    for_each_in("/proc", [&](const fs::path& entry) {
      const auto id = static_cast<pid_t>(std::strtol(entry.filename().c_str(), nullptr, 10));
      if (const pid_t group = id > 0 ? ::getpgid(id) : -1; watches.contains(group))
        groups[group].insert(id);
    });
    for (const auto& [group, watch] : watches) {
      if (watch->excess_) continue;
      watch->excess_ = watch->measure(groups[group]);
      if (watch->excess_) watch->stop_();
    }
  }

  std::jthread thread_;
};

Watch::Watch(pid_t group, std::size_t memory_mib, std::string scratch, std::function<void()> stop)
    : group_(group), memory_mib_(memory_mib), scratch_(std::move(scratch)), stop_(std::move(stop)) {
  const std::scoped_lock lock(Watcher::the().mutex);
  Watcher::the().watches.emplace(group_, this);
}

Watch::~Watch() {
  const std::scoped_lock lock(Watcher::the().mutex);
  std::erase_if(Watcher::the().watches, [&](const auto& entry) { return entry.second == this; });
}

Message Watch::excess() const {
  const std::scoped_lock lock(Watcher::the().mutex);
  return excess_;
}

Message Watch::measure(const std::set<pid_t>& processes) {
  std::vector<fs::path> tasks;
  // A process that is about to exec shares its parent's memory, so only those of some age count.
  std::vector<fs::path> lasting;
  for (const pid_t process : processes) {
    fs::path last;  // The first thread may have ended, and then shows nothing.
    for_each_in(cat("/proc/", process, "/task"), [&](const fs::path& task) {
      tasks.push_back(task);
      last = task;
    });
    if (tasks.size() > kMostTasks)
      return msg("it ran over {limit} processes and threads at once", kMostTasks);
    if (seen_.contains(process) && !last.empty()) lasting.push_back(last);
  }
  seen_ = processes;
  // The scheduler shares time out by thread, so a crowd could make a rival miss its time limit.
  if (tasks.size() > kMostBusyTasks &&
      std::cmp_greater(std::ranges::count_if(tasks, is_busy), kMostBusyTasks))
    ::setpriority(PRIO_PGRP, group_, PRIO_MAX);

  const auto uses_too_much = [&](const char* file, std::initializer_list<std::string_view> labels) {
    std::uint64_t kib = 0;
    for (const fs::path& task : lasting) kib += sum_in(task / file, labels);
    return kib > std::uint64_t{memory_mib_} << 10;
  };
  // The second is slow, but counts only once what a fork shares.
  if (uses_too_much("status", {"RssAnon:", "RssShmem:", "VmSwap:"}) &&
      uses_too_much("smaps_rollup", {"Pss_Anon:", "Pss_Shmem:", "SwapPss:"}))
    return msg("it used over {limit} MiB of memory", memory_mib_);

  Scratch scratch(scratch_);
  for (const fs::path& task : lasting) scratch.add_deleted(task / "fd");
  for (const fs::path& task : lasting) scratch.add_mapped(task / "maps");
  if (scratch.files <= kMostScratchFiles && scratch.bytes <= ProgramSandbox::kScratchMib << 20)
    return {};
  return msg("it kept over {size} MiB or {files} files in its scratch folder",
             ProgramSandbox::kScratchMib, kMostScratchFiles);
}

}  // namespace playproof
