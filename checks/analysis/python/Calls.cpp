// Calls whatever a value is, and binds arguments to parameters.

#include "checks/analysis/python/Effects.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis::python {

using facts::Passing;

/// docs/internals/python.md states both limits.
static constexpr size_t MaxDepth = 200;
static constexpr ptrdiff_t MaxRecursion = 2;

static void spreadPairs(Context &C, Term Mapping, Arguments &A) {
  Terms &T = C.T;
  for (auto [Chosen, Leaf] : T.cases(T.toNumber(narrow(C, Mapping)))) {
    const auto Pairs = Leaf->is(type::Dict)
                           ? spellOut(C, C.M.read(Leaf->operand(0)))
                           : std::nullopt;
    if (!Pairs) {
      A.MoreKeywords = Leaf->is(TermKind::Symbol) ? Leaf : unknown(C);
      continue;
    }
    for (auto [IsThere, Choice] : *Pairs)
      for (auto [When, Pair] : T.cases(Choice)) {
        if (!Pair->is(type::Pair) || !Pair->operand(0)->is(TermKind::Text))
          continue;
        const StringRef Key = Pair->operand(0)->Name;
        Term Earlier = A.keyword(Key);
        if (Key == MoreKeywordsKey)
          A.MoreKeywords = Pair->operand(1);
        else
          A.Keywords.emplace_back(
              Key, T.ite(T.mkAnd(T.mkAnd(Chosen, IsThere), When),
                         Pair->operand(1), Earlier ? Earlier : T.Absent));
      }
  }
}

Arguments readArguments(Context &C, ArrayRef<Term> Operands) {
  Terms &T = C.T;
  Arguments A;
  for (Term Each : Operands) {
    A.IsSpread |= Each->is(type::Spread) || Each->is(type::SpreadPairs);
    if (Each->is(type::Pair)) {
      A.Keywords.emplace_back(Each->operand(0)->Name, Each->operand(1));
    } else if (Each->is(type::SpreadPairs)) {
      spreadPairs(C, Each->operand(0), A);
    } else if (!Each->is(type::Spread)) {
      A.Positional.push_back(Each);
    } else if (Term Elements = elementsOf(C, Each->operand(0));
               const auto Known = spellOut(C, Elements)) {
      for (auto [IsThere, Value] : *Known)
        A.Positional.push_back(T.ite(IsThere, Value, T.Absent));
    } else {
      A.Rest = Elements;
    }
  }
  return A;
}

Term partial(Context &C, Term Callee, const Arguments &A) {
  llvm::SmallVector<Term> Operands = {Callee};
  llvm::append_range(Operands, A.Positional);
  for (auto [Name, Value] : A.Keywords)
    Operands.push_back(pair(C.T, text(C.T, Name), Value));
  return C.T.object(type::Partial, Operands);
}

/// The dict for `**kwargs`.
static Term spareKeywords(Context &C, const LinkedFunction &F,
                          const Arguments &A) {
  Terms &T = C.T;
  llvm::SmallVector<Term> Pairs;
  for (auto [Name, Value] : A.Keywords)
    if (A.keyword(Name) == Value &&
        llvm::none_of(F->Parameters, [&](const facts::Parameter &P) {
          return P.Name == Name && P.Passed != Passing::Rest &&
                 P.Passed != Passing::Keywords;
        }))
      Pairs.push_back(pair(T, text(T, Name), Value));
  if (A.MoreKeywords)
    Pairs.push_back(pair(T, text(T, MoreKeywordsKey), A.MoreKeywords));
  return fromElements(C, type::Dict, T.list(Pairs));
}

/// A call that does not fit is taken for a gap in what is known, and not for an
/// error: a parameter that is left over is unknown.
static llvm::SmallVector<Term> bindArguments(Context &C,
                                             const LinkedFunction &F,
                                             Term Closure, const Arguments &A) {
  Terms &T = C.T;
  llvm::SmallVector<Term> Values = {Closure->operand(1)};
  ArrayRef<Term> Left = A.Positional;
  int64_t FromRest = 0;
  for (auto [Slot, P] : llvm::drop_begin(llvm::enumerate(F->Parameters))) {
    if (P.Passed == Passing::Keywords) {
      Values.push_back(spareKeywords(C, F, A));
    } else if (P.Passed == Passing::Rest) {
      Values.push_back(A.Rest && Left.empty()
                           ? T.object(type::Sequence, A.Rest)
                           : tuple(T, std::exchange(Left, {})));
    } else {
      Term Given = A.keyword(P.Name);
      if (!Given && P.Passed == Passing::Positional && !Left.empty())
        Given = Left.consume_front();
      else if (!Given && P.Passed == Passing::Positional && A.Rest)
        Given = elementAt(C, A.Rest, T.number(FromRest++));
      Term Default = Closure->operand(2)->operand(Slot);
      if (A.MoreKeywords && !isDefinition(Default) &&
          (Default == T.Absent || isCallers(A.MoreKeywords)))
        Default = typed(C, T.member(A.MoreKeywords, P.Name));
      Term Value = T.map(Given ? Given : T.Absent, [&](Term Leaf) {
        return Leaf == T.Absent ? Default : Leaf;
      });
      Values.push_back(Value == T.Absent ? unknown(C) : Value);
    }
  }
  return Values;
}

