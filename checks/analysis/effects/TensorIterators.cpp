// Effects of `TensorIterator`. It and its configuration are both a record of
// the flags below and a list of pointers into the operands, outputs first.

#include "checks/analysis/effects/Effects.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

static constexpr llvm::StringLiteral OperandsField = "operands";
static constexpr llvm::StringLiteral OutputsField = "outputs";
static constexpr llvm::StringLiteral ChecksDevicesField = "checks devices";
static constexpr llvm::StringLiteral AllowsScalarsField = "allows scalars";

static Term newIterator(Terms &T) {
  return T.record({{OperandsField, T.list({})},
                   {OutputsField, T.number(0)},
                   {ChecksDevicesField, T.True},
                   {AllowsScalarsField, T.False}});
}

static Term withOperand(RunContext &R, Term Iterator, const Operand &Tensor,
                        bool IsOutput) {
  Terms &T = R.T;
  recordUse(R, tensorsIn(R, Tensor));
  Term Pointer = T.map(T.toNumber(get(R, Tensor)), [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    // The iterator brings the strides.
    Parts.IsMadeDense = T.True;
    return pointerInto(T, Parts);
  });
  Term List = T.member(Iterator, OperandsField);
  Term Size = T.sizeOf(List);
  Iterator =
      T.withMember(Iterator, OperandsField,
                   T.list(T.sum(Size, T.number(1)),
                          T.contentsOf(T.withElement(List, Size, Pointer))));
  return T.withMember(
      Iterator, OutputsField,
      T.sum(T.member(Iterator, OutputsField), T.number(IsOutput ? 1 : 0)));
}

/// A list that a loop has built gives no more than where its operands may be.
static Term buildRoughly(RunContext &R, Term Iterator, TypeRef Type) {
  Terms &T = R.T;
  llvm::SmallVector<Buffer> All = memoryIn(R, Operand{Iterator, Type});
  R.Log.record(EventKind::Approximation, All,
               "which operands a 'TensorIterator' checks is not known");
  return T.opaque(Iterator);
}

/// Checks the operands' devices, and allocates the outputs that are undefined.
static Term build(RunContext &R, Term Iterator, TypeRef Type) {
  Terms &T = R.T;
  Term List = T.member(Iterator, OperandsField);
  Term Size = T.sizeOf(List);
  if (!Size->is(TermKind::Number) || !Iterator->is(TermKind::Record))
    return buildRoughly(R, Iterator, Type);
  llvm::SmallVector<Term> Tensors;
  for (int64_t N = 0; N != Size->Number; ++N)
    Tensors.push_back(tensorAt(R, T.element(List, T.number(N))));

  // The common device is that of the first operand that is not on the CPU.
  TensorParts Common = hostTensor(T, R.M.fresh());
  for (Term Tensor : llvm::reverse(Tensors)) {
    Term Index = partOf(T, Tensor, &TensorParts::Index);
    Term IsDefined = partOf(T, Tensor, &TensorParts::IsDefined);
    Term Leads = Common.Index == T.number(-1)
                     ? T.truth(IsDefined != T.False)
                     : T.mkAnd(IsDefined, isGpu(T, Index));
    Common.Type =
        T.ite(Leads, partOf(T, Tensor, &TensorParts::Type), Common.Type);
    Common.Index = T.ite(Leads, Index, Common.Index);
  }

  Term Checks = T.toCondition(T.member(Iterator, ChecksDevicesField));
  Term Allows = T.toCondition(T.member(Iterator, AllowsScalarsField));
  if (Checks != T.False)
    R.Log.record(EventKind::Comparison, memoryIn(R, Operand{Iterator, Type}));
  llvm::SmallVector<Term> Pointers;
  for (auto [N, Tensor] : llvm::enumerate(Tensors)) {
    Term IsOutput = T.less(T.number(static_cast<int64_t>(N)),
                           T.member(Iterator, OutputsField));
    Term Holds = T.map(Tensor, [&](Term Leaf) {
      TensorParts Parts = partsOf(T, Leaf);
      Term IsScalar = T.mkAnd(T.mkNot(isGpu(T, Parts.Index)),
                              T.equal(rankOf(T, Parts.Identity), T.number(0)));
      return T.implies(
          Parts.IsDefined,
          T.mkOr(T.equal(Parts.Index, Common.Index),
                 T.mkAnd(T.mkAnd(Allows, T.mkNot(IsOutput)), IsScalar)));
    });
    R.M.require(T.implies(Checks, Holds));
    Pointers.push_back(T.map(Tensor, [&](Term Leaf) {
      TensorParts Parts = partsOf(T, Leaf);
      return pointerInto(T, Parts.IsDefined == T.False ? Common : Parts);
    }));
  }
  return T.withMember(Iterator, OperandsField, T.list(Pointers));
}

