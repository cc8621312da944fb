// What library types and calls mean. The knowledge is in tables, one for each
// library; the analysis knows only the effects that are listed here.

#ifndef SAMEDEV_CHECKS_MODEL_MODEL_H
#define SAMEDEV_CHECKS_MODEL_MODEL_H

#include "checks/facts/Facts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <vector>

namespace samedev::model {

/// "It" is a call's first argument, which for a method is the object.
enum class Effect : uint8_t {
  // Any value.
  Foreign, ///< Not in any table: it may launch work on what it is given.
  Plain,   ///< Launches nothing. Its outputs carry the pointers it is given.
  TestElements, ///< As `Plain`, calling back with an element of a range.
  PairElements, ///< The same, with two.
  FoldElements, ///< The same, with its third argument and an element.
  MayCompare,   ///< As `Plain`, but given devices it may be part of a check.
  Ignore,       ///< Does nothing, even if it is declared not to return.
  Identity,     ///< Yields it.
  AddressOf,    ///< Yields a pointer to it.
  Unbox,        ///< Yields it, as an argument that the op's caller supplied.
  UnboxEach,    ///< Stores its elements through the pointers that follow.
  Convert,      ///< Builds a value of the result's type from the arguments.
  Assign,       ///< Replaces it with a value built from the other arguments.
  Operator,     ///< Means what the built-in operator of that name means.
  Swap,         ///< Exchanges two objects.
  Exchange,     ///< As `Assign`, yielding the old value.
  Overwrite,    ///< Changes the last range that it is given.
  FailIfFatal,  ///< A log message whose `severity` may end the call.
  FailIfError,  ///< Throws unless it is zero.
  Mismatch,     ///< Null if the comparison that ends its name holds.
  AllocateHost,
  ClearMemory,
  CopyMemory, ///< Copies from the second pointer to the first.

  // Optionals, pointers and tuples.
  HasValue,
  Value,
  ValueOr,
  Reset,
  Release,
  MakeOwner,
  Increment,
  Decrement,
  Tie,
  Get,   ///< The part that the first template argument selects.
  GetIf, ///< A pointer to that alternative of a variant, or null.
  HoldsAlternative,
  AlternativeIndex,

  // Lists and strings.
  Size,
  IsEmpty,
  At,
  Front,
  Back,
  Begin,
  End,
  ReverseBegin,
  ReverseEnd,
  Append,
  Insert,
  Resize,
  PopBack,
  Slice,
  Range,
  Concatenate,
  AppendText,

  // Maps.
  Find,
  Contains,
  NotFound, ///< The iterator past the last entry.
  InsertEntry,
  RemoveEntry,
  FirstEntry,
  EntryKey,
  EntryValue,

  // Calls back into the project.
  Invoke,
  CallForward, ///< Calls the `forward` of the object that it owns.
  CallPython,
  CallOnce,
  ApplyTuple,
  Visit, ///< Calls back with any of a variant's alternatives.
  ForEach,
  AllOf,
  AnyOf,
  NoneOf,
  FindIf,
  Transform,

  // Tensors. After the first, an effect can bear on devices whatever its types.
  TensorOp, ///< An ATen op, or a pure query if it yields no tensor.
  Query,    ///< Depends on how its elements lie in memory.
  IsDense,  ///< Such a query, true only if they leave no gaps.
  Stride,
  Strides,
  ReadTensors, ///< Computes with tensors, and yields none.
  EachInput,   ///< Yields one tensor for each input, on that input's device.
  Contiguous,
  Clone,
  View,      ///< A tensor on the same memory.
  DenseView, ///< One that leaves no gaps, if the original leaves none.
  Subview,   ///< The same, if it is cut along the first dimension.
  Create,    ///< A new, contiguous tensor.
  Reshape,   ///< Changes its shape in place.
  Transpose, ///< The same, and may leave gaps in memory.
  Move,      ///< Copies it to the device that the other arguments name.
  Like, ///< A new tensor of its shape, on its device unless told otherwise.
  MoveToCpu,
  MoveToGpu,
  Pin,
  CopyInto,
  FromBlob,
  FromValues, ///< A new tensor that holds a copy of what it is given.
  HeldTensor, ///< Yields the one tensor that it is, or that it leads to.
  DataPointer,
  Accessor,       ///< Its data pointer, together with its strides.
  SetDataPointer, ///< Makes it a tensor on the memory that it is given.
  ReadScalar,
  IsDefined,
  Numel,
  Bytes,
  Rank,
  Extent,
  Extents,
  Dtype,
  IsPinned,
  DeviceOf,
  OptionsOf,
  LegacyTypeOf, ///< Its options without the device's index.

  // `TensorIterator` and its configuration.
  NewIterator,
  AddOperand,
  CheckOperandDevices, ///< Says whether building it checks their devices.
  AllowCpuScalars,
  BuildIterator,
  MakeIterator, ///< Adds its tensors, the output first, and builds.
  OperandAt, ///< The device, the data or the tensor, as the result's type says.
  InputAt,

