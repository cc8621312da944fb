// Respells what nvcc accepts and Clang does not.

#ifndef SAMEDEV_TOOL_TEXT_DIALECT_H
#define SAMEDEV_TOOL_TEXT_DIALECT_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace samedev {

/// Closes up the chevrons of launches written `<< <` and `>> >`, replaces
/// braced lists between them, drops a template parameter that a definition's
/// name repeats, and makes conditionals on `__NVCC__` hold in CUDA sources,
/// unless the text has its own for Clang. Every other token keeps the line and
/// column that an editor shows, which does not count a byte order mark. The
/// size stays the same.
std::string respellForClang(llvm::StringRef Text);

} // namespace samedev

#endif // SAMEDEV_TOOL_TEXT_DIALECT_H
