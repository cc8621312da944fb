#include "checks/rules/UnjudgedCode.h"
#include "checks/link/Omissions.h"
#include "checks/link/References.h"
#include "checks/queries/Frames.h"
#include <deque>
#include <set>

namespace samedev {

using namespace analysis;
using facts::FunctionKind;

static constexpr size_t MaxNotes = 5;

namespace {

/// Why a function can run, though no op's run went through it.
struct Cause {
  /// The function that the finding is on. Null if it is on the first launch.
  const LinkedFunction *Subject = nullptr;
  /// Empty if another finding says it.
  std::string Why;
  std::optional<Note> Remark = {};
  /// Whether it is that the function runs as the extension is loaded.
  bool IsLoading = false;
  std::map<Position, const LinkedFunction *> Launches = {};
};

class Ledger {
public:
  explicit Ledger(const Program &P) : P(P) {}

  /// What such a function calls was run, or is on a path that cannot be taken.
  void addJudged(llvm::ArrayRef<int64_t> Indices) {
    for (int64_t Index : Indices)
      Followed.insert(&P.function(Index));
    for (size_t Next = 0; Next != Followed.size(); ++Next)
      for (const Reference &Each : referencesOf(P, *Followed[Next]))
        if (Each.IsCall && Each.Target->MayLaunch &&
            Each.Target->is(FunctionKind::Defined))
          Followed.insert(Each.Target);
    for (const LinkedFunction *F : Followed)
      Symbols[(*F)->LinkName].push_back(F);
  }

  bool isOpen(const LinkedFunction &F) const {
    return F.MayLaunch && !P.isBorrowed(*F.File) && !Followed.contains(&F) &&
           !CauseOf.contains(&F) &&
           llvm::none_of(
               Symbols.lookup(F->LinkName.empty() ? "(none)" : F->LinkName),
               [&](const LinkedFunction *Other) { return Other->isCopyOf(F); });
  }

  Cause &newCause(Cause C) { return Causes.emplace_back(std::move(C)); }

  /// Puts the function, and all that it refers to, down to the cause.
  void blame(const LinkedFunction &Root, Cause &C) {
    llvm::SmallVector<const LinkedFunction *> Pending = {&Root};
    std::vector<Reference> HandedOn;
    while (!Pending.empty()) {
      const LinkedFunction &F = *Pending.pop_back_val();
      if (!isOpen(F))
        continue;
      CauseOf[&F] = &C;
      for (const Reference &Each : referencesOf(P, F))
        if (C.IsLoading && !Each.IsCall)
          HandedOn.push_back(Each);
        else
          Pending.push_back(Each.Target);
    }
    for (const Reference &Each : HandedOn)
      blameReference(Each);
  }

  void blameRoot(const LinkedFunction &F, std::string Why,
                 std::optional<Note> Remark = {}) {
    if (isOpen(F))
      blame(F, newCause({&F, std::move(Why), std::move(Remark)}));
  }

  void blameReference(const Reference &R) {
    const LinkedFunction &F = *R.Target;
    if (F.is(FunctionKind::Broken))
      blameRoot(F, "it did not compile",
                Note{positionOf({F.File, F->ErrorLoc}), F->Error, {}});
    else
      blameRoot(F, "it is handed on or stored, and no op was seen to call it",
                Note{positionOf(R.At), "it gets out here", {}});
  }

  void blameWhatJudgedCodeHandsOn() {
    for (const LinkedFunction *F : Followed)
      for (const Reference &Each : referencesOf(P, *F))
        blameReference(Each);
  }

  LaunchLedger close();

private:
  /// Whether the function leads to a launch by calls alone.
  bool callsLaunch(const LinkedFunction &F) {
    auto [It, IsNew] = CallsLaunch.try_emplace(&F, false);
    if (!IsNew || !F.MayLaunch)
      return It->second;
    bool Does = !launchesIn(P, F).empty() ||
                llvm::any_of(referencesOf(P, F), [&](const Reference &R) {
                  return R.IsCall && callsLaunch(*R.Target);
                });
    return CallsLaunch[&F] = Does;
  }

