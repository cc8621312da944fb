// missing-guard: device work runs while another device may be current.

#include "checks/fixes/Plans.h"
#include "checks/queries/DeviceKind.h"
#include "checks/queries/Guarding.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

/// The guard that is in force when the fault happens, if there always is one.
static const Origin *wrongGuard(RuleContext &C, const Event &Work, Term Fault) {
  Terms &T = C.T;
  if (C.isPossible(Work, T.mkAnd(Fault, T.equal(Work.SetBy, T.number(-1)))))
    return nullptr;
  return C.originWhen(Work, Work.SetBy, Fault);
}

/// The guard must come before the stream is obtained, too.
static const StackFrame *outermostInvolved(RuleContext &C, const Event &Work) {
  const StackFrame *Frame = Work.Stack;
  for (auto [When, Stream] : Work.Streams)
    if (const Origin *Obtained = C.originOf(Stream);
        Obtained && Stream->is(role::Stream) &&
        Stream->operand(0) == Work.Current)
      Frame = commonFrame(Frame, Obtained->Stack);
  return Frame;
}

/// Whether the guard is on the right device, and only PyTorch undoes it.
static bool isUndoneByTorch(RuleContext &C, const Event &Work, Term Fault,
                            const Origin &Guard) {
  return Guard.Access == DeviceAccess::SetsCuda &&
         !C.isPossible(Work, C.T.mkAnd(Fault, C.T.mkNot(isPutOff(C.T))));
}

/// Whether each guard that can be in force has been reported as the wrong one.
static bool areGuardsReported(RuleContext &C, const Event &Work) {
  return llvm::all_of(leaves(Work.SetBy), [&](Term Mark) {
    const Origin *Guard = C.originOf(Mark);
    return Guard && Guard->Stack &&
           C.isReported(
               siteIn(namedFrame(commonFrame(Guard->Stack, Work.Stack)),
                      Guard->Stack, Guard->At));
  });
}

/// Work that gets no caller's tensor belongs on the device that was named for
/// its buffers.
static void checkNamedDevice(RuleContext &C, const Event &Work) {
  Terms &T = C.T;
  // A guard on a tensor makes it the buffer that is in the wrong place.
  Term IsJudged = T.map(Work.Current, [&](Term Device) {
    DeviceKind Kind = kindOfDevice(Device);
    return T.truth(Kind == DeviceKind::Ambient || Kind == DeviceKind::Named);
  });
  for (const Buffer &B : Work.Buffers) {
    if (kindOfDevice(B.Device) != DeviceKind::Named)
      continue;
    Term Fault =
        T.mkAnd(T.mkAnd(C.isLive(B), isGpu(T, B.Device)),
                T.mkAnd(T.mkAnd(IsJudged, C.onGpus(leaves(Work.Current))),
                        T.mkNot(T.equal(B.Device, Work.Current))));
    if (!C.isCertain(Work, Fault))
      continue;
    const Origin *Placed =
        C.originWhen(Work, partsOf(T, B.Tensor).PlacedAt, Fault);
    const StackFrame *Frame = outermostInvolved(C, Work);
    Frame = namedFrame(
        Placed && Placed->Stack ? commonFrame(Frame, Placed->Stack) : Frame);
    if (C.isReported(startOf(*Frame)))
      return;
    PendingFinding &D =
        C.report({&Work, Fault, Harm::ForeignMemory}, startOf(*Frame), Frame);
    D.Before = "no guard makes " + describeDevice(B.Device) + " current in ";
    D.Notes = notesFor(Work, "a buffer on it reaches " + Work.What + " here");
    return;
  }
}

/// A decorator's guard is for the first tensor, and so is right for any launch
/// once the tensors that lack a check have one.
static Term conflictsAreMended(RuleContext &C) {
  Terms &T = C.T;
  Term All = T.True;
  for (const Conflict &Each : C.conflicts())
    for (const TensorArgument *A :
         llvm::concat<const TensorArgument *const>(Each.Group, Each.Culprits))
      All = T.mkAnd(All, T.implies(A->IsPresent,
                                   T.equal(partsOf(T, A->Tensor).Index,
                                           T.symbol(role::Pure, "mended"))));
  return All;
}

void checkMissingGuard(RuleContext &C) {
  llvm::SmallVector<const StackFrame *> Guarded;
  for (const Event &Work : C.events(EventKind::Work)) {
    if (llvm::any_of(Guarded, [&](const StackFrame *Frame) {
          return commonFrame(Frame, Work.Stack) == Frame;
        }))
      continue;
    if (callersBuffers(Work).empty()) {
      checkNamedDevice(C, Work);
      continue;
    }
    // One fault of another op is enough for the verdict on this one.
    if (Work.InnerOp && llvm::any_of(C.Findings, [](const RuleFinding &F) {
          return F.Cause.At && F.Cause.At->InnerOp;
        }))
      continue;
    const bool IsPython = C.Op.Entry->File->PythonModule.has_value();
    Term Fault = C.T.mkAnd(isUnguarded(C, Work),
                           IsPython ? conflictsAreMended(C) : C.T.True);
    if (areGuardsReported(C, Work) || !C.isCertain(Work, Fault))
      continue;

    const TensorArgument &Tensor = C.mainTensorOf(Work);
    const Origin *Wrong = wrongGuard(C, Work, Fault);
    const StackFrame *Frame =
        Wrong ? namedFrame(commonFrame(Wrong->Stack, Work.Stack))
              : innermostWith(C.T, outermostInvolved(C, Work), {&Tensor});
    // A Python op tends to launch through many helpers, and one guard above
    // them serves them all.
    llvm::SmallVector<const Event *> Unguarded = {&Work};
    for (const Event &Later : C.events(EventKind::Work))
      if (IsPython && !Wrong && &Later > &Work &&
          Later.SetBy == C.T.number(-1) && !callersBuffers(Later).empty()) {
        Unguarded.push_back(&Later);
        Frame = innermostWith(C.T, commonFrame(Frame, Later.Stack), {&Tensor});
      }
    if (!Wrong)
      Guarded.push_back(Frame);
    Site Where =
        Wrong ? siteIn(Frame, Wrong->Stack, Wrong->At) : startOf(*Frame);
    if (C.isReported(Where))
      continue;

    std::string Name = localNames(C.T, *Frame, {&Tensor}).front();
    PendingFinding &D =
        C.report({&Work, Fault, Harm::ForeignMemory}, Where, Frame);
    if (!Wrong)
      D.Before = "no guard makes the device of '" + Name + "' current in ";
    else if (isUndoneByTorch(C, Work, Fault, *Wrong))
      D.Before =
          "this sets the device of '" + Name +
          "' for CUDA alone, and PyTorch may switch back to its own, in ";
    else
      D.Before =
          "this may switch to another device than that of '" + Name + "' in ";
    D.Notes = notesFor(Work, "its data reaches " + Work.What + " here");
    D.Tensors = {Tensor.Parameter};
    if (!Wrong)
      C.planFix([&C, Frame, IsPython, Unguarded] {
        return IsPython ? plan::enterDevice(C, *Frame, Unguarded)
                        : plan::addGuard(C, Frame, *Unguarded.front());
      });
  }
}

} // namespace samedev
