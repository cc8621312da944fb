#include "checks/analysis/pointers/PointsTo.h"
#include "checks/analysis/pointers/GlobalValues.h"
#include "checks/analysis/pointers/Provenance.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

using llvm::ArrayRef;
using enum TermKind;

namespace {

struct MemoryWalk {
  RunContext &R;
  Terms &T = R.T;
  llvm::SmallVector<Buffer> Found = {};
  /// When something is reached that was lost track of.
  Term IsLost = T.False;
  llvm::DenseSet<std::pair<Term, Term>> Seen = {};
  llvm::DenseSet<Term> Visited = {};
  /// The unknown values of statics and globals that are reached.
  llvm::SmallVector<Case> Globals = {};
  llvm::SmallSetVector<Term, 4> Sources = {};
  llvm::DenseSet<Term> Searched = {};
  /// Whether no question is about both this memory and another such walk's.
  bool StandsAlone = false;
  unsigned Picks = 0;

  /// An arbitrary index. Walks that stand alone use the same ones, so that the
  /// events of one launch in many instances are alike, and can be merged.
  Term pickIndex() {
    return StandsAlone
               ? T.symbol(role::Skolem, "pick " + std::to_string(++Picks),
                          R.M.counters())
               : R.M.fresh(role::Skolem);
  }

  /// As `sourcesOf`, but the parts that values share are searched once.
  void addSources(Term Value) {
    if (!Value->HasSources || !Searched.insert(Value).second)
      return;
    if (Value->is(role::Stride) || Value->is(role::Property))
      Sources.insert(Value);
    else if (!Value->is(role::Tensor))
      for (Term Part : Value->Operands)
        addSources(Part);
  }

  void walkList(Term When, Term Whole, unsigned Depth) {
    Term Contents = T.contentsOf(Whole);
    if (Contents->is(Literal) && T.sizeOf(Whole)->is(Number)) {
      for (Term Item : Contents->Operands)
        walk(When, Item, Depth);
      return;
    }
    // Two elements, since they must agree with each other too.
    for (int Twice = 0; Twice != 2; ++Twice)
      walk(When, T.element(Whole, pickIndex()), Depth);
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
                                 !Value->is(Symbol) && !R.M.hasWeakTargets()))
      return;
    for (auto [Chosen, Leaf] : T.cases(Value)) {
      Term When = T.mkAnd(Outer, Chosen);
      switch (Leaf->Kind) {
      case Data:
        addBuffers(T, When, Leaf->operand(0), Found);
        walk(When, R.M.weakContents(Leaf), Depth + 2);
        break;
      case Symbol:
        if (!Leaf->IsPointerFree)
          IsLost = T.mkOr(IsLost, When);
        if (globalIn(Leaf))
          Globals.push_back({When, Leaf});
        // The storage of a caller's tensor is no pointer that the op passed.
        if (R.M.leadsToPointers(Leaf) && !Leaf->is(role::Argument)) {
          walk(When, R.M.weakContents(Leaf), Depth + 2);
          walk(When, R.M.read(R.M.heap(Leaf)), Depth + 2);
        }
        break;
      case Object:
        if (Leaf->is(role::Stream))
          walk(When, R.M.weakContents(Leaf), Depth + 2);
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
        if (isInUnknownMemory(R, Leaf))
          IsLost = T.mkOr(IsLost, When);
        walk(When, R.M.read(Leaf->is(Element) ? Leaf->operand(0) : Leaf),
             Depth + 1);
        break;
      default:
        break;
      }
    }
  }

  void run(ArrayRef<Operand> Values) {
    for (const Operand &A : Values) {
      Term Value = peek(R, A);
      if (Value->IsScalar && A.Type.isArithmetic())
        addSources(Value);
      else
        walk(T.True, Value, 0);
    }
  }
};

} // namespace

ReachableMemory reachedByWork(RunContext &R, ArrayRef<Operand> Arguments,
                              llvm::SmallVector<Buffer> Known) {
  MemoryWalk Collector{R};
  Collector.Found = std::move(Known);
  Collector.StandsAlone = true;
  Collector.run(markUnknownPointers(R, Arguments, PointerUse::Library));
  // A kernel reads constant memory without being given a pointer.
  Collector.walk(R.T.True, R.M.weakContents(R.M.anywhere()), 0);
  return {std::move(Collector.Found), Collector.IsLost,
          std::move(Collector.Globals), llvm::to_vector(Collector.Sources)};
}

llvm::SmallVector<Buffer> memoryIn(RunContext &R, ArrayRef<Operand> Values) {
  MemoryWalk Collector{R};
  Collector.run(Values);
  return std::move(Collector.Found);
}

llvm::SmallVector<Buffer> exposedBy(RunContext &R, ArrayRef<Operand> Values) {
  MemoryWalk Collector{R};
  Collector.Found = tensorsIn(R, Values);
  Collector.run(Values);
  for (const Operand &A : Values)
    addDevices(R.T, peek(R, A), Collector.Found);
  return std::move(Collector.Found);
}

bool hasUnknownMemory(RunContext &R, ArrayRef<Operand> Values) {
  MemoryWalk Collector{R};
  for (const Operand &A : markUnknownPointers(R, Values, PointerUse::Host))
    if (A.Type.isArithmetic() ||
        (A.Type.is(facts::TypeKind::Pointer) && A.Type.part().isPlain() &&
         !A.Type.part().isCharacter()))
      Collector.run(A);
  return Collector.IsLost != R.T.False;
}

} // namespace samedev::analysis
