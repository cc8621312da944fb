// Lays new code out as the project's .clang-format says.

#ifndef SAMEDEV_TOOL_FIX_FORMATTING_H
#define SAMEDEV_TOOL_FIX_FORMATTING_H

#include "clang/Tooling/Core/Replacement.h"

namespace samedev {

/// Formats the lines that the edits write, and sorts the includes that they
/// add. The edits stay as they are if no style applies to the file, or on an
/// error.
llvm::Error applyProjectStyle(llvm::StringRef Path, llvm::StringRef Text,
                              clang::tooling::Replacements &Edits);

} // namespace samedev

#endif // SAMEDEV_TOOL_FIX_FORMATTING_H
