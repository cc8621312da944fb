// Collects the compiler's errors, and decides what each one spoils.

#ifndef SAMEDEV_CHECKS_EXTRACT_ERRORLOG_H
#define SAMEDEV_CHECKS_EXTRACT_ERRORLOG_H

#include "clang/Basic/Diagnostic.h"
#include <string>
#include <vector>

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace samedev::extract {

class Builder;

class ErrorLog : public clang::DiagnosticConsumer {
public:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Marks the lowered functions that hold an error as broken. An error that
  /// lies in none of `Contained`, the project's functions and device variables,
  /// may have changed the meaning of anything, and fails the file.
  void apply(Builder &B, llvm::ArrayRef<const clang::Decl *> Contained) const;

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
  };

  std::vector<Error> Errors;
  bool NotesBelongToError = false;
};

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_EXTRACT_ERRORLOG_H
