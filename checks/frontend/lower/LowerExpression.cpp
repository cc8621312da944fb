// Lowers expressions other than calls.

#include "checks/frontend/lower/Lowering.h"
#include "clang/AST/DeclTemplate.h"
#include <bit>
#include <cmath>

using namespace clang;

namespace samedev::extract {

using facts::Node;
using facts::TypeKind;

/// Longer tables of numbers say nothing about devices.
static constexpr size_t MaxNumbersInTable = 32;

/// Maps floating-point numbers to integers of the same order, so that one kind
/// of comparison serves both.
static int64_t orderedBits(llvm::APFloat Number) {
  bool LosesInfo = false;
  Number.convert(llvm::APFloat::IEEEdouble(),
                 llvm::APFloat::rmNearestTiesToEven, &LosesInfo);
  double Value = Number.convertToDouble();
  auto Magnitude = std::bit_cast<int64_t>(std::fabs(Value));
  return Value < 0 ? -Magnitude : Magnitude;
}

std::optional<Node> Lowering::constant(const Expr &E) {
  QualType T = E.getType();
  Expr::EvalResult Result;
  if (!E.isPRValue() || E.isValueDependent() || E.containsErrors() ||
      !(T->isIntegralOrEnumerationType() || T->isRealFloatingType()) ||
      !E.EvaluateAsRValue(Result, B.Context) || Result.HasSideEffects)
    return std::nullopt;
  if (Result.Val.isFloat())
    return integer(orderedBits(Result.Val.getFloat()));
  if (!Result.Val.isInt())
    return std::nullopt;

  const llvm::APSInt &Value = Result.Val.getInt();
  if (B.kindOf(T) == TypeKind::String)
    for (const EnumConstantDecl *Named : T->getAsEnumDecl()->enumerators())
      if (llvm::APSInt::isSameValue(Named->getInitVal(), Value))
        return make(NodeKind::Text, B.string(Named->getName()));
  // Numbers do not wrap, so the largest unsigned one is the one below zero.
  constexpr unsigned NarrowBits = 16;
  if (Value.isAllOnes() && Value.getBitWidth() > NarrowBits)
    return integer(-1);
  return integer(Value.extOrTrunc(64).getSExtValue());
}

Node Lowering::expression(const Expr *E) {
  if (std::optional<Node> Folded = constant(*E))
    return typed(std::move(*Folded), E->getType());
  return lowerByClass(*E);
}

Node Lowering::discarded(const Expr *E) {
  return scope(/*IsBlock=*/false, [&] {
    if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
      E = Full->getSubExpr();
    if (E->isPRValue() && needsCleanup(E->getType()))
      return constructInto(allocate(E->getType(), /*LivesInBlock=*/false), *E);
    return expression(E);
  });
}

Node Lowering::self() {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Current);
  if (!Method || !Method->isImplicitObjectMemberFunction())
    return make(NodeKind::Unknown, 0);
  if (!CapturedThis)
    return load(local(0));
  Node Captured = field(load(local(0)), *CapturedThis);
  return CapturedThis->getType()->isPointerType() ? load(std::move(Captured))
                                                  : Captured;
}

Node Lowering::reference(const ValueDecl &D, const Expr &E) {
  if (D.isInvalidDecl() && Invalid.isInvalid())
    Invalid = E.getExprLoc();
  auto Resolved = [&](Node Place, QualType Declared) {
    return Declared->isReferenceType() ? load(std::move(Place)) : Place;
  };
  if (const FieldDecl *Capture = Captures.lookup(&D))
    return Resolved(field(load(local(0)), *Capture), Capture->getType());
  if (auto It = Variables.find(&D); It != Variables.end())
    return Resolved(local(It->second), D.getType());
  if (const auto *Binding = dyn_cast<BindingDecl>(&D);
      Binding && Binding->getBinding())
    return expression(Binding->getBinding());
  if (const auto *F = dyn_cast<FunctionDecl>(&D)) {
    if (const auto *Method = dyn_cast<CXXMethodDecl>(F))
      if (std::optional<Node> Named = namedFunction(*Method->getParent()))
        return std::move(*Named);
    return function(*F);
  }

  const auto *V = dyn_cast<VarDecl>(&D);
  if (!V)
    return make(NodeKind::Unknown, 0);
  if (V->hasGlobalStorage() && !isLibrary(*V))
    return Resolved(make(NodeKind::Global, B.global(*V)), V->getType());

  // What is left is a library's global, or a constant of an enclosing function,
  // which a lambda need not capture.
  const Expr *Init = V->getAnyInitializer();
  bool IsKnown = Init && !Init->isValueDependent() &&
                 (V->isLocalVarDecl() || (V->getType().isConstQualified() &&
                                          V->getType()->isScalarType()));
  if (IsKnown && V->getType()->isReferenceType())
    return expression(Init);
  Node Value = IsKnown ? expression(Init)
               : B.kindOf(V->getType()) == TypeKind::Optional
                   ? typed(make(NodeKind::Empty, 0), V->getType())
                   : uninterpreted(qualifiedName(*V));
  return make(NodeKind::Temporary, 0, std::move(Value));
}

