// Chooses the sources to analyse, from the paths on the command line and from
// what is known of the build.

#ifndef SAMEDEV_TOOL_PROJECT_SELECTION_H
#define SAMEDEV_TOOL_PROJECT_SELECTION_H

#include "tool/modules/BuildSearch.h"
#include "tool/sources/Exclusions.h"
#include "tool/sources/PythonSearch.h"
#include "tool/sources/SourceScan.h"
#include "tool/sources/SourceSearch.h"
#include "tool/sources/Tree.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace samedev {

struct SelectedSource {
  std::string Root;
  /// A file that the user named is never left out.
  bool IsNamed = false;
  /// Null unless the user's database lists it.
  const DatabaseEntry *Entry = nullptr;
};

struct Selection {
  /// By path. A file with several names is here once.
  std::map<std::string, SelectedSource> Sources;
  std::vector<std::string> Roots;
  std::vector<Omission> Omissions;
  std::vector<std::string> Warnings;
  /// Sources that register ops, and that the database does not list.
  std::vector<std::string> Unlisted;
  /// Whether the sources are those of a HIP build.
  bool TakesHip = false;
  PythonSources Python;
  /// Whether some of it that is selected may lead to a kernel.
  bool HasPythonKernels = false;
};

/// `Db` is null if the user names no database. `Builds` are then read instead.
/// `Scripts` is null if no Python is to be linted.
llvm::Expected<Selection> selectSources(llvm::ArrayRef<std::string> Paths,
                                        const Database *Db, BuildCache &Builds,
                                        const Exclusions &Excludes, Tree &Files,
                                        SourceScanCache &Scans,
                                        PythonScanCache *Scripts);

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_SELECTION_H
