// Finds launches and registrations in code that has no syntax tree, because a
// conditional skipped it or an error spoilt it.

#ifndef SAMEDEV_CHECKS_FRONTEND_EXTRACT_RAWCODE_H
#define SAMEDEV_CHECKS_FRONTEND_EXTRACT_RAWCODE_H

#include "clang/Lex/Token.h"
#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace samedev::extract {

/// A directive with its continuations, or a line of code.
struct RawLine {
  std::vector<clang::Token> Tokens;

  /// Its name, if it is a directive.
  clang::tok::PPKeywordKind directive() const;
  /// What follows a directive's name.
  llvm::ArrayRef<clang::Token> operands() const {
    return llvm::ArrayRef(Tokens).drop_front(2);
  }
};

/// The file as it is written, with keywords told from identifiers.
std::vector<RawLine> lexLines(clang::Preprocessor &PP, clang::FileID File);

/// Empty unless the token is an identifier.
llvm::StringRef nameOf(const clang::Token &Word);

struct RawSites {
  unsigned Launches = 0;
  bool Registers = false;
  /// The first of either; invalid if there is none.
  clang::SourceLocation First;
};

/// It follows the project's macros, and not those of libraries.
RawSites findSites(const clang::Preprocessor &PP,
                   llvm::ArrayRef<clang::Token> Code);

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_EXTRACT_RAWCODE_H
