// The evaluator's control flow.

#include "tool/script/Evaluator.h"
#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace samedev::script {

static constexpr unsigned MaxWhileIterations = 64;

static bool mayBe(Flow Ways, Flow Wanted) {
  return (Ways & Wanted) != Flow::Raise;
}

/// A build that works does not raise for certain, so where it seems to, an
/// assumption about the machine is wrong and the rest still counts.
Flow Evaluator::raise() const {
  return Handlers == 0 ? Flow::Next : Flow::Raise;
}

bool Evaluator::holdsWanted(Node Code) const {
  return any_of(Wanted, [&](Node Call) { return Code.contains(Call); });
}

void Evaluator::runDeferred() {
  for (const auto &[Subject, Action] : std::exchange(Deferred, {}))
    Action();
}

Flow Evaluator::either(function_ref<Flow()> A, function_ref<Flow()> B) {
  const auto Try = [&](function_ref<Flow()> Branch, Flow &End) {
    return Objects.attempt([&] {
      const SaveAndRestore Handled(Handlers, Handlers + 1);
      const size_t First = Deferred.size();
      End = Branch();
      if (std::exchange(HasRaised, false))
        End = Flow::Raise;
      for (Object *Subject : make_first_range(drop_begin(Deferred, First)))
        for (Value &Held : make_second_range(Subject->Fields))
          Held = callLibrary(*this, "copy.deepcopy", {{Held}});
    });
  };
  Flow EndOfA = Flow::Raise;
  Flow EndOfB = Flow::Raise;
  Heap::Changes ByA = Try(A, EndOfA);
  Heap::Changes ByB = Try(B, EndOfB);
  if ((EndOfA == Flow::Raise) == (EndOfB == Flow::Raise))
    Objects.applyEither(std::move(ByA), std::move(ByB));
  else
    Objects.apply(std::move(EndOfA == Flow::Raise ? ByB : ByA));
  return (EndOfA | EndOfB) == Flow::Raise ? raise() : EndOfA | EndOfB;
}

Flow Evaluator::maybe(function_ref<Flow()> Body) {
  return either(Body, [] { return Flow::Next; });
}

Flow Evaluator::choose(std::optional<bool> Condition, function_ref<Flow()> Then,
                       function_ref<Flow()> Else) {
  if (!Condition)
    return either(Then, Else);
  return *Condition ? Then() : Else();
}

Flow Evaluator::executeAll(ArrayRef<Node> Statements) {
  while (!Statements.empty()) {
    const Flow End = execute(Statements.consume_front());
    if (!mayBe(End, Flow::Next))
      return End;
    if (End != Flow::Next && Depth < MaxDepth) {
      const SaveAndRestore Deeper(Depth, Depth + 1);
      return either([&] { return executeAll(Statements); },
                    [&] { return End & ~Flow::Next; });
    }
  }
  return Flow::Next;
}

/// `Clause` is an `if`, an `elif` or an `else`.
Flow Evaluator::executeIf(Node Clause, ArrayRef<Node> Alternatives) {
  if (Clause.is("else_clause"))
    return execute(Clause["body"]);
  const SaveAndRestore Deeper(Depth, Depth + 1);
  const Node Then = Clause["consequence"];
  std::optional<bool> Condition = evaluate(Clause["condition"]).truth();
  if (Condition &&
      (*Condition ? any_of(Alternatives,
                           [&](Node Other) { return holdsWanted(Other); })
                  : holdsWanted(Then)))
    Condition.reset();
  return choose(
      Condition, [&] { return execute(Then); },
      [&] {
        return Alternatives.empty() || Depth > MaxDepth
                   ? Flow::Next
                   : executeIf(Alternatives.front(), Alternatives.drop_front());
      });
}

Flow Evaluator::forEach(Node Target, const Value &Iterable,
                        function_ref<Flow()> Body) {
  Flow Exits = Flow::Raise;
  for (Value Item : elements(Iterable)) {
    const bool IsCertain =
        !std::exchange(Item.IsOptional, false) && Exits == Flow::Raise;
    const auto Iteration = [&] {
      assign(Target, Item);
      return Body();
    };
    const Flow End = IsCertain ? Iteration() : maybe(Iteration);
    Exits |= End & (Flow::Return | Flow::Break);
    if (!mayBe(End, Flow::Next | Flow::Continue))
      return Exits;
  }
  return Exits | Flow::Next;
}

/// What follows a loop runs after `break` as after its end.
static Flow afterLoop(Flow End) {
  return (End & Flow::Return) |
         (mayBe(End, ~Flow::Return) ? Flow::Next : Flow::Raise);
}

