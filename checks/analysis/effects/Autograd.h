// Runs the backward pass of an autograd function.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EFFECTS_AUTOGRAD_H
#define SAMEDEV_CHECKS_ANALYSIS_EFFECTS_AUTOGRAD_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Runs the backward pass that a call of `forward` has just set up.
void runBackward(RunContext &R, const LinkedFunction &Declared, Term Context,
                 const Operand &Result);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EFFECTS_AUTOGRAD_H
