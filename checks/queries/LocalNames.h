// How the functions on the way to an event name the op's tensors.

#ifndef SAMEDEV_CHECKS_QUERIES_LOCALNAMES_H
#define SAMEDEV_CHECKS_QUERIES_LOCALNAMES_H

#include "checks/queries/Frames.h"

namespace samedev {

using Arguments = llvm::SmallVector<const analysis::TensorArgument *>;

/// How a function names one of the op's tensors.
struct LocalName {
  std::string Text;
  /// The parameter's, from 1.
  size_t Position = 0;
  /// Whether it is just an `at::Tensor`, not an optional, a list or a field.
  bool IsPlain = false;
};

std::optional<LocalName> localName(analysis::Terms &T,
                                   const analysis::StackFrame &Frame,
                                   const analysis::TensorArgument &A);
/// As the frame names them, or else as the op does.
std::vector<std::string> localNames(analysis::Terms &T,
                                    const analysis::StackFrame &Frame,
                                    const Arguments &Tensors);
/// The innermost frame that is given all the tensors, or else the op's own.
const analysis::StackFrame *innermostWith(analysis::Terms &T,
                                          const analysis::StackFrame *Stack,
                                          const Arguments &Tensors);

/// The entry function's parameters, in their order.
std::vector<std::string> parametersOf(const Arguments &Tensors);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_LOCALNAMES_H
