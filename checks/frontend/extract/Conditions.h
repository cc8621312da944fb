// Finds the macros that a build could define to make some conditions of the
// preprocessor come out as wanted.

#ifndef SAMEDEV_CHECKS_FRONTEND_EXTRACT_CONDITIONS_H
#define SAMEDEV_CHECKS_FRONTEND_EXTRACT_CONDITIONS_H

#include "checks/frontend/extract/RawCode.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>

namespace samedev::extract {

struct Requirement {
  /// An `#if`, `#ifdef`, `#ifndef`, or one of their `#elif` forms.
  const RawLine *Directive;
  bool Holds;
};

using Definitions = std::map<llvm::StringRef, int64_t>;

/// The fewest definitions that may meet all requirements, of macros that are
/// stand-ins, or undefined now and that `IsOpen` accepts. It is empty if none
/// would help. Each macro that it looks at is announced as by the `defined`
/// operator.
Definitions findDefinitions(clang::Preprocessor &PP,
                            llvm::ArrayRef<Requirement> Requirements,
                            llvm::function_ref<bool(llvm::StringRef)> IsOpen);

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_EXTRACT_CONDITIONS_H
