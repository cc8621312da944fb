// Notes what the project's code sees of macros that are not its own. If a parse
// on a preamble sees what a scan of the source alone saw, both read the same
// tokens.

#ifndef SAMEDEV_TOOL_PREAMBLE_MACROUSES_H
#define SAMEDEV_TOOL_PREAMBLE_MACROUSES_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <map>
#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace samedev {

/// The name of each macro that is expanded or tested, by a hash of the name,
/// the definition or its absence, and the number of includes read so far.
using MacroUses = std::map<uint64_t, std::string>;

/// `Uses` must outlive the preprocessor's work.
void recordMacroUses(clang::Preprocessor &PP, MacroUses &Uses);

} // namespace samedev

#endif // SAMEDEV_TOOL_PREAMBLE_MACROUSES_H
