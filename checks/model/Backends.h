// Tells CUDA's folders, files, headers and switches from those of other back
// ends, by the words in their names.

#ifndef SAMEDEV_CHECKS_MODEL_BACKENDS_H
#define SAMEDEV_CHECKS_MODEL_BACKENDS_H

#include "llvm/ADT/StringRef.h"

namespace samedev {

/// Whether a source is for another back end or framework, judging by the part
/// of its path below the folder that was searched. With `TakesHip`, HIP is
/// none.
bool isOtherBackendPath(llvm::StringRef RelativePath, bool TakesHip = false);

/// The same, by words that have no other meaning, as `mps` and `ascend` have.
bool isSurelyOtherBackendPath(llvm::StringRef RelativePath, bool TakesHip);

/// Whether it is a dispatch key or a device type such as `XPU` or `kMPS`.
bool isOtherDeviceName(llvm::StringRef Identifier);

bool isOtherBackendHeader(llvm::StringRef IncludeName);

/// Whether the header is one of HIP, or of a library built on it.
bool isHipHeader(llvm::StringRef IncludeName);

/// Whether a build defines this macro to turn its CUDA code on.
bool isCudaSwitch(llvm::StringRef Macro);

/// Whether a build defines this macro to turn another back end's code on.
bool isOtherBackendSwitch(llvm::StringRef Macro);

/// Whether a CUDA build on Linux has no say in this macro: it is for another
/// back end or platform, or the compiler or a library decides on it.
bool isFixedForCuda(llvm::StringRef Macro);

} // namespace samedev

#endif // SAMEDEV_CHECKS_MODEL_BACKENDS_H
