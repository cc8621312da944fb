// A value of the caller's is a tensor if it is annotated or used as one. Until
// then it is taken for none, and a run that has relied on that is repeated.

#include "checks/analysis/python/Effects.h"

namespace samedev::analysis::python {

/// The same for all the elements of a list.
static std::string pathOf(Term Symbol) {
  if (Symbol->is(role::Element))
    return pathOf(Symbol->operand(0)) + "[]";
  if (Symbol->is(role::Member))
    return pathOf(Symbol->operand(0)) + "." + Symbol->Name.str();
  return Symbol->Name.str();
}

/// The same with an arbitrary index in place of each that is no number.
static Term withAnyIndex(Context &C, Term Symbol) {
  Terms &T = C.T;
  if (Symbol == rootOf(Symbol))
    return Symbol;
  Term Whole = withAnyIndex(C, Symbol->operand(0));
  if (Symbol->is(role::Member))
    return T.member(Whole, Symbol->Name);
  Term Index = Symbol->operand(1);
  return T.element(Whole, Index->is(TermKind::Number)
                              ? Index
                              : T.symbol(role::Skolem, pathOf(Symbol)));
}

static Term callersTensor(Context &C, Term Symbol) {
  Terms &T = C.T;
  Term &Made = C.Tensors[Symbol];
  if (Made)
    return Made;
  Term Listed = withAnyIndex(C, Symbol);
  TensorParts Parts = partsOf(T, Symbol);
  if (C.Required.contains(Symbol))
    Parts.IsDefined = T.True;
  std::vector<TensorArgument> &All = C.R.Log.trace().Arguments;
  if (llvm::none_of(All, [&](const TensorArgument &Known) {
        return Known.Tensor == Listed;
      })) {
    TensorArgument A = {Listed, partsOf(T, Listed).IsDefined,
                        rootOf(Symbol)->Name.str(), nameOf(Symbol)};
    A.IsList = Listed->Mentions != 0;
    A.IsOptional = C.R.Axioms.mayBeUndefined(T, Symbol);
    All.push_back(std::move(A));
  }
  return Made = makeTensor(T, Parts);
}

Term typed(Context &C, Term Symbol) {
  Terms &T = C.T;
  if (!isCallers(Symbol) || C.Found.Kinds.empty())
    return Symbol;
  switch (C.Found.Kinds.lookup(pathOf(Symbol))) {
  case Annotation::None:
    return Symbol;
  case Annotation::Tensor:
    return callersTensor(C, Symbol);
  case Annotation::Number:
    return T.symbol(role::AsNumber, "", Symbol);
  case Annotation::TensorOrNumber:
    return T.ite(T.toCondition(T.symbol(role::Pure, "is a tensor", Symbol)),
                 callersTensor(C, Symbol),
                 T.symbol(role::AsNumber, NoTensor, Symbol));
  }
  llvm_unreachable("unknown annotation");
}

void discover(Context &C, Term Symbol, Annotation Kind) {
  if (Kind != Annotation::None &&
      C.Found.Kinds.try_emplace(pathOf(Symbol), Kind).second)
    C.IsStale |= C.TakenForPlain.contains(slotOf(C.T, Symbol));
}

void takeForPlain(Context &C, Term Value) {
  for (Term Leaf : leaves(Value))
    if (isCallers(Leaf))
      C.TakenForPlain.insert(slotOf(C.T, Leaf));
}

/// The first of the caller's values that something was computed from.
static Term computedFrom(Term Value) {
  Term Found = nullptr;
  walk(Value, [&](Term A) {
    if (!Found && isCallers(A))
      Found = A;
    return !Found && !A->isCondition() && !A->is(role::AsNumber) &&
           !A->is(role::Size) && !A->IsRelevant;
  });
  return Found;
}

Term asTensor(Context &C, Term Leaf) {
  Terms &T = C.T;
  if (Leaf->is(role::Tensor))
    return Leaf;
  if (Leaf->is(type::Library))
    Leaf = T.symbol(role::Unknown, Leaf->Name);
  if (!Leaf->IsScalar || Leaf->isCondition() || Leaf->IsEnumerated ||
      Leaf->is(role::AsNumber) || rootOf(Leaf)->is(role::Size))
    return nullptr;
  if (isCallers(Leaf)) {
    discover(C, Leaf, Annotation::Tensor);
    return callersTensor(C, Leaf);
  }
  if (Term Source = computedFrom(Leaf)) {
    takeForPlain(C, Source);
    discover(C, Source, Annotation::Tensor);
  }
  TensorParts Parts = partsOf(T, Leaf);
  Parts.IsDefined = T.mkNot(isNone(C, Leaf));
  return makeTensor(T, Parts);
}

Term callCallers(Context &C, Term Symbol, const Arguments &A) {
  Terms &T = C.T;
  Term Unknown = evalUnknown(C, A);
  const llvm::SmallVector<Term> Tensors = tensorsAmong(C, A.all());
  if (Tensors.empty())
    return Unknown->is(role::Unknown)
               ? typed(C, Symbol->is(role::Member)
                              ? T.member(Symbol->operand(0),
                                         (Symbol->Name + "()").str())
                              : T.member(Symbol, CallersResult))
               : Unknown;
  TensorParts Parts = partsOf(T, firstDefined(C, Tensors));
  Parts.Identity = Parts.Storage = T.member(C.M.fresh(), CallersResult);
  Parts.IsDefined = Parts.MayHaveData = T.True;
  return makeTensor(T, Parts);
}

Term isTensor(Context &C, Term Value) {
  Terms &T = C.T;
  takeForPlain(C, Value);
  return T.toCondition(T.map(T.toNumber(narrow(C, Value)), [&](Term Leaf) {
    if (Leaf->is(role::Tensor))
      return C.IsGeneric ? partsOf(T, Leaf).IsDefined
                         : T.mkNot(isNone(C, Leaf));
    // Code that asks about one parameter expects that it may be one. A
    // decorator asks about them all.
    if (isCallers(Leaf) && !C.IsGeneric && !C.IsConstructing)
      discover(C, Leaf, Annotation::TensorOrNumber);
    if (isCallers(Leaf) && typed(C, Leaf)->is(role::Tensor))
      return T.mkNot(isNone(C, Leaf));
    const bool IsUnknown = rootOf(Leaf)->is(role::Unknown) ||
                           rootOf(Leaf)->is(role::UnknownPointer) ||
                           rootOf(Leaf)->is(role::Global);
    return IsUnknown && (!C.IsGeneric || rootOf(Leaf)->Name == FromTensors)
               ? T.toCondition(T.symbol(role::Pure, "is a tensor", Leaf))
               : T.False;
  }));
}

} // namespace samedev::analysis::python
