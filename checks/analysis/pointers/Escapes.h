// Runs the project's functions that get out of the op's hands: those that it
// gives to a library or to unseen code, returns, or stores for later.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_ESCAPES_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_ESCAPES_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// The thread that a function runs on. The current device belongs to it.
enum class Thread : uint8_t {
  Same,
  New,
  Unknown,
};

/// Runs `Body` with the device that is current on that thread, and then puts
/// this thread's back.
void runOnThread(RunContext &R, Thread Which, llvm::function_ref<void()> Body);

/// An object of the project's, as the function that calling it runs. Null if
/// it has no such function, or several.
Term asFunction(RunContext &R, const Operand &Object);

bool launchesWhenCalled(RunContext &R, const Operand &Callable);

/// Runs, or does not run, each function among the arguments of `Receiver`.
void runHandedOn(RunContext &R, llvm::ArrayRef<Operand> Arguments, Thread Which,
                 llvm::StringRef Receiver);

/// Registers as ops the functions among the arguments that may launch, since
/// the code that gets them may offer them to any caller.
void registerHandedOn(RunContext &R, llvm::ArrayRef<Operand> Arguments);

/// Runs the functions that an op leaves behind as it returns, under whichever
/// device a later caller has.
void runLeftBehind(RunContext &R, llvm::ArrayRef<Operand> Arguments,
                   const Operand &Result);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_ESCAPES_H
