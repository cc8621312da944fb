#include "checks/support/MemoryLimit.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include <cerrno>
#include <csignal>
#include <unistd.h>

using namespace llvm;

namespace samedev {

static volatile std::sig_atomic_t ExhaustedStatus = OutOfMemoryStatus;

void exitWhenOutOfMemory() {
  remove_bad_alloc_error_handler();
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(ExhaustedStatus); });
}

/// The size of the address space. Zero if it is not known.
static uint64_t bytesInUse() {
  const auto Sizes = MemoryBuffer::getFileAsStream("/proc/self/statm");
  uint64_t Pages = 0;
  if (!Sizes || (*Sizes)->getBuffer().split(' ').first.getAsInteger(10, Pages))
    return 0;
  return Pages * sys::Process::getPageSizeEstimate();
}

uint64_t addressSpaceLeft() {
  rlimit Limit = {};
  if (getrlimit(RLIMIT_AS, &Limit) != 0 || Limit.rlim_cur == RLIM_INFINITY)
    return UINT64_MAX;
  return Limit.rlim_cur - std::min<uint64_t>(Limit.rlim_cur, bytesInUse());
}

void MemoryLimit::exitIfExhausted() {
  if (errno == ENOMEM)
    _exit(ExhaustedStatus);
}

MemoryLimit::MemoryLimit(uint64_t Mebibytes) {
  StatusBefore = ExhaustedStatus;
  getrlimit(RLIMIT_AS, &Before);
  const uint64_t Used = bytesInUse();
  const rlimit Lower = {Used + (Mebibytes << 20U), Before.rlim_max};
  if (Mebibytes != 0 && Used != 0 && Lower.rlim_cur < Before.rlim_cur &&
      setrlimit(RLIMIT_AS, &Lower) == 0)
    ExhaustedStatus = OverLimitStatus;
  // A crash may be the mere sequel of a failed allocation.
  for (const int Signal : {SIGABRT, SIGSEGV})
    std::signal(Signal, [](int Caught) {
      exitIfExhausted();
      std::signal(Caught, SIG_DFL);
      std::raise(Caught);
    });
  errno = 0;
}

MemoryLimit::~MemoryLimit() {
  setrlimit(RLIMIT_AS, &Before);
  ExhaustedStatus = StatusBefore;
}

} // namespace samedev
