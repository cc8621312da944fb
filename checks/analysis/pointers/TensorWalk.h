// Walks a value, by its type, to the tensors in it.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_TENSORWALK_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_TENSORWALK_H

#include "checks/analysis/exec/Interpreter.h"

namespace samedev::analysis {

/// Types can refer to themselves, and pointers can form cycles.
inline constexpr unsigned MaxNesting = 8;

/// Which of a value's tensors are meant.
enum class Coverage : uint8_t {
  Held, ///< All that it holds.
  /// Those that the runtime's checks come to. Of a class, they are what its
  /// `TensorTraits` hands over, and a device stands for its tensor.
  Named,
  Compared, ///< Those of them that no marker lets pass.
  Marked,   ///< Those of them that a marker is on.
};

/// Gives `Visit` each defined tensor, and the condition on which it is there.
/// With `Quantify` the result says that all tensors satisfy `Visit`; without,
/// `Visit` sees an arbitrary element of each list whose length is not known.
Term walkTensors(Interpreter &I, llvm::ArrayRef<Operand> Values, Coverage Which,
                 bool Quantify,
                 llvm::function_ref<Term(Term When, Term Tensor)> Visit);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_TENSORWALK_H
