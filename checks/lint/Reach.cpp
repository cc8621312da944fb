#include "checks/lint/Reach.h"
#include "checks/lint/Fields.h"
#include "checks/lint/Wrappers.h"
#include "checks/queries/Frames.h"
#include "checks/support/MemoryLimit.h"
#include "checks/support/Workers.h"
#include "llvm/ADT/StringSet.h"

namespace samedev {

using namespace analysis;

namespace {

struct ReachAnswer {
  size_t Finding = 0;
  size_t Op = 0;
  Reach Verdict = Reach::Unknown;
  std::vector<Note> Notes;
};
SAMEDEV_FIELDS(ReachAnswer, Finding, Op, Verdict, Notes)

/// It starts at the functions that name an op. What one of them rules out for
/// any arguments is ruled out for its callers too, so only the rest leads up.
class ReachSearch {
public:
  ReachSearch(const Report &R, const Program &P)
      : R(R), Ops(R),
        E(P,
          [](const LinkedFunction &, llvm::function_ref<void()> Run) {
            Run();
            return true;
          }),
        Entries(*E.Python), Candidates(llvm::from_range, Entries.candidates()) {
    for (const LinkedFunction &F : P.functions())
      for (const llvm::StringRef Name : Entries.Graph.foreignNamesIn(F))
        for (const size_t Op :
             Ops.find(Name.contains('.') ? Name.str() : "." + Name.str(),
                      F.File->Path))
          Users[Op].push_back({&F, Name.contains('.')});
  }

  /// `IsUnnamed` says that no code names the op but its registration.
  ReachOfFault reachOf(FaultKey Fault, bool IsUnnamed) {
    const size_t Op = Fault.second;
    for (auto [Name, At] : Entries.reexported())
      if (Name.ends_with(".*")
              ? Ops.isInModuleOf(Name, Op)
              : llvm::is_contained(Ops.find(Name, At.path()), Op))
        return {Reach::Reachable,
                {{positionOf(At),
                  "a user can cause this, since '" + R.Ops[Op].Name +
                      "' is exported here",
                  {}}}};
    ReachOfFault Worst;
    bool IsCalled = false;
    for (auto [User, IsCertain] : Users.lookup(Op)) {
      const std::optional<ReachOfFault> Own = from(*User, Fault, 0);
      IsCalled |= Own.has_value();
      // Any object may have a method of that name.
      if (Own || IsCertain)
        Worst.unite(Own.value_or(ReachOfFault{Reach::Unknown}));
      if (Worst.Verdict == Reach::Reachable)
        return Worst;
    }
    const bool IsModuleUsed = llvm::any_of(Users, [&](const auto &Each) {
      return llvm::is_contained(llvm::make_second_range(Each.second), true) &&
             R.Ops[Each.first].Modules == R.Ops[Op].Modules;
    });
    const bool MayBeLookedUp =
        llvm::any_of(Entries.Graph.reflectedOn(), [&](llvm::StringRef Name) {
          return Name.starts_with(".") || Ops.isInModuleOf(Name, Op);
        });
    if (MayBeLookedUp || (!IsCalled && (!IsUnnamed || !IsModuleUsed)))
      return {Reach::Unknown};
    if (!IsCalled)
      Worst.Notes = {{R.Ops[Op].Registered,
                      "the package rules this out: it never calls '" +
                          R.Ops[Op].Name + "'",
                      {}}};
    return Worst;
  }

private:
  /// None if no call of the function was seen to come to the op.
  std::optional<ReachOfFault> from(const LinkedFunction &Named, FaultKey Fault,
                                   unsigned Depth) {
    // docs/internals/python.md states both limits.
    constexpr unsigned MaxDepth = 3;
    constexpr size_t MaxRuns = 500;
    const LinkedFunction *Forward = Entries.forwardOf(Named);
    const LinkedFunction &F = Forward ? *Forward : Named;
    if (!Candidates.contains(&F) || Entries.isInternal(F) ||
        (Runs.size() >= MaxRuns && !Runs.contains(&F)))
      return std::nullopt;
    if (!Runs.contains(&F))
      Runs[&F] = judgeWrapper(E, Entries.entryFor(F), R, Ops);
    const auto It = Runs[&F].find(Fault);
    if (It == Runs[&F].end())
      return std::nullopt;
    const ReachOfFault &Own = It->second;
    const PythonGraph::Functions Callers = Entries.Graph.referrersOf(F);
    // Outside a package, nothing says which of the public names are for users.
    const bool IsLoose =
        isAutogradFunction(Entries.Graph.classOf(F)) &&
        PythonEntries::isPublic(F) && !isPackageFile(F.File->Path) &&
        !llvm::StringRef(F.File->PythonModule.value_or("")).contains('.');
    if (Own.Verdict == Reach::RuledOut || Entries.isExported(F) || IsLoose ||
        Callers.empty())
      return Own;

    ReachOfFault Worst;
    bool IsOpen = Depth == MaxDepth;
    for (const LinkedFunction *Caller : Callers) {
      if (Depth == MaxDepth || Worst.Verdict == Reach::Reachable)
        break;
      const std::optional<ReachOfFault> Theirs =
          from(*Caller, Fault, Depth + 1);
      Worst.unite(Theirs.value_or(ReachOfFault()));
      IsOpen |= !Theirs;
    }
    if (Worst.Verdict == Reach::Reachable ||
        (Worst.Verdict == Reach::RuledOut && !IsOpen))
      return Worst;
    // Its callers have not settled it, but a user can import it too.
    const bool IsOffered = PythonEntries::isPublic(F) ||
                           Entries.isRegistered(F) ||
                           Entries.Graph.isUsedAtImport(F) ||
                           isAutogradFunction(Entries.Graph.classOf(F));
    return IsOffered ? Own : ReachOfFault{Reach::Unknown};
  }

