#include "checks/frontend/lower/CheckedParts.h"
#include "checks/frontend/lower/Callees.h"
#include "checks/model/Model.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace samedev::extract {

/// The trait is declared in a namespace around the check.
static ClassTemplateDecl *findTraits(const FunctionDecl &Check) {
  const IdentifierInfo &Name = Check.getASTContext().Idents.get("TensorTraits");
  for (const DeclContext *Around = Check.getDeclContext(); Around;
       Around = Around->getParent())
    if (auto *Found = Around->lookup(&Name).find_first<ClassTemplateDecl>())
      return Found;
  return nullptr;
}

/// The check's body may have been skipped, so the trait is instantiated here.
static const FunctionDecl *findParts(Sema &S, ClassTemplateDecl &Traits,
                                     QualType Class, SourceLocation Loc) {
  TemplateArgumentListInfo Arguments(Loc, Loc);
  Arguments.addArgument(
      S.getTrivialTemplateArgumentLoc(TemplateArgument(Class), {}, Loc));
  QualType Special = S.CheckTemplateIdType(
      ElaboratedTypeKeyword::None, TemplateName(&Traits), Loc, Arguments,
      /*Scope=*/nullptr, /*ForNestedNameSpecifier=*/false);
  if (Special.isNull() || !S.isCompleteType(Loc, Special))
    return nullptr;
  const FunctionDecl *Parts =
      findMethod(S, *Special->getAsCXXRecordDecl(), "parts",
                 S.Context.getLValueReferenceType(Class.withConst()), Loc);
  if (Parts && Parts->getReturnType()->isUndeducedType() &&
      S.DeduceReturnType(const_cast<FunctionDecl *>(Parts), Loc,
                         /*Diagnose=*/false))
    return nullptr;
  return Parts;
}

static bool isKnownTensor(Builder &B, const CXXRecordDecl &Class) {
  std::string Name = qualifiedName(Class);
  return B.Settings.tensorType(Name) ||
         model::kindOfType(Name) == facts::TypeKind::Tensor;
}

/// The tensor, list or optional that a project's class derives from, or null.
static QualType modelledBase(Builder &B, const CXXRecordDecl &Class) {
  if (isLibrary(Class) || !Class.hasDefinition() ||
      Class.getDefinition()->getNumBases() != 1)
    return {};
  // Its own iterators or `operator*` would hide those of the base.
  for (const CXXMethodDecl *Method : Class.getDefinition()->methods())
    if (llvm::is_contained(
            {"begin", "end", "has_value", "operator*", "device", "defined"},
            Method->getNameAsString()))
      return {};
  QualType Base = Class.getDefinition()->bases_begin()->getType();
  return llvm::is_contained({facts::TypeKind::Tensor, facts::TypeKind::List,
                             facts::TypeKind::Optional},
                            B.kindOf(Base))
             ? Base
             : QualType();
}

void describeCheckedParts(Builder &B, const FunctionDecl &Check,
                          SourceLocation Loc) {
  ClassTemplateDecl *Traits = findTraits(Check);
  if (!Traits)
    return;
  llvm::SmallSetVector<QualType, 16> Types;
  auto Add = [&](QualType T) {
    Types.insert(
        T.getNonReferenceType().getCanonicalType().getUnqualifiedType());
  };
  for (const ParmVarDecl *P : Check.parameters())
    Add(P->getType());

  // NOLINTNEXTLINE(modernize-loop-convert): the body appends to Types.
  for (size_t Next = 0; Next != Types.size(); ++Next) {
    QualType T = Types[Next];
    if (T->isPointerType() || T->isArrayType())
      Add(QualType(T->getPointeeOrArrayElementType(), 0));
    const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
    // What the settings or a table say of a tensor's class is trusted.
    if (!Record || isKnownTensor(B, *Record))
      continue;
    if (const FunctionDecl *Parts = findParts(B.S, *Traits, T, Loc)) {
      QualType Returned = Parts->getReturnType();
      facts::CheckedParts Found{B.function(*Parts), B.type(Returned),
                                Returned->isReferenceType()};
      B.File.Types[B.type(T)].Checked = Found;
      Add(Returned);
      continue;
    }
    if (QualType Base = modelledBase(B, *Record); !Base.isNull()) {
      facts::CheckedParts Found{std::nullopt, B.type(Base)};
      B.File.Types[B.type(T)].Checked = Found;
      Add(Base);
    }
    for (const TemplateArgument &A : templateArguments(Record))
      if (A.getKind() == TemplateArgument::Type)
        Add(A.getAsType());
  }
}

} // namespace samedev::extract