  // Devices; each accepts a tensor or options as well.
  DeviceType,
  DeviceIndex,
  HasIndex,
  IsCuda,
  IsCpu,
  IsMeta,
  IsOtherBackend,
  WithDevice,
  WithPinned,
  WithFormat,
  OnCpu, ///< Options that name the CPU.
  OnGpu, ///< Options that name the current GPU.
  MergeOptions,
  SetIndex,
  TypeNumber, ///< The device type that ends its name.
  PointerAttributes,

  // Checks.

  RequireSameGpu,
  SameDevice, ///< Yields whether its tensors share a device, or else requires
              ///< it.
  SameGpu,    ///< The same, where the device must be a GPU.
  RequireSameType,
  RequireCommonDevice, ///< Sets its optional device, or compares with it.
  RequireDeviceType,
  RequireDense,
  AreOnCurrentDevice,
  Mark, ///< Yields a marker on it, or on what it marks already.
  PackCheck,
  PackGuard, ///< The same, and yields a guard on the GPU that it requires.
  DeclareHost,
  DeclareAnyDevice,

  // The current device, and what belongs to it.
  SetGuard,
  CreateGuard, ///< Yields a handle to a guard, which lives until it is deleted.
  SetGuardHandle,
  DeleteGuard,
  GetDevice,
  SetDevice,        ///< Throws if it is given no GPU.
  TrySetDevice,     ///< Yields an error instead.
  ApplyTorchDevice, ///< Makes PyTorch's current device CUDA's too.
  ChangeContext,    ///< Changes where work goes, in a way that is not followed.
  CountDevices,
  QueryDevice, ///< Its outputs are properties of a device.
  Configure,   ///< Sets something up on the current device only.
  GetStream,   ///< Also a library's handle that carries the current stream.
  GetDefaultStream,
  GetSideStream, ///< One that is made, or taken from a pool.
  WrapStream,    ///< An object for a stream that exists already.
  SetCurrentStream,
  StreamNumber, ///< Its number, which is no handle to it.
  CreateHandle, ///< A library's handle that starts out on the default stream.
  SetStream,    ///< Makes it, a handle, use the stream.
  StreamOfHandle,
  OnStream, ///< An execution policy that stands for the stream, or for null.
  HostAllocator,
  PinnedAllocator,
  GpuAllocator,
  AllocatorOfType, ///< The allocator for a type of device.
  Allocate,
  AllocateOnStream, ///< On the stream's device, unless the stream is null.
  UseAllocator,
  AllocateShared, ///< Pinned or managed memory, which every device can use.
  PinInPlace,
  Refer, ///< Makes it a handle to the memory that the other arguments lead to.
  AskOrigin, ///< Asks where memory came from, as code does that expects managed
             ///< memory.
  Transfer,  ///< Copies or fills memory on any devices, in a stream's order.

  // The order between streams.
  CreateEvent,
  RecordEvent,
  WaitForEvent,  ///< Makes the stream wait, or without one the host.
  WaitForStream, ///< Makes it, a stream, wait for the other.
  Synchronize,   ///< The host waits for the stream, or without one for all.

  // Device work.
  Publish, ///< Copies to memory that every later kernel can read.
  Launch,  ///< The first argument is the kernel.
  LibraryWork,
  WorkWithScratch, ///< Only asks for a size if the first argument is null.
  WorkUnlessHost,  ///< The first argument says where it runs.

