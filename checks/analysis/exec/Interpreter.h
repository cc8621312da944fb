// Runs the facts of a function symbolically, on all its paths at once, and
// follows every call that it can.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EXEC_INTERPRETER_H
#define SAMEDEV_CHECKS_ANALYSIS_EXEC_INTERPRETER_H

#include "checks/analysis/loops/LoopExecutor.h"
#include "checks/link/PurityAnalysis.h"
#include "checks/symbolic/Machine.h"
#include "llvm/ADT/SetVector.h"
#include <map>

namespace samedev::analysis {

/// A call's argument.
struct Operand {
  Term Value;
  TypeRef Type;
  bool IsPlace = false;
};

/// A function that was offered to callers outside C++.
struct Registration {
  std::string Name;
  std::string DispatchKey;
  Site At;
  /// Null if it could not be told which function it is.
  const LinkedFunction *Function = nullptr;
  /// The closure, for a lambda.
  Term Object = nullptr;
  /// For an autograd function's `forward`, its `backward`.
  const LinkedFunction *Backward = nullptr;
};

/// What loading the extension left in memory, by a key's name and number.
using LoadedMemory = std::map<std::pair<std::string, int64_t>, Term>;

/// Past this size, how a plain number was computed is forgotten.
inline constexpr unsigned MaxNumberWeight = 100;

/// Names the symbol for a caller's value that is known to be no tensor.
inline constexpr llvm::StringLiteral AsNumber = "as a number";

class Interpreter : public Machine {
public:
  /// Without `Loaded`, this run is the one that loads the extension.
  Interpreter(ProgramReader &P, Terms &T, Solver &Z,
              const LoadedMemory *Loaded);

  // Interpreter.cpp

  Term load(Term Place, TypeRef Type);
  Term get(const Operand &A) {
    return A.IsPlace ? load(A.Value, A.Type) : A.Value;
  }
  /// As `get`, but with nothing converted or assumed for the value's type.
  Term peek(const Operand &A) { return A.IsPlace ? read(A.Value) : A.Value; }
  /// The object that a `std::reference_wrapper` stands for, or else itself.
  Operand unwrap(const Operand &A) {
    return A.Type.is(facts::TypeKind::Pointer) &&
                   A.Type.has(model::Trait::Reference)
               ? Operand{get(A), A.Type.part(), true}
               : A;
  }
  Term emptyValue(TypeRef Type);
  /// A value of the type of which nothing is known.
  Term unknown(TypeRef Type);
  Term allocate(Term Value);
  void destroy(Term Place, TypeRef Type);
  /// Runs `Body` with a cell of its own on the stack.
  Term withCell(Term Value, llvm::function_ref<Term(Term Place)> Body);
  Term functionTerm(const LinkedFunction &F) {
    return T.make(TermKind::Function, {}, F.Index);
  }
  bool isLoading() const { return Loaded == nullptr; }
  /// Lets the next entry point take as many steps as the first.
  void renewBudget();

  // Operators.cpp

  Term apply(llvm::StringRef Operator, llvm::ArrayRef<Term> Operands);

  // Calls.cpp

  /// `Result` says what the caller expects back; its value is not used.
  Term call(const LinkedFunction &F, llvm::ArrayRef<Operand> Arguments,
            const Operand &Result);
  /// Calls an op's function, and records that it returns.
  Term callEntry(const LinkedFunction &F, llvm::ArrayRef<Operand> Arguments);
  Term invoke(Term Callable, llvm::ArrayRef<Operand> Arguments,
              const Operand &Result);
  /// Records that `Why` hides what happens to the current device, and to any
  /// tensors, memory, streams or functions among the arguments. Returns an
  /// unknown result.
  Term callOpaque(llvm::ArrayRef<Operand> Arguments, const Operand &Result,
                  std::string Why, const LinkedFunction *F = nullptr);
  /// Records that the verdict depends on what `Why` hides.
  void doubt(std::string Why, const LinkedFunction *F = nullptr);

  /// The bodies that a call may run.
  llvm::SmallVector<const LinkedFunction *, 1>
  bodiesOf(const LinkedFunction &F);