const StackFrame *makeFrame(Context &C, const LinkedFunction &F,
                            ArrayRef<Term> Values) {
  llvm::SmallVector<Term> Named(Values);
  Named.front() = nullptr;
  return new (C.R.At.Frames) StackFrame{C.R.At.Stack, &F, C.R.At.Here, Site(),
                                        ArrayRef(Named).copy(C.R.At.Frames)};
}

static bool isInnerOp(const Context &C, const LinkedFunction &F) {
  return F->Nested == facts::Nesting::Top && &F != C.R.Log.trace().Entry &&
         C.Loaded.Offered.contains(F.Index) &&
         C.Loaded.Launching.contains(F.Index);
}

static void discoverAnnotated(Context &C, const LinkedFunction &F,
                              ArrayRef<Term> Values) {
  for (auto [P, Value] : llvm::zip_equal(F->Parameters, Values))
    for (Term Leaf : leaves(Value))
      if (P.Annotated == Annotation::Tensor && isCallers(Leaf))
        discover(C, Leaf, Annotation::Tensor);
}

static Term callClosure(Context &C, Term Closure, const Arguments &A) {
  Terms &T = C.T;
  const LinkedFunction &F = C.R.P.function(Closure->operand(0)->Number);
  if (!F.hasBody())
    return unknown(C);
  C.R.Covered.Visited.insert(&F);
  // Recursion that walks over no tensor, and launches nothing, is not followed.
  if (const ptrdiff_t Calls = llvm::count(C.Active, Closure);
      C.Active.size() == MaxDepth || Calls == MaxRecursion ||
      (Calls != 0 && !mayLaunch(C, Closure) &&
       tensorsAmong(C, A.all()).empty())) {
    if (mayLaunch(C, Closure))
      C.Recursive.insert(&F);
    return unknown(C);
  }
  const llvm::SmallVector<Term> Values = bindArguments(C, F, Closure, A);
  // A first run that is already known to be repeated only looks for
  // discoveries. Of another op, which takes long to run, it asks no more than
  // the annotations.
  if (isInnerOp(C, F)) {
    discoverAnnotated(C, F, Values);
    if (C.IsStale && !C.IsRerun)
      if (const auto Tensors = tensorsAmong(C, Values); !Tensors.empty())
        return tensorLike(C, firstDefined(C, Tensors));
  }
  const bool TakesAny =
      llvm::any_of(llvm::zip(F->Parameters, Values), [&](const auto &Each) {
        const auto &[P, Value] = Each;
        return P.Passed == Passing::Rest &&
               (!Value->Operands.empty() || !A.Keywords.empty());
      });
  const llvm::SaveAndRestore Generic(C.IsGeneric,
                                     TakesAny || (C.IsGeneric && !A.IsSpread));
  const llvm::SaveAndRestore Called(C.R.At.Stack, makeFrame(C, F, Values));
  // A generator that no `with` statement waits for is run to its end at once.
  Generator Own;
  const bool Collects = F->IsGenerator && (!C.Yields || C.Yields->Value);
  Generator *Yields = Collects ? &Own : C.Yields;
  if (F->IsGenerator)
    Yields->Value = Collects ? collect(C, type::List, {}) : T.Absent;
  const llvm::SaveAndRestore Running(C.Yields, Yields);
  C.Active.push_back(Closure);
  const size_t FirstEvent = C.R.Log.size();
  Term Result = C.R.Exec.evaluate(F, Values);
  C.Active.pop_back();
  if (Collects)
    endGenerator(C, FirstEvent);
  return Collects ? Own.Value : Result;
}

Term evaluate(Context &C, Effect Which, const Arguments &A) {
  switch (Which) {
#define EFFECT(Name)                                                           \
  case Effect::Name:                                                           \
    return eval##Name(C, A);
#include "checks/model/PythonEffects.def"
  }
  llvm_unreachable("unknown effect");
}

Term callLibrary(Context &C, StringRef Name, Arguments A) {
  A.Name = Name;
  return evaluate(C, model::python::effectOfCall(Name), A);
}

