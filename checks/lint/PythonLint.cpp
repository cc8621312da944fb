#include "checks/lint/PythonLint.h"
#include "checks/link/Omissions.h"
#include "checks/lint/Fields.h"
#include "checks/lint/InnerOps.h"
#include "checks/lint/Isolation.h"
#include "checks/queries/Frames.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace samedev {

using namespace analysis;

Module pythonModule(llvm::ArrayRef<ParsedFile> Files,
                    llvm::ArrayRef<Module> Native) {
  Module M;
  bool UsesCtypes = false;
  for (auto [Index, File] : llvm::enumerate(Files))
    if (File.PythonModule) {
      M.Files.push_back(Index);
      UsesCtypes |= llvm::is_contained(File.Strings, "ctypes");
    }
  // Of a library's configurations, the one that offers the most is meant.
  std::map<std::string, std::pair<size_t, const Module *>> Libraries;
  for (const Module &Each : UsesCtypes ? Native : llvm::ArrayRef<Module>()) {
    size_t Count = 0;
    for (const size_t File : Each.Files)
      // Python itself calls a module's `PyInit_` function, and not by ctypes.
      Count += llvm::count_if(Files[File].Functions, [](const auto &F) {
        return F.IsExported && F.Overrides.empty() &&
               !F.Name.starts_with("PyInit_");
      });
    if (auto &Best = Libraries[Each.Key]; Count != 0 && Count >= Best.first)
      Best = {Count, &Each};
  }
  for (const auto &[Count, Library] : llvm::make_second_range(Libraries))
    if (Library)
      M.Borrowed.insert(Library->Files.begin(), Library->Files.end());
  llvm::append_range(M.Files, M.Borrowed);
  llvm::sort(M.Files);
  return M;
}

namespace {

/// Ops are judged in rounds. Those that users can surely call come first. What
/// no run went through, and no judged function calls by name, comes next.
class PythonLinter {
public:
  PythonLinter(llvm::ArrayRef<const ParsedFile *> Files, const Program &P,
               const LintOptions &Options, CachedVerdicts &Earlier,
               const KnownAnswers &Known, const Loader &Load)
      : Files(Files), P(P), Options(Options), Earlier(Earlier), Known(Known),
        E(Load.load(P, Result.Verdicts)), Entries(*E->Python) {}

  ModuleResult run() {
    llvm::SetVector<const LinkedFunction *> Open;
    for (const LinkedFunction *F : Entries.candidates())
      if (E->Package->Launching.contains(F->Index) && !Entries.isInternal(*F))
        Open.insert(F);
    // Most constructors only name the classes that launch.
    llvm::DenseSet<const LinkedFunction *> Calling;
    for (const LinkedFunction *F : Open)
      Calling.insert_range(Entries.Graph.callersOf(*F));
    Open.remove_if([&](const LinkedFunction *F) {
      return F->Facts->Name.ends_with("__init__") && !Calling.contains(F) &&
             Entries.Graph.kernelsIn(*F).empty();
    });
    judgeAll(llvm::filter_to_vector(Open, [&](const LinkedFunction *F) {
      return E->Package->Offered.contains(F->Index);
    }));
    for (size_t Before = 0; std::exchange(Before, Open.size()) != Open.size();)
      judgeAll(nextRound(Open));
    account();
    return std::move(Result);
  }

private:
  bool isSelected(const facts::FileFacts &File) const {
    return !Files[P.positionOf(File)]->IsContext;
  }

