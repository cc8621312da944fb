#include "checks/analysis/pointers/Escapes.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "checks/analysis/state/Checkpoint.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

using facts::FunctionKind;
using facts::TypeKind;
using llvm::ArrayRef;
using Functions = llvm::SmallSetVector<Term, 2>;

void runOnThread(RunContext &R, Thread Which, llvm::function_ref<void()> Body) {
  Term Saved = R.Devices.save();
  if (Which == Thread::New)
    R.Devices.reset(R.T.number(0));
  Body();
  R.Devices.restore(Saved);
}

Term asFunction(RunContext &R, const Operand &Object) {
  const LinkedFunction *Found = nullptr;
  for (facts::FunctionId Id : Object.Type->Callbacks) {
    const LinkedFunction &Method = R.P.function(Object.Type.file(), Id);
    if (!Method.isCallOperator())
      continue;
    // A class's own methods come before those of its bases.
    if (Found && Found->Facts->Name == Method->Name)
      return nullptr;
    Found = Found ? Found : &Method;
  }
  return Found ? R.T.make(TermKind::Function, peek(R, Object), Found->Index)
               : nullptr;
}

static bool mayLaunch(RunContext &R, const LinkedFunction &F) {
  return llvm::any_of(R.P.definitions(F), [](const LinkedFunction *Body) {
    return Body->MayLaunch;
  });
}

/// Whether running the function could bear on a verdict.
static bool matters(RunContext &R, Term Function) {
  const LinkedFunction &F = R.P.function(Function->Number);
  // An object holds its virtual methods, which only its class can call.
  return !F.is(FunctionKind::Kernel) &&
         (F->Overrides.empty() || !Function->Operands.empty());
}

static void findFunctions(RunContext &R, Term Value, bool ThroughPointers,
                          Functions &Found) {
  llvm::SmallSetVector<Term, 4> Values;
  Values.insert(Value);
  for (size_t Next = 0; Next != Values.size(); ++Next)
    walk(Values[Next], [&](Term A) {
      if (A->is(TermKind::Function) && matters(R, A))
        Found.insert(A);
      if (A->isPlace() && ThroughPointers)
        Values.insert(R.M.read(A->is(TermKind::Element) ? A->operand(0) : A));
      return !A->IsPointerFree && !A->isReference();
    });
}

/// The methods that launch, of those with which the object that the value
/// points to overrides a library's.
static void findOverrides(RunContext &R, Term Pointer, Functions &Found) {
  for (Term Place : leaves(Pointer))
    if (Term Object = Place->isPlace() ? R.M.read(Place) : Place;
        Object->is(TermKind::Record))
      for (Term Part : Object->Operands.drop_front())
        if (Term Method = Part->operand(0); Method->is(TermKind::Function)) {
          const LinkedFunction &F = R.P.function(Method->Number);
          if (F->IsExported && !F->Overrides.empty() && mayLaunch(R, F))
            Found.insert(R.T.make(TermKind::Function, Object, F.Index));
        }
}

static Functions functionsIn(RunContext &R, const Operand &Given,
                             bool ThroughPointers) {
  Operand A = unwrap(R, Given);
  Functions Found;
  Term Value = peek(R, A);
  if (Term Function =
          Value->is(TermKind::Function) ? nullptr : asFunction(R, A))
    Found.insert(Function);
  else
    findFunctions(R, Value, ThroughPointers, Found);
  if (!Value->IsPointerFree)
    findOverrides(R, Value, Found);
  return Found;
}

bool launchesWhenCalled(RunContext &R, const Operand &Callable) {
  return llvm::any_of(functionsIn(R, Callable, /*ThroughPointers=*/false),
                      [&](Term Function) {
                        return mayLaunch(R, R.P.function(Function->Number));
                      });
}

