// Gives each operation in the facts its meaning.

#include "checks/analysis/python/Effects.h"

namespace samedev::analysis::python {

using facts::Operation;

static Term makeClass(Context &C, const facts::FileFacts &File,
                      ArrayRef<Term> Operands) {
  Term Members = C.T.Absent;
  for (Term Each : Operands.drop_front(2))
    Members = C.T.withMember(Members, Each->operand(0)->Name, Each->operand(1));
  Term Class =
      named(C.T, type::Class, Operands[0]->Name,
            {allocate(C, Members), Operands[1]}, C.R.P.function(File, 0).Index);
  if (C.R.IsLoading)
    C.Loaded.Classes.push_back(Class);
  return Class;
}

/// A decorator that cannot be followed may be a guard, or a check.
static Term decorateFunction(Context &C, Term Decorator, Term Function) {
  Terms &T = C.T;
  return forEachCase(C, Decorator, [&](Term One) {
    Term Maker = One->Name == UnknownResult ? One->operand(0) : One;
    if (Maker->is(type::Library) && isUnknownLibrary(Maker->Name))
      return named(T, type::Wrapped,
                   "the decorator '" + Maker->Name.ltrim('.') + "'", Function);
    return T.map(call(C, One, {{Function}}), [&](Term Leaf) {
      return Leaf->is(type::None) ? Function
             : Leaf->IsScalar ? named(T, type::Wrapped, "a decorator", Function)
                              : Leaf;
    });
  });
}

/// Libraries have many classes that wrap a kernel, and projects derive more.
/// Unless a wrapper has code of its own for the launch, the kernel stays.
static Term decorate(Context &C, Term Decorator, Term Definition) {
  Terms &T = C.T;
  if (!Definition->is(type::Kernel) && !Definition->is(type::Class))
    return decorateFunction(C, Decorator, Definition);
  Term Result = call(C, Decorator, {{Definition}});
  if (Definition->is(type::Class))
    return Result->IsScalar ? Definition : Result;
  return T.map(Result, [&](Term Leaf) {
    const bool HasOwnCode =
        Leaf->is(type::Instance)
            ? !hasLibraryBase(Leaf->operand(1)) &&
                  findMember(C, Leaf->operand(1), "__getitem__") != T.Absent
            : Leaf->is(type::Closure) || Leaf->is(type::StaticMethod) ||
                  Leaf->is(type::Memoized);
    return HasOwnCode ? Leaf : Definition;
  });
}

static Term performExactly(Context &C, const facts::FileFacts &File,
                           Operation Op, ArrayRef<Term> Operands) {
  Terms &T = C.T;
  const auto NameOfGlobal = [&] { return Operands[0]->operand(0)->Name; };
  switch (Op) {
  case Operation::None:
    return none(T);
  case Operation::Truth:
    return truth(C, Operands[0]);
  case Operation::Apply:
    return apply(C, Operands[0]->Name, Operands.drop_front());
  case Operation::Format:
    return format(C, Operands);

  case Operation::LoadGlobal:
    return loadGlobal(C, File, NameOfGlobal());
  case Operation::StoreGlobal:
    storeGlobal(C, File, NameOfGlobal(), Operands[1]);
    return T.Absent;
  case Operation::Cell:
    return allocate(C, Operands[0]);
  case Operation::Captured:
    return Operands[0]->operand(Operands[1]->Number);
  case Operation::Attribute:
    return attribute(C, Operands[0], Operands[1]->Name);
  case Operation::SetAttribute:
    setAttribute(C, Operands[0], Operands[1]->Name, Operands[2]);
    return T.Absent;

  case Operation::Pair:
    return T.object(type::Pair, Operands);
  case Operation::Spread:
    return T.object(type::Spread, Operands);
  case Operation::SpreadPairs:
    return T.object(type::SpreadPairs, Operands);
  case Operation::Slice:
    return T.object(type::Slice, Operands);
  case Operation::Tuple:
    return collect(C, type::Tuple, Operands);
  case Operation::List:
    return collect(C, type::List, Operands);
  case Operation::Set:
    return collect(C, type::Set, Operands);
  case Operation::Dict:
    return collect(C, type::Dict, Operands);
  case Operation::Item:
    return item(C, Operands[0], Operands[1]);
  case Operation::SetItem:
    setItem(C, Operands[0], Operands[1], Operands[2]);
    return T.Absent;
  case Operation::Add:
    add(C, Operands[0], Operands[1]);
    return T.Absent;
  case Operation::Iterate: {
    Term Elements = elementsOf(C, Operands[0]);
    return C.isSettingUp() && !T.sizeOf(Elements)->IsEnumerated
               ? T.list({elementAt(C, Elements, C.M.fresh(role::Skolem))})
               : Elements;
  }
  case Operation::Count:
    return T.sizeOf(Operands[0]);
  case Operation::Element:
    return elementAt(C, Operands[0], Operands[1]);

  case Operation::Closure:
    return C.R.IsLoading
               ? T.object(type::Closure, {Operands[0], Operands[1], Operands[2],
                                          allocate(C, T.Absent)})
               : T.object(type::Closure, Operands);
  case Operation::Class:
    return makeClass(C, File, Operands);
  case Operation::Decorate:
    return decorate(C, Operands[0], Operands[1]);
  case Operation::Define:
    if (C.R.IsLoading)
      C.Loaded.Definitions[Operands[0]->Number] = Operands[1];
    return Operands[1];
  case Operation::Call:
    return call(C, Operands[0], readArguments(C, Operands.drop_front()));
  case Operation::CallMethod:
    return callMethod(C, Operands[0], Operands[1]->Name,
                      readArguments(C, Operands.drop_front(2)));
  case Operation::Super:
    return named(T, type::Super, Operands[1]->Name, Operands[0]);
  case Operation::Yield:
    return yield(C, Operands[0]);
  case Operation::StartGenerator:
    return T.number(static_cast<int64_t>(C.R.Log.size()));
  case Operation::EndGenerator:
    endGenerator(C, Operands[0]->Number);
    return Operands[1];
  case Operation::Enter:
    return enter(C, Operands[0]);
  case Operation::Exit:
    leave(C, Operands[0]);
    return T.Absent;

  case Operation::Require:
    for (Term Name : Operands)
      if (const facts::FileFacts *Module =
              C.Loaded.fileOf(C.Loaded.Modules.resolve(File.Path, Name->Name)))
        runModule(C, *Module);
    return T.Absent;
  case Operation::Import:
    return importModule(C, File, Operands[0]->Name);
  case Operation::ImportAll:
    if (C.R.IsLoading)
      C.Loaded.Stars[&File].push_back(Operands[0]);
    return T.Absent;
  }
  llvm_unreachable("unknown operation");
}

/// Code that picks a kernel's settings computes with ever larger choices.
Term perform(Context &C, const facts::FileFacts &File, Operation Op,
             ArrayRef<Term> Operands) {
  constexpr unsigned MaxWeight = 400;
  constexpr size_t MaxChoices = 12;
  Term Value = performExactly(C, File, Op, Operands);
  const bool Computes = Op == Operation::Apply || Op == Operation::Call ||
                        Op == Operation::CallMethod || Op == Operation::Item ||
                        Op == Operation::Attribute;
  if (!Computes || Value->Weight <= MaxWeight)
    return Value;
  if (Value->IsScalar && !Value->HasIdentity)
    return C.M.havocIfLarge(Value, MaxWeight);
  const llvm::SmallVector<Term> Choices = leaves(Value);
  return Choices.size() > MaxChoices &&
                 llvm::none_of(Choices,
                               [&](Term Leaf) {
                                 return isCallers(Leaf) || isDefinition(Leaf) ||
                                        matters(C, Leaf);
                               })
             ? unknown(C, Value)
             : Value;
}

} // namespace samedev::analysis::python
