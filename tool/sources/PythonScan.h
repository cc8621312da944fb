// What a search for a few words tells of a Python file, without parsing it.

#ifndef SAMEDEV_TOOL_SOURCES_PYTHONSCAN_H
#define SAMEDEV_TOOL_SOURCES_PYTHONSCAN_H

#include "checks/support/Digest.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace samedev {

struct PythonScan {
  /// Whether it has the words with which a kernel is defined or loaded.
  bool MayDefineKernels = false;
  /// The same for building an extension.
  bool MayBuild = false;
  Digest Text = {};
};

/// Reads each file once.
class PythonScanCache {
public:
  explicit PythonScanCache(unsigned Jobs) : Jobs(Jobs) {}

  /// Reads them on several threads, ahead of `get`.
  void prefetch(llvm::ArrayRef<llvm::StringRef> Paths);
  const PythonScan &get(llvm::StringRef Path);

private:
  unsigned Jobs;
  llvm::StringMap<PythonScan> Scans;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_SOURCES_PYTHONSCAN_H