/// Calls it with `Given` if those are as many as it takes, and else with
/// arguments of which nothing is known.
static void mayCall(RunContext &R, Term Function, ArrayRef<Operand> Given) {
  const LinkedFunction &F = R.P.function(Function->Number);
  size_t First = F->HasObject && !Function->Operands.empty() ? 1 : 0;
  llvm::SmallVector<Operand> Arguments(Given);
  if (First + Given.size() != F->Parameters.size()) {
    Arguments.clear();
    for (size_t N = First; N != F->Parameters.size(); ++N)
      Arguments.push_back(
          {unknownValue(R, F.parameterType(N)), F.parameterType(N)});
  }
  Operand Ignored{R.T.Absent, {*F.File, F->Result}};
  R.M.branch(
      R.M.freshCondition(),
      [&] { return R.Exec.invoke(Function, Arguments, Ignored); },
      [&] { return R.T.Absent; });
}

void runHandedOn(RunContext &R, ArrayRef<Operand> Arguments, Thread Which,
                 llvm::StringRef Receiver) {
  for (auto [Position, A] : llvm::enumerate(Arguments)) {
    // A thread passes on the arguments that follow its function.
    ArrayRef<Operand> Given = Which == Thread::New
                                  ? Arguments.drop_front(Position + 1)
                                  : ArrayRef<Operand>();
    for (Term Function : functionsIn(R, A, /*ThroughPointers=*/false)) {
      size_t Mark = R.Log.size();
      R.Log.record(
          EventKind::UnknownDevice, {},
          ("it is not known on which thread " + Receiver + " calls back")
              .str());
      size_t First = R.Log.size();
      runOnThread(R, Which, [&] { mayCall(R, Function, Given); });
      // If it compares devices, whether it ran may decide the verdict.
      if (R.Log.hasSince(First, EventKind::Comparison) &&
          !R.Log.hasSince(First, EventKind::Work))
        R.Log.record(EventKind::Approximation, {},
                     ("how " + Receiver + " calls back is not known").str());
      if (First != Mark &&
          (Which != Thread::Unknown || !R.Log.hasSince(First, EventKind::Work)))
        R.Log.erase(Mark);
    }
  }
}

void registerHandedOn(RunContext &R, ArrayRef<Operand> Arguments) {
  const Operand *Name = llvm::find_if(Arguments, [&](const Operand &A) {
    return peek(R, A)->is(TermKind::Text);
  });
  for (const Operand &A : Arguments)
    for (Term Function : functionsIn(R, A, /*ThroughPointers=*/false)) {
      const LinkedFunction &F = R.P.function(Function->Number);
      if (!mayLaunch(R, F))
        continue;
      R.Ops.add({Name == Arguments.end() ? F->Name : peek(R, *Name)->Name.str(),
                 "", R.At.Here, &F,
                 Function->Operands.empty() ? nullptr : Function->operand(0)});
      R.Summaries.noteSideEffect();
    }
}

void runLeftBehind(RunContext &R, ArrayRef<Operand> Arguments,
                   const Operand &Result) {
  if (!R.M.isLive())
    return;
  Functions Stored;
  for (const Operand &A : Arguments)
    if (A.IsPlace)
      findFunctions(R, peek(R, A), /*ThroughPointers=*/true, Stored);
  for (CellId Id = -1; Id >= -static_cast<CellId>(R.M.heapSize()); --Id)
    if (Term Root = rootOf(R.M.keyOf(Id));
        R.M.Now.Cells.get(Id) &&
        (Root->is(role::Global) || Root->is(role::Argument)))
      findFunctions(R, R.M.Now.Cells.get(Id), /*ThroughPointers=*/true, Stored);
  Functions Left = functionsIn(R, Result, /*ThroughPointers=*/true);
  // An op that calls a stored function answers for what it passes to it.
  for (Term Function : Stored)
    if (const LinkedFunction &F = R.P.function(Function->Number);
        F->HasObject && !Function->Operands.empty() &&
        !exposedBy(R, Operand{Function->operand(0), F.parameterType(0)})
             .empty())
      Left.insert(Function);

  for (Term Function : Left) {
    const LinkedFunction &F = R.P.function(Function->Number);
    if (R.Covered.Visited.contains(&F) && F.MayLaunch) {
      R.Log.doubt(
          "it keeps a function that launches, for calls that cannot be seen");
      continue;
    }
    Checkpoint Returned(R);
    R.Devices.reset(R.T.symbol(role::Ambient, "later"));
    mayCall(R, Function, {});
    Returned.resume();
  }
}

} // namespace samedev::analysis
