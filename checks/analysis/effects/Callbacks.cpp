// Library calls that run the project's code: function wrappers, and the
// algorithms, which are run as the loops that they are.

#include "checks/analysis/effects/Effects.h"

namespace samedev::analysis {

using facts::TypeKind;

Term evalApplyTuple(LibraryCall &C) {
  llvm::SmallVector<Operand> Parts;
  TypeRef Tuple = C.type(1);
  if (!Tuple.is(TypeKind::Tuple))
    return evalConservatively(C);
  for (size_t N = 0; N != Tuple->Parts.size(); ++N)
    Parts.push_back(
        {C.M.field(C.place(1), Tuple.partName(N)), Tuple.part(N), true});
  return C.R.Exec.invoke(C.value(0), Parts, C.Result);
}

/// Lowering passes the callback for each choice of alternatives last.
Term evalVisit(LibraryCall &C) {
  RunContext &R = C.R;
  size_t Own = C.F->Parameters.size();
  llvm::ArrayRef<Operand> Callbacks = C.Arguments.drop_front(Own);
  if (Callbacks.empty())
    return callOpaque(R, C.Arguments, C.Result,
                      "a variant's types are not known");
  return R.M.anyOf(Callbacks.size(), [&](size_t Index) {
    // The last variant's alternative changes fastest.
    llvm::SmallVector<Operand> Held;
    size_t Rest = Index;
    for (size_t N = Own - 1; N != 0; --N) {
      TypeRef Type = C.type(N);
      if (!Type.is(TypeKind::Variant))
        return callOpaque(R, C.Arguments, C.Result,
                          "a variant's types are not known");
      size_t Which = Rest % Type->Parts.size();
      Rest /= Type->Parts.size();
      R.M.assume(holdsAlternative(C.T, C.value(N), Which));
      Held.insert(Held.begin(), {R.M.field(C.place(N), Type.partName(Which)),
                                 Type.part(Which), true});
    }
    if (!Callbacks[Index].Value->is(TermKind::Function))
      R.Log.doubt("it is not known which function 'std::visit' calls back");
    return R.Exec.invoke(Callbacks[Index].Value, Held, C.Result);
  });
}

/// Calls the last argument on each element from the first argument up to the
/// second, until `Stop` holds of its result. Returns where the loop stopped.
static Term scan(LibraryCall &C, llvm::function_ref<Term(Term, Term)> Stop) {
  RunContext &R = C.R;
  Terms &T = C.T;
  Term Begin = C.value(0);
  Term End = C.value(1);
  Term Callable = C.value(C.Arguments.size() - 1);
  TypeRef Any(C.Result.Type.file(), 0);

  return R.M.withCell(Begin, [&](Term Cursor) {
    // A label that no function has.
    constexpr int64_t Stopped = INT64_MAX;
    uint64_t Since = R.M.jumpMark();
    auto Test = [&] {
      return applyOperator(R, Operator::NotEqual, {R.M.read(Cursor), End});
    };
    auto Body = [&] {
      Term Here = R.M.read(Cursor);
      load(R, Here, C.type(0).part().isArithmetic() ? Any : C.type(0).part());
      Term Value =
          R.Exec.invoke(Callable, Operand{Here, Any, true}, {T.Absent, Any});
      auto Leave = [&] {
        R.M.jumpTo(Stopped);
        return T.Absent;
      };
      return R.M.branch(
          Stop(Value, applyOperator(R, Operator::Subtract, {Here, Begin})),
          Leave, [&] { return T.Absent; });
    };
    auto Step = [&] {
      R.M.write(Cursor, R.M.offset(R.M.read(Cursor), T.number(1)));
      return T.Absent;
    };
    R.Exec.runLoop({Test, Body, Step, R.M.top()});
    R.M.joinAt(Stopped, Since);
    return R.M.read(Cursor);
  });
}

/// Runs an algorithm that takes a range and a function, until `Stop` holds of
/// its result. Yields null for an overload that is not modelled, such as one
/// with an execution policy, and else whether the loop ran to its end.
static Term scansAll(LibraryCall &C,
                     llvm::function_ref<Term(Term Result)> Stop) {
  llvm::SmallVector<Operand, 3> Arguments(C.Arguments);
  // One of `std::ranges` is an object, and takes a range and a projection.
  if (C.F->HasObject && Arguments.size() == 4 && C.type(1).is(TypeKind::List) &&
      C.type(3).has(Trait::Tag)) {
    auto At = [&](Term Index) {
      return Operand{C.M.elementPlace(C.place(1), Index), C.type(1)};
    };
    Arguments = {At(C.T.number(0)), At(C.T.sizeOf(C.value(1))), C.Arguments[2]};
  }
  if (Arguments.size() != 3)
    return nullptr;
  LibraryCall OnIterators(C.R, C.F, Arguments, C.Result);
  Term Where =
      scan(OnIterators, [&](Term Result, Term) { return Stop(Result); });
  return applyOperator(C.R, Operator::Equal, {Where, OnIterators.value(1)});
}

Term evalInvoke(LibraryCall &C) {
  return C.R.Exec.invoke(get(C.R, unwrap(C.R, C.Arguments.front())), C.rest(),
                         C.Result);
}

Term evalCallForward(LibraryCall &C) {
  llvm::SmallVector<Operand> Arguments(C.Arguments.drop_back());
  Arguments.front() = {C.value(0), C.type(0).part(), true};
  Term Forward = C.Arguments.back().Value;
  return Forward->is(TermKind::Function)
             ? C.R.Exec.invoke(Forward, Arguments, C.Result)
             : callOpaque(C.R, Arguments, C.Result,
                          "its 'forward' could not be found");
}

Term evalCallPython(LibraryCall &C) {
  // Python can check a tensor, but not an address.
  llvm::SmallVector<Operand> Addresses;
  llvm::copy_if(C.Arguments, std::back_inserter(Addresses),
                [](const Operand &A) { return !A.Type.holdsTensors(); });
  constexpr llvm::StringLiteral Why =
      "what a function of Python's does is not known";
  if (llvm::SmallVector<Buffer> Memory = memoryIn(C.R, Addresses);
      !Memory.empty())
    C.R.Log.record(EventKind::Doubt, Memory, Why.str());
  C.M.mayThrow();
  C.R.Log.record(EventKind::UnknownDevice, {}, Why.str());
  return evalConservatively(C);
}

Term evalCallOnce(LibraryCall &C) {
  Terms &T = C.T;
  auto Run = [&] {
    C.R.Exec.invoke(C.value(1), C.Arguments.drop_front(2), C.Result);
    C.M.write(C.place(0), T.number(1));
    return T.Absent;
  };
  return C.M.branch(T.toCondition(C.value(0)), [&] { return T.Absent; }, Run);
}

Term evalForEach(LibraryCall &C) {
  return scansAll(C, [&](Term) { return C.T.False; }) ? C.M.fresh()
                                                      : evalConservatively(C);
}

Term evalAllOf(LibraryCall &C) {
  Term All = scansAll(
      C, [&](Term Result) { return C.T.mkNot(C.T.toCondition(Result)); });
  return All ? All : evalConservatively(C);
}

Term evalAnyOf(LibraryCall &C) {
  Term None = scansAll(C, [&](Term Result) { return C.T.toCondition(Result); });
  return None ? C.T.mkNot(None) : evalConservatively(C);
}

Term evalNoneOf(LibraryCall &C) {
  Term None = scansAll(C, [&](Term Result) { return C.T.toCondition(Result); });
  return None ? None : evalConservatively(C);
}

Term evalFindIf(LibraryCall &C) {
  if (C.Arguments.size() != 3)
    return evalConservatively(C);
  return scan(C, [&](Term Result, Term) { return C.T.toCondition(Result); });
}

Term evalTransform(LibraryCall &C) {
  if (C.Arguments.size() != 4)
    return evalConservatively(C);
  Term Out = C.value(2);
  scan(C, [&](Term Value, Term Index) {
    if (C.type(2).is(TypeKind::Pointer))
      C.M.write(C.M.offset(Out, Index), Value);
    else
      append(C.R, Out, Value);
    return C.T.False;
  });
  return C.M.fresh();
}

} // namespace samedev::analysis