Flow Evaluator::executeWhile(Node Loop) {
  const auto Body = [&] { return execute(Loop["body"]); };
  for (unsigned Count = 0;; ++Count) {
    const std::optional<bool> Holds = evaluate(Loop["condition"]).truth();
    if (Holds == false)
      return Flow::Next;
    if (!Holds || Count == MaxWhileIterations)
      return afterLoop(maybe(Body));
    if (const Flow End = Body(); End != Flow::Next && End != Flow::Continue)
      return afterLoop(End);
  }
}

/// Only a `raise` is taken to raise, since imports and the like succeed on a
/// machine that can build the project.
Flow Evaluator::executeTry(Node Statement) {
  Flow End = Flow::Next;
  {
    const SaveAndRestore Handled(Handlers, Handlers + 1);
    End = execute(Statement["body"]);
  }
  const bool IsRaised = End == Flow::Raise;
  for (const Node Clause : drop_begin(Statement.parts())) {
    const auto Parts = Clause.parts();
    const auto Run = [&] {
      return Parts.empty() ? Flow::Next : execute(Parts.back());
    };
    if (Clause.is("finally_clause"))
      Run();
    else if (Clause.is("else_clause") ? !IsRaised && End == Flow::Next
                                      : End == Flow::Raise)
      End = Run();
    else if (holdsWanted(Clause) ||
             (Clause.text().contains("load") && !Clause.is("else_clause")))
      End = either([&] { return End; }, Run);
  }
  return End == Flow::Raise ? raise() : End;
}

Flow Evaluator::executeWith(Node Statement) {
  for (const Node Item : Statement.firstPart().parts()) {
    const Node Manager = Item["value"];
    if (Manager.is("as_pattern"))
      assign(Manager["alias"].firstPart(), evaluate(Manager.firstPart()));
    else
      evaluate(Manager);
  }
  return execute(Statement["body"]);
}

Flow Evaluator::executeSimple(Node Statement) {
  const StringRef Is = Statement.kind();
  if (Statement.hasError()) {
    if (!FirstError)
      FirstError = Statement;
    if (const Node Target = Statement.firstPart()["left"])
      assign(Target, {});
  } else if (Is == "expression_statement") {
    for (const Node Expression : Statement.parts())
      evaluate(Expression);
  } else if (Is == "return_statement") {
    const Node Returned = Statement.firstPart();
    const Value Result = Returned ? evaluate(Returned) : Value::none();
    Current.Result =
        Current.Result ? Objects.join(*Current.Result, Result) : Result;
    return Flow::Return;
  } else if (const Node Item = Statement.firstPart();
             Is == "delete_statement" && Item.is("subscript")) {
    deleteItem(Objects, evaluate(Item["value"]), evaluate(Item["subscript"]));
  } else if (Is == "global_statement" || Is == "nonlocal_statement") {
    for (const Node Name : Statement.parts())
      Current.Globals.push_back(Name.text());
  } else if (Is == "import_statement" || Is == "import_from_statement") {
    executeImport(Statement);
  }
  return StringSwitch<Flow>(Is)
      .Case("break_statement", Flow::Break)
      .Case("continue_statement", Flow::Continue)
      .Case("raise_statement", raise())
      .Default(Flow::Next);
}

Flow Evaluator::execute(Node Statement) {
  if (HasRaised)
    return Flow::Raise;
  if (Statement.column() == 1 && &Statement.tree() == &Script)
    Objects.renewBudget();
  if (Depth > MaxDepth || !Objects.spend(1)) {
    Current.Result = Value();
    return Flow::Next;
  }
  const SaveAndRestore Deeper(Depth, Depth + 1);
  if (Statement.is("decorated_definition"))
    Statement = Statement["definition"];
  const StringRef Is = Statement.kind();
  Flow End = Flow::Next;
  if (Is == "block" || Is == "module") {
    End = executeAll(Statement.parts());
  } else if (Is == "if_statement") {
    End = executeIf(Statement, Statement.parts("alternative"));
  } else if (Is == "for_statement") {
    End = forEach(Statement["left"], evaluate(Statement["right"]),
                  [&] { return execute(Statement["body"]); });
    if (End == Flow::Next && Statement["alternative"])
      End = execute(Statement["alternative"]["body"]);
    else
      End = afterLoop(End);
  } else if (Is == "while_statement") {
    End = executeWhile(Statement);
  } else if (Is == "try_statement") {
    End = executeTry(Statement);
  } else if (Is == "with_statement") {
    End = executeWith(Statement);
  } else if (Is == "match_statement") {
    for (const Node Case : Statement["body"].parts())
      End |= maybe([&] { return execute(Case["consequence"]); });
  } else if (Is == "function_definition") {
    bind(Statement["name"].text(), define(Statement));
  } else if (Is == "class_definition") {
    bind(Statement["name"].text(), defineClass(Statement));
  } else {
    End = executeSimple(Statement);
  }
  return std::exchange(HasRaised, false) ? Flow::Raise : End;
}

} // namespace samedev::script
