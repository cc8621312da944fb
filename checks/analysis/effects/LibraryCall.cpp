// Sends a call to its effect, and says what a call does when no more is known.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/Reach.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

const Operand *LibraryCall::named(llvm::StringRef Parameter) const {
  for (auto [Declared, Argument] : llvm::zip(F->Parameters, Arguments))
    if (Declared.Name == Parameter)
      return &Argument;
  return nullptr;
}

Term LibraryCall::yieldPlace(Term Place) {
  return Result.IsPlace || name() == "operator->" ? Place
                                                  : I.load(Place, Result.Type);
}

Term LibraryCall::run() {
  for (auto *Family :
       {valueEffect, listEffect, callbackEffect, tensorEffect, deviceEffect,
        checkEffect, workEffect, registrationEffect, autogradEffect})
    if (Term Value = Family(*this))
      return Value;
  if (F.Effect == Effect::Foreign)
    I.unseen(Arguments, Result, "what '" + F->Name + "' does is not known");
  return plainEffect(*this);
}

/// A library that is handed a function may call it, with any arguments.
static void runCallbacks(LibraryCall &C) {
  if (C.I.isLoading())
    return;
  for (const Operand &A : C.Arguments) {
    if (!A.Value->is(TermKind::Function))
      continue;
    const Callee &Target = C.I.P.functions()[A.Value->Number];
    llvm::SmallVector<Operand> Unknowns;
    for (size_t N = Target->HasObject ? 1 : 0; N < Target->Parameters.size();
         ++N) {
      TypeRef Type = Target.parameterType(N);
      Unknowns.push_back(
          {C.I.fresh(Type.holdsTensors() ? Role::Lost : Role::Fresh), Type});
    }
    size_t First = C.I.Events.size();
    Operand Ignored{C.T.Absent, {*Target.File, Target->Result}};
    C.I.branch(
        C.I.freshCondition(),
        [&] { return C.I.invoke(A.Value, Unknowns, Ignored); },
        [&] { return C.T.Absent; });

    // If it compares devices, whether it ran may decide the verdict.
    if (llvm::any_of(llvm::drop_begin(C.I.Events, First), [](const Event &E) {
          return E.Kind == EventKind::Comparison;
        }))
      C.I.record(EventKind::Approximation, {},
                 "how '" + C.F->Name + "' calls back is not known");
  }
}

/// The call computes something unknown. Pointers and tensors that go in may be
/// anywhere in what comes out.
Term plainEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  runCallbacks(C);

  llvm::SmallVector<Term> Inputs;
  llvm::SmallVector<Term> Carried;
  bool Writes = false;
  for (auto [Position, A] : llvm::enumerate(C.Arguments)) {
    Term Value = A.IsPlace ? I.read(A.Value) : A.Value;
    Writes |= C.isWritable(Position);
    bool IsOutput = C.isWritable(Position) && !A.IsPlace &&
                    llvm::all_of(leaves(Value), [](Term Leaf) {
                      return Leaf->Kind >= TermKind::Cell;
                    });
    if (!IsOutput && (!Value->IsInert || A.Type.holdsTensors()))
      Carried.push_back(Value);
    Inputs.push_back(A.Type.is(TypeKind::Tensor)
                         ? partOf(T, Value, &TensorParts::Identity)
                         : T.toNumber(Value));
  }

  auto Output = [&](TypeRef Type, Term Old) {
    if (Type.isArithmetic() || Type.is(TypeKind::String))
      return I.fresh();
    llvm::SmallVector<Term> All(Carried);
    if (Old && !Old->IsInert)
      All.push_back(Old);
    if (!All.empty())
      return T.carrier(All);
    return I.fresh(Type.holdsTensors() ? Role::Lost : Role::Fresh);
  };
  for (auto [Position, A] : llvm::enumerate(C.Arguments)) {
    TypeRef Target = A.IsPlace ? A.Type : A.Type.part();
    if (!C.isWritable(Position) || Target.is(TypeKind::Tensor) ||
        Target.is(TypeKind::Registrar))
      continue;
    // A pointer of unknown origin is a handle, whose object the library keeps.
    if (A.Value->is(TermKind::Symbol) || A.Value->is(TermKind::Carrier)) {
      if (Position == 0 && !Carried.empty())
        I.attach(A.Value, T.carrier(Carried));
    } else if (llvm::none_of(leaves(A.Value), [](Term Leaf) {
                 return Leaf->is(TermKind::Data);
               })) {
      I.write(A.Value, Output(Target, I.read(A.Value)));
    }
  }

  if (C.Result.Type.is(TypeKind::Void))
    return T.Absent;
  if (C.Result.IsPlace && C.isWritable(0) && C.type(0) == C.Result.Type)
    return C.place(0);
  bool IsQuery = !Writes && !Inputs.empty() && !C.Result.Type.holdsTensors() &&
                 (Carried.empty() || C.Result.Type.isArithmetic());
  return C.yield(IsQuery ? T.symbol(Role::Pure, C.F->Name, Inputs)
                         : Output(C.Result.Type, nullptr));
}

} // namespace samedev::analysis