  /// Takes those that need no more thought out of `Open`.
  llvm::SmallVector<const LinkedFunction *>
  nextRound(llvm::SetVector<const LinkedFunction *> &Open) {
    const PythonGraph &Graph = Entries.Graph;
    const auto IsJudged = [&](const LinkedFunction *F) {
      return Judged.contains(F);
    };
    for (size_t Before = 0;
         std::exchange(Before, Judged.size()) != Judged.size();)
      for (const LinkedFunction *F : Open)
        if (llvm::any_of(Graph.callersOf(*F), IsJudged) ||
            Judged.contains(Entries.forwardOf(*F)))
          Judged.insert(F);
    Open.remove_if([&](const LinkedFunction *F) {
      return IsJudged(F) || Ran.contains(F);
    });

    const auto IsOpen = [&](const LinkedFunction *F) {
      return Open.contains(F);
    };
    auto Ready = llvm::filter_to_vector(Open, [&](const LinkedFunction *F) {
      return !Entries.forwardOf(*F) &&
             llvm::none_of(Graph.referrersOf(*F), IsOpen);
    });
    // Those that are left refer to each other.
    if (Ready.empty())
      Ready = llvm::filter_to_vector(Open, [&](const LinkedFunction *F) {
        return !Entries.forwardOf(*F) &&
               llvm::none_of(Graph.callersOf(*F), IsOpen);
      });
    if (Ready.empty())
      Ready = llvm::filter_to_vector(Open, [&](const LinkedFunction *F) {
        return !Entries.forwardOf(*F);
      });
    for (const LinkedFunction *F : Ready)
      Open.remove(F);
    llvm::erase_if(Ready, [&](const LinkedFunction *F) {
      if (Driven.contains(F) && !PythonEntries::isPublic(*F))
        return true;
      const bool IsDead = !PythonEntries::isPublic(*F) && !Graph.classOf(*F) &&
                          !Graph.isUsedAtImport(*F) &&
                          llvm::all_of(Graph.referrersOf(*F), [&](auto *User) {
                            return Dead.contains(User);
                          });
      if (IsDead)
        Dead.insert(F);
      return IsDead;
    });
    return Ready;
  }

  /// A function that turns out to launch nothing is no op.
  bool isReported(const Verdict &V, const EntryPoint &Op) const {
    return (V.Subject.HasDeviceWork ||
            V.Subject.Status != OpStatus::Verified) &&
           (isSelected(*Op.At.File) ||
            llvm::any_of(V.Findings, [&](const PendingFinding &F) {
              return llvm::any_of(Files, [&](const ParsedFile *File) {
                return !File->IsContext && File->Path == F.Where.Path;
              });
            }));
  }

  void judgeAll(llvm::ArrayRef<const LinkedFunction *> Functions) {
    const auto Ops =
        llvm::map_to_vector(Functions, [&](const LinkedFunction *F) {
          return Entries.entryFor(*F);
        });
    std::vector<OpResult> Each(Ops.size());
    judgeInWorkers(*E, Files, llvm::to_vector(llvm::make_pointer_range(Ops)),
                   Options, Known,
                   [&](const EntryPoint &Op, OpResult Outcome, bool HasDied) {
                     Each[&Op - Ops.data()] = std::move(Outcome);
                     Result.MayChange |= HasDied;
                   });
    Earlier.Counts.Judged += Ops.size();
    for (auto [Op, Outcome] : llvm::zip_equal(Ops, Each))
      Found[Op.Function->Index] = Outcome.Verdicts.front().Findings;
    for (auto [Op, Outcome] : llvm::zip_equal(Ops, Each)) {
      blameInnerOps(Outcome.Verdicts.front(), Found);
      auto &Seen = Outcome.TakesTensors ? Judged : Driven;
      Seen.insert(Op.Function);
      Ran.insert(Op.Function);
      Result.Traces += Outcome.Dump;
      llvm::append_range(Result.Answers, Outcome.Answers);
      Earlier.Counts.NewAnswers += Outcome.NewAnswers;
      for (const int64_t Index : Outcome.Followed)
        Seen.insert(&P.function(Index));
      Launched.insert(Outcome.Launches.begin(), Outcome.Launches.end());
      const bool IsOp = llvm::any_of(Outcome.Verdicts, [&](const Verdict &V) {
        return isReported(V, Op);
      });
      for (Verdict &V : Outcome.Verdicts)
        if (IsOp && (!V.IsBackward || isReported(V, Op)))
          Result.Verdicts.push_back(std::move(V));
    }
  }

