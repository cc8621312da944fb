// Finds where a source that is parsed on a wide preamble names a declaration
// from a header that it does not include. On its own, such a source would mean
// something else, or not compile.

#ifndef SAMEDEV_TOOL_PREAMBLE_LEAKEDDECLS_H
#define SAMEDEV_TOOL_PREAMBLE_LEAKEDDECLS_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <string>

namespace clang {
class ASTContext;
} // namespace clang

namespace samedev {

/// `HeaderIds` has the sorted `Id`s of the source's own library headers. Yields
/// the first such name; empty if there is none.
std::string findLeakedDecl(clang::ASTContext &Context,
                           llvm::ArrayRef<uint64_t> HeaderIds);

} // namespace samedev

#endif // SAMEDEV_TOOL_PREAMBLE_LEAKEDDECLS_H
