// ambient-allocation: a buffer that meets the caller's tensors was allocated on
// a device that need not be theirs.

#include "checks/analysis/pointers/GlobalValues.h"
#include "checks/queries/DeviceKind.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

/// Whether the op chose the device with no regard to any tensor.
static bool isChosen(Term Device) {
  DeviceKind Kind = kindOfDevice(Device);
  return Kind == DeviceKind::Ambient || Kind == DeviceKind::Named;
}

/// Options of unknown origin may hold index -1, but need not.
static bool hasKnownDevice(Term Index) {
  return llvm::all_of(leaves(Index), [](Term Device) {
    DeviceKind Kind = kindOfDevice(Device);
    return Kind != DeviceKind::Unknown && Kind != DeviceKind::Static;
  });
}

/// The condition on which the device is not current, where the current one's
/// origin is among these.
static Term isNotCurrent(RuleContext &C, const Event &Work, Term Device,
                         llvm::ArrayRef<DeviceKind> Kinds) {
  Terms &T = C.T;
  Term Applies = T.map(Work.Current, [&](Term Current) {
    return T.truth(llvm::is_contained(Kinds, kindOfDevice(Current)));
  });
  return T.mkAnd(T.mkAnd(Applies, C.onGpus(leaves(Work.Current))),
                 T.mkNot(T.equal(Device, Work.Current)));
}

/// The condition on which the device is not the one that the work is about.
static Term isElsewhere(RuleContext &C, const Event &Work, Term Device) {
  using enum DeviceKind;
  Terms &T = C.T;
  llvm::SmallVector<Buffer> Tensors = callersBuffers(Work);
  // A guard names the work's device even if no caller's tensor is passed. If a
  // named device lacks its guard, that is `missing-guard`'s.
  if (Tensors.empty()) {
    if (kindOfDevice(Device) == Unknown)
      return isNotCurrent(C, Work, Device, {Ambient, Tensor, Named, Unknown});
    return kindOfDevice(Device) == Ambient
               ? isNotCurrent(C, Work, Device, {Tensor, Named, Unknown})
               : isNotCurrent(C, Work, Device, {Tensor, Unknown});
  }
  Term Any = T.False;
  Term None = T.True;
  for (const Buffer &B : Tensors) {
    Any = T.mkOr(Any, T.mkAnd(C.isLive(B), isGpu(T, B.Device)));
    None = T.mkAnd(None, T.implies(B.When, T.mkNot(T.equal(B.Device, Device))));
  }
  if (yields(C, RuleId::AmbientAllocation, Subject::Device, {Work, Device}))
    return T.False;
  return T.mkAnd(Any, None);
}

/// What a static keeps for each device is taken to be on that device. And what
/// this call keeps there shows what an earlier one did, if it holds no device.
static bool isKeptSafely(RuleContext &C, Term Device) {
  Term Global =
      globalIn(Device->is(role::AsNumber) ? Device->operand(0) : Device);
  auto Writes = llvm::make_filter_range(
      C.events(EventKind::GlobalStore),
      [&](const Event &E) { return E.Global == Global; });
  return Global &&
         (Device->IsRelevant ||
          (!Writes.empty() && llvm::none_of(Writes, [](const Event &E) {
            return E.KeepsDevice;
          })));
}

/// One doubt is enough for an op, so it yields whether it has raised one.
static bool doubtUnknownDevices(RuleContext &C, const Event &Work) {
  Terms &T = C.T;
  Term Any = T.False;
  for (const Buffer &B : Work.Buffers)
    if (kindOfDevice(B.Device) == DeviceKind::Unknown &&
        !isKeptSafely(C, B.Device))
      Any = T.mkOr(Any, T.mkAnd(T.mkAnd(C.isLive(B), isGpu(T, B.Device)),
                                isElsewhere(C, Work, B.Device)));
  if (!C.isPossible(Work, Any))
    return false;
  C.doubt(Work, "it is not known on which device a buffer that reaches " +
                    Work.What + " is");
  return true;
}

static void checkAllocations(RuleContext &C, const Event &Work) {
  Terms &T = C.T;
  llvm::SmallVector<std::pair<const Buffer *, Term>> Suspects;
  Term Any = T.False;
  for (const Buffer &B : Work.Buffers)
    if (isChosen(B.Device) && hasKnownDevice(partsOf(T, B.Tensor).Index)) {
      Term Fault =
          T.mkAnd(T.mkAnd(B.When, C.onGpus(leaves(partsOf(T, B.Tensor).Index))),
                  isElsewhere(C, Work, B.Device));
      Suspects.emplace_back(&B, T.mkAnd(Fault, C.isLive(B)));
      Any = T.mkOr(Any, Fault);
    }
  // One question settles nearly all work.
  if (!C.isPossible(Work, Any))
    return;

  llvm::erase_if(Suspects, [&](const auto &Each) {
    return yields(C, RuleId::AmbientAllocation, Subject::Buffer,
                  {Work, nullptr, Each.first});
  });

  Arguments Tensors;
  if (!callersBuffers(Work).empty())
    Tensors.push_back(&C.mainTensorOf(Work));
  // A helper that has none of the tensors cannot know their device.
  auto Blame = [&](const Origin &Placed) -> Origin {
    if (!Placed.Stack)
      return Placed;
    const StackFrame *Frame = innermostWith(T, Placed.Stack, Tensors);
    return {Frame, siteIn(Frame, Placed.Stack, Placed.At), {}};
  };
  for (auto [B, Fault] : Suspects) {
    Term Marks = partsOf(T, B->Tensor).PlacedAt;
    if (const Origin *Only = C.originOf(Marks);
        (Only && C.isReported(Blame(*Only).At)) || !C.isCertain(Work, Fault))
      continue;
    const Origin *Placed = C.originWhen(Work, Marks, Fault);
    Origin Where = Blame(Placed ? *Placed : Origin{Work.Stack, Work.At, {}});
    if (C.isReported(Where.At))
      continue;
    PendingFinding &D =
        C.report({&Work, Fault, Harm::ForeignMemory}, Where.At, Where.Stack);
    D.Before = "a buffer is allocated on " + describeDevice(B->Device) +
               ", which need not be the tensors' device, in ";
    if (Placed && positionOf(Placed->At) != D.Where)
      D.Notes = {{positionOf(Placed->At), "it is allocated here", {}}};
    llvm::append_range(D.Notes,
                       notesFor(Work, "it reaches " + Work.What + " here"));
    D.Tensors = parametersOf(Tensors);
  }
}

void checkAmbientAllocation(RuleContext &C) {
  bool HasDoubt = false;
  for (const Event &Work : C.events(EventKind::Work)) {
    checkAllocations(C, Work);
    HasDoubt = HasDoubt || doubtUnknownDevices(C, Work);
  }
}

} // namespace samedev
