// What running an op symbolically leaves for the rules: the events that can
// happen in it, each with the exact condition under which it does.

#ifndef SAMEDEV_CHECKS_ANALYSIS_DOMAIN_TRACE_H
#define SAMEDEV_CHECKS_ANALYSIS_DOMAIN_TRACE_H

#include "checks/analysis/domain/EntryPoint.h"
#include "checks/symbolic/Machine.h"
#include <string>
#include <vector>

namespace samedev::analysis {

/// A call in progress.
struct StackFrame {
  const StackFrame *Caller = nullptr;
  const LinkedFunction *Function = nullptr;
  /// In the caller.
  Site CalledAt;
  /// Where the caller would write one more argument, if it can take any.
  Site ArgumentsEnd;
  /// By parameter, its value on entry if it is a stream or can hold tensors,
  /// or else null.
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
#define EVENT(Name, Spelling) Name,
#include "checks/analysis/domain/Events.def"
};

struct Event {
  EventKind Kind = EventKind::Work;
  const Path *Reached = nullptr;
  /// Where the outermost loop around it was entered, or else `Reached`.
  const Path *BeforeLoops = nullptr;
  const StackFrame *Stack = nullptr;
  Site At;
  /// Where it is written, if that is in the body of a project's macro.
  Site InMacro;
  Site ArgumentsEnd;
  /// The kernel or function, or what could not be seen.
  std::string What;
  llvm::SmallVector<Buffer, 2> Buffers;
  /// The current device, and what set it: the number of an origin, or -1.
  Term Current = nullptr;
  Term SetBy = nullptr;
  /// The streams and handles that work uses.
  llvm::SmallVector<Case, 1> Streams;
  /// The pointers that work gets from a static or global, as an earlier call
  /// left them.
  llvm::SmallVector<Case, 0> GlobalPointers;
  /// The strides and device properties that work gets, or that are kept.
  llvm::SmallVector<Term, 0> Sources;
  /// The static or global that is written, or the CUDA event.
  Term Global = nullptr;
  /// For a use or the exit: whether any pack check has run.
  Term AnyPackCheck = nullptr;
  /// For a doubt, the function that could not be seen.
  const LinkedFunction *Unseen = nullptr;
  /// The innermost other op of Python under which it happens. That is judged
  /// for all arguments on its own.
  const LinkedFunction *InnerOp = nullptr;
  /// Whether the launcher raises for a caller's tensor that is on the host.
  bool RejectsHost = false;
  /// Whether what is written holds a device, perhaps as a key.
  bool KeepsDevice = false;
  /// A doubt that stands whatever the buffers are.
  bool IsUnconditional = false;
  /// A doubt about a pointer of unknown origin, which tends to reach much work.
  bool IsAboutPointer = false;

  Term condition() const { return Reached->All; }
};

/// What a call does with PyTorch's own current device, or with CUDA's alone.
enum class DeviceAccess : uint8_t {
  None,
  ReadsCuda,
  ReadsTorch,
  SetsCuda,
  AppliesTorch,
};

/// A place where the current device is read or set, or where something is
/// obtained that belongs to a device.
struct Origin {
  const StackFrame *Stack = nullptr;
  Site At;
  /// The library's function. Empty for a scoped guard.
  llvm::StringRef Call;
  /// The device that a property is of.
  Term Device = nullptr;
  /// Whether the call sets the current device, with no guard to restore it.
  bool SetsDevice = false;
  DeviceAccess Access = DeviceAccess::None;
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
  /// The value on a boxed kernel's stack, until it gets a parameter's name.
  Term Boxed = nullptr;
};

struct Trace {
  /// The function that users know as the op.
  const LinkedFunction *Entry = nullptr;
  /// Whether this is the backward pass that the registered op sets up.
  bool IsBackward = false;
  /// The device that is current as it starts.
  Term FirstDevice = nullptr;
  std::vector<TensorArgument> Arguments;
  /// Implies that none of them is on a GPU.
  Term AreAllOnHost = nullptr;
  Contract Guarantee = Contract::None;
  /// In program order.
  std::vector<Event> Events;
  /// For a backward pass, where `apply` is called.
  Site RegisteredAt;
  /// Whether a budget ended it, so that later events are missing.
  bool IsCutShort = false;
  /// Whether each tensor that it returns is on the device of one that it gets.
  bool KeepsDevices = false;
};

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_DOMAIN_TRACE_H
