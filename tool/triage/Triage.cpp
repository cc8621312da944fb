#include "tool/triage/Triage.h"
#include "tool/project/Exclusions.h"
#include "tool/project/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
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

static bool isSelected(StringRef Name, ArrayRef<const Rule *> Selected) {
  return any_of(Selected, [&](const Rule *Row) { return Row->Name == Name; });
}

namespace {

class Comments {
public:
  explicit Comments(SourceTexts &Texts) : Texts(Texts) {}

  const std::vector<Suppression> &in(const std::string &Path) {
    const auto [It, IsNew] = ByFile.try_emplace(canonicalPath(Path));
    if (IsNew)
      It->second = readSuppressions(Texts.get(It->first));
    return It->second;
  }

  /// A comment does not excuse itself.
  bool suppress(const Finding &Fault) {
    bool IsSuppressed = false;
    const size_t At = Texts.offsetOf({canonicalPath(Fault.Where.Path),
                                      Fault.Where.Line, Fault.Where.Column});
    for (const Suppression &Each : in(Fault.Where.Path))
      if (Each.From <= At && At < Each.To && At != Each.Start &&
          Each.matches(Fault.Rule)) {
        Used.insert(&Each);
        IsSuppressed = true;
      }
    return IsSuppressed;
  }

  std::set<const Suppression *> Used;

private:
  SourceTexts &Texts;
  std::map<std::string, std::vector<Suppression>> ByFile;
};

} // namespace

void applyComments(Report &Outcome, ArrayRef<std::string> Audited,
                   SourceTexts &Texts, const RunScope &Scope) {
  Comments Written(Texts);
  silence(Outcome, SilencedFinding::Comment,
          [&](const Finding &Fault) { return Written.suppress(Fault); });
  // What was not analysed may hold the findings that the comments are for.
  if (!isSelected(UnusedSuppressionRule, Scope.Selected) ||
      Outcome.Ops.empty() || !Outcome.Failed.empty() ||
      Outcome.AbsentFiles != 0)
    return;

  std::vector<Finding> Unused;
  for (const std::string &Path : Audited)
    for (const Suppression &Each : Written.in(Path))
      if (!Written.Used.contains(&Each))
        if (std::optional<Finding> Fault = judgeIdle(Each, Path, Texts, Scope))
          Unused.push_back(std::move(*Fault));
  StringMap<unsigned> Uses;
  for (Finding &Fault : Unused) {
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

void applyPathIgnores(Report &Outcome, const Waivers &Configured) {
  for (const PathIgnore &Ignore : Configured.Ignores) {
    Exclusions Matcher;
    cantFail(Matcher.add(Ignore.Glob, Configured.Folder),
             "the settings were validated");
    silence(Outcome, SilencedFinding::Settings, [&](const Finding &Fault) {
      const StringRef Path = Fault.Where.Path;
      const StringRef Top = isWithin(Path, Configured.Folder)
                                ? StringRef(Configured.Folder)
                                : "/";
      return is_contained(Ignore.Rules, Fault.Rule) &&
             !Matcher.findMatch(Path, Top).empty();
    });
  }
}

size_t applyBaseline(Report &Outcome, ArrayRef<BaselineEntry> Entries,
                     ArrayRef<const Rule *> Selected) {
  std::vector<BaselineEntry> Spare;
  const std::vector<bool> IsListed = matchBaseline(Entries, Outcome, Spare);
  size_t Next = 0;
  silence(Outcome, SilencedFinding::Baseline,
          [&](const Finding &) { return IsListed[Next++]; });
  if (!Outcome.Failed.empty() || Outcome.AbsentFiles != 0)
    return 0;
  // The run may be of a part of the project, or of some of the rules.
  StringSet<> Judged(from_range, map_range(Outcome.Ops, baselineName));
  return count_if(Spare, [&](const BaselineEntry &Entry) {
    return Judged.contains(Entry.Op) && isSelected(Entry.Rule, Selected);
  });
}

} // namespace samedev
