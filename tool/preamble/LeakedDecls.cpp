#include "tool/preamble/LeakedDecls.h"
#include "checks/frontend/lower/Builder.h"
#include "tool/compiler/Narrowing.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace samedev {

namespace {

class LeakedDeclFinder final : public DynamicRecursiveASTVisitor {
public:
  LeakedDeclFinder(const SourceManager &Sources, ArrayRef<uint64_t> HeaderIds)
      : Sources(Sources), HeaderIds(HeaderIds) {
    ShouldVisitTemplateInstantiations = true;
  }

  std::string LeakedName;

  bool TraverseDecl(Decl *D) override {
    return !D || extract::isLibrary(*D) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return admit(E->getFoundDecl());
  }
  bool VisitMemberExpr(MemberExpr *E) override {
    return admit(E->getMemberDecl());
  }
  bool VisitCXXConstructExpr(CXXConstructExpr *E) override {
    return admit(E->getConstructor());
  }
  bool VisitTagTypeLoc(TagTypeLoc T) override { return admit(T.getDecl()); }
  bool VisitTypedefTypeLoc(TypedefTypeLoc T) override {
    return admit(T.getDecl());
  }
  bool VisitUsingTypeLoc(UsingTypeLoc T) override { return admit(T.getDecl()); }
  bool
  VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc T) override {
    return admit(T.getTypePtr()->getTemplateName().getAsTemplateDecl());
  }

private:
  bool admit(const NamedDecl *D) {
    if (!D || !CheckedDecls.insert(D).second || isReached(*D))
      return true;
    LeakedName = D->getQualifiedNameAsString();
    return false;
  }

  bool isReached(const Decl &D) {
    // A member is known wherever its class is defined.
    if (const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext())) {
      const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
      return isRead(Pattern ? *Pattern : *Class);
    }
    // Without a `using` of an extra header's, the name may still be found.
    if (const auto *Alias = dyn_cast<UsingShadowDecl>(&D)) {
      llvm::DenseSet<const DeclContext *> Searched;
      return isReached(*Alias->getTargetDecl()) &&
             (isEverRead(D) || hasName(*D.getDeclContext()->getRedeclContext(),
                                       Alias->getDeclName(), Searched));
    }
    if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
      // Clang declares these where they are first used.
      if (F->isImplicit() || F->getBuiltinID() != 0)
        return true;
      if (F->getPrimaryTemplate())
        return isReached(*F->getPrimaryTemplate());
    }
    if (const auto *V = dyn_cast<VarTemplateSpecializationDecl>(&D))
      return isReached(*V->getSpecializedTemplate());
    if (const auto *C = dyn_cast<ClassTemplateSpecializationDecl>(&D))
      return isReached(*C->getSpecializedTemplate());
    return isEverRead(D);
  }

  bool isRead(const Decl &D) {
    const SourceLocation At = D.getLocation();
    if (At.isInvalid() || !Sources.isLoadedSourceLocation(At))
      return true;
    const FileID File = Sources.getFileID(Sources.getExpansionLoc(At));
    const auto [Entry, IsNew] = Files.try_emplace(File, true);
    // What no file includes comes from the flags, which the source has too.
    if (IsNew && Sources.getFileEntryRefForID(
                     Sources.getFileID(Sources.getIncludeLoc(File))))
      Entry->second = llvm::binary_search(
          HeaderIds, identifyHeader(Sources.getFilename(
                                        Sources.getLocForStartOfFile(File)),
                                    Sources.getBufferData(File)));
    return Entry->second;
  }

  /// Whether the headers that the source includes put this name in the scope.
  bool hasName(const DeclContext &Scope, DeclarationName Name,
               llvm::DenseSet<const DeclContext *> &Searched) {
    if (!Searched.insert(Scope.getPrimaryContext()).second)
      return false;
    return llvm::any_of(
               llvm::to_vector(Scope.lookup(Name)),
               [&](const NamedDecl *Each) { return isEverRead(*Each); }) ||
           llvm::any_of(llvm::to_vector(Scope.using_directives()),
                        [&](const UsingDirectiveDecl *Using) {
                          return isRead(*Using) &&
                                 hasName(*Using->getNominatedNamespace(), Name,
                                         Searched);
                        });
  }

  bool isEverRead(const Decl &D) {
    return llvm::any_of(D.redecls(),
                        [&](const Decl *Each) { return isRead(*Each); });
  }

  const SourceManager &Sources;
  ArrayRef<uint64_t> HeaderIds;
  llvm::DenseMap<FileID, bool> Files;
  llvm::DenseSet<const Decl *> CheckedDecls;
};

} // namespace

std::string findLeakedDecl(ASTContext &Context, ArrayRef<uint64_t> HeaderIds) {
  LeakedDeclFinder Finder(Context.getSourceManager(), HeaderIds);
  // Looking at one declaration may load others into the list.
  const std::vector<Decl *> TopLevel(
      Context.getTranslationUnitDecl()->noload_decls_begin(),
      Context.getTranslationUnitDecl()->noload_decls_end());
  for (Decl *D : TopLevel)
    if (!D->isFromASTFile() && !Finder.TraverseDecl(D))
      break;
  return Finder.LeakedName;
}

} // namespace samedev
