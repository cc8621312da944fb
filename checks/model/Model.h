// What library types and calls mean. The knowledge is in tables, one for each
// library; the analysis knows only the effects that are listed here.

#ifndef SAMEDEV_CHECKS_MODEL_MODEL_H
#define SAMEDEV_CHECKS_MODEL_MODEL_H

#include "checks/facts/Facts.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLForwardCompat.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>
#include <vector>

namespace samedev::model {

enum class Effect : uint8_t {
#define EFFECT(Name, Properties) Name,
#include "checks/model/Effects.def"
};

/// What can be said of an effect without carrying it out.
enum class Property : uint8_t {
  None = 0,
  /// Inside `try`, it matters what has been done by the time of such a call.
  MayThrow = 1 << 0,
  /// It can bear on devices whatever its types, so no loop around it is
  /// skipped.
  UsesDevices = 1 << 1,
  /// It is a tensor library's op, or asks about a tensor's contents.
  IsAten = 1 << 2,
  /// It stands for many functions, which may call whatever they are given.
  IsGeneric = 1 << 3,
  /// It may make or copy objects of the project's classes.
  Constructs = 1 << 4,
  /// It counts as a launch.
  IsWork = 1 << 5,
  /// It is that of one of the runtime's macros, such as `SAMEDEV_CHECK`.
  IsPackCheck = 1 << 6,
};

constexpr Property operator|(Property A, Property B) {
  return Property(llvm::to_underlying(A) | llvm::to_underlying(B));
}

/// Whether the effect has any of the properties.
bool has(Effect E, Property Wanted);

/// Whether the effect takes a call to launch nothing on what it is given.
inline bool clearsCall(Effect E) {
  return E == Effect::Plain || E == Effect::MayCompare ||
         has(E, Property::IsAten);
}

/// Roles that a name can have beside its meaning. In their rows, `<>::value` is
/// that name in any class.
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
  LoadedByName, ///< A function that programs look up as they run.
  NewThread,    ///< A function that calls back on a thread of its own.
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
  DefaultPolicy, ///< A policy that runs on the default stream, unless it has
                 ///< one.
  FixableTensor, ///< The class of tensor for which fixes can be written.
  NeverWaits,    ///< A policy with which work does not wait for its stream.

  /// A class whose methods mean what its own rows say, and not what those for
  /// its kind do.
  SharesNoMethods,

  // Template arguments that say what a tensor from Python must be.
  PromisesCuda,
  PromisesRocm,
  PromisesHost,
  PromisesShared, ///< In pinned or managed memory.
  PromisesDense,

  // Classes that stand for something in a registration.
  NamesConstructor, ///< The one that takes its template arguments.
  NamesOperator,
  NamesSelf, ///< The registered class, as an operand.

  // What tells apart the functions of one effect.
  YieldsPointer, ///< It yields a pointer to the value, and not the value.
  ThrowsIfEmpty, ///< Without a value, it throws. The others are undefined.
  Emplaces,      ///< It makes the value in place, after the old one is gone.
  StepsByOne,
  AddsKey,       ///< A lookup that adds a key which is absent.
  TakesKeyAlone, ///< An insertion whose one argument is the key, not an entry.
  ReplacesValue, ///< One that overwrites the value of a key which is present.
  MakesDense,    ///< A change of shape that leaves no gaps in memory.
  TakesConstructor, ///< A registration that takes a constructor without a name.

  // Parameters, by their names.
  AttributeParameter, ///< Which of a device's properties is asked for.
  CopyParameter,      ///< Whether to copy a tensor that is in place already.
  DLPackIdParameter,
  DLPackTypeParameter,
  DtypeParameter,
  KeyParameter, ///< A dispatch key that is given as text.
  NonBlockingParameter,
  OutputParameter, ///< An output of a `TensorIterator`.
  PinParameter,
  PolicyParameter, ///< Says where an algorithm runs.
  SeverityParameter,
  SizesParameter,
  SourceParameter, ///< What a copy reads.
  StepParameter,
  StreamParameter, ///< A stream that is passed as `void*`.
  StridesParameter,

  // Dispatch keys.
  CpuKey,
  MetaKey,
  GpuKey,
};

/// What a pointer parameter of device work may lead to. Without a row, a GPU's
/// memory is judged, and the host's is a doubt.
enum class Space : uint8_t {
  Host,   ///< It takes no part in the work, and is not judged.
  Either, ///< The host's memory, or that of the work's GPU.
  Gpu,    ///< Also pinned or managed memory.
};

/// The CUDA name for a HIP name. Any other is unchanged.
std::string cudaTwin(llvm::StringRef Name);

std::optional<facts::TypeKind> kindOfType(llvm::StringRef Name);

/// The effect of a library function that is declared in `File`.
Effect effectOf(const facts::Function &F, const facts::FileFacts &File);

/// Whether only a glob on its name says that the function launches nothing.
/// That clears no call that gets a data pointer, a stream or a callable.
bool isGuess(const facts::Function &F, const facts::FileFacts &File);

bool hasTrait(llvm::StringRef Name, Trait T);

std::optional<Space> spaceOf(llvm::StringRef Function,
                             llvm::StringRef Parameter);

/// Whether a call or a guard leaves PyTorch's own current device as it is.
bool bypassesTorch(llvm::StringRef Name);

/// The name as the source has it, without the suffixes that CUDA's macros add
/// for a function's version and for per-thread streams.
llvm::StringRef writtenName(llvm::StringRef Name);

/// The name as the tables have it.
std::string knownName(llvm::StringRef Name);

/// The functions and classes that rows of calls, and of passive ones, name
/// exactly.
std::vector<llvm::StringRef> exactNames();

/// The part of a qualified name after its last `::`.
llvm::StringRef unqualified(llvm::StringRef Name);

} // namespace samedev::model

#endif // SAMEDEV_CHECKS_MODEL_MODEL_H
