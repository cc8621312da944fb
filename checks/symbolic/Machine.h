// The state of a symbolic run, and the few things that can happen to it: it
// branches and joins, reads and writes memory, and records events. It knows
// nothing of C++ or of any library.

#ifndef SAMEDEV_CHECKS_SYMBOLIC_MACHINE_H
#define SAMEDEV_CHECKS_SYMBOLIC_MACHINE_H

#include "checks/analysis/domain/Trace.h"
#include "checks/symbolic/Memory.h"
#include "checks/symbolic/Solver.h"
#include <functional>

namespace samedev::analysis {

/// All the paths that reach one point, together.
struct State {
  /// Null if none does.
  const Path *Reached = nullptr;
  Memory Cells;
};

/// Paths that have left for a label further down.
struct PendingJump {
  int64_t Label;
  State Then;
  uint64_t Serial;
  Site From;
};

/// The label of the nearest handler, in this function or in a caller.
inline constexpr int64_t ThrowLabel = -1;

/// Whether PyTorch has put off a switch of device as the op starts.
inline Term isPutOff(Terms &T) {
  return T.toCondition(T.symbol(Role::Pure, "a switch is put off"));
}

class Machine {
public:
  /// Symbols of runs with a different `Epoch` are different.
  Machine(Terms &T, Solver &Z, int64_t Epoch);

  // Control: Machine.cpp

  bool isLive() const { return Now.Reached != nullptr; }
  /// Ends the paths on which `Condition` does not hold.
  void assume(Term Condition);
  /// Throws on them instead.
  void require(Term Condition);
  void raise();
  /// Inside `try`, it matters what has been done by each call that can throw.
  void mayThrow();
  Term branch(Term Condition, llvm::function_ref<Term()> Then,
              llvm::function_ref<Term()> Else);
  /// Runs `Each` for every value that `Value` can take, on its own paths.
  Term forEachCase(Term Value, llvm::function_ref<Term(Term)> Each);
  /// Runs any one of the alternatives.
  Term anyOf(size_t Count, llvm::function_ref<Term(size_t)> Alternative);
  void jumpTo(int64_t Label);
  /// Joins the paths that have left for `Label` since jump `Since`.
  void joinAt(int64_t Label, uint64_t Since);
  /// Returns the condition that tells the present paths from the added ones.
  Term join(State Other);

  const Path *extend(const Path *Before, Term Condition);
  /// The conditions that `End` adds to `Start`.
  Term conditionSince(const Path *Start, const Path *End);
  /// Drops from a long way since `Start` what the present function knew there.
  void dropRepeats(const Path *Start);
  /// The paths of both. `IsFirst` receives what tells `A` from `B`.
  const Path *unite(const Path *A, const Path *B, Term *IsFirst = nullptr);

  // Unknowns.

  /// A new unknown, which differs in each iteration of the loops around it. A
  /// loop's body makes the same ones each time that it is analysed.
  Term fresh(Role From = Role::Unknown);
  Term freshCondition() { return T.toCondition(fresh()); }
  /// A new unknown in place of a number or a condition that has grown past the
  /// limit, if it says nothing of devices. Otherwise the value itself.
  Term havocIfLarge(Term Value, unsigned MaxWeight);
  /// A new unknown that has the sources of these values.
  Term freshFrom(llvm::ArrayRef<Term> Values);
  /// A number for what is about to happen, with the same guarantee.
  int64_t nextOccurrence();

  /// While it lives, occurrences are numbered as parts of one.
  class Within {
  public:
    Within(Machine &M, int64_t Occurrence);
    ~Within();
    Within(const Within &) = delete;
    Within &operator=(const Within &) = delete;

  private:
    Machine &M;
    int64_t Outer;
    llvm::SmallDenseMap<const void *, unsigned, 4> OuterCounts;
  };

  // Memory: Places.cpp

