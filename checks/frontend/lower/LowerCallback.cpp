// Lowers calls into libraries, naming the project's functions that they call
// back: callables, constructors, and autograd's forward and backward.

#include "checks/frontend/lower/Callees.h"
#include "checks/frontend/lower/CheckedParts.h"
#include "checks/frontend/lower/Lowering.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace samedev::extract {

using facts::Node;
using facts::TypeKind;
using model::Effect;

static llvm::SmallVector<QualType> typesOf(const ASTContext &Context,
                                           ArrayRef<const Expr *> Arguments) {
  llvm::SmallVector<QualType> Types;
  for (const Expr *E : Arguments)
    Types.push_back(Context.getReferenceQualifiedType(E));
  return Types;
}

/// The call operator of a project's class, where it has just one.
static const FunctionDecl *onlyCallOperator(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || isLibrary(*Class))
    return nullptr;
  DeclContext::lookup_result Found = Class->getDefinition()->lookup(
      Class->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call));
  if (!Found.isSingleResult())
    return nullptr;
  return dyn_cast<FunctionDecl>(Found.front());
}

static bool isProjectFunctor(QualType T) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && !isLibrary(*Class) &&
         Class->hasMemberName(
             Class->getASTContext().DeclarationNames.getCXXOperatorName(
                 OO_Call));
}

std::optional<Node> Lowering::callback(const Expr &E,
                                       ArrayRef<QualType> Arguments) {
  const CXXRecordDecl *Class = E.getType()->getAsCXXRecordDecl();
  if (!Class || isLibrary(*Class))
    return std::nullopt;
  const FunctionDecl *Operator = nullptr;
  if (Class->isGenericLambda() || !Class->isLambda())
    Operator = findCallOperator(B.S, E.getType(), Arguments, E.getExprLoc());
  if (!Operator)
    Operator = onlyCallOperator(E.getType());
  if (!Operator || isDeviceCode(*Operator))
    return std::nullopt;
  Node Result = function(*Operator);
  Result.Operands.push_back(load(object(&E)));
  return Result;
}

std::optional<Node> Lowering::namedFunction(const NamedDecl &D) {
  if (templateArguments(&D).empty() ||
      !model::hasTrait(qualifiedName(D), model::Trait::NamesFunction))
    return std::nullopt;
  for (const TemplateArgument &A : templateArguments(&D)) {
    if (A.getKind() == TemplateArgument::Declaration)
      if (const auto *F = dyn_cast<FunctionDecl>(A.getAsDecl()))
        return function(*F);
    if (A.getKind() == TemplateArgument::Type)
      if (const FunctionDecl *Operator = onlyCallOperator(A.getAsType()))
        return function(*Operator);
  }
  return std::nullopt;
}

/// The types that a library passes to the callable among its arguments.
static llvm::SmallVector<QualType>
callbackTypes(const ASTContext &Context, Effect Means, const Expr &E,
              ArrayRef<const Expr *> Arguments) {
  auto TypeArguments = [](QualType T) {
    return typeArguments(T->getAsCXXRecordDecl());
  };
  llvm::SmallVector<QualType> Types;
  switch (Means) {
  case Effect::Invoke:
    return typesOf(Context, Arguments.drop_front());
  case Effect::CallOnce:
    return typesOf(Context, Arguments.drop_front(2));
  case Effect::ApplyTuple:
    for (QualType T : TypeArguments(Arguments.back()->getType()))
      Types.push_back(Context.getLValueReferenceType(T.getNonReferenceType()));
    return Types;
  case Effect::Convert:
  case Effect::Assign:
    // A wrapper's template argument is the signature.
    for (QualType T : TypeArguments(E.getType()))
      if (const auto *Signature = T->getAs<FunctionProtoType>())
        llvm::append_range(Types, Signature->getParamTypes());
    return Types;
  case Effect::TestElements:
  case Effect::PairElements:
  case Effect::FoldElements:
  case Effect::ForEach:
  case Effect::AllOf:
  case Effect::AnyOf:
  case Effect::NoneOf:
  case Effect::FindIf:
  case Effect::Transform: {
    // An algorithm passes what its first iterator points at. Iterator classes
    // have that type, or a pointer to it, as their first template argument.
    // So do ranges, which follow the object that their algorithm is.
    QualType Iterator =
        Arguments[isa<CXXOperatorCallExpr>(E) ? 1 : 0]->getType();
    if (Types = TypeArguments(Iterator); !Types.empty())
      Iterator = Types.front();
    if (Iterator->isPointerType())
      Iterator = Iterator->getPointeeType();
    if (Iterator->isVoidType())
      return {};
    QualType Element =
        Context.getLValueReferenceType(Iterator.getNonReferenceType());
    if (Means == Effect::FoldElements)
      return {Arguments[2]->getType(), Element};
    Types.assign(Means == Effect::PairElements ? 2 : 1, Element);
    return Types;
  }
  default:
    return Types;
  }
}

