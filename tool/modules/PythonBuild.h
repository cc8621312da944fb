// Finds the modules that a project's Python builds: in `setup.py`, or by `load`
// and `load_inline` in any file.

#ifndef SAMEDEV_TOOL_MODULES_PYTHONBUILD_H
#define SAMEDEV_TOOL_MODULES_PYTHONBUILD_H

#include "tool/modules/BuildDescription.h"
#include "tool/sources/PythonScan.h"

namespace samedev {

/// `Scripts` are all Python files below `Root`, sorted.
void readPythonBuild(const std::string &Root,
                     llvm::ArrayRef<std::string> Scripts,
                     PythonScanCache &Scans, BuildDescription &Result);

} // namespace samedev

#endif // SAMEDEV_TOOL_MODULES_PYTHONBUILD_H
