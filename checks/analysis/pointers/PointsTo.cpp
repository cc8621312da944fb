#include "checks/analysis/pointers/PointsTo.h"
#include "checks/analysis/pointers/GlobalValues.h"
#include "checks/analysis/pointers/Provenance.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

using llvm::ArrayRef;
using enum TermKind;

/// docs/analysis.md states this limit.
static constexpr size_t MaxBuffers = 2000;

namespace {

/// Follows a value, whatever its type, to the tensors' memory it points into.
struct MemoryWalk {
  Interpreter &I;
  Terms &T = I.T;
  llvm::SmallVector<Buffer> Found = {};
  /// When something is reached that was lost track of.
  Term IsLost = T.False;
  llvm::DenseSet<std::pair<Term, Term>> Seen = {};
  llvm::DenseSet<Term> Visited = {};
  /// The unknown values of statics and globals that are reached.
  llvm::SmallVector<Case> Globals = {};
  llvm::SmallSetVector<Term, 4> Sources = {};
  llvm::DenseSet<Term> Searched = {};

  /// As `sourcesOf`, but the parts that values share are searched once.
  void addSources(Term Value) {
    if (!Value->HasSources || !Searched.insert(Value).second)
      return;
    if (Value->is(Role::Stride) || Value->is(Role::Property))
      Sources.insert(Value);
    else if (!Value->is(TermKind::Tensor))
      for (Term Part : Value->Operands)
        addSources(Part);
  }

  void add(Term When, Term Tensor) {
    if (Found.size() > MaxBuffers)
      return;
    for (auto [Chosen, Device] : T.cases(partsOf(T, Tensor).Index))
      if (Buffer B{T.mkAnd(When, Chosen), Tensor, Device};
          B.When != T.False && !llvm::is_contained(Found, B))
        Found.push_back(B);
  }

  void walkList(Term When, Term Whole, unsigned Depth) {
    Term Contents = T.contentsOf(Whole);
    if (Contents->is(Literal) && T.sizeOf(Whole)->is(Number)) {
      for (Term Item : Contents->Operands)
        walk(When, Item, Depth);
      return;
    }
    // Two elements, since they must agree with each other too.
    for (int Twice = 0; Twice != 2; ++Twice) {
      Term Index = I.fresh(Role::Skolem);
      walk(When, T.element(Whole, Index), Depth);
    }
  }

  void walk(Term Outer, Term Value, unsigned Depth) {
    if (Visited.insert(Value).second && Depth > MaxNesting &&
        !Value->IsPointerFree)
      IsLost = T.mkOr(IsLost, Outer);
    if (Depth > MaxNesting || Found.size() > MaxBuffers ||
        !Seen.insert({Outer, Value}).second)
      return;
    addSources(Value);
    if (Value->isCondition() || (Value->IsPointerFree && !Value->HasIdentity &&
                                 !Value->is(Symbol) && !I.hasWeakTargets()))
      return;
    for (auto [Chosen, Leaf] : T.cases(Value)) {
      Term When = T.mkAnd(Outer, Chosen);
      switch (Leaf->Kind) {
      case Data:
        add(When, Leaf->operand(0));
        walk(When, I.weakContents(Leaf), Depth + 2);
        break;
      case Symbol:
        if (!Leaf->IsPointerFree)
          IsLost = T.mkOr(IsLost, When);
        if (globalIn(Leaf))
          Globals.push_back({When, Leaf});
        // The storage of a caller's tensor is no pointer that the op passed.
        if (I.leadsToPointers(Leaf) && !Leaf->is(Role::Argument)) {
          walk(When, I.weakContents(Leaf), Depth + 2);
          walk(When, I.read(I.heap(Leaf)), Depth + 2);
        }
        break;
      case Stream:
        walk(When, I.weakContents(Leaf), Depth + 2);
        break;
      case List:
        walkList(When, Leaf, Depth + 1);
        break;
      case Record:
        // Which of a global's fields have not been written is not known.
        for (Term Part :
             Leaf->Operands.drop_front(globalIn(Leaf->operand(0)) ? 1 : 0))
          walk(When, Part, Depth);
        break;
      case Member:
      case Opaque:
      case Function:
        for (Term Part : Leaf->Operands)
          walk(When, Part, Depth);
        break;
      case Element:
      case Cell:
      case Heap:
      case Field:
      case Box:
        if (isInUnknownMemory(I, Leaf))
          IsLost = T.mkOr(IsLost, When);
        walk(When, I.read(Leaf->is(Element) ? Leaf->operand(0) : Leaf),
             Depth + 1);
        break;
      default:
        break;
      }
    }
  }

