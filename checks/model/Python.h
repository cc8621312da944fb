// What the names of Python's libraries mean. A row's name is dotted as it is
// imported, and `<Tensor>.to` is a method or attribute of that kind of value.

#ifndef SAMEDEV_CHECKS_MODEL_PYTHON_H
#define SAMEDEV_CHECKS_MODEL_PYTHON_H

#include "checks/model/Framework.h"

namespace samedev::model::python {

enum class Effect : uint8_t {
#define EFFECT(Name) Name,
#include "checks/model/PythonEffects.def"
};

enum class Trait : uint8_t {
  Installed,      ///< A top-level module whose import does not fail.
  KeepsDevice,    ///< One whose decorators neither set nor check a device.
  TensorClass,    ///< Every tensor is an instance of it.
  TensorBase,     ///< A class derived from it is a tensor.
  DefinesKernel,  ///< A decorator whose function's body is not host code.
  IndexesMemory,  ///< One of those, whose kernels subscript their arrays.
  MayBeHostCode,  ///< One of those, whose functions may launch or be launched.
  MakesKernel,    ///< A function that yields something to launch.
  Launcher,       ///< A word that a file has if it uses one of those.
  Marker,         ///< The last part of the name of one of those.
  AccessesMemory, ///< In a kernel, a function that takes a pointer first.
  KeepsPointer,   ///< There, one that yields a pointer if it is given one.
  RejectsTwoGpus, ///< An op that raises if its tensors are on different GPUs.
  Weight,         ///< An attribute that a library's layer keeps a tensor in.
  NoTensorMember, ///< A member of tensors that many other classes have too.
};

struct Table {
  llvm::ArrayRef<Row<Effect>> Calls;
  llvm::ArrayRef<Row<Effect>> Attributes;
  llvm::ArrayRef<Row<Trait>> Traits;
};

const Table &standardTable();
const Table &torchTable();
const Table &launcherTable();

Effect effectOfCall(llvm::StringRef Name);
/// Whether a row names the call exactly.
bool isListed(llvm::StringRef Name);
std::optional<Effect> effectOfAttribute(llvm::StringRef Name);
bool hasTrait(llvm::StringRef Name, Trait T);
std::vector<llvm::StringRef> namesWith(Trait T);

} // namespace samedev::model::python

#endif // SAMEDEV_CHECKS_MODEL_PYTHON_H
