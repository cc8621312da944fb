// The macros that an extension's CUDA build defines, worked out without running
// the build.

#ifndef SAMEDEV_TOOL_COMPILATION_BUILDMACROS_H
#define SAMEDEV_TOOL_COMPILATION_BUILDMACROS_H

#include "tool/sources/SourceScan.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace samedev {

/// The macros that turn on the CUDA code in these files, sorted.
std::vector<std::string>
findCudaSwitches(llvm::ArrayRef<const SourceScan *> Files);

/// The `-D` flags that torch.utils.cpp_extension gives nvcc, less those that
/// the text of the project's build script takes back with `-U`.
std::vector<std::string> nvccMacros(llvm::StringRef BuildScript);

/// The `-D` flags that the text of a build script spells out in full, but for
/// those of other back ends. Whether the build passes them is not known.
std::vector<std::string> scriptMacros(llvm::StringRef BuildScript);

} // namespace samedev

#endif // SAMEDEV_TOOL_COMPILATION_BUILDMACROS_H
