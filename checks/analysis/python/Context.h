// What running Python needs beside the parts that every run has.

#ifndef SAMEDEV_CHECKS_ANALYSIS_PYTHON_CONTEXT_H
#define SAMEDEV_CHECKS_ANALYSIS_PYTHON_CONTEXT_H

#include "checks/analysis/state/RunContext.h"
#include "checks/link/PythonModules.h"
#include "checks/model/Python.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include <map>

namespace samedev::analysis::python {

using facts::Annotation;
using llvm::ArrayRef;
using llvm::StringRef;
using model::python::Effect;
using model::python::Trait;

/// A function that is registered with `torch.library`.
struct Registration {
  std::string Name;
  /// `CUDA`, `CPU`, another back end's key, or empty for all of them.
  std::string DispatchKey;
  Term Function;
  Site At;
};

/// What importing the project's modules leaves, beside its memory. Its terms
/// are those of the run that imported them.
struct Package {
  explicit Package(const Program &P);

  /// Null if it is no file of the program.
  const facts::FileFacts *fileOf(StringRef Stem) const;

  PythonModules Modules;
  std::vector<const facts::FileFacts *> Files;
  llvm::DenseMap<const facts::FileFacts *, llvm::StringMap<facts::GlobalId>>
      Globals;
  /// The project's functions with C linkage.
  llvm::StringMap<const LinkedFunction *> Symbols;

  llvm::DenseSet<const facts::FileFacts *> Imported;
  /// Those that have run to their end, in that order.
  std::vector<const facts::FileFacts *> Finished;
  /// The modules from which a file has imported all names.
  llvm::DenseMap<const facts::FileFacts *, llvm::SmallVector<Term, 1>> Stars;
  /// By a function's index, what its decorators made of it.
  llvm::MapVector<int64_t, Term> Definitions;
  std::vector<Term> Classes;
  /// The attributes that a function sets which is no constructor.
  llvm::StringSet<> SetLater;
  std::vector<Registration> Registered;
  /// By an op's name, a tuple of its `backward` and its `setup_context`.
  llvm::StringMap<Term> Derivatives;

  /// By the number of an object's place, the global that leads to it.
  llvm::DenseMap<int64_t, int64_t> Owners;
  /// By a property of a device, and by a global that holds one, the first
  /// global that did.
  llvm::DenseMap<Term, int64_t> Holders;
  llvm::DenseMap<int64_t, int64_t> FirstHolders;
  /// The indices of the functions that may lead to a launch.
  llvm::DenseSet<int64_t> Launching;
  /// Those of the functions that are exported or registered.
  llvm::DenseSet<int64_t> Offered;
};

/// What a run finds out too late to act on. The op is then run again.
struct Discoveries {
  /// What the caller's values are, by their paths.
  llvm::StringMap<Annotation> Kinds;
  /// What a call leaves for later ones, by its slot. Null where a later call is
  /// taken to find what the first one does.
  std::map<std::string, Term> Kept;
};

struct Arguments {
  llvm::SmallVector<Term, 4> Positional = {};
  /// A value is absent where a dict that was spread lacks the key.
  llvm::SmallVector<std::pair<StringRef, Term>, 2> Keywords = {};
  /// A list of further ones, whose length is not known.
  Term Rest = nullptr;
  /// A symbol whose members are further keyword arguments.
  Term MoreKeywords = nullptr;
  bool IsSpread = false;
  /// For a library's function, its name in the tables.
  StringRef Name = {};

  /// Null if it is not given.
  Term get(size_t Position, StringRef Keyword = {}) const;
  Term keyword(StringRef Keyword) const { return get(SIZE_MAX, Keyword); }
  llvm::SmallVector<Term> all() const;
  Arguments withFirst(Term First) const;
  Arguments withoutFirst() const;
};

/// What Python needs to know of an op of C++.
struct NativeOp {
  /// Whether its results are on the devices of its arguments.
  bool KeepsDevices = false;
  /// Their names, and whether each is a tensor.
  llvm::SmallVector<std::pair<StringRef, bool>> Parameters = {};
};

/// Takes a dotted name, and the path of the file that calls it.
using NativeFinder =
    std::function<std::optional<NativeOp>(StringRef, StringRef)>;

/// A call of an op of C++.
struct NativeCall {
  Arguments Given;
  /// It has the path, the stack and the current device.
  Event At;
};

/// What `yield` does in the generator that is being run.
struct Generator {
  enum ModeType : uint8_t { Collect, Suspend, Continue };

  ModeType Mode = Collect;
  /// The list that is collected, or the value at which it is suspended.
  Term Value = nullptr;
  State Suspended = {};
};

struct Context {
  Context(RunContext &R, Package &Loaded) : R(R), Loaded(Loaded) {}

  RunContext &R;
  Terms &T = R.T;
  Machine &M = R.M;
  Package &Loaded;

  Discoveries Found;
  /// Whether the run has acted on something that it has since found untrue.
  bool IsStale = false;
  bool IsRerun = false;
  /// The caller's values that have been taken for no tensors.
  llvm::DenseSet<Term> TakenForPlain;

  /// Those that are tensors, as such.
  llvm::DenseMap<Term, Term> Tensors;
  /// The parameters that are annotated as tensors, and not as optional.
  llvm::DenseSet<Term> Required;

  /// What may launch and was stored in an unknown object, by the attribute or
  /// by the container.
  llvm::DenseMap<Term, Term> Entrusted;

  /// The devices of the tensors that have met in PyTorch's own ops.
  llvm::SmallVector<Term> Combined;
  /// Whether the dispatcher has picked the kernel for CUDA that is running.
  bool IsDispatched = false;

  /// The closures whose calls are in progress.
  llvm::SmallVector<Term> Active;
  /// The functions that may launch, and whose recursion was cut short.
  llvm::SetVector<const LinkedFunction *> Recursive;
  Generator *Yields = nullptr;
  /// Whether the present code treats any arguments alike, as a decorator does.
  bool IsGeneric = false;

  /// Whether the object whose method is the op is being made.
  bool IsConstructing = false;
  /// The objects that were made then, each with a number, and the global that
  /// stands for them.
  llvm::DenseMap<Term, size_t> Constructed;
  Term ConstructedOwner = nullptr;

  /// Unset unless wrappers are judged.
  NativeFinder FindNative;
  std::vector<NativeCall> NativeCalls;

  /// Whether no op is being judged, so that one iteration stands for a loop.
  bool isSettingUp() const { return R.IsLoading || IsConstructing; }
};

} // namespace samedev::analysis::python

#endif // SAMEDEV_CHECKS_ANALYSIS_PYTHON_CONTEXT_H