  void run(ArrayRef<Operand> Values) {
    for (const Operand &A : Values) {
      Term Value = I.peek(A);
      if (Value->IsScalar && A.Type.isArithmetic())
        addSources(Value);
      else
        walk(T.True, Value, 0);
    }
  }
};

} // namespace

llvm::SmallVector<Buffer> tensorsIn(Interpreter &I, ArrayRef<Operand> Values,
                                    Coverage Which) {
  MemoryWalk Collector{I};
  auto Add = [&](Term When, Term Tensor) {
    Collector.add(When, Tensor);
    return I.T.True;
  };
  walkTensors(I, Values, Which, /*Quantify=*/false, Add);
  return std::move(Collector.Found);
}

Term allTensors(Interpreter &I, ArrayRef<Operand> Values,
                llvm::function_ref<Term(const TensorParts &)> Property,
                Coverage Which) {
  auto Holds = [&](Term /*When*/, Term Tensor) {
    return Property(partsOf(I.T, Tensor));
  };
  return walkTensors(I, Values, Which, /*Quantify=*/true, Holds);
}

llvm::SmallVector<Buffer> memoryIn(Interpreter &I, ArrayRef<Operand> Values) {
  MemoryWalk Collector{I};
  Collector.run(Values);
  return std::move(Collector.Found);
}

/// The tensors whose device index the value can be, or holds in a field.
static void addDevices(MemoryWalk &Collector, Term Value) {
  walk(Value, [&](Term A) {
    if (A->is(Role::Device))
      Collector.add(Collector.T.True, A->operand(0));
    return A->is(Ite) || A->is(Record) || A->is(Member) || A->is(Stream);
  });
}

llvm::SmallVector<Buffer> exposedBy(Interpreter &I, ArrayRef<Operand> Values) {
  MemoryWalk Collector{I};
  Collector.Found = tensorsIn(I, Values);
  Collector.run(Values);
  for (const Operand &A : Values)
    addDevices(Collector, I.peek(A));
  return std::move(Collector.Found);
}

bool hasUnknownMemory(Interpreter &I, ArrayRef<Operand> Values) {
  MemoryWalk Collector{I};
  for (const Operand &A : markUnknownPointers(I, Values, PointerUse::Host))
    if (A.Type.isArithmetic() ||
        (A.Type.is(facts::TypeKind::Pointer) && A.Type.part().isPlain() &&
         A.Type.part()->Name != "char"))
      Collector.run(A);
  return Collector.IsLost != I.T.False;
}

std::string unboxedName(Term Value) {
  if (!Value->is(Role::Element) || !Value->operand(1)->is(Number))
    return nameOf(Value);
  return nameOf(Value) + "[" + std::to_string(Value->operand(1)->Number) + "]";
}

void addArguments(Interpreter &I, const Operand &Symbol,
                  llvm::StringRef Parameter) {
  for (const Buffer &B : tensorsIn(I, Symbol)) {
    TensorArgument A{B.Tensor, B.When, Parameter.str(), nameOf(B.Tensor)};
    // A method's users know its object's fields as they know its parameters.
    if (Parameter == "this")
      A.Parameter = A.Name.substr(0, A.Name.find('.'));
    else
      A.Name.replace(0, nameOf(Symbol.Value).size(), A.Parameter);
    for (Term Part = B.Tensor; Part != rootOf(Part); Part = Part->operand(0)) {
      A.IsList |= Part->is(Role::Element) && !Part->operand(1)->is(Number);
      A.IsOptional |= Part->Name == ValueField;
    }
    if (llvm::none_of(I.Own.Arguments, [&](const TensorArgument &Known) {
          return signatureOf(I.T, Known.Tensor) == signatureOf(I.T, A.Tensor);
        }))
      I.Own.Arguments.push_back(std::move(A));
  }
}

Term hasFlag(Interpreter &I, llvm::StringRef Name, Term Tensor) {
  Term Set = I.T.False;
  for (Term Key : {signatureOf(I.T, Tensor), slotOf(I.T, Tensor)})
    Set = I.T.mkOr(Set, I.T.toCondition(I.read(I.flag(Name, Key))));
  return Set;
}

