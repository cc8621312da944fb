// cached-device-state: a static or global keeps something that belongs to one
// device, and a later call on any device uses it.

#include "checks/analysis/pointers/GlobalValues.h"
#include "checks/queries/Guarding.h"
#include "checks/queries/KeptState.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

static Site siteOfGlobal(RuleContext &C, Term Global) {
  const GlobalVariable &G = C.P.global(Global->Number);
  return {G.File, G.Facts->Loc};
}

static void reportGlobal(RuleContext &C, Fault Cause, Term Global,
                         llvm::StringRef Problem, const std::string &Note) {
  const Event &Use = *Cause.At;
  const GlobalVariable &G = C.P.global(Global->Number);
  Site Where = siteOfGlobal(C, Global);
  if (C.isReported(Where))
    return;
  auto Writes = C.events(EventKind::GlobalStore);
  auto Write =
      llvm::find_if(Writes, [&](const Event &E) { return E.Global == Global; });
  PendingFinding &D =
      C.report(Cause, Where, Write == Writes.end() ? Use.Stack : Write->Stack);
  D.Before = "'" + G.Facts->Name + "' " + Problem.str() + ", in ";
  D.Notes = notesFor(Use, Note);
}

static void checkKeptValues(RuleContext &C, const Event &Work) {
  auto Stale = [&](const Case &Kept) {
    return Fault{&Work, whenStale(C, Work, Kept), Harm::StaleState};
  };
  std::string Note = "a later call hands it to " + Work.What + " here";
  for (const Case &Each : Work.Streams)
    if (isStale(C, Work, Each))
      reportGlobal(C, Stale(Each), globalIn(Each.Value),
                   "keeps one device's stream or handle for all devices", Note);
  for (const Case &Each : staleBuffers(C, Work))
    reportGlobal(C, Stale(Each), globalIn(Each.Value),
                 "keeps one device's buffer for all devices", Note);
  for (auto [When, Device] : C.T.cases(Work.Current))
    if (Term Global = globalOfDevice(Device);
        Global && isStale(C, Work, {When, Device->operand(0)}))
      reportGlobal(C, Stale({When, Device}), Global,
                   "keeps one device for all calls to switch to",
                   "a later call runs " + Work.What + " on it here");

  for (auto [Differs, Property] : earlyProperties(C, Work))
    if (const Event *Keep = storeOf(C, Property))
      reportGlobal(C, {&Work, Differs, Harm::ForeignProperty}, Keep->Global,
                   "keeps a property of whichever device was current first",
                   Note);
  llvm::StringRef Problem = "keeps one device's property for all devices";
  for (Term Property : propertiesOf(C, Work))
    if (const Event *Keep = storeOf(C, Property);
        Keep && !C.isReported(siteOfGlobal(C, Keep->Global)) &&
        isKeptForAll(C, *Keep, Work))
      reportGlobal(C, Stale({C.T.True, Property}), Keep->Global, Problem, Note);
  llvm::SmallVector<Term> Sources = sourcesOf(Work.condition());
  for (Term Source : llvm::concat<const Term>(Work.Sources, Sources))
    if (Source->is(role::LoadedProperty) &&
        !C.isReported(siteOfGlobal(C, Source->operand(0))) &&
        C.isPossible(Work, whenStale(C, Work, {C.T.True, Source})))
      reportGlobal(C, Stale({C.T.True, Source}), Source->operand(0), Problem,
                   Note);
}

void checkCachedDeviceState(RuleContext &C) {
  for (const Event &Work : C.events(EventKind::Work))
    checkKeptValues(C, Work);
  for (const Event &Setup : C.events(EventKind::Setup))
    for (Term Flag : onceFlagsOf(C, Setup))
      reportGlobal(
          C, {&Setup, C.T.True, Harm::SkippedSetup}, Flag,
          "lets a device's setup run once, and not once for each device",
          "'" + Setup.What + "' acts on the current device only");
}

} // namespace samedev
