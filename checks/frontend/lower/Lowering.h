// Lowers one function's body to a tree of facts.
//
// It walks the AST and not Clang's CFG: the analysis needs loops as regions, to
// say what held in every round, and needs guards destroyed on the way to a
// handler, for which the CFG has no edges.

#ifndef SAMEDEV_CHECKS_FRONTEND_LOWER_LOWERING_H
#define SAMEDEV_CHECKS_FRONTEND_LOWER_LOWERING_H

#include "checks/facts/Operators.h"
#include "checks/frontend/lower/Builder.h"
#include "checks/model/Model.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"

namespace samedev::extract {

class Lowering {
public:
  explicit Lowering(Builder &B) : B(B) {}

  /// Fills in function `Id` from a definition, or from a global's initializer.
  void lower(const clang::Decl &D, facts::FunctionId Id);

private:
  using Node = facts::Node;
  using NodeKind = facts::NodeKind;

  template <class... Nodes>
  static Node make(NodeKind Kind, int64_t Value, Nodes &&...Operands) {
    Node N;
    N.Kind = Kind;
    N.Value = Value;
    N.Operands.reserve(sizeof...(Operands));
    (N.Operands.push_back(std::forward<Nodes>(Operands)), ...);
    return N;
  }
  template <class... Nodes> static Node block(Nodes &&...Steps) {
    return make(NodeKind::Block, 0, std::forward<Nodes>(Steps)...);
  }
  template <class... Nodes>
  static Node operation(facts::Operator Op, Nodes &&...Operands) {
    return make(NodeKind::Operator, llvm::to_underlying(Op),
                std::forward<Nodes>(Operands)...);
  }
  template <class... Nodes>
  Node uninterpreted(llvm::StringRef Name, Nodes &&...Operands) {
    return make(NodeKind::Uninterpreted, B.string(Name),
                std::forward<Nodes>(Operands)...);
  }
  static Node integer(int64_t Value) { return make(NodeKind::Integer, Value); }
  static Node local(int64_t Slot) { return make(NodeKind::Local, Slot); }
  static Node store(Node Place, Node Value) {
    return make(NodeKind::Store, 0, std::move(Place), std::move(Value));
  }
  /// Without a type, the value is taken as it is, as for a reference.
  Node load(Node Place, clang::QualType T = {}) {
    return typed(make(NodeKind::Load, 0, std::move(Place)), T);
  }
  Node typed(Node N, clang::QualType T) {
    N.Type = B.type(T);
    return N;
  }
  Node field(Node Base, const clang::FieldDecl &Field) {
    return make(NodeKind::Field, B.string(fieldName(Field)), std::move(Base));
  }
  Node function(const clang::FunctionDecl &F) {
    return make(NodeKind::Function, B.function(F));
  }
  bool needsCleanup(clang::QualType T) {
    return !T->isReferenceType() && B.File.Types[B.type(T)].NeedsCleanup;
  }

  // LowerStatement.cpp
  Node functionBody(const clang::FunctionDecl &F);
  Node memberInitializers(const clang::CXXConstructorDecl &Constructor);
  Node statement(const clang::Stmt *S);
  Node sequence(llvm::ArrayRef<const clang::Stmt *> Statements);
  Node declare(const clang::VarDecl &V);
  Node condition(const clang::VarDecl *Variable, const clang::Expr *Test);
  Node ifStatement(const clang::IfStmt &S);
  Node switchStatement(const clang::SwitchStmt &S);
  Node doStatement(const clang::DoStmt &S);
  Node assembly(const clang::AsmStmt &S);
  Node directive(const clang::OMPExecutableDirective &S);
  Node loop(llvm::function_ref<Node()> Test, const clang::Stmt *Prologue,
            const clang::Stmt *Body, const clang::Expr *Step);
  Node scope(bool IsBlock, llvm::function_ref<Node()> Body);
  Node unsupported(const clang::Stmt &S);
  /// A new slot, whose object ends with the innermost block or full expression.
  Node allocate(clang::QualType T, bool LivesInBlock);
  int64_t labelOf(const void *Key);

