// Turns each kind of fix into edits. Each function yields the fix's title,
// or none if the text is not as the fix needs it.

#ifndef SAMEDEV_TOOL_FIX_FIXES_H
#define SAMEDEV_TOOL_FIX_FIXES_H

#include "tool/fix/FixBuilder.h"

namespace samedev::fix {

using Title = std::optional<std::string>;

// CheckFixes.cpp

Title write(FixBuilder &Out, const plan::AddCheck &Check, bool HasRuntime);
Title write(FixBuilder &Out, const plan::ExtendCheck &Check, bool HasRuntime);
Title write(FixBuilder &Out, const plan::RequireGpu &Check);

// GuardFixes.cpp

Title write(FixBuilder &Out, const plan::AddGuard &Guard);
Title write(FixBuilder &Out, const plan::MoveGuard &Move);

// CallFixes.cpp

Title write(FixBuilder &Out, const plan::RewriteCall &Call);

} // namespace samedev::fix

#endif // SAMEDEV_TOOL_FIX_FIXES_H
