// Lowers Python's expressions.

#include "checks/facts/Operators.h"
#include "checks/frontend/python/Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::python {

using llvm::ArrayRef;
using llvm::StringRef;

static Code negation(Code Condition) {
  return make(NodeKind::Operator, static_cast<int64_t>(facts::Operator::Not),
              std::move(Condition));
}

Code Lowering::condition(Node E) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxSyntaxDepth)
    return expression(E);
  if (E.is("parenthesized_expression"))
    return condition(E.firstPart());
  if (E.is("not_operator"))
    return negation(condition(E["argument"]));
  if (!E.is("boolean_operator"))
    return at(E, dynamic(Operation::Truth, expression(E)));
  Code Left = condition(E["left"]);
  Code Right = condition(E["right"]);
  return E["operator"].text() == "and" ? make(NodeKind::If, 0, std::move(Left),
                                              std::move(Right), truth(false))
                                       : make(NodeKind::If, 0, std::move(Left),
                                              truth(true), std::move(Right));
}

/// The grammar may bind a star to the first name alone, as in `*x.shape`.
Code Lowering::argument(Node E) {
  if (E.is("keyword_argument"))
    return dynamic(Operation::Pair, text(E["name"].text()),
                   expression(E["value"]));
  if (E.is("pair"))
    return dynamic(Operation::Pair, expression(E["key"]),
                   expression(E["value"]));
  if (!E.text().starts_with("*"))
    return expression(E);
  return dynamic(E.text().starts_with("**") ? Operation::SpreadPairs
                                            : Operation::Spread,
                 expression(E));
}

Code Lowering::collect(Operation Op, ArrayRef<Node> Parts) {
  Code Result = dynamic(Op);
  for (const Node Part : Parts)
    Result.Operands.push_back(argument(Part));
  return Result;
}

/// Texts only serve as names and keys, so escapes stay as they are written.
Code Lowering::literal(Node E) {
  constexpr size_t MaxLength = 200;
  Code Parts = dynamic(Operation::Format);
  for (const Node Part : E.parts())
    if (Part.is("string_content"))
      Parts.Operands.push_back(text(Part.text().take_front(MaxLength)));
    else if (Part.is("string"))
      Parts.Operands.push_back(literal(Part));
    else if (Part.is("interpolation"))
      Parts.Operands.push_back(expression(Part["expression"]));
  if (Parts.Operands.empty())
    return text("");
  if (Parts.Operands.size() == 1 &&
      Parts.Operands.front().Kind == NodeKind::Text)
    return std::move(Parts.Operands.front());
  return Parts;
}

Code Lowering::comparison(Node E) {
  const auto Operands = E.parts();
  Code Left = expression(Operands.front());
  // No integer lies between 0 and 1, so who asks for that means a float.
  const bool IsOfFloats =
      (Operands.size() == 3 && Operands.front().is("integer") &&
       Operands.back().text() == "1") ||
      llvm::any_of(Operands, [&](Node Each) {
        return Each.is("float") || llvm::is_contained(Floats, Each.text());
      });
  std::vector<Code> Tests;
  StringRef Previous;
  for (const Node Operator : E.parts("operators")) {
    // `not in` and `is not` are each two tokens of that kind.
    const StringRef Name = Operator.kind();
    if (Name.contains(' ') && Operator.text().size() < Name.size() &&
        std::exchange(Previous, Previous.empty() ? Name : "") == Name)
      continue;
    if (Tests.size() + 1 == Operands.size())
      break;
    Code Right = expression(Operands[Tests.size() + 1]);
    Code Next = block();
    if (Tests.size() + 2 != Operands.size()) {
      const int64_t Middle = Slots++;
      Right = block(store(Middle, std::move(Right)), load(Middle));
      Next = load(Middle);
    }
    Tests.push_back(
        at(E, dynamic(Operation::Apply,
                      text(IsOfFloats && !llvm::isAlpha(Name.front())
                               ? "float" + Name.str()
                               : Name.str()),
                      std::exchange(Left, std::move(Next)), std::move(Right))));
  }
  Code All = std::move(Tests.back());
  for (Code &Test : llvm::drop_begin(llvm::reverse(Tests)))
    All = make(NodeKind::If, 0, dynamic(Operation::Truth, std::move(Test)),
               std::move(All), truth(false));
  return All;
}

