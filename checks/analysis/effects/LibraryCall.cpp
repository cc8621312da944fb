// Sends a call to its effect, and says what a call does when no more is known.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/effects/Escapes.h"
#include "checks/analysis/pointers/HostMemory.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "checks/analysis/pointers/Provenance.h"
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

Term LibraryCall::produce(size_t Output, Term Value) {
  if (Output >= Arguments.size() || !isWritable(Output) ||
      (Output == 0 && F->HasObject))
    return yield(Value);
  I.write(Arguments[Output].Value, Value);
  return T.number(0);
}

/// Records what matters of a call whatever its effect.
static void observe(LibraryCall &C) {
  if (C.Result.Type.is(TypeKind::Options) &&
      C.Result.Type.has(model::Trait::Deprecated) &&
      (C.Arguments.empty() || !(C.type(0) == C.Result.Type)))
    C.I.record(EventKind::Deprecated, {}, C.F->Name);
  for (const Operand &A : C.Arguments)
    if (A.Type.is(TypeKind::Pointer) && !A.IsPlace && !A.Value->IsPointerFree &&
        model::hasTrait(C.F->Name, model::Trait::HostAlgorithm))
      recordHostAccess(C.I, A.Value);
  // ATen reads a list of sizes or of values on the host.
  if (C.Result.Type.holdsTensors() && C.F.Effect >= Effect::TensorOp)
    for (const Operand &A : C.Arguments)
      if (A.Type.is(TypeKind::List) && A.Type.isPlain())
        recordHostAccess(C.I, C.I.peek(A));
}

/// Whether an argument of a call that is only guessed at may be a data pointer.
static bool mayBeData(LibraryCall &C, const Operand &A) {
  // An ATen op stores an address that it is given as a number.
  if (C.F.Effect >= Effect::TensorOp && C.Result.Type.holdsTensors() &&
      !A.Type.is(TypeKind::Pointer))
    return false;
  return !A.Type.is(TypeKind::Tensor) && !A.Type.part().is(TypeKind::Tensor) &&
         (A.Type.is(TypeKind::Pointer) || !C.I.peek(A)->IsPointerFree) &&
         !A.Type.part().has(model::Trait::TensorHandle);
}

/// A function that only a glob knows may launch work on a stream or a data
/// pointer.
static void doubtGuess(LibraryCall &C) {
  Interpreter &I = C.I;
  if (C.F.Effect != Effect::Plain && C.F.Effect != Effect::MayCompare &&
      (C.F.Effect < Effect::TensorOp || C.F.Effect > Effect::ReadScalar))
    return;
  // A prefix, unlike a namespace, may be that of another library altogether.
  bool IsPrefix =
      C.F.Effect == Effect::Plain && model::unqualified(C.F->Name) == C.F->Name;
  llvm::SmallVector<Operand> Given;
  llvm::copy_if(C.Arguments, std::back_inserter(Given),
                [&](const Operand &A) { return IsPrefix || mayBeData(C, A); });
  bool HasStream = streamArgument(C) != nullptr;
  if ((!HasStream && Given.empty()) || !C.isGuess())
    return;
  llvm::SmallVector<Buffer> Buffers = memoryIn(I, Given);
  if (IsPrefix)
    llvm::append_range(Buffers, tensorsIn(I, Given));
  bool Stands = HasStream || hasUnknownMemory(I, Given);
  if (Stands || !Buffers.empty())
    if (Event *E = I.record(EventKind::Doubt, Buffers,
                            "what '" + C.F->Name + "' does is not known"))
      E->IsUnconditional = Stands;
}

Term LibraryCall::run() {
  observe(*this);
  doubtGuess(*this);
  if (F.Effect <= Effect::MayCompare || F.Effect == Effect::At ||
      F.Effect == Effect::Unbox ||
      (F.Effect >= Effect::TensorOp && F.Effect <= Effect::ReadScalar) ||
      F.Effect >= Effect::Allocate)
    I.mayThrow();
  for (auto *Family :
       {valueEffect, listEffect, mapEffect, callbackEffect, tensorEffect,
        iteratorEffect, metadataEffect, deviceEffect, currentDeviceEffect,
        streamEffect, orderEffect, memoryEffect, checkEffect, packCheckEffect,
        workEffect, registrationEffect, autogradEffect})
    if (Term Value = Family(*this))
      return Value;
  if (F.Effect == Effect::Foreign)
    I.callOpaque(Arguments, Result, "what '" + F->Name + "' does is not known",
                 &F);
  if (F.Effect == Effect::MayCompare &&
      llvm::any_of(Arguments, [&](const Operand &A) {
        Term Value = I.peek(A);
        return Value->IsPointerFree && Value->HasIdentity &&
               Value->IsAboutDevices;
      }))
    I.record(EventKind::Approximation, {},
             "what '" + F->Name + "' makes of devices is not known");
  return plainEffect(*this);
}

