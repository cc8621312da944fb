// Asks the `samedev` program about one file. The engine parses the file again,
// in a process of its own: it needs nvcc's dialect, and the bodies in headers
// that clangd skips, and it must not take an editor down with it.

#ifndef SAMEDEV_TOOL_TIDY_ENGINE_H
#define SAMEDEV_TOOL_TIDY_ENGINE_H

#include "checks/report/Report.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace samedev::tidy {

struct EngineRequest {
  /// Absolute.
  std::string Path;
  /// What the front end holds, which need not be saved.
  llvm::StringRef Text;
  /// Those of `samedev file`, then `--` and the compiler's flags.
  std::vector<std::string> Options;
  /// Whether to spend time on the sources that the cache lacks.
  bool FillsCache = false;
};

struct EngineReply {
  /// They have no `Ops`.
  std::vector<Finding> Findings;
  /// Why some of the file could not be analysed; empty if all could.
  std::string Failure;
  int64_t AbsentFiles = 0;
};

llvm::Expected<EngineReply> askEngine(const EngineRequest &Request);

} // namespace samedev::tidy

#endif // SAMEDEV_TOOL_TIDY_ENGINE_H