Code Lowering::slice(Node E) {
  Code Result = dynamic(Operation::Slice, dynamic(Operation::None),
                        dynamic(Operation::None), dynamic(Operation::None));
  size_t Position = 0;
  uint32_t End = E.offset();
  for (const Node Part : E.parts()) {
    Position += StringRef(E.tree().Text).slice(End, Part.offset()).count(':');
    End = Part.offset() + Part.text().size();
    Result.Operands[std::min<size_t>(Position, 2)] = expression(Part);
  }
  return Result;
}

Code Lowering::subscriptOf(Node E) {
  const auto Keys = E.parts("subscript");
  const bool IsOne =
      Keys.size() == 1 && !E.text().drop_back().rtrim().ends_with(",");
  return IsOne ? expression(Keys.front()) : collect(Operation::Tuple, Keys);
}

/// `Body` is lowered inside the loops and tests of the comprehension.
Code Lowering::comprehend(Node E, llvm::function_ref<Code()> Body) {
  const auto Parts = E.parts();
  const auto Nest = [&](auto &Self, ArrayRef<Node> Clauses) -> Code {
    if (Clauses.empty())
      return Body();
    const Node Clause = Clauses.consume_front();
    if (!Clause.is("for_in_clause")) {
      Code Test = condition(Clause.firstPart());
      return when(std::move(Test), Self(Self, Clauses));
    }
    Code Iterable = expression(Clause["right"]);
    Code Steps = block();
    Scopes.emplace_back();
    forEachTarget(Clause["left"], [&](Node Name) {
      Steps.Operands.push_back(declare(Name.text()));
    });
    Steps.Operands.push_back(forEach(Clause["left"], std::move(Iterable),
                                     [&] { return Self(Self, Clauses); }));
    Scopes.pop_back();
    return Steps;
  };
  return Nest(Nest, ArrayRef(Parts).drop_front());
}

Code Lowering::comprehension(Node E, Operation Op) {
  const int64_t Result = Slots++;
  return block(store(Result, dynamic(Op)),
               comprehend(E,
                          [&] {
                            return dynamic(Operation::Add, load(Result),
                                           argument(E["body"]));
                          }),
               load(Result));
}

/// As a loop that stops early, `all` or `any` can prove something of every
/// element of a list whose length is not known.
Code Lowering::quantify(Node Generator, bool IsAll) {
  const int64_t Result = Slots++;
  const int64_t End = Labels++;
  return block(store(Result, truth(IsAll)),
               comprehend(Generator,
                          [&] {
                            Code Test = condition(Generator["body"]);
                            return when(IsAll ? negation(std::move(Test))
                                              : std::move(Test),
                                        block(store(Result, truth(!IsAll)),
                                              make(NodeKind::Jump, End)));
                          }),
               make(NodeKind::Target, End), load(Result));
}

Code Lowering::call(Node E) {
  const Node Callee = E["function"];
  const Node List = E["arguments"];
  const auto Arguments = List.is("generator_expression")
                             ? llvm::SmallVector<Node, 2>{List}
                             : List.parts();
  if (const StringRef Name = Callee.text();
      Callee.is("identifier") && !placeOf(Name)) {
    if ((Name == "all" || Name == "any") && Arguments.size() == 1 &&
        (Arguments[0].is("generator_expression") ||
         Arguments[0].is("list_comprehension")))
      return quantify(Arguments[0], Name == "all");
    if (Name == "super" && HasSelf)
      return dynamic(Operation::Super, load(ResultSlot + 1), text(Class));
  }
  Code Result =
      Callee.is("attribute")
          ? dynamic(Operation::CallMethod, expression(Callee["object"]),
                    text(Callee["attribute"].text()))
          : dynamic(Operation::Call, expression(Callee));
  // A call is taken to use up a generator expression that it is given.
  for (const Node Each : Arguments)
    Result.Operands.push_back(Each.is("generator_expression")
                                  ? comprehension(Each, Operation::List)
                                  : argument(Each));
  return Result;
}

