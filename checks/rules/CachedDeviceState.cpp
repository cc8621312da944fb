// cached-device-state: a static or global keeps something that belongs to one
// device, and a later call on any device uses it.

#include "checks/analysis/pointers/GlobalValues.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

/// Whether the value depends on which device the op runs on.
static bool dependsOnDevice(Term Value, const Event &E) {
  llvm::SmallVector<Term> Current = leaves(E.Current);
  bool Found = false;
  walk(Value, [&](Term A) {
    // The device that was current at first is the op's only if it stays so.
    Found |= A->is(Role::Ambient)
                 ? A == E.Current
                 : !globalOfDevice(A) && !A->IsEnumerated &&
                       (A->is(Role::Device) || A->is(TermKind::Stream) ||
                        llvm::is_contained(Current, A));
    // Whether it is a GPU at all does not tell two of them apart.
    bool IsSignTest = A->is(TermKind::Less) &&
                      A->operand(1)->is(TermKind::Number) &&
                      A->operand(1)->Number == 0;
    return !Found && !IsSignTest;
  });
  return Found;
}

static llvm::SmallVector<Term> globalsIn(Term Value) {
  llvm::SmallVector<Term> Globals;
  walk(Value, [&](Term A) {
    if (A->is(Role::Global))
      Globals.push_back(A);
    return true;
  });
  return Globals;
}

/// Whether a kept value is looked up by device, or by a key of unknown origin.
static bool hasKey(Term Kept, const Event &E) {
  bool IsUnknown = false;
  walk(Kept, [&](Term A) {
    IsUnknown |= A->is(Role::Unknown) || A->is(Role::Skolem) ||
                 A->is(TermKind::Absent) || A->is(TermKind::Opaque) ||
                 (A->is(Role::Counter) && E.Current->Mentions != 0);
    return !IsUnknown;
  });
  return IsUnknown || dependsOnDevice(Kept, E);
}

/// Whether a device is that of the global itself, or one that was kept beside
/// it. That of another kept tensor says nothing of it.
static bool speaksFor(Term Device, Term Global) {
  return llvm::any_of(leaves(Device), [&](Term Leaf) {
    Term Owner = globalOfDevice(Leaf);
    return Owner ? Owner == Global : !globalsIn(Leaf).empty();
  });
}

/// Whether, wherever the kept value is used, the op's device has been found to
/// equal one that was kept for it.
static bool matchesKeptDevice(RuleContext &C, const Event &E,
                              const Case &Kept) {
  Term When = Kept.When;
  bool Found = false;
  walk(C.T.mkAnd(When, E.condition()), [&](Term A) {
    auto Matches = [&](size_t Side) {
      return dependsOnDevice(A->operand(Side), E) &&
             speaksFor(A->operand(1 - Side), globalIn(Kept.Value));
    };
    Found |= A->is(TermKind::Equal) && (Matches(0) || Matches(1)) &&
             !C.isPossible(E, C.T.mkAnd(When, C.T.mkNot(A)));
    return !Found && A->isCondition();
  });
  return Found;
}

/// An op that serves only the first GPU needs no key.
static bool isStale(RuleContext &C, const Event &Work, const Case &Kept) {
  return globalIn(Kept.Value) && !hasKey(Kept.Value, Work) &&
         !matchesKeptDevice(C, Work, Kept) &&
         C.isPossible(Work,
                      C.T.mkAnd(Kept.When, C.T.toCondition(Work.Current)));
}

bool hasStaleStream(RuleContext &C, const Event &Work) {
  return llvm::any_of(Work.Streams,
                      [&](const Case &Each) { return isStale(C, Work, Each); });
}

const Event *storeOf(RuleContext &C, Term Property) {
  for (const Event &Keep : C.events(EventKind::GlobalStore))
    if (!Keep.KeepsDevice && llvm::is_contained(Keep.Sources, Property))
      return &Keep;
  return nullptr;
}

bool isKeptForAll(RuleContext &C, const Event &Keep, const Event &Work) {
  Terms &T = C.T;
  for (const Path *Step = Keep.Reached; Step->Before; Step = Step->Before)
    if (!globalsIn(Step->Last).empty() && !dependsOnDevice(Step->Last, Work) &&
        C.isPossible(Work,
                     T.mkAnd(T.mkAnd(Step->Before->All, T.mkNot(Step->Last)),
                             T.toCondition(Work.Current))))
      return true;
  return false;
}

static void report(RuleContext &C, Term Global, llvm::StringRef Problem,
                   const Event &Use, const std::string &Note) {
  const GlobalVariable &G = C.P.global(Global->Number);
  Site Where{G.File, G.Facts->Loc};
  if (C.isReported(Where))
    return;
  auto Writes = C.events(EventKind::GlobalStore);
  auto Write =
      llvm::find_if(Writes, [&](const Event &E) { return E.Global == Global; });
  PendingFinding &D =
      C.report(Where, Write == Writes.end() ? Use.Stack : Write->Stack);
  D.Before = "'" + G.Facts->Name + "' " + Problem.str() + ", in ";
  D.Notes = notesFor(Use, Note);
}

