// The file that lists the findings a project started with, so that only new
// ones fail. docs/silencing.md has the format, which every release must read.

#ifndef SAMEDEV_TOOL_TRIAGE_BASELINE_H
#define SAMEDEV_TOOL_TRIAGE_BASELINE_H

#include "checks/report/Report.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace samedev {

/// One finding in one op. It holds no line, and no text of the source.
struct BaselineEntry {
  /// Absolute.
  std::string File;
  std::string Function;
  std::string Rule;
  std::string Op;
  std::vector<std::string> Tensors;
  /// Of entries that are otherwise alike, it picks the one that is meant.
  std::string Hint;

  auto operator<=>(const BaselineEntry &) const = default;
};

llvm::Expected<std::vector<BaselineEntry>> readBaseline(llvm::StringRef Path);

/// Lists the findings beside `Entries`. Refuses to replace a file that is no
/// baseline.
llvm::Error writeBaseline(llvm::StringRef Path, const Report &Outcome,
                          std::vector<BaselineEntry> Entries);

/// For each finding, whether the entries list all of it. One that is listed in
/// part gets a note. `Spare` receives the entries that nothing matched.
std::vector<bool> matchBaseline(llvm::ArrayRef<BaselineEntry> Entries,
                                Report &Outcome,
                                std::vector<BaselineEntry> &Spare);

/// As entries name it.
std::string baselineName(const Op &Subject);

} // namespace samedev

#endif // SAMEDEV_TOOL_TRIAGE_BASELINE_H
