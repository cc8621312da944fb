#include "checks/support/Workers.h"
#include "checks/support/MemoryLimit.h"
#include "checks/support/Parallel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace samedev {

/// No more than twice this counts against a job in one wait, so a run that was
/// suspended does not wake to find its jobs overdue.
static constexpr std::chrono::milliseconds Tick(500);

[[noreturn]] static void runInChild(Job &Work, pid_t Parent, int Pipe) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  // A crash is the parent's to report, and standard output is its report's.
  sys::unregisterHandlers();
  exitWhenOutOfMemory();
  sys::Process::PreventCoreFiles();
  std::signal(SIGXFSZ, SIG_IGN);
  dup2(STDERR_FILENO, STDOUT_FILENO);

  raw_fd_ostream Out(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  onDeepStack([&] { Out << Work.Run(); });
  _exit(Out.has_error() ? 1 : 0);
}

void Workers::add(Job Work) {
  const int64_t Priority = Work.Priority;
  Waiting.emplace(Priority, std::move(Work));
}

std::error_code Workers::start(Job &Work) {
  std::array<int, 2> Ends = {};
  if (pipe(Ends.data()) != 0)
    return errnoAsErrorCode();
  const auto [Reading, Writing] = Ends;
  const pid_t Parent = getpid();
  const pid_t Id = fork();
  if (Id == 0)
    runInChild(Work, Parent, Writing);
  const std::error_code Failure =
      Id < 0 ? errnoAsErrorCode() : std::error_code();
  close(Writing);
  if (Failure) {
    close(Reading);
    return Failure;
  }
  if (Work.Started)
    Work.Started();
  Running.push_back(
      {std::move(Work), Id, Reading, {}, std::chrono::steady_clock::now()});
  return {};
}

void Workers::startJobs() {
  // Whoever started samedev may ignore it, and then no status could be had.
  std::signal(SIGCHLD, SIG_DFL);
  while (!Waiting.empty() && Running.size() < Slots) {
    const std::error_code Failure = start(Waiting.begin()->second);
    // The system may have room again when another job has ended.
    if (Failure && !Running.empty())
      return;
    auto First = Waiting.extract(Waiting.begin());
    if (Failure)
      First.mapped().Done(
          {JobOutcome::Crashed, "no process for it: " + Failure.message()});
  }
}

/// Whether the pipe may yield more.
static bool readSome(int Pipe, std::string &Text) {
  std::array<char, size_t{64} << 10U> Chunk;
  const ssize_t Count =
      sys::RetryAfterSignal(-1, read, Pipe, Chunk.data(), Chunk.size());
  if (Count > 0)
    Text.append(Chunk.data(), Count);
  return Count > 0;
}

void Workers::reap(Process &Child) {
  JobOutcome &Outcome = Child.Outcome;
  if (Outcome.Kind == JobOutcome::TimedOut)
    kill(Child.Id, SIGKILL);
  int Status = -1;
  sys::RetryAfterSignal(-1, waitpid, Child.Id, &Status, 0);
  close(Child.Pipe);
  if (Outcome.Kind == JobOutcome::TimedOut) {
    Outcome.Text = "it ran out of time";
  } else if (WIFEXITED(Status) &&
             is_contained({OverLimitStatus, OutOfMemoryStatus},
                          WEXITSTATUS(Status))) {
    Outcome.Kind = WEXITSTATUS(Status) == OverLimitStatus
                       ? JobOutcome::OverLimit
                       : JobOutcome::Crashed;
    Outcome.Text = "out of memory";
  } else if (Status != 0) {
    Outcome.Kind = JobOutcome::Crashed;
    Outcome.Text = WIFSIGNALED(Status)
                       ? strsignal(WTERMSIG(Status))
                       : "exit status " + std::to_string(WEXITSTATUS(Status));
  }
}

std::vector<Workers::Process> Workers::awaitEnds() {
  std::vector<pollfd> Pipes;
  Pipes.reserve(Running.size());
  for (const Process &Child : Running)
    Pipes.push_back({Child.Pipe, POLLIN, 0});
  poll(Pipes.data(), Pipes.size(), Tick.count());
  const auto Now = std::chrono::steady_clock::now();

  std::vector<Process> Ended;
  std::vector<Process> Going;
  for (auto [Child, Pipe] : zip_equal(Running, Pipes)) {
    JobOutcome &Outcome = Child.Outcome;
    Outcome.Elapsed += std::min<std::chrono::duration<double>>(
        Now - std::exchange(Child.CountedUntil, Now), 2 * Tick);
    if (Pipe.revents == 0 && Limit.count() != 0 && Outcome.Elapsed > Limit)
      Outcome.Kind = JobOutcome::TimedOut;
    const bool GoesOn = Pipe.revents == 0 ? Outcome.Kind != JobOutcome::TimedOut
                                          : readSome(Child.Pipe, Outcome.Text);
    (GoesOn ? Going : Ended).push_back(std::move(Child));
  }
  Running = std::move(Going);
  return Ended;
}

void Workers::run() {
  for (startJobs(); !Running.empty(); startJobs())
    for (Process &Child : awaitEnds()) {
      reap(Child);
      Child.Work.Done(std::move(Child.Outcome));
    }
}

} // namespace samedev
