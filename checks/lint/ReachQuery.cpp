#include "checks/lint/ReachQuery.h"
#include "checks/model/Python.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace samedev {

llvm::StringRef calledName(const Op &Callee) {
  return model::unqualified(Callee.Name).split('.').first;
}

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

ReachQuery makeReachQuery(const Report &R, llvm::ArrayRef<ParsedFile> Native) {
  ReachQuery Query;
  for (const Op &Each : R.Ops) {
    Op &Seen = Query.Ops.emplace_back();
    Seen.Name = Each.Name;
    Seen.DispatchKey = Each.DispatchKey;
    Seen.Registered.Path = Each.Registered.Path;
    Seen.Modules = Each.Modules;
    Seen.IsPython = Each.IsPython;
    Seen.Parameters = Each.Parameters;
    Seen.KeepsDevices = Each.KeepsDevices;
  }
  const llvm::StringSet<> Texts = textsIn(Native);
  for (auto [Index, F] : llvm::enumerate(R.Findings))
    for (const AffectedOp &Each : F.Ops)
      if (const Op &Callee = R.Ops[Each.Op];
          !Callee.IsPython && !Each.Conditions.empty())
        Query.Faults.push_back(
            {Index, Each.Op, Each.Conditions, Texts.contains(Callee.Name)});
  return Query;
}

void applyReach(const ReachQuery &Query, std::vector<ReachOfFault> Answers,
                Report &R) {
  // A finding gets the notes of the op through which it is worst, and best of
  // the one that its other notes follow.
  std::map<size_t, ReachOfFault> Shown;
  for (const bool IsShown : {true, false})
    for (auto [Fault, Answer] : llvm::zip_equal(Query.Faults, Answers)) {
      Finding &F = R.Findings[Fault.Finding];
      if (IsShown != (F.Ops[F.Shown].Op == Fault.Op))
        continue;
      if (const Op &Callee = R.Ops[Fault.Op]; Answer.IsNeverCalled)
        Answer.Notes = {
            {Callee.Registered,
             "the package rules this out: it never calls '" + Callee.Name + "'",
             {}}};
      if (!IsShown)
        for (Note &Aside : Answer.Notes)
          Aside.Kind = Note::Remark;
      for (AffectedOp &Affected : F.Ops)
        if (Affected.Op == Fault.Op)
          Affected.Reached = Answer.Verdict;
      Shown[Fault.Finding].unite(Answer);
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
