#include "checks/analysis/python/Effects.h"

namespace samedev::analysis::python {

Term allocate(Context &C, Term Value) {
  Term Place = C.M.heap(C.M.fresh(role::DynamicObject));
  C.R.Heap.noteAllocated(Place);
  C.M.initialise(Place, Value);
  if (C.IsConstructing)
    C.Constructed.try_emplace(Place, C.Constructed.size());
  return Place;
}

Term unknown(Context &C, ArrayRef<Term> From) { return C.M.freshFrom(From); }

Term imported(Context &C, Term Loaded) {
  return C.R.IsLoading ? Loaded
                       : C.T.rewrite(Loaded, [](Term) { return nullptr; });
}

/// What a fact says of a test, by its form alone.
static std::optional<bool> decide(Term Fact, Term Test) {
  constexpr unsigned MaxWeight = 40;
  if (Fact == Test || (Fact->is(TermKind::Not) && Fact->operand(0) == Test))
    return Fact == Test;
  if (Fact->is(TermKind::And) && Fact->Weight <= MaxWeight)
    for (Term Part : Fact->Operands)
      if (const std::optional<bool> Holds = decide(Part, Test))
        return Holds;
  return std::nullopt;
}

static std::optional<bool> decideOnPath(Context &C, Term Test) {
  constexpr unsigned MaxLookBack = 200;
  const Path *Step = C.M.Now.Reached;
  std::optional<bool> Holds;
  for (unsigned N = 0; Step && !Holds && N != MaxLookBack; ++N)
    Holds = decide(std::exchange(Step, Step->Before)->Last, Test);
  return Holds;
}

Term narrow(Context &C, Term Value) {
  while (Value->is(TermKind::Ite)) {
    const std::optional<bool> Holds = decideOnPath(C, Value->operand(0));
    if (!Holds)
      break;
    Value = Value->operand(*Holds ? 1 : 2);
  }
  return Value;
}

Term forEachCase(Context &C, Term Value, llvm::function_ref<Term(Term)> Each) {
  if (!C.M.isLive())
    return C.T.Absent;
  Value = narrow(C, Value);
  const auto One = [&](Term Leaf) {
    return Each(Leaf == C.T.Absent ? unknown(C) : typed(C, Leaf));
  };
  if (!Value->is(TermKind::Ite) || (Value->IsScalar && !Value->IsRelevant &&
                                    llvm::none_of(leaves(Value), isCallers)))
    return Value->is(TermKind::Symbol) && typed(C, Value)->is(TermKind::Ite)
               ? forEachCase(C, typed(C, Value), Each)
               : One(Value);
  if (llvm::all_of(leaves(Value),
                   [](Term Leaf) { return Leaf->is(role::Tensor); }))
    return Each(mergeTensors(C, Value));
  return C.M.forEachCase(Value,
                         [&](Term Leaf) { return forEachCase(C, Leaf, Each); });
}

Term isPresent(Terms &T, Term Value) {
  return T.map(Value, [&](Term Leaf) { return T.truth(Leaf != T.Absent); });
}

Term orElse(Context &C, Term Value, llvm::function_ref<Term()> Fallback) {
  Value = narrow(C, Value);
  Term IsThere = isPresent(C.T, Value);
  if (IsThere == C.T.True)
    return Value;
  return C.M.branch(IsThere, [&] { return C.T.toNumber(Value); }, Fallback);
}

Term unreachable(Context &C) {
  C.M.stop();
  return C.T.Absent;
}

/// The symbol that the caller gave, if the value is no more than that.
static Term givenSymbol(Context &C, Term Leaf) {
  if (Leaf->is(role::Tensor))
    return partsOf(C.T, Leaf).Identity;
  return Leaf->is(role::AsNumber) ? Leaf->operand(0) : Leaf;
}

Term isNone(Context &C, Term Value) {
  Terms &T = C.T;
  return T.toCondition(T.map(narrow(C, Value), [&](Term Leaf) {
    if (Leaf == T.Absent || Leaf->is(type::None))
      return Leaf == T.Absent ? Leaf : T.True;
    if (Leaf->is(type::Library))
      return model::python::isListed(Leaf->Name) || !Leaf->Name.contains('.') ||
                     Leaf->Name.starts_with(".") || Leaf->Name.count('.') == 1
                 ? T.False
                 : T.toCondition(T.symbol(role::Pure, "is None", Leaf));
    for (Term Symbol : leaves(givenSymbol(C, Leaf)))
      if (isCallers(Symbol) && !Symbol->is(role::This) &&
          !C.Required.contains(Symbol) && !C.IsGeneric)
        C.R.Axioms.allowUndefined(T, C.R.Z, Symbol);
    if (Leaf->is(role::Tensor))
      return T.mkNot(partsOf(T, Leaf).IsDefined);
    Term Symbol = givenSymbol(C, Leaf);
    if (isCallers(Symbol))
      return T.mkNot(T.toCondition(T.symbol(role::Defined, "", Symbol)));
    const bool IsNumber =
        !Leaf->is(TermKind::Symbol) || Leaf->IsRelevant ||
        Leaf->is(role::Size) || Leaf->is(role::Counter) ||
        (Leaf->is(role::Pure) && Leaf->Name.size() < 3 && !Leaf->Name.empty());
    return IsNumber ? T.False
                    : T.toCondition(T.symbol(role::Pure, "is None", Leaf));
  }));
}

static Term truthOfObject(Context &C, Term Leaf) {
  Terms &T = C.T;
  if (Leaf->is(type::None) || Leaf->is(type::Tuple))
    return T.truth(!Leaf->Operands.empty());
  if (Leaf->is(TermKind::Text))
    return T.truth(!Leaf->Name.empty());
  if (isMutable(Leaf) || Leaf->is(type::Sequence))
    return T.toCondition(T.sizeOf(elementsOf(C, Leaf)));
  if (Leaf->is(role::Tensor))
    return T.mkAnd(partsOf(T, Leaf).IsDefined, C.M.freshCondition());
  if (Leaf->is(type::Library))
    return !Leaf->Name.contains('.') || Leaf->Name.starts_with(".")
               ? T.True
               : T.toCondition(T.symbol(role::Pure, Leaf->Name));
  return T.toCondition(Leaf);
}

static Term truthOnAnyPath(Context &C, Term Value) {
  Terms &T = C.T;
  if (Value->isCondition())
    return Value;
  Value = T.toNumber(narrow(C, Value));
  return T.toCondition(T.map(Value, [&](Term Leaf) {
    if (Leaf == T.Absent)
      return C.M.freshCondition();
    if (!Leaf->IsScalar)
      return truthOfObject(C, Leaf);
    // `None` is false, whatever else the symbol might have been.
    Term Symbol = givenSymbol(C, Leaf);
    return isCallers(Symbol)
               ? T.mkAnd(T.mkNot(isNone(C, Leaf)), T.toCondition(Leaf))
               : T.toCondition(Leaf);
  }));
}

Term truth(Context &C, Term Value) {
  Term Test = truthOnAnyPath(C, Value);
  if (Test->is(TermKind::Truth))
    return Test;
  const bool IsNegated = Test->is(TermKind::Not);
  const std::optional<bool> Holds =
      decideOnPath(C, IsNegated ? Test->operand(0) : Test);
  return Holds ? C.T.truth(*Holds != IsNegated) : Test;
}

} // namespace samedev::analysis::python