  // LowerExpression.cpp
  Node expression(const clang::Expr *E);
  Node lowerByClass(const clang::Expr &E);
  Node discarded(const clang::Expr *E);
  std::optional<Node> constant(const clang::Expr &E);
  Node reference(const clang::ValueDecl &D, const clang::Expr &E);
  Node self();
  Node conversion(const clang::CastExpr &E);
  Node reinterpretation(const clang::CastExpr &E);
  Node unary(const clang::UnaryOperator &E);
  Node binary(const clang::BinaryOperator &E);
  Node arithmetic(llvm::StringRef Spelling, clang::QualType LeftType, Node Left,
                  clang::QualType RightType, Node Right);
  Node update(const clang::Expr &Target, bool YieldOld,
              llvm::function_ref<Node(Node)> Next);
  Node aggregate(const clang::Expr &E, llvm::ArrayRef<clang::Expr *> Parts,
                 const clang::FieldDecl *UnionMember);
  Node temporary(const clang::MaterializeTemporaryExpr &E);

  // LowerCall.cpp
  Node call(const clang::CallExpr &E);
  Node launch(const clang::CUDAKernelCallExpr &E);
  Node construct(const clang::CXXConstructExpr &E);
  Node constructInto(Node Place, const clang::Expr &Initializer);
  bool copiesValue(const clang::CXXMethodDecl &Method) const;
  /// Whether it names an object that is left behind, and may be read again.
  bool isMovedFrom(const clang::Expr &E) const;
  Node copy(const clang::Expr &Source, bool IsMove);
  /// Null unless the expression names a field of a modelled tensor.
  const clang::MemberExpr *tensorField(const clang::Expr &E);
  /// Reads the field, or writes `Value` to it.
  Node accessField(const clang::MemberExpr &Member,
                   const clang::Expr *Value = nullptr);
  bool isInPackMacro(clang::SourceLocation Loc) const;
  Node argument(const clang::Expr *E);
  Node object(const clang::Expr *E);
  facts::Location argumentsEnd(const clang::Expr &Call,
                               llvm::ArrayRef<const clang::Expr *> Arguments);

  // LowerCallback.cpp
  Node libraryCall(const clang::Expr &E, const clang::FunctionDecl &Callee,
                   llvm::ArrayRef<const clang::Expr *> Arguments);
  std::optional<Node> callback(const clang::Expr &E,
                               llvm::ArrayRef<clang::QualType> Arguments);
  std::optional<Node> namedFunction(const clang::NamedDecl &D);

  void appendCallees(Node &Call, model::Effect Means, const clang::Expr &E,
                     const clang::FunctionDecl &Callee,
                     llvm::ArrayRef<const clang::Expr *> Arguments);

  // LowerRegistration.cpp
  std::optional<Node> registeredConstructor(const clang::Expr &Argument,
                                            clang::QualType Registrar);
  /// Adds the name and the function that `py::self + py::self` stands for.
  bool appendOperator(Node &Call, const clang::Expr &Argument,
                      clang::QualType Registrar);
  std::optional<Node> brokenRegistration(const clang::Expr &E);

  struct OpenScope {
    bool IsBlock;
    std::vector<Node> Locals;
  };

  Builder &B;
  const clang::FunctionDecl *Current = nullptr;
  llvm::DenseMap<const clang::ValueDecl *, int64_t> Variables;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  llvm::DenseMap<const void *, int64_t> Labels;
  llvm::SmallVector<OpenScope> Scopes;
  int64_t Slots = 0;
  int64_t ResultSlot = 0;
  /// Label 0 is the function's end.
  int64_t NextLabel = 1;
  int64_t BreakLabel = 0;
  int64_t ContinueLabel = 0;
  /// The first part of the body that Clang could not make sense of.
  clang::SourceLocation Invalid;
};

} // namespace samedev::extract

#endif // SAMEDEV_CHECKS_FRONTEND_LOWER_LOWERING_H
