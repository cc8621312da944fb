#include "checks/frontend/extract/ErrorLog.h"
#include "checks/frontend/extract/SkippedRegions.h"
#include "checks/frontend/lower/Builder.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace samedev::extract {

/// nvcc is laxer than Clang about which side may call what. Clang still builds
/// the call that it rejects late, and nothing that runs on the host is lost.
static bool isHarmless(unsigned Id) {
  return Id == diag::err_ref_bad_target || Id == diag::err_cuda_host_shared ||
         Id == diag::err_dynamic_var_init || Id == diag::err_shared_var_init ||
         Id == diag::err_alignas_underaligned ||
         Id == diag::err_cuda_address_space_gpuvar ||
         // Only the capture is missing, and lowering needs none.
         Id == diag::err_capture_binding_openmp ||
         // GCC allows this, and lowering puts the sum together again.
         Id == diag::err_typecheck_pointer_arith_void_type;
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  SourceLocation Loc = Info.getLocation();
  bool IsInProject =
      Loc.isValid() && !Info.getSourceManager().isInSystemHeader(
                           Info.getSourceManager().getExpansionLoc(Loc));
  if (Level == DiagnosticsEngine::Note) {
    if (NotesBelongToError && IsInProject &&
        Errors.back().ProjectLoc.isInvalid())
      Errors.back().ProjectLoc = Loc;
    return;
  }
  // nvcc merges the attributes of a function's declarations. Clang keeps the
  // first one, which is all that is read of a library.
  NotesBelongToError =
      Level >= DiagnosticsEngine::Error && !isHarmless(Info.getID()) &&
      (IsInProject || Info.getID() != diag::err_cuda_ovl_target);
  if (!NotesBelongToError)
    return;

  Error &E = Errors.emplace_back();
  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  E.Message = Message.str();
  E.Loc = Loc;
  E.ProjectLoc = IsInProject ? Loc : SourceLocation();
  E.IsInFunction =
      Parser && Parser->CurContext && Parser->CurContext->isFunctionOrMethod();
  E.MayBeMacro =
      !E.IsInFunction && Info.getID() == diag::err_missing_type_specifier;
  if (Info.getID() == diag::err_pp_file_not_found)
    E.MissingHeader = Info.getArgStdStr(0);
}

void ErrorLog::noteToken(const Token &Next) {
  if (Next.is(tok::l_brace))
    OpenBraces.push_back(Next.getLocation());
  else if (Next.is(tok::r_brace) && !OpenBraces.empty())
    OpenBraces.pop_back();
}

std::string ErrorLog::firstMessage() const {
  return Errors.empty() ? "the compiler stopped without a message"
                        : Errors.front().Message;
}

static bool contains(const SourceManager &SM, SourceRange Range,
                     SourceLocation Loc) {
  return Range.isValid() && Loc.isValid() &&
         SM.isPointWithin(Loc, Range.getBegin(), Range.getEnd());
}

/// Whether `Loc` lies in the body of a lambda that only the GPU runs.
static bool isInDeviceLambda(const SourceManager &SM, const Stmt *S,
                             SourceLocation Loc) {
  if (!S)
    return false;
  if (const auto *Lambda = dyn_cast<LambdaExpr>(S);
      Lambda && isDeviceCode(*Lambda->getCallOperator()))
    return contains(SM, Lambda->getSourceRange(), Loc);
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return isInDeviceLambda(SM, Child, Loc);
  });
}

static SourceRange rangeOf(const Decl &D) {
  if (const auto *F = dyn_cast<FunctionDecl>(&D))
    if (const FunctionDecl *Pattern = F->getTemplateInstantiationPattern())
      return Pattern->getSourceRange();
  return D.getSourceRange();
}

/// The declaration, and all that the parser dropped before it found the next.
static SourceRange spoiltRange(const SourceManager &SM, const Decl &D,
                               ArrayRef<const Decl *> Declarations) {
  const CharSourceRange Own = SM.getExpansionRange(D.getSourceRange());
  const FileID File = SM.getFileID(Own.getBegin());
  SourceLocation End = SM.getLocForEndOfFile(File);
  for (const Decl *Other : Declarations)
    if (const SourceLocation Next = SM.getExpansionLoc(Other->getBeginLoc());
        Own.getEnd() < Next && Next < End && SM.getFileID(Next) == File)
      End = Next;
  return {Own.getBegin(), End};
}