static Term callInstance(Context &C, Term Instance, const Arguments &A) {
  for (const StringRef Name : {"__call__", "forward"})
    if (Term Method = findMember(C, Instance->operand(1), Name);
        Method != C.T.Absent)
      return call(C, bindMember(C, Method, Instance), A);
  return callLibrary(C, "<object>.forward", A.withFirst(Instance));
}

static Term callOne(Context &C, Term Leaf, const Arguments &A) {
  if (Leaf->is(type::Closure))
    return callClosure(C, Leaf, A);
  if (Leaf->is(type::Library))
    return callLibrary(C, Leaf->Name, A);
  if (Leaf->is(type::Partial)) {
    Arguments All = readArguments(C, Leaf->Operands.drop_front());
    llvm::append_range(All.Positional, A.Positional);
    llvm::append_range(All.Keywords, A.Keywords);
    std::tie(All.Rest, All.MoreKeywords, All.IsSpread) =
        std::tie(A.Rest, A.MoreKeywords, A.IsSpread);
    return call(C, Leaf->operand(0), All);
  }
  if (Leaf->is(type::Kernel))
    return callKernel(C, Leaf, A);
  if (Leaf->is(type::Class))
    return instantiate(C, Leaf, A);
  if (Leaf->is(type::Instance))
    return callInstance(C, Leaf, A);
  if (Leaf->is(type::Memoized))
    return callMemoized(C, Leaf, A);
  if (Leaf->is(type::Managing) && Leaf->Number == 0)
    return C.T.object(type::Managing, partial(C, Leaf->operand(0), A), 1);
  if (Leaf->is(type::StaticMethod))
    return call(C, Leaf->operand(0), A);
  if (Leaf->is(type::Wrapped)) {
    if (mayLaunch(C, Leaf) || C.FindNative)
      C.R.Log.record(EventKind::Approximation, {},
                     ("it is not known what " + Leaf->Name + " does").str());
    return call(C, Leaf->operand(0), A);
  }
  if (Leaf->is(type::Handle) && Leaf->Name == "<Layer>")
    return callLayer(C, Leaf, A);
  if (Leaf->is(type::None))
    return unreachable(C);
  if (Leaf->is(type::Handle) && Leaf->Name == "<subscripted>" &&
      !C.isSettingUp())
    return evalUnknownLaunch(C, A);
  if (rootOf(Leaf)->is(role::UnknownPointer) && (!A.all().empty() || A.Rest))
    C.R.Log.doubt("the target of a call is not known");
  return isCallers(Leaf) ? callCallers(C, Leaf, A) : evalUnknown(C, A);
}

Term call(Context &C, Term Callee, const Arguments &A) {
  return forEachCase(C, Callee, [&](Term Leaf) { return callOne(C, Leaf, A); });
}

bool isDefinition(Term Value) {
  return llvm::any_of(leaves(Value), [](Term Leaf) {
    return llvm::any_of(
        std::initializer_list<const Role *>{
            &type::Closure, &type::Class, &type::Kernel, &type::Memoized,
            &type::Managing, &type::StaticMethod, &type::ClassMethod,
            &type::Property, &type::Partial, &type::Wrapped},
        [&](const Role *Type) { return Leaf->is(*Type); });
  });
}

Term innerClosure(Context &C, Term Value) {
  llvm::SetVector<Term> Queue;
  Queue.insert(Value);
  Term Wrapper = nullptr;
  for (size_t Next = 0; Next != Queue.size(); ++Next) {
    Term A = Queue[Next];
    if (A->is(type::Closure)) {
      if (!C.R.P.function(A->operand(0)->Number)->IsLambda)
        return A;
      Wrapper = Wrapper ? Wrapper : A;
    }
    if (A->is(TermKind::Heap))
      Queue.insert(C.M.read(A));
    else if (!A->IsScalar && !A->is(type::Class) && !A->is(type::Instance) &&
             !A->is(role::Tensor))
      Queue.insert_range(A->Operands);
  }
  return Wrapper;
}

bool mayLaunch(Context &C, Term Value) {
  bool Found = false;
  llvm::DenseSet<Term> Seen;
  for (llvm::SmallVector<Term> Pending = {Value}; !Pending.empty() && !Found;)
    walk(Pending.pop_back_val(), [&](Term A) {
      Found |= A->is(type::Kernel) || (A->is(TermKind::Function) &&
                                       C.Loaded.Launching.contains(A->Number));
      if (A->is(TermKind::Heap) && Seen.insert(A).second)
        Pending.push_back(C.M.read(A));
      return !Found && !A->IsScalar && !A->is(role::Tensor) &&
             !A->is(type::Instance) && !A->is(type::Class);
    });
  return Found;
}

} // namespace samedev::analysis::python
