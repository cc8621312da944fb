// Effects that set the current device, or ask about a device.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;
using llvm::ArrayRef;
using model::Effect;

/// `cudaErrorInvalidDevice`.
static constexpr int64_t InvalidDevice = 101;

Term openGuard(Interpreter &I, ArrayRef<Operand> Arguments, TypeRef Type,
               Term Old) {
  Terms &T = I.T;
  Term Switches = T.False;
  Term Index = T.number(-1);
  Term Stream = nullptr;
  Term LeavesGpus = T.False;
  if (!Arguments.empty()) {
    Operand From = Arguments.front();
    Switches = T.True;
    if (From.Type.is(TypeKind::Optional)) {
      Term Optional = I.get(From);
      Switches = hasValue(T, Optional);
      From = {valueOf(T, Optional), From.Type.part()};
    }
    if (From.Type.is(TypeKind::Integer)) {
      Index = I.get(From);
      if (Type.has(model::Trait::Fallible))
        I.require(isGpu(T, Index));
    } else if (Switches != T.False) {
      Term Device = deviceFrom(I, From);
      Index = T.member(Device, "index");
      Stream = From.Type.is(TypeKind::Stream) ? I.get(From) : nullptr;
      if (Old && Type.is(TypeKind::Guard))
        LeavesGpus =
            T.mkNot(T.equal(T.member(Device, "type"), T.number(CudaType)));
      if (Type.is(TypeKind::CudaGuard))
        I.require(T.implies(
            Switches, T.equal(T.member(Device, "type"), T.number(CudaType))));
    }
  }

  Term WasActive = Old ? T.toCondition(T.member(Old, "active")) : T.False;
  Term Saved = I.saveDevice();
  if (Stream)
    Saved = T.withMember(Saved, "stream", I.chosenStream());
  if (Old)
    Saved = T.ite(WasActive, T.member(Old, "saved"), Saved);
  auto Switch = [&] {
    // A guard that moves on to another type of device restores the GPU first.
    if (LeavesGpus != T.False)
      I.restoreDevice(T.ite(LeavesGpus, Saved, I.saveDevice()));
    I.setDevice(Index, {}, model::bypassesTorch(Type->Name));
    if (Stream)
      I.chooseStream(Stream);
    return T.Absent;
  };
  I.branch(Switches, Switch, [&] { return T.Absent; });
  return T.record({{"active", T.mkOr(WasActive, Switches)}, {"saved", Saved}});
}

/// The index that the call's arguments give, or -1.
static Term deviceNamed(LibraryCall &C) {
  Terms &T = C.T;
  for (auto [Parameter, A] : llvm::zip(C.F->Parameters, C.Arguments))
    if ((A.Type.is(TypeKind::Integer) || A.Type.is(TypeKind::Device)) &&
        model::hasTrait(Parameter.Name, model::Trait::DeviceParameter))
      return T.toNumber(A.Type.is(TypeKind::Device)
                            ? T.member(deviceFrom(C.I, A), "index")
                            : C.I.get(A));
  return T.number(-1);
}

Term deviceMeant(LibraryCall &C) {
  Terms &T = C.T;
  Term Wanted = deviceNamed(C);
  if (Wanted == T.number(-1) && C.has(model::Trait::FollowsTorch))
    return C.I.torchDevice();
  return T.ite(isGpu(T, Wanted), Wanted, C.I.currentDevice());
}

std::pair<Term, int64_t> deviceApplied(LibraryCall &C) {
  bool Applies =
      deviceNamed(C) == C.T.number(-1) && C.has(model::Trait::FollowsTorch);
  if (Applies)
    C.I.applyTorchDevice();
  return {deviceMeant(C), C.I.addOrigin(C.F->Name, nullptr,
                                        Applies ? DeviceAccess::AppliesTorch
                                                : DeviceAccess::None)};
}

static Term getDevice(LibraryCall &C) {
  Interpreter &I = C.I;
  bool IsCudas = model::bypassesTorch(C.F->Name);
  I.addOrigin(C.F->Name, nullptr,
              IsCudas ? DeviceAccess::ReadsCuda : DeviceAccess::ReadsTorch);
  Term Index =
      C.has(model::Trait::FollowsTorch) ? I.torchDevice() : I.currentDevice();
  return C.produce(0, C.Result.Type.is(TypeKind::Device)
                          ? deviceOfIndex(C.T, Index)
                          : Index);
}

