// Finds the way around the stacks of calls that lead to events.

#ifndef SAMEDEV_CHECKS_QUERIES_FRAMES_H
#define SAMEDEV_CHECKS_QUERIES_FRAMES_H

#include "checks/analysis/domain/Trace.h"
#include "checks/report/Position.h"

namespace samedev {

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

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_FRAMES_H
