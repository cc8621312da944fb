// Fills a file's tables of strings, types, functions and globals. A function or
// global is lowered once something refers to it.

#ifndef SAMEDEV_CHECKS_FRONTEND_LOWER_BUILDER_H
#define SAMEDEV_CHECKS_FRONTEND_LOWER_BUILDER_H

#include "checks/model/Declarations.h"
#include "checks/parsed/ParsedFile.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace clang {
class Sema;
} // namespace clang

namespace samedev::extract {

/// Qualified, without inline namespaces and template arguments.
std::string qualifiedName(const clang::NamedDecl &D);

/// A closure's fields have no names, so they go by position.
std::string fieldName(const clang::FieldDecl &Field);

/// A class's or a function's template arguments, with packs spread out.
llvm::SmallVector<clang::TemplateArgument>
templateArguments(const clang::Decl *D);

/// The types among them.
llvm::SmallVector<clang::QualType> typeArguments(const clang::Decl *D);

bool isLibrary(const clang::Decl &D);

/// Whether each GPU has its own copy of the variable, or all share one.
bool isOnDevice(const clang::Decl &D);

/// Whether only the GPU runs this function.
bool isDeviceCode(const clang::FunctionDecl &F);

class Builder {
public:
  Builder(clang::Sema &S, clang::ASTContext &Context, ParsedFile &File,
          const model::Declarations &Settings)
      : S(S), Context(Context), File(File), Settings(Settings) {}

  facts::StringId string(llvm::StringRef Text);
  facts::Location location(clang::SourceLocation Loc);
  facts::Location location(const clang::CUDAKernelCallExpr &Launch);
  /// Nowhere, unless the token is written in the body of a project's macro.
  facts::Location locationInMacro(clang::SourceLocation Loc);
  /// Drops references and qualifiers.
  facts::TypeId type(clang::QualType T);
  facts::FunctionId function(const clang::FunctionDecl &Any);
  /// A library function that stands for reading or writing a tensor's field.
  facts::FunctionId fieldAccess(const clang::FieldDecl &Field, bool Writes);
  facts::GlobalId global(const clang::VarDecl &Any);

  /// Whether the model says what it does: it is a library's, or the settings
  /// declare it or its class.
  bool isModelled(const clang::FunctionDecl &F) const;

  facts::TypeKind kindOf(clang::QualType T) { return File.Types[type(T)].Kind; }

  /// Lowers what has been referred to, and what that refers to in turn.
  void lowerPending();
  /// Lists the launches that are written in the code, lowered or not.
  void noteLaunches(const clang::Stmt *Code);

  /// The declaration whose source each function was lowered from.
  llvm::ArrayRef<std::pair<facts::FunctionId, const clang::Decl *>>
  lowered() const {
    return Lowered;
  }

  clang::Sema &S;
  clang::ASTContext &Context;
  ParsedFile &File;
  const model::Declarations &Settings;
  std::set<CallSyntax> Calls;

private:
  facts::Type describe(clang::QualType T);
  void describeLibraryType(const clang::CXXRecordDecl &Record, facts::Type &T);
  void describeRecord(const clang::CXXRecordDecl &Declared, facts::Type &T);
  void addCallbacks(const clang::CXXRecordDecl &Record, facts::Type &T);
  facts::Parameter parameter(llvm::StringRef Name, clang::QualType T);

  llvm::StringMap<facts::StringId> Strings;
  llvm::StringMap<facts::StringId> Paths;
  llvm::DenseMap<const clang::Type *, facts::TypeId> Types;
  llvm::DenseMap<const clang::Decl *, facts::FunctionId> Functions;
  llvm::DenseMap<const clang::Decl *, facts::FunctionId> FieldSetters;
  llvm::DenseMap<const clang::Decl *, facts::GlobalId> Globals;
  /// Function definitions, and the variables whose initializers are functions.
  std::vector<std::pair<facts::FunctionId, const clang::Decl *>> Lowered;
  size_t NextToLower = 0;
};

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_LOWER_BUILDER_H
