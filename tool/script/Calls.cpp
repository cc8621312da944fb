// The evaluator's functions, classes and calls.

#include "tool/script/Evaluator.h"
#include "tool/script/Library.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace samedev::script {

using python::Node;

/// Other decorators are taken to leave a function as it is.
static bool isDecorated(const Value &Function, StringRef Decorator) {
  const Node Parent = Function.Parts->Code.parent();
  return Parent.is("decorated_definition") &&
         any_of(Parent.parts(), [&](Node Part) {
           return Part.is("decorator") && Part.text().contains(Decorator);
         });
}

Value Evaluator::define(Node Definition) {
  const Value Function = Objects.make(Kind::Function);
  Function.Parts->Code = Definition;
  Function.Parts->Outer = Current.Scope;
  if (&Definition.tree() == &Script)
    Functions.push_back(Function);
  return Function;
}

Value Evaluator::defineClass(Node Definition) {
  const Value Class = Objects.make(Kind::Class);
  for (const Node Base : Definition["superclasses"].parts())
    if (Value Parent = evaluate(Base); Parent.is(Kind::Class))
      Class.Parts->Items.push_back(std::move(Parent));
  Class.Parts->Outer = Current.Scope;
  Classes.push_back(Class);
  const SaveAndRestore Outer(Current, {Class.Parts});
  execute(Definition["body"]);
  // A method knows its class, and does not see the class's variables.
  for (const Value &Member : make_second_range(Class.Parts->Fields))
    if (Member.is(Kind::Function) && Member.Parts->Outer == Class.Parts) {
      Member.Parts->Outer = Class.Parts->Outer;
      Member.Parts->Items = {Class};
    }
  return Class;
}

std::optional<Value> Evaluator::findMember(const Value &Owner, StringRef Name,
                                           unsigned Levels) {
  if (Owner.Parts->Fields.contains(Name.str()))
    return Owner.Parts->Fields.lookup(Name.str());
  for (const Value &Base : Owner.Parts->Items)
    if (Levels < MaxDepth && Objects.spend(1))
      if (std::optional<Value> Found = findMember(Base, Name, Levels + 1))
        return Found;
  return std::nullopt;
}

Value Evaluator::bindMember(const Value &Member, const Value &Receiver) {
  if (!Member.is(Kind::Function) || Member.Parts->Items.empty() ||
      isDecorated(Member, "staticmethod") ||
      (Receiver.is(Kind::Class) && !isDecorated(Member, "classmethod")))
    return force(Member);
  if (isDecorated(Member, "property"))
    return enter(Member, {{Receiver}});
  return Objects.make(Kind::Partial, {{Member, Receiver}});
}

Value Evaluator::instantiate(const Value &Class, Arguments Given) {
  const Value Instance = Objects.make(Kind::Instance, {{Class}});
  if (const std::optional<Value> Constructor = findMember(Class, "__init__"))
    call(bindMember(*Constructor, Instance), std::move(Given));
  else
    Instance.Parts->Fields = std::move(Given.Keywords);
  return Instance;
}

void Evaluator::bindParameters(Node Parameters, Arguments Given) {
  ArrayRef<Value> Rest = Given.Positional;
  for (Node Parameter : Parameters.parts()) {
    const Node Default = Parameter["value"];
    if (Default)
      Parameter = Parameter["name"];
    else if (Parameter.is("typed_parameter"))
      Parameter = Parameter.firstPart();

    const std::string Name = Parameter.text().ltrim('*').str();
    if (Parameter.is("list_splat_pattern")) {
      std::vector<Value> Items = std::exchange(Rest, {});
      if (Given.IsOpen)
        Items.push_back(Value::others());
      bind(Name, Objects.list(std::move(Items)));
    } else if (Parameter.is("dictionary_splat_pattern")) {
      if (Given.IsOpen)
        Given.Keywords[Hole.str()] = Value::others();
      bind(Name, Objects.make(Kind::Dict, {{}, Given.Keywords}));
    } else if (!Parameter.is("identifier")) {
      continue;
    } else if (!Rest.empty()) {
      bind(Name, Rest.consume_front());
    } else if (Given.Keywords.contains(Name)) {
      bind(Name, Given.Keywords[Name]);
      Given.Keywords.erase(Name);
    } else {
      bind(Name, Default ? evaluate(Default).guessed(Given.IsOpen) : Value());
    }
  }
}

