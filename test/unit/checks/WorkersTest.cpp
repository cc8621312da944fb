// How a job ends, as the pool reports it.

#include "checks/support/Workers.h"
#include "checks/support/MemoryLimit.h"
#include <csignal>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/wait.h>

using namespace samedev;

static JobOutcome outcomeOf(llvm::unique_function<std::string()> Run) {
  JobOutcome Result;
  Workers Pool(1, {});
  Pool.add({0, std::move(Run), {}, [&](JobOutcome End) {
              Result = std::move(End);
            }});
  Pool.run();
  return Result;
}

/// As a library does that survives a failed allocation.
static JobOutcome mapUnderLimit(size_t Mebibytes, unsigned Limit) {
  return outcomeOf([=] {
    const MemoryLimit Bound(Limit);
    std::ignore = mmap(nullptr, Mebibytes << 20U, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    MemoryLimit::exitIfExhausted();
    return std::string("done");
  });
}

TEST(Workers, ReportsACrash) {
  EXPECT_EQ(outcomeOf([]() -> std::string { std::abort(); }).Kind,
            JobOutcome::Crashed);
}

TEST(Workers, LimitsOnlyWhatAJobAdds) {
  EXPECT_EQ(mapUnderLimit(128, 256).Text, "done");
}

TEST(Workers, NoticesAFailedAllocationThatWasSurvived) {
  EXPECT_EQ(mapUnderLimit(512, 256).Kind, JobOutcome::OverLimit);
}

TEST(Workers, TakesZeroForNoLimit) {
  EXPECT_EQ(mapUnderLimit(512, 0).Text, "done");
}

TEST(Workers, HearsOfAJobThatEndsBeforeAnyoneWaitsThoughSignalsAreIgnored) {
  std::signal(SIGCHLD, SIG_IGN);
  JobOutcome Result;
  Workers Pool(1, {});
  Pool.add({0,
            [] { return std::string("done"); },
            {},
            [&](JobOutcome End) { Result = std::move(End); }});
  Pool.startJobs();
  siginfo_t Ended = {};
  waitid(P_ALL, 0, &Ended, WEXITED | WNOWAIT);
  Pool.run();
  EXPECT_EQ(Result.Kind, JobOutcome::Finished);
  EXPECT_EQ(Result.Text, "done");
}
