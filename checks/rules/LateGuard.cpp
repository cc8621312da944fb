// late-guard: the guard is right, but something that the work uses was obtained
// for another device.

#include "checks/fixes/Plans.h"
#include "checks/queries/DeviceKind.h"
#include "checks/rules/OpRules.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace samedev {

using namespace analysis;

/// Whether the work is guarded, and `Device` can be another than the guard's.
static bool mayDiffer(RuleContext &C, const Event &Work, Term When,
                      Term Device) {
  Terms &T = C.T;
  // A check against the current device serves as a guard.
  Term IsGuarded = RuleContext::ofCaller(Work).empty()
                       ? T.mkNot(T.equal(Work.SetBy, T.number(-1)))
                       : T.True;
  Term Fault =
      T.mkAnd(T.mkAnd(When, IsGuarded), T.mkNot(T.equal(Device, Work.Current)));
  // Tensors on the CPU, and a guard on the wrong device, are other faults.
  return C.isPossible(
             Work, T.mkAnd(Fault, T.mkAnd(C.onGpus(Device),
                                          C.onGpus(leaves(Work.Current))))) &&
         !C.isPossible(Work, isUnguarded(C, Work));
}

/// Whether one place asks about several fixed devices, as an unrolled loop
/// does.
static bool isOneOfMany(RuleContext &C, const Origin &Query) {
  return Query.Device->is(TermKind::Number) &&
         llvm::any_of(C.Origins, [&](const Origin &Other) {
           return Other.Device && Other.Device != Query.Device &&
                  Other.Device->is(TermKind::Number) &&
                  Other.At.File == Query.At.File &&
                  Other.At.Loc == Query.At.Loc;
         });
}

llvm::SmallVector<Term> propertiesOf(RuleContext &C, const Event &Work) {
  llvm::SmallSetVector<Term, 4> Sources(llvm::from_range, Work.Sources);
  Sources.insert_range(sourcesOf(Work.condition()));
  return llvm::filter_to_vector(Sources, [&](Term Source) {
    const Origin *Query = C.originOf(Source);
    return Query && !isOneOfMany(C, *Query) &&
           llvm::none_of(leaves(Query->Device), [](Term Device) {
             return Device->Mentions != 0 && !callerTensorOf(Device);
           });
  });
}

llvm::SmallVector<Term> earlyProperties(RuleContext &C, const Event &Work) {
  auto &Known = C.answersFor(Work).EarlyProperties;
  if (Known)
    return llvm::to_vector(*Known);
  llvm::SmallVector<Term> Early;
  for (Term Property : propertiesOf(C, Work)) {
    Term Asked = C.originOf(Property)->Device;
    for (auto [When, Device] : C.T.cases(Asked))
      if (Device->is(Role::Ambient) &&
          mayDiffer(C, Work, C.T.mkAnd(When, C.onGpus(leaves(Asked))), Device))
        Early.push_back(Property);
  }
  Known.emplace(Early.begin(), Early.end());
  return Early;
}

static constexpr llvm::StringRef TooEarly = "is called before the guard";

static void report(RuleContext &C, const Event &Work, const Origin &Obtained,
                   llvm::StringRef Problem) {
  const Origin *Guard = C.originWhen(Work, Work.SetBy, C.T.True);
  const StackFrame *Frame = namedFrame(
      commonFrame(Obtained.Stack, Guard ? Guard->Stack : Work.Stack));
  Site Where = siteIn(Frame, Obtained.Stack, Obtained.At);
  if (C.isReported(Where))
    return;
  PendingFinding &D = C.report(Where, Frame);
  D.Before =
      ("'" + model::unqualified(Obtained.Call) + "' " + Problem + " in ").str();
  if (Guard)
    D.Notes = {{positionOf(Guard->At), "the guard is here", {}}};
  llvm::append_range(D.Notes,
                     notesFor(Work, Work.What + " uses the result here"));
  if (Guard && Problem == TooEarly)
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
  return FollowsGuard ? ForTorch : TooEarly;
}

static void checkProperties(RuleContext &C, const Event &Work) {
  for (Term Property : earlyProperties(C, Work))
    if (!storeOf(C, Property))
      report(C, Work, *C.originOf(Property), whyAmbient(C, Work, Property));
  for (Term Property : propertiesOf(C, Work)) {
    const Origin &Query = *C.originOf(Property);
    if (const Event *Keep = storeOf(C, Property);
        Keep && isKeptForAll(C, *Keep, Work))
      continue;
    for (auto [When, Device] : C.T.cases(Query.Device))
      if (Device->is(TermKind::Number) && mayDiffer(C, Work, When, Device))
        report(C, Work, Query,
               "asks about " + describeDevice(Device) +
                   ", which need not be the guard's device,");
  }
}

static void checkStream(RuleContext &C, const Event &Work, Term Used,
                        Term Stream) {
  Terms &T = C.T;
  Term Index = Stream->operand(0);
  for (auto [When, Device] : T.cases(Index)) {
    DeviceKind Kind = kindOfDevice(Device);
    // Tensors that may disagree, and what a static keeps, have their own rules.
    if (Kind == DeviceKind::Stream || Kind == DeviceKind::Static ||
        (Kind == DeviceKind::Tensor && !C.conflicts().empty()) ||
        !mayDiffer(C, Work,
                   T.mkAnd(T.mkAnd(Used, When), C.onGpus(leaves(Index))),
                   Device))
      continue;
    if (Kind == DeviceKind::Unknown)
      C.doubt(Work, "it is not known which device's stream " + Work.What +
                        " runs on");
    else
      report(C, Work, *C.originOf(Stream),
             Kind == DeviceKind::Ambient ? whyAmbient(C, Work, Stream)
                                         : ForAnother);
  }
}

void checkLateGuard(RuleContext &C) {
  for (const Event &Work : C.events(EventKind::Work)) {
    checkProperties(C, Work);
    // Setup that runs only once is `cached-device-state`'s.
    for (const Event &Setup : C.before(Work))
      if (Setup.Kind == EventKind::Setup && Setup.Current->is(Role::Ambient) &&
          mayDiffer(C, Work, Setup.BeforeLoops->All, Setup.Current) &&
          onceFlagsOf(C, Setup).empty())
        report(C, Work, {Setup.Stack, Setup.At, Setup.What}, TooEarly);
    if (hasStaleStream(C, Work))
      continue;
    for (auto [Used, Stream] : Work.Streams)
      if (Stream->is(TermKind::Stream) && C.originOf(Stream) &&
          Stream->operand(0) != Work.Current)
        checkStream(C, Work, Used, Stream);
  }
}

} // namespace samedev
