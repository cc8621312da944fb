// Tells the flags that a project's files may hand to Clang from those that
// could make it run a program, load a library or write a file.

#ifndef SAMEDEV_TOOL_COMPILATION_INERTFLAGS_H
#define SAMEDEV_TOOL_COMPILATION_INERTFLAGS_H

#include "llvm/ADT/StringRef.h"

namespace samedev {

/// For a flag of the driver, or one that follows `-Xclang`. False for any word
/// that is not known to be harmless.
bool isInertFlag(llvm::StringRef Flag);

} // namespace samedev

#endif // SAMEDEV_TOOL_COMPILATION_INERTFLAGS_H
