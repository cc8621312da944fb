// Describes memory at the start of an arbitrary iteration of a loop. It begins
// with memory as the loop finds it, and widens whatever a trial iteration
// changes, until the description covers the next iteration too.

#ifndef SAMEDEV_CHECKS_ANALYSIS_LOOPS_WIDENING_H
#define SAMEDEV_CHECKS_ANALYSIS_LOOPS_WIDENING_H

#include "checks/symbolic/Machine.h"
#include "checks/symbolic/Solver.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace samedev::analysis {

namespace role {

/// Whether an earlier iteration has assigned a certain value, and which did.
inline constexpr Role WasAssigned = Unknown.refined("was_assigned");
inline constexpr Role AssignedIn = Skolem.refined("assigned_in");
/// Stands for whichever index a value had before it was moved.
inline constexpr Role AnyIndex = Skolem.refined("any_index");

} // namespace role

class Widening {
public:
  /// How one part of a cell differs from iteration to iteration.
  struct Change {
    enum KindType : uint8_t {
      InFields,
      InList,
      InIndex, ///< It points into one list, at a changing index.
      Counts,  ///< It grows by `Step`.
      IsNumber,
      IsFlag,
      IsOneOf, ///< It is its first value, or what an earlier iteration
               ///< assigned.
      IsLost,
    };

    KindType Kind = InFields;
    int64_t Step = 0;
    llvm::SmallSetVector<llvm::StringRef, 4> Fields;
    /// For `IsOneOf`, what iteration K can assign, and when: null if that is
    /// lost.
    llvm::SmallVector<Case, 2> Assigned;
    /// Set if iteration K always assigns the list's element at K + `Offset`.
    Term Offset = nullptr;
    /// For `IsOneOf`, whether it is known in which iteration a value was
    /// assigned.
    bool IsExact = true;
    /// For `InList`, whether it is a list of plain numbers that change.
    bool HasNewNumbers = false;
    unsigned Revisions = 0;
  };

  /// By position: a cell, or a `Field` of a position.
  using Plan = llvm::MapVector<Term, Change>;

  /// The loop's counter must be the machine's innermost.
  Widening(Machine &M, Solver &Z, Plan &Changes, Memory Entry,
           CellId FirstLocal);

  /// Sets memory to that of an arbitrary iteration.
  void enterIteration();
  /// Whether memory, after the iteration, is that of the next. If not, widens.
  bool isCovered();
  /// What the earlier iterations prove, given when an iteration runs to its
  /// end.
  Term describe(Term Completes);

private:
  /// A number, flag or choice as an iteration finds it, and as it leaves it.
  struct Leaf {
    Term Position;
    Term First;
    Term Head;
    Term Next;
  };

  Term part(Term Position, llvm::StringRef Name);
  Term indexOf(Term Position);
  Term unknown(Term Position, const Role &From, int64_t Which = 0);
  Term head(Term Position, Term First);
  Term headOfChoice(Term Position, const Change &C, Term First);
  void cover(Term Position, Term First, Term Head, Term Next);
  void coverChoice(Term Position, Term Head, Term Next);
  bool isReassigned(Term Value) const;
  Term anonymise(Term Position, Term Value);

  // LoopFacts.cpp
  Term inIteration(Term Value, Term Iteration);
  void defineChoices(const Leaf &L, Term Completes);
  Term stickyFacts(Term Earlier, Term &AtEntry);
  Term assignedOnce(const Leaf &L, Term Completes, Term Earlier);
  Term chainedDevices(Term Completes, Term Earlier);

  Machine &M;
  Terms &T;
  Solver &Z;
  Plan &Changes;
  Memory Entry;
  Memory AtHead;
  CellId FirstLocal;
  Term Counter;
  llvm::SmallVector<Leaf> Leaves;
  bool HasWidened = false;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_LOOPS_WIDENING_H
