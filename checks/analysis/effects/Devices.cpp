// Effects on devices and tensor options.

#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/PointsTo.h"

namespace samedev::analysis {

using facts::TypeKind;
using llvm::ArrayRef;
using model::Effect;

static Term noDevice(Terms &T) {
  return makeDevice(T, T.number(NoDeviceType), T.number(-1));
}

static Term withIndex(Terms &T, Term Device, Term Index) {
  return T.withMember(T.withMember(Device, "index", Index), HasOwnIndexField,
                      T.False);
}

static Term parseDevice(Interpreter &I, Term Name) {
  Terms &T = I.T;
  return T.map(Name, [&](Term Leaf) {
    if (!Leaf->is(TermKind::Text))
      return makeDevice(T, T.symbol(Role::Size, "type", Leaf),
                        T.symbol(Role::Pure, "index", Leaf));
    auto [Type, Digits] = Leaf->Name.split(':');
    int64_t Index = -1;
    if (Digits.getAsInteger(10, Index))
      Index = -1;
    return makeDevice(T,
                      T.number(Type == "cuda"   ? CudaType
                               : Type == "meta" ? MetaType
                                                : CpuType),
                      T.number(Index));
  });
}

Term deviceOfStream(Terms &T, Term Stream) {
  return T.map(Stream, [&](Term Leaf) {
    return Leaf->is(TermKind::Stream) ? Leaf->operand(0)
                                      : T.symbol(Role::Size, "device", Leaf);
  });
}

namespace {

/// Values of `DLDeviceType`.
enum DLPackDeviceType : int8_t {
  DLPackCpu = 1,
  DLPackCuda = 2,
  DLPackPinned = 3,
  DLPackRocm = 10,
  DLPackManaged = 13
};

} // namespace

Term deviceAs(Terms &T, Term Device, TypeRef Type) {
  Term Index = T.member(Device, "index");
  if (Type.is(TypeKind::Integer))
    return Index;
  if (!Type.is(TypeKind::Record) || !Type.has(model::Trait::DLPackDevice))
    return Device;
  Term Gpu = T.ite(T.toCondition(T.symbol(Role::Pure, "is ROCm")),
                   T.number(DLPackRocm), T.number(DLPackCuda));
  Term Host = T.ite(T.toCondition(T.member(Device, "pinned")),
                    T.number(DLPackPinned), T.number(DLPackCpu));
  // The host is device 0 of its type, so equal ids prove nothing by themselves.
  return T.record({{"device_type", T.ite(isGpu(T, Index), Gpu, Host)},
                   {"device_id", T.ite(isGpu(T, Index), Index, T.number(0))}});
}

static Term fromDLPack(Terms &T, Term Device) {
  auto IsEither = [&](DLPackDeviceType A, DLPackDeviceType B) {
    return T.map(T.toNumber(T.member(Device, "device_type")), [&](Term Type) {
      return T.mkOr(T.equal(Type, T.number(A)), T.equal(Type, T.number(B)));
    });
  };
  Term IsGpu = IsEither(DLPackCuda, DLPackRocm);
  Term Index = T.ite(IsGpu, T.member(Device, "device_id"), T.number(-1));
  // A tensor's index is -1 already if it is on no GPU.
  if (Index->is(TermKind::Ite) && IsGpu == isGpu(T, Index->operand(2)))
    Index = Index->operand(2);
  return T.withMember(
      makeDevice(T, T.ite(IsGpu, T.number(CudaType), T.number(CpuType)), Index),
      "pinned", IsEither(DLPackPinned, DLPackManaged));
}

bool namesLayout(Interpreter &I, const Operand &Format) {
  constexpr int64_t PreserveFormat = 1;
  Term Value = I.get(Format);
  if (Format.Type.is(TypeKind::Optional))
    return hasValue(I.T, Value) == I.T.True &&
           namesLayout(I, {valueOf(I.T, Value), Format.Type.part()});
  return Format.Type.is(TypeKind::Integer) &&
         Format.Type.has(model::Trait::MemoryFormat) &&
         Value != I.T.number(PreserveFormat);
}

Term deviceFrom(Interpreter &I, ArrayRef<Operand> Arguments) {
  Terms &T = I.T;
  if (Arguments.empty())
    return noDevice(T);
  const Operand &From = Arguments.front();
  Term Value = I.get(From);
  switch (From.Type->Kind) {
  case TypeKind::Device:
  case TypeKind::Options:
    // The legacy type of a tensor becomes options with the index that it lacks.
    if (Arguments.size() == 2 && Arguments[1].Type.is(TypeKind::Integer))
      return withIndex(T, Value, I.get(Arguments[1]));
    // A caller's device always has a type.
    return T.map(Value, [&](Term Leaf) {
      return Leaf->is(TermKind::Symbol)
                 ? makeDevice(T, T.symbol(Role::Size, "type", Leaf),
                              T.member(Leaf, "index"))
                 : Leaf;
    });
  case TypeKind::DeviceType:
    return makeDevice(T, T.toNumber(Value),
                      Arguments.size() > 1 ? T.toNumber(I.get(Arguments[1]))
                                           : T.number(-1));
  case TypeKind::Tensor:
    return T.ite(partOf(T, Value, &TensorParts::IsDefined),
                 deviceOfTensor(T, Value), noDevice(T));
  case TypeKind::Stream:
    return makeDevice(T, T.number(CudaType), deviceOfStream(T, Value));
  case TypeKind::Optional:
    if (hasValue(T, Value) == T.False)
      return noDevice(T);
    return T.ite(hasValue(T, Value),
                 deviceFrom(I, Operand{valueOf(T, Value), From.Type.part()}),
                 noDevice(T));
  case TypeKind::List:
    if (From.Type.part().is(TypeKind::Tensor))
      return T.ite(T.equal(T.sizeOf(Value), T.number(0)), noDevice(T),
                   deviceFrom(I, Operand{T.element(Value, T.number(0)),
                                         From.Type.part()}));
    [[fallthrough]];
  case TypeKind::String:
  case TypeKind::Pointer:
    // The stable ABI's handle to a tensor is a pointer.
    return Value->is(TermKind::Data) ? deviceOfTensor(T, Value->operand(0))
                                     : parseDevice(I, Value);
  case TypeKind::Guard:
  case TypeKind::CudaGuard:
    return makeDevice(T, T.number(CudaType), I.currentDevice());
  case TypeKind::Record:
    if (From.Type.has(model::Trait::DLPackDevice))
      return fromDLPack(T, Value);
    // A tensor's storage is taken for a pointer into it.
    return Value->is(TermKind::Data) ? deviceOfTensor(T, Value->operand(0))
                                     : noDevice(T);
  default:
    return namesLayout(I, From)
               ? T.withMember(noDevice(T), HasFormatField, T.True)
               : noDevice(T);
  }
}

/// The device of the call's object. An undefined tensor has none, and throws.
static Term ownDevice(LibraryCall &C) {
  if (!C.type(0).is(TypeKind::Tensor))
    return deviceFrom(C.I, C.Arguments.front());
  Term Tensor = C.value(0);
  C.I.require(partOf(C.T, Tensor, &TensorParts::IsDefined));
  return deviceOfTensor(C.T, Tensor);
}

/// Options that name no device mean the CPU.
static Term typeOrCpu(Terms &T, Term Device) {
  return T.map(T.toNumber(T.member(Device, "type")), [&](Term Type) {
    return Type == T.number(NoDeviceType) ? T.number(CpuType) : Type;
  });
}

static Term deviceOf(LibraryCall &C) {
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
  Term Device = deviceFrom(C.I, C.Arguments.front());
  Term Type = T.member(Device, "type");
  return C.yield(
      makeOptional(T, T.mkNot(T.equal(Type, T.number(NoDeviceType))), Device));
}

static Term hasType(LibraryCall &C, DeviceTypeNumber Wanted) {
  Terms &T = C.T;
  Term Device = deviceFrom(C.I, C.Arguments.front());
  return T.equal(C.type(0).is(TypeKind::Tensor) ? T.member(Device, "type")
                                                : typeOrCpu(T, Device),
                 T.number(Wanted));
}

Term deviceEffect(LibraryCall &C) {
  Interpreter &I = C.I;
  Terms &T = C.T;
  switch (C.F.Effect) {
  case Effect::DeviceOf:
    return deviceOf(C);
  case Effect::OptionsOf:
    return C.yield(ownDevice(C));
  case Effect::LegacyTypeOf:
    return C.yield(withIndex(T, ownDevice(C), T.number(-1)));
  case Effect::DeviceType:
    return C.produce(1, typeOrCpu(T, ownDevice(C)));
  case Effect::TypeNumber:
    return T.number(C.name().ends_with("cpu") ? CpuType : CudaType);
  case Effect::WithFormat:
    return T.withMember(C.value(0), HasFormatField,
                        T.truth(namesLayout(I, C.Arguments.back())));
  case Effect::OnCpu:
    return C.yield(makeDevice(T, T.number(CpuType), T.number(-1)));
  case Effect::OnGpu:
    return C.yield(makeDevice(T, T.number(CudaType), T.number(-1)));
  case Effect::MergeOptions:
    return T.ite(T.equal(T.member(C.value(1), "type"), T.number(NoDeviceType)),
                 C.value(0), C.value(1));
  case Effect::SetIndex:
    I.write(C.place(0), withIndex(T, C.value(0), C.value(1)));
    return T.Absent;
  case Effect::DeviceIndex:
    if (C.Result.Type.is(TypeKind::Options))
      return T.withMember(makeDevice(T, T.number(CudaType), C.value(1)),
                          "pinned", T.member(C.value(0), "pinned"));
    return C.produce(1, T.member(ownDevice(C), "index"));
  case Effect::HasIndex:
    return isGpu(T, T.member(ownDevice(C), "index"));
  case Effect::IsCuda:
    return hasType(C, CudaType);
  case Effect::IsCpu:
    return hasType(C, CpuType);
  case Effect::IsMeta:
    return hasType(C, MetaType);
  case Effect::IsOtherBackend:
    return T.False;
  case Effect::WithDevice:
    if (C.Arguments.size() == 1)
      return deviceOf(C);
    return T.withMember(deviceFrom(I, C.rest()), "pinned",
                        T.member(ownDevice(C), "pinned"));
  case Effect::WithPinned: {
    if (C.Arguments.size() == 1)
      return T.toCondition(T.member(ownDevice(C), "pinned"));
    Term Flag = C.value(1);
    if (C.type(1).is(TypeKind::Optional))
      Flag = T.mkAnd(hasValue(T, Flag), T.toCondition(valueOf(T, Flag)));
    return T.withMember(ownDevice(C), "pinned", Flag);
  }

  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
