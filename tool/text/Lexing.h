// Tells code from comments and literals, in C++ that is not preprocessed.

#ifndef SAMEDEV_TOOL_TEXT_LEXING_H
#define SAMEDEV_TOOL_TEXT_LEXING_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <string>

namespace samedev {

/// The offset of the newline that ends the line, past any continuations.
size_t endOfLogicalLine(llvm::StringRef Text, size_t At);

/// The text with comments and the insides of literals turned into spaces. Every
/// other byte keeps its offset.
std::string blankCommentsAndLiterals(llvm::StringRef Text);

/// Visits the identifiers of text that has no comments or literals.
void forEachIdentifier(llvm::StringRef Code,
                       llvm::function_ref<void(llvm::StringRef)> Visit);

} // namespace samedev

#endif // SAMEDEV_TOOL_TEXT_LEXING_H