/// The C shim's guards take an index, perhaps after a stream.
static Term createGuard(LibraryCall &C) {
  Interpreter &I = C.I;
  size_t Output = C.Arguments.size() - 1;
  Term Guard = openGuard(I, C.Arguments[Output - 1], C.type(Output - 1));
  if (Term Stream = streamArgument(C)) {
    Guard = C.T.withMember(
        Guard, "saved",
        C.T.withMember(C.T.member(Guard, "saved"), "stream", I.chosenStream()));
    I.chooseStream(Stream);
  }
  return C.produce(Output, I.allocate(Guard));
}

static Term setDevice(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  const Operand &Given = C.Arguments[C.F->HasObject ? 1 : 0];
  Term Index = Given.Type.is(TypeKind::Device)
                   ? T.member(deviceFrom(I, Given), "index")
                   : T.toNumber(I.get(Given));
  Term Old = I.torchDevice();
  if (C.F.Effect == Effect::SetDevice)
    I.require(isGpu(T, Index));
  I.setDevice(Index, C.F->Name, model::bypassesTorch(C.F->Name));
  // Those that return a device, and not an error code, return the old one.
  if (C.Result.Type == Given.Type)
    return deviceAs(T, deviceOfIndex(T, Old), Given.Type);
  return T.ite(isGpu(T, Index), T.number(0), T.number(InvalidDevice));
}

/// The properties, but for those that all GPUs share.
static Term withoutUniversal(Terms &T, Term Properties, TypeRef Type) {
  for (size_t N = 0; Type.is(TypeKind::Record) && N != Type->Parts.size(); ++N)
    if (model::hasTrait(Type.partName(N), model::Trait::UniversalProperty))
      Properties = T.withMember(Properties, Type.partName(N),
                                T.symbol(Role::Pure, Type.partName(N)));
  return Properties;
}

static Term queryDevice(LibraryCall &C) {
  Interpreter &I = C.I;
  // In `cudaDeviceAttr`, the limits that all GPUs share end with the warp size.
  constexpr int64_t WarpSizeAttribute = 10;
  if (const Operand *Which = C.named("attr");
      Which &&
      C.T.less(C.T.number(WarpSizeAttribute), I.get(*Which)) == C.T.False)
    return nullptr;
  Term Property = C.T.symbol(Role::Property, "", I.Counters,
                             I.addOrigin(C.F->Name, deviceMeant(C)));
  Term Result =
      C.Result.Type.is(TypeKind::Pointer)
          ? I.box(withoutUniversal(C.T, Property, C.Result.Type.part()))
          : C.yield(Property);
  for (auto [Position, A] : llvm::enumerate(C.Arguments))
    if (C.isWritable(Position) && A.Type.is(TypeKind::Pointer)) {
      I.write(A.Value, withoutUniversal(
                           C.T, C.T.member(Property, std::to_string(Position)),
                           A.Type.part()));
      Result = I.fresh();
    }
  return Result;
}

Term currentDeviceEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  switch (C.F.Effect) {
  case Effect::SetGuard:
    I.write(C.place(0), openGuard(I, C.rest(), C.type(0), C.value(0)));
    return T.Absent;
  case Effect::CreateGuard:
    return createGuard(C);
  case Effect::SetGuardHandle:
    I.write(C.value(0), openGuard(I, C.rest(), C.type(0), I.read(C.value(0))));
    return T.number(0);
  case Effect::DeleteGuard:
    I.restoreDevice(T.member(I.read(C.value(0)), "saved"));
    return T.number(0);
  case Effect::GetDevice:
    return getDevice(C);
  case Effect::SetDevice:
  case Effect::TrySetDevice:
    return setDevice(C);
  case Effect::ApplyTorchDevice:
    I.applyTorchDevice();
    return T.Absent;
  case Effect::ChangeContext:
    I.doubt("the device or stream that '" + C.F->Name +
            "' makes current is not followed");
    return nullptr;
  case Effect::CountDevices:
    return C.produce(0, I.Z.deviceCount());
  case Effect::QueryDevice:
    return queryDevice(C);
  case Effect::Configure:
    I.record(EventKind::Setup, {}, C.F->Name);
    return I.fresh();
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
