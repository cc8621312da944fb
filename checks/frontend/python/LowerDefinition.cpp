// Lowers functions, classes and a module's top level.

#include "checks/frontend/python/Lowering.h"
#include "checks/model/Python.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::python {

using facts::Annotation;
using facts::Nesting;
using facts::Passing;
using llvm::StringRef;

Lowering::Lowering(FileBuilder &B, Lowering *Outer, Node Body)
    : B(B), Outer(Outer), Mentions(Body), Depth(Outer ? Outer->Depth : 0) {}

/// A container of tensors says nothing of the value itself.
static void readAnnotation(StringRef Text, facts::Parameter &P) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, "[],|'\" \t\r\n");
  bool IsTensor = false;
  bool IsNumber = false;
  bool IsOther = false;
  for (StringRef Word : Words) {
    // CuTe's tensors are not the caller's memory, but views inside a kernel.
    Word = Word.starts_with("cute.") ? "int" : Word.substr(Word.rfind('.') + 1);
    if (Word == "None" || Word == "Optional")
      P.MayBeNone = true;
    else if (Word.ends_with("Tensor") || Word == "Parameter")
      IsTensor = true;
    else if (Word == "int" || Word == "float" || Word == "bool" ||
             Word == "constexpr")
      IsNumber = true;
    else
      IsOther |= Word != "Union";
  }
  if (!IsOther && (IsTensor || IsNumber))
    P.Annotated = !IsTensor  ? Annotation::Number
                  : IsNumber ? Annotation::TensorOrNumber
                             : Annotation::Tensor;
}

static std::vector<facts::Parameter> readParameters(Node List) {
  std::vector<facts::Parameter> All(1);
  Passing Passed = Passing::Positional;
  for (const Node Each : List.parts()) {
    const StringRef Text = Each.text();
    if (const Node Name = nameOfParameter(Each)) {
      facts::Parameter &P = All.emplace_back(Name.text().str());
      P.Passed = Text.starts_with("**")  ? Passing::Keywords
                 : Text.starts_with("*") ? Passing::Rest
                                         : Passed;
      readAnnotation(Each["type"].text(), P);
      P.MayBeNone |= Each["value"].is("none");
    }
    if (Text.starts_with("*"))
      Passed = Passing::KeywordOnly;
  }
  return All;
}

void Lowering::lowerFunction(Node Definition, facts::Function &F) {
  Slots = std::ssize(F.Parameters);
  ResultSlot = Slots++;
  F.Body = block(store(ResultSlot, dynamic(Operation::None)));
  // `super()` finds the object in the next slot.
  HasSelf = !Class.empty() && F.Parameters.size() > 1;
  if (HasSelf)
    F.Body.Operands.push_back(store(Slots++, load(1)));
  for (auto [Slot, P] : llvm::drop_begin(llvm::enumerate(F.Parameters))) {
    P.IsWritable = Mentions.Replaced.contains(P.Name);
    P.MayBeNone |= Mentions.MayBeNone.contains(P.Name);
    F.Body.Operands.push_back(declare(P.Name, Slot));
  }
  for (const StringRef Name : Mentions.Bound)
    if (!Scopes.back().Variables.contains(Name) &&
        !Mentions.Global.contains(Name) && !Mentions.Nonlocal.contains(Name))
      F.Body.Operands.push_back(declare(Name));

  for (const Node Each : Definition["parameters"].parts())
    if (Each["type"].text().contains("float") || Each["value"].is("float"))
      Floats.push_back(nameOfParameter(Each).text());

  const Node Body = Definition["body"];
  if (llvm::any_of(Definition.parts(), [&](Node Part) {
        return Part.identity() != Body.identity() && Part.hasError();
      }))
    F.Body.Operands.push_back(unsupported(Definition, "a syntax error"));
  F.Body.Operands.push_back(Definition.is("lambda")
                                ? store(ResultSlot, expression(Body))
                                : statement(Body));
  F.Body.Operands.push_back(make(NodeKind::Target, 0));
  F.Body.Operands.push_back(load(ResultSlot));
  F.Slots = Slots;
  F.IsGenerator = IsGenerator;
}

Code Lowering::closure(Node Definition, StringRef Decorator) {
  const bool IsKernel = !Decorator.empty();
  std::vector<facts::Function> &Functions = B.Result.Facts.Functions;
  const auto Id = static_cast<facts::FunctionId>(Functions.size());
  Functions.emplace_back();
  const Node Name = Definition["name"];
  const bool IsMethod = Name && Scopes.back().IsClass;

  facts::Function F;
  F.Kind =
      IsKernel ? facts::FunctionKind::Kernel : facts::FunctionKind::Defined;
  F.Name = (IsMethod ? Prefix : "") + (Name ? Name.text().str() : "lambda");
  F.Loc = F.BodyLoc = B.location(Name ? Name : Definition);
  F.Parameters = readParameters(Definition["parameters"]);
  F.Nested = Outer || !Name ? Nesting::Local
             : IsMethod     ? Nesting::Method
                            : Nesting::Top;
  // A decorator's wrapper is no place for a finding, and neither is a lambda.
  F.IsLambda = !Name || (Outer && !IsMethod &&
                         llvm::any_of(F.Parameters, [](const auto &P) {
                           return P.Passed == Passing::Rest;
                         }));

  Code Cells = dynamic(Operation::Tuple);
  // `triton.jit` may also be called with it.
  if (const StringRef Text = Definition.text();
      IsKernel || (Text.contains("tl.store(") && !Text.contains("jit")))
    B.Kernels.push_back({Id, Definition, Decorator.str()});
  if (!IsKernel) {
    Lowering Inner(B, this, Definition["body"]);
    if (IsMethod)
      Inner.Class = StringRef(Prefix).drop_back(2);
    Inner.lowerFunction(Definition, F);
    for (const StringRef Captured : Inner.Captures)
      Cells.Operands.push_back(
          cellOf(Captured, /*IsForInner=*/true).value_or(block()));
  }
  Functions[Id] = std::move(F);

  Code Defaults = dynamic(Operation::Tuple, block());
  for (const Node Each : Definition["parameters"].parts())
    if (nameOfParameter(Each) && !IsKernel)
      Defaults.Operands.push_back(Each["value"] && !Each.hasError()
                                      ? expression(Each["value"])
                                      : block());
  return dynamic(Operation::Closure, make(NodeKind::Function, Id),
                 std::move(Cells), std::move(Defaults));
}

