// The questions that can be asked of one op's trace: what is possible at an
// event, and which of the op's arguments a buffer stands for.

#ifndef SAMEDEV_CHECKS_QUERIES_OPQUERIES_H
#define SAMEDEV_CHECKS_QUERIES_OPQUERIES_H

#include "checks/analysis/state/RunContext.h"
#include "checks/parsed/ParsedFile.h"
#include "checks/queries/Conflicts.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>

namespace samedev {

/// Those of the event's buffers that stand for a caller's tensor.
llvm::SmallVector<analysis::Buffer> callersBuffers(const analysis::Event &E);

class OpQueries {
public:
  using Term = analysis::Term;
  using Event = analysis::Event;

  OpQueries(analysis::RunContext &Run, llvm::ArrayRef<const ParsedFile *> Files,
            const analysis::Trace &Op)
      : T(Run.T), P(Run.P), Op(Op), Run(Run), Files(Files), Z(Run.Z) {}

  analysis::Terms &T;
  analysis::ProgramReader &P;
  const analysis::Trace &Op;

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
    return Z.seemsPossible(E.condition(), Condition);
  }
  bool isEverPossible(Term Condition) {
    return Z.isPossible(T.True, Condition);
  }
  bool gaveUp() const { return Z.gaveUp(); }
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

  llvm::ArrayRef<analysis::Origin> origins() const { return Run.Origins.all(); }
  const auto &visited() const { return Run.Covered.Visited; }
  bool wasLayoutSeen(Term Slot) const { return Run.Log.wasLayoutSeen(Slot); }

  const FileSyntax &syntaxOf(const facts::FileFacts &File) const {
    return Files[P.positionOf(File)]->Syntax;
  }
  const BodySyntax &syntaxOf(const analysis::LinkedFunction &F) const {
    return syntaxOf(*F.File).bodyOf(F.Facts - F.File->Functions.data());
  }

  /// What the queries have worked out of one piece of work.
  struct Answers {
    Term IsUnguarded = nullptr;
    std::optional<llvm::SmallVector<analysis::Buffer, 0>> OnHost;
    std::optional<llvm::SmallVector<analysis::Case, 0>> StaleBuffers;
    std::optional<llvm::SmallVector<analysis::Case, 0>> EarlyProperties;
  };
  Answers &answersFor(const Event &Work) { return Answered[&Work]; }

  /// The doubts and approximations but for which there would be a finding.
  llvm::SmallPtrSet<const Event *, 4> Decisive;
  /// Where `--dump-trace` is told which rule yields to which, or null.
  llvm::raw_ostream *Dump = nullptr;

private:
  const analysis::TensorArgument &findArgument(Term Tensor);

  const analysis::RunContext &Run;
  llvm::ArrayRef<const ParsedFile *> Files;
  analysis::Solver &Z;
  std::optional<std::vector<Conflict>> Conflicts;
  std::map<const Event *, Answers> Answered;
  llvm::DenseMap<Term, const analysis::TensorArgument *> ArgumentsFound;
  /// Tensors that were found where the parameters' types showed none.
  std::map<Term, analysis::TensorArgument> Unlisted;
};

} // namespace samedev

#endif // SAMEDEV_CHECKS_QUERIES_OPQUERIES_H
