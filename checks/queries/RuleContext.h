// What a rule is given of one op: its trace, a way to ask what is possible, and
// a place for its findings.

#ifndef SAMEDEV_CHECKS_QUERIES_RULECONTEXT_H
#define SAMEDEV_CHECKS_QUERIES_RULECONTEXT_H

#include "checks/analysis/domain/Tensors.h"
#include "checks/analysis/ops/Ops.h"
#include "checks/queries/Conflicts.h"
#include "checks/report/Report.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace samedev {

/// Formats in which `{0}` stands for a list of names.
struct ListWording {
  std::string One;
  std::string Several;
};

/// A finding of one op. Those of one rule at one place, with one `After`,
/// become one.
struct PendingFinding {
  std::string Rule;
  Position Where;
  std::string Function;
  /// The message is these two with "op 'name'" between them.
  std::string Before;
  std::string After;
  /// In place of `Before`, tensors to name, and how to word any list of them.
  std::vector<std::string> Names;
  ListWording Word;
  std::optional<Insertion> FixIt;
  std::vector<Note> Notes;
  std::vector<std::string> Tensors;
  std::optional<plan::FixPlan> Plan;
  /// If `Where` is in the body of a macro, the uses that have the fault.
  std::vector<Position> Uses;
};

class RuleContext {
public:
  using Term = analysis::Term;
  using Event = analysis::Event;

  RuleContext(analysis::OpRun &Run, const analysis::Trace &Op, bool Strict)
      : T(Run.T), Op(Op), P(Run.I.P), Origins(Run.I.Origins),
        LayoutsSeen(Run.I.LayoutsSeen), Visited(Run.I.Visited), Strict(Strict),
        Z(Run.Z) {}

  auto events(analysis::EventKind Kind) const {
    return llvm::make_filter_range(
        Op.Events, [Kind](const Event &E) { return E.Kind == Kind; });
  }
  /// Those that come before `E`, nearest first.
  auto before(const Event &E) const {
    return llvm::reverse(llvm::ArrayRef(Op.Events.data(), &E));
  }

  bool isPossible(const Event &E, Term Condition) {
    return Z.isPossible(E.condition(), Condition);
  }
  /// True wherever `isPossible` is, and cheaper.
  bool seemsPossible(const Event &E, Term Condition) {
    return Z.isPossibleForDevices(E.condition(), Condition);
  }
  bool isEverPossible(Term Condition) {
    return Z.isPossible(T.True, Condition);
  }
  bool isReachable(const Event &E) { return isPossible(E, T.True); }
  bool mayPrecede(const Event &Earlier, const Event &E) {
    return isPossible(E, Earlier.BeforeLoops->All);
  }

  /// Whether the fault can happen at `E` even if code that could not be seen
  /// did all it can to prevent it. `Repairs` says what such code would
  /// establish of those of `E`'s buffers that it was given.
  bool
  isCertain(const Event &E, Term Fault,
            llvm::function_ref<Term(llvm::ArrayRef<analysis::Buffer>)> Repairs);
  /// For a fault that such code can prevent if it is given any of the buffers.
  bool isCertain(const Event &E, Term Fault);

  /// Whether the buffer has memory that only its own device can use.
  Term isLive(const analysis::Buffer &B);
  /// Those of the buffers that stand for a caller's tensor.
  static llvm::SmallVector<analysis::Buffer> ofCaller(const Event &E);
  /// The op's argument that a caller's tensor is, or is an element of.
  const analysis::TensorArgument &argumentOf(Term Tensor);
  const analysis::TensorArgument &argumentOf(const analysis::Buffer &B) {
    return argumentOf(analysis::callerTensorOf(B.Device));
  }
  /// The argument that best stands for work's caller tensors, of which it has
  /// some.
  const analysis::TensorArgument &mainTensorOf(const Event &Work);
  /// Whether any of the event's buffers stands for the argument.
  bool involves(const Event &E, const analysis::TensorArgument &A);

  /// Whether all the tensors whose device is mentioned are on GPUs.
  Term onGpus(llvm::ArrayRef<Term> Mentioning);
  /// The caller's buffers that the op has proven to be on the host.
  llvm::SmallVector<analysis::Buffer> provenOnHost(const Event &Work);

  /// The origin that a number, a stream or a property refers to, or null.
  const analysis::Origin *originOf(Term Mark) const;
  /// One that a choice of numbers can refer to while the condition holds.
  const analysis::Origin *originWhen(const Event &E, Term Marks,
                                     Term Condition);

