// A call into a library, and the functions that carry out its effect. Each
// handles one family of effects, and returns null for the others.

#ifndef SAMEDEV_CHECKS_ANALYSIS_EFFECTS_LIBRARYCALL_H
#define SAMEDEV_CHECKS_ANALYSIS_EFFECTS_LIBRARYCALL_H

#include "checks/analysis/exec/Interpreter.h"

namespace samedev::analysis {

struct LibraryCall {
  Interpreter &I;
  Terms &T;
  const LinkedFunction &F;
  llvm::ArrayRef<Operand> Arguments;
  const Operand &Result;

  Term run();

  Term value(size_t Position) { return I.get(Arguments[Position]); }
  /// A value that is no object is given a place of its own.
  Term place(size_t Position) {
    const Operand &A = Arguments[Position];
    return A.IsPlace ? A.Value : I.box(A.Value);
  }
  TypeRef type(size_t Position) const { return Arguments[Position].Type; }
  llvm::ArrayRef<Operand> rest() const { return Arguments.drop_front(); }
  llvm::StringRef name() const { return model::unqualified(F->Name); }
  bool isWritable(size_t Position) const {
    return Position < F->Parameters.size() &&
           F->Parameters[Position].IsWritable;
  }
  /// The argument for the parameter of that name, or null.
  const Operand *named(llvm::StringRef Parameter) const;
  bool has(model::Trait Wanted) const {
    return model::hasTrait(F->Name, Wanted);
  }
  /// Whether no row knows the function, though a glob has taken it for
  /// harmless.
  bool isGuess() const { return model::isGuess(*F.Facts, *F.File); }
  Site argumentsEnd() const { return I.ArgumentsEnd; }

  // The result, in the form that the caller expects.
  Term yield(Term Value) { return Result.IsPlace ? I.box(Value) : Value; }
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

/// Builds a value of a type, as its constructor would from these arguments.
Term convert(Interpreter &I, llvm::ArrayRef<Operand> All, TypeRef To);
/// A device's type and index, from a device, a tensor or their like. The type
/// is `NoDeviceType` if the value names none.
Term deviceFrom(Interpreter &I, llvm::ArrayRef<Operand> Arguments);
/// Whether a memory format, or an optional one, names a layout and does not
/// leave it be.
bool namesLayout(Interpreter &I, const Operand &Format);
/// A device as a value of the type: c10's, DLPack's, or an index.
Term deviceAs(Terms &T, Term Device, TypeRef Type);
/// The tensor whose memory a pointer leads to, which may be one that is lost.
Term tensorAt(Interpreter &I, Term Pointer);
/// A project's macro that counts as the pack check, on these arguments.
void packCheck(Interpreter &I, llvm::ArrayRef<Operand> Arguments,
               Site ArgumentsEnd);
/// The streams and handles that a library's work uses.
llvm::SmallVector<Case> streamsOf(LibraryCall &C);
/// The first stream among the call's arguments, or null.
Term streamArgument(LibraryCall &C);
Term deviceOfStream(Terms &T, Term Stream);
/// Records that the host waits for the streams, or for all if there are none.
void synchronize(Interpreter &I, llvm::ArrayRef<Case> Streams);
/// The device that the call's arguments name, or else the current one.
Term deviceMeant(LibraryCall &C);
/// The same, for a call that also makes PyTorch's current device CUDA's if it
/// is given none. The second is the call's origin.
std::pair<Term, int64_t> deviceApplied(LibraryCall &C);
/// A guard that has switched to what the arguments name, if anything.
Term openGuard(Interpreter &I, llvm::ArrayRef<Operand> Arguments, TypeRef Type,
               Term Old = nullptr);
/// The elements between two pointers into one list.
Term rangeOf(Interpreter &I, Term Begin, Term End);
/// All that is stored where a pointer leads, and around it.
Term pointees(Interpreter &I, Term Pointer);
void append(Interpreter &I, Term ListPlace, Term Value);

Term overwrite(LibraryCall &C);
/// The value that a map has for a key.
Term lookUp(LibraryCall &C);
/// Moves an iterator, of a list or of a map.
Term advance(Interpreter &I, Term Iterator, Term Count);
Term copyMemory(LibraryCall &C);
Term plainEffect(LibraryCall &C);
Term valueEffect(LibraryCall &C);
Term listEffect(LibraryCall &C);
Term mapEffect(LibraryCall &C);
Term callbackEffect(LibraryCall &C);
Term tensorEffect(LibraryCall &C);
Term iteratorEffect(LibraryCall &C);
Term metadataEffect(LibraryCall &C);
Term deviceEffect(LibraryCall &C);
Term currentDeviceEffect(LibraryCall &C);
Term streamEffect(LibraryCall &C);
Term orderEffect(LibraryCall &C);
Term memoryEffect(LibraryCall &C);
Term checkEffect(LibraryCall &C);
Term packCheckEffect(LibraryCall &C);
Term workEffect(LibraryCall &C);
Term registrationEffect(LibraryCall &C);
Term autogradEffect(LibraryCall &C);

/// Runs the backward pass that a call of `forward` has just set up.
void runBackward(Interpreter &I, const LinkedFunction &Declared, Term Context,
                 const Operand &Result);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_EFFECTS_LIBRARYCALL_H
