// Turns each kind of repair into edits. Each function yields the fix's title,
// or none if the text is not as the repair needs it.

#ifndef SAMEDEV_TOOL_FIX_FIXES_H
#define SAMEDEV_TOOL_FIX_FIXES_H

#include "tool/fix/Editor.h"

namespace samedev::fix {

using Title = std::optional<std::string>;

// CheckFixes.cpp

Title write(Editor &Out, const repair::AddCheck &Check, bool HasRuntime);
Title write(Editor &Out, const repair::ExtendCheck &Check, bool HasRuntime);
Title write(Editor &Out, const repair::RequireGpu &Check);

// GuardFixes.cpp

Title write(Editor &Out, const repair::AddGuard &Guard);
Title write(Editor &Out, const repair::MoveGuard &Move);

// CallFixes.cpp

Title write(Editor &Out, const repair::RewriteCall &Call);

} // namespace samedev::fix

#endif // SAMEDEV_TOOL_FIX_FIXES_H
