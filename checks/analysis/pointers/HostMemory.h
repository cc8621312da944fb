// Where the two memory spaces meet: pointers to the host's own objects, and
// host code that follows a pointer into a tensor.

#ifndef SAMEDEV_CHECKS_ANALYSIS_POINTERS_HOSTMEMORY_H
#define SAMEDEV_CHECKS_ANALYSIS_POINTERS_HOSTMEMORY_H

#include "checks/analysis/state/RunContext.h"

namespace samedev::analysis {

/// Whether a pointer that is no choice is known to lead to a variable, or to
/// what `new`, `malloc` or a container allocated.
bool isOnHost(RunContext &R, Term Pointer);

/// Adds such memory as buffers, where a kernel's argument points to it.
void findHostMemory(RunContext &R, Term Argument,
                    llvm::SmallVector<Buffer> &Found);

/// Notes on which condition the host may use a GPU's storage from here on.
void noteManaged(RunContext &R, Term Storage, Term IsManaged);

/// Does nothing unless the pointer can lead into a tensor on a GPU.
void recordHostAccess(RunContext &R, Term Pointer);

} // namespace samedev::analysis

#endif // SAMEDEV_CHECKS_ANALYSIS_POINTERS_HOSTMEMORY_H
