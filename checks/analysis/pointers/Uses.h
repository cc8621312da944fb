// Records the events in which the caller's tensors are used: by device work, by
// a library, and as the op returns.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_USES_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_USES_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// The work gets the memory that the arguments lead to, and that of `Tensors`.
void recordWork(RunContext &R, llvm::ArrayRef<Operand> Arguments,
                llvm::ArrayRef<Case> Streams, std::string What,
                llvm::SmallVector<Buffer> Tensors = {});

/// Records those of the caller's tensors that no pack check has named.
void recordUse(RunContext &R, llvm::ArrayRef<Buffer> Tensors,
               EventKind Kind = EventKind::Use);

void recordExit(RunContext &R);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_USES_H
