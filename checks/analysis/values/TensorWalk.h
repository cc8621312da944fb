// Walks a value, by its type, to the tensors in it.

#ifndef SAMEDEV_CHECKS_ANALYSIS_VALUES_TENSORWALK_H
#define SAMEDEV_CHECKS_ANALYSIS_VALUES_TENSORWALK_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Types can refer to themselves, and pointers can form cycles.
inline constexpr unsigned MaxNesting = 8;
/// docs/internals/analysis.md states this limit.
inline constexpr size_t MaxBuffers = 2000;

/// Which of a value's tensors are meant.
enum class Coverage : uint8_t {
  Held, ///< All that it holds.
  /// Those that the runtime's checks come to. Of a class, they are what its
  /// `TensorTraits` hands over, and a device stands for its tensor.
  Named,
  Compared, ///< Those of them that no marker lets pass.
  Marked,   ///< Those of them that a marker is on.
};

/// The defined tensors in a value. An arbitrary element stands for a list whose
/// length is not known.
llvm::SmallVector<Buffer> tensorsIn(RunContext &R,
                                    llvm::ArrayRef<Operand> Values,
                                    Coverage Which = Coverage::Held);

/// A condition that implies that every defined tensor in the values has the
/// property.
Term allTensors(RunContext &R, llvm::ArrayRef<Operand> Values,
                llvm::function_ref<Term(const TensorParts &)> Property,
                Coverage Which = Coverage::Held);

/// The same, for a property that depends on the tensor's type.
Term allTensorsByType(
    RunContext &R, llvm::ArrayRef<Operand> Values,
    llvm::function_ref<Term(const TensorParts &, TypeRef)> Property);

/// Adds a buffer for each device that the tensor can be on, until there are
/// more than `MaxBuffers`.
void addBuffers(Terms &T, Term When, Term Tensor,
                llvm::SmallVector<Buffer> &Found);

/// Adds the tensors whose device index the value can be, or holds in a field.
void addDevices(Terms &T, Term Value, llvm::SmallVector<Buffer> &Found);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_VALUES_TENSORWALK_H
