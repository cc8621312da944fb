// Library calls that run the project's code: function wrappers, and the
// algorithms, which are run as the loops that they are.

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/PointsTo.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

static Term applyTuple(LibraryCall &C) {
  llvm::SmallVector<Operand> Parts;
  TypeRef Tuple = C.type(1);
  if (!Tuple.is(TypeKind::Tuple))
    return nullptr;
  for (size_t N = 0; N != Tuple->Parts.size(); ++N)
    Parts.push_back(
        {C.I.field(C.place(1), Tuple.partName(N)), Tuple.part(N), true});
  return C.I.invoke(C.value(0), Parts, C.Result);
}

/// Lowering passes the callback for each choice of alternatives last.
static Term visit(LibraryCall &C) {
  Interpreter &I = C.I;
  size_t Own = C.F->Parameters.size();
  llvm::ArrayRef<Operand> Callbacks = C.Arguments.drop_front(Own);
  if (Callbacks.empty())
    return I.callOpaque(C.Arguments, C.Result,
                        "a variant's types are not known");
  return I.anyOf(Callbacks.size(), [&](size_t Index) {
    // The last variant's alternative changes fastest.
    llvm::SmallVector<Operand> Held;
    size_t Rest = Index;
    for (size_t N = Own - 1; N != 0; --N) {
      TypeRef Type = C.type(N);
      if (!Type.is(TypeKind::Variant))
        return I.callOpaque(C.Arguments, C.Result,
                            "a variant's types are not known");
      size_t Which = Rest % Type->Parts.size();
      Rest /= Type->Parts.size();
      I.assume(holdsAlternative(C.T, C.value(N), Which));
      Held.insert(Held.begin(), {I.field(C.place(N), Type.partName(Which)),
                                 Type.part(Which), true});
    }
    if (!Callbacks[Index].Value->is(TermKind::Function))
      I.doubt("it is not known which function 'std::visit' calls back");
    return I.invoke(Callbacks[Index].Value, Held, C.Result);
  });
}

/// Runs an algorithm on a whole range as its twin on two iterators.
static Term onRange(LibraryCall &C) {
  Interpreter &I = C.I;
  if (C.Arguments.size() != 4 || !C.type(1).is(TypeKind::List) ||
      !C.type(3).has(model::Trait::Tag))
    return nullptr;
  auto At = [&](Term Index) {
    return Operand{I.elementPlace(C.place(1), Index), C.type(1)};
  };
  Operand Arguments[] = {At(C.T.number(0)), At(C.T.sizeOf(C.value(1))),
                         C.Arguments[2]};
  LibraryCall Twin{I, C.T, C.F, Arguments, C.Result};
  return callbackEffect(Twin);
}

/// Calls the last argument on each element from the first argument up to the
/// second, until `Stop` holds of its result. Returns where the loop stopped.
static Term scan(LibraryCall &C, llvm::function_ref<Term(Term, Term)> Stop) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  Term Begin = C.value(0);
  Term End = C.value(1);
  Term Callable = C.value(C.Arguments.size() - 1);
  TypeRef Any(C.Result.Type.file(), 0);

  return I.withCell(Begin, [&](Term Cursor) {
    // A label that no function has.
    constexpr int64_t Stopped = INT64_MAX;
    uint64_t Since = I.NextSerial;
    auto Test = [&] { return I.apply("!=", {I.read(Cursor), End}); };
    auto Body = [&] {
      Term Here = I.read(Cursor);
      I.load(Here, C.type(0).part().isArithmetic() ? Any : C.type(0).part());
      Term Value =
          I.invoke(Callable, Operand{Here, Any, true}, {T.Absent, Any});
      auto Leave = [&] {
        I.jumpTo(Stopped);
        return T.Absent;
      };
      return I.branch(Stop(Value, I.apply("-", {Here, Begin})), Leave,
                      [&] { return T.Absent; });
    };
    auto Step = [&] {
      I.write(Cursor, I.offset(I.read(Cursor), T.number(1)));
      return T.Absent;
    };
    I.Loops.run({Test, Body, Step, I.Top});
    I.joinAt(Stopped, Since);
    return I.read(Cursor);
  });
}

Term callbackEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  auto IsTrue = [&](Term Value, Term) { return T.toCondition(Value); };
  auto IsFalse = [&](Term Value, Term) {
    return T.mkNot(T.toCondition(Value));
  };
  auto IsAtEnd = [&](Term Where) { return I.apply("==", {Where, C.value(1)}); };

  if (C.F.Effect == Effect::Invoke)
    return I.invoke(I.get(I.unwrap(C.Arguments.front())), C.rest(), C.Result);
  if (C.F.Effect == Effect::CallForward) {
    llvm::SmallVector<Operand> Arguments(C.Arguments.drop_back());
    Arguments.front() = {C.value(0), C.type(0).part(), true};
    Term Forward = C.Arguments.back().Value;
    return Forward->is(TermKind::Function)
               ? I.invoke(Forward, Arguments, C.Result)
               : I.callOpaque(Arguments, C.Result,
                              "its 'forward' could not be found");
  }
  if (C.F.Effect == Effect::CallPython) {
    // Python can check a tensor, but not an address.
    llvm::SmallVector<Operand> Addresses;
    llvm::copy_if(C.Arguments, std::back_inserter(Addresses),
                  [](const Operand &A) { return !A.Type.holdsTensors(); });
    constexpr llvm::StringLiteral Why =
        "what a function of Python's does is not known";
    if (llvm::SmallVector<Buffer> Memory = memoryIn(I, Addresses);
        !Memory.empty())
      I.record(EventKind::Doubt, Memory, Why.str());
    I.mayThrow();
    I.record(EventKind::UnknownDevice, {}, Why.str());
    return nullptr;
  }
  if (C.F.Effect == Effect::ApplyTuple)
    return applyTuple(C);
  if (C.F.Effect == Effect::CallOnce) {
    auto Run = [&] {
      I.invoke(C.value(1), C.Arguments.drop_front(2), C.Result);
      I.write(C.place(0), T.number(1));
      return T.Absent;
    };
    return I.branch(T.toCondition(C.value(0)), [&] { return T.Absent; }, Run);
  }
  if (C.F.Effect == Effect::Visit)
    return visit(C);
  if (C.F.Effect >= Effect::ForEach && C.F.Effect <= Effect::NoneOf &&
      C.F->HasObject && C.Arguments.size() > 3)
    return onRange(C);
  // The overloads with an execution policy or a second range are not modelled.
  if (C.Arguments.size() != (C.F.Effect == Effect::Transform ? 4 : 3))
    return nullptr;
  switch (C.F.Effect) {
  case Effect::ForEach:
    scan(C, [&](Term, Term) { return T.False; });
    return I.fresh();
  case Effect::AllOf:
    return IsAtEnd(scan(C, IsFalse));
  case Effect::AnyOf:
    return T.mkNot(IsAtEnd(scan(C, IsTrue)));
  case Effect::NoneOf:
    return IsAtEnd(scan(C, IsTrue));
  case Effect::FindIf:
    return scan(C, IsTrue);
  case Effect::Transform: {
    Term Out = C.value(2);
    scan(C, [&](Term Value, Term Index) {
      if (C.type(2).is(TypeKind::Pointer))
        I.write(I.offset(Out, Index), Value);
      else
        append(I, Out, Value);
      return T.False;
    });
    return I.fresh();
  }
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
