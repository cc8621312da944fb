// Lowers function bodies, declarations and control flow.

#include "checks/frontend/lower/Lowering.h"
#include "checks/frontend/lower/Syntax.h"
#include "clang/AST/CXXInheritance.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace samedev::extract {

using facts::Node;
using facts::TypeKind;

void Lowering::lower(const Decl &D, facts::FunctionId Id) {
  Node Body = scope(/*IsBlock=*/true, [&] {
    if (const auto *F = dyn_cast<FunctionDecl>(&D))
      return functionBody(*F);
    const auto &V = cast<VarDecl>(D);
    ResultSlot = Slots++;
    return constructInto(make(NodeKind::Global, B.global(V)), *V.getInit());
  });
  Body = block(std::move(Body), make(NodeKind::Target, 0),
               load(local(ResultSlot)));

  facts::Location BodyLoc;
  if (const auto *Steps = dyn_cast_or_null<CompoundStmt>(D.getBody());
      Steps && !Steps->body_empty())
    BodyLoc = B.location(Steps->body_front()->getBeginLoc());
  facts::Location ErrorLoc = B.location(Invalid);

  if (Current && Invalid.isInvalid()) {
    std::vector<BodySyntax> &Bodies = B.File.Syntax.Bodies;
    Bodies.resize(std::max<size_t>(Bodies.size(), Id + 1));
    Bodies[Id] = describeBody(B, *Current);
    describeCalls(B, *Current);
  }

  facts::Function &F = B.File.Functions[Id];

  F.Body = std::move(Body);
  F.BodyLoc = BodyLoc.Line != 0 ? BodyLoc : F.Loc;
  F.Slots = Slots;
  if (Invalid.isValid() || D.isInvalidDecl()) {
    F.Kind = facts::FunctionKind::Broken;
    F.Error = "this depends on a declaration that did not compile";
    F.ErrorLoc = Invalid.isValid() ? ErrorLoc : F.Loc;
  }
}

Node Lowering::functionBody(const FunctionDecl &F) {
  Current = &F;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&F)) {
    Slots = Method->isImplicitObjectMemberFunction() ? 1 : 0;
    if (Method->getParent()->isLambda())
      Method->getParent()->getCaptureFields(Captures, CapturedThis);
  }
  for (const ParmVarDecl *P : F.parameters())
    Variables[P] = allocate(P->getType(), /*LivesInBlock=*/true).Value;
  ResultSlot = Slots++;

  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F)) {
    Node Members = memberInitializers(*Constructor);
    return block(std::move(Members), statement(F.getBody()));
  }
  return statement(F.getBody());
}

Node Lowering::memberInitializers(const CXXConstructorDecl &Constructor) {
  Node Steps = block();
  for (const CXXCtorInitializer *Init : Constructor.inits()) {
    Node Place = self();
    if (Init->isIndirectMemberInitializer()) {
      for (const NamedDecl *Link : Init->getIndirectMember()->chain())
        Place = field(std::move(Place), *cast<FieldDecl>(Link));
    } else if (Init->isMemberInitializer()) {
      Place = field(std::move(Place), *Init->getMember());
    }
    Steps.Operands.push_back(constructInto(std::move(Place), *Init->getInit()));
  }

  // An object carries its virtual methods as fields, named by `VirtualName`.
  CXXFinalOverriderMap Overriders;
  Constructor.getParent()->getFinalOverriders(Overriders);
  for (const auto &[Method, Subobjects] : Overriders) {
    const CXXMethodDecl &Final = *Subobjects.begin()->second.front().Method;
    if (isa<CXXDestructorDecl>(Final) || Final.isPureVirtual() ||
        isLibrary(Final))
      continue;
    Node Target = function(Final);
    std::string Name = B.File.Functions[Target.Value].VirtualName;
    Steps.Operands.push_back(store(
        make(NodeKind::Field, B.string(Name), self()), std::move(Target)));
  }
  return Steps;
}

Node Lowering::scope(bool IsBlock, llvm::function_ref<Node()> Body) {
  Scopes.push_back({IsBlock, {}});
  Node Inner = Body();
  OpenScope Closed = Scopes.pop_back_val();
  if (Closed.Locals.empty())
    return Inner;
  Node Result = make(NodeKind::Scope, 0, std::move(Inner));
  llvm::move(llvm::reverse(Closed.Locals), std::back_inserter(Result.Operands));
  return Result;
}

