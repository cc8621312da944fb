// Finds the body that a call runs, and runs it in a frame of its own.

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/effects/Escapes.h"
#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/exec/ArgumentAbstraction.h"
#include "checks/analysis/exec/Interpreter.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace samedev::analysis {

using facts::FunctionKind;
using facts::TypeKind;
using llvm::ArrayRef;

/// docs/analysis.md states both limits.
static constexpr unsigned MaxCallDepth = 1000;
static constexpr int MaxRecursion = 3;

static std::string whyUnseen(const LinkedFunction &F) {
  return "'" + F->Name + "' " +
         (F.is(FunctionKind::Broken) ? "did not compile"
                                     : "has no body in the sources");
}

void Interpreter::doubt(std::string Why, const LinkedFunction *F) {
  if (Event *E = record(EventKind::Doubt, {}, std::move(Why))) {
    E->Unseen = F;
    E->IsUnconditional = true;
  }
}

Term Interpreter::callOpaque(ArrayRef<Operand> Arguments, const Operand &Result,
                             std::string Why, const LinkedFunction *F) {
  mayThrow();
  llvm::SmallVector<Operand> Typed(Arguments);
  if (F && (*F)->HasObject && !Typed.empty())
    Typed.front().Type = F->parameterType(0);

  if (isLoading()) {
    // Whatever it registers goes unseen, so it stands in for those ops.
    std::string Name = F ? (*F)->Name : "(unknown)";
    if (!F && Typed.size() > 1 && Typed[1].Value->is(TermKind::Text))
      Name = Typed[1].Value->Name.split('(').first;
    if (llvm::any_of(Typed, [](const Operand &A) {
          return A.Type.is(TypeKind::Registrar);
        }))
      Registrations.push_back(
          {Name, "", Here, F && !F->is(FunctionKind::Library) ? F : nullptr});
    registerHandedOn(*this, Typed);
  }

  bool MayUseDevice = !F || !(*F)->KeepsDevice;
  llvm::SmallVector<Buffer> Buffers = exposedBy(*this, Typed);
  bool MayLaunch =
      MayUseDevice && (hasUnknownMemory(*this, Typed) ||
                       llvm::any_of(Typed, [](const Operand &A) {
                         return A.Type.isStream() || A.Type.isHandle();
                       }));
  if (MayLaunch || !Buffers.empty())
    if (Event *E = record(EventKind::Doubt, Buffers, Why)) {
      E->Unseen = F;
      E->IsUnconditional = MayLaunch && Buffers.empty();
    }
  // Code of the project's may do anything, even if it is given nothing.
  if (Event *E =
          MayUseDevice ? record(EventKind::UnknownDevice, {}, Why) : nullptr) {
    E->Unseen = F;
    E->IsUnconditional = !F || !F->is(FunctionKind::Library);
  }
  // `plainEffect` does the rest for a library.
  if (F && F->is(FunctionKind::Library))
    return T.Absent;
  if (!isLoading())
    runHandedOn(*this, Typed, Thread::Unknown,
                F ? "'" + (*F)->Name + "'" : "an indirect call");

  for (auto [Position, A] : llvm::enumerate(Typed)) {
    if (!F || Position >= (*F)->Parameters.size() ||
        !(*F)->Parameters[Position].IsWritable)
      continue;
    // Tensors stay as they are: to be given one is a doubt already.
    if (read(A.Value)->IsPointerFree && !A.Type.holdsTensors())
      write(A.Value, unknown(A.Type));
  }
  Term Value = unknown(Result.Type);
  return Result.IsPlace ? box(Value) : Value;
}

llvm::SmallVector<const LinkedFunction *, 1>
Interpreter::bodiesOf(const LinkedFunction &F) {
  llvm::SmallVector<const LinkedFunction *, 1> Bodies = P.definitions(F);
  // Each back end may define the symbol, and a build links only one of them.
  auto IsOtherBackend = [&](const LinkedFunction *Body) {
    return Body->is(FunctionKind::Defined) && Body->MayLaunch == IsForCpu;
  };
  if (!isLoading() && !llvm::all_of(Bodies, IsOtherBackend))
    llvm::erase_if(Bodies, IsOtherBackend);
  return Bodies;
}