/// Whether what this call keeps in its place is on the host, pinned or empty.
static bool keepsNoGpuMemory(RuleContext &C, const Event &Work,
                             const Buffer &Kept) {
  return llvm::any_of(Work.Buffers, [&](const Buffer &B) {
    TensorParts Parts = partsOf(C.T, B.Tensor);
    return (Parts.Index == C.T.number(-1) || Parts.MayHaveData == C.T.False) &&
           Parts.IsDefined != C.T.False &&
           !C.isPossible(Work, C.T.mkAnd(B.When, Kept.When));
  });
}

llvm::SmallVector<Case> staleBuffers(RuleContext &C, const Event &Work) {
  auto &Known = C.answersFor(Work).StaleBuffers;
  if (Known)
    return llvm::to_vector(*Known);
  llvm::SmallVector<Case> Buffers(Work.GlobalPointers.begin(),
                                  Work.GlobalPointers.end());
  for (const Buffer &B : Work.Buffers)
    if (globalOfDevice(B.Device) && !keepsNoGpuMemory(C, Work, B))
      Buffers.push_back({C.isLive(B), B.Device->operand(0)});
  llvm::erase_if(Buffers,
                 [&](const Case &Each) { return !isStale(C, Work, Each); });
  Known.emplace(Buffers.begin(), Buffers.end());
  return Buffers;
}

static void checkWork(RuleContext &C, const Event &Work) {
  std::string Note = "a later call hands it to " + Work.What + " here";
  for (const Case &Each : Work.Streams)
    if (isStale(C, Work, Each))
      report(C, globalIn(Each.Value),
             "keeps one device's stream or handle for all devices", Work, Note);

  for (const Case &Each : staleBuffers(C, Work))
    report(C, globalIn(Each.Value), "keeps one device's buffer for all devices",
           Work, Note);
  for (auto [When, Device] : C.T.cases(Work.Current))
    if (Term Global = globalOfDevice(Device);
        Global && isStale(C, Work, {When, Device->operand(0)}))
      report(C, Global, "keeps one device for all calls to switch to", Work,
             "a later call runs " + Work.What + " on it here");

  for (Term Property : earlyProperties(C, Work))
    if (const Event *Keep = storeOf(C, Property))
      report(C, Keep->Global,
             "keeps a property of whichever device was current first", Work,
             Note);
  llvm::StringRef Problem = "keeps one device's property for all devices";
  for (Term Property : propertiesOf(C, Work))
    if (const Event *Keep = storeOf(C, Property);
        Keep && isKeptForAll(C, *Keep, Work))
      report(C, Keep->Global, Problem, Work, Note);
  llvm::SmallVector<Term> Sources = sourcesOf(Work.condition());
  for (Term Source : llvm::concat<const Term>(Work.Sources, Sources))
    if (Source->Name == LoadedProperty &&
        C.isPossible(Work, C.T.toCondition(Work.Current)))
      report(C, Source->operand(0), Problem, Work, Note);
}

static bool leadsTo(const Path *Step, const Path *End) {
  while (End->Length > Step->Length)
    End = End->Before;
  return End == Step;
}

/// Whether the write keeps what a device was asked, and so is no flag.
static bool isQueried(const Event &Keep) {
  return llvm::any_of(Keep.Sources,
                      [](Term Source) { return Source->is(Role::Property); });
}

/// A once-only flag is a global that is written as it is tested, or on the very
/// branch that it selects.
llvm::SmallVector<Term> onceFlagsOf(RuleContext &C, const Event &Setup) {
  llvm::SmallVector<Term> Flags;
  // A loop over the devices sets them all up.
  if (Setup.Current->Mentions != 0)
    return Flags;
  for (const Path *Step = Setup.Reached; Step->Before; Step = Step->Before) {
    llvm::SmallVector<Term> Globals = globalsIn(Step->Last);
    if (Globals.empty() || dependsOnDevice(Step->Last, Setup))
      continue;
    auto Skips = [&](const Event &Exit) {
      return C.isPossible(Exit,
                          C.T.mkAnd(Step->Before->All, C.T.mkNot(Step->Last)));
    };
    for (const Event &Keep : C.events(EventKind::GlobalStore))
      if (llvm::is_contained(Globals, Keep.Global) && !Keep.KeepsDevice &&
          !isQueried(Keep) &&
          (leadsTo(Step, Keep.Reached) || Keep.Reached == Step->Before) &&
          C.isReachable(Setup) &&
          llvm::any_of(C.events(EventKind::Exit), Skips))
        Flags.push_back(Keep.Global);
  }
  return Flags;
}

void checkCachedDeviceState(RuleContext &C) {
  for (const Event &Work : C.events(EventKind::Work))
    checkWork(C, Work);
  for (const Event &Setup : C.events(EventKind::Setup))
    for (Term Flag : onceFlagsOf(C, Setup))
      report(C, Flag,
             "lets a device's setup run once, and not once for each device",
             Setup, "'" + Setup.What + "' acts on the current device only");
}

} // namespace samedev
