// What running an op symbolically leaves for the rules: the events that can
// happen in it, each with the exact condition under which it does.

#ifndef SAMEDEV_CHECKS_ANALYSIS_TRACE_H
#define SAMEDEV_CHECKS_ANALYSIS_TRACE_H

#include "checks/analysis/Program.h"
#include "checks/analysis/Terms.h"
#include <string>
#include <vector>

namespace samedev::analysis {

/// The conditions that have held so far, as a list that paths share.
struct Path {
  const Path *Before = nullptr;
  Term Last = nullptr;
  /// All of them together.
  Term All = nullptr;
  unsigned Length = 0;
};

/// A call in progress.
struct Activation {
  const Activation *Caller = nullptr;
  const Callee *Function = nullptr;
  /// In the caller.
  Site CalledAt;
  /// Where the caller would write one more argument, if it can take any.
  Site ArgumentsEnd;
  /// By parameter, its value on entry if it can hold tensors, or else null.
  llvm::ArrayRef<Term> Arguments;
};

/// A tensor, or other memory, that takes part in an event.
struct Buffer {
  Term When;
  /// A tensor that is no choice.
  Term Tensor;
  /// One of the values that its device index can take.
  Term Device;

  bool operator==(const Buffer &) const = default;
};

enum class EventKind : uint8_t {
  /// A kernel launch, or a GPU library call, on the buffers.
  Work,
  /// The buffers' devices are compared, whatever becomes of the result.
  Comparison,
  /// A library's check of a list of `TensorArg`s.
  ListCheck,
  /// The one-line check.
  PackCheck,
  /// The buffers are declared to live on the host, or anywhere.
  Declaration,
  /// A caller's tensor is read or computed with.
  Use,
  /// As `Use`, but only its one value is read, wherever it lives.
  ScalarUse,
  /// Something that cannot be seen gets the buffers.
  Doubt,
  /// As `Doubt`, but all that can have been missed is a check. Without buffers,
  /// it may be a check of any tensors.
  Approximation,
  /// The op returns.
  Exit,
};

struct Event {
  EventKind Kind = EventKind::Work;
  const Path *Reached = nullptr;
  /// Where the outermost loop around it was entered, or else `Reached`.
  const Path *BeforeLoops = nullptr;
  const Activation *Stack = nullptr;
  Site At;
  Site ArgumentsEnd;
  /// The kernel or function, or what could not be seen.
  std::string What;
  llvm::SmallVector<Buffer, 2> Buffers;
  /// The current device, and what set it: the number of a landmark, or -1.
  Term Current = nullptr;
  Term SetBy = nullptr;
  /// Work's stream or handle.
  Term Stream = nullptr;
  /// For a use or the exit: whether any one-line check has run.
  Term AnyPackCheck = nullptr;
  /// For a doubt, the function that could not be seen.
  const Callee *Unseen = nullptr;
  /// A doubt that stands whatever the buffers are.
  bool IsUnconditional = false;

  Term condition() const { return Reached->All; }
};

/// A place where the current device is set, or a stream is obtained.
struct Landmark {
  const Activation *Stack = nullptr;
  Site At;
};

/// One of the op's tensor arguments, or all the elements of a list of them.
struct TensorArgument {
  /// Its symbol, with an arbitrary index for each list.
  Term Tensor;
  /// Whether the caller passed it.
  Term IsPresent;
  /// The entry function's parameter, and the name with the field's.
  std::string Parameter;
  std::string Name;
  bool IsList = false;
  bool IsOptional = false;
  /// In a backward pass, an argument of the forward one.
  bool IsInherited = false;
};

struct Trace {
  /// The function that users know as the op.
  const Callee *Entry = nullptr;
  /// Whether this is the backward pass that the registered op sets up.
  bool IsBackward = false;
  std::vector<TensorArgument> Arguments;
  /// In program order.
  std::vector<Event> Events;
  /// For a backward pass, where `apply` is called.
  Site RegisteredAt;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_TRACE_H
