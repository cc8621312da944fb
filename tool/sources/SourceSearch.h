// Finds the source files of an extension's CUDA build in a folder, and says why
// it leaves out the others.

#ifndef SAMEDEV_TOOL_SOURCES_SOURCESEARCH_H
#define SAMEDEV_TOOL_SOURCES_SOURCESEARCH_H

#include "tool/sources/Exclusions.h"
#include "tool/sources/SourceScan.h"
#include "tool/sources/Tree.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace samedev {

/// A file or folder that is not analysed.
struct Omission {
  std::string Path;
  std::string Reason;
  /// For a source that registers ops and is left out on a guess, the line that
  /// does so, and the number of its launches.
  unsigned RegistersAt = 0;
  unsigned Launches = 0;
};

/// For a source that is left out, and that a build may compile all the same.
Omission omitOnGuess(llvm::StringRef Path, llvm::StringRef Reason,
                     const SourceScan &File);

constexpr llvm::StringLiteral OtherBackend = "for another back end";
constexpr llvm::StringLiteral NoOps = "a program or test that registers no op";

/// The reason of a source that the settings leave out.
std::string describeExclusion(llvm::StringRef Glob);

bool isSourceFile(llvm::StringRef Path);

bool isTestFramework(llvm::StringRef Header);

/// Whether it is a `.hip` file, or includes HIP's headers whatever the macros
/// are.
bool isHipSource(llvm::StringRef Path, const SourceScan &File);

/// Why a file with this scan is no part of an extension's CUDA build; empty
/// if it may be. With `TakesHip`, a HIP build counts too.
llvm::StringRef reasonToOmit(const SourceScan &File, bool TakesHip);

/// Whether a source that lies among other people's code registers ops for CUDA.
/// `RelativePath` is below the folder that holds that code.
bool registersCudaOps(llvm::StringRef RelativePath, const SourceScan &File);

struct SourceSearch {
  std::vector<TreeEntry> Sources;
  std::vector<Omission> Omissions;
  /// About what might be or hold a source, and cannot be read.
  std::vector<std::string> Warnings;
};

/// `Folder` itself is searched whatever its name.
SourceSearch findSources(llvm::StringRef Folder, const Exclusions &Excludes,
                         bool TakesHip, Tree &Files, SourceScanCache &Scans);

} // namespace samedev

#endif // SAMEDEV_TOOL_SOURCES_SOURCESEARCH_H
