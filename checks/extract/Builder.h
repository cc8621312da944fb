// Fills a file's tables of strings, types, functions and globals. A function or
// global is lowered once something refers to it.

#ifndef SAMEDEV_CHECKS_EXTRACT_BUILDER_H
#define SAMEDEV_CHECKS_EXTRACT_BUILDER_H

#include "checks/facts/Facts.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class Sema;
} // namespace clang

namespace samedev::extract {

/// Qualified, without inline namespaces and template arguments.
std::string qualifiedName(const clang::NamedDecl &D);

/// A closure's fields have no names, so they go by position.
std::string fieldName(const clang::FieldDecl &Field);

bool isLibrary(const clang::Decl &D);

/// Whether only the GPU runs this function.
bool isDeviceCode(const clang::FunctionDecl &F);

class Builder {
public:
  Builder(clang::Sema &S, clang::ASTContext &Context, facts::FileFacts &File)
      : S(S), Context(Context), File(File) {}

  facts::StringId string(llvm::StringRef Text);
  facts::Location location(clang::SourceLocation Loc);
  /// Drops references and qualifiers.
  facts::TypeId type(clang::QualType T);
  facts::FunctionId function(const clang::FunctionDecl &Any);
  facts::GlobalId global(const clang::VarDecl &Any);

  facts::TypeKind kindOf(clang::QualType T) { return File.Types[type(T)].Kind; }

  /// Lowers what has been referred to, and what that refers to in turn.
  void lowerPending();

  /// The declaration whose source each function was lowered from.
  llvm::ArrayRef<std::pair<facts::FunctionId, const clang::Decl *>>
  lowered() const {
    return Lowered;
  }

  clang::Sema &S;
  clang::ASTContext &Context;
  facts::FileFacts &File;

private:
  facts::Type describe(clang::QualType T);
  void describeLibraryType(const clang::CXXRecordDecl &Record, facts::Type &T);
  void describeRecord(const clang::CXXRecordDecl &Declared, facts::Type &T);
  facts::Parameter parameter(llvm::StringRef Name, clang::QualType T);

  llvm::StringMap<facts::StringId> Strings;
  llvm::StringMap<facts::StringId> Paths;
  llvm::DenseMap<const clang::Type *, facts::TypeId> Types;
  llvm::DenseMap<const clang::Decl *, facts::FunctionId> Functions;
  llvm::DenseMap<const clang::Decl *, facts::GlobalId> Globals;
  /// Function definitions, and the variables whose initializers are functions.
  std::vector<std::pair<facts::FunctionId, const clang::Decl *>> Lowered;
  size_t NextToLower = 0;
};

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_EXTRACT_BUILDER_H
