// How much of a project a run has tried, which decides what its silence means.

#ifndef SAMEDEV_TOOL_TRIAGE_RUNSCOPE_H
#define SAMEDEV_TOOL_TRIAGE_RUNSCOPE_H

#include "checks/report/Report.h"
#include "checks/report/Rules.h"
#include "llvm/ADT/STLExtras.h"
#include <functional>

namespace samedev {

struct RunScope {
  llvm::ArrayRef<Rule> Table;
  /// The rules that ran.
  llvm::ArrayRef<const Rule *> Selected;
  llvm::ArrayRef<ParsedFile> Files;
  /// The project's sources and headers that were read, sorted.
  llvm::ArrayRef<std::string> OwnFiles;
  /// Whether the project has no other source. It may take time.
  std::function<bool()> IsWhole;
  /// What the same rules find under `--strict`. It may take time.
  std::function<std::vector<Finding>()> FindStrictly;

  bool hasRun(llvm::StringRef Name) const {
    return llvm::any_of(Selected,
                        [&](const Rule *Row) { return Row->Name == Name; });
  }
};

} // namespace samedev

#endif // SAMEDEV_TOOL_TRIAGE_RUNSCOPE_H
