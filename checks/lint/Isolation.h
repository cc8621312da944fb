// Loads the extension and judges its ops in processes of their own, each with
// bounded memory, so that a crash or exhaustion costs one module or one op.

#ifndef SAMEDEV_CHECKS_LINT_ISOLATION_H
#define SAMEDEV_CHECKS_LINT_ISOLATION_H

#include "checks/lint/Verdict.h"
#include "checks/support/Workers.h"
#include <atomic>

namespace samedev {

/// Remembers the functions on which loading has died, and leaves them out.
class Loader {
public:
  Loader(const Loader &) = delete;
  Loader &operator=(const Loader &) = delete;
  ~Loader();

  /// Runs `Lint` in a new process, and again whenever that dies in `load`.
  static ModuleResult
  supervise(const LintOptions &Options, CachedVerdicts &Earlier,
            llvm::function_ref<ModuleResult(const Loader &)> Lint);

  /// Adds to `All` an unverified op for each module that it leaves out.
  std::unique_ptr<analysis::Extension> load(const analysis::Program &P,
                                            std::vector<Verdict> &All) const;

private:
  explicit Loader(const LintOptions &Options);

  const LintOptions &Options;
  /// The index of the function that is being run, or -1. Processes share it.
  std::atomic<int64_t> *Running;
  std::map<int64_t, JobOutcome> Deaths;
};

/// Calls `Done` once for each of `Ops`, in any order. An op whose process dies
/// is unverified, and its result is not to be kept, since that may not
/// recur.
void judgeInWorkers(const analysis::Extension &E,
                    llvm::ArrayRef<const ParsedFile *> Files,
                    llvm::ArrayRef<const analysis::EntryPoint *> Ops,
                    const LintOptions &Options,
                    const analysis::KnownAnswers &Known,
                    llvm::function_ref<void(const analysis::EntryPoint &,
                                            OpResult, bool HasDied)>
                        Done);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_ISOLATION_H
