#include "tool/triage/Triage.h"
#include "tool/files/Paths.h"
#include "tool/sources/Exclusions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace llvm;

namespace samedev {

/// Asks about each finding once, in order.
static void silence(Report &Outcome, SilencedFinding::CauseType By,
                    function_ref<bool(const Finding &)> IsSilenced) {
  for (Finding &Fault : std::exchange(Outcome.Findings, {})) {
    if (IsSilenced(Fault))
      Outcome.Silenced.push_back({std::move(Fault), By});
    else
      Outcome.Findings.push_back(std::move(Fault));
  }
}

namespace {

class Comments {
public:
  explicit Comments(SourceTextCache &Texts) : Texts(Texts) {}

  const std::vector<Suppression> &in(const std::string &Path) {
    const auto [It, IsNew] = ByFile.try_emplace(canonicalPath(Path));
    if (IsNew)
      It->second = readSuppressions(Texts.get(It->first));
    return It->second;
  }

  bool suppress(const Finding &Fault) {
    const size_t Covered = count_if(Fault.Uses, [&](const Position &Use) {
      return suppress(Fault.Rule, Use);
    });
    return suppress(Fault.Rule, Fault.Where) ||
           (Covered != 0 && Covered == Fault.Uses.size());
  }

  /// A comment does not excuse itself.
  bool suppress(StringRef Rule, const Position &Where) {
    bool IsSuppressed = false;
    const size_t At =
        Texts.offsetOf({canonicalPath(Where.Path), Where.Line, Where.Column});
    for (const Suppression &Each : in(Where.Path))
      if (Each.From <= At && At < Each.To && At != Each.Start &&
          Each.matches(Rule)) {
        Used.insert(&Each);
        IsSuppressed = true;
      }
    return IsSuppressed;
  }

  std::set<const Suppression *> Used;

private:
  SourceTextCache &Texts;
  std::map<std::string, std::vector<Suppression>> ByFile;
};

} // namespace

void applyComments(Report &Outcome, SourceTextCache &Texts,
                   const RunScope &Scope) {
  Comments Written(Texts);
  silence(Outcome, SilencedFinding::Comment,
          [&](const Finding &Fault) { return Written.suppress(Fault); });
  // What was not analysed may hold the findings that the comments are for.
  if (!Scope.hasRun(UnusedSuppressionRule) || Outcome.Ops.empty() ||
      !Outcome.Failed.empty() || Outcome.AbsentFiles != 0)
    return;

  const auto FindUnused = [&] {
    std::vector<Finding> Unused;
    for (const std::string &Path : Scope.OwnFiles)
      for (const Suppression &Each : Written.in(Path))
        if (!Written.Used.contains(&Each))
          if (auto Fault = reportUnused(Each, Path, Texts, Outcome.Ops, Scope))
            Unused.push_back(std::move(*Fault));
    return Unused;
  };
  if (FindUnused().empty())
    return;
  // A project may pass `--strict` in CI alone.
  for (const Finding &Fault : Scope.FindStrictly())
    Written.suppress(Fault);

  StringMap<unsigned> Uses;
  for (Finding &Fault : FindUnused()) {
    const std::string Name = join_items(
        '\n', Fault.Rule, sys::path::filename(Fault.Where.Path), Fault.Detail);
    Fault.Fingerprint = utohexstr(xxh3_64bits(Name + utostr(++Uses[Name])),
                                  /*LowerCase=*/true, 16);
    const auto Next = find_if(Outcome.Findings, [&](const Finding &Other) {
      return Fault.Where < Other.Where;
    });
    if (Written.suppress(Fault))
      Outcome.Silenced.push_back({std::move(Fault), SilencedFinding::Comment});
    else
      Outcome.Findings.insert(Next, std::move(Fault));
  }
}

void applyPathIgnores(Report &Outcome, const SilenceSettings &Silencing) {
  for (const PathIgnore &Ignore : Silencing.Ignores) {
    Exclusions Matcher;
    cantFail(Matcher.add(Ignore.Glob, Silencing.Folder),
             "the settings were validated");
    silence(Outcome, SilencedFinding::Settings, [&](const Finding &Fault) {
      const StringRef Path = Fault.Where.Path;
      const StringRef Top =
          isWithin(Path, Silencing.Folder) ? StringRef(Silencing.Folder) : "/";
      return is_contained(Ignore.Rules, Fault.Rule) &&
             !Matcher.findMatch(Path, Top).empty();
    });
  }
}

/// Whether the run would have found the fault, were it still there.
static bool isInScope(const BaselineEntry &Entry, const Report &Outcome,
                      const RunScope &Scope) {
  const auto IsTheOp = [&](const Op &Each) {
    return baselineName(Each) == Entry.Op;
  };
  return Scope.hasRun(Entry.Rule) &&
         (Scope.IsWhole() || (binary_search(Scope.OwnFiles, Entry.File) &&
                              any_of(Outcome.Ops, IsTheOp)));
}

size_t applyBaseline(Report &Outcome, ArrayRef<BaselineEntry> Entries,
                     const RunScope &Scope) {
  std::vector<BaselineEntry> Spare;
  const std::vector<bool> IsListed = matchBaseline(Entries, Outcome, Spare);
  size_t Next = 0;
  silence(Outcome, SilencedFinding::Baseline,
          [&](const Finding &) { return IsListed[Next++]; });
  if (!Outcome.Failed.empty() || Outcome.AbsentFiles != 0)
    return 0;
  return count_if(Spare, [&](const BaselineEntry &Entry) {
    return isInScope(Entry, Outcome, Scope);
  });
}

Error renewBaseline(StringRef Path, Report &Outcome, const RunScope &Scope) {
  if (!Outcome.Failed.empty() || Outcome.Ops.empty())
    return createStringError(
        "did not write the baseline '" + Path + "': " +
        (Outcome.Failed.empty()
             ? "no op was found"
             : "'" + displayPath(Outcome.Failed.front().Path) +
                   "' cannot be analysed") +
        "\nrun without --write-baseline to see why");
  std::vector<BaselineEntry> Kept;
  if (const auto Old = expectedToOptional(readBaseline(Path))) {
    Report Matched = Outcome;
    matchBaseline(*Old, Matched, Kept);
    erase_if(Kept, [&](const BaselineEntry &Entry) {
      return isInScope(Entry, Outcome, Scope);
    });
  }
  if (Error Failure = writeBaseline(Path, Outcome, std::move(Kept)))
    return Failure;
  silence(Outcome, SilencedFinding::Baseline,
          [](const Finding &) { return true; });
  return Error::success();
}

} // namespace samedev
