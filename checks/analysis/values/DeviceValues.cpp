#include "checks/analysis/values/DeviceValues.h"
#include "checks/analysis/values/Values.h"

namespace samedev::analysis {

using facts::TypeKind;
using llvm::ArrayRef;

static Term noDevice(Terms &T) {
  return makeDevice(T, T.number(NoDeviceType), T.number(-1));
}

Term withIndex(Terms &T, Term Device, Term Index) {
  return T.withMember(T.withMember(Device, "index", Index), HasOwnIndexField,
                      T.False);
}

static Term parseDevice(RunContext &R, Term Name) {
  Terms &T = R.T;
  return T.map(Name, [&](Term Leaf) {
    if (!Leaf->is(TermKind::Text))
      return makeDevice(T, T.symbol(role::Size, "type", Leaf),
                        T.symbol(role::ParsedIndex, "", Leaf));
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
    return Leaf->is(role::Stream) ? Leaf->operand(0)
                                  : T.symbol(role::StreamDevice, "", Leaf);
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

Term isRocm(Terms &T) { return T.toCondition(T.symbol(role::Pure, "is ROCm")); }

/// `Shared` is the type of the memory that every device can use.
static Term toDLPack(Terms &T, Term Index, Term IsPinned, Term Shared) {
  Term Gpu = T.ite(isRocm(T), T.number(DLPackRocm), T.number(DLPackCuda));
  Term Host = T.ite(IsPinned, Shared, T.number(DLPackCpu));
  // The host is device 0 of its type, so equal ids prove nothing by themselves.
  return T.record({{"device_type", T.ite(isGpu(T, Index), Gpu, Host)},
                   {"device_id", T.ite(isGpu(T, Index), Index, T.number(0))}});
}

Term deviceAs(Terms &T, Term Device, TypeRef Type) {
  Term Index = T.member(Device, "index");
  if (Type.is(TypeKind::Integer))
    return Index;
  if (!Type.is(TypeKind::Record) || !Type.has(model::Trait::DLPackDevice))
    return Device;
  return toDLPack(T, Index, T.toCondition(T.member(Device, "pinned")),
                  T.number(DLPackPinned));
}

static Term dlpackField(Terms &T, Term Tensor, llvm::StringRef Field) {
  return T.map(T.toNumber(Tensor), [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    if (Parts.IsDefined == T.False)
      return T.number(0);
    Term IsManaged =
        T.toCondition(T.symbol(role::Pure, "is managed", Parts.Storage));
    Term Shared =
        T.ite(IsManaged, T.number(DLPackManaged), T.number(DLPackPinned));
    return T.member(toDLPack(T, Parts.Index, Parts.IsPinned, Shared), Field);
  });
}

Term dlpackTypeOf(Terms &T, Term Tensor) {
  return dlpackField(T, Tensor, "device_type");
}

Term dlpackIdOf(Terms &T, Term Tensor) {
  return dlpackField(T, Tensor, "device_id");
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

Term gpuOfDLPack(Terms &T, Term Type, Term Id) {
  return T.member(
      fromDLPack(T, T.record({{"device_type", Type}, {"device_id", Id}})),
      "index");
}

bool namesLayout(RunContext &R, const Operand &Format) {
  constexpr int64_t PreserveFormat = 1;
  Term Value = get(R, Format);
  if (Format.Type.is(TypeKind::Optional))
    return hasValue(R.T, Value) == R.T.True &&
           namesLayout(R, {valueOf(R.T, Value), Format.Type.part()});
  return Format.Type.is(TypeKind::Integer) &&
         Format.Type.has(model::Trait::MemoryFormat) &&
         Value != R.T.number(PreserveFormat);
}

Term deviceFrom(RunContext &R, ArrayRef<Operand> Arguments) {
  Terms &T = R.T;
  if (Arguments.empty())
    return noDevice(T);
  const Operand &From = Arguments.front();
  Term Value = get(R, From);
  switch (From.Type->Kind) {
  case TypeKind::Device:
  case TypeKind::Options:
    // The legacy type of a tensor becomes options with the index that it lacks.
    if (Arguments.size() == 2 && Arguments[1].Type.is(TypeKind::Integer))
      return withIndex(T, Value, get(R, Arguments[1]));
    // A caller's device always has a type.
    return T.map(Value, [&](Term Leaf) {
      return Leaf->is(TermKind::Symbol)
                 ? makeDevice(T, T.symbol(role::Size, "type", Leaf),
                              T.member(Leaf, "index"))
                 : Leaf;
    });
  case TypeKind::DeviceType:
    return makeDevice(T, T.toNumber(Value),
                      Arguments.size() > 1 ? T.toNumber(get(R, Arguments[1]))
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
                 deviceFrom(R, Operand{valueOf(T, Value), From.Type.part()}),
                 noDevice(T));
  case TypeKind::List:
    if (From.Type.part().is(TypeKind::Tensor))
      return T.ite(T.equal(T.sizeOf(Value), T.number(0)), noDevice(T),
                   deviceFrom(R, Operand{T.element(Value, T.number(0)),
                                         From.Type.part()}));
    [[fallthrough]];
  case TypeKind::String:
  case TypeKind::Pointer:
    // The stable ABI's handle to a tensor is a pointer.
    return Value->is(TermKind::Data) ? deviceOfTensor(T, Value->operand(0))
                                     : parseDevice(R, Value);
  case TypeKind::Guard:
  case TypeKind::CudaGuard:
    return makeDevice(T, T.number(CudaType), R.Devices.current());
  case TypeKind::Record:
    if (From.Type.has(model::Trait::DLPackDevice))
      return fromDLPack(T, Value);
    // A tensor's storage is taken for a pointer into it.
    return Value->is(TermKind::Data) ? deviceOfTensor(T, Value->operand(0))
                                     : noDevice(T);
  default:
    return namesLayout(R, From)
               ? T.withMember(noDevice(T), HasFormatField, T.True)
               : noDevice(T);
  }
}

} // namespace samedev::analysis
