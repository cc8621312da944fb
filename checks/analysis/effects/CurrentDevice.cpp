// Effects that set the current device, or ask about a device.

#include "checks/analysis/effects/Effects.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using llvm::ArrayRef;

/// `cudaErrorInvalidDevice`.
static constexpr int64_t InvalidDevice = 101;

Term openGuard(RunContext &R, ArrayRef<Operand> Arguments, TypeRef Type,
               Term Old) {
  Terms &T = R.T;
  Term Switches = T.False;
  Term Index = T.number(-1);
  Term Stream = nullptr;
  Term LeavesGpus = T.False;
  if (!Arguments.empty()) {
    Operand From = Arguments.front();
    Switches = T.True;
    if (From.Type.is(TypeKind::Optional)) {
      Term Optional = get(R, From);
      Switches = hasValue(T, Optional);
      From = {valueOf(T, Optional), From.Type.part()};
    }
    if (From.Type.is(TypeKind::Integer)) {
      Index = get(R, From);
      if (Type.has(Trait::Fallible))
        R.M.require(isGpu(T, Index));
    } else if (Switches != T.False) {
      Term Device = deviceFrom(R, From);
      Index = T.member(Device, "index");
      Stream = From.Type.is(TypeKind::Stream) ? get(R, From) : nullptr;
      if (Old && Type.is(TypeKind::Guard))
        LeavesGpus =
            T.mkNot(T.equal(T.member(Device, "type"), T.number(CudaType)));
      if (Type.is(TypeKind::CudaGuard))
        R.M.require(T.implies(
            Switches, T.equal(T.member(Device, "type"), T.number(CudaType))));
    }
  }

  Term WasActive = Old ? T.toCondition(T.member(Old, "active")) : T.False;
  Term Saved = R.Devices.save();
  if (Stream)
    Saved = T.withMember(Saved, "stream", R.Devices.chosenStream());
  if (Old)
    Saved = T.ite(WasActive, T.member(Old, "saved"), Saved);
  auto Switch = [&] {
    // A guard that moves on to another type of device restores the GPU first.
    if (LeavesGpus != T.False)
      R.Devices.restore(T.ite(LeavesGpus, Saved, R.Devices.save()));
    R.Devices.set(Index, {}, model::bypassesTorch(Type->Name));
    if (Stream)
      R.Devices.chooseStream(Stream);
    return T.Absent;
  };
  R.M.branch(Switches, Switch, [&] { return T.Absent; });
  return T.record({{"active", T.mkOr(WasActive, Switches)}, {"saved", Saved}});
}

/// The index that the call's arguments give, or -1.
static Term deviceNamed(LibraryCall &C) {
  Terms &T = C.T;
  for (auto [Parameter, A] : llvm::zip(C.F->Parameters, C.Arguments))
    if ((A.Type.is(TypeKind::Integer) || A.Type.is(TypeKind::Device)) &&
        model::hasTrait(Parameter.Name, Trait::DeviceParameter))
      return T.toNumber(A.Type.is(TypeKind::Device)
                            ? T.member(deviceFrom(C.R, A), "index")
                            : get(C.R, A));
  return T.number(-1);
}

Term deviceMeant(LibraryCall &C) {
  Terms &T = C.T;
  Term Wanted = deviceNamed(C);
  if (Wanted == T.number(-1) && C.has(Trait::FollowsTorch))
    return C.R.Devices.currentInTorch();
  return T.ite(isGpu(T, Wanted), Wanted, C.R.Devices.current());
}

std::pair<Term, int64_t> deviceApplied(LibraryCall &C) {
  bool Applies = deviceNamed(C) == C.T.number(-1) && C.has(Trait::FollowsTorch);
  if (Applies)
    C.R.Devices.applyTorchDevice();
  return {deviceMeant(C), C.R.Origins.add(C.F->Name, nullptr,
                                          Applies ? DeviceAccess::AppliesTorch
                                                  : DeviceAccess::None)};
}

Term evalGetDevice(LibraryCall &C) {
  RunContext &R = C.R;
  bool IsCudas = model::bypassesTorch(C.F->Name);
  R.Origins.add(C.F->Name, nullptr,
                IsCudas ? DeviceAccess::ReadsCuda : DeviceAccess::ReadsTorch);
  Term Index = C.has(Trait::FollowsTorch) ? R.Devices.currentInTorch()
                                          : R.Devices.current();
  return C.produce(0, C.Result.Type.is(TypeKind::Device)
                          ? deviceOfIndex(C.T, Index)
                          : Index);
}