  // Registration.
  InitLibrary,
  Submodule,
  DefineClass,
  Register,
  Export, ///< Offers a function to callers outside C++, wherever it runs.
  RegisterProperty,
  WithKernel, ///< Pairs a function with a dispatch key.
  Constructor,
  AutogradApply,
  SaveTensors,
  SavedTensors,
};

/// Each row lists names, separated by spaces. A name is qualified, without
/// inline namespaces or template arguments, and may be a glob. For a call,
/// `<List>::size` means a method or operator on any type of that kind, and
/// `<>::operator=` one on any type at all. `cudaMemcpy{,Async}` is short for
/// two names. Exact names win over kinds, and kinds over globs, of which the
/// first to match wins.
template <class Meaning> struct Row {
  Meaning Means;
  llvm::StringRef Names;
};

/// Roles that a name can have beside its meaning.
enum class Trait : uint8_t {
  UniversalProperty, ///< A field of a device's properties that all GPUs share.
  DeviceParameter,   ///< A parameter that names the call's device.
  HostPolicy,        ///< A type that makes an algorithm run on the host.
  AnywhereIterator,  ///< An iterator that points to no memory.
  StreamPolicy,      ///< One that can say which stream it runs on.
  StreamObject,      ///< What a stream's handle points to.
  HandleObject,   ///< What another handle that belongs to one device points to.
  HostAlgorithm,  ///< A function that reads or writes through its pointers.
  RejectsTwoGpus, ///< An op that throws if its tensors are on different GPUs.
  Elementwise,    ///< One that runs where its first GPU operand is.
  LastResultOnHost, ///< One whose only or last result is always on the CPU.
  TakesCpuScalars,  ///< One that makes an iterator which allows them.
  TensorIterator,
  TensorHandle,  ///< What a C interface's handle to a tensor points to.
  Copies,        ///< A `Move` that may copy a tensor where it is.
  BypassesTorch, ///< A call or guard that knows only CUDA's current device.
  FollowsTorch,  ///< A call that goes by PyTorch's own current device.
  Blocking,      ///< A call whose stream the legacy default stream waits for.
  Synchronizes,  ///< Work or a copy that waits for its stream to finish.
  /// A function, or a class with all its methods, that launches nothing on what
  /// it is given. `std::<>::swap` is that name in any class of that namespace.
  Passive,
  NewThread, ///< A function that calls back on a thread of its own.
  DLPackDevice,
  MemoryFormat,
  Deprecated, ///< A type that stands for a tensor's without its device's index.
  Fallible,   ///< A guard that throws if it is given no GPU's index.
  Transparent,  ///< A wrapper type that stands for its first template argument.
  HoldsInField, ///< An optional whose value has the type of its first field.
  WrapsOptional, ///< A class that, for tensors, stands for its first field.
  CheckedWhole,  ///< A struct of which a check takes the one tensor.
  FixedLength,   ///< A list whose length is a template argument.
  NamesFunction, ///< A template that stands for the function it is given.
  CallsAtEnd,    ///< A wrapper that calls its function as its life ends.
  Tag,           ///< A type of argument that only selects an overload.
  DispatchKey,
  MethodEntry,     ///< A struct that offers a function to Python under a name.
  AutogradContext, ///< The first parameter of `forward` and `backward`.
  Runtime,         ///< Modelled even where it is not in a system header.
  MarksCpuScalar,  ///< A pointer to tensors that a check lets be CPU scalars.
  MarksEmpty,      ///< One to tensors that it lets be empty and anywhere.
  ArgumentCheck,   ///< A function that may throw, and does nothing else.
  DeviceQuery,     ///< A method that says where a tensor is, and nothing else.
  CurrentStream, ///< A function that yields the current stream, or its handle.
  StreamOrdered, ///< A call that is no device work, yet waits in a stream.
  Indexable,     ///< A list with `empty()` and `[]` that yields references.
  Reference,     ///< A pointer that is made of, and used as, the object itself.
  Descriptor,    ///< A struct on the host that describes work to a library.
  EmptiedByMove, ///< A tensor or container that owns what it holds.
  CalledByName,  ///< The name of a method that libraries' templates call.
  CHeader,       ///< A header of the C library, or of mere arithmetic.
};

/// Where the memory must be that a pointer parameter of device work leads to.
enum class Space : uint8_t {
  Host,
  Either,
  Gpu, ///< Also pinned or managed memory.
};

/// Libraries give one name different meanings, so a row says whose it is. The
/// first row to match wins.
struct ParameterRow {
  Space Means;
  llvm::StringRef Functions;
  llvm::StringRef Parameters;
};

struct Table {
  llvm::ArrayRef<Row<facts::TypeKind>> Types;
  llvm::ArrayRef<Row<Effect>> Calls;
  llvm::ArrayRef<Row<Trait>> Traits;
  llvm::ArrayRef<ParameterRow> Parameters = {};
};

Table stdTable();
Table torchTable();
Table registrationTable();
Table cudaTable();
Table cudaLibrariesTable();
Table thrustTable();
Table runtimeTable();
Table stableAbiTable();
Table dlpackTable();
Table tvmFfiTable();
Table cutlassTable();
Table declaredTable();

/// The CUDA name for a HIP name. Any other is unchanged.
std::string cudaTwin(llvm::StringRef Name);

std::optional<facts::TypeKind> kindOfType(llvm::StringRef Name);

/// The effect of a library function that is declared in `File`.
Effect effectOf(const facts::Function &F, const facts::FileFacts &File);

/// Whether only a glob on its name says that the function launches nothing.
/// That clears no call that gets a data pointer, a stream or a callable.
bool isGuess(const facts::Function &F, const facts::FileFacts &File);

/// Whether it is the effect of one of the runtime's macros.
inline bool isPackCheck(Effect E) {
  return E >= Effect::PackCheck && E <= Effect::DeclareAnyDevice;
}

/// Whether a call with this effect counts as a launch.
inline bool isDeviceWork(Effect E) {
  return E >= Effect::Launch && E <= Effect::WorkUnlessHost;
}

bool hasTrait(llvm::StringRef Name, Trait T);

std::optional<Space> spaceOf(llvm::StringRef Function,
                             llvm::StringRef Parameter);

/// Whether a call or a guard leaves PyTorch's own current device as it is.
bool bypassesTorch(llvm::StringRef Name);

/// The name without the suffixes that CUDA's macros add for per-thread streams.
llvm::StringRef withoutStreamSuffix(llvm::StringRef Name);

/// The name as the tables have it.
std::string knownName(llvm::StringRef Name);

/// The functions and classes that rows of calls, and of passive ones, name
/// exactly.
std::vector<llvm::StringRef> exactNames();

/// The part of a qualified name after its last `::`.
llvm::StringRef unqualified(llvm::StringRef Name);

} // namespace samedev::model

#endif // SAMEDEV_CHECKS_MODEL_MODEL_H