Code Lowering::expressionOfKind(Node E) {
  const StringRef Kind = E.kind();
  if (Kind == "identifier")
    return read(E);
  if (Kind == "attribute")
    return dynamic(Operation::Attribute, expression(E["object"]),
                   text(E["attribute"].text()));
  if (Kind == "call")
    return call(E);
  if (Kind == "subscript")
    return dynamic(Operation::Item, expression(E["value"]), subscriptOf(E));
  if (Kind == "integer" || Kind == "float") {
    StringRef Digits = E.text();
    Digits.consume_back(".0");
    int64_t Value = 0;
    return Digits.getAsInteger(0, Value)
               ? make(NodeKind::Uninterpreted, B.string(E.text()))
               : integer(Value);
  }
  if (Kind == "true" || Kind == "false")
    return truth(Kind == "true");
  if (Kind == "none" || Kind == "ellipsis")
    return dynamic(Operation::None);
  if (Kind == "string" || Kind == "concatenated_string")
    return literal(E);
  if (Kind == "binary_operator")
    return dynamic(Operation::Apply, text(E["operator"].text()),
                   expression(E["left"]), expression(E["right"]));
  if (Kind == "unary_operator" && E["operator"].text() == "*")
    return expression(E["argument"]);
  if (Kind == "unary_operator")
    return dynamic(Operation::Apply, text(E["operator"].text()),
                   expression(E["argument"]));
  if (Kind == "comparison_operator")
    return comparison(E);
  if (Kind == "not_operator")
    return condition(E);
  if (Kind == "boolean_operator") {
    const int64_t Left = Slots++;
    Code Choice = make(NodeKind::If, 0, dynamic(Operation::Truth, load(Left)),
                       load(Left), expression(E["right"]));
    if (E["operator"].text() == "and")
      std::swap(Choice.Operands[1], Choice.Operands[2]);
    return block(store(Left, expression(E["left"])), std::move(Choice));
  }
  if (Kind == "conditional_expression") {
    const auto Parts = E.parts();
    return make(NodeKind::If, 0, condition(Parts[1]), expression(Parts[0]),
                expression(Parts[2]));
  }
  if (Kind == "tuple" || Kind == "expression_list" || Kind == "pattern_list")
    return collect(Operation::Tuple, E.parts());
  if (Kind == "list")
    return collect(Operation::List, E.parts());
  if (Kind == "set")
    return collect(Operation::Set, E.parts());
  if (Kind == "dictionary")
    return collect(Operation::Dict, E.parts());
  if (Kind == "list_comprehension")
    return comprehension(E, Operation::List);
  if (Kind == "generator_expression")
    return dynamic(Operation::EndGenerator, dynamic(Operation::StartGenerator),
                   comprehension(E, Operation::List));
  if (Kind == "set_comprehension")
    return comprehension(E, Operation::Set);
  if (Kind == "dictionary_comprehension")
    return comprehension(E, Operation::Dict);
  if (Kind == "slice")
    return slice(E);
  if (Kind == "lambda")
    return closure(E);
  if (Kind == "named_expression" || Kind == "assignment") {
    const bool IsNamed = Kind == "named_expression";
    const int64_t Value = Slots++;
    Code First = store(Value, expression(E[IsNamed ? "value" : "right"]));
    return block(std::move(First),
                 assign(E[IsNamed ? "name" : "left"], load(Value)),
                 load(Value));
  }
  if (Kind == "yield") {
    IsGenerator = true;
    Code Value =
        E.firstPart() ? expression(E.firstPart()) : dynamic(Operation::None);
    if (E.text().drop_front(Kind.size()).ltrim().starts_with("from "))
      Value = dynamic(Operation::Spread, std::move(Value));
    return dynamic(Operation::Yield, std::move(Value));
  }
  if (Kind == "parenthesized_expression" || Kind == "await" ||
      Kind.ends_with("_splat"))
    return expression(E.firstPart());
  return unsupported(E, Kind);
}

Code Lowering::expression(Node E) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxSyntaxDepth)
    return unsupported(E, "nesting this deep");
  Code Result = expressionOfKind(E);
  return Result.Kind == NodeKind::Dynamic && Result.Loc.Line == 0
             ? at(E, std::move(Result))
             : Result;
}

} // namespace samedev::python