/// The C shim's guards take an index, perhaps after a stream.
Term evalCreateGuard(LibraryCall &C) {
  RunContext &R = C.R;
  size_t Output = C.Arguments.size() - 1;
  Term Guard = openGuard(R, C.Arguments[Output - 1], C.type(Output - 1));
  if (Term Stream = streamArgument(C)) {
    Guard = C.T.withMember(Guard, "saved",
                           C.T.withMember(C.T.member(Guard, "saved"), "stream",
                                          R.Devices.chosenStream()));
    R.Devices.chooseStream(Stream);
  }
  return C.produce(Output, R.Heap.allocate(Guard));
}

static Term setDevice(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  const Operand &Given = C.Arguments[C.F->HasObject ? 1 : 0];
  Term Index = Given.Type.is(TypeKind::Device)
                   ? T.member(deviceFrom(R, Given), "index")
                   : T.toNumber(get(R, Given));
  Term Old = R.Devices.currentInTorch();
  if (C.F.Effect == Effect::SetDevice)
    R.M.require(isGpu(T, Index));
  R.Devices.set(Index, C.F->Name, model::bypassesTorch(C.F->Name));
  // Those that return a device, and not an error code, return the old one.
  if (C.Result.Type == Given.Type)
    return deviceAs(T, deviceOfIndex(T, Old), Given.Type);
  return T.ite(isGpu(T, Index), T.number(0), T.number(InvalidDevice));
}

/// The properties, but for those that all GPUs share.
static Term withoutUniversal(Terms &T, Term Properties, TypeRef Type) {
  for (size_t N = 0; Type.is(TypeKind::Record) && N != Type->Parts.size(); ++N)
    if (model::hasTrait(Type.partName(N), Trait::UniversalProperty))
      Properties = T.withMember(Properties, Type.partName(N),
                                T.symbol(role::Pure, Type.partName(N)));
  return Properties;
}

Term evalQueryDevice(LibraryCall &C) {
  RunContext &R = C.R;
  // In `cudaDeviceAttr`, the limits that all GPUs share end with the warp size.
  constexpr int64_t WarpSizeAttribute = 10;
  if (const Operand *Which = C.argument(Trait::AttributeParameter);
      Which &&
      C.T.less(C.T.number(WarpSizeAttribute), get(R, *Which)) == C.T.False)
    return evalConservatively(C);
  Term Property = C.T.symbol(role::Property, "", R.M.counters(),
                             R.Origins.add(C.F->Name, deviceMeant(C)));
  Term Result =
      C.Result.Type.is(TypeKind::Pointer)
          ? R.M.box(withoutUniversal(C.T, Property, C.Result.Type.part()))
          : C.yield(Property);
  for (auto [Position, A] : llvm::enumerate(C.Arguments))
    if (C.isWritable(Position) && A.Type.is(TypeKind::Pointer)) {
      R.M.write(A.Value,
                withoutUniversal(C.T,
                                 C.T.member(Property, std::to_string(Position)),
                                 A.Type.part()));
      Result = R.M.fresh();
    }
  return Result;
}

Term evalSetGuard(LibraryCall &C) {
  C.M.write(C.place(0), openGuard(C.R, C.rest(), C.type(0), C.value(0)));
  return C.T.Absent;
}

Term evalSetGuardHandle(LibraryCall &C) {
  C.M.write(C.value(0),
            openGuard(C.R, C.rest(), C.type(0), C.M.read(C.value(0))));
  return C.T.number(0);
}

Term evalDeleteGuard(LibraryCall &C) {
  C.R.Devices.restore(C.T.member(C.M.read(C.value(0)), "saved"));
  return C.T.number(0);
}

Term evalSetDevice(LibraryCall &C) { return setDevice(C); }

Term evalTrySetDevice(LibraryCall &C) { return setDevice(C); }

Term evalApplyTorchDevice(LibraryCall &C) {
  C.R.Devices.applyTorchDevice();
  return C.T.Absent;
}

Term evalChangeContext(LibraryCall &C) {
  C.R.Log.doubt("the device or stream that '" + C.F->Name +
                "' makes current is not followed");
  return evalConservatively(C);
}

Term evalCountDevices(LibraryCall &C) {
  return C.produce(0, C.R.Axioms.deviceCount(C.T, C.R.Z));
}

Term evalConfigure(LibraryCall &C) {
  C.R.Log.record(EventKind::Setup, {}, C.F->Name);
  return C.M.fresh();
}

} // namespace samedev::analysis
