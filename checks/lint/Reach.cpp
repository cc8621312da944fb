#include "checks/lint/Reach.h"
#include "checks/lint/Wrappers.h"
#include "checks/queries/Frames.h"
#include "checks/support/MemoryLimit.h"
#include "checks/support/Workers.h"

namespace samedev {

using namespace analysis;

namespace {

/// It starts at the functions that name an op. What one of them rules out for
/// any arguments is ruled out for its callers too, so only the rest leads up.
class ReachSearch {
public:
  ReachSearch(const ReachQuery &Query, const Program &P)
      : Query(Query), Ops(Query.Ops),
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
  ReachOfFault reachOf(const NativeFault &Fault, bool IsUnnamed) {
    const size_t Op = Fault.Op;
    for (auto [Name, At] : Entries.reexported())
      if (Name.ends_with(".*")
              ? Ops.isInModuleOf(Name, Op)
              : llvm::is_contained(Ops.find(Name, At.path()), Op))
        return {Reach::Reachable,
                {{positionOf(At),
                  "a user can cause this, since '" + Query.Ops[Op].Name +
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
             Query.Ops[Each.first].Modules == Query.Ops[Op].Modules;
    });
    const bool MayBeLookedUp =
        llvm::any_of(Entries.Graph.reflectedOn(), [&](llvm::StringRef Name) {
          return Name.starts_with(".") || Ops.isInModuleOf(Name, Op);
        });
    if (MayBeLookedUp || (!IsCalled && (!IsUnnamed || !IsModuleUsed)))
      return {Reach::Unknown};
    Worst.IsNeverCalled = !IsCalled;
    return Worst;
  }

private:
  /// None if no call of the function was seen to come to the op.
  std::optional<ReachOfFault> from(const LinkedFunction &Named,
                                   const NativeFault &Fault, unsigned Depth) {
    // docs/internals/python.md states both limits.
    constexpr unsigned MaxDepth = 3;
    constexpr size_t MaxRuns = 500;
    const LinkedFunction *Forward = Entries.forwardOf(Named);
    const LinkedFunction &F = Forward ? *Forward : Named;
    if (!Candidates.contains(&F) || Entries.isInternal(F) ||
        (Runs.size() >= MaxRuns && !Runs.contains(&F)))
      return std::nullopt;
    if (!Runs.contains(&F))
      Runs[&F] = judgeWrapper(E, Entries.entryFor(F), Query, Ops);
    const auto It = Runs[&F].find(&Fault);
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

  const ReachQuery &Query;
  const NativeOps Ops;
  const Extension E;
  const PythonEntries &Entries;
  const llvm::DenseSet<const LinkedFunction *> Candidates;
  /// By op, the functions that name it, and whether as that of a library.
  llvm::DenseMap<size_t,
                 llvm::SmallVector<std::pair<const LinkedFunction *, bool>, 1>>
      Users;
  std::map<const LinkedFunction *, ReachByFault> Runs;
};

} // namespace

std::optional<std::vector<ReachOfFault>>
findReach(const ReachQuery &Query, llvm::ArrayRef<ParsedFile> Python,
          unsigned Mebibytes,
          llvm::function_ref<bool(llvm::StringRef)> IsMentioned) {
  const auto Search = [&] {
    const MemoryLimit Limit(Mebibytes);
    const auto Files = llvm::make_pointer_range(Python);
    const Program P({Files.begin(), Files.end()});
    ReachSearch Callers(Query, P);
    std::vector<ReachOfFault> Found;
    Found.reserve(Query.Faults.size());
    for (const NativeFault &Each : Query.Faults)
      Found.push_back(Callers.reachOf(
          Each,
          !Each.IsDispatched && !IsMentioned(calledName(Query.Ops[Each.Op]))));
    MemoryLimit::exitIfExhausted();
    return encode({}, Found);
  };
  std::optional<std::vector<ReachOfFault>> Answers;
  Workers Pool(1, {});
  Pool.add({0, Search, {}, [&](const JobOutcome &End) {
              Answers = End.answer<std::vector<ReachOfFault>>();
            }});
  Pool.run();
  return Answers;
}

} // namespace samedev
