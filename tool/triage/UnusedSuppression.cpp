#include "tool/triage/UnusedSuppression.h"
#include "tool/settings/RuleSelection.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace samedev {

static bool isOurs(StringRef Glob) { return Glob.starts_with("samedev-"); }

/// Whether the run tried the rules that the glob is likely to be meant for.
static bool wasTried(StringRef Glob, const RunScope &Scope) {
  const auto Named =
      filter_to_vector(make_pointer_range(Scope.Table), [&](const Rule *Row) {
        return globMatchesRule(Glob, Row->Name);
      });
  const auto HasRun = [&](const Rule *Row) {
    return is_contained(Scope.Selected, Row);
  };
  return Named.empty() ||
         (any_of(Named, HasRun) && all_of(Named, [&](const Rule *Row) {
            return HasRun(Row) || Row->Default != Rule::On;
          }));
}

/// The lines of the innermost conditional's branch that holds a line. Nothing
/// if there is none, or it is a guard around the whole file.
static std::optional<std::pair<uint32_t, uint32_t>>
branchAround(const SourceText &Text, uint32_t Line) {
  std::vector<uint32_t> Open;
  std::optional<size_t> Depth;
  for (const uint32_t Number : seq_inclusive(1U, Text.lineCount())) {
    StringRef Rest = Text.line(Number).ltrim();
    Rest = Rest.consume_front("#") ? Rest.ltrim() : "";
    if ((Rest.starts_with("el") || Rest.starts_with("endif")) &&
        !Open.empty()) {
      if (Depth == Open.size())
        return std::pair(Open.back(), Number);
      Open.pop_back();
    }
    if (Rest.starts_with("if") || Rest.starts_with("el"))
      Open.push_back(Number);
    if (Number == Line)
      Depth = Open.size();
  }
  return std::nullopt;
}

/// Whether the comment may lie in code that this run's macros turn off.
static bool mayBeInactive(const Position &Where, const SourceText &Text,
                          ArrayRef<ParsedFile> Files) {
  const auto Branch = branchAround(Text, Where.Line);
  if (!Branch)
    return false;
  for (const ParsedFile &File : Files) {
    const size_t Path = find(File.Strings, Where.Path) - File.Strings.begin();
    if (Path == File.Strings.size())
      continue;
    const auto IsInside = [&](const facts::Location &Loc) {
      return Loc.Path == Path && Loc.Line > Branch->first &&
             Loc.Line < Branch->second;
    };
    std::vector<const facts::Node *> Pending;
    Pending.reserve(File.Functions.size());
    for (const facts::Function &Each : File.Functions)
      Pending.push_back(&Each.Body);
    while (!Pending.empty()) {
      const facts::Node &Next = *Pending.back();
      Pending.pop_back();
      if (IsInside(Next.Loc) || IsInside(Next.InMacro))
        return false;
      append_range(Pending, make_pointer_range(Next.Operands));
    }
  }
  return true;
}

/// Whether the last function that begins on or above the line is an op's own.
static bool isInOp(const Position &Where, ArrayRef<Op> Ops,
                   ArrayRef<ParsedFile> Files) {
  uint32_t Start = 0;
  for (const ParsedFile &File : Files)
    for (const facts::Function &Each : File.Functions)
      if (Each.Kind == facts::FunctionKind::Defined && !Each.IsLambda &&
          Each.Loc.Line <= Where.Line &&
          File.Strings[Each.Loc.Path] == Where.Path)
        Start = std::max(Start, Each.Loc.Line);
  return any_of(Ops, [&](const Op &Each) {
    return Each.Defined.Line == Start && Each.Defined.Path == Where.Path;
  });
}

/// Only a line comment that begins with it, and serves no other tool, can go.
static std::optional<Fix> removalOf(const Suppression &Comment,
                                    const Position &Where,
                                    const SourceText &Text) {
  const StringRef Line = Text.line(Where.Line);
  StringRef Before = Line.take_front(Where.Column - 1).rtrim();
  const StringRef After =
      Line.drop_front(Where.Column - 1 + Comment.Stop - Comment.Start);
  if (Comment.Kind == Suppression::Begin || !all_of(*Comment.Globs, isOurs) ||
      !Before.consume_back("//") || Before.contains("//") ||
      Before.ends_with("/") || Before.count('"') % 2 != 0 ||
      mayHoldSuppressions(After) || After.contains("*/") ||
      After.ends_with("\\") || Text.line(Where.Line - 1).ends_with("\\"))
    return std::nullopt;
  const auto Kept = static_cast<uint32_t>(Before.rtrim().size());
  Edit Removal = {
      {Where.Path, Where.Line, Kept + 1},
      {Where.Path, Where.Line, static_cast<uint32_t>(Line.size() + 1)},
      ""};
  if (Kept == 0 && Where.Line < Text.lineCount())
    Removal.To = {Where.Path, Where.Line + 1, 1};
  return Fix{"remove the comment", /*IsSafe=*/true, {Removal}};
}

/// Empty if each glob names some rule.
static std::string findMisspelling(ArrayRef<StringRef> Globs,
                                   ArrayRef<Rule> Table) {
  for (const StringRef Glob : Globs)
    if (none_of(Table, [&](const Rule &Row) {
          return globMatchesRule(Glob, Row.Name);
        }))
      return toString(lookUpRule(Table, Glob).takeError());
  return "";
}

std::optional<Finding> reportUnused(const Suppression &Comment,
                                    const std::string &Path,
                                    SourceTextCache &Texts, ArrayRef<Op> Ops,
                                    const RunScope &Scope) {
  if (!Comment.Globs || (Comment.Kind == Suppression::End && Comment.IsPaired))
    return std::nullopt;
  const auto Ours = filter_to_vector(*Comment.Globs, isOurs);
  if (Ours.empty() ||
      is_contained(Ours, ("samedev-" + UnusedSuppressionRule).str()))
    return std::nullopt;

  const SourceText &Text = Texts.get(Path);
  Finding Fault;
  Fault.Rule = UnusedSuppressionRule;
  Fault.Level = ruleOf(RuleId::UnusedSuppression).Level;
  Fault.Where = Texts.positionOf(Path, Comment.Start);
  Fault.Detail = join(Ours, ", ");
  Fault.Message = "the comment for " + Fault.Detail + " suppresses nothing";
  if (Comment.Kind >= Suppression::Begin && !Comment.IsPaired) {
    Fault.Message += ": a block must begin and end with the same list";
    return Fault;
  }
  if (const std::string Cause = findMisspelling(Ours, Scope.Table);
      !Cause.empty()) {
    Fault.Message += ": " + Cause;
    return Fault;
  }
  if (!all_of(Ours, [&](StringRef Glob) { return wasTried(Glob, Scope); }) ||
      mayBeInactive(Fault.Where, Text, Scope.Files))
    return std::nullopt;
  // Ops in other sources may lead here. Even another op may call an op.
  if (Scope.IsWhole())
    Fault.Fix = removalOf(Comment, Fault.Where, Text);
  else if (!isInOp(Texts.positionOf(Path, Comment.From), Ops, Scope.Files))
    return std::nullopt;
  return Fault;
}

} // namespace samedev