Value Evaluator::enter(const Value &Function, Arguments Given) {
  const Node Code = Function.Parts->Code;
  Reached.insert(Code.identity());
  const SaveAndRestore Outer(Current, {makeScope(Function.Parts->Outer)});
  if (!Function.Parts->Items.empty() && !Given.Positional.empty()) {
    Current.Owner = Function.Parts->Items.front();
    Current.Self = Given.Positional.front();
  }
  bindParameters(Code["parameters"], std::move(Given));
  if (Code.is("lambda"))
    return evaluate(Code["body"]);
  const Flow End = execute(Code["body"]);
  HasRaised = End == Flow::Raise;
  if (!Objects.spend(0) || Code.text().contains("yield "))
    return {};
  if (!Current.Result)
    return Value::none();
  return End == Flow::Return ? *Current.Result
                             : Objects.join(*Current.Result, Value::none());
}

void Evaluator::runFunction(const Value &Function) {
  Objects.renewBudget();
  if (Function.Parts->Items.empty())
    call(Function, {.IsOpen = true});
  const StringRef Name = Function.Parts->Code["name"].text();
  for (const Value &Class : std::vector(Classes))
    if (findMember(Class, Name).value_or(Value()).Parts == Function.Parts) {
      Reached.erase(Function.Parts->Code.identity());
      const Value Self = instantiate(Class, {.IsOpen = true});
      if (!hasReached(Function.Parts->Code))
        call(bindMember(Function, Self), {.IsOpen = true});
    }
  runDeferred();
}

Value Evaluator::call(const Value &Callee, Arguments Given) {
  if (Depth > MaxDepth)
    return {};
  const SaveAndRestore Deeper(Depth, Depth + 1);
  if (Callee.is(Kind::Function))
    return enter(Callee, std::move(Given)).guessed(Callee.IsGuess);
  if (Callee.is(Kind::Class))
    return instantiate(Callee, std::move(Given));
  if (Callee.is(Kind::Partial)) {
    const Contents Bound = *Callee.Parts;
    Given.Positional.insert(Given.Positional.begin(), Bound.Items.begin() + 1,
                            Bound.Items.end());
    for (const auto &Keyword : Bound.Fields)
      Given.Keywords.insert(Keyword);
    return call(Bound.Items.front(), std::move(Given));
  }
  if (!Callee.is(Kind::External))
    return {};
  if (is_contained({"exit", "quit", "sys.exit"}, Callee.bytes()))
    HasRaised = raise() == Flow::Raise;
  if (std::optional<Value> Result = Client(*this, Callee.bytes(), Given))
    return *Result;
  return callLibrary(*this, Callee.bytes(), Given);
}

Arguments Evaluator::evaluateArguments(Node Call) {
  Arguments Given = {.Site = Call};
  const Node List = Call["arguments"];
  if (!List.is("argument_list")) {
    Given.Positional = {evaluate(List)};
    return Given;
  }
  for (const Node Part : List.parts()) {
    if (Part.is("keyword_argument")) {
      const Value Held = evaluate(Part["value"]);
      Given.Keywords[Part["name"].text().str()] = Held;
    } else if (Part.is("list_splat")) {
      const Value Items = evaluate(Part.firstPart());
      append_range(Given.Positional, Items.isWholeList()
                                         ? elements(Items)
                                         : std::vector{Value()});
      Given.IsOpen |= !Items.isWholeList();
    } else if (Part.is("dictionary_splat")) {
      const Value Entries = evaluate(Part.firstPart());
      if (Entries.is(Kind::Dict))
        for (const auto &[Name, Held] : Entries.Parts->Fields)
          Given.Keywords[Name] =
              Held.IsOptional ? Objects.join(Held, Value::none()) : Held;
      Given.IsOpen |=
          !Entries.is(Kind::Dict) || Given.Keywords.erase(Hole.str()) != 0;
    } else {
      Given.Positional.push_back(evaluate(Part));
    }
  }
  return Given;
}

Value Evaluator::evaluateCall(Node Call) {
  Reached.insert(Call.identity());
  const Node Named = Call["function"];
  const StringRef Name = Named["attribute"].text();
  Value Callee;
  if (!Named.is("attribute")) {
    Callee = evaluate(Named);
  } else if (Named["object"].text().starts_with("super(")) {
    if (Current.Owner.is(Kind::Class))
      for (const Value &Base : reverse(Current.Owner.Parts->Items))
        if (const std::optional<Value> Member = findMember(Base, Name))
          Callee = bindMember(*Member, Current.Self);
  } else if (const Value Receiver = evaluate(Named["object"]);
             Receiver.isText() || Receiver.is(Kind::List) ||
             Receiver.is(Kind::Dict)) {
    return callMethod(*this, Receiver, Name, evaluateArguments(Call));
  } else {
    Callee = attribute(Receiver, Name);
  }
  return call(Callee, evaluateArguments(Call));
}

} // namespace samedev::script
