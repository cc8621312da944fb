// Asks the solver for the smallest call that shows a fault.

#ifndef SAMEDEV_CHECKS_LINT_EXAMPLES_H
#define SAMEDEV_CHECKS_LINT_EXAMPLES_H

#include "checks/rules/RuleContext.h"

namespace samedev {

/// None for a fault that does no harm. `Ambient` is the device that is current
/// as the user calls the op, which for a backward pass is the forward one.
std::optional<Example> findExample(RuleContext &C, analysis::Solver &Z,
                                   const RuleFinding &F,
                                   analysis::Term Ambient);

} // namespace samedev

#endif // SAMEDEV_CHECKS_LINT_EXAMPLES_H
