// Records how a function is written, as far as fixes need to know.

#ifndef SAMEDEV_CHECKS_FRONTEND_LOWER_SYNTAX_H
#define SAMEDEV_CHECKS_FRONTEND_LOWER_SYNTAX_H

#include "checks/frontend/lower/Builder.h"
#include "clang/AST/Stmt.h"

namespace samedev::extract {

/// What reads as one statement, though a macro may make several of it.
struct WrittenStatement {
  clang::SourceLocation Start;
  llvm::ArrayRef<const clang::Stmt *> Parts;
};

/// None if the block itself comes from a macro.
llvm::SmallVector<WrittenStatement>
writtenStatements(const clang::SourceManager &SM,
                  const clang::CompoundStmt &Block);

/// Visits all inside `Root` but lambdas' bodies, which are functions of their
/// own. Each node comes with those around it, outermost first.
void forEachNode(
    const clang::Stmt *Root,
    llvm::function_ref<void(const clang::Stmt &Node,
                            llvm::ArrayRef<const clang::Stmt *> Around)>
        Visit);

/// Whether a host function is compiled for the GPU too, where ATen is not.
bool isAlsoForDevice(const clang::FunctionDecl &F);

BodySyntax describeBody(Builder &B, const clang::FunctionDecl &F);
/// Adds to the file's tables of calls and guards.
void describeCalls(Builder &B, const clang::FunctionDecl &F);
void describeGuards(Builder &B, const clang::CompoundStmt &Block);

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_LOWER_SYNTAX_H