Code Lowering::classValue(Node Definition) {
  const std::string Name = Prefix + Definition["name"].text().str();
  auto Bases = Definition["superclasses"].parts();
  llvm::erase_if(Bases, [](Node Each) {
    return Each.is("keyword_argument") || Each.hasError();
  });
  Code Result =
      dynamic(Operation::Class, text(Name), collect(Operation::Tuple, Bases));
  const llvm::SaveAndRestore Inside(Prefix, Name + "::");
  Scopes.push_back({{}, /*IsClass=*/true});
  Code Body = statement(Definition["body"]);
  for (const StringRef Member : Names(Definition["body"]).Bound)
    if (Scopes.back().Variables.contains(Member))
      Result.Operands.push_back(
          dynamic(Operation::Pair, text(Member),
                  load(Scopes.back().Variables.at(Member).Slot)));
  Scopes.pop_back();

  Code Fields = dynamic(Operation::Tuple);
  for (const Node Each : Definition["body"].parts())
    if (const Node Field = Each.firstPart();
        Field.is("assignment") && Field["type"])
      Fields.Operands.push_back(text(Field["left"].text()));
  Result.Operands.push_back(
      dynamic(Operation::Pair, text(facts::FieldsMember), std::move(Fields)));
  return block(std::move(Body), std::move(Result));
}

Code Lowering::definition(Node S) {
  const Node Definition = S.is("decorated_definition") ? S["definition"] : S;
  const Node Name = Definition["name"];
  if (!Name || !Definition["body"])
    return unsupported(S, "a syntax error");
  llvm::SmallVector<Node> Decorators;
  std::string Compiler;
  for (const Node Each : S.parts())
    if (const Node Decorator = Each.firstPart();
        Each.is("decorator") && !Each.hasError()) {
      Decorators.push_back(Decorator);
      if (std::string Whole = B.importedName(
              Decorator.is("call") ? Decorator["function"] : Decorator);
          hasTrait(Whole, model::python::Trait::DefinesKernel))
        Compiler = std::move(Whole);
    }

  const bool IsClass = Definition.is("class_definition");
  const int64_t Id = std::ssize(B.Result.Facts.Functions);
  Code Value = IsClass ? classValue(Definition) : closure(Definition, Compiler);
  for (const Node Decorator : llvm::reverse(Decorators))
    Value = at(Decorator, dynamic(Operation::Decorate, expression(Decorator),
                                  std::move(Value)));
  if (!IsClass && !Outer)
    Value = dynamic(Operation::Define, make(NodeKind::Function, Id),
                    std::move(Value));
  return bind(Name.text(), Name, std::move(Value));
}

/// The modules that it imports run first, outside its branches.
Code Lowering::topLevel(Node S) {
  const size_t Known = B.Result.Imports.size();
  const bool Defines = S.kind().ends_with("_definition");
  Code Step =
      at(S, make(NodeKind::Attempt,
                 Defines ? S.line() + static_cast<int64_t>(S.text().count('\n'))
                         : 0,
                 statement(S)));
  // A public switch is there for users to set.
  if (const Node Only = S.firstPart();
      Only.is("assignment") &&
      (Only["right"].is("true") || Only["right"].is("false")) &&
      Only["left"].is("identifier") && !Only.text().starts_with("_"))
    B.Result.Facts.Globals[B.global(Only["left"].text())].IsConstant = false;
  Code Needs = dynamic(Operation::Require);
  if (!Defines)
    for (const std::string &Name : llvm::drop_begin(B.Result.Imports, Known))
      Needs.Operands.push_back(text(Name));
  return Needs.Operands.empty() ? Step
                                : block(std::move(Needs), std::move(Step));
}

void Lowering::lowerModule(Node Root) {
  B.Result.Facts.Functions.emplace_back();
  facts::Function F;
  F.Kind = facts::FunctionKind::Defined;
  F.Name = "<module>";
  F.Nested = Nesting::Module;
  F.Loc = F.BodyLoc = B.location(Root);
  F.Parameters.emplace_back();
  for (const Node S : Root.parts())
    F.Body.Operands.push_back(topLevel(S));
  F.Slots = Slots;
  B.Result.Facts.Functions.front() = std::move(F);
}

} // namespace samedev::python
