#include "checks/lint/RuleRunner.h"
#include "checks/rules/OpRules.h"

namespace samedev {

using namespace analysis;

/// Returns whether the solver saw it through. If not, the rule has no findings,
/// since everything seems possible once the solver gives up.
static bool applyRule(RuleContext &C, OpRule R, TraceDump *Dump = nullptr) {
  if (C.gaveUp())
    return false;
  C.Running = R.Id;
  size_t Certain = C.Findings.size();
  if (Dump)
    Dump->startRule(R.Id);
  R.Check(C);
  if (C.gaveUp())
    C.Findings.resize(Certain);
  return !C.gaveUp();
}

/// Adds the faults in the longest start of the trace that the solver's reserve
/// can decide. Short ones come first, and their answers serve the longer.
static void findEarlyFaults(RunContext &Run,
                            llvm::ArrayRef<const ParsedFile *> Files,
                            RuleContext &C, llvm::ArrayRef<OpRule> Rules) {
  std::deque<RuleFinding> Found;
  auto Decides = [&](size_t Length) {
    Trace Start = C.Op;
    Start.Events.resize(Length);
    Start.IsCutShort = true;
    RuleContext Part(Run, Files, Start, C.Strict);
    if (!Run.Z.attempt([&] {
          for (OpRule R : Rules)
            applyRule(Part, R);
        }))
      return false;
    Found.clear();
    for (RuleFinding &F : Part.Findings)
      if (!isDoubt(F))
        Found.push_back({std::move(F.Text),
                         {&C.Op.Events[F.Cause.At - Start.Events.data()],
                          F.Cause.Condition, F.Cause.Does}});
    return true;
  };
  Run.Z.withReserve([&] {
    size_t Decided = 0;
    for (size_t TooLong = C.Op.Events.size() + 1; Decided + 1 != TooLong;) {
      size_t Length = std::min((2 * Decided) + 1, (Decided + TooLong) / 2);
      (Decides(Length) ? Decided : TooLong) = Length;
    }
  });
  llvm::move(Found, std::back_inserter(C.Findings));
}

/// Faults in code with a caveat stand, but their absence proves nothing.
static void heedCaveats(RuleContext &C, const RunContext &Run,
                        const EntryPoint &Op) {
  const auto Heed = [&](const facts::FileFacts &File,
                        const std::optional<facts::Caveat> &Doubt) {
    if (Doubt && C.Findings.empty())
      C.doubt({&File, Doubt->Loc}, nullptr, Doubt->Why);
  };
  auto Visited = llvm::to_vector(Run.Covered.Visited);
  std::ranges::sort(Visited, {}, &LinkedFunction::Index);
  for (const LinkedFunction *F : Visited) {
    Heed(*F->File, (*F)->Doubt);
    Heed(*F->File, F->File->Doubt);
  }
  if (Op.At.File)
    Heed(*Op.At.File, Op.At.File->Doubt);
}

/// Python has no pack check, and its tensors' layouts are not followed.
static bool appliesToPython(RuleId Id) {
  return Id != RuleId::PackCheck && Id != RuleId::AssumedContiguous;
}

void runRules(RunContext &Run, llvm::ArrayRef<const ParsedFile *> Files,
              const EntryPoint &Op, RuleContext &C, const LintOptions &Options,
              TraceDump *Dump) {
  llvm::SmallVector<OpRule> Unfinished;
  for (OpRule R : OpRules)
    if (llvm::is_contained(Options.Rules, &ruleOf(R.Id)) &&
        (!Op.isPython() || appliesToPython(R.Id)) && !applyRule(C, R, Dump))
      Unfinished.push_back(R);
  if (!Unfinished.empty())
    findEarlyFaults(Run, Files, C, Unfinished);
  // Doubt decides an op's status, so it is looked for even if it is not
  // reported.
  applyRule(C, {RuleId::UnverifiedOp, checkUnverifiedOp}, Dump);
  // The run's own doubt is lost if the budget ends in a trial that is undone.
  if (Run.Z.gaveUp() || (C.Op.IsCutShort && llvm::none_of(C.Findings, isDoubt)))
    C.doubt(C.Op.RegisteredAt, nullptr, "its analysis ran out of budget");
  heedCaveats(C, Run, Op);
}

} // namespace samedev
