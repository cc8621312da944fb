// The effects that stand for many functions, of which little is known.

#include "checks/analysis/effects/Effects.h"
#include "checks/analysis/pointers/Escapes.h"
#include "checks/analysis/pointers/HostMemory.h"
#include "checks/analysis/pointers/Provenance.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

/// A library that is handed a function may call it, with any arguments.
static void runCallbacks(LibraryCall &C) {
  if (C.R.IsLoading) {
    if (C.isGuess())
      registerHandedOn(C.R, C.Arguments);
    return;
  }
  std::string Name = "'" + C.F->Name + "'";
  if (llvm::any_of(C.Arguments, [](const Operand &A) {
        return A.Type.is(TypeKind::Callable) && !A.IsPlace &&
               A.Value->is(role::Unknown);
      }))
    callOpaque(C.R, C.Arguments, C.Result,
               "it is not known which function " + Name + " calls back");
  bool IsAlgorithm = llvm::is_contained(
      {Effect::TestElements, Effect::PairElements, Effect::FoldElements},
      C.F.Effect);
  // What the object holds was run as it was put there.
  llvm::SmallVector<Operand> Handed(
      C.Arguments.drop_front(C.F->HasObject && !C.F.isCallOperator() ? 1 : 0));
  // CUDA takes a kernel in this way, and a host file may not declare it as one.
  if (C.F.Effect == Effect::Plain)
    llvm::erase_if(Handed, [](const Operand &A) {
      return A.Value->is(TermKind::Function) && A.Type.is(TypeKind::Pointer) &&
             A.Type.part().is(TypeKind::Void);
    });
  runHandedOn(C.R, Handed,
              model::hasTrait(C.F->Name, Trait::NewThread) ? Thread::New
              : IsAlgorithm                                ? Thread::Same
                                                           : Thread::Unknown,
              Name);
}

/// A reference into an object of unknown layout, through which pointers may be
/// put there.
static Term partOfObject(LibraryCall &C, Term Value) {
  constexpr llvm::StringLiteral Part = "(part)";
  C.M.write(C.place(0),
            C.T.withMember(C.T.opaque(C.M.read(C.place(0))), Part, Value));
  return C.M.field(C.place(0), Part);
}

/// A descriptor that is given host memory in place of a GPU's takes it to the
/// work.
static void carryHostMemory(LibraryCall &C, size_t Position,
                            llvm::SmallVector<Term> &Carried) {
  if (Position >= C.F->Parameters.size() ||
      !C.type(Position).is(TypeKind::Pointer) ||
      model::spaceOf(C.F->Name, C.F->Parameters[Position].Name) !=
          model::Space::Gpu)
    return;
  llvm::SmallVector<Buffer> OnHost;
  findHostMemory(C.R, C.value(Position), OnHost);
  for (const Buffer &B : OnHost)
    Carried.push_back(
        C.T.ite(B.When, C.T.make(TermKind::Data, B.Tensor), C.T.number(0)));
}

