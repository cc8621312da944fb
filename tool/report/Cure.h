// Says what to install or pass when a file cannot be analysed.

#ifndef SAMEDEV_TOOL_REPORT_CURE_H
#define SAMEDEV_TOOL_REPORT_CURE_H

#include "checks/facts/Facts.h"
#include "tool/project/Project.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace samedev {

/// Fails if there is a CUDA source and no CUDA.
llvm::Error requireCudaForKernels(const Project &Found);

/// Fails if a file needed PyTorch, CUDA, HIP or Python, and it is not there.
/// One message then stands for all the failures that follow from it.
llvm::Error requireToolchainHeaders(llvm::ArrayRef<facts::FileFacts> Files,
                                    const Project &Found);

std::string likelyCure(const facts::Failure &Reason, const Project &Found);

/// The failure's own cure, or the one for an error in the code.
std::string cureFor(const facts::Failure &Reason);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_CURE_H
