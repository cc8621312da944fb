// Stops a run that lacks the headers of PyTorch, CUDA, HIP or Python.

#ifndef SAMEDEV_TOOL_PROJECT_REQUIREDHEADERS_H
#define SAMEDEV_TOOL_PROJECT_REQUIREDHEADERS_H

#include "checks/parsed/ParsedFile.h"
#include "tool/project/Project.h"
#include "llvm/Support/Error.h"

namespace samedev {

/// Fails if there is a CUDA source and no CUDA.
llvm::Error requireCudaForKernels(const Project &Proj);

/// Fails if a file needed PyTorch, CUDA, HIP or Python, and it is not there.
/// One message then stands for all the failures that follow from it.
llvm::Error requireToolchainHeaders(llvm::ArrayRef<ParsedFile> Files,
                                    const Project &Proj);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_REQUIREDHEADERS_H