Term Interpreter::call(const LinkedFunction &F, ArrayRef<Operand> Arguments,
                       const Operand &Result) {
  if (!isLive())
    return T.Absent;
  if (F.is(FunctionKind::Library))
    return LibraryCall{*this, T, F, Arguments, Result}.run();
  if (F.is(FunctionKind::Kernel))
    return fresh();

  llvm::SmallVector<const LinkedFunction *, 1> Bodies = bodiesOf(F);
  if (!Bodies.empty())
    return anyOf(Bodies.size(), [&](size_t Index) {
      return enter(*Bodies[Index], Arguments, Result);
    });
  return callOpaque(Arguments, Result, whyUnseen(F), &F);
}

Term Interpreter::callEntry(const LinkedFunction &F,
                            ArrayRef<Operand> Arguments) {
  llvm::SmallVector<const LinkedFunction *, 1> Bodies(P.overriders(F));
  if (Bodies.empty())
    Bodies = bodiesOf(F);
  if (Bodies.empty())
    Bodies.push_back(&F);
  Operand Returned{T.Absent, {*F.File, F->Result}};
  Term Result = Returned.Value = anyOf(Bodies.size(), [&](size_t Index) {
    const LinkedFunction &Body = *Bodies[Index];
    if (!Body.is(FunctionKind::Declared) && !Body.is(FunctionKind::Broken))
      return call(Body, Arguments, Returned);
    doubt(whyUnseen(Body), &Body);
    Now.Reached = nullptr;
    return T.Absent;
  });
  recordExit(*this);
  runLeftBehind(*this, Arguments, Returned);
  return Result;
}

Term Interpreter::callVirtual(const LinkedFunction &F,
                              ArrayRef<Operand> Arguments,
                              const Operand &Result) {
  Term Method = read(field(Arguments.front().Value, F->VirtualName));
  return forEachCase(Method, [&](Term Leaf) {
    if (Leaf->is(TermKind::Function))
      return call(P.function(Leaf->Number), Arguments, Result);
    ArrayRef<const LinkedFunction *> Any = P.overriders(F);
    if (Any.empty())
      return call(F, Arguments, Result);
    return anyOf(Any.size(), [&](size_t Index) {
      return call(*Any[Index], Arguments, Result);
    });
  });
}

Term Interpreter::invoke(Term Callable, ArrayRef<Operand> Arguments,
                         const Operand &Result) {
  auto CallOne = [&](Term Target) {
    const LinkedFunction &F = P.function(Target->Number);
    llvm::SmallVector<Operand> All(Arguments);
    if (F->HasObject && !Target->Operands.empty())
      All.insert(All.begin(), {Target->operand(0), F.parameterType(0)});
    bool IsVirtual =
        !F->Overrides.empty() && Target->Operands.empty() && !All.empty();
    return IsVirtual ? callVirtual(F, All, Result) : call(F, All, Result);
  };
  return forEachCase(Callable, [&](Term Leaf) {
    if (Leaf->is(TermKind::Function))
      return CallOne(Leaf);
    if (Leaf == T.number(0)) {
      raise();
      return T.Absent;
    }
    // One that was looked up in a table can be any of the table's.
    llvm::SmallVector<Term> Candidates;
    if (Leaf->is(TermKind::Opaque))
      walk(Leaf, [&](Term A) {
        if (A->is(TermKind::Function))
          Candidates.push_back(A);
        return !A->IsPointerFree && !A->is(TermKind::Function);
      });
    if (Candidates.empty())
      return callOpaque(Arguments, Result,
                        "the target of an indirect call is not known");
    return anyOf(Candidates.size(),
                 [&](size_t Index) { return CallOne(Candidates[Index]); });
  });
}

