// Effects that allocate memory outside a tensor, or ask where a pointer leads.

#include "checks/analysis/domain/Streams.h"
#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/HostMemory.h"
#include "checks/analysis/pointers/PointsTo.h"

namespace samedev::analysis {

using model::Effect;

namespace {

/// Values of `cudaMemoryType`.
enum MemoryType : uint8_t {
  Unregistered = 0,
  Pinned = 1,
  OnDevice = 2,
  Managed = 3
};

} // namespace

static constexpr llvm::StringLiteral HostAllocator = "host allocator";
static constexpr llvm::StringLiteral PinnedAllocator = "pinned allocator";
static constexpr llvm::StringLiteral GpuAllocator = "GPU allocator";

static Term hostMemory(Interpreter &I, bool IsPinned) {
  TensorParts Parts = hostTensor(I.T, I.fresh());
  Parts.IsPinned = I.T.truth(IsPinned);
  return pointerInto(I.T, Parts);
}

static Term gpuMemory(LibraryCall &C, Term Device) {
  TensorParts Parts = hostTensor(C.T, C.I.fresh());
  Parts.Type = C.T.number(CudaType);
  Parts.Index = Device;
  Parts.PlacedAt = C.T.number(C.I.addOrigin(C.F->Name));
  return pointerInto(C.T, Parts);
}

/// A device's default stream is null, which means the current device's.
static Term deviceOfAllocatingStream(LibraryCall &C) {
  Terms &T = C.T;
  Term Current = C.I.currentDevice();
  Term Stream = streamArgument(C);
  return T.map(Stream ? Stream : T.number(0), [&](Term Leaf) {
    if (Leaf->IsEnumerated || Leaf->Name == DefaultStream)
      return Current;
    Term Own = deviceOfStream(T, Leaf);
    return Leaf->is(TermKind::Stream) && Leaf->Name != SideStream
               ? T.ite(T.toCondition(Leaf), Own, Current)
               : Own;
  });
}

static Term useAllocator(LibraryCall &C) {
  Interpreter &I = C.I;
  return C.yield(C.T.map(C.place(0), [&](Term Allocator) {
    if (Allocator->Name == GpuAllocator)
      return gpuMemory(C, I.torchDevice());
    if (Allocator->Name == HostAllocator || Allocator->Name == PinnedAllocator)
      return hostMemory(I, Allocator->Name == PinnedAllocator);
    return I.fresh(Role::UnknownPointer);
  }));
}

static Term allocateMemory(LibraryCall &C) {
  Interpreter &I = C.I;
  Term Pointer = C.F.Effect == Effect::AllocateShared
                     ? hostMemory(I, /*IsPinned=*/true)
                     : gpuMemory(C, C.F.Effect == Effect::AllocateOnStream
                                        ? deviceOfAllocatingStream(C)
                                        : deviceMeant(C));
  // A container starts with a copy of what it is given.
  if (C.F->IsConstructor)
    for (const Operand &A : C.Arguments)
      I.storeWeakly(Pointer, A.Type.is(facts::TypeKind::Pointer)
                                 ? pointees(I, I.get(A))
                                 : I.get(A));
  // A call that returns a status has an output, which may follow a device.
  size_t Output = C.F->HasObject ? 1 : 0;
  while (Output != C.Arguments.size() &&
         !(C.isWritable(Output) && C.Result.Type.isArithmetic()))
    ++Output;
  return C.produce(Output, Pointer);
}

static Term pointerAttributes(LibraryCall &C) {
  Terms &T = C.T;
  // What the runtime reports for memory that is on no device.
  constexpr int64_t NoDevice = -2;
  Term Unknown = C.I.fresh();
  return C.produce(0, T.map(T.toNumber(C.value(1)), [&](Term Leaf) {
    if (!Leaf->is(TermKind::Data))
      return Unknown;
    TensorParts Parts = partsOf(T, Leaf->operand(0));
    Term IsGpu = isGpu(T, Parts.Index);
    Term OnHost =
        T.ite(Parts.IsPinned, T.number(Pinned), T.number(Unregistered));
    Term IsManaged =
        T.toCondition(T.symbol(Role::Pure, "is managed", Parts.Storage));
    noteManaged(C.I, Parts.Storage, IsManaged);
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

Term memoryEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  switch (C.F.Effect) {
  case Effect::AllocateHost: {
    Term Pointer = I.fresh();
    I.Allocated.insert(I.heap(Pointer));
    return Pointer;
  }
  case Effect::HostAllocator:
    return C.T.symbol(Role::Pure, HostAllocator);
  case Effect::PinnedAllocator:
    return C.T.symbol(Role::Pure, PinnedAllocator);
  case Effect::GpuAllocator:
    return C.T.symbol(Role::Pure, GpuAllocator);
  case Effect::AllocatorOfType:
    return C.T.ite(C.T.equal(C.value(0), C.T.number(CudaType)),
                   C.T.symbol(Role::Pure, GpuAllocator),
                   C.T.symbol(Role::Pure, HostAllocator));
  case Effect::UseAllocator:
    return useAllocator(C);
  case Effect::Allocate:
  case Effect::AllocateOnStream:
  case Effect::AllocateShared:
    // An empty container has no memory yet.
    return C.Arguments.empty() ? nullptr : allocateMemory(C);
  case Effect::PinInPlace: {
    llvm::SmallVector<Buffer> Buffers = memoryIn(I, C.Arguments.front());
    findHostMemory(I, C.value(0), Buffers);
    for (const Buffer &B : Buffers)
      I.write(I.flag(PinnedFlag, partsOf(C.T, B.Tensor).Storage), C.T.True);
    return I.fresh();
  }
  case Effect::Refer: {
    Term Handle = I.fresh();
    for (const Buffer &B : memoryIn(I, C.rest()))
      Handle = C.T.ite(B.When, C.T.make(TermKind::Data, B.Tensor), Handle);
    return C.produce(0, Handle);
  }
  case Effect::AskOrigin:
    // What it learns is not followed, so it is trusted from here on.
    for (const Buffer &B : memoryIn(I, C.Arguments))
      noteManaged(I, partsOf(C.T, B.Tensor).Storage, C.T.True);
    return nullptr;
  case Effect::PointerAttributes:
    return pointerAttributes(C);
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
