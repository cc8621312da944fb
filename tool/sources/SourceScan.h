// What can be read off one C++ file without preprocessing it: its includes, its
// macros and conditionals, and signs that it is no part of an extension.

#ifndef SAMEDEV_TOOL_SOURCES_SOURCESCAN_H
#define SAMEDEV_TOOL_SOURCES_SOURCESCAN_H

#include "tool/files/ReadFile.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace samedev {

struct IncludeLine {
  std::string Name;
  bool IsAngled = false;
  /// Whether it stands under a conditional other than an include guard.
  bool IsConditional = false;
};

struct SourceScan {
  std::vector<IncludeLine> Includes;
  /// The names that conditionals mention.
  std::vector<std::string> Tested;
  /// The macros it defines, except for defaults under their own `#ifndef`.
  std::vector<std::string> Defined;
  bool DefinesMain = false;
  bool HasChevrons = false;
  /// The line that first opens a module or a library; 0 if none does.
  unsigned RegistersAt = 0;
  // The next three are only set in a file that does.
  unsigned Launches = 0;
  /// Whether its text mentions PyTorch, TVM-FFI or nanobind's arrays.
  bool NamesFramework = false;
  /// Whether it names the dispatch key or device type of another back end.
  bool NamesOtherDevice = false;
  /// Whether it holds statements of a text template, such as Jinja's.
  bool IsTextTemplate = false;
  bool IsBlank = false;
  /// Why the file cannot be read as text, as `readText` says it.
  std::string ReadError;
};

/// The text must be followed by a null byte.
SourceScan scanText(llvm::StringRef Text);

/// Reads each file once. The results stay where they are.
class SourceScanCache {
public:
  const SourceScan &get(llvm::StringRef Path);

  /// Whether any file that was read includes a header that `Matches`.
  bool anyIncludes(llvm::function_ref<bool(llvm::StringRef)> Matches) const;

private:
  llvm::StringMap<SourceScan> Scans;
};

} // namespace samedev

#endif // SAMEDEV_TOOL_SOURCES_SOURCESCAN_H
