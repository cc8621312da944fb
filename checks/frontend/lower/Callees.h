// Finds the project's function that a library would call. Library bodies are
// skipped, so `make_unique`, `std::function` and their kin instantiate nothing
// by themselves: overload resolution is run here instead.

#ifndef SAMEDEV_CHECKS_FRONTEND_LOWER_CALLEES_H
#define SAMEDEV_CHECKS_FRONTEND_LOWER_CALLEES_H

#include "clang/AST/OperationKinds.h"
#include "clang/AST/Type.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang {
class CXXRecordDecl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace samedev::extract {

// Argument types are lvalue references for lvalues. A result is null where
// there is no such function.

/// Gives the function a body, if a template or the language defines one.
void instantiate(clang::Sema &S, const clang::FunctionDecl &F);

const clang::FunctionDecl *
findCallOperator(clang::Sema &S, clang::QualType Object,
                 llvm::ArrayRef<clang::QualType> Arguments,
                 clang::SourceLocation Loc);

const clang::FunctionDecl *
findConstructor(clang::Sema &S, clang::QualType Class,
                llvm::ArrayRef<clang::QualType> Arguments,
                clang::SourceLocation Loc);

/// The overload that `Left Operator Right` calls.
const clang::FunctionDecl *findOperator(clang::Sema &S,
                                        clang::BinaryOperatorKind Operator,
                                        clang::QualType Left,
                                        clang::QualType Right,
                                        clang::SourceLocation Loc);

const clang::FunctionDecl *findMethod(clang::Sema &S,
                                      clang::CXXRecordDecl &Class,
                                      llvm::StringRef Name,
                                      llvm::ArrayRef<clang::QualType> Arguments,
                                      clang::SourceLocation Loc);

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_LOWER_CALLEES_H
