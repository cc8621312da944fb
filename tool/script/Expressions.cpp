// The evaluator's expressions, but for names and calls.

#include "tool/script/Evaluator.h"
#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace samedev::script {

std::vector<Value> Evaluator::elements(const Value &Iterable) {
  std::vector<Value> Items;
  if (Iterable.is(Kind::List)) {
    Items = Iterable.Parts->Items;
  } else if (Iterable.is(Kind::Dict)) {
    for (const auto &[Key, Held] : Iterable.Parts->Fields) {
      Items.push_back(Value::ofKey(Key));
      Items.back().IsOptional = Held.IsOptional;
    }
  } else {
    Items = {Value::others()};
  }
  return Objects.spend(Items.size()) ? Items : std::vector{Value::others()};
}

Value Evaluator::chooseValue(std::optional<bool> Condition,
                             function_ref<Value()> Then,
                             function_ref<Value()> Else) {
  std::optional<Value> Result;
  const auto Branch = [&](function_ref<Value()> Yield) {
    const Value Own = Yield();
    Result = Result ? Objects.join(*Result, Own) : Own;
    return Flow::Next;
  };
  choose(Condition, [&] { return Branch(Then); }, [&] { return Branch(Else); });
  return Result.value_or(Value());
}

Value Evaluator::evaluateLiteral(Node Literal) {
  const StringRef Prefix = Literal.firstPart().text();
  Text Result;
  bool IsGuess = false;
  for (const Node Part : Literal.parts()) {
    if (Part.is("string_content")) {
      Result += decodeLiteral(
          Text(Part.text(), Part.tree().Path, Part.offset()), Prefix);
    } else if (Part.is("string") || Part.is("interpolation")) {
      const Value Field =
          evaluate(Part.is("string") ? Part : Part["expression"]);
      IsGuess |= Field.IsGuess;
      Result += formatField(Field, Part["type_conversion"].text(),
                            Part["format_specifier"].text());
    }
  }
  return makeText(Objects, std::move(Result)).guessed(IsGuess);
}

Value Evaluator::evaluateList(Node Display) {
  std::vector<Value> Items;
  for (const Node Part : Display.parts())
    if (Part.is("list_splat"))
      append_range(Items, elements(evaluate(Part.firstPart())));
    else
      Items.push_back(evaluate(Part));
  return Objects.list(std::move(Items));
}

Value Evaluator::evaluateDict(Node Display) {
  const Value Result = Objects.make(Kind::Dict);
  for (const Node Part : Display.parts())
    if (Part.is("pair"))
      setItem(Objects, Result, evaluate(Part["key"]), evaluate(Part["value"]));
    else
      update(*this, Result, evaluate(Part.firstPart()));
  return Result;
}

Flow Evaluator::comprehend(ArrayRef<Node> Clauses, Node Body,
                           const Value &Result) {
  if (Clauses.empty()) {
    if (Body.is("pair")) {
      setItem(Objects, Result, evaluate(Body["key"]), evaluate(Body["value"]));
    } else {
      Value Item = evaluate(Body);
      Objects.edit(Result.Parts).Items.push_back(std::move(Item));
    }
    return Flow::Next;
  }
  const SaveAndRestore Deeper(Depth, Depth + 1);
  const Node Clause = Clauses.consume_front();
  const auto Rest = [&] {
    return Depth > MaxDepth ? Flow::Next : comprehend(Clauses, Body, Result);
  };
  if (Clause.is("for_in_clause"))
    return forEach(Clause["left"], evaluate(Clause["right"]), Rest);
  return choose(evaluate(Clause.firstPart()).truth(), Rest,
                [] { return Flow::Next; });
}

Value Evaluator::evaluateLogic(Node Operation) {
  const bool StopsAt = Operation["operator"].text() == "or";
  const Value Left = evaluate(Operation["left"]);
  if (const std::optional<bool> Truth = Left.truth())
    return Truth == StopsAt ? Left : evaluate(Operation["right"]);
  Value Right;
  maybe([&] {
    Right = evaluate(Operation["right"]);
    return Flow::Next;
  });
  // Either way it has the truth of the right side.
  if (Right.truth() == StopsAt && (Right.is(Kind::Bool) || !StopsAt))
    return Right;
  return Objects.join(Left, Right);
}

