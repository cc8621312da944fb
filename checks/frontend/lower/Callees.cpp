#include "checks/frontend/lower/Callees.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Overload.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace samedev::extract {

void instantiate(Sema &S, const FunctionDecl &F) {
  if (F.hasBody() || F.isInvalidDecl() || F.isDependentContext() ||
      !(F.isImplicitlyInstantiable() || F.isDefaulted()))
    return;
  S.MarkFunctionReferenced(F.getLocation(), const_cast<FunctionDecl *>(&F));
  S.PerformPendingInstantiations();
}

static llvm::SmallVector<Expr *> placeholders(ASTContext &Context,
                                              ArrayRef<QualType> Types,
                                              SourceLocation Loc) {
  llvm::SmallVector<Expr *> Result;
  for (QualType T : Types)
    Result.push_back(new (Context) OpaqueValueExpr(
        Loc, T.getNonReferenceType(),
        T->isLValueReferenceType() ? VK_LValue : VK_XValue));
  return Result;
}

static const FunctionDecl *best(Sema &S, OverloadCandidateSet &Candidates,
                                SourceLocation Loc) {
  OverloadCandidateSet::iterator Best = nullptr;
  return Candidates.BestViableFunction(S, Loc, Best) == OR_Success
             ? Best->Function
             : nullptr;
}

static const FunctionDecl *findMember(Sema &S, CXXRecordDecl &Class,
                                      DeclarationName Name,
                                      ArrayRef<QualType> Arguments,
                                      SourceLocation Loc) {
  if (!Class.hasDefinition())
    return nullptr;
  LookupResult Found(S, Name, Loc, Sema::LookupMemberName);
  S.LookupQualifiedName(Found, Class.getDefinition());
  Found.suppressDiagnostics();

  OverloadCandidateSet Candidates(Loc, OverloadCandidateSet::CSK_Normal);
  llvm::SmallVector<Expr *> Values = placeholders(S.Context, Arguments, Loc);
  for (auto It = Found.begin(); It != Found.end(); ++It)
    if (isa<CXXMethodDecl, FunctionTemplateDecl>(It->getUnderlyingDecl()))
      S.AddMethodCandidate(It.getPair(), S.Context.getCanonicalTagType(&Class),
                           Expr::Classification::makeSimpleLValue(), Values,
                           Candidates);
  return best(S, Candidates, Loc);
}

const FunctionDecl *findCallOperator(Sema &S, QualType Object,
                                     ArrayRef<QualType> Arguments,
                                     SourceLocation Loc) {
  CXXRecordDecl *Class = Object->getAsCXXRecordDecl();
  if (!Class)
    return nullptr;
  return findMember(S, *Class,
                    S.Context.DeclarationNames.getCXXOperatorName(OO_Call),
                    Arguments, Loc);
}

const FunctionDecl *findOperator(Sema &S, BinaryOperatorKind Operator,
                                 QualType Left, QualType Right,
                                 SourceLocation Loc) {
  llvm::SmallVector<Expr *> Values =
      placeholders(S.Context, {Left, Right}, Loc);
  OverloadCandidateSet Candidates(Loc, OverloadCandidateSet::CSK_Operator);
  S.LookupOverloadedBinOp(Candidates,
                          BinaryOperator::getOverloadedOperator(Operator),
                          UnresolvedSet<0>(), Values);
  return best(S, Candidates, Loc);
}

const FunctionDecl *findMethod(Sema &S, CXXRecordDecl &Class, StringRef Name,
                               ArrayRef<QualType> Arguments,
                               SourceLocation Loc) {
  return findMember(S, Class, &S.Context.Idents.get(Name), Arguments, Loc);
}

const FunctionDecl *findConstructor(Sema &S, QualType Class,
                                    ArrayRef<QualType> Arguments,
                                    SourceLocation Loc) {
  if (!Class->isRecordType() || !S.isCompleteType(Loc, Class))
    return nullptr;
  OverloadCandidateSet Candidates(Loc, OverloadCandidateSet::CSK_Normal);
  llvm::SmallVector<Expr *> Values = placeholders(S.Context, Arguments, Loc);
  for (NamedDecl *D : S.LookupConstructors(Class->getAsCXXRecordDecl())) {
    ConstructorInfo Info = getConstructorInfo(D);
    if (Info.ConstructorTmpl)
      S.AddTemplateOverloadCandidate(Info.ConstructorTmpl, Info.FoundDecl,
                                     nullptr, Values, Candidates);
    else if (Info.Constructor)
      S.AddOverloadCandidate(Info.Constructor, Info.FoundDecl, Values,
                             Candidates);
  }
  return best(S, Candidates, Loc);
}

} // namespace samedev::extract
