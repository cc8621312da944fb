#include "checks/lint/Lint.h"
#include "checks/lint/Isolation.h"
#include "checks/lint/Merge.h"
#include "checks/lint/VerdictCache.h"
#include "checks/rules/UnjudgedCode.h"
#include <set>

namespace samedev {

using namespace analysis;

static void judgeAll(const Extension &E, llvm::ArrayRef<ParsedFile> Files,
                     llvm::ArrayRef<EntryPoint> Ops, const LintOptions &Options,
                     VerdictCache &Known, CachedVerdicts &Earlier,
                     std::vector<Verdict> &All, OpCoverage &Covered,
                     std::string &Traces) {
  std::vector<OpResult> Each(Ops.size());
  std::vector<const EntryPoint *> Open;
  for (auto [Op, Outcome] : llvm::zip_equal(Ops, Each))
    if (const OpResult *Kept =
            Options.traces(Op.Name) ? nullptr : Known.find(Op))
      Outcome = *Kept;
    else
      Open.push_back(&Op);
  Earlier.Judged += Open.size();
  Earlier.Reused += Ops.size() - Open.size();
  llvm::DenseSet<const EntryPoint *> Died;
  judgeInWorkers(E, Files, Open, Options,
                 [&](const EntryPoint &Op, OpResult Outcome, bool HasDied) {
                   Each[&Op - Ops.data()] = std::move(Outcome);
                   if (HasDied)
                     Died.insert(&Op);
                 });
  for (auto [Op, Outcome] : llvm::zip_equal(Ops, Each)) {
    Traces += std::exchange(Outcome.Dump, {});
    if (!Died.contains(&Op))
      Known.keep(Op, Outcome);
    Covered.HasOps = true;
    llvm::append_range(Covered.Followed, Outcome.Followed);
    llvm::append_range(Covered.Doubted, Outcome.Doubted);
    llvm::move(Outcome.Verdicts, std::back_inserter(All));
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

static void addFailures(llvm::ArrayRef<ParsedFile> Files,
                        llvm::ArrayRef<FailedFile> Broken, Report &R) {
  std::map<std::string, FailedFile> Failed;
  for (const ParsedFile &File : Files)
    if (File.Failed)
      Failed.try_emplace(File.Path, File.Path, *File.Failed, File.Hint);
  for (const FailedFile &File : Broken)
    Failed.try_emplace(File.Path, File);
  llvm::append_range(R.Failed, llvm::make_second_range(Failed));
  R.AnalysedFiles = Files.size() - R.Failed.size();
}

static Report lintHere(llvm::ArrayRef<ParsedFile> Files,
                       const LintOptions &Options, CachedVerdicts &Earlier,
                       const Loader &Modules) {
  const auto Facts = llvm::make_pointer_range(Files);
  Program P({Facts.begin(), Facts.end()});
  std::vector<Verdict> All;
  const std::unique_ptr<Extension> E = Modules.load(P, All);
  const auto Known = std::make_unique<VerdictCache>(*E, Earlier);

  Report R;
  OpCoverage Covered;
  std::vector<EntryPoint> Ops;
  for (auto [Index, Each] : llvm::enumerate(E->Ops))
    if (!Options.IsPartial || !llvm::binary_search(E->Orphans, Index))
      Ops.push_back(Each);
  judgeAll(*E, Files, Ops, Options, *Known, Earlier, All, Covered, R.Traces);
  std::set<Position> Applied;
  for (const Verdict &V : All)
    Applied.insert(V.Applied.begin(), V.Applied.end());
  std::vector<EntryPoint> Unapplied = E->AutogradFunctions;
  llvm::erase_if(Unapplied, [&](const EntryPoint &Forward) {
    return Options.IsPartial || Applied.contains(positionOf(Forward.At));
  });
  judgeAll(*E, Files, Unapplied, Options, *Known, Earlier, All, Covered,
           R.Traces);
  Earlier.Bytes = Known->bytes();
  addVerdicts(All, R);

  std::vector<FailedFile> Broken;
  for (const LinkedFunction *F : E->Broken)
    Broken.push_back(failureOf(*F));
  for (const Verdict &V : All)
    llvm::append_range(Broken, V.Broken);
  LaunchLedger Launches = accountForLaunches(P, Covered, Options.MentionOf);
  R.Launches = Launches.Counts;
  // Absent files may hold the ops that lead to any launch.
  if (Options.IsPartial ||
      !llvm::is_contained(Options.Rules, &ruleOf(RuleId::UnjudgedCode)))
    Launches.Findings.clear();
  addFindings(All, Launches.Findings, R);
  noteRuntime(P, R);
  addFailures(Files, Broken, R);
  return R;
}

Report lint(llvm::ArrayRef<ParsedFile> Files, const LintOptions &Options,
            CachedVerdicts &Earlier) {
  return Loader::supervise(Options, Earlier, [&](const Loader &Modules) {
    return lintHere(Files, Options, Earlier, Modules);
  });
}

} // namespace samedev