Value Evaluator::evaluateComparison(Node Chain) {
  const auto Operands = Chain.parts();
  Value Left = evaluate(Chain.firstPart());
  std::optional<bool> All = true;
  for (const auto &[Operator, Operand] :
       zip(Chain.parts("operators"), drop_begin(Operands))) {
    const Value Right = evaluate(Operand);
    const std::optional<bool> Holds =
        compare(Operator.kind(), std::exchange(Left, Right), Right);
    if (Holds == false)
      return Value::boolean(false);
    if (!Holds)
      All.reset();
  }
  return Value::boolean(All);
}

Value Evaluator::evaluateSubscript(Node Subscript) {
  const Value Whole = evaluate(Subscript["value"]);
  const Node Index = Subscript["subscript"];
  if (!Index.is("slice"))
    return getItem(Whole, evaluate(Index));
  if (Index.text().count(':') != 1)
    return {};
  Value Bounds[] = {Value::none(), Value::none()};
  const size_t Colon = Index.offset() + Index.text().find(':');
  for (const Node Bound : Index.parts())
    Bounds[Bound.offset() < Colon ? 0 : 1] = evaluate(Bound);
  return getSlice(Objects, Whole, Bounds[0], Bounds[1]);
}

Value Evaluator::evaluateAssignment(Node Assignment) {
  if (!Assignment["right"])
    return {};
  const Node Target = Assignment["left"];
  Value New = evaluate(Assignment["right"]);
  if (Assignment.is("augmented_assignment")) {
    const Value Old = evaluate(Target);
    const StringRef Operator = Assignment["operator"].text().drop_back();
    if (Old.is(Kind::List) && Operator == "+")
      return update(*this, Old, New);
    New = applyOperator(*this, Operator, Old, New);
  }
  assign(Target, New);
  return New;
}

Value Evaluator::evaluateByKind(Node Expression) {
  const StringRef Is = Expression.kind();
  if (Is == "identifier")
    return lookUp(Expression.text());
  if (Is == "attribute")
    return attribute(evaluate(Expression["object"]),
                     Expression["attribute"].text());
  if (Is == "call")
    return evaluateCall(Expression);
  if (Is == "string" || Is == "concatenated_string")
    return evaluateLiteral(Expression);
  if (Is == "integer" || Is == "float")
    return parseNumber(Expression.text());
  if (Is == "true" || Is == "false")
    return Value::boolean(Is == "true");
  if (Is == "none")
    return Value::none();
  if (Is == "list" || Is == "tuple" || Is == "set" || Is == "expression_list")
    return evaluateList(Expression);
  if (Is == "dictionary")
    return evaluateDict(Expression);
  if (Is.ends_with("_comprehension") || Is == "generator_expression") {
    const Value Result =
        Objects.make(Is.starts_with("dict") ? Kind::Dict : Kind::List);
    const SaveAndRestore Inner(Current.Scope, makeScope(Current.Scope));
    comprehend(ArrayRef<Node>(Expression.parts()).drop_front(),
               Expression["body"], Result);
    return Result;
  }
  if (Is == "parenthesized_expression")
    return evaluate(Expression.firstPart());
  if (Is == "subscript")
    return evaluateSubscript(Expression);
  if (Is == "assignment" || Is == "augmented_assignment")
    return evaluateAssignment(Expression);
  if (Is == "named_expression") {
    const Value New = evaluate(Expression["value"]);
    assign(Expression["name"], New);
    return New;
  }
  if (Is == "lambda")
    return define(Expression);
  if (Is == "boolean_operator")
    return evaluateLogic(Expression);
  if (Is == "comparison_operator")
    return evaluateComparison(Expression);
  if (Is == "not_operator")
    return Value::boolean(negate(evaluate(Expression["argument"]).truth()));
  if (Is == "unary_operator")
    return applyOperator(*this, Expression["operator"].text(),
                         Value::integer(0), evaluate(Expression["argument"]));
  if (Is == "binary_operator") {
    const Value Left = evaluate(Expression["left"]);
    return applyOperator(*this, Expression["operator"].text(), Left,
                         evaluate(Expression["right"]));
  }
  if (const auto Parts = Expression.parts();
      Is == "conditional_expression" && Parts.size() == 3)
    return chooseValue(
        evaluate(Parts[1]).truth(), [&] { return evaluate(Parts[0]); },
        [&] { return evaluate(Parts[2]); });
  return {};
}

Value Evaluator::evaluate(Node Expression) {
  if (Depth > MaxDepth || !Objects.spend(1))
    return {};
  const SaveAndRestore Deeper(Depth, Depth + 1);
  Value Result = evaluateByKind(Expression);
  Result.IsOptional = false;
  return Result;
}

} // namespace samedev::script