/// A direct call's arguments fit their parameters already. Those that a library
/// passes on may need the conversion that its body would have made.
Term Interpreter::bind(const LinkedFunction &F, size_t Position,
                       const Operand &Given) {
  TypeRef Type = F.parameterType(Position);
  Operand Argument = Type.is(TypeKind::Pointer) ? Given : unwrap(Given);
  bool IsReference = F->Parameters[Position].IsReference;
  bool Converts = Type->Kind != Argument.Type->Kind &&
                  !Argument.Type.is(TypeKind::Other) &&
                  (Type.is(TypeKind::Optional) || Type.is(TypeKind::List) ||
                   Type.is(TypeKind::Callable) || Type.is(TypeKind::Device) ||
                   Type.is(TypeKind::Options));
  bool IsObjectPointer =
      Position == 0 && F->HasObject && Argument.Type.is(TypeKind::Pointer);
  if (IsObjectPointer)
    return get(Argument);
  if (IsReference && Argument.IsPlace && !Converts)
    return Argument.Value;
  Term Value = Converts ? convert(*this, Argument, Type) : get(Argument);
  return IsReference ? box(Value) : Value;
}

const StackFrame *Interpreter::makeFrame(const LinkedFunction &F,
                                         ArrayRef<Term> Values) {
  llvm::SmallVector<Term> Tensors(Values.size());
  for (auto [Position, Value] : llvm::enumerate(Values)) {
    TypeRef Type = F.parameterType(Position);
    if (!Type.isStream() &&
        (Type.is(TypeKind::Pointer) || (F->IsLambda && Position == 0) ||
         !Type.holdsTensors()))
      continue;
    Tensors[Position] =
        F->Parameters[Position].IsReference ? read(Value) : Value;

    // A boxed kernel's arguments go by the names of the function it unboxes
    // for.
    if (!llvm::is_contained(Unnamed, Tensors[Position]))
      continue;
    llvm::erase(Unnamed, Tensors[Position]);
    Own.Entry = &F;
    for (TensorArgument &A : Own.Arguments)
      if (A.Parameter == unboxedName(Tensors[Position]))
        A.Parameter = A.Name = F->Parameters[Position].Name;
  }
  return new (Arena)
      StackFrame{Stack, &F, Here, F->IsVariadic ? ArgumentsEnd : Site(),
                 ArrayRef(Tensors).copy(Arena)};
}

Term Interpreter::enter(const LinkedFunction &F, ArrayRef<Operand> Arguments,
                        const Operand &Result) {
  Visited.insert(&F);
  if (F.is(FunctionKind::Broken) && !isLoading())
    return callOpaque(Arguments, Result, whyUnseen(F), &F);

  llvm::SmallVector<Term> Values;
  for (size_t I = 0; I != F->Parameters.size(); ++I)
    Values.push_back(I < Arguments.size() ? bind(F, I, Arguments[I])
                                          : unknown(F.parameterType(I)));
  if (!isLive())
    return T.Absent;

  if (!Result.IsPlace)
    for (auto Skip : {&Interpreter::skip, &Interpreter::skipHostCode})
      if (Term Unknown = (this->*Skip)(F, Values))
        return Unknown;
  for (const StackFrame *A = Stack; A; A = A->Caller)
    if (A->Function == &F)
      return recurse(F, Values, Arguments, Result);
  if (Depth == MaxCallDepth) {
    doubt("its calls nest too deeply");
    IsCutShort = true;
    // The op is unverified on this path, whatever follows.
    if (!isLoading())
      Now.Reached = nullptr;
    return fresh();
  }
  return runSummarised(F, Values);
}

