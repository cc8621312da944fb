// late-guard: the guard is right, but something that the work uses was obtained
// for another device.

#include "checks/rules/Context.h"
#include "checks/rules/repair/Choose.h"

namespace samedev {

using namespace analysis;

/// Whether the work is guarded, and `Device` can be another than the guard's.
static bool mayDiffer(RuleContext &C, const Event &Work, Term When,
                      Term Device) {
  Terms &T = C.T;
  // A check against the current device serves as a guard.
  Term IsGuarded = RuleContext::ofCaller(Work).empty()
                       ? T.negation(T.equal(Work.SetBy, T.number(-1)))
                       : T.True;
  Term Fault = T.both(T.both(When, IsGuarded),
                      T.negation(T.equal(Device, Work.Current)));
  // Tensors on the CPU, and a guard on the wrong device, are other faults.
  return C.isPossible(Work,
                      T.both(Fault, T.both(C.onGpus(Device),
                                           C.onGpus(leaves(Work.Current))))) &&
         !C.isPossible(Work, isUnguarded(C, Work));
}

llvm::SmallVector<Term> earlyProperties(RuleContext &C, const Event &Work) {
  auto &Known = C.answersFor(Work).EarlyProperties;
  if (Known)
    return llvm::to_vector(*Known);
  // One that decides whether the work runs is used by it too.
  llvm::SmallSetVector<Term, 4> Sources(llvm::from_range, Work.Sources);
  Sources.insert_range(sourcesOf(Work.condition()));
  llvm::SmallVector<Term> Early;
  for (Term Source : Sources)
    if (const Landmark *Query = C.landmarkOf(Source))
      for (auto [When, Device] : C.T.cases(Query->Device))
        if (Device->is(Role::Ambient) &&
            mayDiffer(C, Work, C.T.both(When, C.onGpus(leaves(Query->Device))),
                      Device))
          Early.push_back(Source);
  Known.emplace(Early.begin(), Early.end());
  return Early;
}

static constexpr llvm::StringLiteral TooEarly = "is called before the guard";

static void report(RuleContext &C, const Event &Work, const Landmark &Obtained,
                   llvm::StringRef Problem) {
  const Landmark *Guard = C.landmarkWhen(Work, Work.SetBy, C.T.True);
  const Activation *Frame = namedFrame(
      commonFrame(Obtained.Stack, Guard ? Guard->Stack : Work.Stack));
  Site Where = siteIn(Frame, Obtained.Stack, Obtained.At);
  if (C.isReported(Where))
    return;
  Draft &D = C.report(Where, Frame);
  D.Before =
      ("'" + model::unqualified(Obtained.Call) + "' " + Problem + " in ").str();
  if (Guard)
    D.Notes = {{positionOf(Guard->At), "the guard is here", {}}};
  llvm::append_range(D.Notes,
                     notesFor(Work, Work.What + " uses the result here"));
  if (Guard && Problem == TooEarly)
    C.offer([&C, &Work, Frame, Guard, Where] {
      return repair::moveGuard(C, Work, siteIn(Frame, Guard->Stack, Guard->At),
                               Where);
    });
}

/// Whether a stream's device is one whose mismatch is this rule's to report.
static bool isJudged(RuleContext &C, Term Device) {
  if (callerTensorOf(Device))
    return C.conflicts().empty();
  return Device->is(Role::Ambient) || Device->is(TermKind::Number);
}

void checkLateGuard(RuleContext &C) {
  Terms &T = C.T;
  for (const Event &Work : C.events(EventKind::Work)) {
    for (Term Property : earlyProperties(C, Work))
      if (!keeperOf(C, Property))
        report(C, Work, *C.landmarkOf(Property), TooEarly);
    // Setup that runs only once is `cached-device-state`'s.
    for (const Event &Setup : C.before(Work))
      if (Setup.Kind == EventKind::Setup && Setup.Current->is(Role::Ambient) &&
          mayDiffer(C, Work, Setup.BeforeLoops->All, Setup.Current) &&
          onceFlagsOf(C, Setup).empty())
        report(C, Work, {Setup.Stack, Setup.At, Setup.What}, TooEarly);
    if (hasStaleStream(C, Work))
      continue;
    for (auto [Used, Stream] : Work.Streams) {
      if (!Stream->is(TermKind::Stream) || !C.landmarkOf(Stream) ||
          Stream->operand(0) == Work.Current)
        continue;
      for (auto [When, Device] : T.cases(Stream->operand(0)))
        if (isJudged(C, Device) &&
            mayDiffer(C, Work,
                      T.both(T.both(Used, When),
                             C.onGpus(leaves(Stream->operand(0)))),
                      Device))
          report(C, Work, *C.landmarkOf(Stream),
                 Device->is(Role::Ambient)
                     ? llvm::StringRef(TooEarly)
                     : "may be for another device than the guard");
    }
  }
}

} // namespace samedev
