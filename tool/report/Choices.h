// What `--verbose` shows of discovery: the headers, flags and files chosen.

#ifndef SAMEDEV_TOOL_REPORT_CHOICES_H
#define SAMEDEV_TOOL_REPORT_CHOICES_H

#include "tool/project/Project.h"
#include "llvm/Support/raw_ostream.h"

namespace samedev {

void printChoices(const Project &Proj, llvm::raw_ostream &OS);

} // namespace samedev

#endif // SAMEDEV_TOOL_REPORT_CHOICES_H
