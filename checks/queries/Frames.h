// Picks the function in which a fault is best fixed, and words what leads
// there.

#ifndef SAMEDEV_CHECKS_QUERIES_FRAMES_H
#define SAMEDEV_CHECKS_QUERIES_FRAMES_H

#include "checks/analysis/domain/Trace.h"
#include "checks/report/Report.h"

namespace samedev {

using Arguments = llvm::SmallVector<const analysis::TensorArgument *>;

Position positionOf(analysis::Site Where);
/// Where a statement goes that must run before the rest of the function.
analysis::Site startOf(const analysis::StackFrame &Frame);

/// The innermost frame that is no lambda, or else the op's own.
const analysis::StackFrame *namedFrame(const analysis::StackFrame *Stack);
const analysis::StackFrame *commonFrame(const analysis::StackFrame *A,
                                        const analysis::StackFrame *B);
/// The frame that `Frame` calls on the way to `Stack`, if they differ.
const analysis::StackFrame *calleeOf(const analysis::StackFrame *Frame,
                                     const analysis::StackFrame *Stack);
/// Where, in `Frame`, the way leads to `At` in the innermost frame of `Stack`.
analysis::Site siteIn(const analysis::StackFrame *Frame,
                      const analysis::StackFrame *Stack, analysis::Site At);
/// Where the event's code is written, which may be in a macro's definition.
analysis::Site writtenAt(const analysis::Event &E);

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

/// Whether the pack check takes the tensor under its name.
bool canBeNamed(const analysis::TensorArgument &A);
std::optional<Insertion> checkFixIt(Position Where, const Arguments &Tensors,
                                    llvm::ArrayRef<std::string> Names);

/// The entry function's parameters, in their order.
std::vector<std::string> parametersOf(const Arguments &Tensors);

/// Notes for an event and the calls that lead to it, innermost first.
std::vector<Note> notesFor(const analysis::Event &E, std::string Message);

/// 'a', 'b' and 'c'.
std::string quotedList(llvm::ArrayRef<std::string> Names);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_FRAMES_H