static bool callsBack(Effect Means, TypeKind Result) {
  switch (Means) {
  case Effect::Convert:
  case Effect::Assign:
    return Result == TypeKind::Callable;
  case Effect::Identity:
  case Effect::Append:
  case Effect::InsertEntry:
  case Effect::MakeOwner:
  case Effect::AutogradApply:
  case Effect::CallForward:
  case Effect::Visit:
  case Effect::Launch:
  case Effect::LibraryWork:
  case Effect::WorkWithScratch:
  case Effect::WorkUnlessHost:
    return false;
  default:
    return true;
  }
}

/// Whether the call moves from the arguments that it may move from.
static bool consumes(Effect Means) {
  return llvm::is_contained({Effect::Convert, Effect::Assign, Effect::Append,
                             Effect::Insert, Effect::InsertEntry,
                             Effect::MakeOwner},
                            Means);
}

/// Every way to take one alternative of each variant.
static std::vector<llvm::SmallVector<QualType>>
alternatives(ArrayRef<const Expr *> Variants) {
  std::vector<llvm::SmallVector<QualType>> All(1);
  for (const Expr *Variant : Variants) {
    const CXXRecordDecl *Class = Variant->getType()->getAsCXXRecordDecl();
    const ASTContext &Context = Class->getASTContext();
    for (const llvm::SmallVector<QualType> &Start : std::exchange(All, {}))
      for (QualType T : typeArguments(Class)) {
        T = Context.getQualifiedType(T, Variant->getType().getQualifiers());
        All.emplace_back(Start).push_back(
            Variant->isLValue() ? Context.getLValueReferenceType(T) : T);
      }
  }
  return All;
}

void Lowering::appendCallees(Node &Call, Effect Means, const Expr &E,
                             const FunctionDecl &Callee,
                             ArrayRef<const Expr *> Arguments) {
  auto Append = [&](const FunctionDecl *F) {
    Call.Operands.push_back(F ? function(*F) : integer(0));
  };
  llvm::SmallVector<QualType> Types = typesOf(B.Context, Arguments);
  switch (Means) {
  case Effect::MakeOwner:
  case Effect::Append:
  case Effect::InsertEntry:
  case Effect::Assign: {
    // The class to construct is the first template argument, of the container
    // or else of the function.
    const Decl *Template = &Callee;
    if (isa<CXXMethodDecl>(Callee))
      Template = cast<Decl>(Callee.getParent());
    if (Means != Effect::MakeOwner)
      Types.erase(Types.begin());
    llvm::SmallVector<QualType> Classes = typeArguments(Template);
    // A map's key comes before its value, here as among the arguments.
    if (Means == Effect::InsertEntry) {
      if (Classes.size() < 2 || Types.empty() ||
          !Callee.getName().ends_with("emplace"))
        break;
      Classes.erase(Classes.begin());
      Types.erase(Types.begin());
    }
    if (Classes.empty() || Callee.isOverloadedOperator() ||
        B.kindOf(Classes.front()) != TypeKind::Record)
      break;
    const FunctionDecl *Constructor =
        findConstructor(B.S, Classes.front(), Types, E.getExprLoc());
    if (!Constructor ||
        (isLibrary(*Constructor) &&
         (Types.empty() || copiesValue(*cast<CXXMethodDecl>(Constructor)))))
      break;
    if (Constructor->isUserProvided() ||
        (Types.empty() && !Constructor->isTrivial()))
      Append(Constructor);
    break;
  }
  case Effect::AutogradApply: {
    CXXRecordDecl *Class = typeArguments(cast<Decl>(Callee.getParent()))
                               .front()
                               ->getAsCXXRecordDecl();
    // Any pointer will do for the context, and a null pointer converts to it.
    Types.insert(Types.begin(), B.Context.NullPtrTy);
    Append(findMethod(B.S, *Class, "forward", Types, E.getExprLoc()));
    Append(Class->lookup(&B.Context.Idents.get("backward"))
               .find_first<CXXMethodDecl>());
    break;
  }
  case Effect::CallForward: {
    CXXRecordDecl *Class = typeArguments(cast<Decl>(Callee.getParent()))
                               .front()
                               ->getAsCXXRecordDecl();
    Append(findMethod(B.S, *Class, "forward", ArrayRef(Types).drop_front(),
                      E.getExprLoc()));
    break;
  }
  case Effect::Visit:
    for (ArrayRef<QualType> Each : alternatives(Arguments.drop_front()))
      Call.Operands.push_back(callback(*Arguments.front(), Each)
                                  .value_or(make(NodeKind::Unknown, 0)));
    break;
  case Effect::Get:
  case Effect::GetIf:
  case Effect::HoldsAlternative: {
    // `get<T>` selects the part that has the type of its result.
    TemplateArgument Key = templateArguments(&Callee).front();
    llvm::SmallVector<QualType> Parts =
        typeArguments(Arguments.front()
                          ->getType()
                          ->getPointeeOrArrayElementType()
                          ->getAsCXXRecordDecl());
    Call.Operands.push_back(
        integer(Key.getKind() == TemplateArgument::Integral
                    ? Key.getAsIntegral().getExtValue()
                    : llvm::find(Parts, Key.getAsType()) - Parts.begin()));
    break;
  }
  default:
    if (std::optional<Node> Named = namedFunction(Callee))
      Call.Operands.push_back(std::move(*Named));
  }
}

