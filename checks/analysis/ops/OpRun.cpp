#include "checks/analysis/ops/OpRun.h"
#include "checks/analysis/effects/Autograd.h"
#include "checks/analysis/ops/PythonCall.h"
#include "checks/analysis/pointers/OpArguments.h"
#include "checks/analysis/values/Promises.h"
#include "checks/analysis/values/TensorWalk.h"
#include "checks/analysis/values/Values.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

/// What the contract says of the arguments.
static Term guaranteedBy(RunContext &R, llvm::ArrayRef<Operand> Arguments,
                         Contract Guarantee) {
  Terms &T = R.T;
  switch (Guarantee) {
  case Contract::None:
    return T.True;
  case Contract::Cpu:
  case Contract::Meta:
    return allTensors(R, Arguments, [&](const TensorParts &P) {
      return T.mkNot(isGpu(T, P.Index));
    });
  case Contract::Gpu: {
    Term Any = T.truth(R.Log.trace().Arguments.empty());
    for (const Buffer &B : tensorsIn(R, Arguments))
      Any = T.mkOr(Any, T.mkAnd(B.When, isGpu(T, B.Device)));
    return Any;
  }
  }
  llvm_unreachable("unknown contract");
}

void OpRun::run(const EntryPoint &Op, const LinkedFunction &F) {
  RunContext &R = context();
  Terms &T = R.T;
  llvm::SmallVector<Operand> Arguments;
  for (auto [Position, Parameter] : llvm::enumerate(F->Parameters)) {
    TypeRef Type = F.parameterType(Position);
    std::string Name = Parameter.Name.empty()
                           ? "argument " + std::to_string(Position + 1)
                           : Parameter.Name;
    Term Value =
        T.symbol(F->HasObject && Position == 0 ? role::This : role::Argument,
                 Name, {}, static_cast<int64_t>(Position));
    if (Position == 0 && Op.Object)
      Value = T.rewrite(Op.Object, [](Term) { return nullptr; });
    else if (Position == 0 && F->IsConstructor)
      Value = emptyValue(R, Type);
    else if (Position == 0 && Op.Backward)
      Value = R.Heap.allocate(R.M.fresh());
    else if (Type.isArithmetic())
      Value = load(R, R.M.box(Value), Type);
    else
      addArguments(R, {Value, Type}, Name);
    Arguments.push_back({Parameter.IsReference ? R.Heap.allocate(Value) : Value,
                         Type, Parameter.IsReference});
  }
  R.M.assume(guaranteedBy(R, Arguments, Op.contract()));
  R.M.assume(promisedByTypes(R, Arguments));
  R.Log.trace().AreAllOnHost = guaranteedBy(R, Arguments, Contract::Cpu);

  if (F->HasObject && !F->IsLambda && !F->IsConstructor)
    if (llvm::SmallVector<Buffer> Fields = tensorsIn(R, Arguments.front());
        Fields.size() > 1)
      R.Log.record(
          EventKind::Approximation, Fields,
          "it is not known whether the object keeps its tensors on one device");

  Term Result = R.Exec.callEntry(*Op.Function, Arguments);
  R.Log.trace().KeepsDevices =
      llvm::all_of(tensorsIn(R, Operand{Result, {*F.File, F->Result}}),
                   [](const Buffer &B) { return callerTensorOf(B.Device); });
  if (Op.Backward)
    runBackward(R, *Op.Backward, Arguments.front().Value,
                {Result, {*F.File, F->Result}});
}

void OpRun::start(const Extension &E, const EntryPoint &Op,
                  unsigned BudgetDivisor) {
  RunContext &R = Runs.emplace_back(E.P, &E.Loaded, E.Package.get()).context();
  // A step of Python costs more, and its op may be run again.
  constexpr unsigned PythonDivisor = 5;
  R.Steps.renew(Op.isPython() ? std::max(BudgetDivisor, PythonDivisor)
                              : BudgetDivisor);
  R.Z.divideBudget(BudgetDivisor);
  R.Z.Cache = Answers;
  if (Op.At.File)
    R.P.note(*Op.At.File);
  for (const LinkedFunction *Start : {Op.Function, Op.Backward})
    if (Start)
      R.P.note(*Start->File);
  Trace &Own = R.Log.trace();
  R.At.Here = Own.RegisteredAt = Op.At;
  Own.FirstDevice = R.Devices.current();
  Own.AreAllOnHost = R.T.True;
  Own.Guarantee = Op.contract();
}

void OpRun::runNative(const EntryPoint &Op) {
  RunContext &R = context();
  Trace &Own = R.Log.trace();
  if (!Op.Function) {
    R.Log.doubt("it is not known which function is registered");
  } else {
    llvm::SmallVector<const LinkedFunction *, 1> Bodies =
        bodiesOf(R, *Op.Function);
    Own.Entry = Bodies.empty() ? Op.Function : Bodies.front();
    llvm::append_range(Bodies, R.P.overriders(*Op.Function));
    if (llvm::none_of(
            Bodies, [](const LinkedFunction *Body) { return Body->MayLaunch; }))
      Runs.back().assumeHostOnly();
    const bool IsDefined = Own.Entry->is(facts::FunctionKind::Defined);
    // A caveat leaves the faults certain, which a doubt before them would not.
    if (Op.At.File->Failed && !(IsDefined && Op.At.File->Doubt)) {
      // One finding, at the top of the file, serves all its ops.
      llvm::SaveAndRestore Top(R.At.Here,
                               Site{Op.At.File, {Op.At.Loc.Path, 1, 1}});
      R.Log.doubt("the file that registers it did not compile");
    }
    if (!Op.At.File->Failed || IsDefined)
      run(Op, *Own.Entry);
  }
}

OpRun::OpRun(const Extension &E, const EntryPoint &Op, unsigned BudgetDivisor,
             AnswerCache *Answers, const python::NativeFinder &FindNative)
    : Answers(Answers) {
  // docs/internals/python.md states this limit.
  constexpr size_t MaxRuns = 6;
  start(E, Op, BudgetDivisor);
  if (!Op.isPython())
    runNative(Op);
  while (Op.isPython()) {
    context().Log.trace().Entry = Op.Function;
    python().FindNative = FindNative;
    callAsUser(python(), Op);
    if (!python().IsStale || context().Covered.IsCutShort)
      break;
    if (Runs.size() == MaxRuns) {
      context().M.Now.Reached = context().M.entryPath();
      context().giveUp();
      break;
    }
    python::Discoveries Found = std::move(python().Found);
    start(E, Op, BudgetDivisor);
    python().Found = std::move(Found);
    python().IsRerun = true;
  }
  Traces = context().Log.takeTraces();
}

} // namespace samedev::analysis
