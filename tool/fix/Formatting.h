// Lays new code out as the project's .clang-format says.

#ifndef SAMEDEV_TOOL_FIX_FORMATTING_H
#define SAMEDEV_TOOL_FIX_FORMATTING_H

#include "clang/Tooling/Core/Replacement.h"

namespace samedev {

/// The edits to the file's `Text`, with the lines that they write formatted,
/// and the includes that they add sorted. They stay as they are if no style
/// applies to the file, or if it cannot be read.
clang::tooling::Replacements
withProjectStyle(llvm::StringRef Path, llvm::StringRef Text,
                 const clang::tooling::Replacements &Edits);

} // namespace samedev

#endif // SAMEDEV_TOOL_FIX_FORMATTING_H
