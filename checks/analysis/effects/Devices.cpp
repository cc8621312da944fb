// Effects on devices and tensor options, and on the current device.

#include "checks/analysis/Reach.h"
#include "checks/analysis/effects/LibraryCall.h"

namespace samedev::analysis {

using facts::TypeKind;
using llvm::ArrayRef;
using model::Effect;

static Term noDevice(Terms &T) {
  return makeDevice(T, T.number(NoDeviceType), T.number(-1));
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

static Term deviceOfStream(Terms &T, Term Stream) {
  return T.map(Stream, [&](Term Leaf) {
    return Leaf->is(TermKind::Stream) ? Leaf->operand(0)
                                      : T.symbol(Role::Size, "device", Leaf);
  });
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
    return T.choice(partOf(T, Value, &TensorParts::IsDefined),
                    deviceOfTensor(T, Value), noDevice(T));
  case TypeKind::Stream:
    return makeDevice(T, T.number(CudaType), deviceOfStream(T, Value));
  case TypeKind::Optional:
    if (hasValue(T, Value) == T.False)
      return noDevice(T);
    return T.choice(hasValue(T, Value),
                    deviceFrom(I, Operand{valueOf(T, Value), From.Type.part()}),
                    noDevice(T));
  case TypeKind::List:
    if (From.Type.part().is(TypeKind::Tensor))
      return T.choice(T.equal(T.sizeOf(Value), T.number(0)), noDevice(T),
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
  default:
    return noDevice(T);
  }
}

Term openGuard(Interpreter &I, ArrayRef<Operand> Arguments, TypeRef Type,
               Term Old) {
  Terms &T = I.T;
  Term Switches = T.False;
  Term Index = T.number(-1);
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
    } else if (Switches != T.False) {
      Term Device = deviceFrom(I, From);
      Index = T.member(Device, "index");
      if (Type.is(TypeKind::CudaGuard))
        I.require(T.implies(
            Switches, T.equal(T.member(Device, "type"), T.number(CudaType))));
    }
  }

  Term WasActive = Old ? T.toCondition(T.member(Old, "active")) : T.False;
  Term Saved = Old ? T.choice(WasActive, T.member(Old, "saved"), I.saveDevice())
                   : I.saveDevice();
  auto Switch = [&] {
    I.setDevice(Index);
    return T.Absent;
  };
  I.branch(Switches, Switch, [&] { return T.Absent; });
  return T.record(
      {{"active", T.either(WasActive, Switches)}, {"saved", Saved}});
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
    return C.yield(
        makeDevice(T, typeOrCpu(T, Device), T.member(Device, "index")));
  }
  // The conditions under which it has no device are those of the optional.
  Term Device = deviceFrom(C.I, C.Arguments.front());
  Term Type = T.member(Device, "type");
  return C.yield(makeOptional(
      T, T.negation(T.equal(Type, T.number(NoDeviceType))), Device));
}

static Term hasType(LibraryCall &C, DeviceTypeNumber Wanted) {
  Terms &T = C.T;
  Term Device = deviceFrom(C.I, C.Arguments.front());
  return T.equal(C.type(0).is(TypeKind::Tensor) ? T.member(Device, "type")
                                                : typeOrCpu(T, Device),
                 T.number(Wanted));
}

/// Hands a value back by the call's result, or by its last pointer argument.
static Term produce(LibraryCall &C, size_t Output, Term Value) {
  if (Output >= C.Arguments.size() || !C.isWritable(Output) ||
      (Output == 0 && C.F->HasObject))
    return C.yield(Value);
  C.I.write(C.Arguments[Output].Value, Value);
  return C.I.fresh();
}

static Term getStream(LibraryCall &C) {
  Terms &T = C.T;
  Term Index = C.I.currentDevice();
  for (llvm::StringRef Name : {"device_index", "device"})
    if (const Operand *Given = C.named(Name)) {
      Term Wanted = T.toNumber(C.I.get(*Given));
      Index = T.choice(isGpu(T, Wanted), Wanted, Index);
    }
  return produce(C, C.Arguments.size() - 1,
                 T.make(TermKind::Stream, Index, C.I.landmark()));
}

static Term allocateMemory(LibraryCall &C, bool IsShared) {
  Terms &T = C.T;
  Term Identity = C.I.fresh();
  Term Memory = makeTensor(T, {Identity, Identity,
                               T.number(IsShared ? CpuType : CudaType),
                               IsShared ? T.number(-1) : C.I.currentDevice(),
                               T.True, T.True, T.truth(IsShared)});
  return produce(C, 0, T.make(TermKind::Data, Memory));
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
    return C.yield(T.withMember(ownDevice(C), "index", T.number(-1)));
  case Effect::DeviceType:
    return typeOrCpu(T, ownDevice(C));
  case Effect::DeviceIndex:
    if (C.Result.Type.is(TypeKind::Options))
      return T.withMember(makeDevice(T, T.number(CudaType), C.value(1)),
                          "pinned", T.member(C.value(0), "pinned"));
    return produce(C, 1, T.member(ownDevice(C), "index"));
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
      Flag = T.both(hasValue(T, Flag), T.toCondition(valueOf(T, Flag)));
    return T.withMember(ownDevice(C), "pinned", Flag);
  }

  case Effect::SetGuard:
    I.write(C.place(0), openGuard(I, C.rest(), C.type(0), C.value(0)));
    return T.Absent;
  case Effect::GetDevice:
    return produce(C, 0, I.currentDevice());
  case Effect::SetDevice: {
    Term Old = I.currentDevice();
    I.setDevice(C.value(0));
    // Those that return an index, and not an error code, return the old one.
    return C.Result.Type == C.type(0) ? Old : I.fresh();
  }
  case Effect::GetStream:
    return getStream(C);
  case Effect::Allocate:
    return allocateMemory(C, /*IsShared=*/false);
  case Effect::AllocateShared:
    return allocateMemory(C, /*IsShared=*/true);
  default:
    return nullptr;
  }
}

} // namespace samedev::analysis
