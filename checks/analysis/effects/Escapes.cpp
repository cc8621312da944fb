#include "checks/analysis/effects/Escapes.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

using facts::FunctionKind;
using facts::TypeKind;
using llvm::ArrayRef;
using Functions = llvm::SmallSetVector<Term, 2>;

void runOnThread(Interpreter &I, Thread Which,
                 llvm::function_ref<void()> Body) {
  Term Saved = I.saveDevice();
  if (Which == Thread::New)
    I.resetDevice(I.T.number(0));
  Body();
  I.restoreDevice(Saved);
}

Term asFunction(Interpreter &I, const Operand &Object) {
  const LinkedFunction *Found = nullptr;
  for (facts::FunctionId Id : Object.Type->Callbacks) {
    const LinkedFunction &Method = I.P.function(Object.Type.file(), Id);
    if (!llvm::StringRef(Method->Name).ends_with("operator()"))
      continue;
    // A class's own methods come before those of its bases.
    if (Found && Found->Facts->Name == Method->Name)
      return nullptr;
    Found = Found ? Found : &Method;
  }
  return Found ? I.T.make(TermKind::Function, I.peek(Object), Found->Index)
               : nullptr;
}

static bool mayLaunch(Interpreter &I, const LinkedFunction &F) {
  return llvm::any_of(I.P.definitions(F), [](const LinkedFunction *Body) {
    return Body->MayLaunch;
  });
}

/// Whether running the function could bear on a verdict.
static bool matters(Interpreter &I, Term Function) {
  const LinkedFunction &F = I.P.function(Function->Number);
  // An object holds its virtual methods, which only its class can call.
  return !F.is(FunctionKind::Kernel) &&
         (F->Overrides.empty() || !Function->Operands.empty());
}

static void findFunctions(Interpreter &I, Term Value, bool ThroughPointers,
                          Functions &Found) {
  llvm::SmallSetVector<Term, 4> Values;
  Values.insert(Value);
  for (size_t Next = 0; Next != Values.size(); ++Next)
    walk(Values[Next], [&](Term A) {
      if (A->is(TermKind::Function) && matters(I, A))
        Found.insert(A);
      if (A->Kind >= TermKind::Cell && ThroughPointers)
        Values.insert(I.read(A->is(TermKind::Element) ? A->operand(0) : A));
      return !A->IsPointerFree &&
             (A->Kind < TermKind::Tensor || A->is(TermKind::Opaque));
    });
}

/// The methods that launch, of those with which the object that the value
/// points to overrides a library's.
static void findOverrides(Interpreter &I, Term Pointer, Functions &Found) {
  for (Term Place : leaves(Pointer))
    if (Term Object = Place->Kind >= TermKind::Cell ? I.read(Place) : Place;
        Object->is(TermKind::Record))
      for (Term Part : Object->Operands.drop_front())
        if (Term Method = Part->operand(0); Method->is(TermKind::Function)) {
          const LinkedFunction &F = I.P.function(Method->Number);
          if (F->IsExported && !F->Overrides.empty() && mayLaunch(I, F))
            Found.insert(I.T.make(TermKind::Function, Object, F.Index));
        }
}

static Functions functionsIn(Interpreter &I, const Operand &Given,
                             bool ThroughPointers) {
  Operand A = I.unwrap(Given);
  Functions Found;
  Term Value = I.peek(A);
  if (Term Function =
          Value->is(TermKind::Function) ? nullptr : asFunction(I, A))
    Found.insert(Function);
  else
    findFunctions(I, Value, ThroughPointers, Found);
  if (!Value->IsPointerFree)
    findOverrides(I, Value, Found);
  return Found;
}

bool launchesWhenCalled(Interpreter &I, const Operand &Callable) {
  return llvm::any_of(functionsIn(I, Callable, /*ThroughPointers=*/false),
                      [&](Term Function) {
                        return mayLaunch(I, I.P.function(Function->Number));
                      });
}

