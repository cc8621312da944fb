#include "checks/lint/Merge.h"
#include "checks/queries/Wording.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <map>
#include <set>

namespace samedev {

static void addOnce(std::vector<std::string> &Names,
                    llvm::ArrayRef<std::string> More) {
  for (const std::string &Name : More)
    if (!llvm::is_contained(Names, Name))
      Names.push_back(Name);
}

/// Sorts the verdicts, and unites those on one op: a backward pass that several
/// ops set up, or a registration that is compiled several times.
static void uniteRepeats(std::vector<Verdict> &All) {
  std::map<std::tuple<std::string, std::string, Position, Position>, Verdict>
      United;
  for (Verdict &V : All) {
    const Op &S = V.Subject;
    auto [It, IsNew] =
        United.try_emplace({S.Name, S.DispatchKey, S.Defined,
                            V.IsBackward ? Position() : S.Registered});
    Verdict &Kept = It->second;
    if (IsNew) {
      Kept = std::move(V);
      continue;
    }
    addOnce(Kept.Subject.Modules, V.Subject.Modules);
    llvm::sort(Kept.Subject.Modules);
    Kept.Subject.HasDeviceWork |= V.Subject.HasDeviceWork;
    if (V.Subject.Status == OpStatus::Violated ||
        (V.Subject.Status == OpStatus::Unverified &&
         Kept.Subject.Status == OpStatus::Verified)) {
      Kept.Subject.Status = V.Subject.Status;
      Kept.Subject.Tensors = std::move(V.Subject.Tensors);
    }
    llvm::move(V.Findings, std::back_inserter(Kept.Findings));
    llvm::move(V.Examples, std::back_inserter(Kept.Examples));
    llvm::append_range(Kept.Broken, V.Broken);
  }
  All.clear();
  llvm::move(llvm::make_second_range(United), std::back_inserter(All));
}

/// Tells apart the ops, or the findings, that would otherwise share a name.
static std::string numbered(llvm::StringMap<unsigned> &Uses,
                            const std::string &Name) {
  unsigned Count = ++Uses[Name];
  return Count == 1 ? Name : Name + "#" + std::to_string(Count);
}

static std::string nameOps(const Report &R, const Finding &F) {
  constexpr size_t MaxNamed = 3;
  if (F.Ops.empty())
    return "";
  llvm::SetVector<llvm::StringRef> Distinct;
  for (const AffectedOp &Each : F.Ops)
    Distinct.insert(R.Ops[Each.Op].Name);
  const std::vector<std::string> Names(Distinct.begin(), Distinct.end());
  if (Names.size() > MaxNamed)
    return llvm::formatv("op '{0}' and {1} others", Names.front(),
                         Names.size() - 1);
  return (Names.size() == 1 ? "op " : "ops ") + quotedList(Names);
}

namespace {

/// The findings that have one root cause.
struct Cause {
  /// The one that names the most tensors, whose suggestion fixes the most.
  const PendingFinding *Widest = nullptr;
  std::vector<std::string> Names;
  std::vector<AffectedOp> Ops;
  std::set<Position> Uses;
  /// One that suits them all.
  std::optional<plan::FixPlan> Plan;
  Severity Level = Severity::Note;
  /// The position in `Ops` of the one that the notes of `Widest` follow.
  size_t Shown = 0;
};

} // namespace

/// Puts first a note on the call that goes wrong.
static void noteExample(const Report &R, Finding &F) {
  const AffectedOp &Shown = F.Ops[F.Shown];
  if (!Shown.Call)
    return;
  // The example has the op's names for the tensors.
  const Op &Called = R.Ops[Shown.Op];
  const bool IsEvident = F.Ops.size() == 1 && Called.Function == F.Function;
  F.Notes.insert(F.Notes.begin(),
                 {Shown.Call->Where,
                  (IsEvident ? "" : "in a call of '" + Called.Name + "' ") +
                      Shown.Call->Outcome,
                  {},
                  Note::Outcome});
}

void addVerdicts(std::vector<Verdict> &All, Report &R) {
  uniteRepeats(All);
  llvm::StringMap<unsigned> Uses;
  for (const Verdict &V : All) {
    Op &Added = R.Ops.emplace_back(V.Subject);
    Added.Id = numbered(Uses, Added.DispatchKey.empty()
                                  ? Added.Name
                                  : Added.Name + "/" + Added.DispatchKey);
  }
}

void addFindings(llvm::ArrayRef<Verdict> All,
                 llvm::ArrayRef<PendingFinding> OfNoOp, Report &R) {
  std::map<std::tuple<Position, std::string, std::string>, Cause> Causes;
  for (const PendingFinding &D : OfNoOp) {
    Cause &C = Causes[{D.Where, ruleOf(D.Rule).Name.str(), D.Before}];
    C.Widest = &D;
    C.Level = D.Level;
  }
  for (auto [Index, V] : llvm::enumerate(All))
    for (auto [D, Call] : llvm::zip_equal(V.Findings, V.Examples)) {
      Cause &C = Causes[{D.Where, ruleOf(D.Rule).Name.str(), D.After}];
      if (C.Widest)
        C.Plan = plan::unite(std::move(C.Plan), D.Plan);
      else
        C.Plan = D.Plan;
      if (!C.Widest || D.Names.size() > C.Widest->Names.size())
        C.Widest = &D;
      addOnce(C.Names, D.Names);
      C.Uses.insert(D.Uses.begin(), D.Uses.end());
      if (C.Ops.empty() || C.Ops.back().Op != Index)
        C.Ops.push_back({Index, {}});
      addOnce(C.Ops.back().Tensors, D.Tensors);
      if (!C.Ops.back().Call)
        C.Ops.back().Call = Call;
      // Its callers have only borrowed the finding of an op of Python.
      if (C.Widest == &D ||
          (V.Subject.IsPython && V.Subject.Function == D.Function))
        C.Shown = C.Ops.size() - 1;
      C.Level = std::max(C.Level, D.Level);
      if (D.Condition)
        C.Ops.back().Conditions.push_back(*D.Condition);
      if (V.Subject.IsPython && D.Rule != RuleId::UnverifiedOp)
        C.Ops.back().Reached = Reach::Reachable;
    }

  llvm::StringMap<unsigned> Uses;
  for (const Cause &C : llvm::make_second_range(Causes)) {
    const PendingFinding &D = *C.Widest;
    Finding F{ruleOf(D.Rule).Name.str(),
              D.Where,
              D.Function,
              "",
              "",
              {},
              D.Notes,
              C.Ops};
    F.Level = std::min(C.Level, ruleOf(D.Rule).Level);
    F.Shown = C.Shown;
    if (!F.Ops.empty())
      noteExample(R, F);
    for (const AffectedOp &Each : C.Ops) {
      const Verdict &V = All[Each.Op];
      // Python's ops are their own definitions, and may be a great many.
      if (V.Subject.IsPython &&
          (V.Subject.Registered == D.Where || &Each != C.Ops.data()))
        continue;
      F.Notes.push_back({V.Subject.Registered,
                         llvm::formatv("'{0}' is {1} here", V.Subject.Name,
                                       V.IsBackward         ? "set up"
                                       : V.Subject.IsPython ? "defined"
                                                            : "registered"),
                         {},
                         Note::Entry});
    }
    const std::string &Format =
        C.Names.size() == 1 ? D.Word.One : D.Word.Several;
    std::string Before =
        Format.empty()
            ? D.Before
            : llvm::formatv(Format.c_str(), quotedList(C.Names)).str();
    F.Message = llvm::join_items("", Before, nameOps(R, F), D.After);
    F.Names = C.Names;
    F.Uses.assign(C.Uses.begin(), C.Uses.end());
    F.Plan = C.Plan;
    F.Detail = D.Before + D.After;
    std::string Identity =
        numbered(Uses, llvm::join_items('\n', ruleOf(D.Rule).Name.str(),
                                        llvm::sys::path::filename(D.Where.Path),
                                        D.Function, Before, D.After));
    F.Fingerprint = llvm::utohexstr(llvm::xxh3_64bits(Identity),
                                    /*LowerCase=*/true, /*Width=*/16);
    R.Findings.push_back(std::move(F));
  }
}

} // namespace samedev
