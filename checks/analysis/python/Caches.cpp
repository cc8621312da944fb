// What one call leaves for later ones: in a global, a field, a dict or a
// memoized function. A run starts from the state of the first call. If it keeps
// something that belongs to a device, the op is run again, and may then find
// there a value of that form which an earlier call left.

#include "checks/analysis/python/Effects.h"

namespace samedev::analysis::python {

std::optional<Slot> slotIn(Context &C, Term Place, StringRef Field) {
  if (C.isSettingUp() || !Place->is(TermKind::Heap))
    return std::nullopt;
  if (const auto It = C.Constructed.find(Place); It != C.Constructed.end())
    return Slot{("made " + llvm::Twine(It->second) + "." + Field).str(),
                C.ConstructedOwner};
  const int64_t Number = Place->operand(0)->Number;
  const auto It = C.Loaded.Owners.find(Number);
  if (Number >= 0 || It == C.Loaded.Owners.end())
    return std::nullopt;
  return Slot{("loaded " + llvm::Twine(Number) + "." + Field).str(),
              C.T.symbol(role::Global, C.R.P.global(It->second).Facts->Name, {},
                         It->second)};
}

/// The devices that a key tells apart. A tensor is a key for its own.
static llvm::SmallVector<Term> devicesInKey(Terms &T, Term Key) {
  llvm::SmallVector<Term> Devices;
  if (Key)
    walk(Key, [&](Term A) {
      if (A->is(role::Tensor))
        llvm::append_range(Devices, leaves(partsOf(T, A).Index));
      const bool IsDevice = A->is(role::Device) || A->is(role::Ambient) ||
                            A->is(role::Stream) || A->is(role::AsNumber) ||
                            isCallers(A);
      if (IsDevice && (A->IsRelevant || A->is(role::Stream)))
        Devices.push_back(A);
      return !IsDevice && !A->isCondition() && !A->is(role::Tensor) &&
             (!A->is(TermKind::Symbol) || A->Name == "formatted");
    });
  llvm::erase_if(Devices, [](Term Each) { return Each->IsEnumerated; });
  return Devices;
}

/// Whether an earlier call's value could matter where the first call's does
/// not.
static bool isWorthRecalling(Terms &T, Term Value) {
  bool Found = false;
  bool HasObjects = false;
  walk(Value, [&](Term A) {
    HasObjects |= A->is(TermKind::Heap);
    Found |= A->is(role::Stream) || A->is(role::Property) ||
             A->is(type::Kernel) ||
             (A->is(role::Tensor) && partsOf(T, A).Index != T.number(-1));
    return !A->is(role::Tensor) && !A->is(type::Kernel);
  });
  return Found && !HasObjects;
}

/// A value of the form of `Model`, which may be a term of another run. `Keyed`
/// is a part of a global, and so is `Shared`, which no device selects.
/// Tensors that the model has on one device are on one, as `Placed` notes.
static Term earlierLike(Context &C, Term Model, Term Keyed, Term Shared,
                        llvm::DenseMap<Term, Term> &Placed) {
  Terms &T = C.T;
  const llvm::SmallVector<Term> Choices = leaves(Model);
  const Term *Object = llvm::find_if(Choices, [](Term Leaf) {
    return !Leaf->IsScalar && !Leaf->is(type::None) &&
           !Leaf->is(TermKind::Absent);
  });
  if (Object == Choices.end())
    return Keyed;
  Term Leaf = *Object;
  if (Leaf->is(role::Tensor) || Leaf->is(TermKind::Data)) {
    TensorParts Parts = partsOf(T, Keyed);
    Parts.IsDefined = T.True;
    if (Model->is(role::Tensor)) {
      const TensorParts First = partsOf(
          T, Placed.try_emplace(partsOf(T, Model).Index, Keyed).first->second);
      std::tie(Parts.Type, Parts.Index) = std::tie(First.Type, First.Index);
    }
    return Leaf->is(TermKind::Data) ? pointerInto(T, Parts)
                                    : makeTensor(T, Parts);
  }
  // The caller's stream changes from call to call, also on one device.
  if (Leaf->is(role::Stream) || Leaf->is(type::Stream))
    return T.object(type::Stream, Leaf->is(role::SideStream) ? Keyed : Shared);
  if (Leaf->is(type::Kernel)) {
    // What Triton has compiled belongs to a device, which the key must hold.
    const bool LacksKey = Launcher(Leaf->Number) == Launcher::Triton &&
                          Leaf->HasSources && !Keyed->IsRelevant;
    return named(T, type::Kernel, Leaf->Name,
                 {imported(C, Leaf->operand(0)), T.Absent,
                  LacksKey
                      ? T.symbol(role::LoadedProperty, "", rootOf(Keyed), -1)
                      : Keyed},
                 Leaf->Number);
  }
  if (!Leaf->is(type::Tuple))
    return Keyed;
  llvm::SmallVector<Term> Parts;
  for (auto [Index, Part] : llvm::enumerate(Leaf->Operands)) {
    const std::string Name = std::to_string(Index);
    Parts.push_back(earlierLike(C, Part, T.member(Keyed, Name),
                                T.member(Shared, Name), Placed));
  }
  return tuple(T, Parts);
}

/// When an earlier call has left something under the key, and what.
static Case earlier(Context &C, const Slot &From, Term Model, Term Key) {
  Terms &T = C.T;
  Term Shared = T.member(From.Owner, From.Name);
  Term Keyed = Shared;
  for (Term Device : devicesInKey(T, Key)) {
    Keyed = T.symbol(role::Element, "", {Keyed, Device});
    if (Device->is(role::Stream))
      Shared = Keyed;
  }
  llvm::DenseMap<Term, Term> Placed;
  return {T.toCondition(T.symbol(role::Pure, "was kept", Keyed)),
          earlierLike(C, Model, Keyed, Shared, Placed)};
}

Term recall(Context &C, const Slot &From, Term Present, Term Key) {
  Terms &T = C.T;
  const auto It = C.Found.Kept.find(From.Name);
  if (It == C.Found.Kept.end() || !It->second)
    return Present;
  const auto [WasKept, Value] = earlier(C, From, It->second, Key);
  Term IsOld = Key ? T.mkNot(isPresent(T, Present))
                   : T.mkNot(T.toCondition(C.M.read(C.M.flag(From.Name))));
  return T.ite(T.mkAnd(IsOld, WasKept), Value, Present);
}

static void recordStore(Context &C, const Slot &To, Term Value, Term Key) {
  if (Event *E = C.R.Log.record(EventKind::GlobalStore)) {
    E->Global = To.Owner;
    llvm::append_range(E->Sources, sourcesOf(Value));
    walk(Value, [&](Term A) {
      if (A->is(type::Tuple) || A->is(type::Kernel))
        for (Term Part : A->Operands)
          llvm::append_range(E->Sources, sourcesOf(Part));
      return !A->IsScalar && !A->is(role::Tensor);
    });
    E->KeepsDevice = !devicesInKey(C.T, Key).empty();
  }
}

/// What is made from a module's parameters is as much its own as they are.
static bool isModulesOwn(Context &C, Term Value) {
  Term Tensor = mergeTensors(C, Value);
  return Tensor &&
         llvm::all_of(leaves(partsOf(C.T, Tensor).Index), [](Term Device) {
           Term Owner = callerTensorOf(Device);
           return Owner && rootOf(Owner)->is(role::This);
         });
}

void keep(Context &C, const Slot &To, Term Value, Term Key) {
  const bool IsWorth =
      isWorthRecalling(C.T, Value) &&
      !(To.Owner == C.ConstructedOwner && isModulesOwn(C, Value));
  if (const auto [It, IsNew] = C.Found.Kept.try_emplace(To.Name, nullptr);
      IsWorth && !It->second) {
    It->second = Value;
    C.IsStale = true;
  } else if (IsNew) {
    // It has been read as a switch that others set.
    C.IsStale |= StringRef(To.Name).starts_with("global ");
  }
  if (!Key)
    C.M.write(C.M.flag(To.Name), C.T.True);
  if (IsWorth)
    recordStore(C, To, Value, Key);
}

Term callMemoized(Context &C, Term Memoized, const Arguments &A) {
  Terms &T = C.T;
  Term Result = call(C, Memoized->operand(0), A);
  const std::optional<Slot> Cache = slotIn(C, Memoized->operand(1));
  if (!Cache || !C.M.isLive() || !isWorthRecalling(T, Result))
    return Result;
  Term Key = tuple(T, A.all());
  const auto [WasKept, Value] = earlier(C, *Cache, Result, Key);
  const bool HoldsMemory = Value != T.member(Cache->Owner, Cache->Name) &&
                           !Value->is(type::Kernel) && !Value->IsScalar;
  // A number or a kernel is the same to the rules, whichever call made it.
  return C.M.branch(
      WasKept, [&] { return HoldsMemory ? Value : Result; },
      [&] {
        recordStore(C, *Cache, Result, Key);
        C.R.Log.trace().Events.back().IsUnconditional = true;
        return Result;
      });
}

Term evalMemoize(Context &C, const Arguments &A) {
  if (!A.get(0) || !isDefinition(A.get(0)))
    return library(C.T, A.Name);
  return C.T.object(type::Memoized, {A.get(0), allocate(C, C.T.Absent)});
}

} // namespace samedev::analysis::python
