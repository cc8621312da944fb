// A call into a library.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EFFECTS_LIBRARYCALL_H
#define SAMEDEV_CHECKS_ANALYSIS_EFFECTS_LIBRARYCALL_H

#include "checks/analysis/values/Values.h"

namespace samedev::analysis {

class LibraryCall {
public:
  LibraryCall(RunContext &R, const LinkedFunction &F,
              llvm::ArrayRef<Operand> Arguments, const Operand &Result)
      : R(R), T(R.T), M(R.M), F(F), Arguments(Arguments), Result(Result) {}

  RunContext &R;
  Terms &T;
  Machine &M;
  const LinkedFunction &F;
  llvm::ArrayRef<Operand> Arguments;
  const Operand &Result;

  Term value(size_t Position) { return get(R, Arguments[Position]); }
  /// A value that is no object is given a place of its own.
  Term place(size_t Position) {
    const Operand &A = Arguments[Position];
    return A.IsPlace ? A.Value : M.box(A.Value);
  }
  TypeRef type(size_t Position) const { return Arguments[Position].Type; }
  llvm::ArrayRef<Operand> rest() const { return Arguments.drop_front(); }
  llvm::StringRef name() const { return model::unqualified(F->Name); }
  bool isWritable(size_t Position) const {
    return Position < F->Parameters.size() &&
           F->Parameters[Position].IsWritable;
  }
  /// The argument for the first parameter whose name has the trait, or null.
  const Operand *argument(model::Trait Parameter) const;
  bool has(model::Trait Wanted) const {
    return model::hasTrait(F->Name, Wanted);
  }
  /// Whether no row knows the function, though a glob has taken it for
  /// harmless.
  bool isGuess() const { return model::isGuess(*F.Facts, *F.File); }

  // The result, in the form that the caller expects.
  Term yield(Term Value) { return Result.IsPlace ? M.box(Value) : Value; }
  Term yieldPlace(Term Place);
  /// Hands a value back through the argument, if the call has that output, and
  /// else as its result.
  Term produce(size_t Output, Term Value);
  /// For a call that returns its object, so that calls can be chained.
  Term yieldFirst() {
    return Result.Type.is(facts::TypeKind::Void) ? T.Absent
                                                 : yieldPlace(place(0));
  }
};

/// Carries out the function's effect.
Term callLibrary(RunContext &R, const LinkedFunction &F,
                 llvm::ArrayRef<Operand> Arguments, const Operand &Result);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EFFECTS_LIBRARYCALL_H
