// Effects on devices and tensor options.

#include "checks/analysis/effects/Effects.h"

namespace samedev::analysis {

using facts::TypeKind;

/// The device of the call's object. An undefined tensor has none, and throws.
static Term ownDevice(LibraryCall &C) {
  if (!C.type(0).is(TypeKind::Tensor))
    return deviceFrom(C.R, C.Arguments.front());
  Term Tensor = C.value(0);
  C.M.require(partOf(C.T, Tensor, &TensorParts::IsDefined));
  return deviceOfTensor(C.T, Tensor);
}

/// Options that name no device mean the CPU.
static Term typeOrCpu(Terms &T, Term Device) {
  return T.map(T.toNumber(T.member(Device, "type")), [&](Term Type) {
    return Type == T.number(NoDeviceType) ? T.number(CpuType) : Type;
  });
}

Term evalDeviceOf(LibraryCall &C) {
  Terms &T = C.T;
  if (!C.Result.Type.is(TypeKind::Optional)) {
    Term Device = ownDevice(C);
    Device = T.withMember(T.withMember(Device, "type", typeOrCpu(T, Device)),
                          "pinned", T.False);
    if (C.Result.Type.is(TypeKind::Record) && C.type(0).is(TypeKind::Tensor))
      Device = T.withMember(Device, "pinned",
                            partOf(T, C.value(0), &TensorParts::IsPinned));
    return C.yield(deviceAs(T, Device, C.Result.Type));
  }
  // The conditions under which it has no device are those of the optional.
  Term Device = deviceFrom(C.R, C.Arguments.front());
  Term Type = T.member(Device, "type");
  return C.yield(
      makeOptional(T, T.mkNot(T.equal(Type, T.number(NoDeviceType))), Device));
}

static Term hasType(LibraryCall &C, DeviceTypeNumber Wanted) {
  Terms &T = C.T;
  Term Device = deviceFrom(C.R, C.Arguments.front());
  return T.equal(C.type(0).is(TypeKind::Tensor) ? T.member(Device, "type")
                                                : typeOrCpu(T, Device),
                 T.number(Wanted));
}

Term evalOptionsOf(LibraryCall &C) { return C.yield(ownDevice(C)); }

Term evalLegacyTypeOf(LibraryCall &C) {
  return C.yield(withIndex(C.T, ownDevice(C), C.T.number(-1)));
}

Term evalDeviceType(LibraryCall &C) {
  return C.produce(1, typeOrCpu(C.T, ownDevice(C)));
}

Term evalCpuTypeNumber(LibraryCall &C) { return C.T.number(CpuType); }

Term evalGpuTypeNumber(LibraryCall &C) { return C.T.number(CudaType); }

Term evalWithFormat(LibraryCall &C) {
  return C.T.withMember(C.value(0), HasFormatField,
                        C.T.truth(namesLayout(C.R, C.Arguments.back())));
}

Term evalOnCpu(LibraryCall &C) {
  Terms &T = C.T;
  return C.yield(makeDevice(T, T.number(CpuType), T.number(-1)));
}

Term evalOnGpu(LibraryCall &C) {
  Terms &T = C.T;
  return C.yield(makeDevice(T, T.number(CudaType), T.number(-1)));
}

Term evalMergeOptions(LibraryCall &C) {
  Terms &T = C.T;
  return T.ite(T.equal(T.member(C.value(1), "type"), T.number(NoDeviceType)),
               C.value(0), C.value(1));
}

Term evalSetIndex(LibraryCall &C) {
  C.M.write(C.place(0), withIndex(C.T, C.value(0), C.value(1)));
  return C.T.Absent;
}

Term evalDeviceIndex(LibraryCall &C) {
  Terms &T = C.T;
  if (C.Result.Type.is(TypeKind::Options))
    return T.withMember(makeDevice(T, T.number(CudaType), C.value(1)), "pinned",
                        T.member(C.value(0), "pinned"));
  return C.produce(1, T.member(ownDevice(C), "index"));
}

Term evalHasIndex(LibraryCall &C) {
  return isGpu(C.T, C.T.member(ownDevice(C), "index"));
}

Term evalIsCuda(LibraryCall &C) { return hasType(C, CudaType); }

Term evalIsCpu(LibraryCall &C) { return hasType(C, CpuType); }

Term evalIsMeta(LibraryCall &C) { return hasType(C, MetaType); }

Term evalIsOtherBackend(LibraryCall &C) { return C.T.False; }

Term evalWithDevice(LibraryCall &C) {
  if (C.Arguments.size() == 1)
    return evalDeviceOf(C);
  return C.T.withMember(deviceFrom(C.R, C.rest()), "pinned",
                        C.T.member(ownDevice(C), "pinned"));
}

Term evalWithPinned(LibraryCall &C) {
  Terms &T = C.T;
  if (C.Arguments.size() == 1)
    return T.toCondition(T.member(ownDevice(C), "pinned"));
  Term Flag = C.value(1);
  if (C.type(1).is(TypeKind::Optional))
    Flag = T.mkAnd(hasValue(T, Flag), T.toCondition(valueOf(T, Flag)));
  return T.withMember(ownDevice(C), "pinned", Flag);
}

} // namespace samedev::analysis