/// Calls it with `Given` if those are as many as it takes, and else with
/// arguments of which nothing is known.
static void mayCall(Interpreter &I, Term Function, ArrayRef<Operand> Given) {
  const LinkedFunction &F = I.P.function(Function->Number);
  size_t First = F->HasObject && !Function->Operands.empty() ? 1 : 0;
  llvm::SmallVector<Operand> Arguments(Given);
  if (First + Given.size() != F->Parameters.size()) {
    Arguments.clear();
    for (size_t N = First; N != F->Parameters.size(); ++N)
      Arguments.push_back({I.unknown(F.parameterType(N)), F.parameterType(N)});
  }
  Operand Ignored{I.T.Absent, {*F.File, F->Result}};
  I.branch(
      I.freshCondition(),
      [&] { return I.invoke(Function, Arguments, Ignored); },
      [&] { return I.T.Absent; });
}

static bool hasEvent(const Interpreter &I, size_t First, EventKind Kind) {
  return llvm::any_of(llvm::drop_begin(I.Events, First),
                      [&](const Event &E) { return E.Kind == Kind; });
}

void runHandedOn(Interpreter &I, ArrayRef<Operand> Arguments, Thread Which,
                 llvm::StringRef Receiver) {
  for (auto [Position, A] : llvm::enumerate(Arguments)) {
    // A thread passes on the arguments that follow its function.
    ArrayRef<Operand> Given = Which == Thread::New
                                  ? Arguments.drop_front(Position + 1)
                                  : ArrayRef<Operand>();
    for (Term Function : functionsIn(I, A, /*ThroughPointers=*/false)) {
      size_t Mark = I.Events.size();
      I.record(EventKind::UnknownDevice, {},
               ("it is not known on which thread " + Receiver + " calls back")
                   .str());
      size_t First = I.Events.size();
      runOnThread(I, Which, [&] { mayCall(I, Function, Given); });
      // If it compares devices, whether it ran may decide the verdict.
      if (hasEvent(I, First, EventKind::Comparison) &&
          !hasEvent(I, First, EventKind::Work))
        I.record(EventKind::Approximation, {},
                 ("how " + Receiver + " calls back is not known").str());
      if (First != Mark &&
          (Which != Thread::Unknown || !hasEvent(I, First, EventKind::Work)))
        I.Events.erase(I.Events.begin() + static_cast<ptrdiff_t>(Mark));
    }
  }
}

void registerHandedOn(Interpreter &I, ArrayRef<Operand> Arguments) {
  const Operand *Name = llvm::find_if(Arguments, [&](const Operand &A) {
    return I.peek(A)->is(TermKind::Text);
  });
  for (const Operand &A : Arguments)
    for (Term Function : functionsIn(I, A, /*ThroughPointers=*/false)) {
      const LinkedFunction &F = I.P.function(Function->Number);
      if (!mayLaunch(I, F))
        continue;
      I.Registrations.push_back(
          {Name == Arguments.end() ? F->Name : I.peek(*Name)->Name.str(), "",
           I.Here, &F,
           Function->Operands.empty() ? nullptr : Function->operand(0)});
      ++I.Unrepeatable;
    }
}

void runLeftBehind(Interpreter &I, ArrayRef<Operand> Arguments,
                   const Operand &Result) {
  if (!I.isLive())
    return;
  Functions Stored;
  for (const Operand &A : Arguments)
    if (A.IsPlace)
      findFunctions(I, I.peek(A), /*ThroughPointers=*/true, Stored);
  for (CellId Id = -1; Id >= -static_cast<CellId>(I.heapSize()); --Id)
    if (Term Root = rootOf(I.keyOf(Id));
        I.Now.Cells.get(Id) &&
        (Root->is(Role::Global) || Root->is(Role::Argument)))
      findFunctions(I, I.Now.Cells.get(Id), /*ThroughPointers=*/true, Stored);
  Functions Left = functionsIn(I, Result, /*ThroughPointers=*/true);
  // An op that calls a stored function answers for what it passes to it.
  for (Term Function : Stored)
    if (const LinkedFunction &F = I.P.function(Function->Number);
        F->HasObject && !Function->Operands.empty() &&
        !exposedBy(I, Operand{Function->operand(0), F.parameterType(0)})
             .empty())
      Left.insert(Function);

  for (Term Function : Left) {
    const LinkedFunction &F = I.P.function(Function->Number);
    if (I.Visited.contains(&F) && F.MayLaunch) {
      I.doubt(
          "it keeps a function that launches, for calls that cannot be seen");
      continue;
    }
    State Before = I.Now;
    I.resetDevice(I.T.symbol(Role::Ambient, "later"));
    mayCall(I, Function, {});
    I.Now = std::move(Before);
  }
}

} // namespace samedev::analysis
