// Finds the code that depends on a macro whose value is only a stand-in.

#ifndef SAMEDEV_CHECKS_FRONTEND_EXTRACT_STANDINS_H
#define SAMEDEV_CHECKS_FRONTEND_EXTRACT_STANDINS_H

#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class CompilerInstance;
class FunctionDecl;
class Preprocessor;
} // namespace clang

namespace samedev::extract {

class Builder;

llvm::StringSet<> findStandIns(const clang::Preprocessor &PP);

class StandIns final : public clang::PPCallbacks {
public:
  /// The preprocessor owns the result.
  static StandIns &watch(clang::CompilerInstance &Compiler);

  /// Gives a caveat to each host function that uses a stand-in, and to the file
  /// if anything else does but device code.
  void apply(Builder &B) const;

  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Macro,
                    clang::SourceRange Range,
                    const clang::MacroArgs *Arguments) override;

private:
  struct Use {
    llvm::StringRef Macro;
    clang::SourceLocation Loc;
    /// Null outside a function's body.
    const clang::FunctionDecl *In;
  };

  explicit StandIns(clang::CompilerInstance &Compiler);

  clang::CompilerInstance &Compiler;
  llvm::StringSet<> Macros;
  std::vector<Use> Uses;
};

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_EXTRACT_STANDINS_H
