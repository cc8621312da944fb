// Judges the ops in parallel, and merges their verdicts into one report.

#include "checks/lint/Lint.h"
#include "checks/lint/Isolation.h"
#include "checks/lint/VerdictCache.h"
#include "checks/rules/UnjudgedCode.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <set>

namespace samedev {

using namespace analysis;

static void judgeAll(const Extension &E, llvm::ArrayRef<Registration> Ops,
                     const LintOptions &Options, VerdictCache &Known,
                     CachedVerdicts &Earlier, std::vector<Verdict> &All,
                     OpCoverage &Covered) {
  std::vector<OpResult> Each(Ops.size());
  std::vector<const Registration *> Open;
  for (auto [Op, Outcome] : llvm::zip_equal(Ops, Each))
    if (const OpResult *Kept = Known.find(Op))
      Outcome = *Kept;
    else
      Open.push_back(&Op);
  Earlier.Judged += Open.size();
  Earlier.Reused += Ops.size() - Open.size();
  llvm::DenseSet<const Registration *> Died;
  judgeInWorkers(E, Open, Options,
                 [&](const Registration &Op, OpResult Outcome, bool HasDied) {
                   Each[&Op - Ops.data()] = std::move(Outcome);
                   if (HasDied)
                     Died.insert(&Op);
                 });
  for (auto [Op, Outcome] : llvm::zip_equal(Ops, Each)) {
    if (!Died.contains(&Op))
      Known.keep(Op, Outcome);
    Covered.HasOps = true;
    llvm::append_range(Covered.Followed, Outcome.Followed);
    llvm::append_range(Covered.Doubted, Outcome.Doubted);
    llvm::move(Outcome.Verdicts, std::back_inserter(All));
  }
}

/// Sorts the verdicts, and unites those on one op: a backward pass that several
/// ops set up, or a registration in a header that several files include.
static void uniteRepeats(std::vector<Verdict> &All) {
  std::map<std::tuple<std::string, std::string, Position, Position>, Verdict>
      United;
  for (Verdict &V : All) {
    const Op &S = V.Subject;
    auto [It, IsNew] =
        United.try_emplace({S.Name, S.DispatchKey, S.Defined,
                            V.IsBackward ? Position() : S.Registered});
    Verdict &Kept = It->second;
    if (IsNew) {
      Kept = std::move(V);
      continue;
    }
    Kept.Subject.HasDeviceWork |= V.Subject.HasDeviceWork;
    if (V.Subject.Status == OpStatus::Violated ||
        (V.Subject.Status == OpStatus::Unverified &&
         Kept.Subject.Status == OpStatus::Verified)) {
      Kept.Subject.Status = V.Subject.Status;
      Kept.Subject.Tensors = std::move(V.Subject.Tensors);
    }
    llvm::move(V.Findings, std::back_inserter(Kept.Findings));
    llvm::append_range(Kept.Broken, V.Broken);
  }
  All.clear();
  llvm::move(llvm::make_second_range(United), std::back_inserter(All));
}

/// Tells apart the ops, or the findings, that would otherwise share a name.
static std::string numbered(llvm::StringMap<unsigned> &Uses,
                            const std::string &Name) {
  unsigned Count = ++Uses[Name];
  return Count == 1 ? Name : Name + "#" + std::to_string(Count);
}

static std::string nameOps(const Report &R, const Finding &F) {
  constexpr size_t MaxNamed = 3;
  if (F.Ops.empty())
    return "";
  llvm::SetVector<llvm::StringRef> Distinct;
  for (const AffectedOp &Each : F.Ops)
    Distinct.insert(R.Ops[Each.Op].Name);
  const std::vector<std::string> Names(Distinct.begin(), Distinct.end());
  if (Names.size() > MaxNamed)
    return llvm::formatv("op '{0}' and {1} others", Names.front(),
                         Names.size() - 1);
  return (Names.size() == 1 ? "op " : "ops ") + quotedList(Names);
}

namespace {

/// The findings that have one root cause.
struct Cause {
  /// The one that names the most tensors, whose suggestion fixes the most.
  const PendingFinding *Widest = nullptr;
  std::vector<std::string> Names;
  std::vector<AffectedOp> Ops;
  std::set<Position> Uses;
  /// One that suits them all.
  std::optional<plan::FixPlan> Plan;
};

} // namespace

static void addOnce(std::vector<std::string> &Names,
                    llvm::ArrayRef<std::string> More) {
  for (const std::string &Name : More)
    if (!llvm::is_contained(Names, Name))
      Names.push_back(Name);
}

/// `OfNoOp` are the findings that are about the sources as a whole.
static void addFindings(llvm::ArrayRef<Verdict> All,
                        llvm::ArrayRef<PendingFinding> OfNoOp, Report &R) {
  std::map<std::tuple<Position, std::string, std::string>, Cause> Causes;
  for (const PendingFinding &D : OfNoOp)
    Causes[{D.Where, D.Rule, D.Before}].Widest = &D;
  for (auto [Index, V] : llvm::enumerate(All))
    for (const PendingFinding &D : V.Findings) {
      Cause &C = Causes[{D.Where, D.Rule, D.After}];
      if (C.Widest)
        C.Plan = plan::unite(std::move(C.Plan), D.Plan);
      else
        C.Plan = D.Plan;
      if (!C.Widest || D.Names.size() > C.Widest->Names.size())
        C.Widest = &D;
      addOnce(C.Names, D.Names);
      C.Uses.insert(D.Uses.begin(), D.Uses.end());
      if (C.Ops.empty() || C.Ops.back().Op != Index)
        C.Ops.push_back({Index, {}});
      addOnce(C.Ops.back().Tensors, D.Tensors);
    }

  llvm::StringMap<unsigned> Uses;
  for (const Cause &C : llvm::make_second_range(Causes)) {
    const PendingFinding &D = *C.Widest;
    Finding F{D.Rule, D.Where, D.Function, "", "", D.FixIt, D.Notes, C.Ops};
    for (const AffectedOp &Each : C.Ops) {
      const Verdict &V = All[Each.Op];
      F.Notes.push_back({V.Subject.Registered,
                         llvm::formatv("'{0}' is {1} here", V.Subject.Name,
                                       V.IsBackward ? "set up" : "registered"),
                         {}});
    }
    const std::string &Format =
        C.Names.size() == 1 ? D.Word.One : D.Word.Several;
    std::string Before =
        Format.empty()
            ? D.Before
            : llvm::formatv(Format.c_str(), quotedList(C.Names)).str();
    F.Message = llvm::join_items("", Before, nameOps(R, F), D.After);
    F.Names = C.Names;
    F.Uses.assign(C.Uses.begin(), C.Uses.end());
    F.Plan = C.Plan;
    F.Detail = D.Before + D.After;
    std::string Identity =
        numbered(Uses, llvm::join_items('\n', D.Rule,
                                        llvm::sys::path::filename(D.Where.Path),
                                        D.Function, Before, D.After));
    F.Fingerprint = llvm::utohexstr(llvm::xxh3_64bits(Identity),
                                    /*LowerCase=*/true, /*Width=*/16);
    R.Findings.push_back(std::move(F));
  }
}

static void noteRuntime(const Program &P, Report &R) {
  bool HasRuntime = llvm::any_of(P.functions(), [](const LinkedFunction &F) {
    return F.Effect == model::Effect::PackCheck ||
           F.Effect == model::Effect::PackGuard;
  });
  for (Finding &F : R.Findings)
    if (F.Plan)
      F.Plan->HasRuntime = HasRuntime;
}

static void addFailures(llvm::ArrayRef<facts::FileFacts> Files,
                        llvm::ArrayRef<FailedFile> Broken, Report &R) {
  std::map<std::string, facts::Failure> Failed;
  for (const facts::FileFacts &File : Files)
    if (File.Failed)
      Failed.try_emplace(File.Path, *File.Failed);
  for (const FailedFile &File : Broken)
    Failed.try_emplace(File.Path, File.Reason);
  for (auto &[Path, Reason] : Failed)
    R.Failed.push_back({Path, std::move(Reason)});
  R.AnalysedFiles = Files.size() - R.Failed.size();
}

static Report lintHere(llvm::ArrayRef<facts::FileFacts> Files,
                       const LintOptions &Options, CachedVerdicts &Earlier,
                       const Loader &Modules) {
  Program P(Files);
  std::vector<Verdict> All;
  const std::unique_ptr<Extension> E = Modules.load(P, All);
  const auto Known = std::make_unique<VerdictCache>(*E, Earlier);

  OpCoverage Covered;
  std::vector<Registration> Ops;
  for (auto [Index, Each] : llvm::enumerate(E->Ops))
    if (!Options.IsPartial || !llvm::binary_search(E->Orphans, Index))
      Ops.push_back(Each);
  judgeAll(*E, Ops, Options, *Known, Earlier, All, Covered);
  std::set<Position> Applied;
  for (const Verdict &V : All)
    Applied.insert(V.Applied.begin(), V.Applied.end());
  std::vector<Registration> Unapplied = E->AutogradFunctions;
  llvm::erase_if(Unapplied, [&](const Registration &Forward) {
    return Options.IsPartial || Applied.contains(positionOf(Forward.At));
  });
  judgeAll(*E, Unapplied, Options, *Known, Earlier, All, Covered);
  Earlier.Bytes = Known->bytes();
  uniteRepeats(All);

  Report R;
  llvm::StringMap<unsigned> Uses;
  std::vector<FailedFile> Broken;
  for (const LinkedFunction *F : E->Broken)
    Broken.push_back(failureOf(*F));
  for (const Verdict &V : All) {
    Op &Subject = R.Ops.emplace_back(V.Subject);
    Subject.Id = numbered(Uses, Subject.DispatchKey.empty()
                                    ? Subject.Name
                                    : Subject.Name + "/" + Subject.DispatchKey);
    llvm::append_range(Broken, V.Broken);
  }
  LaunchLedger Launches = accountForLaunches(P, Covered, Options.MentionOf);
  R.Launches = Launches.Counts;
  // Absent files may hold the ops that lead to any launch.
  if (Options.IsPartial ||
      !llvm::is_contained(Options.Rules, findRule(UnjudgedCodeRule)))
    Launches.Findings.clear();
  addFindings(All, Launches.Findings, R);
  noteRuntime(P, R);
  addFailures(Files, Broken, R);
  return R;
}

Report lint(llvm::ArrayRef<facts::FileFacts> Files, const LintOptions &Options,
            CachedVerdicts &Earlier) {
  return Loader::supervise(Options, Earlier, [&](const Loader &Modules) {
    return lintHere(Files, Options, Earlier, Modules);
  });
}

} // namespace samedev