Node Lowering::libraryCall(const Expr &E, const FunctionDecl &Callee,
                           ArrayRef<const Expr *> Arguments) {
  Node Call = typed(make(NodeKind::Call, B.function(Callee)), E.getType());
  Call.IsPlace = E.isGLValue();

  bool HasObject = B.File.Functions[Call.Value].HasObject;
  if (HasObject) {
    // A method of an unmodelled base means what it means on the whole object.
    const Expr *Object = Arguments.front();
    Node Place = block(object(Object));
    QualType Whole = Object->IgnoreParenImpCasts()->getType();
    Place.Type =
        B.type(Whole->isPointerType() ? Whole->getPointeeType() : Whole);
    Place.IsPlace = true;
    facts::TypeId &Declared = B.File.Functions[Call.Value].Parameters[0].Type;
    if (B.File.Types[Declared].Kind == TypeKind::Record)
      Declared = Place.Type;
    Place.Type = Declared;
    Call.Operands.push_back(std::move(Place));
  }

  Effect Means = model::effectOf(B.File.Functions[Call.Value], B.File);
  bool HasUnknownCallback = false;
  for (const Expr *Argument : Arguments.drop_front(HasObject ? 1 : 0)) {
    if (Means == Effect::Register && HasObject &&
        appendOperator(Call, *Argument, Arguments.front()->getType()))
      continue;
    std::optional<Node> Lowered;
    if (Means == Effect::Register && HasObject)
      Lowered = registeredConstructor(*Argument, Arguments.front()->getType());
    if (!Lowered && isProjectFunctor(Argument->getType()) &&
        callsBack(Means, B.kindOf(E.getType()))) {
      Lowered =
          callback(*Argument, callbackTypes(B.Context, Means, E, Arguments));
      HasUnknownCallback |= !Lowered;
    }
    if (!Lowered && consumes(Means) && isMovedFrom(*Argument) &&
        !needsCleanup(Argument->getType())) {
      Lowered =
          typed(make(NodeKind::Temporary, 0, copy(*Argument, /*IsMove=*/true)),
                Argument->getType());
      Lowered->IsPlace = true;
    }
    Call.Operands.push_back(Lowered ? std::move(*Lowered) : argument(Argument));
  }
  appendCallees(Call, Means, E, Callee, Arguments);
  // Which of its call operators runs is not known: that is a function of its
  // own.
  if (HasUnknownCallback && has(Means, model::Property::IsGeneric))
    Call.Operands.push_back(
        typed(make(NodeKind::Unknown, 0),
              B.Context.getFunctionType(B.Context.VoidTy, {}, {})));

  // In a chain of registrations, each is told apart by its method's name.
  Call.Loc =
      B.location(Means == Effect::Register && isa<CXXMemberCallExpr>(E) &&
                         isa<CallExpr>(Arguments.front())
                     ? E.getExprLoc()
                 : isa<CXXConstructExpr>(E) ? E.getExprLoc()
                                            : E.getBeginLoc());
  Call.InMacro = B.locationInMacro(E.getExprLoc());
  Call.IsInPackMacro = isa<CallExpr>(E) && isInPackMacro(E.getEndLoc());
  if (has(Means, model::Property::IsPackCheck))
    describeCheckedParts(B, Callee, E.getExprLoc());
  if (Means == Effect::PackCheck || Means == Effect::PackGuard ||
      Means == Effect::RequireSameGpu || Means == Effect::SameDevice ||
      Means == Effect::SameGpu || Call.IsInPackMacro)
    Call.ArgumentsEnd = argumentsEnd(E, Arguments);
  return Call;
}

} // namespace samedev::extract