Term evalConservatively(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  runCallbacks(C);

  llvm::SmallVector<Term> Inputs;
  llvm::SmallVector<Term> Carried;
  bool Writes = false;
  for (auto [Position, A] : llvm::enumerate(C.Arguments)) {
    Term Value = peek(R, A);
    Writes |= C.isWritable(Position);
    bool IsOutput =
        C.isWritable(Position) && !A.IsPlace &&
        llvm::all_of(leaves(Value), [](Term Leaf) { return Leaf->isPlace(); });
    if (A.Type.is(TypeKind::Tensor) && !C.Result.Type.holdsTensors() &&
        !C.isWritable(0)) {
      // What is asked of a tensor leads to its memory only if it is an address.
      if (C.Result.Type.is(TypeKind::Pointer) &&
          C.Result.Type.part().is(TypeKind::Void))
        Carried.push_back(T.map(T.toNumber(Value), [&](Term Leaf) {
          return pointerInto(T, partsOf(T, Leaf));
        }));
      Inputs.push_back(
          T.map(partOf(T, Value, &TensorParts::Identity), [&](Term Identity) {
            return C.F.Effect == Effect::Query || C.F.Effect == Effect::IsDense
                       ? Identity
                       : shapeOf(Identity);
          }));
      continue;
    }
    if (Term Marked =
            IsOutput ? T.Absent
                     : markUnknownPointers(R, Value, A.Type, PointerUse::Host);
        !Marked->IsPointerFree || (!IsOutput && A.Type.holdsTensors()))
      Carried.push_back(Marked);
    carryHostMemory(C, Position, Carried);
    Inputs.push_back(T.toNumber(Value));
  }

  auto Output = [&](TypeRef Type, Term Old) {
    if (Type.isArithmetic() || Type.is(TypeKind::String))
      return R.M.fresh();
    llvm::SmallVector<Term> All(Carried);
    if (Old && !Old->IsPointerFree)
      All.push_back(Old);

    if (!All.empty())
      return All.size() == 1 && All.front()->is(TermKind::Data) ? All.front()
                                                                : T.opaque(All);
    return R.M.fresh(Type.holdsTensors() ? role::UnknownPointer
                                         : role::Unknown);
  };
  for (auto [Position, A] : llvm::enumerate(C.Arguments)) {
    TypeRef Target = A.IsPlace ? A.Type : A.Type.part();
    // A tensor that is yet to be defined is an output, and any other stays.
    if (!C.isWritable(Position) ||
        (Target.is(TypeKind::Tensor) &&
         R.M.read(A.Value) != undefinedTensor(T)) ||
        Target.is(TypeKind::Registrar))
      continue;
    // A pointer of unknown origin is a handle, whose object the library keeps.
    if (A.Value->is(TermKind::Symbol) || A.Value->is(TermKind::Opaque) ||
        A.Value->is(role::Stream)) {
      llvm::SmallVector<Term> Others(Carried);
      llvm::erase(Others, A.Value);
      if (Position == 0 && !Others.empty())
        R.M.storeWeakly(A.Value, T.opaque(Others));
    } else if (llvm::none_of(leaves(A.Value), [](Term Leaf) {
                 return Leaf->is(TermKind::Data);
               })) {
      R.M.write(A.Value, Target.is(TypeKind::Tensor)
                             ? unknownValue(R, Target)
                             : Output(Target, R.M.read(A.Value)));
    }
  }

  if (C.Result.Type.is(TypeKind::Void))
    return T.Absent;
  if (C.Result.IsPlace && C.isWritable(0) && C.type(0) == C.Result.Type)
    return C.place(0);
  if (C.Result.IsPlace && C.isWritable(0) && C.Arguments[0].IsPlace &&
      C.type(0).is(TypeKind::Record) && C.type(0)->Parts.empty() &&
      (C.Result.Type.holdsPointers() || C.Result.Type.holdsTensors()) &&
      C.place(0)->isPlace())
    return partOfObject(C, Output(C.Result.Type, nullptr));
  // An accessor's element is a place in the tensor's memory.
  if (C.Result.IsPlace && Carried.size() == 1 && C.Result.Type.isArithmetic())
    return T.map(Carried.front(), [&](Term Leaf) {
      Term Held = Leaf->is(TermKind::Opaque) && Leaf->Operands.size() == 1
                      ? Leaf->operand(0)
                      : Leaf;
      return Held->is(TermKind::Data) ? Held : R.M.box(R.M.fresh());
    });
  // What is read from a tensor's memory can change between two reads.
  bool IsQuery =
      !Writes && (C.F->HasObject || !C.Result.Type.is(TypeKind::Pointer)) &&
      llvm::all_of(Inputs, [](Term Input) { return Input->IsPointerFree; }) &&
      !Inputs.empty() && !C.Result.Type.holdsTensors() &&
      (Carried.empty() || C.Result.Type.isArithmetic());
  return C.yield(
      IsQuery ? R.M.havocIfLarge(T.symbol(role::CallResult, C.F->Name, Inputs),
                                 MaxNumberWeight)
              : Output(C.Result.Type, nullptr));
}

Term evalForeign(LibraryCall &C) {
  callOpaque(C.R, C.Arguments, C.Result,
             "what '" + C.F->Name + "' does is not known", &C.F);
  return evalConservatively(C);
}

Term evalMayCompare(LibraryCall &C) {
  if (llvm::any_of(C.Arguments, [&](const Operand &A) {
        Term Value = peek(C.R, A);
        // One that is only reached under a condition on devices holds none.
        return Value->IsPointerFree &&
               llvm::any_of(leaves(Value), [](Term Leaf) {
                 return Leaf->HasIdentity && Leaf->IsRelevant;
               });
      }))
    C.R.Log.record(EventKind::Approximation, {},
                   "what '" + C.F->Name + "' makes of devices is not known");
  return evalConservatively(C);
}

Term evalPlain(LibraryCall &C) { return evalConservatively(C); }
Term evalQuery(LibraryCall &C) { return evalConservatively(C); }
Term evalTestElements(LibraryCall &C) { return evalConservatively(C); }
Term evalPairElements(LibraryCall &C) { return evalConservatively(C); }
Term evalFoldElements(LibraryCall &C) { return evalConservatively(C); }

} // namespace samedev::analysis
