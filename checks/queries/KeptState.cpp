#include "checks/queries/KeptState.h"
#include "checks/analysis/pointers/GlobalValues.h"

namespace samedev {

using namespace analysis;

/// Whether the value depends on which device the op runs on.
static bool dependsOnDevice(Term Value, const Event &E) {
  llvm::SmallVector<Term> Current = leaves(E.Current);
  bool Found = false;
  walk(Value, [&](Term A) {
    // The device that was current at first is the op's only if it stays so.
    Found |= A->is(role::Ambient)
                 ? A == E.Current
                 : !globalOfDevice(A) && !A->IsEnumerated &&
                       (A->is(role::Device) || A->is(role::Stream) ||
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
    if (A->is(role::Global))
      Globals.push_back(A);
    return true;
  });
  return Globals;
}

/// Whether a kept value is looked up by device, or by a key of unknown origin.
static bool hasKey(Term Kept, const Event &E) {
  bool IsUnknown = false;
  walk(Kept, [&](Term A) {
    IsUnknown |= A->is(role::Unknown) || A->is(role::Skolem) ||
                 A->is(TermKind::Absent) || A->is(TermKind::Opaque) ||
                 (A->is(role::Counter) && E.Current->Mentions != 0);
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
static bool matchesKeptDevice(OpQueries &C, const Event &E, const Case &Kept) {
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

/// An op that serves only the first GPU needs no key. Nor does one that takes
/// no tensor, and switches to the device of what it keeps.
Term whenStale(OpQueries &C, const Event &Work, const Case &Kept) {
  Terms &T = C.T;
  Term Stale = T.mkAnd(Kept.When, T.toCondition(Work.Current));
  if (!C.Op.Arguments.empty() || !Kept.Value->is(TermKind::Symbol))
    return Stale;
  Term Own = partsOf(T, Kept.Value).Index;
  return llvm::is_contained(leaves(Work.Current), Own)
             ? T.mkAnd(Stale, T.mkAnd(isGpu(T, Own),
                                      T.mkNot(T.equal(Own, Work.Current))))
             : Stale;
}

bool isStale(OpQueries &C, const Event &Work, const Case &Kept) {
  return globalIn(Kept.Value) && !hasKey(Kept.Value, Work) &&
         !matchesKeptDevice(C, Work, Kept) &&
         C.isPossible(Work, whenStale(C, Work, Kept));
}

bool hasStaleStream(OpQueries &C, const Event &Work) {
  return llvm::any_of(Work.Streams,
                      [&](const Case &Each) { return isStale(C, Work, Each); });
}

const Event *storeOf(OpQueries &C, Term Property) {
  for (const Event &Keep : C.events(EventKind::GlobalStore))
    if (!Keep.KeepsDevice && llvm::is_contained(Keep.Sources, Property))
      return &Keep;
  return nullptr;
}

bool isKeptForAll(OpQueries &C, const Event &Keep, const Event &Work) {
  Terms &T = C.T;
  // A memoized function looks at nothing but its key.
  if (Keep.IsUnconditional && !Keep.KeepsDevice)
    return C.isPossible(Work, T.toCondition(Work.Current));
  for (const Path *Step = Keep.Reached; Step->Before; Step = Step->Before)
    if (!globalsIn(Step->Last).empty() && !dependsOnDevice(Step->Last, Work) &&
        C.isPossible(Work,
                     T.mkAnd(T.mkAnd(Step->Before->All, T.mkNot(Step->Last)),
                             T.toCondition(Work.Current))))
      return true;
  return false;
}

/// Whether what this call keeps in its place is on the host, pinned or empty.
static bool keepsNoGpuMemory(OpQueries &C, const Event &Work,
                             const Buffer &Kept) {
  return llvm::any_of(Work.Buffers, [&](const Buffer &B) {
    TensorParts Parts = partsOf(C.T, B.Tensor);
    return (Parts.Index == C.T.number(-1) || Parts.MayHaveData == C.T.False) &&
           Parts.IsDefined != C.T.False &&
           !C.isPossible(Work, C.T.mkAnd(B.When, Kept.When));
  });
}

llvm::SmallVector<Case> staleBuffers(OpQueries &C, const Event &Work) {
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

static bool leadsTo(const Path *Step, const Path *End) {
  while (End->Length > Step->Length)
    End = End->Before;
  return End == Step;
}

/// Whether the write keeps what a device was asked, and so is no flag.
static bool isQueried(const Event &Keep) {
  return llvm::any_of(Keep.Sources,
                      [](Term Source) { return Source->is(role::Property); });
}

/// A once-only flag is a global that is written as it is tested, or on the very
/// branch that it selects.
llvm::SmallVector<Term> onceFlagsOf(OpQueries &C, const Event &Setup) {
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

} // namespace samedev