/// A recursive call is run once for any numbers. That covers the calls below it
/// that pass on the same tensors, but it may miss what they check.
Term Interpreter::recurse(const LinkedFunction &F,
                          llvm::MutableArrayRef<Term> Values,
                          ArrayRef<Operand> Arguments, const Operand &Result) {
  std::string Why = "'" + F->Name + "' is recursive";
  auto Active = llvm::count_if(Generalised, [&](Term Key) {
    return Key->operand(0) == functionTerm(F);
  });
  // Tensors that are derived anew at each level repeat only in abstraction.
  std::optional<AbstractCall> Abstract;
  if ((Active >= MaxRecursion - 1 || isCostly(F)) &&
      !Abstract.emplace(*this, F, Values).blanksTensors())
    Abstract.reset();
  llvm::SmallVector<Term> Abstractions;
  if (Abstract) {
    approximate(F, Values);
    for (auto [Abstraction, Value] :
         llvm::zip_equal(Abstract->abstractions(), Values))
      Abstractions.push_back(Abstraction == Value ? nullptr : Abstraction);
    llvm::copy(Abstract->values(), Values.begin());
  }

  llvm::SmallVector<Term> Inputs = {functionTerm(F), currentDevice()};
  for (auto [Position, Value] : llvm::enumerate(Values)) {
    const facts::Parameter &Parameter = F->Parameters[Position];
    Term Held = Parameter.IsReference ? read(Value) : Value;
    bool IsNumber =
        F.parameterType(Position).isArithmetic() && Held->IsPointerFree;
    if (!IsNumber)
      Inputs.push_back(
          Abstract && Abstractions[Position] ? Abstractions[Position] : Held);
    else if (Parameter.IsWritable)
      write(Value, fresh());
    else
      Value = Parameter.IsReference ? box(fresh()) : fresh();
  }

  Term Key = T.make(TermKind::Literal, Inputs);
  if (llvm::is_contained(Generalised, Key)) {
    record(EventKind::Approximation, exposedBy(*this, Arguments), Why);
    mayThrow();
    return Result.IsPlace ? box(unknown(Result.Type)) : unknown(Result.Type);
  }
  if (Active >= MaxRecursion + (Abstract ? 2 : 0))
    return callOpaque(Arguments, Result, Why, &F);

  llvm::SaveAndRestore Called(Stack, makeFrame(F, Values));
  Term Same = summaryKey(F, Key);
  if (const Summary *Known = findSummary(Same))
    return replay(*Known);
  return summarise(F, Same, /*Abstractions=*/false, [&] {
    size_t Count = summaryCount();
    Generalised.push_back(Key);
    Term Value = runBody(F, Values);
    Generalised.pop_back();
    // They may leave out calls that only this run covers.
    dropSummaries(Count);
    return Value;
  });
}

Term Interpreter::runBody(const LinkedFunction &F, ArrayRef<Term> Values) {
  Within Call(*this, nextOccurrence());
  llvm::SaveAndRestore InFile(File, F.File);
  llvm::SaveAndRestore InFrame(Frame, Top);
  llvm::SaveAndRestore Reserved(Top, Top + F->Slots);
  llvm::SaveAndRestore FromPath(Entered, Now.Reached);
  llvm::SaveAndRestore FromSerial(FirstSerial, NextSerial);
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  llvm::SaveAndRestore At(Here, F.site());

  Now.Cells.popStack(Frame);
  for (auto [Slot, Value] : llvm::enumerate(Values))
    Now.Cells.set(Frame + static_cast<CellId>(Slot), Value);
  Term Result = run(F->Body);
  Now.Cells.popStack(Frame);

  // A jump that found no label below it went into a branch or a loop.
  auto IsStray = [&](const PendingJump &D) {
    return D.Serial >= FirstSerial && D.Label != ThrowLabel;
  };
  for (PendingJump &D : llvm::make_filter_range(Jumps, IsStray)) {
    llvm::SaveAndRestore Left(Now, D.Then);
    Here = D.From;
    doubt("a jump leads into a branch or a loop");
  }
  llvm::erase_if(Jumps, IsStray);
  return Result;
}

} // namespace samedev::analysis
