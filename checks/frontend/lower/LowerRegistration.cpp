// Lowers the registrations whose function is not written out in the call.

#include "checks/frontend/lower/Callees.h"
#include "checks/frontend/lower/Lowering.h"

using namespace clang;

namespace samedev::extract {

using facts::Node;
using model::Effect;

/// The class or function whose template arguments are a constructor's
/// parameters, as in `init<int>()`. Null for any other expression.
static const Decl *constructorMarker(Builder &B, const Expr &Argument) {
  const Expr *Marker = Argument.IgnoreImplicit();
  if (const CXXRecordDecl *Class = Marker->getType()->getAsCXXRecordDecl();
      Class &&
      model::hasTrait(qualifiedName(*Class), model::Trait::NamesConstructor))
    return Class;
  const auto *Call = dyn_cast<CallExpr>(Marker);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || Call->getNumArgs() != 0)
    return nullptr;
  facts::FunctionId Id = B.function(*Callee);
  return model::effectOf(B.File.Functions[Id], B.File) == Effect::Constructor
             ? Callee
             : nullptr;
}

std::optional<Node> Lowering::registeredConstructor(const Expr &Argument,
                                                    QualType Registrar) {
  llvm::SmallVector<QualType> Class =
      typeArguments(Registrar->getAsCXXRecordDecl());
  const Decl *Marker = Class.empty() ? nullptr : constructorMarker(B, Argument);
  if (!Marker)
    return std::nullopt;
  const FunctionDecl *Constructor = findConstructor(
      B.S, Class.front(), typeArguments(Marker), Argument.getExprLoc());
  if (!Constructor || !Constructor->isUserProvided())
    return std::nullopt;
  return function(*Constructor);
}

/// By the name of Python's method, without its underscores.
static std::optional<BinaryOperatorKind> operatorNamed(StringRef Name) {
  static constexpr std::pair<StringRef, BinaryOperatorKind> Operators[] = {
      {"add", BO_Add},     {"iadd", BO_AddAssign},
      {"sub", BO_Sub},     {"isub", BO_SubAssign},
      {"mul", BO_Mul},     {"imul", BO_MulAssign},
      {"truediv", BO_Div}, {"itruediv", BO_DivAssign},
      {"mod", BO_Rem},     {"imod", BO_RemAssign},
      {"lshift", BO_Shl},  {"ilshift", BO_ShlAssign},
      {"rshift", BO_Shr},  {"irshift", BO_ShrAssign},
      {"and", BO_And},     {"iand", BO_AndAssign},
      {"or", BO_Or},       {"ior", BO_OrAssign},
      {"xor", BO_Xor},     {"ixor", BO_XorAssign},
      {"eq", BO_EQ},       {"ne", BO_NE},
      {"lt", BO_LT},       {"le", BO_LE},
      {"gt", BO_GT},       {"ge", BO_GE}};
  const auto *It = llvm::find_if(
      Operators, [&](const auto &Each) { return Each.first == Name; });
  return It == std::end(Operators) ? std::nullopt : std::optional(It->second);
}

bool Lowering::appendOperator(Node &Call, const Expr &Argument,
                              QualType Registrar) {
  const CXXRecordDecl *Marker = Argument.getType()->getAsCXXRecordDecl();
  llvm::SmallVector<QualType> Class =
      typeArguments(Registrar->getAsCXXRecordDecl());
  if (!Marker || Class.empty() ||
      !model::hasTrait(qualifiedName(*Marker), model::Trait::NamesOperator))
    return false;
  // Its template arguments are the operator, its side, and the operands' types.
  TemplateArgument Id = templateArguments(Marker).front();
  StringRef Name;
  for (const EnumConstantDecl *Each :
       Id.getIntegralType()->getAsEnumDecl()->enumerators())
    if (llvm::APSInt::isSameValue(Each->getInitVal(), Id.getAsIntegral()))
      Name = Each->getName().split('_').second;
  llvm::SmallVector<QualType> Operands = typeArguments(Marker);
  bool IsReflected = false;
  for (auto [Side, T] : llvm::enumerate(Operands)) {
    const CXXRecordDecl *Record = T->getAsCXXRecordDecl();
    bool IsSelf = Record && model::hasTrait(qualifiedName(*Record),
                                            model::Trait::NamesSelf);
    IsReflected |= Side == 0 && !IsSelf;
    T = B.Context.getLValueReferenceType(IsSelf ? Class.front() : T);
  }
  std::optional<BinaryOperatorKind> Kind = operatorNamed(Name);
  const FunctionDecl *Operator =
      Kind ? findOperator(B.S, *Kind, Operands[0], Operands[1],
                          Argument.getExprLoc())
           : nullptr;
  if (!Operator || isLibrary(*Operator))
    return false;
  Call.Operands.push_back(
      make(NodeKind::Text,
           B.string(((IsReflected ? "__r" : "__") + Name + "__").str())));
  Call.Operands.push_back(function(*Operator));
  return true;
}

/// A method of a module that is called with a name, and with arguments that did
/// not compile, becomes a call to unknown code that gets those two.
std::optional<Node> Lowering::brokenRegistration(const Expr &E) {
  auto Parts = llvm::to_vector(E.children());
  if (!E.containsErrors() || !isa<CallExpr, RecoveryExpr>(E) ||
      Parts.size() < 2)
    return std::nullopt;
  const auto *Name =
      dyn_cast<StringLiteral>(cast<Expr>(Parts[1])->IgnoreImpCasts());
  if (!Name ||
      !isa<MemberExpr, UnresolvedMemberExpr, CXXDependentScopeMemberExpr>(
          Parts[0]) ||
      Parts[0]->children().empty())
    return std::nullopt;
  const Expr &Object = *cast<Expr>(*Parts[0]->child_begin());
  std::optional<Node> Module = brokenRegistration(Object);
  if (!Module && B.kindOf(Object.getType()) != facts::TypeKind::Registrar)
    return std::nullopt;
  Node Call =
      make(NodeKind::CallIndirect, 0, make(NodeKind::Unknown, 0),
           Module ? std::move(*Module) : argument(&Object), expression(Name));
  Call.Type = Call.Operands[1].Type;
  Call.Loc = B.location(Name->getExprLoc());
  if (Invalid.isInvalid())
    Invalid = E.getExprLoc();
  return Call;
}

} // namespace samedev::extract