Node Lowering::reinterpretation(const CastExpr &E) {
  QualType From = E.getSubExpr()->getType();
  Node Value = expression(E.getSubExpr());

  bool IsToNumber = E.getCastKind() == CK_PointerToIntegral;
  if (IsToNumber || (From->isObjectPointerType() && !From->isVoidPointerType()))
    return typed(make(NodeKind::Erase, IsToNumber ? 1 : 0, std::move(Value)),
                 From);
  if (E.getType()->isObjectPointerType())
    return typed(make(NodeKind::ToPointer, From->isPointerType() ? 0 : 1,
                      std::move(Value)),
                 E.getType());
  return Value;
}

Node Lowering::conversion(const CastExpr &E) {
  const Expr *Operand = E.getSubExpr();
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
  case CK_LValueToRValueBitCast: {
    Node Value = load(expression(Operand), E.getType());
    // Only a read through a pointer can be a read of a tensor's memory.
    if (Value.Operands.front().Kind != NodeKind::Local)
      Value.Loc = B.location(E.getExprLoc());
    return Value;
  }
  case CK_ArrayToPointerDecay:
    return make(NodeKind::Decay, 0, expression(Operand));
  case CK_NullToPointer:
  case CK_NullToMemberPointer:
    return integer(0);
  case CK_IntegralToBoolean:
  case CK_FloatingToBoolean:
  case CK_PointerToBoolean:
  case CK_MemberPointerToBoolean:
    return operation(facts::Operator::ToBool, expression(Operand));
  case CK_IntegralCast:
    if (Operand->getType()->isBooleanType())
      return operation(facts::Operator::ToNumber, expression(Operand));
    return expression(Operand);
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
    return uninterpreted(E.getCastKindName(), expression(Operand));
  case CK_PointerToIntegral:
  case CK_IntegralToPointer:
  case CK_BitCast:
    return reinterpretation(E);
  case CK_ToVoid:
    return discarded(Operand);
  default:
    return expression(Operand);
  }
}

Node Lowering::arithmetic(StringRef Spelling, QualType LeftType, Node Left,
                          QualType RightType, Node Right) {
  bool IsSum = Spelling == "+" || Spelling == "-";
  if (IsSum && LeftType->isPointerType() != RightType->isPointerType()) {
    if (RightType->isPointerType())
      std::swap(Left, Right);
    if (Spelling == "-")
      Right =
          operation(facts::Operator::Subtract, integer(0), std::move(Right));
    return operation(facts::Operator::Offset, std::move(Left),
                     std::move(Right));
  }
  std::string Name = Spelling.str();
  if (LeftType->isUnsignedIntegerType() &&
      llvm::is_contained({"<", ">", "<=", ">="}, Spelling))
    Name.insert(0, "unsigned");
  // Floating-point numbers keep their order, but not their sums.
  if (LeftType->isRealFloatingType() && Spelling.find_first_of("<=>") != 0 &&
      Spelling != "!=")
    Name.insert(0, "float");
  std::optional<facts::Operator> Op = facts::operatorSpelled(Name);
  return Op ? operation(*Op, std::move(Left), std::move(Right))
            : uninterpreted(Name, std::move(Left), std::move(Right));
}

Node Lowering::update(const Expr &Target, bool YieldOld,
                      llvm::function_ref<Node(Node)> Next) {
  Node Steps = block();
  Node Place = expression(&Target);
  if (Place.Kind != NodeKind::Local) {
    Node Saved = local(Slots++);
    Steps.Operands.push_back(store(Saved, std::move(Place)));
    Place = load(std::move(Saved));
  }
  Node Old = load(Place, Target.getType());
  if (YieldOld) {
    Node Saved = local(Slots++);
    Steps.Operands.push_back(store(Saved, std::move(Old)));
    Old = load(std::move(Saved));
  }
  Steps.Operands.push_back(
      typed(store(std::move(Place), Next(Old)), Target.getType()));
  if (YieldOld)
    Steps.Operands.push_back(std::move(Old));
  return Steps;
}

