#include "checks/lint/Verdict.h"
#include "checks/analysis/ops/OpRun.h"
#include "checks/lint/Examples.h"
#include "checks/lint/FaultConditions.h"
#include "checks/lint/InnerOps.h"
#include "checks/lint/RuleRunner.h"
#include "llvm/ADT/StringExtras.h"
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
  auto Blames = [&](const RuleFinding &F) {
    return (F.Text.Rule == RuleId::MissingCheck ||
            F.Text.Rule == RuleId::IncompleteCheck) &&
           llvm::is_contained(F.Text.Tensors, A.Parameter);
  };
  auto IsCulprit = [&](const Conflict &Each) {
    return llvm::is_contained(Each.Culprits, &A);
  };
  // Past the solver's budget, every tensor seems to be in a conflict.
  if (C.gaveUp() ? llvm::any_of(C.Findings, Blames)
                 : llvm::any_of(C.conflicts(), IsCulprit))
    return {A.Name, TensorProof::Unproven, {}};
  if (Status == OpStatus::Unverified || C.gaveUp() || C.Op.IsCutShort)
    return {A.Name, TensorProof::Unverified, {}};

  bool Reaches = false;
  for (const Event &Work : C.events(EventKind::Work)) {
    if (!C.involves(Work, A) || !C.isReachable(Work))
      continue;
    Reaches = true;
    bool Meets = llvm::any_of(callersBuffers(Work), [&](const Buffer &B) {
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

/// The names that the schema gives the parameters, in order.
static llvm::SmallVector<llvm::StringRef>
namesInSchema(llvm::StringRef Schema) {
  llvm::SmallVector<llvm::StringRef> Names;
  for (llvm::StringRef Each : llvm::split(Schema.rsplit("->").first, ',')) {
    // Only a parameter has a type before its name, and no part of a default.
    const auto [Type, Name] = Each.split('=').first.trim(" ()").rsplit(' ');
    if (!Name.empty())
      Names.push_back(Name);
  }
  return Names;
}

/// A lambda's closure is no argument.
static int64_t firstParameterOf(const LinkedFunction &F) {
  return F->IsLambda && F->HasObject ? 1 : 0;
}

static std::vector<OpParameter> parametersOf(const EntryPoint &Op,
                                             const LinkedFunction &F) {
  const auto Names = namesInSchema(Op.Schema);
  std::vector<OpParameter> All;
  for (size_t N = firstParameterOf(F); N != F->Parameters.size(); ++N) {
    const TypeRef Type = F.parameterType(N);
    All.push_back({All.size() < Names.size() ? Names[All.size()].str()
                                             : F->Parameters[N].Name,
                   (Type.is(facts::TypeKind::Optional) ? Type.part() : Type)
                       .is(facts::TypeKind::Tensor)});
  }
  return All;
}

/// All but the findings.
static Verdict verdictOf(RuleContext &C, const EntryPoint &Op,
                         const LintOptions &Options) {
  const Trace &Own = C.Op;

  Verdict V;
  V.IsBackward = Own.IsBackward;
  for (const LinkedFunction *F : C.Broken)
    V.Broken.push_back(failureOf(*F));
  samedev::Op &Subject = V.Subject;
  Subject.Function = Own.Entry ? (*Own.Entry)->Name : "";
  Subject.Name = Own.IsBackward ? Subject.Function : Op.Name;
  Subject.IsPython = Op.isPython();
  if (Op.isPython() && Own.IsBackward)
    Subject.Name.insert(0, Own.Entry->File->PythonModule.value_or("") + "::");
  if (!Op.isPython() && Own.Entry)
    Subject.Parameters = parametersOf(Op, *Own.Entry);
  Subject.KeepsDevices = Own.KeepsDevices;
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

  if (!C.Findings.empty())
    Subject.Status = llvm::all_of(C.Findings, isDoubt) ? OpStatus::Unverified
                                                       : OpStatus::Violated;
  if (Options.ExplainTensors)
    for (const TensorArgument &A : Own.Arguments)
      if (!A.IsInherited ||
          llvm::any_of(C.events(EventKind::Work),
                       [&](const Event &E) { return C.involves(E, A); }))
        Subject.Tensors.push_back(explain(C, A, Subject.Status));

  return V;
}

static void noteCoverage(const RunContext &Run,
                         const std::deque<RuleContext> &Contexts,
                         OpResult &Outcome) {
  bool IsWhole = !Run.Covered.IsCutShort && !Run.Z.gaveUp();
  for (const LinkedFunction *F : Run.Covered.Visited)
    if ((F->MayLaunch || F->File->PythonModule) &&
        F->is(facts::FunctionKind::Defined))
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

OpResult judge(const Extension &E, llvm::ArrayRef<const ParsedFile *> Files,
               const EntryPoint &Op, const LintOptions &Options,
               const KnownAnswers &Known, unsigned BudgetDivisor) {
  AnswerCache Answers = {Known};
  OpRun Call(E, Op, BudgetDivisor, &Answers);
  RunContext &Run = Call.context();
  std::optional<TraceDump> Dump;
  if (Options.traces(Op.Name))
    Dump.emplace(Run.Z);

  std::vector<Verdict> Verdicts;
  std::deque<RuleContext> Contexts;
  const auto Judge = [&](const Trace &Each) {
    RuleContext &C = Contexts.emplace_back(Run, Files, Each, Options.Strict);
    if (Dump)
      Dump->startTrace(Op, C);
    runRules(Run, Files, Op, C, Options, Dump ? &*Dump : nullptr);
    if (Dump)
      Dump->endTrace(C);
    return verdictOf(C, Op, Options);
  };
  std::deque<std::optional<Trace>> Shortened;
  for (const Trace &Each : Call.traces()) {
    const std::optional<Trace> &Short = Shortened.emplace_back(
        Op.isPython() ? withoutInnerOps(Each) : std::nullopt);
    Verdict &V = Verdicts.emplace_back(Judge(Short ? *Short : Each));
    if (Short && V.Subject.Status != OpStatus::Violated) {
      Contexts.pop_back();
      V = Judge(Each);
    }
  }
  const bool ReportsDoubts =
      llvm::is_contained(Options.Rules, &ruleOf(RuleId::UnverifiedOp));
  for (auto [C, V] : llvm::zip_equal(Contexts, Verdicts))
    for (RuleFinding &F : C.Findings) {
      if (F.PlanFix && !Run.Z.gaveUp())
        if (std::optional<plan::FixPlan> Plan = F.PlanFix(); !Run.Z.gaveUp())
          F.Text.Plan = std::move(Plan);
      if (!Op.isPython() && !isDoubt(F) && !V.IsBackward)
        F.Text.Condition =
            exportCondition(C, Run.Z, F, firstParameterOf(*C.Op.Entry));
      if (F.Cause.At && F.Cause.At->InnerOp)
        F.Text.InnerOp = F.Cause.At->InnerOp->Index;
      // What would mend an op of C++ does not suit a C library.
      if (Op.isPython() && F.Text.Plan &&
          !std::holds_alternative<plan::EnterDevice>(F.Text.Plan->Action))
        F.Text.Plan.reset();
    }
  // Examples come last, so that they bear on no other answer of the solver.
  for (auto [C, V] : llvm::zip_equal(Contexts, Verdicts))
    for (RuleFinding &F : C.Findings)
      if (ReportsDoubts || !isDoubt(F)) {
        V.Examples.push_back(
            findExample(C, Run.Z, F, Call.traces().front().FirstDevice));
        V.Findings.push_back(std::move(F.Text));
      }
  for (const LinkedFunction *F : Run.Covered.Visited)
    if (isAutogradMethod(*F))
      Verdicts.front().Applied.push_back(positionOf(F->site()));
  const auto Read = Run.P.filesRead().set_bits();
  OpResult Outcome{std::move(Verdicts), {Read.begin(), Read.end()}};
  noteCoverage(Run, Contexts, Outcome);
  Outcome.TakesTensors = !Call.traces().front().Arguments.empty();
  for (const Trace &Each : Call.traces())
    for (const Event &Work : Each.Events)
      if (Op.isPython() && Work.Kind == EventKind::Work && Work.At.isValid())
        Outcome.Launches.push_back(positionOf(Work.At));
  if (Dump)
    Outcome.Dump = Dump->text();
  Outcome.Answers = std::move(Answers.Used);
  Outcome.NewAnswers = Answers.Misses;
  return Outcome;
}

} // namespace samedev
