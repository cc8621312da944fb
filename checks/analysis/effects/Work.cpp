// Library calls that put work on a GPU.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/HostMemory.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Effect;
using model::Space;

/// Without a policy, an algorithm runs where its iterators' type says, and a
/// plain pointer or a standard container's iterator says the host.
static bool runsOnHost(LibraryCall &C) {
  if (C.named("exec"))
    return C.type(0).has(model::Trait::HostPolicy);
  // An iterator that only counts runs wherever the others say.
  const Operand *First = llvm::find_if(C.Arguments, [](const Operand &A) {
    return !A.Type.has(model::Trait::AnywhereIterator);
  });
  return First != C.Arguments.end() && First->Type.is(TypeKind::Pointer);
}

/// Finds the pointers to host memory among a launched kernel's own arguments,
/// which follow the kernel or are in an array of their addresses.
static void findHostArguments(LibraryCall &C,
                              llvm::SmallVector<Buffer> &Found) {
  Interpreter &I = C.I;
  if (C.F.Effect != Effect::Launch)
    return;
  bool FollowsKernel = false;
  for (const Operand &A : C.Arguments) {
    if (A.Type.is(TypeKind::Pointer) && A.Type.part()->Name == "void*") {
      Term Addresses = C.T.contentsOf(pointees(I, I.get(A)));
      if (Addresses->is(TermKind::Literal))
        for (Term Address : Addresses->Operands)
          findHostMemory(I, I.read(Address), Found);
    } else if (FollowsKernel && C.F->IsVariadic) {
      findHostMemory(I, I.peek(A), Found);
    }
    FollowsKernel |= I.peek(A)->is(TermKind::Function);
  }
}

static Term work(LibraryCall &C) {
  Interpreter &I = C.I;
  llvm::SmallVector<Operand> OnDevice;
  // Without a policy, Thrust copies between the host and a device.
  bool HasPolicy = C.F.Effect == Effect::WorkUnlessHost && C.named("exec");
  llvm::SmallVector<Buffer> Buffers;
  for (auto [Position, A] : llvm::enumerate(C.Arguments)) {
    std::optional<Space> Where =
        Position < C.F->Parameters.size()
            ? model::spaceOf(C.F->Name, C.F->Parameters[Position].Name)
            : std::nullopt;
    if (Where == Space::Either) {
      llvm::copy_if(
          memoryIn(I, A), std::back_inserter(Buffers),
          [&](const Buffer &B) { return B.Device != C.T.number(-1); });
    } else if (A.Type.has(model::Trait::TensorIterator)) {
      // ATen's launchers read a scalar on the host, or else reject it.
      for (Buffer B : memoryIn(I, A)) {
        B.When = C.T.mkAnd(B.When, isGpu(C.T, B.Device));
        Buffers.push_back(B);
      }
    } else if (Where != Space::Host) {
      OnDevice.push_back(A);
    }
    // CUB takes a host array of pointers where it has one for each channel.
    bool IsChannels = C.F.Effect == Effect::WorkWithScratch &&
                      A.Type.part().is(TypeKind::Pointer);
    if (A.Type.is(TypeKind::Pointer) && C.F.Effect != Effect::Launch &&
        !IsChannels && (Where == Space::Gpu || HasPolicy))
      findHostMemory(I, I.get(A), Buffers);
    // ATen's own launchers take tensors.
    if (A.Type.is(TypeKind::Tensor))
      llvm::append_range(Buffers, tensorsIn(I, A));
  }
  findHostArguments(C, Buffers);

  // The suffix comes from a macro, and is not what the source says.
  llvm::StringRef Name = model::withoutStreamSuffix(C.F->Name);
  Name.consume_back("_v2");
  std::string What = "'" + Name.str() + "'";
  if (C.F.Effect == Effect::Launch)
    for (const Operand &A : C.Arguments)
      if (Term Kernel = I.get(A); Kernel->is(TermKind::Function)) {
        What = "kernel '" +
               model::unqualified(I.P.function(Kernel->Number)->Name).str() +
               "'";
        break;
      }
  llvm::SmallVector<Case> Streams = streamsOf(C);
  recordWork(I, OnDevice, Streams, std::move(What), std::move(Buffers));
  if (C.has(model::Trait::Synchronizes) &&
      !llvm::StringRef(C.type(0)->Name).contains("nosync"))
    synchronize(I, Streams);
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
    C.I.record(EventKind::Setup, {}, C.F->Name);
    C.I.storeWeakly(constantMemory(C.T), pointees(C.I, C.value(1)));
    return C.I.fresh();
  case Effect::WorkWithScratch:
    if (C.Arguments.empty())
      return nullptr;
    if (C.value(0) != C.T.number(0))
      work(C);
    return finish(C);
  case Effect::WorkUnlessHost:
    if (C.Arguments.empty() || runsOnHost(C)) {
      for (const Operand &A : C.Arguments)
        if (A.Type.is(TypeKind::Pointer) && !A.IsPlace)
          recordHostAccess(C.I, A.Value);
      return nullptr;
    }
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
