// Converts between the ways to name a device: c10's device and options,
// DLPack's struct, a text, an index, a stream or a tensor.

#ifndef SAMEDEV_CHECKS_ANALYSIS_VALUES_DEVICEVALUES_H
#define SAMEDEV_CHECKS_ANALYSIS_VALUES_DEVICEVALUES_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// A device's type and index, from a device, a tensor or their like. The type
/// is `NoDeviceType` if the value names none.
Term deviceFrom(RunContext &R, llvm::ArrayRef<Operand> Arguments);

/// A device as a value of the type: c10's, DLPack's, or an index.
Term deviceAs(Terms &T, Term Device, TypeRef Type);

/// Whether the GPUs are AMD's, for which DLPack has a type of their own.
Term isRocm(Terms &T);
/// The two numbers by which DLPack says where a tensor is.
Term dlpackTypeOf(Terms &T, Term Tensor);
Term dlpackIdOf(Terms &T, Term Tensor);
/// The index of the GPU that they name, or -1.
Term gpuOfDLPack(Terms &T, Term Type, Term Id);

Term withIndex(Terms &T, Term Device, Term Index);
Term deviceOfStream(Terms &T, Term Stream);

/// Whether a memory format, or an optional one, names a layout and does not
/// leave it be.
bool namesLayout(RunContext &R, const Operand &Format);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_VALUES_DEVICEVALUES_H
