// Reads the `build.toml` of Hugging Face's kernel-builder.

#ifndef SAMEDEV_TOOL_MODULES_KERNELBUILDER_H
#define SAMEDEV_TOOL_MODULES_KERNELBUILDER_H

#include "tool/modules/BuildDescription.h"

namespace samedev {

/// Adds the module that it builds for CUDA. Another tool's file adds nothing.
void readKernelBuilder(const std::string &Path, BuildDescription &Result);

} // namespace samedev

#endif // SAMEDEV_TOOL_MODULES_KERNELBUILDER_H