  Term read(Term Place);
  void write(Term Place, Term Value);
  Term cell(CellId Id) { return T.make(TermKind::Cell, {}, Id); }
  Term heap(Term Key) { return T.make(TermKind::Heap, Key); }
  Term flag(llvm::StringRef Name, llvm::ArrayRef<Term> Of = {}) {
    return heap(T.make(TermKind::Flag, Of, 0, Name));
  }
  Term box(Term Value) { return T.make(TermKind::Box, Value); }
  Term field(Term Place, llvm::StringRef Name);
  Term elementPlace(Term Whole, Term Index, bool IsKey = false);
  /// What an iterator of a map points to: a key and its value.
  Term entryPlace(Term Map, Term Index);
  Term offset(Term Pointer, Term Count);
  /// Notes that pointers were put into a tensor or a library's descriptor.
  void storeWeakly(Term Target, Term Value);
  /// Pointer-free if nothing was.
  Term weakContents(Term Target);
  /// Whether pointers were stored through this unknown pointer, or attached to
  /// it.
  bool leadsToPointers(Term Symbol) const {
    return WeakTargets.contains(Symbol);
  }
  bool hasWeakTargets() const { return !WeakTargets.empty(); }

  Term valueIn(const Memory &Cells, CellId Id);
  /// The key of a heap cell.
  Term keyOf(CellId Id) const { return HeapKeys[-Id - 1]; }
  size_t heapSize() const { return HeapKeys.size(); }

  // The current device, and events: Machine.cpp

  /// CUDA's, on which work runs.
  Term currentDevice() { return read(CurrentDevice); }
  /// PyTorch puts off a switch to a device that has no context. So as an op
  /// starts, it may hold a device of its own that CUDA's calls do not change.
  Term torchDevice();
  /// Index -1 leaves it as it is.
  void setDevice(Term Index, llvm::StringRef Call = {},
                 bool BypassesTorch = false);
  /// Makes the switch that PyTorch has put off, if there is one.
  void applyTorchDevice();
  /// The current device and what set it, for `restoreDevice`.
  Term saveDevice();
  /// Also restores the stream, if that was added as the member "stream".
  void restoreDevice(Term Saved);
  /// Makes it current as it is on entry, with nothing that set it.
  void resetDevice(Term Index);
  /// The stream that the op has made current, or else `CallersStream`.
  Term chosenStream() { return read(ChosenStream); }
  void chooseStream(Term Stream) { write(ChosenStream, T.toNumber(Stream)); }
  /// The number of an origin here, or -1 while the extension is loaded.
  int64_t addOrigin(llvm::StringRef Call = {}, Term Device = nullptr,
                    DeviceAccess Access = DeviceAccess::None);

  /// Returns null if no path is live.
  Event *record(EventKind Kind, llvm::ArrayRef<Buffer> Buffers = {},
                std::string What = {});

  Terms &T;
  Solver &Z;
  State Now;
  std::vector<PendingJump> Jumps;
  uint64_t NextSerial = 0;
  unsigned Handlers = 0;

  const StackFrame *Stack = nullptr;
  /// The path on which the present function was entered.
  const Path *Entered = nullptr;
  /// The present function's first cell, and the first free one.
  CellId Frame = 0;
  CellId Top = 0;
  /// What is being run, and the last location that was passed.
  const void *Step = nullptr;
  Site Here;
  Site InMacro;
  /// The counters of the loops around the present step, outermost first.
  llvm::SmallVector<Term> Counters;
  /// The path on which the outermost of them was entered.
  const Path *BeforeLoops = nullptr;
  /// The cells outside the frame that were read or written, in order.
  std::vector<CellId> Touched;
  uint64_t FreshCount = 0;

  std::vector<Event> Events;
  std::vector<Origin> Origins;
  /// The first value of a global, or of what the loader left on the heap.
  std::function<Term(Term Key)> InitialValue;
  llvm::BumpPtrAllocator Arena;

private:
  CellId heapCell(Term Key);
  /// The cell that a place is, noted in `Touched` if it is outside the frame.
  CellId touch(Term Place);
  Term placeOf(Term Pointer);
  Term readLeaf(Term Place);
  void writeLeaf(Term Place, Term Value);

  int64_t Epoch;
  int64_t Occurrence = 0;
  llvm::SmallDenseMap<const void *, unsigned, 4> Counts;
  llvm::DenseMap<std::tuple<int64_t, const void *, unsigned>, int64_t>
      Occurrences;
  llvm::DenseMap<int64_t, int64_t> OriginAt;
  llvm::DenseMap<Term, CellId> HeapCells;
  llvm::DenseSet<Term> WeakTargets;
  std::vector<Term> HeapKeys;
  std::vector<Term> HeapValues;
  Term CurrentDevice;
  Term DeviceSetBy;
  /// Whether PyTorch is known to have put off no switch.
  Term IsSettled;
  /// Whether it has, and CUDA's device was set since.
  Term IsTorchBehind;
  Term ChosenStream;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_SYMBOLIC_MACHINE_H
