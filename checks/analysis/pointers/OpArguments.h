// The list of the op's tensor arguments, and what has been noted of each.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_OPARGUMENTS_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_OPARGUMENTS_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Adds the tensors in a parameter, whose value is a symbol, to the op's.
void addArguments(RunContext &R, const Operand &Symbol,
                  llvm::StringRef Parameter);

/// The same for a value on a boxed kernel's stack, which has no name yet.
void addBoxedArguments(RunContext &R, const Operand &Symbol);

/// A boxed kernel's arguments go by the names of the function that it unboxes
/// them for.
void nameBoxedArguments(RunContext &R, const LinkedFunction &F, size_t Position,
                        Term Value);

// Flags that say what has happened to a caller's tensor, or to a list of them.
inline constexpr llvm::StringLiteral NamedFlag = "named in a one-line check";
inline constexpr llvm::StringLiteral AnyDeviceFlag = "allowed on any device";
inline constexpr llvm::StringLiteral PinnedFlag = "pinned in place";
inline constexpr llvm::StringLiteral MovedFlag = "moved in place";
inline constexpr llvm::StringLiteral AnyPackCheckFlag = "any one-line check";

/// Whether the flag is set for the tensor, or for the whole list that it is in.
Term hasFlag(RunContext &R, llvm::StringRef Name, Term Tensor);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_OPARGUMENTS_H
