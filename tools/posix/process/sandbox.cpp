#include "tools/posix/process/sandbox.hpp"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "common/system_words.hpp"
#include "tools/posix/process/shortage.hpp"
#include "tools/posix/process/system_calls.hpp"

namespace playproof {
namespace {

// The kernel's headers may be older than the kernel, and lack these.
struct RulesetAttributes {
  std::uint64_t files;
  std::uint64_t network;
  std::uint64_t scopes;
};
constexpr std::uint64_t kMoveBetweenFolders = 1 << 13;
constexpr std::uint64_t kSignalScope = 1 << 1;

constexpr std::uint64_t kReadFile = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;
constexpr std::uint64_t kFileRights = kReadFile | LANDLOCK_ACCESS_FS_WRITE_FILE;
constexpr std::uint64_t kMakeDevices = LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;

struct Kernel {
  std::uint64_t file_rights;
  bool scopes_signals;
  std::vector<sock_filter> filter;
};

const Kernel& kernel() {
  static const Kernel known = [] {
    const long version =
        ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 1)
      refuse_without_sandbox(msg("it needs Linux 5.13 or later, with Landlock switched on"));
    const bool scopes_signals = version >= 6;
    return Kernel{(kMoveBetweenFolders - 1) | (version >= 2 ? kMoveBetweenFolders : 0),
                  scopes_signals, system_call_filter(scopes_signals)};
  }();
  return known;
}

[[noreturn]] void cannot_confine(int error) {
  if (const Message limit = limit_behind(error))
    throw Shortage(msg("cannot start a program: {limit}", limit));
  refuse_without_sandbox(system_words(error));
}

bool is_passed_on(std::string_view variable) {
  constexpr std::string_view kNames =
      " PATH HOME USER LOGNAME LANG LANGUAGE TZ LD_LIBRARY_PATH VIRTUAL_ENV CONDA_PREFIX NODE_PATH "
      "JAVA_HOME CLASSPATH ";
  const std::string_view name = variable.substr(0, variable.find('='));
  return kNames.find(cat(' ', name, ' ')) != std::string_view::npos ||
         std::ranges::any_of(std::array{"LC_", "PYTHON", "PYENV_", "ASDF_"},
                             [&](const char* start) { return name.starts_with(start); });
}

bool lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  if (::getrlimit(resource, &limit) != 0) return false;
  limit.rlim_max = limit.rlim_cur = std::min(limit.rlim_cur, most);
  return ::setrlimit(resource, &limit) == 0;
}

// Root keeps only its right to read other users' files, among those that Landlock grants.
bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> held{};
  if (::syscall(SYS_capget, &header, held.data()) != 0) return false;
  const std::uint32_t kept = held[0].effective & CAP_TO_MASK(CAP_DAC_READ_SEARCH);
  held = {{{kept, kept, 0}, {}}};
  return ::syscall(SYS_capset, &header, held.data()) == 0;
}

}  // namespace

void refuse_without_sandbox(const Message& why) {
  throw CommandError(
      msg("this system cannot put programs in a sandbox: {why}. Without one, a program can "
          "read your key and your files; if you trust it, add --no-sandbox",
          why));
}

void require_sandbox() {
  kernel();
}

std::string scratch_pattern() {
  const char* chosen = std::getenv("TMPDIR");
  return canonical_path(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp") /
         "playproof-bot-XXXXXX";
}

ProgramSandbox::ProgramSandbox(const Confinement& confinement)
    : memory_mib_(confinement.memory_mib), filter_(&kernel().filter), scratch_(scratch_pattern()) {
  const RulesetAttributes handled{kernel().file_rights, 0,
                                  kernel().scopes_signals ? kSignalScope : 0};
  ruleset_ = Descriptor(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  if (!ruleset_) cannot_confine(errno);
  for (const Path& path : confinement.grants.readable)
    allow(path, kReadFile | LANDLOCK_ACCESS_FS_READ_DIR);
  for (const Path& path : confinement.grants.listable) allow(path, LANDLOCK_ACCESS_FS_READ_DIR);
  allow("/dev/null", kFileRights);
  if (::mkdtemp(scratch_.data()) == nullptr) {
    throw CommandError(
        msg("cannot make a scratch folder in {folder}: {cause}; name another in TMPDIR",
            Path(scratch_).parent_path().string(), system_words(errno)),
        kInconclusive);
  }
  allow(scratch_, kernel().file_rights & ~kMakeDevices);
}

void ProgramSandbox::allow(const Path& path, std::uint64_t rights) const {
  const Descriptor file(::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  if (!file && limit_behind(errno)) cannot_confine(errno);
  struct stat info{};
  if (!file || ::fstat(file.get(), &info) != 0) return;  // The program will find it missing too.
  const landlock_path_beneath_attr rule{S_ISDIR(info.st_mode) ? rights : rights & kFileRights,
                                        file.get()};
  if (rule.allowed_access != 0 &&
      ::syscall(SYS_landlock_add_rule, ruleset_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0)
    cannot_confine(errno);
}

std::vector<std::string> ProgramSandbox::environment() const {
  // These would size their heaps and pools by the machine, and not by the limit.
  std::vector<std::string> variables{"TMPDIR=" + scratch_, "XDG_CACHE_HOME=" + scratch_,
                                     "OMP_NUM_THREADS=1",
                                     cat("JAVA_TOOL_OPTIONS=-XX:MaxRAM=", memory_mib_,
                                         "m -XX:MaxRAMPercentage=50 -XX:+UseSerialGC "
                                         "-XX:-UsePerfData '-Djava.io.tmpdir=",
                                         scratch_, '\'')};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (is_passed_on(*entry)) variables.emplace_back(*entry);
  }
  return variables;
}

int ProgramSandbox::enter(int ruleset) const {
  const sock_fprog filter{static_cast<unsigned short>(filter_->size()),
                          const_cast<sock_filter*>(filter_->data())};
  const bool is_inside = lower_limit(RLIMIT_DATA, rlim_t{memory_mib_} << 20) &&
                         lower_limit(RLIMIT_FSIZE, rlim_t{kScratchMib} << 20) &&
                         lower_limit(RLIMIT_NOFILE, 1024) && lower_limit(RLIMIT_CORE, 0) &&
                         drop_capabilities() && ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                         ::syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 &&
                         ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0;
  return is_inside ? 0 : errno;
}

}  // namespace playproof
