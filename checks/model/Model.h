// What library types and calls mean. The knowledge is in tables, one for each
// library; the analysis knows only the effects that are listed here.

#ifndef SAMEDEV_CHECKS_MODEL_MODEL_H
#define SAMEDEV_CHECKS_MODEL_MODEL_H

#include "checks/facts/Facts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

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
  Wrap,      ///< Yields an object that points into the tensors' memory.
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
  RequireWrappedTogether,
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
  SetDevice,    ///< Throws if it is given no GPU.
  TrySetDevice, ///< Yields an error instead.
  CountDevices,
  QueryDevice, ///< Its outputs are properties of a device.
  Configure,   ///< Sets something up on the current device only.
  GetStream,   ///< Also a library's handle that carries the current stream.
  GetDefaultStream,
  StreamNumber, ///< Its number, which is no handle to it.
  CreateHandle, ///< A library's handle that starts out on the default stream.
  SetStream,    ///< Makes it, a handle, use the stream.
  OnStream,     ///< An execution policy that stands for the stream.
  Allocate,
  AllocateShared, ///< Pinned or managed memory, which every device can use.
  PinInPlace,
  Refer, ///< Makes it a handle to the memory that the other arguments lead to.
  AskOrigin, ///< Asks where memory came from, as code does that expects managed
             ///< memory.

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
/// `<>::operator=` one on any type at all. Exact names win over kinds, and
/// kinds over globs, of which the first to match wins.
template <class Meaning> struct Row {
  Meaning Means;
  llvm::StringRef Names;
};

/// Roles that a name can have beside its meaning.
enum class Trait : uint8_t {
  HostParameter,     ///< A library's parameter that is read on the host.
  EitherParameter,   ///< One that may point to the host or to the device.
  GpuParameter,      ///< One that must point to memory that a GPU can use.
  UniversalProperty, ///< A field of a device's properties that all GPUs share.
  DeviceParameter,   ///< One that says which device a call is about.
  HostPolicy,        ///< A type that makes an algorithm run on the host.
  AnywhereIterator,  ///< An iterator that points to no memory.
  StreamPolicy,      ///< One that can say which stream it runs on.
  StreamObject,      ///< What a stream's handle points to.
  HandleObject,   ///< What another handle that belongs to one device points to.
  HostAlgorithm,  ///< A function that reads or writes through its pointers.
  RejectsTwoGpus, ///< An op that throws if its tensors are on different GPUs.
  NewThread,      ///< A function that calls back on a thread of its own.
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
  EmptiedByMove, ///< A tensor or container that owns what it holds.
  CalledByName,  ///< The name of a method that libraries' templates call.
  CHeader,       ///< A header of the C library, or of mere arithmetic.
};

struct Table {
  llvm::ArrayRef<Row<facts::TypeKind>> Types;
  llvm::ArrayRef<Row<Effect>> Calls;
  llvm::ArrayRef<Row<Trait>> Traits;
};

Table stdTable();
Table torchTable();
Table registrationTable();
Table cudaTable();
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

/// Whether it is the effect of one of the runtime's macros.
inline bool isOneLineCheck(Effect E) {
  return E >= Effect::PackCheck && E <= Effect::DeclareAnyDevice;
}

/// Whether a call with this effect counts as a launch.
inline bool isDeviceWork(Effect E) {
  return E >= Effect::Launch && E <= Effect::WorkUnlessHost;
}

bool hasTrait(llvm::StringRef Name, Trait T);

/// The part of a qualified name after its last `::`.
llvm::StringRef unqualified(llvm::StringRef Name);

} // namespace samedev::model

#endif // SAMEDEV_CHECKS_MODEL_MODEL_H
