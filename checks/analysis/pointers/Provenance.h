// Where pointers and streams come from. One that does not resolve to a tensor,
// an allocation, the host's memory or null is a doubt. Nothing needs to mark it
// as it is made: its type gives it away, as it reaches work or loses that type.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_PROVENANCE_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_PROVENANCE_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Which pointers may lead to a GPU's memory.
enum class PointerUse : uint8_t {
  Kernel,  ///< All of them.
  Library, ///< All but those to classes that are only declared.
  Host,    ///< Only those to `void` or to numbers, and not to text.
};

/// The same value, with each pointer of unknown origin in it made a place in
/// unknown memory, which stays visible without its type. The op's own objects
/// that it points to are treated so in place.
Term markUnknownPointers(RunContext &R, Term Value, TypeRef Type,
                         PointerUse Use);

/// The arguments' values, marked in that way.
llvm::SmallVector<Operand>
markUnknownPointers(RunContext &R, llvm::ArrayRef<Operand> Arguments,
                    PointerUse Use);

/// A pointer of that type, as it is cast to a number or to another pointer.
Term eraseType(RunContext &R, Term Pointer, TypeRef Type, bool ToNumber);

/// A number or a pointer to `void`, as it is cast to a pointer of that type.
Term toPointer(RunContext &R, Term Value, TypeRef Type, bool FromNumber);

/// Whether a place that is no choice lies in memory of unknown origin.
bool isInUnknownMemory(RunContext &R, Term Place);

/// Whether a stream or handle that is no choice was obtained by the op, passed
/// by its caller or kept in a global, which are all for rules to judge.
bool isKnownStream(Term Stream);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_PROVENANCE_H