  /// A launcher that an op has used well may still be misused here, so such a
  /// call counts as a launch.
  llvm::SmallVector<Site> unjudgedLaunches(const LinkedFunction &F) {
    llvm::SmallVector<Site> Found = launchesIn(P, F);
    for (const Reference &R : referencesOf(P, F))
      if (R.IsCall && !CauseOf.contains(R.Target) && callsLaunch(*R.Target))
        Found.push_back(R.At);
    return Found;
  }

  const Program &P;
  llvm::DenseMap<const LinkedFunction *, bool> CallsLaunch;
  llvm::SetVector<const LinkedFunction *> Followed;
  llvm::StringMap<llvm::SmallVector<const LinkedFunction *, 1>> Symbols;
  llvm::DenseMap<const LinkedFunction *, Cause *> CauseOf;
  std::deque<Cause> Causes;
};

} // namespace

static PendingFinding draftAt(Position Where, std::string Function,
                              std::string Message) {
  PendingFinding D;
  D.Rule = RuleId::UnjudgedCode;
  D.Where = std::move(Where);
  D.Function = std::move(Function);
  D.Before = std::move(Message);
  return D;
}

static PendingFinding describe(const Cause &C) {

  const auto &[First, Home] = *C.Launches.begin();
  const LinkedFunction &F = C.Subject ? *C.Subject : *Home;
  std::string Name = F->IsLambda ? "this lambda" : "'" + F->Name + "'";
  PendingFinding D =
      C.Subject ? draftAt(positionOf(F.site()), F->Name,
                          "what " + Name + " launches is not judged: " + C.Why)
                : draftAt(First, F->Name, "launches are not judged: " + C.Why);
  if (C.Remark)
    D.Notes.push_back(*C.Remark);
  for (const Position &Where : llvm::make_first_range(C.Launches))
    if (Where != D.Where && D.Notes.size() < MaxNotes)
      D.Notes.push_back({Where, "this launch is not judged", {}});
  return D;
}

LaunchLedger Ledger::close() {
  using enum LaunchState;
  std::map<Position, LaunchState> Sites;
  for (const facts::FileFacts &File : P.files())
    for (const facts::Location &Loc : File.Launches)
      Sites.try_emplace(positionOf({&File, Loc}), Dead);
  for (const LinkedFunction &F : P.functions()) {
    if (!F.MayLaunch)
      continue;
    Cause *C = CauseOf.lookup(&F);
    LaunchState Own = C ? Unjudged : Followed.contains(&F) ? Judged : Dead;
    for (Site Launch :
         C && !C->Why.empty() ? unjudgedLaunches(F) : launchesIn(P, F)) {
      LaunchState &Shared = Sites[positionOf(Launch)];
      if (C && Shared != Unjudged)
        C->Launches.try_emplace(positionOf(Launch), &F);
      Shared = std::max(Shared, Own);
    }
  }

  LaunchLedger Result;
  for (const auto &[Where, State] : Sites)
    Result.Sites.push_back({Where, State});
  for (const Cause &C : Causes)
    if (!C.Why.empty() && !C.Launches.empty())
      Result.Findings.push_back(describe(C));
  return Result;
}

LaunchCounts closeLedger(LaunchLedger &Whole) {
  std::map<Position, LaunchState> Sites;
  std::set<std::pair<std::string, uint32_t>> JudgedLines;
  for (const auto &[Where, State] : Whole.Sites) {
    Sites[Where] = std::max(Sites[Where], State);
    if (State == LaunchState::Judged)
      JudgedLines.emplace(Where.Path, Where.Line);
  }
  LaunchCounts Counts;
  for (const LaunchState Each : llvm::make_second_range(Sites))
    ++(Each == LaunchState::Dead     ? Counts.Dead
       : Each == LaunchState::Judged ? Counts.Judged
                                     : Counts.Unjudged);

  // What one module skips, another may compile.
  std::map<Position, const OmittedCode *> Omitted;
  for (const OmittedCode &Code : Whole.Omitted)
    if (!JudgedLines.contains({Code.Where.Path, Code.Where.Line}))
      Omitted.try_emplace(Code.Where, &Code);
  // All that is left out for want of the same macros is one finding.
  std::map<std::vector<std::string>, size_t> FindingFor;
  for (const auto &[Where, Code] : Omitted) {
    Counts.Unjudged += Code->Launches;
    auto [It, IsNew] =
        FindingFor.try_emplace(Code->Macros, Whole.Findings.size());
    if (IsNew || Code->Macros.empty())
      Whole.Findings.push_back(draftAt(Where, "", Code->Message));
    else if (std::vector<Note> &Notes = Whole.Findings[It->second].Notes;
             Notes.size() < MaxNotes)
      Notes.push_back({Where, "this is skipped too", {}});
  }
  return Counts;
}

static bool mayName(const facts::Omission &Code, const LinkedFunction &F) {
  return Code.Names.empty()
             ? Code.Launches == 0
             : llvm::is_contained(Code.Names, model::unqualified(F->Name));
}

static llvm::SmallVector<const LinkedFunction *> runAtLoad(const Program &P) {
  llvm::SmallVector<const LinkedFunction *> Found;
  for (const GlobalVariable &G : P.globals())
    if (G.Facts->RunsAtLoad && G.Facts->Initializer)
      Found.push_back(&P.function(*G.File, *G.Facts->Initializer));
  for (const LinkedFunction &F : P.functions())
    if (F->RunsAtLoad || F.takesRegistrar())
      Found.push_back(&F);
  return Found;
}

LaunchLedger accountForLaunches(
    const Program &P, const OpCoverage &Covered,
    llvm::function_ref<std::optional<Position>(llvm::StringRef)> MentionOf) {
  Ledger L(P);
  L.addJudged(Covered.Followed);
  Cause &Reported = L.newCause({});
  for (int64_t Index : Covered.Doubted)
    L.blame(P.function(Index), Reported);
  if (Covered.LacksOps) {
    Cause &NoOp = L.newCause({nullptr, "no op was found that leads to them"});
    for (const LinkedFunction &F : P.functions())
      L.blame(F, NoOp);
  }

  L.blameWhatJudgedCodeHandsOn();
  for (const LinkedFunction *F : runAtLoad(P))
    if (L.isOpen(*F))
      L.blame(*F, L.newCause({nullptr,
                              "they run as the extension is loaded",
                              {},
                              /*IsLoading=*/true}));
  for (const LinkedFunction &F : P.functions())
    if (F->IsExported && F->Overrides.empty())
      L.blameRoot(F, "it is exported with C linkage, and no op calls it");

  std::vector<OmittedCode> Omitted;
  std::set<Position> Seen;
  for (const auto &[File, Code] : findOmissions(P)) {
    const Position Where = positionOf({File, Code->Loc});
    if (!Seen.insert(Where).second)
      continue;
    Omitted.push_back({Where, Code->Message, Code->Launches, Code->Macros});
    for (const LinkedFunction &F : P.functions())
      if (L.isOpen(F) && mayName(*Code, F))
        L.blame(F, Reported);
  }

  // Code that did not compile may call anything that it can name.
  llvm::SmallPtrSet<const facts::FileFacts *, 4> Spoilt;
  for (const LinkedFunction &F : P.functions())
    if (F.is(FunctionKind::Broken))
      Spoilt.insert(F.File);
  bool AnyFailed = llvm::any_of(P.files(), [](const facts::FileFacts &File) {
    return File.Failed.has_value();
  });
  Cause &Unseen =
      L.newCause({nullptr, "code that did not compile may lead to them"});
  for (const LinkedFunction &F : P.functions()) {
    if (!L.isOpen(F))
      continue;
    if (Spoilt.contains(F.File) ||
        (!F->LinkName.empty() && (AnyFailed || !Spoilt.empty())))
      L.blame(F, Unseen);
    else if (auto Mention = F->LinkName.empty()
                                ? std::nullopt
                                : MentionOf(model::unqualified(F->Name)))
      L.blameRoot(F, "a source that is not part of this run names it",
                  Note{*Mention, "it is named here", {}});
  }

  LaunchLedger Result = L.close();
  Result.Omitted = std::move(Omitted);
  return Result;
}

} // namespace samedev
