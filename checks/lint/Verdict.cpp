#include "checks/lint/Verdict.h"
#include "checks/rules/OpRules.h"
#include "llvm/Support/FormatVariadic.h"
#include <deque>

namespace samedev {

using namespace analysis;

static TensorProof explain(RuleContext &C, const TensorArgument &A,
                           OpStatus Status) {
  auto At = [&](TensorProof::KindType Kind, const Event &E) {
    return TensorProof{
        A.Name, Kind,
        positionOf(siteIn(innermostWith(C.T, E.Stack, {&A}), E.Stack, E.At))};
  };
  if (llvm::any_of(C.conflicts(), [&](const Conflict &Each) {
        return llvm::is_contained(Each.Culprits, &A);
      }))
    return {A.Name, TensorProof::Unproven, {}};
  if (Status == OpStatus::Unverified)
    return {A.Name, TensorProof::Unverified, {}};

  bool Reaches = false;
  for (const Event &Work : C.events(EventKind::Work)) {
    if (!C.involves(Work, A) || !C.isReachable(Work))
      continue;
    Reaches = true;
    bool Meets =
        llvm::any_of(RuleContext::ofCaller(Work), [&](const Buffer &B) {
          return A.IsList || &C.argumentOf(B) != &A;
        });
    if (const Event *Check = Meets ? checkOf(C, Work, {&A}) : nullptr)
      return At(TensorProof::Checked, *Check);
  }
  for (const Event &E : C.Op.Events)
    if (E.Kind != EventKind::Comparison &&
        (isCheck(E) || E.Kind == EventKind::Declaration) && C.involves(E, A) &&
        C.isReachable(E))
      return At(isCheck(E) ? TensorProof::Checked : TensorProof::Declared, E);
  return {A.Name, Reaches ? TensorProof::Alone : TensorProof::NoWork, {}};
}

FailedFile failureOf(const LinkedFunction &Broken) {
  Position Where = positionOf({Broken.File, Broken->ErrorLoc});
  return {Broken.File->Path,
          {llvm::formatv("{0}:{1}:{2}: {3}", Where.Path, Where.Line,
                         Where.Column, Broken->Error)}};
}

static Verdict judgeTrace(OpRun &Run, RuleContext &C, const Registration &Op,
                          const LintOptions &Options) {
  const Trace &Own = C.Op;
  // Doubt decides an op's status even where it is not reported.
  const Rule &Unverified = ruleOf(RuleId::UnverifiedOp);
  auto Check = [&](OpRule R) {
    C.Rule = ruleOf(R.Id).Name;
    size_t Certain = C.Findings.size();
    if (!Run.Z.gaveUp())
      R.Check(C);
    // From then on everything seems possible.
    if (Run.Z.gaveUp())
      C.Findings.resize(Certain);
  };
  for (OpRule R : OpRules)
    if (llvm::is_contained(Options.Rules, &ruleOf(R.Id)))
      Check(R);
  Check({RuleId::UnverifiedOp, checkUnverifiedOp});
  if (Run.Z.gaveUp()) {
    PendingFinding &D = C.report(Own.RegisteredAt, nullptr);
    D.Before = "cannot verify ";
    D.After = ": its analysis ran out of budget";
  }

  Verdict V;
  V.IsBackward = Own.IsBackward;
  for (const LinkedFunction *F : C.Broken)
    V.Broken.push_back(failureOf(*F));
  samedev::Op &Subject = V.Subject;
  Subject.Function = Own.Entry ? (*Own.Entry)->Name : "";
  Subject.Name = Own.IsBackward ? Subject.Function : Op.Name;
  Subject.DispatchKey = Own.IsBackward ? "" : Op.DispatchKey;
  Subject.Registered = positionOf(Own.RegisteredAt);
  Subject.Defined = Own.Entry && Own.Entry->site().isValid()
                        ? positionOf(Own.Entry->site())
                        : Subject.Registered;
  Subject.HasDeviceWork =
      llvm::any_of(C.events(EventKind::Work),
                   [&](const Event &E) { return C.isReachable(E); });
  for (const TensorArgument &A : Own.Arguments)
    Subject.Arguments.push_back(A.Name);
  auto IsDoubt = [&](const PendingFinding &D) {
    return D.Rule == Unverified.Name;
  };
  if (!C.Findings.empty())
    Subject.Status = llvm::all_of(C.Findings, IsDoubt) ? OpStatus::Unverified
                                                       : OpStatus::Violated;
  if (Options.ExplainTensors)
    for (const TensorArgument &A : Own.Arguments)
      if (!A.IsInherited ||
          llvm::any_of(C.events(EventKind::Work),
                       [&](const Event &E) { return C.involves(E, A); }))
        Subject.Tensors.push_back(explain(C, A, Subject.Status));

  if (!llvm::is_contained(Options.Rules, &Unverified))
    llvm::erase_if(C.Findings, IsDoubt);
  V.Findings = std::move(C.Findings);
  return V;
}

static void noteCoverage(const OpRun &Run,
                         const std::deque<RuleContext> &Contexts,
                         OpResult &Outcome) {
  bool IsWhole = !Run.I.IsCutShort && !Run.Z.gaveUp();
  for (const LinkedFunction *F : Run.I.Visited)
    if (F->MayLaunch && F->is(facts::FunctionKind::Defined))
      (IsWhole ? Outcome.Followed : Outcome.Doubted).push_back(F->Index);
  for (const RuleContext &C : Contexts) {
    for (const LinkedFunction *F : C.Broken)
      Outcome.Doubted.push_back(F->Index);
    if (C.Op.Entry && C.Op.Entry->is(facts::FunctionKind::Broken))
      Outcome.Doubted.push_back(C.Op.Entry->Index);
  }
  llvm::sort(Outcome.Followed);
  llvm::sort(Outcome.Doubted);
}

OpResult judge(const Extension &E, const Registration &Op,
               const LintOptions &Options) {
  OpRun Run(E, Op);
  std::vector<Verdict> Verdicts;
  Verdicts.reserve(Run.Traces.size());
  std::deque<RuleContext> Contexts;
  for (const Trace &Each : Run.Traces)
    Verdicts.push_back(judgeTrace(
        Run, Contexts.emplace_back(Run, Each, Options.Strict), Op, Options));
  for (auto [C, V] : llvm::zip_equal(Contexts, Verdicts))
    for (const auto &[Index, Find] : C.Offers)
      if (auto Found = Run.Z.gaveUp() ? std::nullopt : Find(); !Run.Z.gaveUp())
        V.Findings[Index].Plan = std::move(Found);
  for (const LinkedFunction *F : Run.I.Visited)
    if (isAutogradMethod(*F))
      Verdicts.front().Applied.push_back(positionOf(F->site()));
  const auto Read = Run.P.filesRead().set_bits();
  OpResult Outcome{std::move(Verdicts), {Read.begin(), Read.end()}};
  noteCoverage(Run, Contexts, Outcome);
  return Outcome;
}

} // namespace samedev
