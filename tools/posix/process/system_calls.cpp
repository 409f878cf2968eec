#include "tools/posix/process/system_calls.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <memory>
#include <system_error>

#include "common/descriptor.hpp"
#include "common/text.hpp"

namespace playproof {
namespace {

constexpr std::string_view kHarmless =
    // Files, where Landlock decides.
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek _llseek close "
    "close_range dup dup2 dup3 creat stat lstat fstat newfstatat stat64 lstat64 fstat64 fstatat64 "
    "statx statfs fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64 "
    "getcwd "
    "chdir fchdir rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat "
    "mknod mknodat ftruncate fsync fdatasync fadvise64 flock sendfile splice copy_file_range "
    // Talking to its own processes. Not sendmsg, which can hide a deleted file in a socket.
    "pipe pipe2 poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait "
    "epoll_pwait epoll_pwait2 eventfd eventfd2 sendto recvfrom recvmsg shutdown "
    "getsockname "
    "getpeername getsockopt "
    // Memory.
    "brk munmap mremap mprotect madvise mincore msync membarrier "
    // Its processes and threads.
    "fork vfork execve execveat exit exit_group wait4 waitid futex futex_time64 set_tid_address "
    "set_robust_list rseq arch_prctl sched_yield sched_getaffinity sched_getparam "
    "sched_getscheduler "
    "sched_get_priority_min sched_get_priority_max getcpu getpid getppid gettid getpgid getpgrp "
    "getsid "
    "getuid geteuid getgid getegid getresuid getresgid getgroups setresuid setresgid capget "
    "getpriority getrlimit setrlimit getrusage "
    // Signals that it gets, and time.
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait "
    "sigaltstack "
    "signalfd signalfd4 restart_syscall pause alarm getitimer setitimer timer_create timer_settime "
    "timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime "
    "nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times "
    "uname sysinfo getrandom";
constexpr std::string_view kSignals = "kill tkill tgkill";
// Any other call is refused as unknown, so that libc tries an older one. These deserve plain words.
constexpr std::string_view kForbidden =
    "socket connect bind ptrace chown fchown lchown fchownat truncate";

class Filter {
 public:
  Filter() : context_(::seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), ::seccomp_release) {
    check(context_ ? 0 : -ENOMEM);
  }

  void add(std::uint32_t action, std::string_view names,
           const std::vector<scmp_arg_cmp>& tests = {}) {
    for (const std::string_view name : split(names, ' ')) {
      const int call = ::seccomp_syscall_resolve_name(std::string(name).c_str());
      // This processor, or this libseccomp, may have no such call.
      if (call >= 0)
        check(::seccomp_rule_add_array(context_.get(), action, call,
                                       static_cast<unsigned>(tests.size()), tests.data()));
    }
  }

  // Allows the call if the argument's bits under `mask` are one of `values`.
  void allow(std::string_view names, unsigned argument, std::uint32_t mask,
             std::initializer_list<std::uint32_t> values) {
    for (const std::uint32_t value : values)
      add(SCMP_ACT_ALLOW, names, {{argument, SCMP_CMP_MASKED_EQ, mask, value}});
  }

  std::vector<sock_filter> program() const {
    const Descriptor file(::memfd_create("filter", MFD_CLOEXEC));
    check(file ? ::seccomp_export_bpf(context_.get(), file.get()) : -errno);
    std::vector<sock_filter> steps(BPF_MAXINSNS);
    const ssize_t size = ::pread(file.get(), steps.data(), steps.size() * sizeof(sock_filter), 0);
    check(size > 0 ? 0 : -EIO);
    steps.resize(size / sizeof(sock_filter));
    return steps;
  }

 private:
  static void check(int result) {
    if (result < 0) throw std::system_error(-result, std::generic_category());
  }

  std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

}  // namespace

std::vector<sock_filter> system_call_filter(bool may_signal) {
  constexpr std::uint32_t kAll = UINT32_MAX;
  Filter filter;
  filter.add(SCMP_ACT_ALLOW, kHarmless);
  filter.add(SCMP_ACT_ERRNO(EPERM), kForbidden);
  filter.add(may_signal ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(EPERM), kSignals);
  // These succeed and do nothing, so that all it starts stays in one group, to be counted and
  // ended.
  filter.add(SCMP_ACT_ERRNO(0), "setsid setpgid");
  // Landlock cannot keep these to the scratch folder, and copying a file there calls them.
  filter.add(SCMP_ACT_ERRNO(0), "chmod fchmod fchmodat utimensat");
  filter.add(
      SCMP_ACT_ERRNO(ENOTSUP),
      "listxattr llistxattr flistxattr getxattr lgetxattr fgetxattr setxattr lsetxattr fsetxattr");

  // Before Linux 6.2, Landlock lets a file be emptied by opening it to read, or to do neither.
  for (const auto& [name, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    filter.allow(name, flags, O_ACCMODE | O_TRUNC, {O_RDONLY});
    filter.allow(name, flags, O_ACCMODE, {O_WRONLY, O_RDWR});
  }
  // A folder that its owner cannot list could be neither measured nor removed.
  filter.allow("mkdir", 1, S_IRWXU, {S_IRWXU});
  filter.allow("mkdirat", 2, S_IRWXU, {S_IRWXU});
  filter.allow("umask", 0, S_IRWXU, {0});
  // Shared memory would escape RLIMIT_DATA.
  filter.allow("mmap mmap2", 3, MAP_ANONYMOUS, {0});
  filter.allow("mmap mmap2", 3, MAP_TYPE, {MAP_PRIVATE});
  filter.allow("clone", ::seccomp_arch_native() == SCMP_ARCH_S390X ? 1 : 0,
               CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER |
                   CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT,
               {0});
  // A pair for datagrams could send to any address.
  filter.add(SCMP_ACT_ALLOW, "socketpair",
             {{0, SCMP_CMP_EQ, AF_UNIX, 0}, {1, SCMP_CMP_MASKED_EQ, 0xF, SOCK_STREAM}});
  // Not F_SETOWN, which sends signals, nor F_SETLEASE, which stalls whoever opens the file.
  filter.allow("fcntl fcntl64", 1, kAll,
               {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK,
                F_SETLKW, F_GETPIPE_SZ});
  filter.allow("ioctl", 1, kAll, {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX});
  filter.allow("prctl", 0, kAll, {PR_SET_NAME, PR_GET_NAME, PR_SET_PDEATHSIG, PR_CAPBSET_READ});
  filter.allow("prlimit64 sched_setaffinity", 0, kAll, {0});  // Only its own.
  return filter.program();
}

}  // namespace playproof
