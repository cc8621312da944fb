// Finds the Python files that belong with the paths on the command line.

#ifndef SAMEDEV_TOOL_SOURCES_PYTHONSEARCH_H
#define SAMEDEV_TOOL_SOURCES_PYTHONSEARCH_H

#include "tool/sources/Exclusions.h"
#include "tool/sources/PythonScan.h"
#include "tool/sources/SourceSearch.h"
#include "tool/sources/Tree.h"
#include <map>

namespace samedev {

struct PythonSource {
  /// Whether it lies at or below one of the paths. The others only show how
  /// those are called.
  bool IsSelected = false;
  PythonScan Scan;
};

/// By path.
using PythonSources = std::map<std::string, PythonSource>;

/// Adds the files of the distribution that holds `Path`, a file or a folder in
/// `Root`, but for tests and benchmarks. Returns whether any at or below `Path`
/// may lead to a kernel.
bool findPython(llvm::StringRef Path, llvm::StringRef Root,
                const Exclusions &Excludes, Tree &Files, PythonScanCache &Scans,
                PythonSources &Found, std::vector<Omission> &LeftOut);

} // namespace samedev

#endif // SAMEDEV_TOOL_SOURCES_PYTHONSEARCH_H
