#include "tool/parse/Trespass.h"
#include "checks/extract/Builder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace samedev {

namespace {

/// Says when the source on its own would have read what lies at a location.
class Timeline {
public:
  static constexpr uint32_t Never = UINT32_MAX;

  Timeline(const SourceManager &Sources,
           const llvm::DenseMap<uint64_t, uint32_t> &Arrivals)
      : Sources(Sources), Arrivals(Arrivals) {}

  uint32_t arrivalOf(SourceLocation At) {
    if (At.isInvalid() || !Sources.isLoadedSourceLocation(At))
      return 0;
    const FileID File = Sources.getFileID(Sources.getExpansionLoc(At));
    const auto [Entry, IsNew] = Known.try_emplace(File);
    // What no file includes comes from the flags, which the source has too.
    if (IsNew && Sources.getFileEntryRefForID(File) &&
        Sources.getFileEntryRefForID(
            Sources.getFileID(Sources.getIncludeLoc(File))))
      Entry->second = Arrivals.lookup_or(
          identifyHeader(Sources.getBufferData(File)), Never);
    return Entry->second;
  }

private:
  const SourceManager &Sources;
  const llvm::DenseMap<uint64_t, uint32_t> &Arrivals;
  llvm::DenseMap<FileID, uint32_t> Known;
};

class MacroWatch final : public PPCallbacks {
public:
  MacroWatch(const SourceManager &Sources, Timeline Times, std::string &Found)
      : Sources(Sources), Times(std::move(Times)), Found(Found) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef, StringRef,
                          StringRef, const clang::Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!Sources.isInSystemHeader(Hash) &&
        Sources.getFileEntryRefForID(Sources.getFileID(Hash)))
      ++Includes;
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (!Found.empty() || !Macro.getLocalDirective() ||

        Sources.isInSystemHeader(Name.getLocation()))
      return;
    for (const MacroDirective *Each = Macro.getLocalDirective(); Each;
         Each = Each->getPrevious())
      if (isa<DefMacroDirective>(Each) &&
          Times.arrivalOf(Each->getLocation()) <= Includes)
        return;
    Found = Name.getIdentifierInfo()->getName();
  }

private:
  const SourceManager &Sources;
  Timeline Times;
  std::string &Found;
  uint32_t Includes = 0;
};

class DeclarationWatch final : public DynamicRecursiveASTVisitor {
public:
  DeclarationWatch(Timeline Times, std::string &Found)
      : Times(std::move(Times)), Found(Found) {
    ShouldVisitTemplateInstantiations = true;
  }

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
    if (!D || !Admitted.insert(D).second || isReached(*D))
      return true;
    Found = D->getQualifiedNameAsString();
    return false;
  }

  bool isReached(const Decl &D) {
    // A member is known wherever its class is defined.
    if (const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext())) {
      const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
      return isRead(Pattern ? *Pattern : *Class);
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
    return llvm::any_of(D.redecls(),
                        [&](const Decl *Each) { return isRead(*Each); });
  }

  bool isRead(const Decl &D) {
    return Times.arrivalOf(D.getLocation()) != Timeline::Never;
  }

  Timeline Times;
  std::string &Found;
  llvm::DenseSet<const Decl *> Admitted;
};

} // namespace

Trespass::Trespass(llvm::ArrayRef<Arrival> Reached) {
  for (const Arrival &Each : Reached)
    Arrivals.try_emplace(Each.Header, Each.Includes);
}

void Trespass::watchMacros(Preprocessor &PP) {
  const SourceManager &Sources = PP.getSourceManager();
  PP.addPPCallbacks(std::make_unique<MacroWatch>(
      Sources, Timeline(Sources, Arrivals), Macro));
}

void Trespass::checkDeclarations(ASTContext &Context) {
  DeclarationWatch Watch(Timeline(Context.getSourceManager(), Arrivals),
                         Declaration);
  // Looking at one declaration may load others into the list.
  const std::vector<Decl *> TopLevel(
      Context.getTranslationUnitDecl()->noload_decls_begin(),
      Context.getTranslationUnitDecl()->noload_decls_end());
  for (Decl *D : TopLevel)
    if (!D->isFromASTFile() && !Watch.TraverseDecl(D))
      return;
}

} // namespace samedev
