// Finds where calls take their streams, and what becomes of `type()`.

#include "checks/frontend/lower/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace samedev::extract {

static bool isStreamHandle(QualType T) {
  const CXXRecordDecl *Pointee =
      T->isPointerType() ? T->getPointeeCXXRecordDecl() : nullptr;
  return Pointee && Pointee->getIdentifier() &&
         Pointee->getName() == "CUstream_st";
}

static uint32_t countWritten(const CallExpr &Call) {
  return llvm::count_if(Call.arguments(), [](const Expr *Argument) {
    return !Argument->isDefaultArgument();
  });
}

/// Whether the stream can be written with nothing but zeros before it.
static bool canReach(const CallExpr &Call, uint32_t Stream) {
  for (uint32_t Index = countWritten(Call); Index < Stream; ++Index) {
    const auto *Default = dyn_cast<CXXDefaultArgExpr>(Call.getArg(Index));
    const auto *Number =
        Default ? dyn_cast<IntegerLiteral>(Default->getExpr()->IgnoreImpCasts())
                : nullptr;
    if (!Number || !Number->getValue().isZero())
      return false;
  }
  return true;
}

static bool declaresStatic(const Stmt *S) {
  const auto *Declarations = dyn_cast<DeclStmt>(S);
  return Declarations && llvm::any_of(Declarations->decls(), [](const Decl *D) {
           return isa<VarDecl>(D) && cast<VarDecl>(D)->hasGlobalStorage();
         });
}

/// Whether the node declares a variable of a library's macro.
static bool isHeldByLibrary(const SourceManager &SM, const Stmt &Parent) {
  const auto *Declaration = dyn_cast<DeclStmt>(&Parent);
  return Declaration && Declaration->getBeginLoc().isMacroID() &&
         SM.isInSystemHeader(SM.getSpellingLoc(Declaration->getBeginLoc()));
}

static CallSyntax::FormType useOfType(Builder &B, const CXXMemberCallExpr &Call,
                                      ArrayRef<const Stmt *> Around) {
  if (B.File.Types[B.type(Call.getType())].Name !=
      "at::DeprecatedTypeProperties")
    return CallSyntax::Fixed;
  while (isa<ImplicitCastExpr, ParenExpr, FullExpr>(Around.back()))
    Around = Around.drop_back();
  const Stmt &User = *Around.back();
  if (const auto *Member = dyn_cast<MemberExpr>(&User)) {
    const ValueDecl &Method = *Member->getMemberDecl();
    if (const auto *Conversion = dyn_cast<CXXConversionDecl>(&Method))
      return B.kindOf(Conversion->getConversionType()) ==
                     facts::TypeKind::Options
                 ? CallSyntax::TypeAsOptions
                 : CallSyntax::Fixed;
    return Method.getNameAsString() == "options" ? CallSyntax::TypeAsOptions
                                                 : CallSyntax::TypeMember;
  }
  // Dispatch macros keep it in a variable, and ask that for its dtype.
  if (isHeldByLibrary(B.Context.getSourceManager(), User))
    return CallSyntax::TypeAsDtype;
  return CallSyntax::Fixed;
}

namespace {

class CallDescriber {
public:
  CallDescriber(Builder &B, const FunctionDecl &Caller)
      : B(B),
        CanUseATen(!isAlsoForDevice(Caller) && !B.Context.getLangOpts().HIP) {}

  void describe(const CUDAKernelCallExpr &Launch) {
    const CallExpr &Config = *Launch.getConfig();
    constexpr uint32_t Stream = 3;
    add(reportedAt(Config.getRParenLoc(),
                   Launch.getCallee()->IgnoreParenImpCasts()->getExprLoc()),
        CanUseATen ? CallSyntax::Launch : CallSyntax::Fixed,
        Config.getRParenLoc(), countWritten(Config), Stream);
  }

  void describe(const CallExpr &Call, ArrayRef<const Stmt *> Around) {
    const FunctionDecl *Callee = Call.getDirectCallee();
    if (!Callee || !Callee->getIdentifier())
      return;
    if (const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
        Method && Callee->getName() == "type") {
      add(reportedAt(Call.getExprLoc(), Call.getBeginLoc()),
          useOfType(B, *Method, Around), Call.getExprLoc());
      return;
    }
    if (Callee->getName() == "getDefaultCUDAStream" && isLibrary(*Callee)) {
      // The current stream changes from call to call.
      add(reportedAt({}, Call.getBeginLoc()),
          llvm::any_of(Around, declaresStatic) ? CallSyntax::Fixed
                                               : CallSyntax::DefaultStream,
          Call.getCallee()->IgnoreParenImpCasts()->getEndLoc());
      return;
    }
    auto IsStream = [](const ParmVarDecl *P) {
      return isStreamHandle(P->getType());
    };
    const auto *Found = llvm::find_if(Callee->parameters(), IsStream);
    const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Around.back());
    if (Found == Callee->param_end() ||
        (Launch && Launch->getConfig() == &Call))
      return;
    uint32_t Stream = Found - Callee->param_begin();
    bool IsKnown = CanUseATen && canReach(Call, Stream) &&
                   llvm::count_if(Callee->parameters(), IsStream) == 1;
    add(reportedAt(B.isModelled(*Callee) ? Call.getExprLoc() : SourceLocation(),
                   Call.getBeginLoc()),
        IsKnown ? CallSyntax::TakesStream : CallSyntax::Fixed,
        Call.getRParenLoc(), countWritten(Call), Stream);
  }

private:
  /// As lowering has it: in a macro's definition, or else at the start.
  facts::Location reportedAt(SourceLocation InMacro, SourceLocation Start) {
    facts::Location Written =
        InMacro.isValid() ? B.locationInMacro(InMacro) : facts::Location();
    return Written.Line != 0 ? Written : B.location(Start);
  }

  void add(facts::Location Reported, CallSyntax::FormType Form,
           SourceLocation Token, uint32_t Written = 0, uint32_t Stream = 0) {
    const SourceManager &SM = B.Context.getSourceManager();
    Token = SM.getSpellingLoc(Token);
    if (SM.isInSystemHeader(Token) ||
        !SM.getFileEntryRefForID(SM.getFileID(Token)))
      B.Calls.insert({Reported, CallSyntax::Fixed, {}});
    else
      B.Calls.insert({Reported, Form, B.location(Token), Written, Stream});
  }

  Builder &B;
  bool CanUseATen;
};

} // namespace

void describeCalls(Builder &B, const FunctionDecl &F) {
  CallDescriber Calls(B, F);
  forEachNode(F.getBody(), [&](const Stmt &S, ArrayRef<const Stmt *> Around) {
    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&S))
      Calls.describe(*Launch);
    else if (const auto *Call = dyn_cast<CallExpr>(&S))
      Calls.describe(*Call, Around);
    else if (const auto *Block = dyn_cast<CompoundStmt>(&S))
      describeGuards(B, *Block);
  });
}

} // namespace samedev::extract
