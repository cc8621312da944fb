// Library calls that put work on a GPU.

#include "checks/analysis/effects/Effects.h"
#include "checks/analysis/pointers/HostMemory.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using model::Space;

/// Without a policy, an algorithm runs where its iterators' type says, and a
/// plain pointer or a standard container's iterator says the host.
static bool runsOnHost(LibraryCall &C) {
  if (C.argument(Trait::PolicyParameter))
    return C.type(0).has(Trait::HostPolicy);
  // An iterator that only counts runs wherever the others say.
  const Operand *First = llvm::find_if(C.Arguments, [](const Operand &A) {
    return !A.Type.has(Trait::AnywhereIterator);
  });
  return First != C.Arguments.end() && First->Type.is(TypeKind::Pointer);
}

/// Finds the pointers to host memory among a launched kernel's own arguments,
/// which follow the kernel or are in an array of their addresses.
static void findHostArguments(LibraryCall &C,
                              llvm::SmallVector<Buffer> &Found) {
  RunContext &R = C.R;
  if (C.F.Effect != Effect::Launch)
    return;
  bool FollowsKernel = false;
  for (const Operand &A : C.Arguments) {
    if (A.Type.is(TypeKind::Pointer) && A.Type.part()->Name == "void*") {
      Term Addresses = C.T.contentsOf(pointees(R, get(R, A)));
      if (Addresses->is(TermKind::Literal))
        for (Term Address : Addresses->Operands)
          findHostMemory(R, R.M.read(Address), Found);
    } else if (FollowsKernel && C.F->IsVariadic) {
      findHostMemory(R, peek(R, A), Found);
    }
    FollowsKernel |= peek(R, A)->is(TermKind::Function);
  }
}

/// A library takes some pointers on the host and others on the GPU, so host
/// memory is a doubt where no row says which.
static void doubtHostMemory(LibraryCall &C, const Operand &A) {
  if (!A.Type.is(TypeKind::Pointer) || A.Type.part().has(Trait::Descriptor))
    return;
  llvm::SmallVector<Buffer> OnHost;
  findHostMemory(C.R, get(C.R, A), OnHost);
  for (const Buffer &B : OnHost)
    C.R.Log.doubtWhere(B.When, "it is not known whether '" +
                                   model::writtenName(C.F->Name).str() +
                                   "' accepts the host memory that it gets");
}

static Term work(LibraryCall &C) {
  RunContext &R = C.R;
  llvm::SmallVector<Operand> OnDevice;
  // Without a policy, Thrust copies between the host and a device.
  bool HasPolicy = C.F.Effect == Effect::WorkUnlessHost &&
                   C.argument(Trait::PolicyParameter);
  llvm::SmallVector<Buffer> Buffers;
  for (auto [Position, A] : llvm::enumerate(C.Arguments)) {
    std::optional<Space> Where =
        Position < C.F->Parameters.size()
            ? model::spaceOf(C.F->Name, C.F->Parameters[Position].Name)
            : std::nullopt;
    if (Where == Space::Either) {
      llvm::copy_if(
          memoryIn(R, A), std::back_inserter(Buffers),
          [&](const Buffer &B) { return B.Device != C.T.number(-1); });
    } else if (A.Type.has(Trait::TensorIterator)) {
      // ATen's launchers read a scalar on the host, or else reject it.
      for (Buffer B : memoryIn(R, A)) {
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
      findHostMemory(R, get(R, A), Buffers);
    if (!Where && C.F.Effect == Effect::LibraryWork)
      doubtHostMemory(C, A);
    // ATen's own launchers take tensors.
    if (A.Type.is(TypeKind::Tensor))
      llvm::append_range(Buffers, tensorsIn(R, A));
  }
  findHostArguments(C, Buffers);

  llvm::StringRef Name = model::writtenName(C.F->Name);
  std::string What = "'" + Name.str() + "'";
  if (C.F.Effect == Effect::Launch)
    for (const Operand &A : C.Arguments)
      if (Term Kernel = get(R, A); Kernel->is(TermKind::Function)) {
        What = "kernel '" +
               model::unqualified(R.P.function(Kernel->Number)->Name).str() +
               "'";
        break;
      }
  llvm::SmallVector<Case> Streams = streamsOf(C);
  recordWork(R, OnDevice, Streams, std::move(What), std::move(Buffers));
  if (C.has(Trait::Synchronizes) && !C.type(0).has(Trait::NeverWaits))
    synchronize(R, Streams);
  return C.T.Absent;
}

/// Work's numeric outputs, such as the size of its scratch space, are unknown.
static Term finish(LibraryCall &C) {
  for (auto [Position, A] : llvm::enumerate(C.Arguments))
    if (C.isWritable(Position) && A.Value->isPlace() &&
        (A.IsPlace ? A.Type : A.Type.part()).isArithmetic())
      C.M.write(A.Value, C.M.fresh());
  // An algorithm that returns an iterator returns one into what it was given.
  const Operand *Same = llvm::find_if(C.Arguments, [&](const Operand &A) {
    return A.Type == C.Result.Type && !A.Type.isArithmetic();
  });
  return C.yield(Same == C.Arguments.end() ? C.M.fresh() : get(C.R, *Same));
}

Term evalPublish(LibraryCall &C) {
  C.R.Log.record(EventKind::Setup, {}, C.F->Name);
  C.M.storeWeakly(C.M.anywhere(), pointees(C.R, C.value(1)));
  return C.M.fresh();
}

Term evalWorkWithScratch(LibraryCall &C) {
  if (C.Arguments.empty())
    return evalConservatively(C);
  if (C.value(0) != C.T.number(0))
    work(C);
  return finish(C);
}

Term evalWorkUnlessHost(LibraryCall &C) {
  if (C.Arguments.empty() || runsOnHost(C)) {
    for (const Operand &A : C.Arguments)
      if (A.Type.is(TypeKind::Pointer) && !A.IsPlace)
        recordHostAccess(C.R, A.Value);
    return evalConservatively(C);
  }
  work(C);
  return finish(C);
}

Term evalLaunch(LibraryCall &C) {
  work(C);
  return finish(C);
}

Term evalLibraryWork(LibraryCall &C) { return evalLaunch(C); }

} // namespace samedev::analysis
