// Finds a body's statements, and those of them that only check.

#include "checks/frontend/lower/Syntax.h"
#include "checks/model/Model.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace samedev::extract {

using facts::TypeKind;

llvm::SmallVector<WrittenStatement>
writtenStatements(const SourceManager &SM, const CompoundStmt &Block) {
  llvm::SmallVector<WrittenStatement> Written;
  if (!Block.getLBracLoc().isFileID() || !Block.getRBracLoc().isFileID())
    return Written;
  for (const Stmt *const &S : Block.body()) {
    SourceLocation Start = SM.getExpansionLoc(S->getBeginLoc());
    if (SM.getFileID(Start) != SM.getFileID(Block.getLBracLoc()))
      return {};
    if (Written.empty() || (Start != Written.back().Start && !isa<NullStmt>(S)))
      Written.push_back({Start, S});
    else
      Written.back().Parts = {Written.back().Parts.data(), &S + 1};
  }
  return Written;
}

void forEachNode(
    const Stmt *Root,
    llvm::function_ref<void(const Stmt &, ArrayRef<const Stmt *>)> Visit) {
  llvm::SmallVector<const Stmt *, 32> Around;
  llvm::SmallVector<std::pair<const Stmt *, size_t>, 32> Pending = {{Root, 0}};
  while (!Pending.empty()) {
    auto [S, Depth] = Pending.pop_back_val();
    if (!S)
      continue;
    Around.truncate(Depth);
    Visit(*S, Around);
    Around.push_back(S);
    const auto *Lambda = dyn_cast<LambdaExpr>(S);
    for (const Stmt *Child : S->children())
      if (!Lambda || Child != Lambda->getBody())
        Pending.emplace_back(Child, Depth + 1);
  }
}

namespace {

/// Tells the statements that may throw, and otherwise leave no trace and ask
/// nothing of the current device.
class CheckFinder {
public:
  CheckFinder(Builder &B, bool OnlyDevices) : B(B), OnlyDevices(OnlyDevices) {}

  bool isCheck(const WrittenStatement &S) {
    return llvm::all_of(S.Parts, [&](const Stmt *Part) {
      return isa<DeclStmt>(Part) ? isForChecks(*cast<DeclStmt>(Part))
                                 : isCheck(Part);
    });
  }

private:
  /// ATen's checks take a `TensorArg` for each tensor, and the op's name.
  bool isForChecks(const DeclStmt &S) {
    return !OnlyDevices && isCheck(&S) &&
           llvm::all_of(S.decls(), [&](const Decl *D) {
             QualType T = cast<VarDecl>(D)->getType();
             StringRef Name = B.File.Types[B.type(T)].Name;
             return Name == "at::TensorArg" || Name == "char*";
           });
  }

  bool isCheck(const Stmt *S) {
    if (!S || isa<NullStmt>(S))
      return true;
    if (const auto *E = dyn_cast<Expr>(S))
      return isCheck(*E->IgnoreImplicit()->IgnoreParenCasts());
    if (const auto *Block = dyn_cast<CompoundStmt>(S))
      return llvm::all_of(Block->body(),
                          [&](const Stmt *Each) { return isCheck(Each); });
    if (const auto *If = dyn_cast<IfStmt>(S))
      return isCheck(If->getInit()) && !If->hasVarStorage() &&
             isInert(If->getCond()) && isCheck(If->getThen()) &&
             isCheck(If->getElse());
    if (const auto *Do = dyn_cast<DoStmt>(S))
      return isInert(Do->getCond()) && isCheck(Do->getBody());
    if (const auto *For = dyn_cast<CXXForRangeStmt>(S))
      return !For->getInit() && isInert(For->getRangeInit()) &&
             isCheck(For->getBody());
    if (const auto *For = dyn_cast<ForStmt>(S))
      return isa_and_nonnull<DeclStmt>(For->getInit()) &&
             isCheck(For->getInit()) && isInert(For->getCond()) &&
             isa_and_nonnull<UnaryOperator>(For->getInc()) &&
             isCheck(For->getBody());
    const auto *Declarations = dyn_cast<DeclStmt>(S);
    return Declarations &&
           llvm::all_of(Declarations->decls(), [&](const Decl *D) {
             const auto *V = dyn_cast<VarDecl>(D);
             return V && V->hasLocalStorage() &&
                    !B.File.Types[B.type(V->getType())].NeedsCleanup &&
                    isInert(V->getInit());
           });
  }

  bool isCheck(const Expr &E) {
    if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
      return isInert(Choice->getCond()) && isCheck(Choice->getTrueExpr()) &&
             isCheck(Choice->getFalseExpr());
    const auto *Call = dyn_cast<CallExpr>(&E);
    if (!Call)
      return isa<CXXThrowExpr, IntegerLiteral, DeclRefExpr>(E);
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || Callee->isNoReturn())
      return Callee != nullptr;
    if (!llvm::all_of(Call->arguments(),
                      [&](const Expr *Each) { return isInert(Each); }))
      return false;
    if (model::hasTrait(qualifiedName(*Callee), model::Trait::ArgumentCheck))
      return !OnlyDevices;
    const Stmt *Body = bodyOf(*Callee);
    llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    return Body && isCheck(Body);
  }

