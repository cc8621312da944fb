// Chooses the repair for each kind of finding. Each function yields none where
// the repair might not compile, or might break an op that is otherwise right.

#ifndef SAMEDEV_CHECKS_FIXES_PLANS_H
#define SAMEDEV_CHECKS_FIXES_PLANS_H

#include "checks/queries/RuleContext.h"

namespace samedev::repair {

// Names.cpp

std::optional<Body> bodyOf(const analysis::Activation &Frame);
/// How new code at the top of the frame's function would refer to the tensor.
std::optional<TensorName> nameIn(RuleContext &C,
                                 const analysis::Activation &Frame,
                                 const analysis::TensorArgument &A);

// Checks.cpp

std::optional<Repair> addCheck(RuleContext &C,
                               const analysis::Activation &Frame,
                               const Arguments &Tensors);
/// In the op's own function, which is somewhere in `Stack`.
std::optional<Repair> addPackCheck(RuleContext &C,
                                   const analysis::Activation *Stack,
                                   const Arguments &Tensors);
/// `End` is where the check would take another argument. `Use` may be null.
std::optional<Repair>
extendCheck(RuleContext &C, const analysis::Activation &Frame,
            const analysis::Event &Check, analysis::Site End,
            const analysis::Event *Use, const Arguments &Tensors);
std::optional<Repair> requireGpu(RuleContext &C,
                                 const analysis::Activation &Frame,
                                 const analysis::TensorArgument &A);

// Guards.cpp

/// In `Frame`, or as far above it as it takes.
std::optional<Repair> addGuard(RuleContext &C,
                               const analysis::Activation *Frame,
                               const analysis::Event &Work);
std::optional<Repair> moveGuard(RuleContext &C, const analysis::Event &Work,
                                analysis::Site Guard, analysis::Site Obtained);

// Calls.cpp

std::optional<Repair> passStream(RuleContext &C, analysis::Site Call);
std::optional<Repair> replaceType(analysis::Site Call);

} // namespace samedev::repair

#endif // SAMEDEV_CHECKS_FIXES_PLANS_H
