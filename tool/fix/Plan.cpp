#include "tool/fix/Plan.h"
#include "tool/files/Paths.h"
#include "tool/fix/Fixes.h"
#include "tool/fix/PythonFixes.h"
#include "tool/sources/Layout.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace samedev {

using namespace fix;

static const std::string &fileOf(const plan::FixPlan &Plan) {
  return std::visit(
             makeVisitor(
                 [](const plan::MoveGuard &Move) { return &Move.First; },
                 [](const plan::RewriteCall &Call) { return &Call.Token; },
                 [](const plan::EnterDevice &Guard) {
                   return Guard.Calls.data();
                 },
                 [](const auto &Addition) { return &Addition.In.Brace; }),
             Plan.Action)
      ->Path;
}

/// Whether the file is part of the project that registers the op, and is not a
/// library's or a generated one.
static bool isOwn(StringRef Path, StringRef Registering,
                  ArrayRef<std::string> Roots) {
  // Both paths are real, so a link may have led out of the project.
  if (none_of(Roots, [&](StringRef Root) { return isWithin(Path, Root); }))
    return false;
  const StringRef Home = sys::path::parent_path(Registering);
  for (StringRef Folder = sys::path::parent_path(Path);
       !Folder.empty() && !isWithin(Home, Folder);
       Folder = sys::path::parent_path(Folder))
    if (classifyFolder(Folder) != FolderKind::Own)
      return false;
  const std::string Root = findRoot(Home, "");
  return Root.empty() || isWithin(Path, Root);
}

namespace {

class Planner {
public:
  Planner(const Report &Outcome, SourceTextCache &Texts,
          ArrayRef<std::string> Roots,
          function_ref<bool(StringRef)> FindsRuntime)
      : Outcome(Outcome), Texts(Texts), Roots(Roots),
        FindsRuntime(FindsRuntime) {}

  std::optional<Fix> plan(const Finding &Fault) {
    if (!Fault.Plan || Fault.Ops.empty())
      return std::nullopt;
    const plan::FixPlan &Plan = *Fault.Plan;
    const std::string &Path = fileOf(Plan);
    if (!all_of(Fault.Ops, [&](const AffectedOp &Each) {
          return mayEdit(Path, Outcome.Ops[Each.Op].Registered.Path);
        }))
      return std::nullopt;

    if (const auto *Guard = std::get_if<plan::EnterDevice>(&Plan.Action))
      return enterDevice(*Guard, Texts.get(Path), Plan.IsSafe);
    // C++ in a Python string would need that string's escapes.
    if (isScript(Path))
      return std::nullopt;
    const auto AskProject = [&] { return FindsRuntime(Path); };
    FixBuilder Out(Files.try_emplace(Path, Path, Texts.get(Path)).first->second,
                   AskProject);
    Title Written = std::visit(
        [&](const auto &Action) {
          if constexpr (requires { write(Out, Action, Plan.HasRuntime); })
            return write(Out, Action, Plan.HasRuntime);
          else if constexpr (requires { write(Out, Action); })
            return write(Out, Action);
          else
            return Title();
        },
        Plan.Action);
    if (!Written)
      return std::nullopt;
    return Out.finish(std::move(*Written), Plan.IsSafe);
  }

private:
  bool mayEdit(const std::string &Path, const std::string &Registering) {
    const auto [Entry, IsNew] = Editable.try_emplace({Path, Registering});
    if (IsNew)
      Entry->second = isOwn(Path, Registering, Roots);
    return Entry->second;
  }

  const Report &Outcome;
  SourceTextCache &Texts;
  ArrayRef<std::string> Roots;
  function_ref<bool(StringRef)> FindsRuntime;
  std::map<std::string, LexedFile> Files;
  std::map<std::pair<std::string, std::string>, bool> Editable;
};

} // namespace

void keepStreamsTogether(Report &Outcome) {
  const auto IsAboutStream = [](const Finding &Fault) {
    return Fault.Rule == "default-stream";
  };
  DenseSet<size_t> Staying;
  const auto Hold = [&](const Finding &Fault) {
    for (const AffectedOp &Each : Fault.Ops)
      Staying.insert(Each.Op);
  };
  for (const SilencedFinding &Each : Outcome.Silenced)
    if (IsAboutStream(Each.Fault))
      Hold(Each.Fault);
  const auto IsHeld = [&](const AffectedOp &Each) {
    return Staying.contains(Each.Op);
  };
  // A launch that two ops share holds back the one for the other's sake.
  size_t Before = 0;
  do {
    Before = Staying.size();
    for (Finding &Fault : make_filter_range(Outcome.Findings, IsAboutStream)) {
      if (Fault.Fix && any_of(Fault.Ops, IsHeld))
        Fault.Fix->IsSafe = false;
      if (!Fault.Fix || !Fault.Fix->IsSafe)
        Hold(Fault);
    }
  } while (Staying.size() != Before);
}

void planFixes(Report &Outcome, SourceTextCache &Texts,
               ArrayRef<std::string> Roots,
               function_ref<bool(StringRef)> FindsRuntime) {
  Planner Fixes(Outcome, Texts, Roots, FindsRuntime);
  for (Finding &Fault : Outcome.Findings) {
    Fault.Fix = Fixes.plan(Fault);
    if (Fault.Fix && !Fault.Fix->Suggestions.empty())
      Fault.FixIt = Fault.Fix->Suggestions.front();
  }
  keepStreamsTogether(Outcome);
}

} // namespace samedev