  /// Null unless it is the project's own, and cannot change its arguments.
  const Stmt *bodyOf(const FunctionDecl &F) {
    constexpr unsigned MaxDepth = 3;
    const auto *Method = dyn_cast<CXXMethodDecl>(&F);
    bool Writes = llvm::any_of(F.parameters(), [](const ParmVarDecl *P) {
      return P->getType()->isLValueReferenceType() &&
             !P->getType().getNonReferenceType().isConstQualified();
    });
    if (Depth == MaxDepth || isLibrary(F) || isDeviceCode(F) ||
        (Method && Method->isVirtual()) || (Writes && OnlyDevices))
      return nullptr;
    return F.getBody();
  }

  bool isInert(const Expr *E) {
    bool Result = true;
    forEachNode(E, [&](const Stmt &S, ArrayRef<const Stmt *>) {
      Result = Result && isInertItself(S);
    });
    return Result;
  }

  bool isInertItself(const Stmt &S) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(&S))
      return !Binary->isAssignmentOp();
    if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
      return !Unary->isIncrementDecrementOp();
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(&S))
      return B.isModelled(*Construction->getConstructor());
    const auto *Call = dyn_cast<CallExpr>(&S);
    if (!Call)
      return !isa<StmtExpr, LambdaExpr, CXXNewExpr>(S);
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || Callee->getBuiltinID())
      return Callee != nullptr;
    if (!isLibrary(*Callee)) {
      const auto *Body = dyn_cast_or_null<CompoundStmt>(bodyOf(*Callee));
      const auto *Return = Body && Body->size() == 1
                               ? dyn_cast<ReturnStmt>(Body->body_front())
                               : nullptr;
      llvm::SaveAndRestore Deeper(Depth, Depth + 1);
      return Return && isInert(Return->getRetValue());
    }
    if (OnlyDevices)
      return model::hasTrait(qualifiedName(*Callee), model::Trait::DeviceQuery);
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call))
      return !Operator->isAssignmentOp() && Operator->getOperator() != OO_Call;
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    return Method && (Method->isConst() || (Method->getIdentifier() &&
                                            Method->getName() == "value"));
  }

  Builder &B;
  bool OnlyDevices;
  unsigned Depth = 0;
};

} // namespace

static bool canThrow(const FunctionDecl &F) {
  const auto *Prototype = F.getType()->getAs<FunctionProtoType>();
  return Prototype && !isa<CXXDestructorDecl>(F) &&
         !isUnresolvedExceptionSpec(Prototype->getExceptionSpecType()) &&
         !Prototype->isNothrow();
}

bool isAlsoForDevice(const FunctionDecl &F) {
  // Clang gives every lambda this attribute.
  const auto *Attribute = F.getAttr<CUDADeviceAttr>();
  return Attribute && !Attribute->isImplicit();
}

static void findOpaque(Builder &B, const FunctionDecl &F, BodySyntax &Syntax) {
  if (const FunctionDecl *Pattern = F.getTemplateInstantiationPattern())
    for (const ParmVarDecl *P : Pattern->parameters())
      if (P->getType()->isDependentType())
        Syntax.Opaque.push_back(B.string(P->getName()));
  for (const ParmVarDecl *P : F.parameters())
    if (const auto *Record =
            P->getType().getNonReferenceType()->getAsCXXRecordDecl();
        Record && B.kindOf(P->getType()) == TypeKind::Record &&
        !(Record->hasDefinition() && Record->isAggregate()))
      Syntax.Opaque.push_back(B.string(P->getName()));
}

BodySyntax describeBody(Builder &B, const FunctionDecl &F) {
  const SourceManager &SM = B.Context.getSourceManager();
  const auto *Body = dyn_cast_or_null<CompoundStmt>(F.getBody());
  if (!Body || F.isImplicit() || F.isDefaulted() || isAlsoForDevice(F) ||
      F.isConstexprSpecified() || !canThrow(F) ||
      llvm::none_of(F.parameters(), [](const ParmVarDecl *P) {
        return P->getType().getNonReferenceType()->isRecordType();
      }))
    return {};
  llvm::SmallVector<WrittenStatement> Top = writtenStatements(SM, *Body);
  if (Top.empty())
    return {};

  BodySyntax Syntax;
  Syntax.Brace = B.location(Body->getLBracLoc());
  Top.push_back({Body->getRBracLoc(), {}});
  for (const WrittenStatement &S : Top) {
    Syntax.Starts.push_back(B.location(S.Start));
    if (!CheckFinder(B, /*OnlyDevices=*/false).isCheck(S))
      break;
  }
  forEachNode(Body, [&](const Stmt &S, ArrayRef<const Stmt *>) {
    if (const auto *Block = dyn_cast<CompoundStmt>(&S))
      for (const WrittenStatement &Each : writtenStatements(SM, *Block))
        if (CheckFinder(B, /*OnlyDevices=*/true).isCheck(Each))
          Syntax.DeviceChecks.push_back(B.location(Each.Start));
    if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
      for (const Decl *D : Declarations->decls())
        if (const auto *Named = dyn_cast<NamedDecl>(D);
            Named && Named->getIdentifier())
          Syntax.Locals.push_back(B.string(Named->getName()));
  });
  llvm::sort(Syntax.Locals);
  Syntax.Locals.erase(llvm::unique(Syntax.Locals), Syntax.Locals.end());
  findOpaque(B, F, Syntax);
  return Syntax;
}

} // namespace samedev::extract
