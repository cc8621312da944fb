#include "checks/lint/Lint.h"
#include "checks/lint/Merge.h"
#include "checks/lint/ModuleLint.h"
#include "checks/lint/PythonLint.h"
#include "checks/support/Archive.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <set>

namespace samedev {

using namespace analysis;

/// No module of C++ has it.
static constexpr llvm::StringLiteral PythonKey = "(python)";

namespace {

struct ModuleVerdicts {
  std::string Key;
  std::string Configuration;
  Blob Verdicts;
};
SAMEDEV_FIELDS(ModuleVerdicts, Key, Configuration, Verdicts)

} // namespace

static std::vector<Module> modulesOf(llvm::ArrayRef<ParsedFile> Files) {
  return findModules(llvm::to_vector_of<const facts::FileFacts *>(
      llvm::make_pointer_range(Files)));
}

static void append(ModuleResult Part, ModuleResult &Whole) {
  llvm::move(Part.Verdicts, std::back_inserter(Whole.Verdicts));
  llvm::append_range(Whole.Broken, Part.Broken);
  llvm::append_range(Whole.Launches.Sites, Part.Launches.Sites);
  llvm::append_range(Whole.Launches.Findings, Part.Launches.Findings);
  llvm::append_range(Whole.Launches.Omitted, Part.Launches.Omitted);
  Whole.HasRuntime |= Part.HasRuntime;
  Whole.Traces += Part.Traces;
}

static ModuleResult lintModules(llvm::ArrayRef<ParsedFile> Files,
                                LintOptions Options, CachedVerdicts &Earlier) {
  const auto Before =
      decode<std::vector<ModuleVerdicts>>(Earlier.Prefixes, Earlier.Bytes)
          .value_or(std::vector<ModuleVerdicts>());
  std::vector<ModuleVerdicts> After;
  const auto Lint = [&](const Module &M, bool NeedsOps, size_t &Ops) {
    const auto Digests = llvm::map_to_vector(
        M.Files, [&](size_t File) { return Earlier.Facts[File]; });
    CachedVerdicts Own = {Earlier.Prefixes, Digests};
    for (const ModuleVerdicts &Each : Before)
      if (Each.Key == M.Key && Each.Configuration == M.Configuration)
        Own.Bytes = Each.Verdicts.Bytes;
    ModuleResult Part = M.Key == PythonKey
                            ? lintPython(Files, M, Options, Own)
                            : lintModule(Files, M, NeedsOps, Options, Own);
    Ops = Own.Counts.Judged + Own.Counts.Reused;
    Earlier.Counts.Judged += Own.Counts.Judged;
    Earlier.Counts.Reused += Own.Counts.Reused;
    Earlier.Counts.NewAnswers += Own.Counts.NewAnswers;
    After.push_back({M.Key, M.Configuration, {std::move(Own.Bytes)}});
    return Part;
  };

  ModuleResult Whole;
  std::set<llvm::StringRef> BesideOps;
  std::vector<std::pair<Module, ModuleResult>> WithoutOps;
  size_t Ops = 0;
  const std::vector<Module> Native = modulesOf(Files);
  if (Module Python = pythonModule(Files, Native); !Python.Files.empty()) {
    Python.Key = PythonKey;
    ModuleResult Part = Lint(Python, /*NeedsOps=*/false, Ops);
    Options.FollowedByPython = std::move(Part.FollowedInC);
    llvm::sort(Options.FollowedByPython);
    append(std::move(Part), Whole);
  }
  for (const Module &M : Native) {
    // Beside modules that have ops, stray sources need none of their own.
    ModuleResult Part = Lint(
        M, M.Configuration.empty() && (!M.Key.empty() || BesideOps.empty()),
        Ops);
    if (Ops == 0) {
      WithoutOps.emplace_back(M, std::move(Part));
      continue;
    }
    for (const size_t File : M.Files)
      if (!M.Borrowed.contains(File))
        BesideOps.insert(Files[File].Path);
    append(std::move(Part), Whole);
  }
  // Nor do sources that have some in another module or configuration.
  for (auto &[M, Part] : WithoutOps) {
    const bool IsCovered = llvm::all_of(M.Files, [&](size_t File) {
      return BesideOps.contains(Files[File].Path);
    });
    append(IsCovered ? Lint(M, /*NeedsOps=*/false, Ops) : std::move(Part),
           Whole);
  }
  Earlier.Bytes = encode(Earlier.Prefixes, After);
  return Whole;
}

static void addFiles(llvm::ArrayRef<ParsedFile> Files,
                     llvm::ArrayRef<FailedFile> Broken, Report &R) {
  std::map<std::string, FailedFile> Failed;
  std::set<llvm::StringRef> All;
  std::set<llvm::StringRef> Guessed;
  for (const ParsedFile &File : Files) {
    if (File.IsContext)
      continue;
    All.insert(File.Path);
    if (File.HasGuessedFlags)
      Guessed.insert(File.Path);
    if (File.Failed)
      Failed.try_emplace(File.Path, File.Path, *File.Failed, File.Hint);
  }
  for (const FailedFile &File : Broken)
    Failed.try_emplace(File.Path, File);
  llvm::append_range(R.Failed, llvm::make_second_range(Failed));
  R.AnalysedFiles = All.size() - R.Failed.size();
  R.GuessedFiles = Guessed.size();
}

Report lint(llvm::ArrayRef<ParsedFile> Files, const LintOptions &Options,
            CachedVerdicts &Earlier) {
  ModuleResult Whole = lintModules(Files, Options, Earlier);
  Report R;
  R.Traces = std::move(Whole.Traces);
  addVerdicts(Whole.Verdicts, R);

  R.Launches = closeLedger(Whole.Launches);
  // Absent files may hold the ops that lead to any launch.
  if (Options.IsPartial ||
      !llvm::is_contained(Options.Rules, &ruleOf(RuleId::UnjudgedCode)))
    Whole.Launches.Findings.clear();
  addFindings(Whole.Verdicts, Whole.Launches.Findings, R);
  for (Finding &F : R.Findings)
    if (F.Plan)
      F.Plan->HasRuntime = Whole.HasRuntime;

  for (const Verdict &V : Whole.Verdicts)
    llvm::append_range(Whole.Broken, V.Broken);
  addFiles(Files, Whole.Broken, R);
  return R;
}

} // namespace samedev
