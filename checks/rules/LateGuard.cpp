// late-guard: the guard is right, but something that the work uses was obtained
// for another device.

#include "checks/fixes/Plans.h"
#include "checks/queries/DeviceKind.h"
#include "checks/queries/Guarding.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

/// `Problem` is empty if the call is only too early.
static void reportObtained(RuleContext &C, Fault Cause, const Origin &Obtained,
                           llvm::StringRef Problem = {}) {
  const Event &Work = *Cause.At;
  bool IsTooEarly = Problem.empty();
  if (IsTooEarly)
    Problem = "is called before the guard";
  const Origin *Guard = C.originWhen(Work, Work.SetBy, C.T.True);
  // In Python, the guard tends to be in a decorator, which is no place for
  // this.
  const StackFrame *Frame = namedFrame(
      Obtained.At.isValid() && Obtained.At.File->PythonModule
          ? Obtained.Stack
          : commonFrame(Obtained.Stack, Guard ? Guard->Stack : Work.Stack));
  Site Where = siteIn(Frame, Obtained.Stack, Obtained.At);
  if (C.isReported(Where))
    return;
  PendingFinding &D = C.report(Cause, Where, Frame);
  D.Before =
      ("'" + model::unqualified(Obtained.Call) + "' " + Problem + " in ").str();
  if (Guard)
    D.Notes = {{positionOf(Guard->At), "the guard is here", {}}};
  llvm::append_range(D.Notes,
                     notesFor(Work, Work.What + " uses the result here"));
  if (Guard && IsTooEarly)
    C.planFix([&C, &Work, Frame, Guard, Where] {
      return plan::moveGuard(C, Work, siteIn(Frame, Guard->Stack, Guard->At),
                             Where);
    });
}

static constexpr llvm::StringRef ForAnother =
    "may be for another device than the guard";

static constexpr llvm::StringRef ForTorch =
    "answers for PyTorch's own current device, which the guard does not set,";

/// A guard that sets only CUDA's device does not help a later call either.
static llvm::StringRef whyAmbient(RuleContext &C, const Event &Work,
                                  Term Obtained) {
  bool FollowsGuard = llvm::any_of(leaves(Work.SetBy), [&](Term Mark) {
    const Origin *Guard = C.originOf(Mark);
    return Guard && Guard->Access == DeviceAccess::SetsCuda &&
           Mark->Number < Obtained->Number;
  });
  return FollowsGuard ? ForTorch : "";
}

static void checkProperties(RuleContext &C, const Event &Work) {
  for (auto [Differs, Property] : earlyProperties(C, Work))
    if (!yields(C, RuleId::LateGuard, Subject::EarlyProperty, {Work, Property}))
      reportObtained(C, {&Work, Differs, Harm::ForeignProperty},
                     *C.originOf(Property), whyAmbient(C, Work, Property));
  for (Term Property : propertiesOf(C, Work)) {
    if (yields(C, RuleId::LateGuard, Subject::Property, {Work, Property}))
      continue;
    const Origin &Query = *C.originOf(Property);
    for (auto [When, Device] : C.T.cases(Query.Device))
      if (Term Differs = Device->is(TermKind::Number)
                             ? differsFromGuard(C, Work, When, Device)
                             : nullptr)
        reportObtained(C, {&Work, Differs, Harm::ForeignProperty}, Query,
                       "asks about " + describeDevice(Device) +
                           ", which need not be the guard's device,");
  }
}

static void checkSetup(RuleContext &C, const Event &Work) {
  for (const Event &Setup : C.before(Work))
    if (Setup.Kind == EventKind::Setup && Setup.Current->is(role::Ambient))
      if (Term Differs =
              differsFromGuard(C, Work, Setup.BeforeLoops->All, Setup.Current);
          Differs && !yields(C, RuleId::LateGuard, Subject::Setup, {Setup}))
        reportObtained(C, {&Work, Differs, Harm::MissingSetup},
                       {Setup.Stack, Setup.At, Setup.What});
}

static void checkStream(RuleContext &C, const Event &Work, Term Used,
                        Term Stream) {
  Terms &T = C.T;
  Term Index = Stream->operand(0);
  for (auto [When, Device] : T.cases(Index)) {
    DeviceKind Kind = kindOfDevice(Device);
    // A stream that the caller passes is the caller's to get right.
    if (Kind == DeviceKind::Stream ||
        yields(C, RuleId::LateGuard, Subject::Device, {Work, Device}))
      continue;
    Term Differs = differsFromGuard(
        C, Work, T.mkAnd(T.mkAnd(Used, When), C.onGpus(leaves(Index))), Device);
    if (Differs && Kind == DeviceKind::Unknown)
      C.doubt(Work, "it is not known which device's stream " + Work.What +
                        " runs on");
    else if (Differs)
      reportObtained(C, {&Work, Differs, Harm::ForeignStream},
                     *C.originOf(Stream),
                     Kind == DeviceKind::Ambient ? whyAmbient(C, Work, Stream)
                                                 : ForAnother);
  }
}

void checkLateGuard(RuleContext &C) {
  for (const Event &Work : C.events(EventKind::Work)) {
    checkProperties(C, Work);
    checkSetup(C, Work);
    if (yields(C, RuleId::LateGuard, Subject::Streams, {Work}))
      continue;
    for (auto [Used, Stream] : Work.Streams)
      if (Stream->is(role::Stream) && C.originOf(Stream) &&
          Stream->operand(0) != Work.Current)
        checkStream(C, Work, Used, Stream);
  }
}

} // namespace samedev
