// Runs Clang's raw lexer over C++ that is not preprocessed. As for that lexer,
// any text must be followed by a null byte.

#ifndef SAMEDEV_TOOL_TEXT_LEXING_H
#define SAMEDEV_TOOL_TEXT_LEXING_H

#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace samedev {

struct RawToken {
  /// A part of the text that is lexed.
  llvm::StringRef Text;
  /// A keyword is a `raw_identifier`.
  clang::tok::TokenKind Kind;
  /// Whether it is the first of its logical line, comments aside.
  bool StartsLine = false;
};

/// Visits tokens and comments, until `Visit` returns false.
void forEachToken(llvm::StringRef Text,
                  llvm::function_ref<bool(const RawToken &)> Visit);

void forEachIdentifier(llvm::StringRef Text,
                       llvm::function_ref<void(llvm::StringRef)> Visit);

} // namespace samedev

#endif // SAMEDEV_TOOL_TEXT_LEXING_H
