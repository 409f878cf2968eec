#include "tools/posix/process/shortage.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <optional>
#include <thread>

namespace playproof {
namespace {

// What a program may fairly need. A Java runtime alone starts some twenty threads.
constexpr std::uint64_t kFairTasks = 64;
constexpr std::uint64_t kFairFiles = 64;
constexpr std::uint64_t kFairMemory = std::uint64_t{256} << 20;

std::uint64_t limit_on(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  ::getrlimit(resource, &limit);
  return limit.rlim_cur;
}

// The number that follows the word `label` in one of the kernel's files, or that begins the file.
std::optional<std::uint64_t> kernel_number(const std::filesystem::path& path,
                                           std::string_view label = {}) {
  std::ifstream file(path);
  for (std::string word; word != label && file >> word;) {
  }
  std::uint64_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

bool user_is_near_task_limit() {
  const std::uint64_t limit = limit_on(RLIMIT_NPROC);
  struct sysinfo machine{};
  ::sysinfo(&machine);
  if (::getuid() == 0 || machine.procs + kFairTasks <= limit) return false;
  std::uint64_t tasks = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; entry != end;
       entry.increment(error)) {
    const std::filesystem::path status = entry->path() / "status";
    if (!entry->is_symlink(error) && kernel_number(status, "Uid:") == ::getuid())
      tasks += kernel_number(status, "Threads:").value_or(0);
  }
  return tasks + kFairTasks > limit;
}

// The folders of this process's container or systemd unit, and of those that hold it.
std::vector<std::filesystem::path> control_groups(const std::string& controller) {
  std::vector<std::filesystem::path> folders;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool is_unified = line.starts_with("0::");
    if (!is_unified && line.find(cat(':', controller, ':')) == std::string::npos) continue;
    const std::string top = is_unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller;
    for (std::filesystem::path group = top + line.substr(line.find(":/") + 1);
         group.string().starts_with(top); group = group.parent_path()) {
      folders.push_back(group);
    }
  }
  return folders;
}

Message control_group_near_task_limit() {
  for (const std::filesystem::path& group : control_groups("pids")) {
    const auto limit = kernel_number(group / "pids.max");
    if (!limit || kernel_number(group / "pids.current").value_or(0) + kFairTasks <= *limit)
      continue;
    return msg(
        "this container or service may run only {limit} processes and threads; have root "
        "raise the number in {file}",
        *limit, (group / "pids.max").string());
  }
  return {};
}

Message how_to_lift(const std::string& flag_and_value) {
  return msg(
      "raise the limit with `ulimit {setting}` (if that is refused, in a new shell or as "
      "root)",
      flag_and_value);
}

Message task_limit() {
  if (Message limit = control_group_near_task_limit()) return limit;
  const std::uint64_t limit = limit_on(RLIMIT_NPROC);
  if (limit == RLIM_INFINITY || ::getuid() == 0)
    return msg("the machine can run no more processes or threads; end some other programs");
  return msg("this user may run only {limit} processes and threads; {fix}", limit,
             how_to_lift(cat("-u ", limit + 1024)));
}

Message file_limit() {
  const std::uint64_t limit = limit_on(RLIMIT_NOFILE);
  return msg("this process may open only {limit} files; {fix}", limit,
             how_to_lift(cat("-n ", limit + 1024)));
}

Message memory_limit() {
  const std::uint64_t space = limit_on(RLIMIT_AS);
  const std::uint64_t data = limit_on(RLIMIT_DATA);
  if (std::min(space, data) == RLIM_INFINITY)
    return msg("the machine has too little free memory; end some other programs");
  return msg("this process may use only {limit} MiB of memory; {fix}", std::min(space, data) >> 20,
             how_to_lift(space <= data ? "-v unlimited" : "-d unlimited"));
}

bool has_memory_for_a_stack() {
  const std::size_t size = std::clamp<std::uint64_t>(limit_on(RLIMIT_STACK), 8 << 20, 1 << 30);
  void* stack = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return stack != MAP_FAILED && ::munmap(stack, size) == 0;
}

// For limits that cannot be read. Only a few, since the test takes room from running programs.
bool can_start_a_few_threads() {
  std::mutex gate;
  std::vector<std::jthread> threads;
  const std::scoped_lock closed(gate);
  try {
    while (threads.size() < 8) threads.emplace_back([&] { const std::scoped_lock pass(gate); });
    return true;
  } catch (const std::system_error&) {
    return false;
  }
}

}  // namespace

Message limit_behind(int error) {
  switch (error) {
    case EMFILE:
      return file_limit();
    case ENFILE:
      return msg("the machine can open no more files; end some other programs");
    case ENOMEM:
      return memory_limit();
    case EAGAIN:
      return has_memory_for_a_stack() ? task_limit() : memory_limit();
    default:
      return {};
  }
}

Message limit_within_reach() {
  if (limit_on(RLIMIT_NOFILE) < kFairFiles) return file_limit();
  const std::uint64_t free_memory =
      kernel_number("/proc/meminfo", "MemAvailable:").value_or(kFairMemory) << 10;
  if (std::min({limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA), free_memory}) < kFairMemory)
    return memory_limit();
  if (user_is_near_task_limit() || control_group_near_task_limit()) return task_limit();
  return can_start_a_few_threads() ? Message() : limit_behind(EAGAIN);
}

std::uint64_t memory_within_reach() {
  std::uint64_t least = std::min(limit_on(RLIMIT_AS), limit_on(RLIMIT_DATA));
  if (const auto available = kernel_number("/proc/meminfo", "MemAvailable:")) {
    const std::uint64_t swap = kernel_number("/proc/meminfo", "SwapFree:").value_or(0);
    least = std::min(least, (*available + swap) << 10);
  }
  for (const std::filesystem::path& group : control_groups("memory")) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"})
      least = std::min(least, kernel_number(group / file).value_or(least));
  }
  return least;
}

std::uint64_t memory_kills() {
  return kernel_number("/proc/vmstat", "oom_kill").value_or(0);
}

}  // namespace playproof
