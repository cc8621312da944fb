// Collects the compiler's errors, and decides what each one spoils.

#ifndef SAMEDEV_CHECKS_FRONTEND_EXTRACT_ERRORLOG_H
#define SAMEDEV_CHECKS_FRONTEND_EXTRACT_ERRORLOG_H

#include "clang/Basic/Diagnostic.h"
#include <optional>
#include <string>
#include <vector>

namespace clang {
class Decl;
class Sema;
class Token;
} // namespace clang

namespace samedev::extract {

class Builder;
class SkippedRegions;

class ErrorLog : public clang::DiagnosticConsumer {
public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// To be called with each token on its way to the parser, which says nothing
  /// of a brace that is missing in a body that it skips.
  void noteToken(const clang::Token &Next);

  /// Marks the lowered functions that hold an error as broken, and lists the
  /// launches that an error hides as omissions. An error fails the file if it
  /// may hide a registration, or lies in no function or device variable, since
  /// it may then have changed the meaning of anything. A missing header fails
  /// it too, but leaves the functions that compile with a caveat.
  /// `Declarations` are the project's functions and variables.
  void apply(Builder &B, llvm::ArrayRef<const clang::Decl *> Declarations,
             SkippedRegions &Text) const;

  /// Why parsing never began, or stopped.
  std::string firstMessage() const;

  /// Tells errors inside library functions from those between them.
  const clang::Sema *Parser = nullptr;

private:
  struct Error {
    std::string Message;
    std::string MissingHeader;
    clang::SourceLocation Loc;
    /// `Loc`, or else the project's code that asked for the instantiation.
    clang::SourceLocation ProjectLoc;
    bool IsInFunction = false;
    /// Whether a declaration begins as the call of a macro does.
    bool MayBeMacro = false;
  };

  std::optional<Error>
  findFatal(Builder &B, llvm::ArrayRef<const clang::Decl *> Declarations,
            SkippedRegions &Text) const;

  std::vector<Error> Errors;
  std::vector<clang::SourceLocation> OpenBraces;
  bool NotesBelongToError = false;
};

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_EXTRACT_ERRORLOG_H
