// Bounds what a job's process may allocate, by whatever means.

#ifndef SAMEDEV_CHECKS_SUPPORT_MEMORYLIMIT_H
#define SAMEDEV_CHECKS_SUPPORT_MEMORYLIMIT_H

#include <cstdint>
#include <sys/resource.h>

namespace samedev {

/// The exit statuses of a job that ran into a `MemoryLimit`, and of one that
/// the system refused memory.
inline constexpr int OverLimitStatus = 100;
inline constexpr int OutOfMemoryStatus = 101;

/// From now on, a failed allocation ends the process with one of those.
void exitWhenOutOfMemory();

/// How far the address space may still grow, as under `ulimit -v`.
uint64_t addressSpaceLeft();

/// Only one may live at a time.
class MemoryLimit {
public:
  /// The process may grow by this much. Zero is no limit.
  explicit MemoryLimit(uint64_t Mebibytes);
  MemoryLimit(const MemoryLimit &) = delete;
  MemoryLimit &operator=(const MemoryLimit &) = delete;
  ~MemoryLimit();

  /// Z3 goes on after a failed allocation, with answers that mean nothing. This
  /// ends the process if the calling thread has had one under the limit.
  static void exitIfExhausted();

private:
  rlimit Before = {};
  int StatusBefore = 0;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_SUPPORT_MEMORYLIMIT_H
