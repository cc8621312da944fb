// Gives each kind of node its meaning, and objects their lifetimes.

#include "checks/analysis/exec/Interpreter.h"
#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/effects/LibraryCall.h"
#include "checks/analysis/pointers/HostMemory.h"
#include "checks/analysis/pointers/PointsTo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/SaveAndRestore.h"

#include "checks/analysis/pointers/Provenance.h"

namespace samedev::analysis {

using facts::NodeKind;
using facts::TypeKind;

/// The budget of one op. A step is a node that is run or a term that is asked
/// for. docs/analysis.md states both limits.
static constexpr uint64_t MaxEffort = 20'000'000;
static constexpr size_t MaxTerms = 3'000'000;

Interpreter::Interpreter(ProgramReader &P, Terms &T, Solver &Z,
                         const LoadedMemory *Loaded)
    : Machine(T, Z, Loaded ? 0 : -1), P(P), Loaded(Loaded) {
  InitialValue = [this](Term Key) { return initialValue(Key); };
  renewBudget();
}

void Interpreter::renewBudget() {
  EffortLimit = effort() + MaxEffort;
  TermLimit = T.count() + MaxTerms;
}

void Interpreter::giveUp() {
  // Other paths are dropped too, so the doubt stands even if this one is dead.
  if (!isLive() && !Jumps.empty())
    Now.Reached = Entered;
  while (isLive() && Now.Reached->Before)
    Now.Reached = Now.Reached->Before;
  doubt("its analysis ran out of budget");
  IsCutShort = true;
  // The ops that were yet to be registered go unseen, so this stands for them.
  for (const StackFrame *A = Stack; A && isLoading() && isLive(); A = A->Caller)
    if (A->Function->takesRegistrar()) {
      Registrations.push_back({(*A->Function)->Name, "", A->Function->site()});
      break;
    }
  Now.Reached = nullptr;
  Jumps.clear();
}

static bool isInGlobal(Term Place) {
  while (Place->is(TermKind::Field) || Place->is(TermKind::Element))
    Place = Place->operand(0);
  return Place->is(TermKind::Heap) &&
         rootOf(Place->operand(0))->is(Role::Global);
}

/// The pointer, of the op's caller, that leads to the place. Null if none does.
static Term callersPointerTo(Term Place) {
  while (Place->is(TermKind::Field) || Place->is(TermKind::Element))
    Place = Place->operand(0);
  if (Place->is(TermKind::Heap))
    Place = Place->operand(0);
  return Place->is(TermKind::Symbol) && rootOf(Place)->is(Role::Argument)
             ? Place
             : nullptr;
}

Term Interpreter::load(Term Place, TypeRef Type) {
  // A check skips a null pointer, but one that is followed is not null.
  if (Type.is(TypeKind::Tensor) && isLive())
    if (Term Pointer = callersPointerTo(Place))
      assume(T.toCondition(Pointer));
  // DLPack's form of a tensor is taken for a pointer into it.
  if (Type.is(TypeKind::Tensor) && Place->is(TermKind::Data))
    return Place->operand(0);
  Term Value = read(Place);
  if (Type.isArithmetic()) {
    if (!Value->IsScalar)
      Value = T.toNumber(Value);
    // A global that many branches may set would cost more at each reading.
    constexpr unsigned MaxChoiceWeight = 1000;
    if (Value->IsScalar && Value->is(TermKind::Ite) &&
        Value->Weight > MaxChoiceWeight && isInGlobal(Place) &&
        llvm::none_of(leaves(Value),
                      [](Term Leaf) { return Leaf->IsAboutDevices; }))
      Value = T.symbol(Role::Pure, AsNumber, Value);
    else if (!Value->IsScalar || Value->HasIdentity)
      Value = T.map(Value, [&](Term Leaf) {
        // An address may travel as an integer.
        bool IsAddress = Leaf->is(TermKind::Data) ||
                         Leaf->is(TermKind::Stream) ||
                         Leaf->Kind >= TermKind::Cell;
        if (Leaf->HasIdentity && Leaf->is(TermKind::Symbol) &&
            !Leaf->IsAboutDevices)
          return T.symbol(Role::Pure, AsNumber, Leaf);
        return Leaf->IsScalar || IsAddress ? Leaf : fresh();
      });
    return Type.is(TypeKind::Bool) ? T.toCondition(Value) : Value;
  }
  if (Type.is(TypeKind::Pointer) && Value->is(TermKind::Opaque))
    return onlyPointerIn(Value, Type);
  if (Type.is(TypeKind::Other) ||
      (Type.is(TypeKind::Pointer) &&
       (!Value->is(TermKind::Ite) || !Type.isStream())))
    return Value;
  // A struct of numbers that is read from a tensor's memory is not that memory.
  if (!Value->IsPointerFree && Type.isPlain())
    return T.map(Value, [&](Term Leaf) {
      return Leaf->is(TermKind::Opaque) && !Type.is(TypeKind::List) ? fresh()
                                                                    : Leaf;
    });

  // Reading outside a list is undefined, so the element is one that it was
  // given.
  if (Place->is(TermKind::Element) && Value->is(TermKind::Ite) &&
      Type.is(TypeKind::Tensor))
    assume(T.map(Value, [&](Term Leaf) { return T.truth(Leaf != T.Absent); }));
  for (auto [When, Part] : T.cases(Place))
    for (; Part->is(TermKind::Field) || Part->is(TermKind::Element);
         Part = Part->operand(0)) {
      if (Part->is(TermKind::Field) ||
          (Part->Number != 0 && !isByPosition(read(Part->operand(0)))))
        continue;
      Term Inside =
          T.within(Part->operand(1), T.sizeOf(read(Part->operand(0))));
      if (Inside != T.False)
        assume(T.implies(When, Inside));
    }
  return Value;
}

Term Interpreter::emptyValue(TypeRef Type) {
  Term Zero = T.number(0);
  switch (Type->Kind) {
  case TypeKind::Tensor:
    return undefinedTensor(T);
  case TypeKind::Optional:
    return makeOptional(T, T.False, T.Absent);
  case TypeKind::String:
    return T.make(TermKind::Text);
  case TypeKind::Options:
    return makeDevice(T, T.number(NoDeviceType), T.number(-1));
  case TypeKind::Map:
    return T.list({});
  case TypeKind::List:
    if (!Type->Length)
      return T.list({});
    return T.list(T.number(*Type->Length),
                  T.make(TermKind::Lambda, {T.make(TermKind::Variable),
                                            emptyValue(Type.part())}));
  case TypeKind::Record:
  case TypeKind::Tuple:
  case TypeKind::Variant:
    for (size_t I = 0; I != Type->Parts.size(); ++I)
      if (Term Part = emptyValue(Type.part(I)); Part != T.number(0))
        Zero = T.withMember(Zero, Type.partName(I), Part);
    return Zero;
  default:
    return Zero;
  }
}

Term Interpreter::unknown(TypeRef Type) {
  // A pointer or a stream needs no mark: see Provenance.h.
  bool Hides = Type.anyPart([](const facts::Type &Part) {
    return Part.Kind == TypeKind::Tensor || Part.HidesPointers;
  });
  return fresh(Hides ? Role::UnknownPointer : Role::Unknown);
}

Term Interpreter::movedFrom(Term Value, TypeRef Type) {
  if (Type->NeedsCleanup)
    return Type.is(TypeKind::Record) ? T.Absent : T.number(0);
  if (!Type.holdsTensors())
    return Value;
  if (Type.has(model::Trait::EmptiedByMove))
    return emptyValue(Type);
  if (Type.is(TypeKind::Optional))
    return T.withMember(Value, ValueField,
                        movedFrom(valueOf(T, Value), Type.part()));
  if (Type.is(TypeKind::List) && Type->Length)
    return T.generate(T.sizeOf(Value), [&](Term Index) {
      return movedFrom(T.element(Value, Index), Type.part());
    });
  if (Type.is(TypeKind::Record) || Type.is(TypeKind::Tuple) ||
      Type.is(TypeKind::Variant))
    for (size_t N = 0; N != Type->Parts.size(); ++N)
      Value = T.withMember(
          Value, Type.partName(N),
          movedFrom(T.member(Value, Type.partName(N)), Type.part(N)));
  return Value;
}

Term Interpreter::allocate(Term Value) {
  // What an earlier iteration of a loop allocated is not followed.
  Term Place = heap(fresh(Role::UnknownPointer));
  Allocated.insert(Place);
  write(Place, Value);
  return Place;
}

Term Interpreter::withCell(Term Value, llvm::function_ref<Term(Term)> Body) {
  llvm::SaveAndRestore Reserved(Top, Top + 1);
  Term Place = cell(Top - 1);
  write(Place, Value);
  return Body(Place);
}

void Interpreter::destroy(Term Place, TypeRef Type) {
  if (!Type->NeedsCleanup)
    return;
  Term Value = read(Place);
  Term Exists =
      T.map(Value, [&](Term Leaf) { return T.truth(Leaf != T.Absent); });
  if (Type.isGuard())
    Exists = T.mkAnd(Exists, T.toCondition(T.member(Value, "active")));
  else if (Type.is(TypeKind::Optional))
    Exists = T.mkAnd(Exists, hasValue(T, Value));
  else if (Type.is(TypeKind::Owner) || Type.is(TypeKind::Callable))
    Exists = T.map(Value, [&](Term Leaf) {
      return T.truth(Leaf->is(TermKind::Heap) || Leaf->is(TermKind::Function));
    });

  auto End = [&] {
    if (Type.isGuard()) {
      restoreDevice(T.member(Value, "saved"));
    } else if (Type.is(TypeKind::Optional)) {
      destroy(field(Place, ValueField), Type.part());
    } else if (Type.is(TypeKind::Owner)) {
      destroy(Value, Type.part());
    } else if (Type.is(TypeKind::Callable)) {
      invoke(Value, {}, {T.Absent, Type.part()});
    } else if (Type.is(TypeKind::List)) {
      Term Size = T.sizeOf(Value);
      if (!Size->is(TermKind::Number) &&
          Type.anyPart([&](const facts::Type &Part) {
            return llvm::any_of(Part.Destructors, [&](facts::FunctionId Id) {
              return llvm::any_of(
                  P.definitions(P.function(Type.file(), Id)),
                  [](const LinkedFunction *Body) { return Body->MayLaunch; });
            });
          }))
        doubt("the destructors of a list's elements launch, and are not "
              "followed");
      for (int64_t I = Size->is(TermKind::Number) ? Size->Number : 0; I-- > 0;)
        destroy(elementPlace(Place, T.number(I)), Type.part());
    } else {
      Operand Object{Place, Type, true};
      for (facts::FunctionId Id : Type->Destructors)
        call(P.function(Type.file(), Id), Object, {T.Absent, Type});
      for (size_t I = Type->Parts.size(); I-- != 0;)
        destroy(field(Place, Type.partName(I)), Type.part(I));
    }
    return T.Absent;
  };
  branch(Exists, End, [&] { return T.Absent; });
}

Term Interpreter::runBlock(const Node &N) {
  Term Result = T.Absent;
  for (const Node &Each : N.Operands) {
    // Where no path is live, one may still arrive at a label further down.
    bool MayHoldLabel = Each.Kind == NodeKind::Target ||
                        Each.Kind == NodeKind::Block ||
                        Each.Kind == NodeKind::Scope;
    if (isLive() || (MayHoldLabel && !Jumps.empty()))
      Result = run(Each);
  }
  return Result;
}

Term Interpreter::runScope(const Node &N) {
  uint64_t Since = NextSerial;
  Term Result = run(N.Operands.front());
  auto CleanUp = [&] {
    for (const Node &Local : llvm::drop_begin(N.Operands)) {
      if (!isLive())
        return;
      Term Place = cell(Frame + Local.Value);
      destroy(Place, typeOf(Local));
      write(Place, T.Absent);
    }
  };
  // A destructor may add jumps, which would move these.
  for (size_t I : llvm::seq(Jumps.size())) {
    if (Jumps[I].Serial < Since || !Jumps[I].Then.Reached)
      continue;
    std::swap(Now, Jumps[I].Then);
    CleanUp();
    std::swap(Now, Jumps[I].Then);
  }
  CleanUp();
  return Result;
}

Term Interpreter::runTry(const Node &N) {
  uint64_t Since = NextSerial;
  {
    llvm::SaveAndRestore Catching(Handlers, Handlers + 1);

    run(N.Operands.front());
  }
  State Completed = std::exchange(Now, {});
  joinAt(ThrowLabel, Since);
  if (isLive())
    anyOf(N.Operands.size() - 1,
          [&](size_t Index) { return run(N.Operands[Index + 1]); });
  join(std::move(Completed));
  return T.Absent;
}

Term Interpreter::runAggregate(const Node &N) {
  llvm::SmallVector<Term> Parts;
  for (const Node &Part : N.Operands)
    Parts.push_back(run(Part));
  TypeRef Type = typeOf(N);
  if (Type.is(TypeKind::List)) {
    Term Literal = T.list(Parts);
    return Type->Length ? T.list(T.number(*Type->Length), T.contentsOf(Literal))
                        : Literal;
  }
  Term Result = T.number(0);
  for (size_t I = 0; I != std::min(Parts.size(), Type->Parts.size()); ++I)
    Result = T.withMember(Result, Type.partName(I), Parts[I]);
  return Result;
}

llvm::SmallVector<Operand, 8>
Interpreter::operands(llvm::ArrayRef<Node> Nodes) {
  llvm::SmallVector<Operand, 8> Result;
  for (const Node &N : Nodes)
    Result.push_back({run(N), typeOf(N), N.IsPlace});
  return Result;
}

Term Interpreter::runCall(const Node &N) {
  llvm::SmallVector<Operand, 8> Arguments = operands(N.Operands);
  if (!isLive())
    return T.Absent;
  llvm::SaveAndRestore End(ArgumentsEnd, Site{File, N.ArgumentsEnd});
  Operand Result{T.Absent, typeOf(N), N.IsPlace};
  if (N.Kind == NodeKind::CallIndirect)
    return invoke(Arguments.front().Value,
                  llvm::ArrayRef(Arguments).drop_front(), Result);
  const LinkedFunction &F = P.function(*File, N.Value);
  if (N.IsInPackMacro && llvm::any_of(Arguments, [](const Operand &A) {
        return A.Type.holdsTensors();
      })) {
    packCheck(*this, Arguments, ArgumentsEnd);
    if (F.is(facts::FunctionKind::Declared) && P.definitions(F).empty())
      return Result.IsPlace ? box(fresh()) : fresh();
  }
  return N.Kind == NodeKind::CallVirtual ? callVirtual(F, Arguments, Result)
                                         : call(F, Arguments, Result);
}

Term Interpreter::runLaunch(const Node &N) {
  llvm::SmallVector<Operand, 8> Arguments = operands(N.Operands[0].Operands);
  Term Stream = T.toNumber(run(N.Operands[1]));
  llvm::append_range(Arguments,
                     operands(llvm::ArrayRef(N.Operands).drop_front(2)));
  llvm::SmallVector<Buffer> OnHost;
  for (const Operand &A : Arguments)
    findHostMemory(*this, peek(A), OnHost);
  const std::string &Kernel = File->Strings[N.Value];
  recordWork(*this, markUnknownPointers(*this, Arguments, PointerUse::Kernel),
             T.cases(Stream),
             Kernel.empty() ? "a kernel" : "kernel '" + Kernel + "'",
             std::move(OnHost));
  return T.Absent;
}

Term Interpreter::runParallel(const Node &N) {
  if (Purity.of(*File, N).IsPure)
    return run(N.Operands.front());
  // One run serves the thread that starts it, and its workers.
  Term Saved = saveDevice();
  branch(
      freshCondition(),
      [&] {
        resetDevice(T.number(0));
        return T.Absent;
      },
      [&] { return T.Absent; });
  run(N.Operands.front());
  restoreDevice(Saved);
  return T.Absent;
}

Term Interpreter::run(const Node &N) {
  ++Steps;
  if (effort() > EffortLimit || T.count() > TermLimit) {
    giveUp();
    return T.Absent;
  }
  llvm::SaveAndRestore<const void *> Running(Step, &N);
  llvm::SaveAndRestore At(Here, N.Loc.Line != 0 ? Site{File, N.Loc} : Here);
  llvm::SaveAndRestore Written(InMacro, Site{File, N.InMacro});
  auto First = [&] { return run(N.Operands[0]); };
  auto Second = [&] { return run(N.Operands[1]); };

  switch (N.Kind) {
  case NodeKind::Block:
    return runBlock(N);
  case NodeKind::Scope:
    return runScope(N);
  case NodeKind::If:
    return branch(T.toCondition(First()), Second,
                  [&] { return run(N.Operands[2]); });
  case NodeKind::Loop:
    Loops.run({[&] { return T.toCondition(First()); }, Second,
               [&] { return run(N.Operands[2]); }, Frame + N.Value,
               Purity.of(*File, N).IsPure});
    return T.Absent;
  case NodeKind::Jump:
    jumpTo(N.Value);
    return T.Absent;
  case NodeKind::Target:
    joinAt(N.Value, FirstSerial);
    return T.Absent;
  case NodeKind::Try:
    return runTry(N);
  case NodeKind::Throw:
    if (N.Value == 0)
      raise();
    Now.Reached = nullptr;
    return T.Absent;
  case NodeKind::Unsupported:
    doubt("it uses a construct that is not modelled (" +
          File->Strings[N.Value] + ")");
    return unknown(typeOf(N));
  case NodeKind::Parallel:
    return runParallel(N);

  case NodeKind::Integer:
    return typeOf(N).is(TypeKind::Bool) ? T.truth(N.Value != 0)
                                        : T.number(N.Value);
  case NodeKind::Text:
    return T.make(TermKind::Text, {}, 0, File->Strings[N.Value]);
  case NodeKind::Function: {
    const LinkedFunction &F = P.function(*File, N.Value);
    return N.Operands.empty() ? functionTerm(F)
                              : T.make(TermKind::Function, First(), F.Index);
  }
  case NodeKind::Unknown:
    return unknown(typeOf(N));
  case NodeKind::Empty:
    return emptyValue(typeOf(N));
  case NodeKind::Aggregate:
    return runAggregate(N);
  case NodeKind::Operator: {
    llvm::SmallVector<Term, 2> Values;
    for (const Node &Each : N.Operands)
      Values.push_back(run(Each));
    return apply(File->Strings[N.Value], Values);
  }
  case NodeKind::IsUnset:
    return isUnset(N.Operands[0]);
  case NodeKind::ToPointer:
    return toPointer(*this, First(), typeOf(N), N.Value != 0);
  case NodeKind::Erase:
    return eraseType(*this, First(), typeOf(N), N.Value != 0);

  case NodeKind::Local:
    return cell(Frame + N.Value);
  case NodeKind::Global:
    return heap(globalKey(N));
  case NodeKind::Temporary:
    return box(First());
  case NodeKind::New:
    return allocate(First());
  case NodeKind::Field:
    return field(First(), File->Strings[N.Value]);
  case NodeKind::Decay:
    return elementPlace(First(), T.number(0));
  case NodeKind::Load: {
    Term Place = First();
    // The elements of a view lie wherever it points.
    if (!Place->is(TermKind::Cell) && !typeOf(N).holdsTensors())
      recordHostAccess(*this, Place->is(TermKind::Element)
                                  ? read(Place->operand(0))
                                  : Place);
    return load(Place, typeOf(N));
  }
  case NodeKind::Store: {
    Term Value = havocIfLarge(Second(), MaxNumberWeight);
    Term Place = First();
    recordHostAccess(*this, Place);
    if (Place->is(TermKind::Data))
      Value = markUnknownPointers(*this, Value, typeOf(N), PointerUse::Host);
    write(Place, Value);
    return Place;
  }
  case NodeKind::Take: {
    Term Place = First();
    Term Value = load(Place, typeOf(N));
    if (Term Left = movedFrom(Value, typeOf(N));
        Left != Value && !Place->is(TermKind::Box))
      write(Place, Left);
    return Value;
  }
  case NodeKind::Destroy:
    destroy(First(), typeOf(N));
    return T.Absent;

  case NodeKind::Call:
  case NodeKind::CallVirtual:
  case NodeKind::CallIndirect:
    return runCall(N);
  case NodeKind::Launch:
    return runLaunch(N);
  }
  llvm_unreachable("unknown node kind");
}

} // namespace samedev::analysis
