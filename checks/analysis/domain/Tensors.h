// Tensors, devices and tensor options as terms.
//
// A derived tensor keeps the very term of the device it takes, so the caller's
// tensor that it stands for can be read off its device.

#ifndef SAMEDEV_CHECKS_ANALYSIS_DOMAIN_TENSORS_H
#define SAMEDEV_CHECKS_ANALYSIS_DOMAIN_TENSORS_H

#include "checks/analysis/domain/DeviceRoles.h"
#include "checks/symbolic/Containers.h"
#include <string>

namespace samedev::analysis {

/// Values of `c10::DeviceType`, which PyTorch keeps stable for serialisation.
enum DeviceTypeNumber : int8_t {
  NoDeviceType = -1,
  CpuType = 0,
  CudaType = 1,
  MetaType = 14
};

struct TensorParts {
  /// What its shape and dtype are functions of.
  Term Identity;
  /// Shared with its views and copies. For a caller's tensor, its symbol.
  Term Storage;
  Term Type;
  /// The GPU's index, or -1.
  Term Index;
  Term IsDefined;
  /// False if the tensor that it was derived from has no elements.
  Term MayHaveData;
  Term IsPinned;
  /// Whether the way it was made leaves no gaps in memory. See `isDense`.
  Term IsMadeDense;
  /// The origin at which the op chose its device, or -1.
  Term PlacedAt;
};

Term makeTensor(Terms &T, const TensorParts &Parts);
Term pointerInto(Terms &T, const TensorParts &Parts);
Term undefinedTensor(Terms &T);

/// A new, contiguous tensor in pageable host memory.
TensorParts hostTensor(Terms &T, Term Identity);

/// `Leaf` is no choice. A symbol is a tensor of which nothing is known.
TensorParts partsOf(Terms &T, Term Leaf);
/// One part of each tensor that `Whole` can be.
Term partOf(Terms &T, Term Whole, Term TensorParts::*Part);

/// The identity of a copy that differs only in how it lies in memory.
Term relaidOut(Terms &T, Term Identity, Term Layout);
/// The identity that a tensor, or such a copy, has after that resizing.
Term resizedBy(Terms &T, Term Identity, Term Resizing);
/// What the shape and dtype of a tensor and of such copies are functions of.
Term shapeOf(Term Identity);
Term numel(Terms &T, Term Identity);
Term rankOf(Terms &T, Term Identity);

/// Whether the tensor has memory that a kernel could touch.
Term hasData(Terms &T, const TensorParts &Parts);

/// Whether a kernel can walk its memory without its strides.
Term isDense(Terms &T, const TensorParts &Parts);

/// A device and tensor options are both records with these fields.
Term makeDevice(Terms &T, Term Type, Term Index);
/// The field that says that a GPU has its index, as a tensor's does, and not
/// -1.
inline constexpr llvm::StringLiteral HasOwnIndexField = "has own index";
/// The field of options that says that they name a layout without gaps.
inline constexpr llvm::StringLiteral HasFormatField = "has format";
Term deviceOfTensor(Terms &T, Term Whole);
/// The device with this index: a GPU, or for -1 the CPU.
Term deviceOfIndex(Terms &T, Term Index);
Term isGpu(Terms &T, Term Index);

/// The caller's tensor whose device this is, or null.
Term callerTensorOf(Term Device);

// A path is the symbol for a part of an argument, such as `lists[i][0]`.

/// The same for every element of a list, unless the index is a number.
Term signatureOf(Terms &T, Term Path);
/// The same for every element of a list.
Term slotOf(Terms &T, Term Path);

/// Whether it is one element, such as the last, that stands for no others.
bool isOneUnknownElement(Term Path);

/// How source code would name a part of an argument: `params.bias`.
std::string nameOf(Term Path);

/// Whether PyTorch has put off a switch of device as the op starts.
inline Term isPutOff(Terms &T) {
  return T.toCondition(T.symbol(role::Pure, "a switch is put off"));
}

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_DOMAIN_TENSORS_H