Node Lowering::allocate(QualType T, bool LivesInBlock) {
  Node Place = local(Slots++);
  if (needsCleanup(T))
    llvm::find_if(llvm::reverse(Scopes), [&](const OpenScope &S) {
      return S.IsBlock || !LivesInBlock;
    })->Locals.push_back(typed(Place, T));
  return Place;
}

int64_t Lowering::labelOf(const void *Key) {
  auto [It, IsNew] = Labels.try_emplace(Key, NextLabel);
  NextLabel += IsNew ? 1 : 0;
  return It->second;
}

Node Lowering::unsupported(const Stmt &S) {
  Node N = make(NodeKind::Unsupported, B.string(S.getStmtClassName()));
  N.Loc = B.location(S.getBeginLoc());
  return N;
}

static bool holdsFunctions(const facts::FileFacts &File, facts::TypeId Id) {
  const facts::Type &T = File.Types[Id];
  if (T.Kind == TypeKind::List || T.Kind == TypeKind::Map)
    return holdsFunctions(File, T.Parts.front().Type);
  return T.Kind == TypeKind::Callable;
}

Node Lowering::declare(const VarDecl &V) {
  if (V.isInvalidDecl() && Invalid.isInvalid())
    Invalid = V.getLocation();
  if (V.hasGlobalStorage()) {
    facts::GlobalId Id = B.global(V);
    if (!V.hasInit() || B.File.Globals[Id].Initializer)
      return block();
    // Only the first call initializes a static, but a table of functions is
    // taken to stay as it was.
    Node Global = make(NodeKind::Global, Id);
    Node IsFirst = holdsFunctions(B.File, B.type(V.getType()))
                       ? integer(1)
                       : make(NodeKind::IsUnset, 0, Global);
    return make(NodeKind::If, 0, std::move(IsFirst),
                constructInto(std::move(Global), *V.getInit()), block());
  }

  Node Place = allocate(V.getType(), /*LivesInBlock=*/true);
  Variables[&V] = Place.Value;
  Node Steps =
      V.hasInit() ? constructInto(std::move(Place), *V.getInit()) : block();
  if (const auto *Bindings = dyn_cast<DecompositionDecl>(&V)) {
    Steps = block(std::move(Steps));
    for (const BindingDecl *Binding : Bindings->bindings())
      if (const VarDecl *Holder = Binding->getHoldingVar())
        Steps.Operands.push_back(declare(*Holder));
  }
  return Steps;
}

Node Lowering::condition(const VarDecl *Variable, const Expr *Test) {
  if (!Test)
    return integer(1);
  if (!Variable)
    return expression(Test);
  Node Declaration = declare(*Variable);
  return block(std::move(Declaration), expression(Test));
}

Node Lowering::ifStatement(const IfStmt &S) {
  Node Init = statement(S.getInit());
  if (S.isConsteval())
    return statement(S.isNegatedConsteval() ? S.getThen() : S.getElse());
  if (std::optional<const Stmt *> Taken = S.getNondiscardedCase(B.Context))
    return block(std::move(Init), statement(*Taken));
  auto Arm = [&](const Stmt *Body) {
    return scope(/*IsBlock=*/true, [&] { return statement(Body); });
  };
  Node Test = condition(S.getConditionVariable(), S.getCond());
  Node Then = Arm(S.getThen());
  Node If =
      make(NodeKind::If, 0, std::move(Test), std::move(Then), Arm(S.getElse()));
  return S.getInit() ? block(std::move(Init), std::move(If)) : If;
}

Node Lowering::switchStatement(const SwitchStmt &S) {
  llvm::SaveAndRestore Break(BreakLabel, NextLabel++);
  Node Steps = block(statement(S.getInit()));
  Node Subject = local(Slots++);
  Steps.Operands.push_back(
      store(Subject, condition(S.getConditionVariable(), S.getCond())));

  llvm::SmallVector<const SwitchCase *> LastFirst;
  for (const SwitchCase *Label = S.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase())
    LastFirst.push_back(Label);
  int64_t Default = BreakLabel;
  for (const SwitchCase *Label : llvm::reverse(LastFirst)) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    if (!Case) {
      Default = labelOf(Label);
      continue;
    }
    Node Test = operation(Case->getRHS() ? facts::Operator::GreaterOrEqual
                                         : facts::Operator::Equal,
                          load(Subject), expression(Case->getLHS()));
    if (Case->getRHS())
      Test = make(NodeKind::If, 0, std::move(Test),
                  operation(facts::Operator::LessOrEqual, load(Subject),
                            expression(Case->getRHS())),
                  integer(0));
    Steps.Operands.push_back(make(NodeKind::If, 0, std::move(Test),
                                  make(NodeKind::Jump, labelOf(Label)),
                                  block()));
  }
  Steps.Operands.push_back(make(NodeKind::Jump, Default));
  Steps.Operands.push_back(statement(S.getBody()));
  Steps.Operands.push_back(make(NodeKind::Target, BreakLabel));
  return Steps;
}

