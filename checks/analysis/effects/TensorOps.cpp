// Effects that make tensors, or reach their data.

#include "checks/analysis/effects/Effects.h"
#include "checks/analysis/pointers/HostMemory.h"
#include "checks/analysis/values/Resizing.h"
#include "llvm/ADT/STLExtras.h"

namespace samedev::analysis {

using facts::TypeKind;

/// The first argument, which the call touches, so it must be defined.
static Term touch(LibraryCall &C, EventKind Kind = EventKind::Use) {
  Term Tensor = C.T.toNumber(C.value(0));
  C.M.require(partOf(C.T, Tensor, &TensorParts::IsDefined));
  recordUse(C.R, tensorsIn(C.R, C.Arguments.front()), Kind);
  return withPresentShape(C.M, Tensor);
}

static bool namesDevice(TypeRef Type) {
  if (Type.is(TypeKind::Optional))
    return namesDevice(Type.part());
  return Type.is(TypeKind::Device) || Type.is(TypeKind::Options) ||
         Type.is(TypeKind::DeviceType) ||
         (Type.is(TypeKind::Record) && Type.has(Trait::DLPackDevice));
}

/// What the call's own arguments say of where its result goes.
static Term placement(LibraryCall &C) {
  const Operand *It = llvm::find_if(
      C.Arguments, [](const Operand &A) { return namesDevice(A.Type); });
  Term Where = deviceFrom(
      C.R, It == C.Arguments.end() ? llvm::ArrayRef<Operand>() : *It);
  if (const Operand *Pin = C.argument(Trait::PinParameter);
      Pin && Pin->Type.is(TypeKind::Optional)) {
    Term Flag = get(C.R, *Pin);
    Where = C.T.withMember(
        Where, "pinned",
        C.T.mkAnd(hasValue(C.T, Flag), C.T.toCondition(valueOf(C.T, Flag))));
  }
  return Where;
}

void place(RunContext &R, TensorParts &Parts, Term Where) {
  Terms &T = R.T;
  Term Type = T.toNumber(T.member(Where, "type"));
  Term Stays = T.equal(Type, T.number(NoDeviceType));
  Term IsCuda = T.equal(Type, T.number(CudaType));
  Term Index = T.toNumber(T.member(Where, "index"));
  // Index -1 is the current device, as it is now.
  if (IsCuda != isGpu(T, Index) && IsCuda != T.False &&
      T.member(Where, HasOwnIndexField) != T.True)
    Index =
        T.ite(IsCuda, T.ite(isGpu(T, Index), Index, R.Devices.currentInTorch()),
              T.number(-1));
  else if (IsCuda == T.False)
    Index = T.number(-1);
  // A caller's device is never the op's own choice, so it needs no origin.
  if (Stays != T.True && !callerTensorOf(Index))
    Parts.PlacedAt = T.ite(Stays, Parts.PlacedAt, T.number(R.Origins.add()));
  Parts.Type = T.ite(Stays, Parts.Type, Type);
  Parts.Index = T.ite(Stays, Parts.Index, Index);
  Parts.IsPinned = T.mkOr(T.mkAnd(T.mkNot(IsCuda), Parts.IsPinned),
                          T.toCondition(T.member(Where, "pinned")));
}

/// The same choice of tensors, with those made one that differ only in their
/// conditions. Otherwise each `if (c) t = f(t)` would double their number.
static Term withFewerLeaves(Terms &T, Term Whole) {
  constexpr size_t MaxSeparate = 8;
  if (leaves(Whole).size() <= MaxSeparate)
    return Whole;
  TensorParts Shared{};
  auto Conditions = {&TensorParts::MayHaveData, &TensorParts::IsPinned,
                     &TensorParts::IsMadeDense};
  for (Term TensorParts::*Part : Conditions)
    Shared.*Part = partOf(T, Whole, Part);
  return T.map(Whole, [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    for (Term TensorParts::*Part : Conditions)
      Parts.*Part = Shared.*Part;
    return makeTensor(T, Parts);
  });
}

/// A tensor with the same contents, changed by `Adjust`.
static Term derive(LibraryCall &C,
                   llvm::function_ref<void(TensorParts &)> Adjust) {
  Terms &T = C.T;
  Term Identity = C.M.fresh();
  Term Derived = T.map(touch(C), [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    Parts.MayHaveData = hasData(T, Parts);
    Parts.IsMadeDense = isDense(T, Parts);
    Parts.Identity = Identity;
    Parts.IsDefined = T.True;
    Adjust(Parts);
    return makeTensor(T, Parts);
  });
  return withFewerLeaves(T, Derived);
}

/// Notes that the tensor's shape has changed in place, for its other names too.
static void reshape(LibraryCall &C, size_t Position) {
  Terms &T = C.T;
  Term Identity = C.M.fresh();
  // A pointer to its implementation is taken for a pointer to the tensor.
  Term Place = C.type(Position).is(TypeKind::Pointer) ? C.value(Position)
                                                      : C.place(Position);
  Term Reshaped = T.map(T.toNumber(C.M.read(Place)), [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    noteResized(C.M, Parts);
    Parts.IsMadeDense = C.has(Trait::MakesDense)
                            ? T.True
                            : T.mkAnd(T.truth(C.F.Effect != Effect::Transpose),
                                      isDense(T, Parts));
    Parts.Identity = Identity;
    Parts.MayHaveData = T.True;
    return makeTensor(T, Parts);
  });
  C.M.write(Place, withFewerLeaves(T, Reshaped));
}

static Term dataPointer(LibraryCall &C) {
  Terms &T = C.T;
  return C.yield(T.map(touch(C), [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    if (C.F.Effect == Effect::Accessor)
      Parts.IsMadeDense = T.True;
    // The loops that use it may be skipped. Of a tensor that is known to be on
    // a GPU, it may only serve to compute addresses.
    if (model::hasTrait(C.F->Name, model::Trait::HostAlgorithm) &&
        C.M.isLive() &&
        C.R.Z.seemsPossible(C.M.Now.Reached->All,
                            T.mkNot(isGpu(T, Parts.Index))))
      recordHostAccess(C.R, pointerInto(T, Parts));
    return pointerInto(T, Parts);
  }));
}

/// The same tensors, but for their shapes.
static Term eachInput(LibraryCall &C) {
  Terms &T = C.T;
  recordUse(C.R, tensorsIn(C.R, C.Arguments));
  Term Occurrence = C.M.fresh();
  auto Like = [&](Term Input, Term Index) {
    return T.map(T.toNumber(Input), [&](Term Leaf) {
      TensorParts Parts = partsOf(T, Leaf);
      Parts.Identity = T.element(Occurrence, Index);
      Parts.IsMadeDense = T.False;
      Parts.MayHaveData = T.True;
      return makeTensor(T, Parts);
    });
  };
  TypeRef Result = C.Result.Type;
  if (Result.is(TypeKind::List) && C.type(0).is(TypeKind::List))
    return T.generate(T.sizeOf(C.value(0)), [&](Term Index) {
      return Like(T.element(C.value(0), Index), Index);
    });
  if (!Result.is(TypeKind::Tuple))
    return nullptr;
  // `expand_inplace` yields nothing for the tensor that it expands the rest to.
  llvm::SmallVector<Operand> Inputs;
  llvm::copy_if(C.Arguments, std::back_inserter(Inputs),
                [](const Operand &A) { return A.Type.is(TypeKind::Tensor); });
  if (Inputs.size() < Result->Parts.size())
    return nullptr;
  Term Tuple = T.Absent;
  for (auto [N, A] :
       llvm::enumerate(llvm::ArrayRef(Inputs).take_back(Result->Parts.size())))
    Tuple = T.withMember(Tuple, Result.partName(N),
                         Like(get(C.R, A), T.number(static_cast<int64_t>(N))));
  return Tuple;
}

/// Addresses that an op is given, as numbers or in tensors, may be in its
/// result.
static void passOnAddresses(LibraryCall &C, Term Result) {
  for (const Operand &A : C.Arguments) {
    if (!A.Type.is(TypeKind::Tensor)) {
      if (!A.Type.holdsTensors() && !A.Type.is(TypeKind::List))
        C.M.storeWeakly(Result, get(C.R, A));
    } else if (C.M.hasWeakTargets()) {
      for (Term Leaf : leaves(get(C.R, A)))
        C.M.storeWeakly(Result, C.M.weakContents(Leaf));
    }
  }
}

/// Whether the call names the layout of its result, and does not leave it be.
static bool hasFormat(LibraryCall &C) {
  return llvm::any_of(C.Arguments, [&](const Operand &A) {
    return A.Type.is(TypeKind::Options)
               ? C.T.member(get(C.R, A), HasFormatField) == C.T.True
               : !A.Type.holdsTensors() && namesLayout(C.R, A);
  });
}

/// The host waits for the current stream to read a tensor that is on a GPU.
static void waitFor(RunContext &R, Term Tensor) {
  if (partOf(R.T, Tensor, &TensorParts::Index) != R.T.number(-1))
    synchronize(R, R.T.cases(R.Devices.chosenStream()));
}

static Term moveTo(LibraryCall &C, Term Where) {
  Terms &T = C.T;
  auto IsSet = [&](Trait Parameter) {
    const Operand *Flag = C.argument(Parameter);
    return Flag ? T.toCondition(get(C.R, *Flag)) : T.False;
  };
  Term Type = T.member(Where, "type");
  // A copy is pageable, unless it comes from a GPU without blocking.
  Term MayCopy =
      T.mkOr(IsSet(Trait::CopyParameter),
             T.truth(C.argument(Trait::DtypeParameter) ||
                     C.has(Trait::Copies) || Type == T.number(NoDeviceType)));
  Term Pins = T.mkAnd(IsSet(Trait::NonBlockingParameter),
                      T.equal(Type, T.number(CpuType)));
  if (Type == T.number(CpuType) && Pins != T.True)
    waitFor(C.R, C.value(0));
  return C.yield(derive(C, [&](TensorParts &P) {
    P.IsMadeDense = T.mkOr(P.IsMadeDense, T.truth(hasFormat(C)));
    P.IsPinned = T.mkOr(T.mkAnd(P.IsPinned, T.mkNot(MayCopy)),
                        T.mkAnd(Pins, isGpu(T, P.Index)));
    place(C.R, P, Where);
  }));
}

/// A value of the type in which every tensor is a new one like `Model`.
static Term fill(RunContext &R, TypeRef Type, TensorParts Model) {
  Terms &T = R.T;
  if (!Type.holdsTensors())
    return R.M.fresh();
  Model.Identity = Model.Storage = R.M.fresh();
  switch (Type->Kind) {
  case TypeKind::Tensor:
    return makeTensor(T, Model);
  case TypeKind::Optional:
    return makeOptional(T, R.M.freshCondition(), fill(R, Type.part(), Model));
  case TypeKind::List:
    if (!Type.part().is(TypeKind::Tensor))
      break;
    return T.generate(R.M.fresh(role::Size), [&](Term Index) {
      TensorParts Each = Model;
      Each.Identity = Each.Storage = T.element(Model.Identity, Index);
      return makeTensor(T, Each);
    });
  case TypeKind::Tuple: {
    Term Value = T.Absent;
    for (size_t N = 0; N != Type->Parts.size(); ++N)
      Value =
          T.withMember(Value, Type.partName(N), fill(R, Type.part(N), Model));
    return Value;
  }
  default:
    break;
  }
  return R.M.fresh(role::UnknownPointer);
}

/// The first tensor, not counting those known to be on the host if another
/// follows: ATen takes a scalar there beside a tensor on any device.
static Term leadingTensor(LibraryCall &C) {
  Terms &T = C.T;
  Term First = nullptr;
  for (const Operand &A : C.Arguments) {
    Term Value = A.Type.holdsTensors() ? get(C.R, A) : nullptr;
    if (Value && A.Type.is(TypeKind::List) &&
        A.Type.part().is(TypeKind::Tensor))
      Value = load(C.R, C.M.elementPlace(C.M.box(Value), T.number(0)),
                   A.Type.part());
    else if (!A.Type.is(TypeKind::Tensor))
      continue;
    if (partOf(T, Value, &TensorParts::Index) != T.number(-1))
      return Value;
    First = First ? First : Value;
  }
  return First;
}

/// False where a factory is given a size of zero, as for a placeholder.
static Term mayHaveElements(LibraryCall &C) {
  Terms &T = C.T;
  const Operand *Sizes = C.argument(Trait::SizesParameter);
  Term Contents = Sizes ? T.contentsOf(get(C.R, *Sizes)) : T.Absent;
  Term All = T.True;
  if (Contents->is(TermKind::Literal))
    for (Term Size : Contents->Operands)
      if (llvm::is_contained(leaves(Size), T.number(0)))
        All = T.mkAnd(All, T.toCondition(Size));
  return All;
}

/// An ATen op lays its result out like its inputs, or else contiguously.
static Term isResultDense(LibraryCall &C) {
  Terms &T = C.T;
  if (C.argument(Trait::StridesParameter) && C.argument(Trait::SizesParameter))
    return T.False;
  Term All = T.True;
  if (C.F.Effect != Effect::Create)
    for (const Operand &A : C.Arguments)
      if (A.Type.is(TypeKind::Tensor))
        All = T.mkAnd(All, T.map(T.toNumber(get(C.R, A)), [&](Term Leaf) {
          return isDense(T, partsOf(T, Leaf));
        }));
  return All;
}

/// A tensor on the CPU may pass beside them, as a scalar does.
static void requireOneGpu(LibraryCall &C) {
  Terms &T = C.T;
  llvm::SmallVector<Term> Earlier;
  for (const Operand &A : C.Arguments) {
    if (!A.Type.is(TypeKind::Tensor))
      continue;
    Term Index = partOf(T, get(C.R, A), &TensorParts::Index);
    for (Term Other : Earlier)
      C.M.require(T.implies(T.mkAnd(isGpu(T, Index), isGpu(T, Other)),
                            T.equal(Index, Other)));
    Earlier.push_back(Index);
  }
}

/// An elementwise op runs where its first GPU operand is. Any before that is a
/// scalar on the CPU.
static Term firstOnGpu(LibraryCall &C, Term Leader) {
  Terms &T = C.T;
  for (const Operand &A : C.Arguments) {
    if (!A.Type.is(TypeKind::Tensor))
      continue;
    Term Tensor = get(C.R, A);
    Term Own = partOf(T, Leader, &TensorParts::Index);
    Term Other = partOf(T, Tensor, &TensorParts::Index);
    Term Yields = T.mkAnd(T.mkNot(isGpu(T, Own)), isGpu(T, Other));
    if (Own == Other || Yields == T.False)
      continue;
    C.M.require(T.implies(
        Yields, T.map(partOf(T, Leader, &TensorParts::Identity), [&](Term Id) {
          return T.equal(rankOf(T, Id), T.number(0));
        })));
    Leader = T.ite(Yields, Tensor, Leader);
  }
  return Leader;
}

/// A tensor that `from_blob` was told is on the CPU passes that on, wherever
/// its own memory is.
static void followType(Terms &T, TensorParts &Parts) {
  if (Parts.Type == T.number(CpuType))
    Parts.Index = T.number(-1);
}

Term evalTensorOp(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  TypeRef Result = C.Result.Type;
  if (!Result.holdsTensors() || Result.is(TypeKind::Record) ||
      Result.is(TypeKind::Pointer))
    return evalConservatively(C);
  recordUse(R, tensorsIn(R, C.Arguments));

  bool IsElementwise = C.has(Trait::Elementwise);
  if (IsElementwise || C.has(Trait::RejectsTwoGpus))
    requireOneGpu(C);

  // An op in place, or with an `out` argument, returns the tensor it wrote.
  if (C.Result.IsPlace && Result.is(TypeKind::Tensor)) {
    for (size_t N = 0; N != C.Arguments.size(); ++N)
      if (C.type(N).is(TypeKind::Tensor) &&
          (C.isWritable(N) || C.F->HasObject)) {
        passOnAddresses(C, C.value(N));
        if (!C.F->HasObject)
          reshape(C, N);
        return C.place(N);
      }
  }

  if (Result.is(TypeKind::Tuple) && C.isWritable(0) && !C.F->HasObject) {
    Term Outputs = T.Absent;
    for (size_t N = 0; N != Result->Parts.size() && C.isWritable(N); ++N) {
      reshape(C, N);
      Outputs = T.withMember(Outputs, Result.partName(N), C.value(N));
    }
    return Outputs;
  }

  TensorParts Parts = hostTensor(T, R.M.fresh());
  Term Where = placement(C);
  if (Term Leader = leadingTensor(C)) {
    if (IsElementwise)
      Leader = firstOnGpu(C, Leader);
    Parts.Type = partOf(T, Leader, &TensorParts::Type);
    Parts.Index = partOf(T, Leader, &TensorParts::Index);
    Parts.PlacedAt = partOf(T, Leader, &TensorParts::PlacedAt);
    followType(T, Parts);
    R.M.require(partOf(T, Leader, &TensorParts::IsDefined));
  } else if (C.F->HasObject || (C.F.Effect != Effect::Create &&
                                llvm::any_of(C.Arguments, [](const Operand &A) {
                                  return A.Type.holdsTensors();
                                }))) {
    // It comes out of some other object, and is no factory's new tensor.
    return C.yield(R.M.fresh(role::UnknownPointer));
  } else {
    Parts.PlacedAt = T.number(R.Origins.add());
  }
  Parts.MayHaveData = mayHaveElements(C);
  Parts.IsMadeDense = Result.is(TypeKind::List) ? T.False : isResultDense(C);
  place(R, Parts, Where);
  Term Value = fill(R, Result, Parts);
  if (C.has(Trait::LastResultOnHost)) {
    TensorParts OnHost = hostTensor(T, R.M.fresh());
    OnHost.PlacedAt = T.number(R.Origins.add());
    Value = Result.is(TypeKind::Tuple)
                ? T.withMember(Value, Result.partName(Result->Parts.size() - 1),
                               makeTensor(T, OnHost))
                : makeTensor(T, OnHost);
  }
  if (Result.is(TypeKind::Tensor))
    passOnAddresses(C, Value);
  return C.yield(Value);
}

static Term fromBlob(LibraryCall &C) {
  RunContext &R = C.R;
  Terms &T = C.T;
  TensorParts Parts = hostTensor(T, R.M.fresh());
  Parts.PlacedAt = T.number(R.Origins.add());
  Term Where = placement(C);
  place(R, Parts, Where);
  Term Source = C.value(0);
  bool Copies = C.F.Effect == Effect::FromValues;
  bool SaysCpu = Parts.Type == T.number(CpuType) &&
                 llvm::any_of(C.Arguments, [](const Operand &A) {
                   return A.Type.is(TypeKind::Options);
                 });
  // Unless it is copied, the memory stays where it is, whatever the options
  // say.
  return C.yield(T.map(Source, [&](Term Leaf) {
    if (Leaf->is(TermKind::Data) && !Copies) {
      TensorParts Same = partsOf(T, Leaf->operand(0));
      Same.Identity = Parts.Identity;
      if (SaysCpu)
        Same.Type = Parts.Type;
      return makeTensor(T, Same);
    }
    // Without an index, nothing says where a pointer of unknown origin leads.
    bool IsUnknown = !Copies && C.type(0).is(TypeKind::Pointer) &&
                     !isOnHost(R, Leaf) &&
                     T.member(Where, "index") == T.number(-1);
    Term Tensor = makeTensor(T, IsUnknown ? partsOf(T, Parts.Identity) : Parts);
    R.M.storeWeakly(Tensor,
                    C.type(0).is(TypeKind::Pointer) || Leaf->is(TermKind::Data)
                        ? pointees(R, Leaf)
                        : Leaf);
    return Tensor;
  }));
}

Term evalCreate(LibraryCall &C) { return evalTensorOp(C); }

Term evalHeldTensor(LibraryCall &C) {
  llvm::SmallVector<Buffer> Held = tensorsIn(C.R, C.Arguments.front());
  Term Tensor =
      Held.empty() ? C.M.fresh(role::UnknownPointer) : Held.back().Tensor;
  for (const Buffer &B : Held)
    Tensor = C.T.ite(B.When, B.Tensor, Tensor);
  return C.yield(Tensor);
}

Term evalReadTensors(LibraryCall &C) {
  recordUse(C.R, tensorsIn(C.R, C.Arguments));
  return C.M.fresh();
}

Term evalEachInput(LibraryCall &C) {
  if (Term Each = eachInput(C))
    return C.yield(Each);
  return evalTensorOp(C);
}

Term evalContiguous(LibraryCall &C) {
  Terms &T = C.T;
  // Copies in one memory format are alike, so a chain of them stays small.
  Term Format = C.value(C.Arguments.size() - 1);
  Term Layout = Format->is(TermKind::Number) ? Format : C.M.fresh();
  return C.yield(T.map(touch(C), [&](Term Leaf) {
    TensorParts Parts = partsOf(T, Leaf);
    // A copy is pageable.
    Parts.IsPinned = C.F.Effect == Effect::Clone
                         ? T.False
                         : T.mkAnd(Parts.IsPinned, isDense(T, Parts));
    Parts.IsMadeDense = C.F.Effect == Effect::Contiguous || hasFormat(C)
                            ? T.True
                            : isDense(T, Parts);
    Parts.Identity = relaidOut(T, Parts.Identity, Layout);
    Parts.IsDefined = T.True;
    return makeTensor(T, Parts);
  }));
}

Term evalClone(LibraryCall &C) { return evalContiguous(C); }

Term evalView(LibraryCall &C) {
  Terms &T = C.T;
  if (!C.Result.Type.is(TypeKind::Tensor))
    return evalTensorOp(C);
  recordUse(C.R, tensorsIn(C.R, C.rest()));
  const Operand *Step = C.argument(Trait::StepParameter);
  bool StaysDense =
      C.F.Effect == Effect::DenseView ||
      (C.F.Effect == Effect::Subview && C.value(1) == T.number(0) &&
       (!Step || get(C.R, *Step) == T.number(1)));
  return C.yield(derive(C, [&](TensorParts &P) {
    // Where no view is possible, it is a copy, which is pageable.
    if (C.has(Trait::Copies))
      P.IsPinned = T.mkAnd(P.IsPinned, P.IsMadeDense);
    P.IsMadeDense = T.mkAnd(P.IsMadeDense, T.truth(StaysDense));
  }));
}

Term evalDenseView(LibraryCall &C) { return evalView(C); }

Term evalSubview(LibraryCall &C) { return evalView(C); }

Term evalReshape(LibraryCall &C) {
  if (C.type(0).is(TypeKind::Tensor))
    touch(C);
  reshape(C, 0);
  return C.Result.IsPlace ? C.place(0) : C.M.fresh();
}

Term evalTranspose(LibraryCall &C) { return evalReshape(C); }

Term evalMove(LibraryCall &C) {
  if (C.Arguments.size() > 1 && C.type(1).is(TypeKind::Tensor))
    return moveTo(C, deviceOfTensor(C.T, C.value(1)));
  return moveTo(C, placement(C));
}

Term evalLike(LibraryCall &C) {
  Terms &T = C.T;
  Term Where = placement(C);
  return C.yield(derive(C, [&](TensorParts &P) {
    P.Storage = P.Identity;
    P.IsMadeDense = T.mkOr(P.IsMadeDense, T.truth(hasFormat(C)));
    P.IsPinned = T.False;
    followType(T, P);
    place(C.R, P, Where);
  }));
}

Term evalMoveToCpu(LibraryCall &C) {
  Terms &T = C.T;
  return moveTo(C, makeDevice(T, T.number(CpuType), T.number(-1)));
}

Term evalMoveToGpu(LibraryCall &C) {
  Terms &T = C.T;
  return moveTo(C, makeDevice(T, T.number(CudaType), T.number(-1)));
}

/// Only the name that is used is updated. Any other may be the same object, or
/// only a view, so where the device changes its memory is in doubt.
Term evalSetData(LibraryCall &C) {
  Terms &T = C.T;
  Term NewDevice = partOf(T, C.value(1), &TensorParts::Index);
  for (auto [When, Old] : T.cases(T.toNumber(C.value(0)))) {
    TensorParts Parts = partsOf(T, Old);
    Term Moves = T.mkAnd(T.mkAnd(When, Parts.IsDefined),
                         T.mkNot(T.equal(Parts.Index, NewDevice)));
    Term Moved = C.M.flag(MovedFlag, slotOf(T, Parts.Storage));
    C.M.write(Moved, T.mkOr(T.toCondition(C.M.read(Moved)), Moves));
  }
  return evalAssign(C);
}

Term evalPin(LibraryCall &C) {
  return C.yield(derive(C, [&](TensorParts &P) { P.IsPinned = C.T.True; }));
}

Term evalCopyInto(LibraryCall &C) {
  recordUse(C.R, tensorsIn(C.R, C.Arguments));
  passOnAddresses(C, C.value(0));
  return C.yieldFirst();
}

Term evalFromBlob(LibraryCall &C) { return fromBlob(C); }

Term evalFromValues(LibraryCall &C) { return fromBlob(C); }

Term evalSetDataPointer(LibraryCall &C) {
  C.M.write(C.place(0), tensorAt(C.R, C.value(1)));
  return C.M.box(C.value(1));
}

Term evalAccessor(LibraryCall &C) {
  if (C.Result.Type.is(TypeKind::Tensor))
    return C.yield(derive(C, [](TensorParts &) {}));
  return dataPointer(C);
}

Term evalDataPointer(LibraryCall &C) { return evalAccessor(C); }

Term evalReadScalar(LibraryCall &C) {
  waitFor(C.R, touch(C, EventKind::ScalarUse));
  return C.M.fresh();
}

} // namespace samedev::analysis
