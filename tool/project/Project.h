// A project's translation units, each with the flags that its CUDA build would
// give it.

#ifndef SAMEDEV_TOOL_PROJECT_PROJECT_H
#define SAMEDEV_TOOL_PROJECT_PROJECT_H

#include "checks/report/Report.h"
#include "tool/compilation/Flags.h"
#include "tool/sources/SourceSearch.h"
#include "tool/toolchain/Toolchain.h"
#include "llvm/ADT/ArrayRef.h"
#include <algorithm>
#include <string>
#include <vector>

namespace samedev {

struct Unit {
  std::string Path;
  /// Without the toolchain's folders. The language and standard are set.
  CompileFlags Flags;
  /// Whether the flags come from a database, and are no guess.
  bool IsListed = false;
  /// Flags that are tried if the file has an error without them.
  std::vector<std::string> SpareMacros = {};
  /// Why the file is not worth handing to Clang.
  std::optional<FailedFile> ReadError = {};
  /// The extension module that it is built into. Empty if that is not known.
  std::string Module = {};

  bool isCuda() const { return Flags.IsCuda.value_or(false); }
};

struct Project {
  Toolchain Tools;
  std::vector<std::string> CompilerFolders;
  /// Sorted by path.
  std::vector<Unit> Units;
  std::vector<std::string> Roots;
  std::vector<std::string> Switches;
  std::vector<Omission> Omissions;
  /// What is amiss, and yet lets the run go on.
  std::vector<std::string> Warnings;

  std::string moduleOf(const std::string &Path) const {
    const auto It = std::ranges::lower_bound(Units, Path, {}, &Unit::Path);
    return It != Units.end() && It->Path == Path ? It->Module : "";
  }
};

} // namespace samedev

#endif // SAMEDEV_TOOL_PROJECT_PROJECT_H