/// A library that is handed a function may call it, with any arguments.
static void runCallbacks(LibraryCall &C) {
  if (C.I.isLoading()) {
    if (C.isGuess())
      registerHandedOn(C.I, C.Arguments);
    return;
  }
  std::string Name = "'" + C.F->Name + "'";
  if (llvm::any_of(C.Arguments, [](const Operand &A) {
        return A.Type.is(TypeKind::Callable) && !A.IsPlace &&
               A.Value->is(Role::Unknown);
      }))
    C.I.callOpaque(C.Arguments, C.Result,
                   "it is not known which function " + Name + " calls back");
  bool IsAlgorithm = llvm::is_contained(
      {Effect::TestElements, Effect::PairElements, Effect::FoldElements},
      C.F.Effect);
  // What the object holds was run as it was put there.
  runHandedOn(C.I,
              C.Arguments.drop_front(
                  C.F->HasObject && C.name() != "operator()" ? 1 : 0),
              model::hasTrait(C.F->Name, model::Trait::NewThread) ? Thread::New
              : IsAlgorithm ? Thread::Same
                            : Thread::Unknown,
              Name);
}

/// A reference into an object of unknown layout, through which pointers may be
/// put there.
static Term partOfObject(LibraryCall &C, Term Value) {
  constexpr llvm::StringLiteral Part = "(part)";
  C.I.write(C.place(0),
            C.T.withMember(C.T.opaque(C.I.read(C.place(0))), Part, Value));
  return C.I.field(C.place(0), Part);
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
    Term Value = I.peek(A);
    Writes |= C.isWritable(Position);
    bool IsOutput = C.isWritable(Position) && !A.IsPlace &&
                    llvm::all_of(leaves(Value), [](Term Leaf) {
                      return Leaf->Kind >= TermKind::Cell;
                    });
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
                     : markUnknownPointers(I, Value, A.Type, PointerUse::Host);
        !Marked->IsPointerFree || (!IsOutput && A.Type.holdsTensors()))
      Carried.push_back(Marked);
    Inputs.push_back(T.toNumber(Value));
  }

  auto Output = [&](TypeRef Type, Term Old) {
    if (Type.isArithmetic() || Type.is(TypeKind::String))
      return I.fresh();
    llvm::SmallVector<Term> All(Carried);
    if (Old && !Old->IsPointerFree)
      All.push_back(Old);

    if (!All.empty())
      return All.size() == 1 && All.front()->is(TermKind::Data) ? All.front()
                                                                : T.opaque(All);
    return I.fresh(Type.holdsTensors() ? Role::UnknownPointer : Role::Unknown);
  };
  for (auto [Position, A] : llvm::enumerate(C.Arguments)) {
    TypeRef Target = A.IsPlace ? A.Type : A.Type.part();
    // A tensor that is yet to be defined is an output, and any other stays.
    if (!C.isWritable(Position) ||
        (Target.is(TypeKind::Tensor) &&
         I.read(A.Value) != undefinedTensor(T)) ||
        Target.is(TypeKind::Registrar))
      continue;
    // A pointer of unknown origin is a handle, whose object the library keeps.
    if (A.Value->is(TermKind::Symbol) || A.Value->is(TermKind::Opaque) ||
        A.Value->is(TermKind::Stream)) {
      if (Position == 0 && !Carried.empty())
        I.storeWeakly(A.Value, T.opaque(Carried));
    } else if (llvm::none_of(leaves(A.Value), [](Term Leaf) {
                 return Leaf->is(TermKind::Data);
               })) {
      I.write(A.Value, Target.is(TypeKind::Tensor)
                           ? I.unknown(Target)
                           : Output(Target, I.read(A.Value)));
    }
  }

  if (C.Result.Type.is(TypeKind::Void))
    return T.Absent;
  if (C.Result.IsPlace && C.isWritable(0) && C.type(0) == C.Result.Type)
    return C.place(0);
  if (C.Result.IsPlace && C.isWritable(0) && C.Arguments[0].IsPlace &&
      C.type(0).is(TypeKind::Record) && C.type(0)->Parts.empty() &&
      (C.Result.Type.holdsPointers() || C.Result.Type.holdsTensors()) &&
      C.place(0)->Kind >= TermKind::Cell)
    return partOfObject(C, Output(C.Result.Type, nullptr));
  // An accessor's element is a place in the tensor's memory.
  if (C.Result.IsPlace && Carried.size() == 1 && C.Result.Type.isArithmetic())
    return T.map(Carried.front(), [&](Term Leaf) {
      Term Held = Leaf->is(TermKind::Opaque) && Leaf->Operands.size() == 1
                      ? Leaf->operand(0)
                      : Leaf;
      return Held->is(TermKind::Data) ? Held : I.box(I.fresh());
    });
  // What is read from a tensor's memory can change between two reads.
  bool IsQuery =
      !Writes && (C.F->HasObject || !C.Result.Type.is(TypeKind::Pointer)) &&
      llvm::all_of(Inputs, [](Term Input) { return Input->IsPointerFree; }) &&
      !Inputs.empty() && !C.Result.Type.holdsTensors() &&
      (Carried.empty() || C.Result.Type.isArithmetic());
  return C.yield(IsQuery
                     ? I.havocIfLarge(T.symbol(Role::Pure, C.F->Name, Inputs),
                                      MaxNumberWeight)
                     : Output(C.Result.Type, nullptr));
}

} // namespace samedev::analysis