Node Lowering::loop(llvm::function_ref<Node()> Test, const Stmt *Prologue,
                    const Stmt *Body, const Expr *Step) {
  llvm::SaveAndRestore Break(BreakLabel, NextLabel++);
  llvm::SaveAndRestore Continue(ContinueLabel, NextLabel++);
  Node Loop = make(NodeKind::Loop, Slots);
  Loop.Operands.push_back(Test());
  Node Round = scope(/*IsBlock=*/true, [&] {
    Node First = statement(Prologue);
    return block(std::move(First), statement(Body));
  });
  Loop.Operands.push_back(
      block(std::move(Round), make(NodeKind::Target, ContinueLabel)));
  Loop.Operands.push_back(statement(Step));
  return block(std::move(Loop), make(NodeKind::Target, BreakLabel));
}

Node Lowering::doStatement(const DoStmt &S) {
  llvm::SaveAndRestore Break(BreakLabel, NextLabel++);
  llvm::SaveAndRestore Continue(ContinueLabel, NextLabel++);
  int64_t FirstSlot = Slots;
  Node Round =
      block(statement(S.getBody()), make(NodeKind::Target, ContinueLabel));
  Node Test = expression(S.getCond());
  if (Test.Kind != NodeKind::Integer || Test.Value != 0)
    Round = make(NodeKind::Loop, FirstSlot, integer(1), std::move(Round),
                 make(NodeKind::If, 0, std::move(Test), block(),
                      make(NodeKind::Jump, BreakLabel)));
  return block(std::move(Round), make(NodeKind::Target, BreakLabel));
}

static bool jumpsTo(const Stmt *S, const LabelDecl *Label) {
  if (const auto *Goto = dyn_cast_or_null<GotoStmt>(S))
    return Goto->getLabel() == Label;
  return S && llvm::any_of(S->children(), [&](const Stmt *Child) {
           return jumpsTo(Child, Label);
         });
}

Node Lowering::sequence(ArrayRef<const Stmt *> Statements) {
  Node Steps = block();
  for (; !Statements.empty(); Statements = Statements.drop_front()) {
    const auto *Head = dyn_cast<LabelStmt>(Statements.front());
    if (!Head || llvm::none_of(Statements, [&](const Stmt *S) {
          return jumpsTo(S, Head->getDecl());
        })) {
      Steps.Operands.push_back(statement(Statements.front()));
      continue;
    }

    // A jump back to a label makes a loop of the statements from there on.
    Steps.Operands.push_back(make(NodeKind::Target, labelOf(Head->getDecl())));
    int64_t Again = Labels[Head->getDecl()] = NextLabel++;
    int64_t Done = NextLabel++;
    int64_t FirstSlot = Slots;
    Node Round = scope(/*IsBlock=*/true, [&] {
      Node First = statement(Head->getSubStmt());
      return block(std::move(First), sequence(Statements.drop_front()),
                   make(NodeKind::Jump, Done));
    });
    Steps.Operands.push_back(
        make(NodeKind::Loop, FirstSlot, integer(1),
             block(std::move(Round), make(NodeKind::Target, Again)), block()));
    Steps.Operands.push_back(make(NodeKind::Target, Done));
    break;
  }
  return Steps;
}

Node Lowering::assembly(const AsmStmt &S) {
  Node Steps = block();
  for (const Expr *Output : S.outputs())
    Steps.Operands.push_back(
        store(expression(Output),
              typed(make(NodeKind::Unknown, 0), Output->getType())));
  return Steps;
}

Node Lowering::directive(const OMPExecutableDirective &S) {
  Node Body = S.hasAssociatedStmt() ? statement(S.getRawStmt()) : block();
  OpenMPDirectiveKind Kind = S.getDirectiveKind();
  if (isOpenMPParallelDirective(Kind) || isOpenMPTaskingDirective(Kind) ||
      isOpenMPTeamsDirective(Kind))
    return make(NodeKind::Parallel, 0, std::move(Body));
  return Body;
}