Node Lowering::unary(const UnaryOperator &E) {
  const Expr &Operand = *E.getSubExpr();
  if (E.isIncrementDecrementOp())
    return update(Operand, E.isPostfix(), [&](Node Old) {
      return arithmetic(E.isIncrementOp() ? "+" : "-", E.getType(),
                        std::move(Old), B.Context.IntTy, integer(1));
    });
  switch (E.getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return expression(&Operand);
  case UO_Minus:
    return operation(facts::Operator::Subtract, integer(0),
                     expression(&Operand));
  case UO_LNot:
    return operation(facts::Operator::Not, expression(&Operand));
  default:
    return uninterpreted(UnaryOperator::getOpcodeStr(E.getOpcode()),
                         expression(&Operand));
  }
}

Node Lowering::binary(const BinaryOperator &E) {
  const Expr *Left = E.getLHS();
  const Expr *Right = E.getRHS();
  if (E.isCompoundAssignmentOp())
    return update(*Left, /*YieldOld=*/false, [&](Node Old) {
      Node New =
          arithmetic(E.getOpcodeStr().drop_back(), Left->getType(),
                     std::move(Old), Right->getType(), expression(Right));
      return Left->getType()->isBooleanType()
                 ? operation(facts::Operator::ToBool, std::move(New))
                 : New;
    });

  if (const MemberExpr *Field =
          E.isAssignmentOp() ? tensorField(*Left) : nullptr)
    return accessField(*Field, Right);

  // This is how code asks whether a number is NaN.
  if (E.isEqualityOp() && Left->getType()->isRealFloatingType() &&
      Expr::isSameComparisonOperand(Left, Right))
    return make(NodeKind::Unknown, 0);

  Node First = E.isCommaOp() ? discarded(Left) : expression(Left);
  Node Second = expression(Right);
  Node Result;
  switch (E.getOpcode()) {
  case BO_Comma:
    return block(std::move(First), std::move(Second));
  case BO_LAnd:
    return make(NodeKind::If, 0, std::move(First), std::move(Second),
                integer(0));
  case BO_LOr:
    return make(NodeKind::If, 0, std::move(First), integer(1),
                std::move(Second));
  case BO_PtrMemD:
  case BO_PtrMemI:
    Result = make(NodeKind::Unsupported, B.string("a pointer to a field"));
    Result.Loc = B.location(E.getExprLoc());
    return Result;
  case BO_Assign:
    Result = typed(store(std::move(First), std::move(Second)), E.getType());
    break;
  default:
    Result = arithmetic(E.getOpcodeStr(), Left->getType(), std::move(First),
                        Right->getType(), std::move(Second));
  }
  if (E.isEqualityOp() || Result.Kind == NodeKind::Store)
    Result.Loc = B.location(E.getBeginLoc());
  return Result;
}

Node Lowering::aggregate(const Expr &E, ArrayRef<Expr *> Parts,
                         const FieldDecl *UnionMember) {
  QualType T = E.getType();
  const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
  if (Parts.empty())
    return typed(make(NodeKind::Empty, 0), T);
  // A scalar in braces, or a list type that wraps an array.
  if (!T->isArrayType() && (!Record || B.kindOf(T) == TypeKind::List))
    return expression(Parts.front());
  // A tensor's struct begins with its data.
  if (Record && B.kindOf(T) == TypeKind::Tensor && !Record->field_empty()) {
    Node Object = typed(local(Slots++), T);
    Object.IsPlace = true;
    Node Set = make(NodeKind::Call,
                    B.fieldAccess(**Record->field_begin(), /*Writes=*/true),
                    Object, argument(Parts.front()));
    return block(std::move(Set), load(Object, T));
  }
  if (Parts.size() > MaxNumbersInTable && !Record &&
      B.Context.getBaseElementType(T)->isArithmeticType())
    return make(NodeKind::Unknown, 0);

  size_t Bases = Record ? Record->getNumBases() : 0;
  if (!UnionMember && Bases == 0) {
    Node Result = typed(make(NodeKind::Aggregate, 0), T);
    for (const Expr *Part : Parts)
      Result.Operands.push_back(expression(Part));
    return Result;
  }

  Node Object = local(Slots++);
  Node Steps = block(store(Object, typed(make(NodeKind::Empty, 0), T)));
  for (const Expr *Base : Parts.take_front(Bases)) {
    Node Value = local(Slots++);
    Steps.Operands.push_back(store(Value, expression(Base)));
    std::vector<facts::Part> Fields =
        B.File.Types[B.type(Base->getType())].Parts;
    for (const facts::Part &P : Fields)
      Steps.Operands.push_back(
          store(make(NodeKind::Field, P.Name, Object),
                load(make(NodeKind::Field, P.Name, Value))));
  }
  for (auto [Field, Part] :
       llvm::zip(Record->fields(), Parts.drop_front(Bases)))
    Steps.Operands.push_back(store(
        field(Object, UnionMember ? *UnionMember : *Field), expression(Part)));
  Steps.Operands.push_back(load(std::move(Object)));
  return Steps;
}

