// Follows a value, whatever its type, to the memory that it points into.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_POINTSTO_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_POINTSTO_H

#include "checks/analysis/values/TensorWalk.h"
#include "checks/analysis/values/Values.h"

namespace samedev::analysis {

/// All that device work can reach.
struct ReachableMemory {
  llvm::SmallVector<Buffer> Buffers;
  /// When something is reached that was lost track of.
  Term IsLost;
  /// The unknown values of statics and globals that are reached.
  llvm::SmallVector<Case> Globals;
  /// The strides and device properties that are.
  llvm::SmallVector<Term> Sources;
};

/// What work reaches through its arguments or without any, beside `Known`.
ReachableMemory reachedByWork(RunContext &R, llvm::ArrayRef<Operand> Arguments,
                              llvm::SmallVector<Buffer> Known);

/// The tensors whose memory a value points into.
llvm::SmallVector<Buffer> memoryIn(RunContext &R,
                                   llvm::ArrayRef<Operand> Values);

/// What a function could act on if it were given these: tensors, their memory,
/// and their devices.
llvm::SmallVector<Buffer> exposedBy(RunContext &R,
                                    llvm::ArrayRef<Operand> Values);

/// Whether any of the values is an address of numbers whose origin is not
/// known.
bool hasUnknownMemory(RunContext &R, llvm::ArrayRef<Operand> Values);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_POINTSTO_H