  ProgramReader &P;
  LoopExecutor Loops{*this};
  PurityAnalysis Purity{P};
  /// The op's own arguments, to which unboxing adds.
  Trace Own;
  std::vector<Trace> BackwardPasses;
  std::vector<Registration> Registrations;
  /// The functions that were entered, or that autograd applied.
  llvm::DenseSet<const LinkedFunction *> Visited;
  /// The tensors whose addresses became numbers, on any path.
  llvm::SmallSetVector<Term, 4> Exposed;
  /// The heap cells that the op allocated.
  llvm::DenseSet<Term> Allocated;
  /// The tensors, by `slotOf`, whose layout was looked at in a loop, or whose
  /// strides were taken as a list. That is not followed, so they are taken to
  /// be dealt with.
  llvm::DenseSet<Term> LayoutsSeen;
  /// The storages that the op suspects of being managed memory.
  llvm::DenseSet<Term> MayBeManaged;
  /// Whether the dispatcher calls the op only with tensors on the CPU.
  bool IsForCpu = false;
  /// Whether the op refers to no launch, so that it has no use for pointers.
  bool IsHostOnly = false;
  /// Whether paths were given up, so that a launch on them may have gone
  /// unseen.
  bool IsCutShort = false;
  /// Counts what a call does that a summary of it could not repeat.
  uint64_t Unrepeatable = 0;
  /// The arguments that were unboxed and have yet to get a parameter's name.
  llvm::SmallVector<Term> Unnamed;

  /// Forgets the summaries made since there were `Count`.
  void dropSummaries(size_t Count);
  size_t summaryCount() const { return SummaryOrder.size(); }

private:
  using Node = facts::Node;

  /// What a call did, for another with the same inputs. Without this, chains of
  /// dispatch templates and macros would take exponential time.
  struct Summary {
    llvm::SmallVector<std::pair<CellId, Term>> Inputs;
    Term Result = nullptr;
    /// The condition on which it returns.
    Term Returns = nullptr;
    const Path *Entered = nullptr;
    const StackFrame *Stack = nullptr;
    std::vector<Event> Events;
  };

  /// What the runs of one function have taken so far.
  struct Cost {
    unsigned Runs = 0;
    uint64_t Effort = 0;
    /// Whether the last one changed anything outside its frame.
    bool HadEffects = false;
  };

  uint64_t effort() const { return Steps + T.effort(); }
  void giveUp();

  Term run(const Node &N);
  Term runBlock(const Node &N);
  Term runScope(const Node &N);
  Term runTry(const Node &N);
  Term runAggregate(const Node &N);
  Term runCall(const Node &N);
  Term runLaunch(const Node &N);
  Term runParallel(const Node &N);

  Term movedFrom(Term Value, TypeRef Type);

  TypeRef typeOf(const Node &N) const { return {*File, N.Type}; }
  llvm::SmallVector<Operand, 8> operands(llvm::ArrayRef<Node> Nodes);

  Term callVirtual(const LinkedFunction &F, llvm::ArrayRef<Operand> Arguments,
                   const Operand &Result);
  Term enter(const LinkedFunction &F, llvm::ArrayRef<Operand> Arguments,
             const Operand &Result);

  Term runBody(const LinkedFunction &F, llvm::ArrayRef<Term> Values);
  Term bind(const LinkedFunction &F, size_t Position, const Operand &Argument);
  const StackFrame *makeFrame(const LinkedFunction &F,
                              llvm::ArrayRef<Term> Values);
  Term recurse(const LinkedFunction &F, llvm::MutableArrayRef<Term> Values,
               llvm::ArrayRef<Operand> Arguments, const Operand &Result);

  // Globals.cpp
  Term isUnset(const Node &Global);
  Term initialValue(Term Key);
  Term globalKey(const Node &Global);

  // Skipping.cpp
  Term skip(const LinkedFunction &F, llvm::ArrayRef<Term> Values);
  Term skipHostCode(const LinkedFunction &F, llvm::ArrayRef<Term> Values);

  // Summaries.cpp
  Term runSummarised(const LinkedFunction &F, llvm::ArrayRef<Term> Values);
  Term runAbstractly(const LinkedFunction &F, llvm::ArrayRef<Term> Values);
  bool isCostly(const LinkedFunction &F) const;
  void approximate(const LinkedFunction &F, llvm::ArrayRef<Term> Values);
  Term summaryKey(const LinkedFunction &F, llvm::ArrayRef<Term> Inputs);
  const Summary *findSummary(Term Key);
  /// With `Abstractions`, a summary may keep only the abstraction of the
  /// result.
  Term summarise(const LinkedFunction &F, Term Key, bool Abstractions,
                 llvm::function_ref<Term()> Run);
  Term replay(const Summary &S);
  void mergeEvents(size_t First);

  const LoadedMemory *Loaded;
  const facts::FileFacts *File = nullptr;
  Site ArgumentsEnd;
  /// The first jump of the present function.
  uint64_t FirstSerial = 0;
  uint64_t Steps = 0;
  uint64_t EffortLimit = 0;
  size_t TermLimit = 0;
  unsigned Depth = 0;
  llvm::DenseMap<Term, Summary> Summaries;
  llvm::SmallVector<Term> SummaryOrder;
  llvm::DenseMap<const LinkedFunction *, Cost> Costs;
  /// The inputs of the recursive calls in progress, without their numbers.
  llvm::SmallVector<Term> Generalised;

  friend struct LibraryCall;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EXEC_INTERPRETER_H
