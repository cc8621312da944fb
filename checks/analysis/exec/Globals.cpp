// What a static or a global holds as an op is called.

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/exec/Interpreter.h"
#include "checks/analysis/pointers/GlobalValues.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

static bool holdsFunction(Term Value) {
  bool Found = false;
  walk(Value, [&](Term A) {
    Found |= A->is(TermKind::Function);
    return !Found && !A->IsPointerFree;
  });
  return Found;
}

/// The unknown value, but for the parts of `Value` that hold functions.
static Term functionsIn(Terms &T, Term Value, Term Unknown) {
  if (!Value->is(TermKind::Record))
    return holdsFunction(Value) ? Value : Unknown;
  Term Result = Unknown;
  for (Term Part : Value->Operands.drop_front())
    if (holdsFunction(Part))
      Result = T.withMember(
          Result, Part->Name,
          functionsIn(T, Part->operand(0), T.member(Unknown, Part->Name)));
  return Result;
}

Term Interpreter::globalKey(const Node &Global) {
  const GlobalVariable &G = P.global(*File, Global.Value);
  return T.symbol(Role::Global, G.Facts->Name, {}, G.Index);
}

/// Any earlier call may have changed a global. Only constants are trusted, and
/// tables of functions, which are filled once as the extension is loaded.
Term Interpreter::initialValue(Term Key) {
  bool IsGlobal = Key->is(Role::Global);
  if (!IsGlobal && Key->Number >= 0)
    return nullptr;
  const GlobalVariable *G = IsGlobal ? &P.global(Key->Number) : nullptr;

  Term Value = nullptr;
  if (Loaded)
    if (auto It = Loaded->find({Key->Name.str(), Key->Number});
        It != Loaded->end())
      Value = T.rewrite(It->second, [](Term) { return nullptr; });
  if (!Value && G && G->Facts->Initializer && !G->Facts->RunsAtLoad) {
    llvm::SaveAndRestore Aside(Now, State{Entered, {}});
    llvm::SaveAndRestore NoLoops(Counters, {});
    llvm::SaveAndRestore NotTheOps(Events, {});
    runBody(P.function(*G->File, *G->Facts->Initializer), {});
    Value = read(heap(Key));
  }
  if (isLoading())
    return Value || !G ? Value : emptyValue({*G->File, G->Facts->Type});
  // A pointer's value must differ from the key, or it would point to itself.
  Term Unknown = G ? T.member(Key, ValueField) : Key;
  if (G && G->IsConstant && !Value && !G->Facts->IsConstant)
    return emptyValue({*G->File, G->Facts->Type});
  if (!Value)
    return Unknown;
  if (G && G->IsConstant && Value->IsScalar && !Value->IsAboutDevices &&
      llvm::any_of(sourcesOf(Value),
                   [](Term Source) { return Source->is(Role::Property); }))
    return T.symbol(Role::Property, LoadedProperty, Key, -1);
  // What belongs to the device that was current then may be on any now.
  return G && G->IsConstant && !Value->IsAboutDevices && !Value->HasSources
             ? Value
             : functionsIn(T, Value, Unknown);
}

Term Interpreter::isUnset(const Node &Global) {
  Term Key = globalKey(Global);
  Term IsSet = flag("initialized", Key);
  Term WasUnset = T.mkNot(T.toCondition(read(IsSet)));
  write(IsSet, T.True);
  if (isLoading())
    return WasUnset;
  if (holdsFunction(read(heap(Key))))
    return T.False;
  return T.mkAnd(WasUnset,
                 T.toCondition(T.symbol(Role::Pure, "first call", Key)));
}

} // namespace samedev::analysis