void recordWork(Interpreter &I, ArrayRef<Operand> Arguments,
                ArrayRef<Case> Streams, std::string What,
                llvm::SmallVector<Buffer> Tensors) {
  if (!I.isLive())
    return;
  Terms &T = I.T;
  MemoryWalk Collector{I};
  Collector.Found = std::move(Tensors);
  Collector.run(markUnknownPointers(I, Arguments, PointerUse::Library));
  Collector.walk(T.True, I.weakContents(constantMemory(T)), 0);

  if (Collector.Found.size() > MaxBuffers) {
    I.doubt("its analysis ran out of budget");
    return;
  }
  Term IsLost = Collector.IsLost;
  for (Buffer &B : Collector.Found) {
    if (Term Caller = callerTensorOf(B.Device))
      B.When = T.mkAnd(B.When, T.mkNot(hasFlag(I, AnyDeviceFlag, Caller)));
    B.When = T.mkAnd(B.When, T.mkNot(T.toCondition(I.read(I.flag(
                                 PinnedFlag, partsOf(T, B.Tensor).Storage)))));
    if (B.Device->is(Role::Device) && !callerTensorOf(B.Device) &&
        !globalOfDevice(B.Device))
      IsLost = T.mkOr(IsLost, std::exchange(B.When, T.False));
  }
  llvm::erase_if(Collector.Found,
                 [&](const Buffer &B) { return B.When == T.False; });

  auto DoubtWhere = [&](Term When, std::string Why) {
    if (When == T.False)
      return;
    I.doubt(std::move(Why));
    Event &Doubt = I.Events.back();
    Doubt.Reached = Doubt.BeforeLoops = I.extend(Doubt.Reached, When);
  };
  DoubtWhere(IsLost, "it is not known whose memory reaches " + What);
  // One that comes out of a container may be any that went in.
  llvm::SmallVector<Case> Used;
  for (auto [When, Stream] : Streams)
    if (Stream->is(Opaque) && !Stream->Operands.empty())
      for (Term Any : Stream->Operands)
        for (auto [Chosen, Leaf] : T.cases(Any))
          Used.push_back({T.mkAnd(When, Chosen), Leaf});
    else
      Used.push_back({When, Stream});
  for (auto [When, Stream] : Used)
    if (!isKnownStream(Stream) && IsLost == T.False)
      DoubtWhere(When, "it is not known which stream " + What + " runs on");
  llvm::erase_if(Collector.Globals, [&](const Case &Each) {
    return !mayPointToGpu(I, Each.Value);
  });
  Event &Work = *I.record(EventKind::Work, Collector.Found, std::move(What));
  Work.Streams.assign(Used);
  llvm::append_range(Work.GlobalPointers, Collector.Globals);
  llvm::append_range(Work.Sources, Collector.Sources);
}

void recordComparison(Interpreter &I, Term A, Term B) {
  if (A->IsEnumerated || B->IsEnumerated)
    return;
  MemoryWalk Collector{I};
  addDevices(Collector, A);
  addDevices(Collector, B);
  if (!Collector.Found.empty())
    I.record(EventKind::Comparison, Collector.Found);
}

void recordUse(Interpreter &I, ArrayRef<Buffer> Tensors, EventKind Kind) {
  Terms &T = I.T;
  llvm::SmallVector<Buffer> Unnamed;
  for (Buffer B : Tensors) {
    Term Storage = partsOf(T, B.Tensor).Storage;
    if (rootOf(Storage)->is(Role::UnknownPointer))
      I.record(EventKind::UnknownUse, {},
               "it is not known which of the caller's tensors is used");
    if (!rootOf(Storage)->is(Role::Argument))
      continue;
    B.When = T.mkAnd(B.When, T.mkNot(hasFlag(I, NamedFlag, Storage)));
    B.Tensor = Storage;
    if (B.When != T.False)
      Unnamed.push_back(B);
  }
  if (Unnamed.empty() && Kind != EventKind::Exit)
    return;
  Term Any = T.toCondition(I.read(I.flag(AnyPackCheckFlag)));
  if (Event *E = I.record(Kind, Unnamed))
    E->AnyPackCheck = Any;
}

void recordExit(Interpreter &I) {
  llvm::SmallVector<Buffer> Tensors;
  for (const TensorArgument &A : I.Own.Arguments)
    Tensors.push_back({A.IsPresent, A.Tensor, partsOf(I.T, A.Tensor).Index});
  recordUse(I, Tensors, EventKind::Exit);
}

} // namespace samedev::analysis
