// Finds the macros with which a file checks devices, so that new checks look
// like the old.

#ifndef SAMEDEV_TOOL_FIX_OWNMACROS_H
#define SAMEDEV_TOOL_FIX_OWNMACROS_H

#include "tool/fix/LexedFile.h"

namespace samedev::fix {

/// Each yields the name of a macro that the file has defined at `Use`, and that
/// makes this check of its arguments and no other. Empty if there is none.
llvm::StringRef findGpuMacro(const LexedFile &File, const Token &Use);
llvm::StringRef findSameDeviceMacro(const LexedFile &File, const Token &Use);

} // namespace samedev::fix

#endif // SAMEDEV_TOOL_FIX_OWNMACROS_H