/// A chain of calls may start from a temporary, which cannot be written.
static Term update(LibraryCall &C, Term Iterator) {
  if (C.place(0)->is(TermKind::Box) && C.Result.IsPlace)
    return C.M.box(Iterator);
  C.M.write(C.place(0), Iterator);
  return C.yieldFirst();
}

Term evalMakeIterator(LibraryCall &C) {
  Terms &T = C.T;
  Term Iterator = T.withMember(newIterator(T), AllowsScalarsField,
                               T.truth(C.has(Trait::TakesCpuScalars)));
  for (auto [Parameter, A] : llvm::zip(C.F->Parameters, C.Arguments))
    if (A.Type.is(TypeKind::Tensor))
      Iterator =
          withOperand(C.R, Iterator, A,
                      model::hasTrait(Parameter.Name, Trait::OutputParameter));
  Iterator = build(C.R, Iterator, C.F->HasObject ? C.type(0) : C.Result.Type);
  return C.F->HasObject ? update(C, Iterator) : C.yield(Iterator);
}

static Term operandAt(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  Term Iterator = C.value(0);
  Term Pointer = nullptr;
  if (Iterator->is(TermKind::Record)) {
    Term First = C.F.Effect == Effect::InputAt
                     ? T.member(Iterator, OutputsField)
                     : T.number(0);
    Pointer =
        T.element(T.member(Iterator, OperandsField), T.sum(First, C.value(1)));
  } else {
    // In a part of an iterator, or one that was changed, it may be any.
    for (const Buffer &B : memoryIn(R, C.Arguments.front())) {
      Term Each = T.make(TermKind::Data, B.Tensor);
      Pointer = Pointer ? T.ite(R.M.freshCondition(), Each, Pointer) : Each;
    }
  }
  Pointer = Pointer ? T.toNumber(Pointer) : R.M.fresh(role::UnknownPointer);
  if (C.Result.Type.is(TypeKind::Pointer))
    return Pointer;
  Term Tensor = tensorAt(R, Pointer);
  if (C.Result.Type.is(TypeKind::Tensor))
    return C.yield(Tensor);
  return C.Result.Type.is(TypeKind::Device)
             ? deviceOfTensor(T, Tensor)
             : partOf(T, Tensor, &TensorParts::Type);
}

Term evalNewIterator(LibraryCall &C) { return C.yield(newIterator(C.T)); }

Term evalAddOutput(LibraryCall &C) {
  return update(
      C, withOperand(C.R, C.value(0), C.Arguments[1], /*IsOutput=*/true));
}

Term evalAddInput(LibraryCall &C) {
  return update(
      C, withOperand(C.R, C.value(0), C.Arguments[1], /*IsOutput=*/false));
}

Term evalCheckOperandDevices(LibraryCall &C) {
  return update(C, C.T.withMember(C.value(0), ChecksDevicesField, C.value(1)));
}

Term evalAllowCpuScalars(LibraryCall &C) {
  return update(C, C.T.withMember(C.value(0), AllowsScalarsField, C.value(1)));
}

Term evalBuildIterator(LibraryCall &C) {
  // The configuration is the object, or else the iterator is given it.
  const Operand &Configuration = C.Arguments.back();
  Term Built = build(C.R, get(C.R, Configuration), Configuration.Type);
  return C.Arguments.size() == 1 ? C.yield(Built) : update(C, Built);
}

Term evalOperandAt(LibraryCall &C) { return operandAt(C); }

Term evalInputAt(LibraryCall &C) { return operandAt(C); }

} // namespace samedev::analysis