/// The analysis names such a function if it is broken, and runs the others.
static bool takesRegistrar(Builder &B, const Decl &D) {
  const auto *F = dyn_cast<FunctionDecl>(&D);
  return F && F->hasBody() && !F->isInvalidDecl() && !F->isTemplated() &&
         llvm::any_of(F->parameters(), [&](const ParmVarDecl *P) {
           return B.kindOf(P->getType()) == facts::TypeKind::Registrar;
         });
}

std::optional<ErrorLog::Error>
ErrorLog::findFatal(Builder &B, ArrayRef<const Decl *> Declarations,
                    SkippedRegions &Text) const {
  const SourceManager &SM = B.Context.getSourceManager();
  llvm::DenseSet<const Decl *> Spoilt;
  std::vector<facts::Omission> Hidden;
  for (const Error &E : Errors) {
    if (!E.MissingHeader.empty() || E.MayBeMacro)
      return E;
    if (E.ProjectLoc.isInvalid() && E.IsInFunction)
      continue;
    const auto *Holder = llvm::find_if(Declarations, [&](const Decl *D) {
      return (isa<FunctionDecl>(D) || isOnDevice(*D)) &&
             contains(SM, D->getSourceRange(), E.ProjectLoc);
    });
    if (Holder == Declarations.end())
      return E;
    const Decl &D = **Holder;
    if (isInDeviceLambda(SM, D.getBody(), E.ProjectLoc) ||
        !Spoilt.insert(&D).second)
      continue;
    B.File.HasErrors = true;
    const RawSites Sites =
        findSites(B.S.getPreprocessor(),
                  Text.parsedCode(spoiltRange(SM, D, Declarations)));
    if (Sites.Registers && !takesRegistrar(B, D))
      return E;
    if (const FunctionDecl *F = D.getAsFunction();
        F && !isDeviceCode(*F) && Sites.Launches != 0)
      Hidden.push_back(
          {B.location(Sites.First),
           llvm::formatv(
               "a launch is hidden because '{0}' does not compile: {1}",
               qualifiedName(*F), E.Message),
           Sites.Launches});
  }
  if (!OpenBraces.empty())
    return Error{"this '{' is never closed", "", OpenBraces.back(), {}};
  llvm::append_range(B.File.Omissions, Hidden);
  return std::nullopt;
}

void ErrorLog::apply(Builder &B, ArrayRef<const Decl *> Declarations,
                     SkippedRegions &Text) const {
  const SourceManager &SM = B.Context.getSourceManager();
  auto Break = [&](facts::Function &F, const Error &E) {
    F.Kind = facts::FunctionKind::Broken;
    F.Error = E.Message;
    F.ErrorLoc = B.location(E.Loc);
  };

  for (auto [Id, D] : B.lowered()) {
    auto It = llvm::find_if(Errors, [&](const Error &E) {
      return contains(SM, rangeOf(*D), E.ProjectLoc) &&
             !isInDeviceLambda(SM, D->getBody(), E.ProjectLoc);
    });
    if (It != Errors.end())
      Break(B.File.Functions[Id], *It);
  }

  const std::optional<Error> Fatal = findFatal(B, Declarations, Text);
  if (!Fatal)
    return;
  facts::Location Where = B.location(Fatal->Loc);
  std::string Prefix =
      Where.Line == 0
          ? ""
          : llvm::formatv("{0}:{1}:{2}: ", B.File.Strings[Where.Path],
                          Where.Line, Where.Column)
                .str();
  B.File.Failed = {Prefix + Fatal->Message, Fatal->MissingHeader};
  // Code that needs a missing header has errors of its own.
  if (!Fatal->MissingHeader.empty()) {
    B.File.Doubt = {"its file includes '" + Fatal->MissingHeader +
                        "', which was not found",
                    Where};
    return;
  }
  for (auto [Id, D] : B.lowered())
    Break(B.File.Functions[Id], *Fatal);
}

} // namespace samedev::extract