  const Report &R;
  const NativeOps Ops;
  const Extension E;
  const PythonEntries &Entries;
  const llvm::DenseSet<const LinkedFunction *> Candidates;
  /// By op, the functions that name it, and whether as that of a library.
  llvm::DenseMap<size_t,
                 llvm::SmallVector<std::pair<const LinkedFunction *, bool>, 1>>
      Users;
  std::map<const LinkedFunction *, std::map<FaultKey, ReachOfFault>> Runs;
};

} // namespace

static void addTexts(const facts::FileFacts &File, const facts::Node &N,
                     llvm::StringSet<> &Found) {
  if (N.Kind == facts::NodeKind::Text)
    Found.insert(File.Strings[N.Value]);
  for (const facts::Node &Each : N.Operands)
    addTexts(File, Each, Found);
}

/// Among them are the ops that C++ calls through the dispatcher.
static llvm::StringSet<> textsIn(llvm::ArrayRef<ParsedFile> Files) {
  llvm::StringSet<> Found;
  for (const ParsedFile &File : Files)
    for (const facts::Function &F : File.Functions)
      if (!File.PythonModule &&
          llvm::none_of(F.Parameters, [&](const facts::Parameter &P) {
            return File.Types[P.Type].Kind == facts::TypeKind::Registrar;
          }))
        addTexts(File, F.Body, Found);
  return Found;
}

static std::vector<ReachAnswer>
search(const Report &R, llvm::ArrayRef<ParsedFile> Python,
       llvm::ArrayRef<ParsedFile> Native,
       llvm::function_ref<bool(llvm::StringRef)> IsMentioned) {
  const auto Files = llvm::make_pointer_range(Python);
  const Program P({Files.begin(), Files.end()});
  ReachSearch Search(R, P);
  const llvm::StringSet<> Texts = textsIn(Native);
  std::vector<ReachAnswer> All;
  for (auto [Index, F] : llvm::enumerate(R.Findings))
    for (const AffectedOp &Each : F.Ops) {
      const Op &Callee = R.Ops[Each.Op];
      if (Callee.IsPython || Each.Conditions.empty())
        continue;
      const bool IsDispatched = Texts.contains(Callee.Name);
      ReachOfFault Found = Search.reachOf(
          {Index, Each.Op}, !IsDispatched && !IsMentioned(calledName(Callee)));
      All.push_back({Index, Each.Op, Found.Verdict, std::move(Found.Notes)});
    }
  return All;
}

void findReach(Report &R, llvm::ArrayRef<ParsedFile> Python,
               llvm::ArrayRef<ParsedFile> Native, const LintOptions &Options,
               llvm::function_ref<bool(llvm::StringRef)> IsMentioned) {
  std::vector<ReachAnswer> All;
  // If the process dies, every reach stays unknown.
  Workers Pool(1, {});
  Pool.add({0,
            [&] {
              const MemoryLimit Limit(Options.OpMebibytes);
              const std::vector<ReachAnswer> Found =
                  search(R, Python, Native, IsMentioned);
              MemoryLimit::exitIfExhausted();
              return encode({}, Found);
            },
            {},
            [&](const JobOutcome &End) {
              All = End.answer<std::vector<ReachAnswer>>().value_or(All);
            }});
  Pool.run();
  // A finding gets the notes of the op through which it is worst, and best of
  // the one that its other notes follow.
  const auto IsShown = [&](const ReachAnswer &Each) {
    const Finding &F = R.Findings[Each.Finding];
    return F.Ops[F.Shown].Op == Each.Op;
  };
  std::ranges::sort(All, {}, [&](const ReachAnswer &Each) {
    return std::tuple(Each.Finding, !IsShown(Each), Each.Op);
  });
  std::map<size_t, ReachOfFault> Shown;
  for (ReachAnswer &Each : All) {
    if (!IsShown(Each))
      for (Note &Aside : Each.Notes)
        Aside.Kind = Note::Remark;
    for (AffectedOp &Affected : R.Findings[Each.Finding].Ops)
      if (Affected.Op == Each.Op)
        Affected.Reached = Each.Verdict;
    Shown[Each.Finding].unite({Each.Verdict, std::move(Each.Notes)});
  }
  for (const auto &[Index, Worst] : Shown) {
    Finding &F = R.Findings[Index];
    llvm::append_range(F.Notes, Worst.Notes);
    if (llvm::all_of(F.Ops, [](const AffectedOp &Each) {
          return Each.Reached == Reach::RuledOut;
        }))
      F.Level = std::min(F.Level, Severity::Warning);
  }
}

} // namespace samedev
