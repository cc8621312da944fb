#include "tool/parse/Schedule.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/thread.h"
#include <algorithm>
#include <condition_variable>
#include <list>
#include <mutex>
#include <vector>

using namespace llvm;

namespace samedev {

void runTasks(ArrayRef<Task> Tasks, unsigned Jobs) {
  // Only the pages that deep recursion touches take up memory. LLVM's thread
  // pool has no way to ask for a size.
  constexpr std::optional<unsigned> StackBytes = 256U << 20U;

  std::mutex Lock;
  std::condition_variable Changed;
  std::vector<bool> Done(Tasks.size());
  std::list<size_t> Waiting;
  append_range(Waiting, seq(Tasks.size()));

  const auto Work = [&] {
    std::unique_lock Guard(Lock);
    while (!Waiting.empty()) {
      const auto Ready = find_if(Waiting, [&](size_t Index) {
        const std::optional<size_t> After = Tasks[Index].After;
        return !After || Done[*After];
      });
      if (Ready == Waiting.end()) {
        Changed.wait(Guard);
        continue;
      }
      const size_t Index = *Ready;
      Waiting.erase(Ready);
      Guard.unlock();
      Tasks[Index].Run();
      Guard.lock();
      Done[Index] = true;
      Changed.notify_all();
    }
  };

  std::vector<llvm::thread> Threads;
  while (Threads.size() < std::min<size_t>(Jobs, Tasks.size()))
    Threads.emplace_back(StackBytes, Work);
  for (llvm::thread &Thread : Threads)
    Thread.join();
}

} // namespace samedev
