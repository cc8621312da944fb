// Prints changes as a unified diff, which `git apply` and `patch -p1` take.

#ifndef SAMEDEV_TOOL_FIX_DIFF_H
#define SAMEDEV_TOOL_FIX_DIFF_H

#include "tool/fix/Apply.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

void printDiff(const AppliedFixes &Done, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_FIX_DIFF_H
