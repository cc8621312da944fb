// Picks the declarations from which lowering starts.

#include "checks/frontend/extract/Extract.h"
#include "checks/frontend/extract/ErrorLog.h"
#include "checks/frontend/extract/SkippedRegions.h"
#include "checks/frontend/extract/StandIns.h"
#include "checks/frontend/extract/StaticTemplates.h"
#include "checks/frontend/lower/Builder.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace samedev {

using namespace extract;

bool canSkipBody(const Decl &D) {
  const FunctionDecl *F = D.getAsFunction();
  return isLibrary(D) || (F && isDeviceCode(*F));
}

/// Gathers the project's functions and variables at or below `D`.
static void collect(const Decl *D, std::vector<const Decl *> &Found) {
  if (const auto *Friend = dyn_cast_or_null<FriendDecl>(D))
    D = Friend->getFriendDecl();
  if (const auto *Template = dyn_cast_or_null<TemplateDecl>(D))
    D = Template->getTemplatedDecl();
  if (!D || isLibrary(*D))
    return;
  if (isa<FunctionDecl, VarDecl>(D))
    Found.push_back(D);
  else if (const auto *Members = dyn_cast<DeclContext>(D))
    for (const Decl *Member : Members->noload_decls())
      collect(Member, Found);
}

/// Whether other files, or the module's loader, can reach the function.
static bool isRoot(Builder &B, const FunctionDecl &F) {
  if (!F.doesThisDeclarationHaveABody() || F.isDependentContext() ||
      isDeviceCode(F) || F.isImplicit())
    return false;
  if (F.hasAttr<ConstructorAttr>() || B.Settings.isEntryPoint(qualifiedName(F)))
    return true;
  const SourceManager &SM = B.Context.getSourceManager();
  bool IsInEveryUser = F.getTemplateSpecializationKind() !=
                           TSK_ExplicitInstantiationDefinition &&
                       (F.isInlined() || F.isTemplateInstantiation());
  if (IsInEveryUser && !SM.isInMainFile(SM.getExpansionLoc(F.getLocation())))
    return false;
  // An error in a function that nothing here calls matters only if it
  // registers ops.
  return F.isExternallyVisible() || isa<CXXMethodDecl>(F) ||
         llvm::any_of(F.parameters(), [&](const ParmVarDecl *P) {
           return B.kindOf(P->getType()) == facts::TypeKind::Registrar;
         });
}

static bool isRoot(const VarDecl &V) {
  return V.hasInit() && !V.isTemplated() && !isOnDevice(V) &&
         (V.isExternallyVisible() || !V.hasConstantInitialization());
}

namespace {

class ExtractConsumer : public SemaConsumer {
public:
  ExtractConsumer(ParsedFile &Result, const model::Declarations &Settings,
                  ErrorLog &Errors, SkippedRegions &Skipped,
                  const StandIns &Guesses, bool &Finished)
      : Result(Result), Settings(Settings), Errors(Errors), Skipped(Skipped),
        Guesses(Guesses), Finished(Finished) {}

  void InitializeSema(Sema &S) override {
    Parser = &S;
    Errors.Parser = &S;
  }

  void ForgetSema() override { Errors.Parser = nullptr; }

  bool shouldSkipFunctionBody(Decl *D) override { return canSkipBody(*D); }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    llvm::append_range(TopLevel, Group);
    return true;
  }

  void HandleInterestingDecl(DeclGroupRef /*Precompiled*/) override {}

  void HandleTranslationUnit(ASTContext &Context) override {
    std::vector<const Decl *> Declarations;
    for (const Decl *D : TopLevel)
      collect(D, Declarations);

    // Sema has let go of the outermost scope, in which an instantiation made on
    // demand declares the builtins that it is the first to use.
    Parser->TUScope = Parser->getCurScope();
    Builder B(*Parser, Context, Result, Settings);
    for (const Decl *D : Declarations) {
      if (const auto *F = dyn_cast<FunctionDecl>(D); F && isRoot(B, *F))
        B.function(*F);
      if (const auto *V = dyn_cast<VarDecl>(D); V && isRoot(*V))
        B.global(*V);
      if (const auto *F = dyn_cast<FunctionDecl>(D);
          F && F->doesThisDeclarationHaveABody() && !isDeviceCode(*F))
        B.noteLaunches(F->getBody());
    }
    B.lowerPending();

    Guesses.apply(B);
    Errors.apply(B, Declarations, Skipped);
    // A header that is missing might have defined any macro.
    if (!Result.Failed)
      Skipped.apply(B, Declarations);
    Finished = true;
  }

private:
  ParsedFile &Result;
  const model::Declarations &Settings;
  ErrorLog &Errors;
  SkippedRegions &Skipped;
  const StandIns &Guesses;
  bool &Finished;
  Sema *Parser = nullptr;
  std::vector<const Decl *> TopLevel;
};

class ExtractAction : public ASTFrontendAction {
public:
  ExtractAction(ParsedFile &Result, const model::Declarations &Settings)
      : Result(Result), Settings(Settings) {}

protected:
  bool BeginInvocation(CompilerInstance &Compiler) override {
    auto Log = std::make_unique<ErrorLog>();
    Errors = Log.get();
    Compiler.getDiagnostics().setClient(Log.release(),
                                        /*ShouldOwnClient=*/true);
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*Path*/) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.setTokenWatcher([Errors = Errors, Templates = StaticTemplates(Compiler)](
                           const Token &Next) mutable {
      Errors->noteToken(Next);
      Templates.noteToken(Next);
    });
    return std::make_unique<ExtractConsumer>(
        Result, Settings, *Errors, SkippedRegions::watch(PP),
        StandIns::watch(Compiler), Finished);
  }

  void EndSourceFileAction() override {
    if (!Finished)
      Result.Failed = {Errors->firstMessage(), ""};
  }

private:
  ParsedFile &Result;
  const model::Declarations &Settings;
  ErrorLog *Errors = nullptr;
  bool Finished = false;
};

} // namespace

std::unique_ptr<FrontendAction>
createExtractAction(ParsedFile &Result, const model::Declarations &Settings) {
  return std::make_unique<ExtractAction>(Result, Settings);
}

} // namespace samedev
