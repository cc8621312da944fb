// Effects of `TensorIterator`. It and its configuration are both a record of
// the flags below and a list of pointers into the operands, outputs first.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

static constexpr llvm::StringLiteral Operands = "operands";
static constexpr llvm::StringLiteral Outputs = "outputs";
static constexpr llvm::StringLiteral ChecksDevices = "checks devices";
static constexpr llvm::StringLiteral AllowsScalars = "allows scalars";

static Term newIterator(Terms &T) {
  return T.record({{Operands, T.list({})},
                   {Outputs, T.number(0)},
                   {ChecksDevices, T.True},
                   {AllowsScalars, T.False}});
}

static Term withOperand(Interpreter &I, Term Iterator, const Operand &Tensor,
                        bool IsOutput) {
  Terms &T = I.T;
  recordUse(I, tensorsIn(I, Tensor));
  Term Pointer = T.map(T.toNumber(I.get(Tensor)), [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    // The iterator brings the strides.
    Parts.IsMadeDense = T.True;
    return pointerInto(T, Parts);
  });
  Term List = T.member(Iterator, Operands);
  Term Size = T.sizeOf(List);
  Iterator =
      T.withMember(Iterator, Operands,
                   T.list(T.sum(Size, T.number(1)),
                          T.contentsOf(T.withElement(List, Size, Pointer))));
  return T.withMember(
      Iterator, Outputs,
      T.sum(T.member(Iterator, Outputs), T.number(IsOutput ? 1 : 0)));
}

/// A list that a loop has built gives no more than where its operands may be.
static Term buildRoughly(Interpreter &I, Term Iterator, TypeRef Type) {
  Terms &T = I.T;
  llvm::SmallVector<Buffer> All = memoryIn(I, Operand{Iterator, Type});
  I.record(EventKind::Approximation, All,
           "which operands a 'TensorIterator' checks is not known");
  return T.opaque(Iterator);
}

/// Checks the operands' devices, and allocates the outputs that are undefined.
static Term build(Interpreter &I, Term Iterator, TypeRef Type) {
  Terms &T = I.T;
  Term List = T.member(Iterator, Operands);
  Term Size = T.sizeOf(List);
  if (!Size->is(TermKind::Number) || !Iterator->is(TermKind::Record))
    return buildRoughly(I, Iterator, Type);
  llvm::SmallVector<Term> Tensors;
  for (int64_t N = 0; N != Size->Number; ++N)
    Tensors.push_back(tensorAt(I, T.element(List, T.number(N))));

  // The common device is that of the first operand that is not on the CPU.
  TensorParts Common = hostTensor(T, I.fresh());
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

  Term Checks = T.toCondition(T.member(Iterator, ChecksDevices));
  Term Allows = T.toCondition(T.member(Iterator, AllowsScalars));
  if (Checks != T.False)
    I.record(EventKind::Comparison, memoryIn(I, Operand{Iterator, Type}));
  llvm::SmallVector<Term> Pointers;
  for (auto [N, Tensor] : llvm::enumerate(Tensors)) {
    Term IsOutput =
        T.less(T.number(static_cast<int64_t>(N)), T.member(Iterator, Outputs));
    Term Holds = T.map(Tensor, [&](Term Leaf) {
      TensorParts Parts = partsOf(T, Leaf);
      Term IsScalar = T.mkAnd(T.mkNot(isGpu(T, Parts.Index)),
                              T.equal(rankOf(T, Parts.Identity), T.number(0)));
      return T.implies(
          Parts.IsDefined,
          T.mkOr(T.equal(Parts.Index, Common.Index),
                 T.mkAnd(T.mkAnd(Allows, T.mkNot(IsOutput)), IsScalar)));
    });
    I.require(T.implies(Checks, Holds));
    Pointers.push_back(T.map(Tensor, [&](Term Leaf) {
      TensorParts Parts = partsOf(T, Leaf);
      return pointerInto(T, Parts.IsDefined == T.False ? Common : Parts);
    }));
  }
  return T.withMember(Iterator, Operands, T.list(Pointers));
}

/// A chain of calls may start from a temporary, which cannot be written.
static Term update(LibraryCall &C, Term Iterator) {
  if (C.place(0)->is(TermKind::Box) && C.Result.IsPlace)
    return C.I.box(Iterator);
  C.I.write(C.place(0), Iterator);
  return C.yieldFirst();
}

static Term makeIterator(LibraryCall &C) {
  Terms &T = C.T;
  Term Iterator = T.withMember(newIterator(T), AllowsScalars,
                               T.truth(C.has(model::Trait::TakesCpuScalars)));
  for (auto [Parameter, A] : llvm::zip(C.F->Parameters, C.Arguments))
    if (A.Type.is(TypeKind::Tensor))
      Iterator = withOperand(
          C.I, Iterator, A, llvm::StringRef(Parameter.Name).starts_with("out"));
  Iterator = build(C.I, Iterator, C.F->HasObject ? C.type(0) : C.Result.Type);
  return C.F->HasObject ? update(C, Iterator) : C.yield(Iterator);
}

static Term operandAt(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  Term Iterator = C.value(0);
  Term Pointer = nullptr;
  if (Iterator->is(TermKind::Record)) {
    Term First = C.F.Effect == Effect::InputAt ? T.member(Iterator, Outputs)
                                               : T.number(0);
    Pointer = T.element(T.member(Iterator, Operands), T.sum(First, C.value(1)));
  } else {
    // In a part of an iterator, or one that was changed, it may be any.
    for (const Buffer &B : memoryIn(I, C.Arguments.front())) {
      Term Each = T.make(TermKind::Data, B.Tensor);
      Pointer = Pointer ? T.ite(I.freshCondition(), Each, Pointer) : Each;
    }
  }
  Pointer = Pointer ? T.toNumber(Pointer) : I.fresh(Role::UnknownPointer);
  if (C.Result.Type.is(TypeKind::Pointer))
    return Pointer;
  Term Tensor = tensorAt(I, Pointer);
  if (C.Result.Type.is(TypeKind::Tensor))
    return C.yield(Tensor);
  return C.Result.Type.is(TypeKind::Device)
             ? deviceOfTensor(T, Tensor)
             : partOf(T, Tensor, &TensorParts::Type);
}

Term iteratorEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  switch (C.F.Effect) {
  case Effect::NewIterator:
    return C.yield(newIterator(T));
  case Effect::AddOperand:
    return update(C, withOperand(I, C.value(0), C.Arguments[1],
                                 C.name().ends_with("output")));
  case Effect::CheckOperandDevices:
    return update(C, T.withMember(C.value(0), ChecksDevices, C.value(1)));
  case Effect::AllowCpuScalars:
    return update(C, T.withMember(C.value(0), AllowsScalars, C.value(1)));
  case Effect::BuildIterator: {
    // The configuration is the object, or else the iterator is given it.
    const Operand &Configuration = C.Arguments.back();
    Term Built = build(I, I.get(Configuration), Configuration.Type);
    return C.Arguments.size() == 1 ? C.yield(Built) : update(C, Built);
  }
  case Effect::MakeIterator:
    return makeIterator(C);
  case Effect::OperandAt:
  case Effect::InputAt:
    return operandAt(C);
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