Node Lowering::statement(const Stmt *S) {
  if (!S || isa<NullStmt>(S))
    return block();
  if (const auto *Assembly = dyn_cast<AsmStmt>(S))
    return assembly(*Assembly);
  if (const auto *Directive = dyn_cast<OMPExecutableDirective>(S))
    return directive(*Directive);
  if (const auto *E = dyn_cast<Expr>(S))
    return discarded(E);

  auto Labelled = [&](const void *Key, const Stmt *Next) {
    return block(make(NodeKind::Target, labelOf(Key)), statement(Next));
  };
  auto Scoped = [&](llvm::function_ref<Node()> Body) {
    return scope(/*IsBlock=*/true, Body);
  };
  switch (S->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    return Scoped([&] {
      return sequence(
          llvm::to_vector_of<const Stmt *>(cast<CompoundStmt>(S)->body()));
    });
  case Stmt::DeclStmtClass: {
    Node Steps = block();
    for (const Decl *D : cast<DeclStmt>(S)->decls())
      if (const auto *V = dyn_cast<VarDecl>(D))
        Steps.Operands.push_back(declare(*V));
    return Steps;
  }
  case Stmt::IfStmtClass:
    return Scoped([&] { return ifStatement(*cast<IfStmt>(S)); });
  case Stmt::SwitchStmtClass:
    return Scoped([&] { return switchStatement(*cast<SwitchStmt>(S)); });
  case Stmt::DoStmtClass:
    return doStatement(*cast<DoStmt>(S));
  case Stmt::WhileStmtClass: {
    const auto &While = *cast<WhileStmt>(S);
    return loop(
        [&] {
          return condition(While.getConditionVariable(), While.getCond());
        },
        nullptr, While.getBody(), nullptr);
  }
  case Stmt::ForStmtClass:
    return Scoped([&] {
      const auto &For = *cast<ForStmt>(S);
      Node Init = statement(For.getInit());
      auto Test = [&] {
        return condition(For.getConditionVariable(), For.getCond());
      };
      return block(std::move(Init),
                   loop(Test, nullptr, For.getBody(), For.getInc()));
    });
  case Stmt::CXXForRangeStmtClass:
    return Scoped([&] {
      const auto &For = *cast<CXXForRangeStmt>(S);
      Node Steps = block();
      for (const Stmt *Step : std::initializer_list<const Stmt *>{
               For.getInit(), For.getRangeStmt(), For.getBeginStmt(),
               For.getEndStmt()})
        Steps.Operands.push_back(statement(Step));
      Steps.Operands.push_back(
          loop([&] { return condition(nullptr, For.getCond()); },
               For.getLoopVarStmt(), For.getBody(), For.getInc()));
      return Steps;
    });
  case Stmt::ReturnStmtClass: {
    const Expr *Value = cast<ReturnStmt>(S)->getRetValue();
    return block(Value ? store(local(ResultSlot), expression(Value)) : block(),
                 make(NodeKind::Jump, 0));
  }
  case Stmt::BreakStmtClass:
    return make(NodeKind::Jump, BreakLabel);
  case Stmt::ContinueStmtClass:
    return make(NodeKind::Jump, ContinueLabel);
  case Stmt::GotoStmtClass: {
    Node Jump = make(NodeKind::Jump, labelOf(cast<GotoStmt>(S)->getLabel()));
    Jump.Loc = B.location(S->getBeginLoc());
    return Jump;
  }
  case Stmt::LabelStmtClass:
    return Labelled(cast<LabelStmt>(S)->getDecl(),
                    cast<LabelStmt>(S)->getSubStmt());
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    return Labelled(cast<SwitchCase>(S), cast<SwitchCase>(S)->getSubStmt());
  case Stmt::AttributedStmtClass:
    return statement(cast<AttributedStmt>(S)->getSubStmt());
  case Stmt::CXXTryStmtClass: {
    const auto &Try = *cast<CXXTryStmt>(S);
    Node Result = make(NodeKind::Try, 0, statement(Try.getTryBlock()));
    for (unsigned I = 0; I != Try.getNumHandlers(); ++I) {
      const CXXCatchStmt &Handler = *Try.getHandler(I);
      if (const VarDecl *Caught = Handler.getExceptionDecl())
        Variables[Caught] = Slots++;
      Result.Operands.push_back(statement(Handler.getHandlerBlock()));
    }
    return Result;
  }
  default:
    return unsupported(*S);
  }
}

} // namespace samedev::extract
