#include "checks/lint/ModuleLint.h"
#include "checks/lint/Isolation.h"
#include "checks/lint/VerdictCache.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <set>

namespace samedev {

using namespace analysis;

namespace {

class ModuleLinter {
public:
  ModuleLinter(llvm::ArrayRef<const ParsedFile *> Files, const Program &P,
               const LintOptions &Options, CachedVerdicts &Earlier,
               const Loader &Load)
      : Files(Files), P(P), Options(Options), Earlier(Earlier),
        E(Load.load(P, Result.Verdicts)), Known(*E, Earlier) {}

  ModuleResult run(bool NeedsOps) {
    std::vector<EntryPoint> Ops;
    for (auto [Index, Each] : llvm::enumerate(E->Ops))
      if (!Options.IsPartial || !llvm::binary_search(E->Orphans, Index))
        Ops.push_back(Each);
    judgeAll(std::move(Ops));
    std::set<Position> Applied;
    for (const Verdict &V : Result.Verdicts)
      Applied.insert(V.Applied.begin(), V.Applied.end());
    std::vector<EntryPoint> Unapplied = E->AutogradFunctions;
    llvm::erase_if(Unapplied, [&](const EntryPoint &Forward) {
      return Options.IsPartial || Applied.contains(positionOf(Forward.At));
    });
    judgeAll(std::move(Unapplied));
    Earlier.Bytes = Known.bytes();

    for (const LinkedFunction *F : E->Broken)
      Result.Broken.push_back(failureOf(*F));
    Covered.LacksOps &= NeedsOps;
    for (const LinkedFunction &F : P.functions())
      if (F.MayLaunch && !Options.FollowedByPython.empty() &&
          llvm::binary_search(Options.FollowedByPython, positionOf(F.site()))) {
        Covered.Followed.push_back(F.Index);
        Covered.LacksOps = false;
      }
    Result.Launches = accountForLaunches(P, Covered, Options.MentionOf);
    Result.HasRuntime =
        llvm::any_of(P.functions(), [](const LinkedFunction &F) {
          return F.Effect == model::Effect::PackCheck ||
                 F.Effect == model::Effect::PackGuard;
        });
    return std::move(Result);
  }

private:
  void judgeAll(std::vector<EntryPoint> Ops) {
    llvm::erase_if(Ops, [&](const EntryPoint &Op) {
      return Op.At.File && P.isBorrowed(*Op.At.File);
    });
    std::vector<OpResult> Each(Ops.size());
    std::vector<const EntryPoint *> Open;
    for (auto [Op, Outcome] : llvm::zip_equal(Ops, Each))
      if (const OpResult *Kept =
              Options.traces(Op.Name) ? nullptr : Known.find(Op))
        Outcome = *Kept;
      else
        Open.push_back(&Op);
    Earlier.Counts.Judged += Open.size();
    Earlier.Counts.Reused += Ops.size() - Open.size();
    llvm::DenseSet<const EntryPoint *> Died;
    judgeInWorkers(*E, Files, Open, Options, Known.answers(),
                   [&](const EntryPoint &Op, OpResult Outcome, bool HasDied) {
                     Earlier.Counts.NewAnswers += Outcome.NewAnswers;
                     Each[&Op - Ops.data()] = std::move(Outcome);
                     if (HasDied)
                       Died.insert(&Op);
                   });
    for (auto [Op, Outcome] : llvm::zip_equal(Ops, Each)) {
      Result.Traces += std::exchange(Outcome.Dump, {});
      if (!Died.contains(&Op))
        Known.keep(Op, Outcome);
      Covered.LacksOps = false;
      llvm::append_range(Covered.Followed, Outcome.Followed);
      llvm::append_range(Covered.Doubted, Outcome.Doubted);
      for (Verdict &V : Outcome.Verdicts) {
        V.Subject.Modules = Op.Modules;
        Result.Verdicts.push_back(std::move(V));
      }
    }
  }

  llvm::ArrayRef<const ParsedFile *> Files;
  const Program &P;
  const LintOptions &Options;
  CachedVerdicts &Earlier;
  ModuleResult Result;
  OpCoverage Covered;
  const std::unique_ptr<Extension> E;
  VerdictCache Known;
};

} // namespace

ModuleResult lintModule(llvm::ArrayRef<ParsedFile> Files, const Module &M,
                        bool NeedsOps, const LintOptions &Options,
                        CachedVerdicts &Earlier) {
  return Loader::supervise(Options, Earlier, [&](const Loader &Load) {
    const auto Members =
        llvm::map_to_vector(M.Files, [&](size_t File) { return &Files[File]; });
    const Program P({Members.begin(), Members.end()}, M);
    return ModuleLinter(Members, P, Options, Earlier, Load).run(NeedsOps);
  });
}

} // namespace samedev