  void account() {
    LaunchLedger &Ledger = Result.Launches;
    Judged.insert_range(Driven);
    std::set<std::pair<std::string, uint32_t>> Named;
    for (const LinkedFunction &F : P.functions()) {
      if (!F.File->PythonModule) {
        if (Judged.contains(&F))
          Result.FollowedInC.push_back(positionOf(F.site()));
        continue;
      }
      for (const Site Kernel : Entries.Graph.kernelsIn(F)) {
        Named.emplace(Kernel.path(), Kernel.Loc.Line);
        if (!isSelected(*F.File))
          continue;
        if (!Judged.contains(&F) && E->isInFailedDefinition(Kernel))
          Ledger.Omitted.push_back({positionOf(Kernel),
                                    "this launch is not judged: its definition "
                                    "could not be followed",
                                    1,
                                    {}});
        else if (F->Nested == facts::Nesting::Module &&
                 llvm::none_of(Launched, [&](const Position &Where) {
                   return Where.Path == Kernel.path() &&
                          Where.Line == Kernel.Loc.Line;
                 }))
          Ledger.Omitted.push_back(
              {positionOf(Kernel),
               "this launch is not judged: no op was seen to call its lambda",
               1,
               {}});
        else
          Ledger.Sites.push_back(
              {positionOf(Kernel),
               Judged.contains(&F) || F->Nested == facts::Nesting::Module
                   ? LaunchState::Judged
                   : LaunchState::Dead});
      }
    }
    for (const Position &Where : Launched)
      if (!Named.contains({Where.Path, Where.Line}) &&
          llvm::StringRef(Where.Path).ends_with(".py"))
        Ledger.Sites.push_back({Where, LaunchState::Judged});
    for (const Site Launch : E->LaunchedAtImport)
      if (isSelected(*Launch.File))
        Ledger.Omitted.push_back(
            {positionOf(Launch),
             "this launch is not judged: it runs as the module is imported",
             1,
             {}});
    for (const auto &[File, Code] : findOmissions(P))
      Ledger.Omitted.push_back(
          {positionOf({File, Code->Loc}), Code->Message, Code->Launches, {}});
  }

  llvm::ArrayRef<const ParsedFile *> Files;
  const Program &P;
  const LintOptions &Options;
  CachedVerdicts &Earlier;
  const KnownAnswers &Known;
  ModuleResult Result;
  const std::unique_ptr<Extension> E;
  const PythonEntries &Entries;
  /// A run went through them, or has shown that it cannot.
  llvm::DenseSet<const LinkedFunction *> Judged;
  /// The same for the runs of what takes no tensor, as a script's `main` does.
  /// Such a caller does not stand for a user.
  llvm::DenseSet<const LinkedFunction *> Driven;
  llvm::DenseSet<const LinkedFunction *> Ran;
  llvm::DenseSet<const LinkedFunction *> Dead;
  std::set<Position> Launched;
  FindingsByOp Found;
};

struct StoredResult {
  Digest Files;
  size_t Ops = 0;
  ModuleResult Outcome;
};
SAMEDEV_FIELDS(StoredResult, Files, Ops, Outcome)

} // namespace

ModuleResult lintPython(llvm::ArrayRef<ParsedFile> Files, const Module &M,
                        const LintOptions &Options, CachedVerdicts &Earlier) {
  const Digest Present = digestOfAll(
      Earlier.Prefixes, Solver::version(),
      std::vector<Digest>(Earlier.Facts.begin(), Earlier.Facts.end()));
  auto Stored = decode<StoredResult>(Earlier.Prefixes, Earlier.Bytes);
  if (Stored && Stored->Files == Present && !Options.TracedOp) {
    Earlier.Counts.Reused = Stored->Ops;
    return std::move(Stored->Outcome);
  }
  KnownAnswers Known;
  if (Stored)
    Known.add(Stored->Outcome.Answers);
  ModuleResult Outcome =
      Loader::supervise(Options, Earlier, [&](const Loader &Load) {
        const auto Members = llvm::map_to_vector(
            M.Files, [&](size_t File) { return &Files[File]; });
        const Program P({Members.begin(), Members.end()}, M);
        return PythonLinter(Members, P, Options, Earlier, Known, Load).run();
      });
  Earlier.Bytes =
      Outcome.MayChange || Options.TracedOp
          ? ""
          : encode(Earlier.Prefixes,
                   StoredResult{Present, Earlier.Counts.Judged, Outcome});
  return Outcome;
}

} // namespace samedev
