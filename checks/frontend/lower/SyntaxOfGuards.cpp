// Finds how far up in its block each guard could be declared.

#include "checks/frontend/lower/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace samedev::extract {

static bool declaresGuard(Builder &B, const Stmt *S) {
  const auto *Declarations = dyn_cast<DeclStmt>(S);
  return Declarations &&
         llvm::any_of(Declarations->decls(), [&](const Decl *D) {
           const auto *V = dyn_cast<VarDecl>(D);
           return V && V->hasLocalStorage() &&
                  !V->getType()->isReferenceType() &&
                  B.File.Types[B.type(V->getType())].NeedsCleanup;
         });
}

/// Whether the node picks an element or a value that may not be there.
static bool isPartial(const Stmt &S) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&S))
    return Unary->getOpcode() == UO_Deref;
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    return Member->isArrow() ||
           llvm::is_contained({"front", "back"},
                              Member->getMemberDecl()->getNameAsString());
  return isa<ArraySubscriptExpr, CXXOperatorCallExpr>(S);
}

static bool onlyReads(const DeclRefExpr &Use, ArrayRef<const Stmt *> Around) {
  if (Use.getType().isConstQualified())
    return true;
  for (const Stmt *Outer : llvm::reverse(Around)) {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(Outer);
    if (!Cast && !isa<ParenExpr>(Outer))
      break;
    if (Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                 Cast->getType().isConstQualified()))
      return true;
  }
  return false;
}

namespace {

/// What a guard's declaration depends on.
class Guard {
public:
  explicit Guard(const WrittenStatement &Declaration) {
    for (const Stmt *Part : Declaration.Parts)
      forEachNode(Part, [&](const Stmt &S, ArrayRef<const Stmt *>) {
        MayBePartial |= isPartial(S);
        IsMovable &= !isa<CXXThisExpr, LambdaExpr, StmtExpr>(S);
        if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
          for (const Decl *D : Declarations->decls())
            if (const auto *Named = dyn_cast<NamedDecl>(D))
              Names.insert(Named->getNameAsString());
        const auto *Use = dyn_cast<DeclRefExpr>(&S);
        if (const auto *V = Use ? dyn_cast<VarDecl>(Use->getDecl()) : nullptr) {
          Inputs.insert(V);
          IsMovable &= V->hasLocalStorage() || V->getType().isConstQualified();
        }
      });
  }

  bool canPass(Builder &B, const WrittenStatement &Earlier) const {
    bool Result = IsMovable;
    for (const Stmt *Part : Earlier.Parts)
      forEachNode(Part, [&](const Stmt &S, ArrayRef<const Stmt *> Around) {
        Result = Result && !declaresGuard(B, &S) && canPass(S, Around);
      });
    return Result;
  }

private:
  bool canPass(const Stmt &S, ArrayRef<const Stmt *> Around) const {
    // The guard would run on paths that leave before it now.
    if (isa<ReturnStmt, GotoStmt, IndirectGotoStmt, LabelStmt>(S))
      return false;
    if (isa<BreakStmt, ContinueStmt, SwitchCase>(S))
      return llvm::any_of(Around, [&](const Stmt *Outer) {
        if (isa<SwitchStmt>(Outer))
          return !isa<ContinueStmt>(S);
        return !isa<SwitchCase>(S) &&
               isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(Outer);
      });
    // Aliases and using-declarations may be what its text refers to.
    if (const auto *Declarations = dyn_cast<DeclStmt>(&S))
      return llvm::all_of(Declarations->decls(), [&](const Decl *D) {
        const auto *V = dyn_cast<VarDecl>(D);
        return V ? !Inputs.contains(V) && !isa<DecompositionDecl>(V)
                 : !Around.empty() || isa<StaticAssertDecl>(D);
      });
    const auto *Use = dyn_cast<DeclRefExpr>(&S);
    if (!Use)
      return true;
    // A statement that reads the input may check that the element is there.
    if (Inputs.contains(Use->getDecl()))
      return !MayBePartial && onlyReads(*Use, Around);
    return !Names.contains(Use->getDecl()->getNameAsString());
  }

  llvm::SmallPtrSet<const ValueDecl *, 4> Inputs;
  llvm::StringSet<> Names;
  bool MayBePartial = false;
  bool IsMovable = true;
};

} // namespace

void describeGuards(Builder &B, const CompoundStmt &Block) {
  const SourceManager &SM = B.Context.getSourceManager();
  llvm::SmallVector<WrittenStatement> All = writtenStatements(SM, Block);
  for (auto [Index, Each] : llvm::enumerate(All)) {
    if (Index == 0 || !declaresGuard(B, Each.Parts.front()))
      continue;
    GuardSyntax Syntax;
    Syntax.First = B.location(Each.Start);
    Syntax.Last = B.location(
        SM.getExpansionRange(Each.Parts.back()->getEndLoc()).getEnd());
    const Guard Moved(Each);
    for (const WrittenStatement &Earlier :
         llvm::reverse(ArrayRef(All).take_front(Index))) {
      if (!Moved.canPass(B, Earlier))
        break;
      Syntax.Passes.push_back(B.location(Earlier.Start));
    }
    if (!llvm::is_contained(B.File.Syntax.Guards, Syntax))
      B.File.Syntax.Guards.push_back(std::move(Syntax));
  }
}

} // namespace samedev::extract
