// Library calls that put work on a GPU.

#include "checks/analysis/Reach.h"
#include "checks/analysis/effects/LibraryCall.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;

/// Without a policy, an algorithm runs where its iterators' type says, and a
/// plain pointer or a standard container's iterator says the host.
static bool runsOnHost(TypeRef First) {
  return First.is(TypeKind::Pointer) ||
         model::hasTrait(First->Name, model::Trait::HostPolicy);
}

static Term work(LibraryCall &C) {
  Interpreter &I = C.I;
  llvm::SmallVector<Operand> OnDevice;
  Term Stream = nullptr;
  for (auto [Position, A] : llvm::enumerate(C.Arguments)) {
    Term Value = I.peek(A);
    if (llvm::any_of(leaves(Value),
                     [](Term Leaf) { return Leaf->is(TermKind::Stream); }))
      Stream = Value;
    if (Position >= C.F->Parameters.size() ||
        !model::hasTrait(C.F->Parameters[Position].Name,
                         model::Trait::HostParameter))
      OnDevice.push_back(A);
  }

  std::string What = "'" + C.F->Name + "'";
  if (C.F.Effect == Effect::Launch)
    for (const Operand &A : C.Arguments)
      if (Term Kernel = I.get(A); Kernel->is(TermKind::Function)) {
        What = "kernel '" +
               model::unqualified(I.P.functions()[Kernel->Number]->Name).str() +
               "'";
        break;
      }
  // ATen's own launchers take tensors.
  llvm::SmallVector<Operand> Tensors;
  llvm::copy_if(OnDevice, std::back_inserter(Tensors),
                [](const Operand &A) { return A.Type.is(TypeKind::Tensor); });
  recordWork(I, OnDevice, Stream, std::move(What), tensorsIn(I, Tensors));
  return C.T.Absent;
}

/// Work's numeric outputs, such as the size of its scratch space, are unknown.
static Term finish(LibraryCall &C) {
  for (auto [Position, A] : llvm::enumerate(C.Arguments))
    if (C.isWritable(Position) && A.Value->Kind >= TermKind::Cell &&
        (A.IsPlace ? A.Type : A.Type.part()).isArithmetic())
      C.I.write(A.Value, C.I.fresh());
  // An algorithm that returns an iterator returns one into what it was given.
  const Operand *Same = llvm::find_if(C.Arguments, [&](const Operand &A) {
    return A.Type == C.Result.Type && !A.Type.isArithmetic();
  });
  return C.yield(Same == C.Arguments.end() ? C.I.fresh() : C.I.get(*Same));
}

Term workEffect(LibraryCall &C) {
  switch (C.F.Effect) {
  case Effect::Publish:
    C.I.attach(constantMemory(C.T), pointees(C.I, C.value(1)));
    return C.I.fresh();
  case Effect::WorkWithScratch:
    if (C.Arguments.empty())
      return nullptr;
    if (C.value(0) != C.T.number(0))
      work(C);
    return finish(C);
  case Effect::WorkUnlessHost:
    if (C.Arguments.empty() || runsOnHost(C.type(0)))
      return nullptr;
    [[fallthrough]];
  case Effect::Launch:
  case Effect::LibraryWork:
    work(C);
    return finish(C);
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