Node Lowering::temporary(const MaterializeTemporaryExpr &E) {
  QualType T = E.getType();
  const ValueDecl *Owner = E.getExtendingDecl();
  const auto *Variable = dyn_cast_or_null<VarDecl>(Owner);
  bool OutlivesFrame = Owner && (!Variable || Variable->hasGlobalStorage());
  if (OutlivesFrame || (T.isConstant(B.Context) && !needsCleanup(T)))
    return make(NodeKind::Temporary, 0, expression(E.getSubExpr()));
  Node Place = allocate(T, /*LivesInBlock=*/Owner != nullptr);
  return block(constructInto(Place, *E.getSubExpr()), Place);
}

Node Lowering::lowerByClass(const Expr &E) {
  if (std::optional<Node> Registration =
          E.containsErrors() ? brokenRegistration(E) : std::nullopt)
    return std::move(*Registration);
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&E))
    return launch(*Launch);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return call(*Call);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    return construct(*Construction);
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return conversion(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return binary(*Binary);

  switch (E.getStmtClass()) {
  case Stmt::DeclRefExprClass:
    return reference(*cast<DeclRefExpr>(E).getDecl(), E);
  case Stmt::MemberExprClass: {
    const auto &Member = cast<MemberExpr>(E);
    const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
    if (!Field)
      return reference(*Member.getMemberDecl(), E);
    if (tensorField(E))
      return accessField(Member);
    Node Place = field(object(Member.getBase()), *Field);
    return Field->getType()->isReferenceType() ? load(std::move(Place)) : Place;
  }
  case Stmt::CXXThisExprClass:
    return self();
  case Stmt::UnaryOperatorClass:
    return unary(cast<UnaryOperator>(E));
  case Stmt::ArraySubscriptExprClass: {
    const auto &Subscript = cast<ArraySubscriptExpr>(E);
    Node Base = expression(Subscript.getBase());
    return operation(facts::Operator::Offset, std::move(Base),
                     expression(Subscript.getIdx()));
  }
  case Stmt::ConditionalOperatorClass:
  case Stmt::BinaryConditionalOperatorClass: {
    const auto &Choice = cast<AbstractConditionalOperator>(E);
    return make(NodeKind::If, 0, expression(Choice.getCond()),
                expression(Choice.getTrueExpr()),
                expression(Choice.getFalseExpr()));
  }
  case Stmt::StringLiteralClass:
    return make(NodeKind::Text, B.string(cast<StringLiteral>(E).getBytes()));
  case Stmt::PredefinedExprClass:
    return make(NodeKind::Text, B.string("(function name)"));
  case Stmt::CXXNullPtrLiteralExprClass:
  case Stmt::GNUNullExprClass:
    return integer(0);
  case Stmt::ImplicitValueInitExprClass:
  case Stmt::CXXScalarValueInitExprClass:
  case Stmt::NoInitExprClass:
    return typed(make(NodeKind::Empty, 0), E.getType());
  case Stmt::InitListExprClass: {
    const auto &List = cast<InitListExpr>(E);
    if (List.isTransparent() || List.isStringLiteralInit())
      return expression(List.getInit(0));
    return aggregate(E, List.inits(), List.getInitializedFieldInUnion());
  }
  case Stmt::CXXParenListInitExprClass: {
    const auto &List = cast<CXXParenListInitExpr>(E);
    return aggregate(E, List.getInitExprs(), List.getInitializedFieldInUnion());
  }
  case Stmt::LambdaExprClass: {
    Node Closure = typed(make(NodeKind::Aggregate, 0), E.getType());
    for (const Expr *Capture : cast<LambdaExpr>(E).capture_inits())
      Closure.Operands.push_back(Capture ? expression(Capture) : integer(0));
    return Closure;
  }
  case Stmt::ArrayInitLoopExprClass:
    return load(expression(cast<ArrayInitLoopExpr>(E).getCommonExpr()));
  case Stmt::CXXStdInitializerListExprClass:
    return load(expression(cast<CXXStdInitializerListExpr>(E).getSubExpr()));
  case Stmt::MaterializeTemporaryExprClass:
    return temporary(cast<MaterializeTemporaryExpr>(E));
  case Stmt::CompoundLiteralExprClass: {
    Node Value = expression(cast<CompoundLiteralExpr>(E).getInitializer());
    return E.isGLValue() ? make(NodeKind::Temporary, 0, std::move(Value))
                         : Value;
  }
  case Stmt::ExprWithCleanupsClass:
    return scope(/*IsBlock=*/false, [&] {
      return expression(cast<ExprWithCleanups>(E).getSubExpr());
    });
  case Stmt::CXXBindTemporaryExprClass: {
    // A logger that ends the call does so in its destructor.
    const auto &Bound = cast<CXXBindTemporaryExpr>(E);
    const CXXDestructorDecl *Destructor = Bound.getTemporary()->getDestructor();
    if (Destructor && Destructor->isNoReturn())
      return make(NodeKind::Throw, 0);
    return expression(Bound.getSubExpr());
  }
  case Stmt::CXXNewExprClass: {
    const auto &New = cast<CXXNewExpr>(E);
    Node Value = New.hasInitializer() && !New.isArray()
                     ? expression(New.getInitializer())
                     : block();
    if (New.getOperatorNew() &&
        New.getOperatorNew()->isReservedGlobalPlacementOperator())
      return store(expression(New.getPlacementArg(0)), std::move(Value));
    Node Place = make(NodeKind::New, 0, std::move(Value));
    return New.isArray() ? make(NodeKind::Decay, 0, std::move(Place)) : Place;
  }
  case Stmt::CXXDeleteExprClass: {
    const auto &Delete = cast<CXXDeleteExpr>(E);
    return typed(make(NodeKind::Destroy, 0, expression(Delete.getArgument())),
                 Delete.getDestroyedType());
  }
  case Stmt::CXXThrowExprClass:
    return make(NodeKind::Throw, 0);
  case Stmt::StmtExprClass:
    return statement(cast<StmtExpr>(E).getSubStmt());
  case Stmt::ParenExprClass:
    return expression(cast<ParenExpr>(E).getSubExpr());
  case Stmt::ConstantExprClass:
    return expression(cast<ConstantExpr>(E).getSubExpr());
  case Stmt::SubstNonTypeTemplateParmExprClass:
    return expression(cast<SubstNonTypeTemplateParmExpr>(E).getReplacement());
  case Stmt::CXXDefaultArgExprClass:
    return expression(cast<CXXDefaultArgExpr>(E).getExpr());
  case Stmt::CXXDefaultInitExprClass:
    return expression(cast<CXXDefaultInitExpr>(E).getExpr());
  case Stmt::CXXRewrittenBinaryOperatorClass:
    return expression(cast<CXXRewrittenBinaryOperator>(E).getSemanticForm());
  case Stmt::PackIndexingExprClass:
    return expression(cast<PackIndexingExpr>(E).getSelectedExpr());
  case Stmt::OpaqueValueExprClass:
    if (const Expr *Source = cast<OpaqueValueExpr>(E).getSourceExpr())
      return expression(Source);
    return make(NodeKind::Unknown, 0);
  case Stmt::RecoveryExprClass:
    if (ArrayRef<const Expr *> Parts = cast<RecoveryExpr>(E).subExpressions();
        Parts.size() == 2 && Parts[0]->getType()->isVoidPointerType() &&
        Parts[1]->getType()->isIntegralOrEnumerationType()) {
      Node Pointer = expression(Parts[0]);
      if (Parts[0]->isGLValue())
        Pointer = load(std::move(Pointer), Parts[0]->getType());
      return operation(facts::Operator::Offset, std::move(Pointer),
                       make(NodeKind::Unknown, 0));
    }
    if (Invalid.isInvalid())
      Invalid = E.getExprLoc();
    return make(NodeKind::Unknown, 0);
  case Stmt::AtomicExprClass:
  case Stmt::CXXPseudoDestructorExprClass:
  case Stmt::CXXTypeidExprClass:
  case Stmt::ImaginaryLiteralClass:
  case Stmt::OffsetOfExprClass:
  case Stmt::PseudoObjectExprClass:
  case Stmt::SourceLocExprClass:
  case Stmt::UnaryExprOrTypeTraitExprClass:
  case Stmt::VAArgExprClass:
    return typed(make(NodeKind::Unknown, 0), E.getType());
  default:
    return unsupported(E);
  }
}

} // namespace samedev::extract
