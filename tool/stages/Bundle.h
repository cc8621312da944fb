// The file that `samedev extract` writes and `samedev link` reads. It is a
// build product, like an object file: only the build that wrote it reads it.

#ifndef SAMEDEV_TOOL_STAGES_BUNDLE_H
#define SAMEDEV_TOOL_STAGES_BUNDLE_H

#include "tool/cache/FileDependency.h"
#include "tool/settings/RuleSelection.h"
#include "tool/settings/SilenceSettings.h"
#include "tool/stages/Shard.h"
#include "llvm/Support/Error.h"

namespace samedev {

struct CommentedFile {
  std::string Path;
  Blob Text;
};
SAMEDEV_FIELDS(CommentedFile, Path, Text)

/// What `link` needs in order to silence findings with no sources at hand.
struct TriageInputs {
  SilenceSettings Silencing;
  /// The files that hold suppressions.
  std::vector<CommentedFile> CommentedFiles;
};
SAMEDEV_FIELDS(TriageInputs, Silencing, CommentedFiles)

struct Bundle {
  /// The working folder of the extraction.
  std::string Folder;
  /// The project's roots, relative to it.
  std::vector<std::string> Roots;
  Shard Part;
  /// Of the paths of the sources in all shards.
  Digest AllSources;
  /// What the settings chose.
  RuleChoice Rules;
  /// The encoded dependencies of the project's own files.
  Blob Inputs = {};
  /// Encoded `ParsedFile`.
  std::vector<Blob> Files = {};

  /// An encoded `TriageInputs`.
  Blob Triage = {};

  /// Those of the blobs, were the working folder `Base`.
  PathPrefixMap prefixesAt(llvm::StringRef Base) const;
};
SAMEDEV_FIELDS(RuleChoice, Select, ExtendSelect, Ignore, Strict, FailOn)

/// A file that has these bytes already is left alone, so that a build system
/// can stop there.
llvm::Error writeBundle(llvm::StringRef Path, const Bundle &Contents);

llvm::Expected<Bundle> readBundle(llvm::StringRef Path);

} // namespace samedev

#endif // SAMEDEV_TOOL_STAGES_BUNDLE_H
