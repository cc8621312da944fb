// The door from Clang to the rest of the linter: a frontend action that lowers
// one translation unit to facts.

#ifndef SAMEDEV_CHECKS_FRONTEND_EXTRACT_EXTRACT_H
#define SAMEDEV_CHECKS_FRONTEND_EXTRACT_EXTRACT_H

#include "checks/model/Declarations.h"
#include "checks/parsed/ParsedFile.h"
#include <memory>

namespace clang {
class Decl;
class FrontendAction;
} // namespace clang

namespace samedev {

/// Whether the facts are the same without this function's body: true for
/// device code, and for library code, which is whatever lies in system headers.
bool canSkipBody(const clang::Decl &D);

/// The action takes over the compiler's diagnostics, and decides which errors
/// spoil one function and which the whole file. It skips bodies if the
/// invocation sets `SkipFunctionBodies`. Precompiled headers must hold library
/// code only: their declarations are not searched for ops or definitions.
std::unique_ptr<clang::FrontendAction>
createExtractAction(ParsedFile &Result, const model::Declarations &Settings);

} // namespace samedev

#endif // SAMEDEV_CHECKS_FRONTEND_EXTRACT_EXTRACT_H
