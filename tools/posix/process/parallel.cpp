#include "tools/posix/process/parallel.hpp"

#include <sched.h>

namespace playproof {

std::size_t core_count() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace playproof
