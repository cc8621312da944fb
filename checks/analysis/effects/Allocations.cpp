// Effects that allocate memory outside a tensor, or ask where a pointer leads.

#include "checks/analysis/effects/Effects.h"
#include "checks/analysis/pointers/HostMemory.h"

namespace samedev::analysis {

namespace {

/// Values of `cudaMemoryType`.
enum MemoryType : uint8_t {
  Unregistered = 0,
  Pinned = 1,
  OnDevice = 2,
  Managed = 3
};

} // namespace

static Term hostMemory(RunContext &R, bool IsPinned) {
  TensorParts Parts = hostTensor(R.T, R.M.fresh());
  Parts.IsPinned = R.T.truth(IsPinned);
  return pointerInto(R.T, Parts);
}

static Term gpuMemory(LibraryCall &C, Term Device) {
  TensorParts Parts = hostTensor(C.T, C.M.fresh());
  Parts.Type = C.T.number(CudaType);
  Parts.Index = Device;
  Parts.PlacedAt = C.T.number(C.R.Origins.add(C.F->Name));
  return pointerInto(C.T, Parts);
}

/// A device's default stream is null, which means the current device's.
static Term deviceOfAllocatingStream(LibraryCall &C) {
  Terms &T = C.T;
  Term Current = C.R.Devices.current();
  Term Stream = streamArgument(C);
  return T.map(Stream ? Stream : T.number(0), [&](Term Leaf) {
    if (Leaf->IsEnumerated || Leaf->is(role::DefaultStream))
      return Current;
    Term Own = deviceOfStream(T, Leaf);
    return Leaf->is(role::Stream) && !Leaf->is(role::SideStream)
               ? T.ite(T.toCondition(Leaf), Own, Current)
               : Own;
  });
}

Term evalUseAllocator(LibraryCall &C) {
  RunContext &R = C.R;
  return C.yield(C.T.map(C.place(0), [&](Term Allocator) {
    if (Allocator->is(role::GpuAllocator))
      return gpuMemory(C, R.Devices.currentInTorch());
    if (Allocator->is(role::HostAllocator) ||
        Allocator->is(role::PinnedAllocator))
      return hostMemory(R, Allocator->is(role::PinnedAllocator));
    return R.M.fresh(role::UnknownPointer);
  }));
}

static Term allocateMemory(LibraryCall &C) {
  RunContext &R = C.R;
  Term Pointer = C.F.Effect == Effect::AllocateShared
                     ? hostMemory(R, /*IsPinned=*/true)
                     : gpuMemory(C, C.F.Effect == Effect::AllocateOnStream
                                        ? deviceOfAllocatingStream(C)
                                        : deviceMeant(C));
  // A container starts with a copy of what it is given.
  if (C.F->IsConstructor)
    for (const Operand &A : C.Arguments)
      R.M.storeWeakly(Pointer, A.Type.is(facts::TypeKind::Pointer)
                                   ? pointees(R, get(R, A))
                                   : get(R, A));
  // A call that returns a status has an output, which may follow a device.
  size_t Output = C.F->HasObject ? 1 : 0;
  while (Output != C.Arguments.size() &&
         !(C.isWritable(Output) && C.Result.Type.isArithmetic()))
    ++Output;
  return C.produce(Output, Pointer);
}

Term evalPointerAttributes(LibraryCall &C) {
  Terms &T = C.T;
  // What the runtime reports for memory that is on no device.
  constexpr int64_t NoDevice = -2;
  Term Unknown = C.M.fresh();
  return C.produce(0, T.map(T.toNumber(C.value(1)), [&](Term Leaf) {
    if (!Leaf->is(TermKind::Data))
      return Unknown;
    TensorParts Parts = partsOf(T, Leaf->operand(0));
    Term IsGpu = isGpu(T, Parts.Index);
    Term OnHost =
        T.ite(Parts.IsPinned, T.number(Pinned), T.number(Unregistered));
    Term IsManaged =
        T.toCondition(T.symbol(role::Pure, "is managed", Parts.Storage));
    noteManaged(C.R, Parts.Storage, IsManaged);
    Term OnGpu = T.ite(IsManaged, T.number(Managed), T.number(OnDevice));
    Term Attributes =
        T.withMember(Unknown, "type", T.ite(IsGpu, OnGpu, OnHost));
    Attributes =
        T.withMember(Attributes, "hostPointer",
                     T.ite(T.ite(IsGpu, IsManaged, T.True), Leaf, T.number(0)));
    return T.withMember(Attributes, "device",
                        T.ite(IsGpu, Parts.Index, T.number(NoDevice)));
  }));
}

Term evalAllocateHost(LibraryCall &C) {
  Term Pointer = C.M.fresh();
  C.R.Heap.noteAllocated(C.M.heap(Pointer));
  return Pointer;
}

Term evalHostAllocator(LibraryCall &C) {
  return C.T.symbol(role::HostAllocator, "");
}

Term evalPinnedAllocator(LibraryCall &C) {
  return C.T.symbol(role::PinnedAllocator, "");
}

Term evalGpuAllocator(LibraryCall &C) {
  return C.T.symbol(role::GpuAllocator, "");
}

Term evalAllocatorOfType(LibraryCall &C) {
  return C.T.ite(C.T.equal(C.value(0), C.T.number(CudaType)),
                 C.T.symbol(role::GpuAllocator, ""),
                 C.T.symbol(role::HostAllocator, ""));
}

Term evalAllocate(LibraryCall &C) {
  // An empty container has an allocator, and no memory yet.
  return C.Arguments.empty() ? evalGpuAllocator(C) : allocateMemory(C);
}

Term evalAllocateIfEmpty(LibraryCall &C) {
  if (C.value(0)->is(role::GpuAllocator))
    C.M.write(C.place(0), gpuMemory(C, deviceMeant(C)));
  return evalConservatively(C);
}

Term evalAllocateOnStream(LibraryCall &C) { return evalAllocate(C); }

Term evalAllocateShared(LibraryCall &C) { return evalAllocate(C); }

Term evalPinInPlace(LibraryCall &C) {
  llvm::SmallVector<Buffer> Buffers = memoryIn(C.R, C.Arguments.front());
  findHostMemory(C.R, C.value(0), Buffers);
  for (const Buffer &B : Buffers)
    C.M.write(C.M.flag(PinnedFlag, partsOf(C.T, B.Tensor).Storage), C.T.True);
  return C.M.fresh();
}

Term evalRefer(LibraryCall &C) {
  Term Handle = C.M.fresh();
  for (const Buffer &B : memoryIn(C.R, C.rest()))
    Handle = C.T.ite(B.When, C.T.make(TermKind::Data, B.Tensor), Handle);
  return C.produce(0, Handle);
}

Term evalAskOrigin(LibraryCall &C) {
  // What it learns is not followed, so it is trusted from here on.
  for (const Buffer &B : memoryIn(C.R, C.Arguments))
    noteManaged(C.R, partsOf(C.T, B.Tensor).Storage, C.T.True);
  return evalConservatively(C);
}

} // namespace samedev::analysis
