// Finds the tensors and the memory that can be reached from a value, and
// records the events that are about them.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_POINTSTO_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_POINTSTO_H

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/exec/Interpreter.h"
#include "checks/analysis/pointers/TensorWalk.h"

namespace samedev::analysis {

/// The defined tensors in a value. An arbitrary element stands for a list whose
/// length is not known.
llvm::SmallVector<Buffer> tensorsIn(Interpreter &I,
                                    llvm::ArrayRef<Operand> Values,
                                    Coverage Which = Coverage::Held);

/// A condition that implies that every defined tensor in the values has the
/// property.
Term allTensors(Interpreter &I, llvm::ArrayRef<Operand> Values,
                llvm::function_ref<Term(const TensorParts &)> Property,
                Coverage Which = Coverage::Held);

/// What a function could act on if it were given these: tensors, their memory,
/// and their devices.
llvm::SmallVector<Buffer> exposedBy(Interpreter &I,
                                    llvm::ArrayRef<Operand> Values);

/// Whether any of the values is an address of numbers whose origin is not
/// known.
bool hasUnknownMemory(Interpreter &I, llvm::ArrayRef<Operand> Values);

/// Adds the tensors in a parameter, whose value is a symbol, to the op's.
void addArguments(Interpreter &I, const Operand &Symbol,
                  llvm::StringRef Parameter);
/// The parameter's name for a value on a boxed kernel's stack.
std::string unboxedName(Term Value);

/// The work gets the memory that the arguments lead to, and that of `Tensors`.
void recordWork(Interpreter &I, llvm::ArrayRef<Operand> Arguments,
                llvm::ArrayRef<Case> Streams, std::string What,
                llvm::SmallVector<Buffer> Tensors = {});
/// The tensors whose memory a value points into.
llvm::SmallVector<Buffer> memoryIn(Interpreter &I,
                                   llvm::ArrayRef<Operand> Values);
/// Does nothing unless the values are tensors' devices.
void recordComparison(Interpreter &I, Term A, Term B);
/// Records those of the caller's tensors that no pack check has named.
void recordUse(Interpreter &I, llvm::ArrayRef<Buffer> Tensors,
               EventKind Kind = EventKind::Use);
void recordExit(Interpreter &I);

// Flags that say what has happened to a caller's tensor, or to a list of them.
inline constexpr llvm::StringLiteral NamedFlag = "named in a one-line check";
inline constexpr llvm::StringLiteral AnyDeviceFlag = "allowed on any device";
inline constexpr llvm::StringLiteral PinnedFlag = "pinned in place";
inline constexpr llvm::StringLiteral AnyPackCheckFlag = "any one-line check";

/// Whether the flag is set for the tensor, or for the whole list that it is in.
Term hasFlag(Interpreter &I, llvm::StringRef Name, Term Tensor);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_POINTSTO_H
