// missing-guard: device work runs while another device may be current.

#include "checks/analysis/Remembered.h"
#include "checks/rules/Context.h"
#include "checks/rules/repair/Choose.h"

namespace samedev {

using namespace analysis;

/// Whether the check that some conflict calls for would tie the guarded tensor
/// to one of the work's.
static bool awaitsCheck(RuleContext &C, const Event &Work,
                        const TensorArgument &Guarded) {
  llvm::SmallPtrSet<const TensorArgument *, 8> Tied;
  bool IsOwn = false;
  for (const Conflict &Each : C.conflicts()) {
    Tied.insert_range(Each.Culprits);
    Tied.insert_range(Each.Group);
    IsOwn |= Each.Work == &Work;
  }
  // Of a list, only arbitrary elements are looked at, and the guard may be on
  // another.
  if (C.involves(Work, Guarded))
    return IsOwn;
  return Tied.contains(&Guarded) &&
         llvm::any_of(Tied, [&](const TensorArgument *A) {
           return C.involves(Work, *A);
         });
}

Term isUnguarded(RuleContext &C, const Event &Work) {
  Term &Fault = C.answersFor(Work).IsUnguarded;
  if (Fault)
    return Fault;
  Terms &T = C.T;
  llvm::SmallVector<Buffer> Buffers = RuleContext::ofCaller(Work);
  Fault = T.False;
  for (const Buffer &B : Buffers)
    Fault = T.either(Fault, C.isLive(B));
  for (const Buffer &B : Buffers) {
    TensorParts Parts = partsOf(T, B.Tensor);
    Term IsExempt =
        T.either(Parts.IsPinned, T.equal(Parts.Type, T.number(MetaType)));
    // No guard could help a tensor on the host.
    Term IsElsewhere =
        T.both(isGpu(T, B.Device), T.negation(T.equal(B.Device, Work.Current)));
    Fault = T.both(
        Fault, T.implies(T.both(B.When, T.negation(IsExempt)), IsElsewhere));
  }
  // A guard on a tensor that is only not checked against the work's is right
  // once it is, and that has a finding of its own. So has one on what a static
  // keeps, unless that has a device key.
  for (auto [When, Device] : T.cases(Work.Current))
    if (Term Guarded = callerTensorOf(Device);
        Guarded ? awaitsCheck(C, Work, C.argumentOf(Guarded))
                : globalOfDevice(Device) != nullptr)
      Fault = T.both(Fault, T.both(T.negation(When), isGpu(T, Device)));
  return Fault;
}

/// The guard that is in force when the fault happens, if there always is one.
static const Landmark *wrongGuard(RuleContext &C, const Event &Work,
                                  Term Fault) {
  Terms &T = C.T;
  if (C.isPossible(Work, T.both(Fault, T.equal(Work.SetBy, T.number(-1)))))
    return nullptr;
  return C.landmarkWhen(Work, Work.SetBy, Fault);
}

/// The guard must come before the stream is obtained, too.
static const Activation *outermostInvolved(RuleContext &C, const Event &Work) {
  const Activation *Frame = Work.Stack;
  for (auto [When, Stream] : Work.Streams)
    if (const Landmark *Obtained = C.landmarkOf(Stream);
        Obtained && Stream->is(TermKind::Stream) &&
        Stream->operand(0) == Work.Current)
      Frame = commonFrame(Frame, Obtained->Stack);
  return Frame;
}

void checkMissingGuard(RuleContext &C) {

  llvm::SmallVector<const Activation *> Guarded;
  for (const Event &Work : C.events(EventKind::Work)) {
    if (llvm::any_of(Guarded, [&](const Activation *Frame) {
          return commonFrame(Frame, Work.Stack) == Frame;
        }))
      continue;
    Term Fault = isUnguarded(C, Work);
    if (!C.isCertain(Work, Fault))
      continue;

    const TensorArgument &Tensor = C.mainTensorOf(Work);
    const Landmark *Wrong = wrongGuard(C, Work, Fault);
    const Activation *Frame =
        Wrong ? namedFrame(commonFrame(Wrong->Stack, Work.Stack))
              : innermostWith(C.T, outermostInvolved(C, Work), {&Tensor});
    if (!Wrong)
      Guarded.push_back(Frame);
    Site Where =
        Wrong ? siteIn(Frame, Wrong->Stack, Wrong->At) : startOf(*Frame);
    if (C.isReported(Where))
      continue;

    std::string Name = localNames(C.T, *Frame, {&Tensor}).front();
    Draft &D = C.report(Where, Frame);
    D.Before = Wrong
                   ? "this may switch to another device than that of '" + Name +
                         "' in "
                   : "no guard makes the device of '" + Name + "' current in ";
    D.Notes = notesFor(Work, "its data reaches " + Work.What + " here");
    D.Tensors = {Tensor.Parameter};
    if (std::optional<LocalName> Local = localName(C.T, *Frame, Tensor);
        !Wrong && Local && Local->IsPlain)
      D.Suggestion = {D.Where,
                      "const c10::DeviceGuard guard(" + Name + ".device()); "};
    if (!Wrong)
      C.offer([&C, Frame, &Work] { return repair::addGuard(C, Frame, Work); });
  }
}

} // namespace samedev
