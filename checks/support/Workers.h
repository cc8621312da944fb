// Runs each job in a process of its own, so that a crash or a hang
// costs that job alone. A job sees a copy of this process's memory as it is
// when the job starts, and answers with bytes.

#ifndef SAMEDEV_CHECKS_SUPPORT_WORKERS_H
#define SAMEDEV_CHECKS_SUPPORT_WORKERS_H

#include "checks/support/Archive.h"
#include "llvm/ADT/FunctionExtras.h"
#include <chrono>
#include <map>
#include <string>
#include <sys/types.h>
#include <vector>

namespace samedev {

struct JobOutcome {
  enum KindType : uint8_t {
    Finished,
    Crashed,
    TimedOut,
    OverLimit, ///< It ran into a `MemoryLimit` that it had set.
  };

  KindType Kind = Finished;
  /// The job's answer, or else what ended it.
  std::string Text;
  std::chrono::duration<double> Elapsed = {};

  /// For a job that encodes its answer with no prefixes.
  template <typename T> std::optional<T> answer() const {
    return Kind == Finished ? decode<T>({}, Text) : std::nullopt;
  }
};

struct Job {
  /// Of the jobs that wait, the greatest goes first, and then the oldest.
  int64_t Priority = 0;
  /// It runs in the job's process. The others run in this one.
  llvm::unique_function<std::string()> Run;
  llvm::unique_function<void()> Started;
  /// It may add further jobs.
  llvm::unique_function<void(JobOutcome)> Done;
};

/// No other thread may be running while a job is started. No job outlives this
/// process.
class Workers {
public:
  /// A `Limit` of zero is none.
  Workers(unsigned Slots, std::chrono::seconds Limit)
      : Slots(Slots), Limit(Limit) {}

  void add(Job Work);
  /// Starts as many as there is room for, and returns at once.
  void startJobs();
  /// Returns when no job is left.
  void run();

private:
  struct Process {
    Job Work;
    pid_t Id;
    int Pipe;
    JobOutcome Outcome;
    std::chrono::steady_clock::time_point CountedUntil;
  };

  std::error_code start(Job &Work);
  std::vector<Process> awaitEnds();
  static void reap(Process &Child);

  unsigned Slots;
  std::chrono::seconds Limit;
  std::multimap<int64_t, Job, std::greater<>> Waiting;
  std::vector<Process> Running;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_SUPPORT_WORKERS_H