  const std::vector<Conflict> &conflicts();

  /// What several rules ask of one piece of work, once it has been worked out.
  struct Answers {
    Term IsUnguarded = nullptr;
    std::optional<llvm::SmallVector<analysis::Buffer, 0>> OnHost;
    std::optional<llvm::SmallVector<analysis::Case, 0>> StaleBuffers;
    std::optional<llvm::SmallVector<Term, 0>> EarlyProperties;
  };
  Answers &answersFor(const Event &Work) { return Answered[&Work]; }

  /// Starts a finding of the running rule.
  PendingFinding &report(analysis::Site Where,
                         const analysis::StackFrame *Stack);
  /// Makes the op unverified, where a rule can neither prove nor rule out its
  /// fault.
  void doubt(const Event &E, const std::string &Why);
  /// Says how to fix the newest finding. `Find` runs once all verdicts are
  /// in, so that its questions cannot use up their budget.
  void planFix(std::function<std::optional<plan::FixPlan>()> Find) {
    Offers.emplace_back(Findings.size() - 1, std::move(Find));
  }
  /// Whether the running rule has a finding there already.
  bool isReported(analysis::Site Where) const;
  /// Adds the event's use of a macro to the finding in its body, if there is
  /// one.
  void noteUse(const Event &E);

  analysis::Terms &T;
  const analysis::Trace &Op;
  analysis::ProgramReader &P;
  llvm::ArrayRef<analysis::Origin> Origins;
  const llvm::DenseSet<Term> &LayoutsSeen;
  const decltype(analysis::Interpreter::Visited) &Visited;
  bool Strict;
  llvm::StringRef Rule;
  std::vector<PendingFinding> Findings;
  /// By the index of the finding.
  std::vector<std::pair<size_t, std::function<std::optional<plan::FixPlan>()>>>
      Offers;
  /// The approximations but for which there would have been a finding.
  llvm::SmallPtrSet<const Event *, 4> Decisive;
  /// The functions that the op needs, and that did not compile.
  llvm::SmallSetVector<const analysis::LinkedFunction *, 2> Broken;

private:
  const analysis::TensorArgument &findArgument(Term Tensor);

  analysis::Solver &Z;
  std::optional<std::vector<Conflict>> Conflicts;
  std::map<const Event *, Answers> Answered;
  llvm::DenseMap<Term, const analysis::TensorArgument *> ArgumentsFound;
  /// Tensors that were found where the parameters' types showed none.
  std::map<Term, analysis::TensorArgument> Unlisted;
};

/// Whether any pack check or declaration in the op names the argument.
bool isNamedAnywhere(RuleContext &C, const analysis::TensorArgument &A);
/// Whether a marker lets it be elsewhere, which a new check would not.
bool isMarked(RuleContext &C, const analysis::TensorArgument &A);

/// The condition on which the current device is that of none of the work's
/// caller tensors.
analysis::Term isUnguarded(RuleContext &C, const analysis::Event &Work);

/// The condition on which the work gets caller tensors, none of them on a GPU.
analysis::Term isOnCpu(RuleContext &C, const analysis::Event &Work);

/// Whether the work can get a stream or handle that an earlier call kept for
/// whichever device it ran on.
bool hasStaleStream(RuleContext &C, const analysis::Event &Work);

/// The buffers that it can get in that way.
llvm::SmallVector<analysis::Case> staleBuffers(RuleContext &C,
                                               const analysis::Event &Work);

/// The device properties that the work gets, or that decide whether it runs.
/// Those of a table that has each device's are left out.
llvm::SmallVector<analysis::Term> propertiesOf(RuleContext &C,
                                               const analysis::Event &Work);
/// Those that guarded work uses, and that are of the device that was current
/// before the guard.
llvm::SmallVector<analysis::Term> earlyProperties(RuleContext &C,
                                                  const analysis::Event &Work);
/// The statics and globals that let later calls, on any device, skip the setup.
llvm::SmallVector<analysis::Term> onceFlagsOf(RuleContext &C,
                                              const analysis::Event &Setup);
/// The write that keeps a device property in a static or a global, or null.
const analysis::Event *storeOf(RuleContext &C, analysis::Term Property);
/// Whether a later call can skip that write, whatever its device, and still do
/// the work.
bool isKeptForAll(RuleContext &C, const analysis::Event &Keep,
                  const analysis::Event &Work);

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_RULECONTEXT_H
